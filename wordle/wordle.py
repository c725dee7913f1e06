#!/usr/bin/env python3
"""Guess a secret word from the colors that each guess earns."""

import os
import random
import re
import signal
import string
import sys
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module

from cs50 import get_string

# Words in each bundled list; a list of your own may have any number
LISTSIZE = 1000

# What a letter earns: right place, wrong place, not in the word
EXACT = 2
CLOSE = 1
WRONG = 0

# Escape codes that color the text printed after them
GREEN = "\033[38;2;255;255;255;1m\033[48;2;106;170;100;1m"
YELLOW = "\033[38;2;255;255;255;1m\033[48;2;201;180;88;1m"
RED = "\033[38;2;255;255;255;1m\033[48;2;220;20;60;1m"
RESET = "\033[0;39m"
NO_COLOR = bool(os.environ.get("NO_COLOR"))


# BEGIN PART wordle50
def main() -> None:
    # Step 1: insist on one argument
    # BEGIN SOLUTION argument
    if len(sys.argv) != 2:
        print("Usage: ./wordle wordsize")
        sys.exit(1)
    # END SOLUTION

    # Step 2: read the word size
    # BEGIN SOLUTION wordsize
    if sys.argv[1] not in ["5", "6", "7", "8"]:
        print("Error: wordsize must be either 5, 6, 7, or 8")
        sys.exit(1)
    wordsize = int(sys.argv[1])
    # END SOLUTION

    choice = random.choice(load_words(wordsize))
    tries = wordsize + 1
    print("This is WORDLE50" if NO_COLOR else f"{GREEN}This is WORDLE50{RESET}")
    print(f"You have {tries} tries to guess the {wordsize}-letter word I'm thinking of")

    won = False
    for turn in range(1, tries + 1):
        guess = get_guess(wordsize)

        # Step 4: start each guess afresh
        # BEGIN SOLUTION status
        status = [WRONG] * wordsize
        # END SOLUTION

        score = check_word(guess, wordsize, status, choice)
        print(f"Guess {turn}: ", end="")
        print_word(guess, wordsize, status)
        if score == EXACT * wordsize:
            won = True
            break

    # Step 7: tell how the game ended
    # BEGIN SOLUTION ending
    if won:
        print("You won!")
    else:
        print(f"The word was {choice}.")
    # END SOLUTION


def get_guess(wordsize: int) -> str:
    """Step 3: ask until a guess has wordsize characters, and return it in lowercase."""
    # BEGIN SOLUTION get_guess
    # Ask until the length is right
    guess = ""
    while len(guess) != wordsize:
        guess = ask(f"Input a {wordsize}-letter word: ")
    return guess.lower()
    # END SOLUTION


def check_word(guess: str, wordsize: int, status: list[int], choice: str) -> int:
    """Step 5: store in status what each letter of guess earns, and return the sum."""
    # BEGIN SOLUTION check_word
    # Look for each letter in its own place first, and then anywhere
    for i in range(wordsize):
        if guess[i] == choice[i]:
            status[i] = EXACT
        elif guess[i] in choice:
            status[i] = CLOSE
    return sum(status)
    # END SOLUTION


def print_word(guess: str, wordsize: int, status: list[int]) -> None:
    """Step 6: print guess on one line, each letter in the color of its status."""
    if NO_COLOR:
        print_without_color(guess, wordsize, status)
        return

    # BEGIN SOLUTION print_word
    # Print each letter after the code of its color
    for i in range(wordsize):
        if status[i] == EXACT:
            print(GREEN + guess[i], end="")
        elif status[i] == CLOSE:
            print(YELLOW + guess[i], end="")
        else:
            print(RED + guess[i], end="")

    # Switch the color off and end the line
    print(RESET)
    # END SOLUTION


def print_without_color(guess: str, wordsize: int, status: list[int]) -> None:
    """Print guess on one line, with [a] for an exact letter and (a) for a close one."""
    marks = {EXACT: "[{}]", CLOSE: "({})", WRONG: "{}"}
    for place in range(wordsize):
        print(marks[status[place]].format(guess[place]), end="")
    print()


# END PART
def load_words(wordsize: int) -> list[str]:
    """Return the words of that size in the list beside this script, in lowercase."""
    filename = f"{wordsize}.txt"
    try:
        with open(os.path.join(os.path.dirname(__file__), filename), "rb") as file:
            data = file.read()
    except OSError:
        print(f"Error opening file {filename}.")
        sys.exit(1)

    # Tell UTF-16 from UTF-8 by the mark that editors put first
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    words = []
    for line in data.decode(encoding, errors="replace").splitlines():
        word = line.strip()
        if len(word) == wordsize and word.isascii() and word.isalpha():
            words.append(word.lower())
    if not words:
        print(f"Error: no line of {filename} is a {wordsize}-letter word.")
        sys.exit(1)
    return words


def ask(prompt: str) -> str:
    """Return the line typed at prompt, or exit if the input has ended."""
    answer = get_string(prompt)
    if answer is None:
        sys.exit("Error: no input")
    return answer.removesuffix("\r")


# BEGIN PART classic
LETTERS = 5
TRIES = 6
KEYBOARD = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]
GREY = "\033[38;2;255;255;255;1m\033[48;2;120;124;126;1m"
SCREEN_WIDTH = 43
TICK = 0.1  # Seconds to wait for a key before looking at the window's size again


def play_classic() -> None:
    """Play key by key on a terminal, and line by line anywhere else."""
    solution = random.choice(load_words(LETTERS))
    if is_live():
        with raw_terminal():
            guesses = play_live(solution)
        print(textwrap.fill(get_result(guesses, solution), get_size()[0]))
    else:
        print(get_result(play_lines(solution), solution))


def draw_keyboard(keys: dict[str, int]) -> list[str]:
    """Return the three lines of the keyboard, each letter in the color it has in keys."""
    # BEGIN SOLUTION draw_keyboard
    # Draw a line of tiles for each row of keys
    lines = []
    for letters in KEYBOARD:
        tiles = []
        for letter in letters:
            tiles.append(draw_tile(letter, keys.get(letter)))
        lines.append(" ".join(tiles))

    # Put the two wide keys around the last line
    lines[-1] = f"Enter {lines[-1]} Backspace"
    return lines
    # END SOLUTION


def make_board(guesses: list[str], current: str) -> list[str]:
    """Return six rows of five characters: guesses, then current, with _ where empty."""
    # BEGIN SOLUTION make_board
    # Start from a copy, so that guesses stays as it is
    rows = guesses.copy()

    # Add the guess being typed, if a row is left
    if len(rows) < TRIES:
        rows.append(current + "_" * (LETTERS - len(current)))

    # Fill the board with empty rows
    while len(rows) < TRIES:
        rows.append("_" * LETTERS)
    return rows
    # END SOLUTION


def draw_row(row: str, colors: list[int]) -> str:
    """Return row as a line of tiles, in colors, or plain if that list is empty."""
    # BEGIN SOLUTION draw_row
    # Draw a tile for each character
    tiles = []
    for i in range(LETTERS):
        if len(colors) == 0:
            tiles.append(draw_tile(row[i], None))
        else:
            tiles.append(draw_tile(row[i], colors[i]))
    return " ".join(tiles)
    # END SOLUTION


def color_guess(guess: str, solution: str) -> list[int]:
    """Return what each letter of guess earns, using each letter of solution once."""
    # BEGIN SOLUTION color_guess
    # Start with every letter grey, and none of the solution used
    colors = [WRONG] * LETTERS
    unused = list(solution)

    # Give out the greens, and cross off their letters
    for i in range(LETTERS):
        if guess[i] == solution[i]:
            colors[i] = EXACT
            unused.remove(guess[i])

    # Give out yellows from the left, while their letters last
    for i in range(LETTERS):
        if colors[i] == WRONG and guess[i] in unused:
            colors[i] = CLOSE
            unused.remove(guess[i])
    return colors
    # END SOLUTION


def update_keys(keys: dict[str, int], guess: str, colors: list[int]) -> None:
    """Store in keys the best color that each letter of guess has earned so far."""
    # BEGIN SOLUTION update_keys
    # Store a letter's color if it is its first, or better than before
    for i in range(LETTERS):
        letter = guess[i]
        if letter not in keys or colors[i] > keys[letter]:
            keys[letter] = colors[i]
    # END SOLUTION


def get_result(guesses: list[str], solution: str) -> str:
    """Return the last line of a game that has ended."""
    # BEGIN SOLUTION get_result
    # Judge the game by its last guess
    if guesses[-1] == solution:
        return "You win!!!!"
    return f"You lose!!!! The answer is {solution}."
    # END SOLUTION


def is_over(guesses: list[str], solution: str) -> bool:
    """Return whether the word is found or the tries are used up."""
    return solution in guesses or len(guesses) == TRIES


def draw_tile(letter: str, color: int | None) -> str:
    """Return letter as a capital, three columns wide; a color of None leaves it plain."""
    if color is None:
        return f" {letter.upper()} "
    if NO_COLOR:
        return {EXACT: "[{}]", CLOSE: "({})", WRONG: "-{}-"}[color].format(letter.upper())
    return {EXACT: GREEN, CLOSE: YELLOW, WRONG: GREY}[color] + f" {letter.upper()} {RESET}"


def draw_screen(guesses: list[str], current: str, solution: str, notice: str) -> list[str]:
    """Return the centered lines of the board, the notice and the keyboard."""
    keys: dict[str, int] = {}
    board = []
    for number, row in enumerate(make_board(guesses, current)):
        colors = []
        if number < len(guesses):
            colors = color_guess(row, solution)
            update_keys(keys, row, colors)
        board.append(draw_row(row, colors))

    screen = []
    for line in [*board, notice, *draw_keyboard(keys)]:
        margin = (SCREEN_WIDTH - len(re.sub("\033.*?m", "", line))) // 2
        screen.append(" " * margin + line if line else "")
    return screen


def press(key: str, current: str) -> str:
    """Return the guess being typed, after one more key."""
    if key in "\b\x7f":
        return current[:-1]
    if key in string.ascii_letters and len(current) < LETTERS:
        return current + key.lower()
    return current


def play_lines(solution: str) -> list[str]:
    """Play a game with one guess to a line of input, and return the guesses."""
    guesses: list[str] = []
    while True:
        print("", *draw_screen(guesses, "", solution, ""), sep="\n")
        if is_over(guesses, solution):
            return guesses
        current = ""
        for key in ask("Guess: "):
            current = press(key, current)
        if len(current) == LETTERS:
            guesses.append(current)
        else:
            print("Not enough letters")


def play_live(solution: str) -> list[str]:
    """Play a game that reacts to every key, and return the guesses."""
    guesses: list[str] = []
    current, notice, shown = "", "Guess the word", None
    while True:
        frame = (draw_screen(guesses, current, solution, notice), get_size())
        if frame != shown:
            show(frame[0], min(len(guesses), TRIES - 1))
            shown = frame
        if is_over(guesses, solution):
            return guesses
        for key in read_keys():
            current, notice = press(key, current), ""
            if key in "\r\n" and len(current) < LETTERS:
                notice = "Not enough letters"
            elif key in "\r\n":
                guesses.append(current)
                current = ""
            if is_over(guesses, solution):
                break


def show(lines: list[str], row: int) -> None:
    """Draw lines over the last screen; a small window gets them packed, with row in view."""
    columns, rows = get_size()
    if columns < SCREEN_WIDTH:
        # Keep only the letters, and the spaces between the words of the notice
        lines = [re.sub("Enter|Backspace| (?![a-z])", "", line).strip() for line in lines]
    lines = lines[max(0, row + 1 - rows) :][:rows]
    print("\033[H" + "\r\n".join("\033[2K" + line for line in lines) + "\033[J", end="")


def get_size() -> tuple[int, int]:
    """Return the terminal's columns and rows."""
    columns, rows = os.get_terminal_size()
    return columns or 80, rows or 24


def is_live() -> bool:
    """Return whether this is a terminal that can hand over single keys."""
    try:
        import_module("msvcrt" if sys.platform == "win32" else "termios")
    except ImportError:
        return False
    return sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def raw_terminal() -> Iterator[None]:
    """Take keys unechoed on a fresh screen, and restore the terminal on any way out."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    with ExitStack() as undo:
        undo.callback(print, "\033[?7h\033[?25h")  # Wrap long lines, show the cursor
        if sys.platform == "win32":
            os.system("")  # Any command makes the console obey escape codes
        else:
            import termios
            import tty

            undo.callback(termios.tcsetattr, 0, termios.TCSAFLUSH, termios.tcgetattr(0))
            tty.setraw(0, termios.TCSANOW)
        print("\033[?7l\033[?25l" + "\n" * get_size()[1], end="")
        yield


def read_keys() -> str:
    """Return the keys pressed within a tick, without arrow and function keys."""
    if sys.platform == "win32":
        import msvcrt
        import time

        time.sleep(TICK / 10)
        keys = ""
        while msvcrt.kbhit():
            keys += msvcrt.getwch()
        keys = re.sub("[\0\xe0].", "", keys)
    else:
        import select

        # Read on while the bytes may stop in the middle of a key
        data = b""
        while select.select([0], [], [], TICK)[0]:
            data += os.read(0, 1024) or b"\x04"
            if not re.search(rb"\x1b[\[O]*[0-9;]*\Z", data):
                break
        keys = re.sub(r"\x1b(\[\[?|O)[0-9;]*.", "", data.decode(errors="ignore"))

    if "\x03" in keys:  # Ctrl-C
        raise KeyboardInterrupt
    if "\x04" in keys:  # Ctrl-D
        sys.exit("Error: no input")
    return keys


# END PART
if __name__ == "__main__":
    try:
        # BEGIN PART choice
        if sys.argv[1:] == ["--classic"]:
            play_classic()
        else:
            main()
        # END PART
    except KeyboardInterrupt:
        sys.exit(130)
