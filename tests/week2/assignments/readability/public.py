"""The public cases of readability.

No index here is an exact half, or from 0.5 to 1, or from 15.5 to 16: right programs differ there.
Each check holds to its own rules, so a text is in lowercase where a capital would sway its grade.
"""

from week2.model import Answer, Case, Check, Free, Problem, Run, Step, Todo, Typed

PROMPT = Free("Text: ", "(?s:.*)")


def text(passage: str, answer: str, counts: tuple[int, int, int]) -> Case:
    """Return the case of a passage, which has counts of letters, words and sentences."""
    core = answer.removeprefix("Grade ") if answer.startswith("Grade") else ""
    result = Answer(answer + "\n", core)
    named = dict(zip(("letters", "words", "sentences"), counts, strict=True))
    return Run([PROMPT, Typed(passage), result], working=show_working(*counts), quantities=named)


def show_working(letters: int, words: int, sentences: int) -> str:
    per_100 = [100 * count / words for count in (letters, sentences)]
    index = 0.0588 * per_100[0] - 0.296 * per_100[1] - 15.8
    return (
        f"{amount(letters, 'letter')}, {amount(words, 'word')}, {amount(sentences, 'sentence')}, "
        f"so 0.0588 * {per_100[0]:.4g} - 0.296 * {per_100[1]:.4g} - 15.8 is {index:.2f}"
    )


def amount(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


FORMULA = [
    Check(
        "plain_texts",
        "grades plain texts",
        15,
        [
            text("it is hot. please water the tomatoes tonight.", "Grade 3", (36, 8, 2)),
            text("it is hot. volunteers repainted the community theater.", "Grade 10", (45, 8, 2)),
            text("please water the tomatoes tonight.", "Grade 12", (29, 5, 1)),
        ],
    ),
    Check(
        "precision",
        "rounds only at the end, and to the nearest grade",
        15,
        [
            text(
                "where did the morning go. seven ducks followed the tractor.",
                "Grade 7",
                (48, 10, 2),
            ),
            text("go on. seven ducks followed the tractor.", "Grade 3", (32, 7, 2)),
            text(
                "go on. where did the morning go. autumn leaves covered the narrow footpath.",
                "Grade 5",
                (60, 13, 3),
            ),
            text(
                "go on. we ran home. nobody answered the telephone. thunder frightened the horses.",
                "Grade 4",
                (65, 13, 4),
            ),
        ],
    ),
]
COUNTING = [
    Check(
        "letters",
        "counts both capital and lowercase letters",
        8,
        [
            text("abcde fghij klmno pqrstuvwxyz.", "Grade 15", (26, 4, 1)),
            text("ABCDE FGHIJ KLMNO PQRST UVWXYZ.", "Grade 9", (26, 5, 1)),
        ],
    ),
    Check(
        "not_letters",
        "does not count digits or symbols as letters",
        8,
        [
            text("dial 0123456789 straight after lunch.", "Grade 4", (22, 5, 1)),
            text(
                "extraordinary [\\]^_`@{|}~ #$%&*+-/<=> \"'(),:; mathematics.",
                "Grade 7",
                (24, 5, 1),
            ),
        ],
    ),
    Check(
        "words",
        "ends a word only at a space",
        8,
        [
            text("my mother-in-law's well-known pie isn't hard to bake.", "Grade 10", (40, 8, 1)),
            text(
                "twenty - perhaps more - travelers arrived yesterday evening.",
                "Grade 13",
                (49, 9, 1),
            ),
            text("the dog saw the other dog across the crowded street.", "Grade 6", (42, 10, 1)),
            text("3 brown dogs ran home quickly after their lunch.", "Grade 6", (38, 9, 1)),
            text("'Stop,' said the goalkeeper - just in time.", "Grade 3", (31, 8, 1)),
            text('"stop," said the goalkeeper - just in time.', "Grade 3", (31, 8, 1)),
        ],
    ),
    Check(
        "one_word",
        "grades a single word, with or without a period",
        8,
        [text("elephant.", "Grade 2", (8, 1, 1)), text("hello", "Grade 14", (5, 1, 0))],
    ),
    Check(
        "sentences",
        "counts each period, exclamation point and question mark",
        8,
        [
            text("wonderful! everything worked so well!", "Grade 9", (31, 5, 2)),
            text("anybody listening? is somebody there?", "Grade 9", (31, 5, 2)),
            text("dr. whitcombe visited example.org last night.", "Grade 6", (37, 6, 3)),
        ],
    ),
    Check(
        "runs_of_marks",
        "counts ... as three sentences and ?! as two",
        8,
        [
            text(
                "something rustled outside... we all listened very carefully", "Grade 9", (49, 8, 3)
            ),
            text(
                "grandpa bought another trombone?! that is quite unbelievable",
                "Grade 14",
                (51, 8, 2),
            ),
        ],
    ),
]
ENDS = [
    Check(
        "lowest",
        "prints Before Grade 1 only for grades below 1",
        11,
        [
            text("Go on. Look at that moon.", "Before Grade 1", (18, 6, 2)),
            text("Go on. My uncle builds wooden clocks.", "Before Grade 1", (29, 7, 2)),
            text("who ate my pie. my uncle builds wooden clocks.", "Grade 1", (36, 9, 2)),
        ],
    ),
    Check(
        "highest",
        "prints Grade 16+ only for grades of 16 and above",
        11,
        [
            text(
                "volunteers repainted the community theater. my uncle builds wooden clocks.",
                "Grade 15",
                (63, 10, 2),
            ),
            text(
                "yesterday brought unexpected visitors. my uncle builds wooden clocks.",
                "Grade 16+",
                (59, 9, 2),
            ),
            text("Careful measurement prevents expensive disappointment.", "Grade 16+", (49, 5, 1)),
        ],
    ),
]
TODOS = {
    "grade": Todo([1], "Read a text with ask, work out its grade and give it to print_grade."),
    "letters": Todo([2, 1], "Count the letters.", "return 0"),
    "words": Todo([2, 1], "Count the words.", "return 0"),
    "sentences": Todo([2, 1], "Count the sentences.", "return 0"),
    "ends": Todo([3], "Add the two special answers.", 'print(f"Grade {grade}")'),
}
PROBLEM = Problem(
    "readability.py",
    [
        Step("Work out a grade", FORMULA),
        Step("Count with care", COUNTING),
        Step("Mind both ends of the scale", ENDS),
    ],
    todos=TODOS,
)
