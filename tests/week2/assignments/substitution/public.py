"""The public cases of substitution."""

import re

from week2.model import Case, Check, Free, Problem, Refusal, Run, Step, Todo, Typed

KEY = "YTNSHKVEFXRBAUQZCLWDMIPGJO"
OTHER_KEY = "VCHPRZGJNTLSKFBDQWAXEUYMOI"
MIXED_KEY = "qWeRtYuIoPaSdFgHjKlZxCvBnM"
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
NOT_LETTERS = "0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

# Letters to take out of a key, and those to repeat in their place. The two sides agree in their
# codes' sum and in more, so no arithmetic on the key finds the repeats.
SWAPS = {
    "BFSW": "AHQX",  # In squares, cubes and xor, counted from 0, 1 or 65
    "DIJTUZ": "EFNPXY",  # In every power up to the fifth, and in xor
    "FHUX": "DMPZ",  # In squares, xor and the product of the capitals' codes
    "DFPUY": "CHNWX",  # In squares and the product of the lowercase codes
    "IJTX": "HLRY",  # In squares, xor and the product, counted from 1
}

USAGE = "Usage: ./substitution key"
LENGTH = "Key must contain 26 characters."
NON_LETTER = "Key must contain only letters."
REPEAT = "Key must not contain repeated letters."


def cipher(key: str, before: str, after: str) -> Case:
    prompt = Free("plaintext:  ", "plaintext: *")
    result = Free(f"ciphertext: {after}\n", f"ciphertext: *{re.escape(after)}\n", core=after)
    return Run([prompt, Typed(before), result], [key])


def refusal(message: str, *args: str) -> Case:
    return Refusal(args, talk=[message + "\n"])


def swapped(key: str, old: str, new: str) -> Case:
    return refusal(REPEAT, key.translate(str.maketrans(old + old.lower(), new + new.lower())))


ARGUMENT = [
    Check(
        "arguments",
        "needs exactly one argument",
        10,
        [refusal(USAGE), refusal(USAGE, KEY, OTHER_KEY), refusal(USAGE, KEY, "a", "b")],
    ),
]
VALIDATION = [
    Check(
        "length",
        "refuses a key that is too short or too long",
        10,
        [refusal(LENGTH, key) for key in (KEY[:25], KEY + "Y", KEY + "1", "")],
    ),
    Check(
        "non_letters",
        "refuses a key with a character that is not a letter",
        10,
        [
            refusal(NON_LETTER, KEY[:place] + intruder + KEY[place + 1 :])
            for place, intruder in ((0, "7"), (25, "@"), (3, "["), (9, "`"), (14, "{"), (20, " "))
        ],
    ),
    Check(
        "repeats",
        "refuses a key with a repeated letter",
        10,
        [
            refusal(REPEAT, KEY[:25] + "J"),
            refusal(REPEAT, KEY[:25] + "Y"),
            refusal(REPEAT, KEY.lower().replace("c", "k")),
            refusal(REPEAT, KEY.replace("B", "A").replace("C", "A")),
            *(swapped(KEY, old, new) for old, new in SWAPS.items()),
        ],
    ),
    Check(
        "repeats_across_cases",
        "refuses a key that has both A and a",
        10,
        [refusal(REPEAT, KEY.replace("G", "a")), refusal(REPEAT, KEY.replace("T", "z"))],
    ),
]
ENCRYPTION = [
    Check(
        "capitals",
        "encrypts every capital",
        12,
        [cipher(KEY, "HELLO", "EHBBQ"), cipher(OTHER_KEY, ALPHABET, OTHER_KEY)],
    ),
    Check(
        "lowercase",
        "encrypts every lowercase letter",
        12,
        [cipher(KEY, ALPHABET.lower(), KEY.lower())],
    ),
    Check(
        "key_case",
        "works with a key in capitals or lowercase",
        13,
        [
            cipher(KEY.lower(), "HeLlo", "EhBbq"),
            cipher(MIXED_KEY, ALPHABET + ALPHABET.lower(), MIXED_KEY.upper() + MIXED_KEY.lower()),
            cipher(ALPHABET, "Same", "Same"),
        ],
    ),
    Check(
        "other_characters",
        "leaves other characters as they are",
        13,
        [
            cipher(OTHER_KEY, "HELLO, WORLD", "JRSSB, YBWSP"),
            cipher(KEY, f"{NOT_LETTERS}AZ{NOT_LETTERS}", f"{NOT_LETTERS}YO{NOT_LETTERS}"),
            cipher(KEY, "A  B   C", "Y  T   N"),
            cipher(KEY, "", ""),
        ],
    ),
]
TODOS = {
    "argument": Todo([1], "Unless sys.argv holds one argument, print the usage and exit with 1."),
    "key": Todo([2], "If the key breaks a rule, say so and exit with 1."),
    "cipher": Todo([3], "Read a text with ask, and print it encrypted."),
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
