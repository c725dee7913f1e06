"""The public cases of substitution."""

import re

from week2.model import Case, Check, Free, Problem, Step, Todo, Typed, refusal

KEY = "YTNSHKVEFXRBAUQZCLWDMIPGJO"
OTHER_KEY = "VCHPRZGJNTLSKFBDQWAXEUYMOI"
MIXED_KEY = "qWeRtYuIoPaSdFgHjKlZxCvBnM"
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
NOT_LETTERS = "0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

USAGE = "Usage: ./substitution key"
LENGTH = "Key must contain 26 characters."
NON_LETTER = "Key must contain only letters."
REPEAT = "Key must not contain repeated letters."


def cipher(key: str, before: str, after: str) -> Case:
    prompt = Free("plaintext:  ", "plaintext: *")
    result = Free(f"ciphertext: {after}\n", f"ciphertext: *{re.escape(after)}\n")
    return Case((prompt, Typed(before), result), (key,))


ARGUMENT = [
    Check(
        "arguments",
        "refuses no argument, and more than one",
        10,
        [refusal(USAGE), refusal(USAGE, KEY, OTHER_KEY), refusal(USAGE, KEY, "a", "b")],
        "sys.argv holds the program's name as well as the key.",
    ),
]
VALIDATION = [
    Check(
        "length",
        "refuses a key that is too short or too long",
        10,
        [refusal(LENGTH, key) for key in (KEY[:25], KEY + "Y", KEY + "1", "")],
        "A key has exactly 26 characters.",
    ),
    Check(
        "non_letters",
        "refuses a key with anything but letters",
        10,
        [
            refusal(NON_LETTER, KEY[:place] + intruder + KEY[place + 1 :])
            for place, intruder in ((0, "7"), (25, "@"), (3, "["), (9, "`"), (14, "{"), (20, " "))
        ],
        "Look at every character, the first and the last included.",
    ),
    Check(
        "repeats",
        "refuses a key with a repeated letter",
        10,
        [
            refusal(REPEAT, key)
            for key in (KEY[:25] + "J", KEY[:25] + "Y", KEY.lower().replace("c", "k"))
        ],
        "The two copies need not be neighbors.",
    ),
    Check(
        "repeats_across_cases",
        "takes A and a for the same letter in a key",
        10,
        [refusal(REPEAT, KEY.replace("G", "a")), refusal(REPEAT, KEY.replace("T", "z"))],
        "Bring the key into one case before you look for repeats.",
    ),
]
ENCRYPTION = [
    Check(
        "capitals",
        "encrypts every capital",
        12,
        [cipher(KEY, "HELLO", "EHBBQ"), cipher(OTHER_KEY, ALPHABET, OTHER_KEY)],
        "A becomes the key's first letter and Z its last. Swap each letter only once.",
    ),
    Check(
        "lowercase",
        "encrypts every lowercase letter",
        12,
        [cipher(KEY, ALPHABET.lower(), KEY.lower())],
        "A lowercase letter stays lowercase, even if the key is in capitals.",
    ),
    Check(
        "key_case",
        "ignores the case of the key",
        13,
        [
            cipher(KEY.lower(), "HeLlo", "EhBbq"),
            cipher(MIXED_KEY, ALPHABET + ALPHABET.lower(), MIXED_KEY.upper() + MIXED_KEY.lower()),
            cipher(ALPHABET, "Same", "Same"),
        ],
        "The case of each letter comes from the plaintext, never from the key.",
    ),
    Check(
        "other_characters",
        "leaves other characters as they are",
        13,
        [
            cipher(OTHER_KEY, "hello, world", "jrssb, ybwsp"),
            cipher(KEY, f"{NOT_LETTERS}aZ{NOT_LETTERS}", f"{NOT_LETTERS}yO{NOT_LETTERS}"),
            cipher(KEY, "", ""),
        ],
        "Digits, spaces and symbols are copied unchanged.",
    ),
]
TODOS = {
    "cipher": Todo(
        [1, 2, 3], "Check the key in sys.argv, read a text with get_string, encrypt it."
    ),
}
PROBLEM = Problem(
    "substitution.py",
    [
        Step("Take one argument", ARGUMENT),
        Step("Validate the key", VALIDATION),
        Step("Encrypt", ENCRYPTION),
    ],
    todos=TODOS,
)
