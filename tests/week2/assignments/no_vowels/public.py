"""The public cases of no-vowels. None has a capital A, E, I or O: those are free."""

from week2.model import Call, Case, Check, Problem, Step, Todo, refusal, visit

USAGE = "Usage: ./no-vowels word"
UNTOUCHED = (
    "bcdfghjklmnpqrstuvwxyz",
    "BCDFGHJKLMNPQRSTVWXYZ",
    "0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
)


def replaces(words: dict[str, str]) -> Case:
    return visit(*(Call("replace", (before,), after) for before, after in words.items()))


def prints(before: str, after: str) -> Case:
    return Case((after + "\n",), (before,))


ARGUMENT = [
    Check(
        "arguments",
        "refuses no argument, and more than one",
        20,
        [refusal(USAGE), refusal(USAGE, "two", "words"), refusal(USAGE, "a", "b", "c")],
        "sys.argv holds the program's name as well as the word.",
    ),
]
REPLACING = [
    Check(
        "vowels",
        "replace swaps each of a, e, i and o",
        20,
        [replaces({"a": "6", "e": "3", "i": "1", "o": "0"})],
        "Is one of the four vowels left out, or given another's digit?",
    ),
    Check(
        "everywhere",
        "replace swaps a vowel wherever it stands",
        20,
        [replaces({"abracadabra": "6br6c6d6br6", "eerie": "33r13", "onion": "0n10n", "": ""})],
        "Look at every character, the first and the last included.",
    ),
    Check(
        "the_rest",
        "replace leaves u and everything else alone",
        20,
        [replaces({f"{text}a": f"{text}6" for text in UNTOUCHED})],
        "Only a, e, i and o change. A capital consonant stays a capital.",
    ),
]
PRINTING = [
    Check(
        "prints",
        "prints the converted word",
        20,
        [
            prints("hello", "h3ll0"),
            prints("pseudocode", "ps3ud0c0d3"),
            prints("Rain boots!", "R61n b00ts!"),
            prints("-help", "-h3lp"),
        ],
        "Print the converted argument and nothing else, even if it starts with a dash.",
    ),
]
TODOS = {
    "main": Todo([1, 3], "Check sys.argv, then print the word as replace returns it."),
    "replace": Todo([2], "Build and return the converted word.", 'return ""'),
}
PROBLEM = Problem(
    "no-vowels.py",
    [
        Step("Take one argument", ARGUMENT),
        Step("Replace the vowels", REPLACING),
        Step("Print the word", PRINTING),
    ],
    todos=TODOS,
)
