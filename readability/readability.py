#!/usr/bin/env python3
"""Estimate the school grade needed to read a text, by the Coleman-Liau index."""

import math
import string
import sys
from fractions import Fraction

from cs50 import get_string


def main() -> None:
    # BEGIN SOLUTION grade
    try:
        text = get_string("Text: ")
    except UnicodeDecodeError:
        sys.exit("Error: the text is not valid UTF-8")
    if text is None:
        sys.exit("Error: no input")

    words = count_words(text)
    if words == 0:
        print("Error: the text has no words")
        sys.exit(1)

    # Work in fractions, because floats can land just short of a half
    letters = Fraction(100 * count_letters(text), words)
    sentences = Fraction(100 * count_sentences(text), words)
    index = Fraction("0.0588") * letters - Fraction("0.296") * sentences - Fraction("15.8")

    # Round halves up, whereas round(2.5) would give 2
    grade = math.floor(index + Fraction("0.5"))
    if grade >= 16:
        print("Grade 16+")
    elif grade < 1:
        print("Before Grade 1")
    else:
        print(f"Grade {grade}")


def count_letters(text: str) -> int:
    """Return how many characters of text are A to Z, in either case."""
    return sum(character in string.ascii_letters for character in text)


def count_words(text: str) -> int:
    """Return how many runs of characters whitespace divides text into."""
    return len(text.split())


def count_sentences(text: str) -> int:
    """Return how many periods, exclamation points and question marks text has."""
    return text.count(".") + text.count("!") + text.count("?")
    # END SOLUTION


if __name__ == "__main__":
    main()
