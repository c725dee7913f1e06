"""Known mistakes in password, and what to tell their authors."""

from week2.model import Mistake

ALL_FOUR = "has_lower and has_upper and has_digit and has_symbol"

MISTAKES = [
    *(
        Mistake(
            f"ignores_{check}",
            f"do not ask for {kind}",
            f"A password without {kind} is accepted.",
            {f"{flag} = False": f"{flag} = True"},
            check=check,
        )
        for check, kind, flag in (
            ("lowercase", "a lowercase letter", "has_lower"),
            ("uppercase", "an uppercase letter", "has_upper"),
            ("digit", "a digit", "has_digit"),
            ("symbol", "a symbol", "has_symbol"),
        )
    ),
    Mistake(
        "any_kind",
        "accept any one kind",
        "A password is accepted even if it has only one of the four kinds of character.",
        {ALL_FOUR: "has_lower or has_upper or has_digit or has_symbol"},
        check="all_four",
    ),
    Mistake(
        "eight_symbols",
        "know only some symbols",
        "Your program knows only some of the 32 symbols.",
        {"string.punctuation": '"!@#$%^&*"'},
        check="symbol",
    ),
    Mistake(
        "no_zero",
        "do not count 0 as a digit",
        "Your program does not see 0 as a digit.",
        {"string.digits": '"123456789"'},
        check="digit",
    ),
    Mistake(
        "no_nine",
        "do not count 9 as a digit",
        "Your program does not see 9 as a digit.",
        {"string.digits": '"012345678"'},
        check="digit",
    ),
    Mistake(
        "no_z",
        "do not count z as a letter",
        "Your program does not see z as a lowercase letter.",
        {"string.ascii_lowercase": "string.ascii_lowercase[:-1]"},
        check="lowercase",
    ),
    Mistake(
        "ends_left_out",
        "leave out both ends of each range",
        "Your program does not see a, z, A and Z as letters, or 0 and 9 as digits.",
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
        "A password with a space in it is refused, but spaces are allowed.",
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
