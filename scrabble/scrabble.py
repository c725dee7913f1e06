#!/usr/bin/env python3
"""Score two Scrabble words and announce the winner."""

import string
import sys

from cs50 import get_string

# Points for each letter, A to Z
POINTS = [1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10]


def main() -> None:
    # Get a word from each player
    word1 = ask("Player 1: ")
    word2 = ask("Player 2: ")

    # Score both words
    score1 = compute_score(word1)
    score2 = compute_score(word2)

    # BEGIN SOLUTION winner
    # Name the player with the higher score
    if score1 > score2:
        print("Player 1 wins!")
    elif score2 > score1:
        print("Player 2 wins!")
    else:
        print("Tie!")
    # END SOLUTION


def compute_score(word: str) -> int:
    """Return the points that the letters of word add up to."""
    # BEGIN SOLUTION score
    # Look up each letter's points by its distance from A
    score = 0
    for character in word:
        if character in string.ascii_letters:
            index = ord(character.upper()) - ord("A")
            score += POINTS[index]
    return score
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
