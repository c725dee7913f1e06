#!/usr/bin/env python3
"""Check that a password mixes four kinds of character."""

import string
import sys

from cs50 import get_string


def main() -> None:
    password = get_string("Enter your password: ")
    if password is None:
        sys.exit("Error: no input")

    if valid(password):
        print("Your password is valid!")
    else:
        print(
            "Your password needs at least one uppercase letter, "
            "lowercase letter, number and symbol!"
        )


def valid(password: str) -> bool:
    """Return whether password has a lowercase letter, a capital, a digit and a symbol."""
    # BEGIN SOLUTION valid
    has_lower = any(character in string.ascii_lowercase for character in password)
    has_upper = any(character in string.ascii_uppercase for character in password)
    has_digit = any(character in string.digits for character in password)
    has_symbol = any(character in string.punctuation for character in password)
    return has_lower and has_upper and has_digit and has_symbol
    # END SOLUTION


if __name__ == "__main__":
    main()
