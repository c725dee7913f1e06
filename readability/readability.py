#!/usr/bin/env python3
"""Estimate the school grade needed to read a text, by the Coleman-Liau index."""

import string
import sys

from cs50 import get_string


def main() -> None:
    # BEGIN SOLUTION grade
    # Get a text and count its parts
    text = ask("Text: ")
    letters = count_letters(text)
    words = count_words(text)
    sentences = count_sentences(text)

    # Refuse a text with no words to divide by
    if words == 0:
        print("Error: the text has no words")
        sys.exit(1)

    # Round the index with halves going up, whereas round(2.5) would give 2
    index = coleman_liau(letters, words, sentences)
    grade = int(index + 0.5)
    print_grade(grade)
    # END SOLUTION


# BEGIN SOLUTION counts
def count_letters(text: str) -> int:
    """Return how many characters of text are A to Z, in either case."""
    letters = 0
    for character in text:
        if character in string.ascii_letters:
            letters += 1
    return letters


def count_words(text: str) -> int:
    """Return how many words the spaces in text divide it into."""
    return len(text.split())


def count_sentences(text: str) -> int:
    """Return how many periods, exclamation points and question marks text has."""
    return text.count(".") + text.count("!") + text.count("?")


def coleman_liau(letters: int, words: int, sentences: int) -> float:
    """Return 0.0588 * L - 0.296 * S - 15.8, for L letters and S sentences per 100 words."""
    # Multiply the formula by 100 * words and divide last, so that a half comes out exact
    return (588 * letters - 2960 * sentences - 1580 * words) / (100 * words)
    # END SOLUTION


def print_grade(grade: int) -> None:
    """Print the line that tells grade."""
    # BEGIN SOLUTION ends
    if grade >= 16:
        print("Grade 16+")
    elif grade < 1:
        print("Before Grade 1")
    else:
        print(f"Grade {grade}")
    # END SOLUTION


def ask(prompt: str) -> str:
    """Return the line typed at prompt, or exit if no line can be read."""
    try:
        answer = get_string(prompt)
    except UnicodeDecodeError:
        sys.exit("Error: the text is not valid UTF-8")
    if answer is None:
        sys.exit("Error: no input")
    return answer.removesuffix("\r")


if __name__ == "__main__":
    main()
