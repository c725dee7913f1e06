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


def coleman_liau(letters: int, words: int, sentences: int) -> float:
    """Return the index of a text that has these counts."""
    # Work out the letters and the sentences per 100 words
    L = letters / words * 100
    S = sentences / words * 100

    # Keep 9 decimals, as floats can make 2.4999999999999964 of what is really 2.5
    return round(0.0588 * L - 0.296 * S - 15.8, 9)
    # END SOLUTION


def count_letters(text: str) -> int:
    """Return how many characters of text are A to Z, in either case."""
    # BEGIN SOLUTION letters
    letters = 0
    for character in text:
        if character in string.ascii_letters:
            letters += 1
    return letters
    # END SOLUTION


def count_words(text: str) -> int:
    """Return how many words the spaces in text divide it into."""
    # BEGIN SOLUTION words
    return len(text.split())
    # END SOLUTION


def count_sentences(text: str) -> int:
    """Return how many periods, exclamation points and question marks text has."""
    # BEGIN SOLUTION sentences
    return text.count(".") + text.count("!") + text.count("?")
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

    # Drop the invisible marks that Windows puts at the start of a file and the end of a line
    return answer.strip("\ufeff\r")


if __name__ == "__main__":
    main()
