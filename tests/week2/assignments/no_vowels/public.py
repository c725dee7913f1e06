"""The public cases of no-vowels. None has a capital A, E, I or O: those are not checked."""

from week2.model import Answer, Call, Calls, Case, Check, Problem, Refusal, Run, Step, Todo

USAGE = "Usage: ./no-vowels word"
UNTOUCHED = (
    "bcdfghjklmnpqrstuvwxyz",
    "BCDFGHJKLMNPQRSTVWXYZ",
    "0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
)


def replaces(words: dict[str, str]) -> Case:
    return Calls([Call("replace", (before,), after) for before, after in words.items()])


def prints(before: str, after: str) -> Case:
    return Run([Answer(after + "\n", after)], [before], helpers=replaces({before: after}).calls)


def refused(*args: str) -> Case:
    return Refusal(args, talk=[USAGE + "\n"])


ARGUMENT = [
    Check(
        "arguments",
        "needs exactly one argument",
        20,
        [refused(), refused("two", "words"), refused("a", "b", "c")],
    ),
]
REPLACING = [
    Check(
        "vowels",
        "replace swaps each of a, e, i and o",
        20,
        [replaces({"a": "6", "e": "3", "i": "1", "o": "0"})],
    ),
    Check(
        "everywhere",
        "replace swaps vowels anywhere in a word",
        20,
        [replaces({"abracadabra": "6br6c6d6br6", "eerie": "33r13", "onion": "0n10n", "": ""})],
    ),
    Check(
        "the_rest",
        "replace leaves u and everything else alone",
        20,
        [replaces({f"{text}a": f"{text}6" for text in UNTOUCHED})],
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
            prints("Rainy day, 2 big boots!", "R61ny d6y, 2 b1g b00ts!"),
            prints("-help", "-h3lp"),
        ],
    ),
]
TODOS = {
    "argument": Todo(
        [1], "Write main. Without just one argument, print the usage and exit with 1.", ""
    ),
    "replace": Todo([2], "Write replace(word), which returns the converted word.", ""),
    "print": Todo([3], "At the end of main, print the word as replace returns it.", ""),
    "start": Todo([1], "Call main, here at the end of the file.", "", label="TODO #1, continued"),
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
