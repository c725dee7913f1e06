"""What a starter says and does in place of each marked block, in the order of the script."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Gap:
    """The README steps that a block serves, what to do, and code that lets the file run."""

    steps: tuple[int, ...]
    todo: str
    placeholder: str = "pass"


GAPS = {
    "scrabble": [
        Gap((2,), "Compare score1 with score2 and print the result."),
        Gap((1,), "Add up the POINTS of the letters in word.", "return 0"),
    ],
    "readability": [
        Gap((1, 2, 3), "Read a text with get_string, work out its grade and print it."),
    ],
    "substitution": [
        Gap((1, 2, 3), "Check the key in sys.argv, read a text with get_string, encrypt it."),
    ],
    "wordle": [
        Gap((1,), "Unless sys.argv holds one argument, print the usage and exit with 1."),
        Gap(
            (2,),
            "Set wordsize from the argument, or print an error and exit with 1.",
            "wordsize = 5",
        ),
        Gap((4,), "Make status a list with one WRONG for each letter.", "status = []"),
        Gap((7,), "Print the winning line if won is true, or else tell the word."),
        Gap((3,), "Call ask until the length is right.", 'return ""'),
        Gap((5,), "Set each entry of status to EXACT or CLOSE where it is earned.", "return 0"),
        Gap((6,), "Print each letter in GREEN, YELLOW or RED, then RESET.", "print(guess)"),
    ],
    "wordle-classic": [
        Gap(
            (1,), "Turn each string of KEYBOARD into a line of tiles, with draw_tile.", "return []"
        ),
        Gap((2,), "List the guesses, the current one and the empty rows.", "return []"),
        Gap((3,), "Draw a tile for each character, with draw_tile.", "return row"),
        Gap((4,), "Give out the greens, then the yellows.", "return []"),
        Gap((5,), "Record each letter's color, but never downgrade a key."),
        Gap((6,), "Return the winning or the losing line.", 'return ""'),
    ],
    "hours": [Gap((1, 2), "Return the total or the average, as output asks.", "return 0.0")],
    "no-vowels": [
        Gap((1, 3), "Check sys.argv, then print the word as replace returns it."),
        Gap((2,), "Build and return the converted word.", 'return ""'),
    ],
    "password": [Gap((1, 2), "Look for each of the four kinds of character.", "return False")],
    "typing": [
        Gap((1,), "Cut text into its words.", "return [text]"),
        Gap((2,), "Split both texts and list the positions where they differ.", "return []"),
        Gap((3,), "Work out both percentages.", "return 0.0, 0.0"),
        Gap((4,), "Work out both speeds; count at least MIN_SECONDS.", "return 0.0, 0.0"),
        Gap((5,), "Compare each pair of words, character by character.", "return 0"),
        Gap((5,), "Work out the score, print its line and return it.", "return 0"),
    ],
}
