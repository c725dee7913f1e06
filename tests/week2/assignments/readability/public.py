"""The public cases of readability.

No index here is an exact half, or from 0.5 to 1, or from 15.5 to 16: right programs differ there.
"""

from week2.model import Case, Check, Free, Problem, Step, Todo, Typed

PROMPT = Free("Text: ", r"(?s:.*)")


def text(passage: str, answer: str) -> Case:
    return Case((PROMPT, Typed(passage), answer + "\n"))


FORMULA = [
    Check(
        "plain_texts",
        "grades plain texts",
        15,
        [
            text("It is hot. Please water the tomatoes tonight.", "Grade 3"),
            text("It is hot. Volunteers repainted the community theater.", "Grade 10"),
            text("Please water the tomatoes tonight.", "Grade 12"),
        ],
        "L and S are per 100 words, and the index is rounded to the nearest whole number.",
    ),
    Check(
        "precision",
        "rounds only at the end, and to the nearest grade",
        15,
        [
            text("Where did the morning go? Seven ducks followed the tractor.", "Grade 7"),
            text(
                "Go on. Where did the morning go? Autumn leaves covered the narrow footpath.",
                "Grade 5",
            ),
            text(
                "Go on. We ran home. Nobody answered the telephone. Thunder frightened the horses!",
                "Grade 4",
            ),
        ],
        "Divide with /, because // drops the fraction. Check each constant, digit by digit.",
    ),
]
COUNTING = [
    Check(
        "letters",
        "counts every letter, in either case",
        8,
        [
            text("abcde fghij klmno pqrst uvwxyz", "Grade 15"),
            text("ABCDE FGHIJ KLMNO PQRST UVWXYZ.", "Grade 9"),
        ],
        "A, Z, a and z are letters too.",
    ),
    Check(
        "not_letters",
        "counts neither digits nor symbols as letters",
        8,
        [
            text("Dial 0123456789 straight after lunch.", "Grade 4"),
            text("Extraordinary [\\]^_`@{|}~ #$%&*+-/<=> \"'(),:; mathematics.", "Grade 7"),
        ],
        "Digits are not letters, and some symbols lie between Z and a.",
    ),
    Check(
        "words",
        "ends a word only at a space",
        8,
        [
            text("My mother-in-law's well-known pie isn't hard to bake.", "Grade 10"),
            text("Twenty - perhaps 25 - travelers arrived yesterday evening.", "Grade 10"),
        ],
        "Whatever stands between spaces is one word, with or without letters.",
    ),
    Check(
        "one_word",
        "copes with one word, and with no sentence",
        8,
        [text("Elephant.", "Grade 2"), text("Hello", "Grade 14")],
        "A text without spaces has one word. A text without . ! or ? has 0 sentences.",
    ),
    Check(
        "sentences",
        "counts each period, exclamation point and question mark",
        8,
        [
            text("Wonderful! Everything worked so well!", "Grade 9"),
            text("Anybody listening? Is somebody there?", "Grade 9"),
            text("Dr. Whitcombe measured 3.5 kilograms yesterday afternoon.", "Grade 10"),
        ],
        "Every . ! and ? counts, even in an abbreviation or a number.",
    ),
    Check(
        "runs_of_marks",
        "counts ... as three sentences and ?! as two",
        8,
        [
            text("Something rustled outside... We all listened very carefully", "Grade 9"),
            text("Grandpa bought another trombone?! That is quite unbelievable", "Grade 14"),
        ],
        "Each mark counts, even straight after another.",
    ),
]
ENDS = [
    Check(
        "lowest",
        "tells Before Grade 1 from Grade 1",
        11,
        [
            text("Go on. Look at that moon!", "Before Grade 1"),
            text("Go on. My uncle builds wooden clocks.", "Before Grade 1"),
            text("Who ate my pie? My uncle builds wooden clocks.", "Grade 1"),
        ],
        "Grade 0 and below is Before Grade 1, but 1 itself is Grade 1.",
    ),
    Check(
        "highest",
        "tells Grade 15 from Grade 16+",
        11,
        [
            text(
                "Volunteers repainted the community theater. My uncle builds wooden clocks.",
                "Grade 15",
            ),
            text(
                "Yesterday brought unexpected visitors. My uncle builds wooden clocks.", "Grade 16+"
            ),
            text("Careful measurement prevents expensive disappointment.", "Grade 16+"),
        ],
        "Grade 16 itself gets the plus.",
    ),
]
TODOS = {
    "grade": Todo([1, 2, 3], "Read a text with get_string, work out its grade and print it."),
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
