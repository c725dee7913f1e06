"""The public cases of password. None turns on whether a space is a symbol.

Each check holds to one rule. So the passwords that test one kind of character are long, have it in
the middle, and use only everyday members of the other kinds. The whole runs mix the rules,
as they are all that tests a program whose function has another name.
"""

import re
from collections.abc import Iterable
from itertools import permutations

from week2.model import Answer, Call, Calls, Case, Check, Free, Problem, Run, Step, Todo, Typed

ALPHABET = "abcdefghijklmnopqrstuvwxyz"
FIGURES = "0123456789"
MARKS = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
NEEDS = "Your password needs at least one uppercase letter, lowercase letter, number and symbol"


def judges(good: Iterable[str], bad: Iterable[str]) -> Case:
    accepted = [Call("valid", (text,), True) for text in good]
    refused = [Call("valid", (text,), False) for text in bad]
    return Calls(accepted + refused)


def wants(kind: str, before: str, after: str) -> Case:
    """Return the case in which any character of kind, and no other, completes a password."""
    others = (ALPHABET + ALPHABET.upper() + FIGURES + MARKS).replace(kind, "")
    return judges([before + one + after for one in kind], [before + after, others])


def prints(text: str, is_good: bool) -> Case:
    refused = Free(NEEDS + "!\n", re.escape(NEEDS) + "!?\n", core="")
    answer = Answer("Your password is valid!\n") if is_good else refused
    return Run(["Enter your password: ", Typed(text), answer])


KINDS = [
    Check(
        "lowercase",
        "valid needs a lowercase letter, and knows all 26",
        18,
        [wants(ALPHABET, "BC34!", "!56DE")],
    ),
    Check(
        "uppercase",
        "valid needs an uppercase letter, and knows all 26",
        18,
        [wants(ALPHABET.upper(), "bc34!", "!56de")],
    ),
    Check("digit", "valid needs a digit, and knows all 10", 18, [wants(FIGURES, "bcDE!", "!FGhi")]),
    Check(
        "symbol",
        "valid needs a symbol, and knows all 32",
        18,
        [wants(MARKS, "bcDE3", "4FGhi")],
    ),
]
TOGETHER = [
    Check(
        "all_four",
        "valid needs all four kinds of character",
        7,
        [judges(["mmQQ55!!mm"], ["QQ55!!QQ55", "mm55!!mm55", "mmQQ!!mmQQ", "mmQQ55mmQQ"])],
    ),
    Check(
        "any_order",
        "valid accepts any order and any length",
        11,
        [
            judges(
                [*map("".join, permutations("mQ5!")), "bbCC22!!", "x" * 70 + "Y2!", "My 2 cats!"],
                ["", "b", "bbbb", "bbCC", "2222!!!!"],
            )
        ],
    ),
    Check(
        "messages",
        "prints the right message",
        10,
        [
            prints("h3LL4!there", True),
            prints("aZ0#", True),
            prints("9@Az", True),
            prints("My 2 cats!", True),
            prints("Top_10", True),
            prints("Route-66", True),
            prints("H3LL4!", False),
            prints("h3ll4!", False),
            prints("Hello!", False),
            prints("H3ll4", False),
            prints("", False),
        ],
    ),
]
TODOS = {
    "kinds": Todo([1], "Look for each kind of character, and return True if none is missing."),
    "together": Todo(
        [2, 1], "See that any order will do, and that an empty password is refused.", "return False"
    ),
}
PROBLEM = Problem(
    "password.py",
    [Step("Look for each kind", KINDS), Step("Put them together", TOGETHER)],
    todos=TODOS,
)
