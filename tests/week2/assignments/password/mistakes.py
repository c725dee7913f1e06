"""Known mistakes in password, and what to tell their authors."""

from week2.model import Mistake

ALL_FOUR = "has_lower and has_upper and has_digit and has_symbol"

MISTAKES = [
    Mistake(
        "ignores_lowercase",
        "do not ask for a lowercase letter",
        "A password without a lowercase letter is accepted.",
        {"has_lower = False": "has_lower = True"},
        check="lowercase",
    ),
    Mistake(
        "ignores_uppercase",
        "do not ask for an uppercase letter",
        "A password without an uppercase letter is accepted.",
        {"has_upper = False": "has_upper = True"},
        check="uppercase",
    ),
    Mistake(
        "ignores_digit",
        "do not ask for a digit",
        "A password without a digit is accepted.",
        {"has_digit = False": "has_digit = True"},
        check="digit",
    ),
    Mistake(
        "ignores_symbol",
        "do not ask for a symbol",
        "A password without a symbol is accepted.",
        {"has_symbol = False": "has_symbol = True"},
        check="symbol",
    ),
    Mistake(
        "any_kind",
        "accept any one kind",
        "One kind of character is enough here, where all four are needed.",
        {ALL_FOUR: "has_lower or has_upper or has_digit or has_symbol"},
        check="all_four",
    ),
    Mistake(
        "eight_symbols",
        "know only some symbols",
        "Only some of the 32 symbols are known.",
        {"string.punctuation": '"!@#$%^&*"'},
        check="symbol",
    ),
    Mistake(
        "no_zero",
        "do not take 0 for a digit",
        "0 is not taken for a digit.",
        {"string.digits": '"123456789"'},
        check="digit",
    ),
    Mistake(
        "no_nine",
        "do not take 9 for a digit",
        "9 is not taken for a digit.",
        {"string.digits": '"012345678"'},
        check="digit",
    ),
    Mistake(
        "no_z",
        "do not take z for a letter",
        "The last letter of the alphabet is not taken for a lowercase letter.",
        {"string.ascii_lowercase": "string.ascii_lowercase[:-1]"},
        check="lowercase",
    ),
    Mistake(
        "ends_left_out",
        "leave out both ends of each range",
        "The first and the last of the letters and of the digits are not recognized.",
        {
            "string.ascii_lowercase": "string.ascii_lowercase[1:-1]",
            "string.ascii_uppercase": "string.ascii_uppercase[1:-1]",
            "string.digits": "string.digits[1:-1]",
        },
        check="lowercase",
    ),
    Mistake(
        "minimum_length",
        "ask for a minimum length",
        "Short passwords are refused. Length does not matter in this assignment.",
        {"return has_lower": "return len(password) >= 8 and has_lower"},
        check="any_order",
    ),
    Mistake(
        "refuses_spaces",
        "refuse a password with a space",
        "A password with a space in it is refused. Other characters do not matter.",
        {"return has_lower": 'return " " not in password and has_lower'},
        check="any_order",
    ),
    Mistake(
        "skips_an_end",
        "skip the first or the last character",
        "A character at one end of the password is not looked at.",
        {"character in password:": "character in password[1:]:"},
        check="any_order",
    ),
]
