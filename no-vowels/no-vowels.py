#!/usr/bin/env python3
"""Print a word with digits in place of its vowels."""

import sys


def main() -> None:
    # BEGIN SOLUTION argument
    # Insist on one argument
    if len(sys.argv) != 2:
        print("Usage: ./no-vowels word")
        sys.exit(1)
    # END SOLUTION

    # BEGIN SOLUTION print
    # Print the converted word
    print(replace(sys.argv[1]))
    # END SOLUTION


def replace(word: str) -> str:
    """Return word with a, e, i and o turned into 6, 3, 1 and 0."""
    # BEGIN SOLUTION replace
    # Pair each vowel with its digit
    digits = {"a": "6", "e": "3", "i": "1", "o": "0"}

    # Build the new word a character at a time
    replaced = ""
    for character in word:
        if character in digits:
            replaced += digits[character]
        else:
            replaced += character
    return replaced
    # END SOLUTION


if __name__ == "__main__":
    main()
