"""The public cases of typing. Times are real in a whole game, so there they are not checked."""

import re

from week2.model import (
    Answer,
    Call,
    Calls,
    Case,
    Check,
    Free,
    Problem,
    Run,
    Step,
    Talk,
    Todo,
    Typed,
)

QUOTE = "Walk to the end of the pier and then you'll see the grey seals."
MENU = "Measure [A]ccuracy, [T]ime, [B]oth, or [Q]uit: "
ANYTHING = "(?s:.*)"
OPENING = Free(
    "Type each quote as fast and as exactly as you can. Enter ends a round.\n"
    "Clear three levels, each with at least 90% of the words right.\n\n",
    ANYTHING,
)
TIMING = Free(
    "Time: 0.0 seconds\nSpeed: 0.0 words/minute (0.0 standard wpm)\n",
    r"Time: \d+\.\d seconds\nSpeed: \d+\.\d words/minute \(\d+\.\d standard wpm\)\n",
)


def splits(text: str, words: list[str]) -> Call:
    return Call("split_string_into_list", (text,), words)


def compares(quote: str, typed: str, *missed: tuple[int, str, str]) -> Call:
    return Call("compare_quote_to_user_string", (quote, typed), list(missed))


def comparisons(calls: list[Call]) -> Case:
    texts = dict.fromkeys(str(text) for call in calls for text in call.args)
    return Calls(calls, helpers=[splits(text, text.split()) for text in texts])


def percentages(wrong: int, count: int, answer: tuple[float, float]) -> Call:
    return Call("calculate_percentages", (wrong, count), answer)


def speeds(words: str, seconds: float, answer: tuple[float, float]) -> Call:
    return Call("calculate_speed", (words.split(), seconds), answer)


def counts(answer: int, *pairs: tuple[str, str]) -> Call:
    missed = [(number, *pair) for number, pair in enumerate(pairs, start=1)]
    return Call("count_characters_missed", (missed,), answer)


def score_line(points: int) -> str:
    return Answer(f"Score: {points} (lower is better)\n", str(points))


def scores(characters: int, seconds: float, answer: int) -> Call:
    return Call("display_score", (characters, seconds), answer, talk=(score_line(answer),))


def turn(mode: str, level: int, typed: str, *report: str | Free) -> Talk:
    title = f"Level {level}: aim for {10 + 10 * level} standard wpm\n"
    shown = Free(f"{title}{QUOTE}\n> ", ANYTHING + re.escape(QUOTE) + ANYTHING)
    return (MENU, Typed(mode), shown, Typed(typed), "\n", *report)


def game(*talk: str | Free | Typed) -> Case:
    return Run([OPENING, *talk], files={"quotes.txt": QUOTE + "\n"})


SPLITTING = [
    Check(
        "splitting",
        "split_string_into_list finds the words",
        15,
        [
            Calls(
                [
                    splits("Tea for two", ["Tea", "for", "two"]),
                    splits("It's well-known, Sam!", ["It's", "well-known,", "Sam!"]),
                    splits("  far   apart ", ["far", "apart"]),
                    splits("one", ["one"]),
                    splits("", []),
                ]
            )
        ],
    ),
]
COMPARING = [
    Check(
        "positions",
        "compare_quote_to_user_string compares words by position",
        13,
        [
            comparisons(
                [
                    compares("tea for two", "tea for two"),
                    compares("tea for two", "tee for too", (1, "tee", "tea"), (3, "too", "two")),
                    compares("Tea for two.", "tea for two", (1, "tea", "Tea"), (3, "two", "two.")),
                    compares("to be to", "be to to", (1, "be", "to"), (2, "to", "be")),
                ]
            )
        ],
    ),
    Check(
        "lengths",
        "compare_quote_to_user_string reports missing and extra words",
        12,
        [
            comparisons(
                [
                    compares("tea for two", "tea", (2, "", "for"), (3, "", "two")),
                    compares("tea", "tea for two", (2, "for", ""), (3, "two", "")),
                    compares("tea", "", (1, "", "tea")),
                ]
            )
        ],
    ),
]
PERCENTAGES = [
    Check(
        "percentages",
        "calculate_percentages returns both percentages",
        15,
        [
            Calls(
                [
                    percentages(1, 4, (75.0, 25.0)),
                    percentages(3, 8, (62.5, 37.5)),
                    percentages(0, 5, (100.0, 0.0)),
                    percentages(1, 1, (0.0, 100.0)),
                ]
            )
        ],
    ),
]
SPEED = [
    Check(
        "speed",
        "calculate_speed returns both speeds",
        13,
        [
            Calls(
                [
                    speeds("tea for two", 60.0, (3.0, 2.2)),
                    speeds("a long afternoon", 8.0, (22.5, 24.0)),
                    speeds("strawberry", 2.5, (24.0, 48.0)),
                    speeds("", 5.0, (0.0, 0.0)),
                ]
            )
        ],
    ),
    Check(
        "no_time",
        "calculate_speed handles a time of 0 or close to 0",
        7,
        [
            Calls(
                [
                    speeds("go on", 0.0, (1200.0, 600.0)),
                    speeds("go on", 0.05, (1200.0, 600.0)),
                    speeds("go on", 0.5, (240.0, 120.0)),
                ]
            )
        ],
    ),
]
SCORE = [
    Check(
        "characters",
        "count_characters_missed compares characters by position",
        9,
        [
            Calls(
                [
                    counts(1, ("you'l", "you'll")),
                    counts(2, ("form", "from")),
                    counts(5, ("rain", "train")),
                    counts(9, ("", "tea"), ("extra", ""), ("Two", "two")),
                    counts(0),
                ]
            )
        ],
    ),
    Check(
        "score",
        "display_score prints and returns the score",
        8,
        [Calls([scores(1, 12.0, 13), scores(4, 7.9, 11), scores(0, 0.4, 0)])],
    ),
    Check(
        "games",
        "a whole game prints the right results",
        8,
        [
            game(
                *turn("b", 1, QUOTE.replace("you'll", "you'l")),
                "Correct: 13 of 14 words (92.9%)\nErrors: 1 of 14 words (7.1%)\n",
                'Missed word 10: typed "you\'l" for "you\'ll"\n',
                *(TIMING, score_line(1), "Level 1 cleared!\n\n"),
                *turn("A", 2, QUOTE + " So there"),
                "Correct: 14 of 16 words (87.5%)\nErrors: 2 of 16 words (12.5%)\n",
                'Missed word 15: typed "So" for ""\nMissed word 16: typed "there" for ""\n',
                *(score_line(7), "Still on level 2: accuracy was under 90%.\n\n"),
                *turn("t", 2, QUOTE.removesuffix(" seals.")),
                *(TIMING, score_line(6), "Level 2 cleared!\n\n"),
                *(MENU, Typed("q")),
            )
        ],
    ),
]
TODOS = {
    "split": Todo([1], "Cut text into its words.", "return [text]"),
    "compare": Todo([2], "Split both texts and list the positions where they differ.", "return []"),
    "percentages": Todo([3], "Work out both percentages.", "return 0.0, 0.0"),
    "speed": Todo([4], "Work out both speeds; count at least MIN_SECONDS.", "return 0.0, 0.0"),
    "characters": Todo(
        [5], "Compare each pair of words by character, then do display_score.", "return 0"
    ),
    "score": Todo(
        [5], "Work out the score, print its line and return it.", "return 0", "Step 5, continued"
    ),
}
PROBLEM = Problem(
    "typing_game.py",
    [
        Step("Splitting", SPLITTING),
        Step("Comparing", COMPARING),
        Step("Percentages", PERCENTAGES),
        Step("Speed", SPEED),
        Step("Score", SCORE),
    ],
    todos=TODOS,
    data=["quotes.txt"],
)
