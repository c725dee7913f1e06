#!/usr/bin/env python3
"""Print a word with digits in place of its vowels."""

import sys


def main() -> None:
    # BEGIN SOLUTION main
    if len(sys.argv) != 2:
        print("Usage: ./no-vowels word")
        sys.exit(1)

    print(replace(sys.argv[1]))
    # END SOLUTION


def replace(word: str) -> str:
    """Return word with a, e, i and o turned into 6, 3, 1 and 0."""
    # BEGIN SOLUTION replace
    digits = {"a": "6", "e": "3", "i": "1", "o": "0"}
    replaced = ""
    for character in word:
        replaced += digits.get(character, character)
    return replaced
    # END SOLUTION


if __name__ == "__main__":
    main()
