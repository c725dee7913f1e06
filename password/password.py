#!/usr/bin/env python3
"""Check that a password mixes four kinds of character."""

import string
import sys

from cs50 import get_string


def main() -> None:
    password = ask("Enter your password: ")
    if valid(password):
        print("Your password is valid!")
    else:
        print(
            "Your password needs at least one uppercase letter, "
            "lowercase letter, number and symbol!"
        )


def valid(password: str) -> bool:
    """Return whether password has a lowercase letter, a capital, a digit and a symbol."""
    # BEGIN SOLUTION kinds
    # Start with no kind found
    has_lower = False
    has_upper = False
    has_digit = False
    has_symbol = False

    # Note the kind of each character
    for character in password:
        if character in string.ascii_lowercase:
            has_lower = True
        elif character in string.ascii_uppercase:
            has_upper = True
        elif character in string.digits:
            has_digit = True
        elif character in string.punctuation:
            has_symbol = True
    # END SOLUTION

    # BEGIN SOLUTION together
    # Insist on all four
    return has_lower and has_upper and has_digit and has_symbol
    # END SOLUTION


def ask(prompt: str) -> str:
    """Return the line typed at prompt, or exit if no line can be read."""
    try:
        answer = get_string(prompt)
    except UnicodeDecodeError:
        sys.exit("Error: the text is not valid UTF-8")
    if answer is None:
        sys.exit("Error: no input")

    # Drop the invisible marks that Windows puts at the start of a file and the end of a line
    return answer.strip("\ufeff\r")


if __name__ == "__main__":
    main()
