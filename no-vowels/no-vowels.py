#!/usr/bin/env python3
"""Print a word with digits in place of its vowels."""

# BEGIN SOLUTION argument
import sys


def main() -> None:
    # Insist on one argument
    if len(sys.argv) != 2:
        print("Usage: ./no-vowels word")
        sys.exit(1)
    # END SOLUTION

    # BEGIN SOLUTION print
    # Print the converted word
    print(replace(sys.argv[1]))
    # END SOLUTION


# BEGIN SOLUTION replace
def replace(word: str) -> str:
    """Return word with a, e, i and o turned into 6, 3, 1 and 0."""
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


# BEGIN SOLUTION start
if __name__ == "__main__":
    main()
    # END SOLUTION
