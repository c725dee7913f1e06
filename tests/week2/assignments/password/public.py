"""The public cases of password. None turns on whether a space is a symbol: that is free."""

import re
from collections.abc import Iterable
from itertools import permutations

from week2.model import Call, Case, Check, Free, Problem, Step, Todo, Typed, visit

ALPHABET = "abcdefghijklmnopqrstuvwxyz"
FIGURES = "0123456789"
MARKS = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
NEEDS = "Your password needs at least one uppercase letter, lowercase letter, number and symbol"


def judges(good: Iterable[str], bad: Iterable[str]) -> Case:
    return visit(
        *(Call("valid", (text,), True) for text in good),
        *(Call("valid", (text,), False) for text in bad),
    )


def prints(text: str, is_good: bool) -> Case:
    refused = Free(NEEDS + "!\n", re.escape(NEEDS) + "!?\n")
    answer = "Your password is valid!\n" if is_good else refused
    return Case(("Enter your password: ", Typed(text), answer))


KINDS = [
    Check(
        "lowercase",
        "valid wants a lowercase letter, and takes any",
        16,
        [judges((f"{one}B3!" for one in ALPHABET), ["B3!", ALPHABET.upper() + FIGURES + MARKS])],
        "Any of a to z will do, and nothing else.",
    ),
    Check(
        "uppercase",
        "valid wants an uppercase letter, and takes any",
        16,
        [judges((f"b{one}3!" for one in ALPHABET.upper()), ["b3!", ALPHABET + FIGURES + MARKS])],
        "Any of A to Z will do, and nothing else.",
    ),
    Check(
        "digit",
        "valid wants a digit, and takes any",
        16,
        [judges((f"bB{one}!" for one in FIGURES), ["bB!", ALPHABET + ALPHABET.upper() + MARKS])],
        "Any of 0 to 9 will do, and nothing else.",
    ),
    Check(
        "symbol",
        "valid wants a symbol, and takes any of the 32",
        16,
        [judges((f"bB3{one}" for one in MARKS), ["bB3", ALPHABET + ALPHABET.upper() + FIGURES])],
        "A home-made list of symbols tends to miss some. The string module has them all.",
    ),
]
TOGETHER = [
    Check(
        "any_order",
        "valid takes the four kinds in any order and number",
        18,
        [
            judges(
                [*map("".join, permutations("mQ5#")), "aaBB11??", "x" * 70 + "Y2+", "My 2 cats!"],
                ["", "a", "aaaa", "aaBB", "1111!!!!"],
            )
        ],
        "Decide only after the last character. One of each kind is enough, and more is fine.",
    ),
    Check(
        "messages",
        "prints the right message",
        18,
        [prints("h3LL0!", True), prints("hello", False), prints("h3ll(", False), prints("", False)],
        "Print one of the two messages, letter for letter.",
    ),
]
TODOS = {
    "valid": Todo([1, 2], "Look for each of the four kinds of character.", "return False"),
}
PROBLEM = Problem(
    "password.py",
    [Step("Look for each kind", KINDS), Step("Put them together", TOGETHER)],
    todos=TODOS,
)
