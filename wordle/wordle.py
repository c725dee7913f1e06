#!/usr/bin/env python3
"""Guess a secret word from the colors that each guess earns."""

import json
import os
import random
import re
import string
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module

from cs50 import get_string

# Whether the player has asked for no colors
NO_COLOR = bool(os.environ.get("NO_COLOR"))

# What a letter earns: right place, wrong place, not in the word
EXACT = 2
CLOSE = 1
WRONG = 0

# Escape codes that color the text printed after them
RESET = "\033[0;39m"
GREEN = "\033[38;2;255;255;255;1m\033[48;2;106;170;100;1m"
YELLOW = "\033[38;2;255;255;255;1m\033[48;2;201;180;88;1m"
# BEGIN PART wordle50
RED = "\033[38;2;255;255;255;1m\033[48;2;220;20;60;1m"

# Words in each bundled list; a list of your own may have any number
LISTSIZE = 1000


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

    # Pick the secret word and greet the player
    choice = random.choice(load_words(wordsize))
    tries = wordsize + 1
    enable_escape_codes()
    print("This is WORDLE50" if NO_COLOR else f"{GREEN}This is WORDLE50{RESET}")
    print(f"You have {tries} tries to guess the {wordsize}-letter word I'm thinking of")

    # Take guesses until one is right or the tries are used up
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
        explain_length(guess, wordsize)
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
        print_without_color(guess, status)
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


def explain_length(guess: str, wordsize: int) -> None:
    """Tell a player at a terminal if guess has the wrong length."""
    if len(guess) != wordsize and sys.stdin.isatty() and sys.stdout.isatty():
        print(f"A guess needs {wordsize} letters, and that one has {len(guess)}.")


def print_without_color(guess: str, status: list[int]) -> None:
    """Print guess on one line, with [a] for an exact letter and (a) for a close one."""
    marks = {EXACT: "[{}]", CLOSE: "({})", WRONG: "{}"}
    for letter, earned in zip(guess, status, strict=False):
        print(marks[earned].format(letter), end="")
    print()


# END PART
# BEGIN PART classic

# The color of a letter that is not in the word
GREY = "\033[38;2;255;255;255;1m\033[48;2;120;124;126;1m"

# The board and the keyboard
LETTERS = 5
TRIES = 6
KEYBOARD = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]
SCREEN_WIDTH = 43


def play_classic() -> None:
    """Play key by key on a terminal, game after game, and line by line anywhere else."""
    while True:
        solution = random.choice(load_words(LETTERS))
        if not is_live():
            print(get_result(play_lines(solution), solution))
            return
        with raw_terminal():
            guesses = play_live(solution)
        print(textwrap.fill(get_result(guesses, solution), get_size()[0]))
        answer = get_string("Play again? [y/N] ") or "n"
        if answer.strip().lower() not in ["y", "yes"]:
            return


# ---- Your functions ----------------------------------------------------------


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
    """Return a new list of six rows of five: guesses, then current, with _ where empty."""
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


# ---- Given: the rest of the rules --------------------------------------------


def is_over(guesses: list[str], solution: str) -> bool:
    """Return whether the word is found or the tries are used up."""
    return solution in guesses or len(guesses) == TRIES


def draw_tile(letter: str, color: int | None) -> str:
    """Return letter as a capital, three columns wide; a color of None leaves it plain."""
    capital = letter.upper()
    if color is None:
        return f" {capital} "
    if NO_COLOR:
        return {EXACT: f"[{capital}]", CLOSE: f"({capital})", WRONG: f"-{capital}-"}[color]
    codes = {EXACT: GREEN, CLOSE: YELLOW, WRONG: GREY}
    return f"{codes[color]} {capital} {RESET}"


def draw_screen(guesses: list[str], current: str, solution: str, notice: str) -> list[str]:
    """Return the centered lines of the board, the notice and the keyboard."""
    # Color the rows that have been guessed, and their keys
    keys: dict[str, int] = {}
    board = []
    for number, row in enumerate(make_board(guesses, current)):
        colors = []
        if number < len(guesses):
            colors = color_guess(row, solution)
            update_keys(keys, row, colors)
        board.append(draw_row(row, colors))

    # Stand in for what is not written yet
    board = board or ["(no board yet: see step 2)", *guesses, current]
    keyboard = draw_keyboard(keys) or ["(no keyboard yet: see step 1)"]

    # Center each line
    screen = []
    for line in [*board, notice, *keyboard]:
        margin = (SCREEN_WIDTH - get_width(line)) // 2
        screen.append(" " * margin + line if line else "")
    return screen


def press(key: str, current: str) -> str:
    """Return the guess being typed, after one more key."""
    if key in BACKSPACE:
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
    current = ""
    notice = "Guess the word"
    while True:
        size = get_size()
        show(draw_screen(guesses, current, solution, notice), min(len(guesses), TRIES - 1))
        if is_over(guesses, solution):
            return guesses

        # Wait for a key, or for the window to change its size
        pressed = ""
        while not pressed and get_size() == size:
            pressed = read_keys()

        for key in pressed:
            notice = ""
            if key == CTRL_W:
                current = ""
            elif key not in ENTER:
                current = press(key, current)
            elif len(current) < LETTERS:
                notice = "Not enough letters"
            else:
                guesses.append(current)
                current = ""
            if is_over(guesses, solution):
                break


# ---- Fitting the window: not needed for the assignment -----------------------

# Escape codes that say whether a long line is cut off or goes on below
WRAP_OFF = "\033[?7l"
WRAP_ON = "\033[?7h"

# Patterns for a color's escape code, and for all on the screen but letters and the notice
COLOR_CODE = "\033.*?m"
PADDING = "Enter|Backspace| (?![a-z0-9])"


def show(lines: list[str], row: int) -> None:
    """Draw lines over the last screen, spread out or packed to fit it, with row in view."""
    columns, rows = get_size()

    # Add a title and blank lines, where that leaves room for the result
    titled = ["W O R D L E".center(SCREEN_WIDTH).rstrip(), *lines]
    if rows >= 2 * len(titled) + 2:
        lines = []
        for line in titled:
            lines += [line, ""]
    elif rows >= len(titled) + 2:
        lines = titled

    # Drop the padding in a narrow window
    if columns < SCREEN_WIDTH:
        lines = [pack(line) for line in lines]

    # Put the keyboard on one line in a low window
    if len(lines) > rows:
        keyboard = " ".join(pack(line) for line in lines[TRIES + 1 :])
        lines = [*lines[: TRIES + 1], keyboard]

    # Say so if something is still out of sight
    if len(lines) > rows or any(get_width(line) > columns for line in lines):
        room = rows - 1
        top = max(0, row + 1 - room)
        lines = [*lines[top : top + room], "Enlarge the window"]
    print(WRAP_OFF + make_frame(lines) + WRAP_ON, end="")


def pack(line: str) -> str:
    """Return a line of the screen without its padding."""
    return re.sub(PADDING, "", line).strip()


def get_width(line: str) -> int:
    """Return how many columns line takes on the screen."""
    return len(re.sub(COLOR_CODE, "", line))


# END PART
# ---- Given: input and the word lists -----------------------------------------


def ask(prompt: str) -> str:
    """Return the line typed at prompt, or exit if the input has ended."""
    answer = get_string(prompt)
    if answer is None:
        sys.exit("Error: no input")
    return answer.removesuffix("\r")


def load_words(wordsize: int) -> list[str]:
    """Return the words of that size in the list beside this script, in lowercase."""
    filename = f"{wordsize}.txt"
    try:
        with open(os.path.join(os.path.dirname(__file__), filename), "rb") as file:
            data = file.read()
    except OSError:
        print(f"Error opening file {filename}.")
        sys.exit(1)

    # Keep the lines that are a word of the right size
    words = []
    for line in data.decode(json.detect_encoding(data), errors="replace").splitlines():
        word = line.strip()
        if len(word) == wordsize and word.isascii() and word.isalpha():
            words.append(word.lower())
    if not words:
        print(f"Error: no line of {filename} is a {wordsize}-letter word.")
        sys.exit(1)
    return words


# ---- Terminal code: not needed for the assignment ----------------------------


# BEGIN PART classic
TICK = 0.1  # Seconds to wait for a key before the screen is looked at again

# Escape codes that move the cursor, hide it and wipe text
GO_HOME = "\033[H"
CLEAR_LINE = "\033[2K"
CLEAR_BELOW = "\033[J"
HIDE_CURSOR = "\033[?25l"
SHOW_CURSOR = "\033[?25h"

# What keys send; Enter and Backspace send either of two characters
ENTER = "\r\n"
BACKSPACE = "\b\x7f"
ESCAPE = "\x1b"
CTRL_C = "\x03"
CTRL_D = "\x04"
CTRL_W = "\x17"
CTRL_Z = "\x1a"

# Patterns for the keys that send several characters, on Linux and macOS
ALT_BACKSPACE = r"\x1b[\b\x7f]"
SPECIAL_KEY = r"\x1b+(\[\[?|O)[0-9;]*."  # An arrow, F1 and so on
ALT_KEY = r"\x1b[^A-Z\x03\x1b]"  # Before a capital it is more likely Esc, and then a new start
UNFINISHED_KEY = rb"\x1b[\[O]*[0-9;]*\Z"
UNFINISHED_UTF8 = rb"([\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z"

# The same on Windows, where such a key is a prefix and one more character
WINDOWS_PREFIXES = "\x00\xe0"
WINDOWS_ALT_BACKSPACE = "\x00\x0e"
WINDOWS_SPECIAL_KEY = r"(?s)\x00.|\xe0[G-Ss-w\x85-\xa4]"  # Before anything else, \xe0 is a letter

# The steps that put the terminal back as it was
UNDO = ExitStack()


def is_live() -> bool:
    """Return whether this is a terminal that can hand over single keys."""
    try:
        import_module("msvcrt" if sys.platform == "win32" else "termios")
    except ImportError:
        return False
    return sys.stdin.isatty() and sys.stdout.isatty()


def get_size() -> tuple[int, int]:
    """Return the columns to use, at most 80, and the terminal's rows."""
    columns, rows = os.get_terminal_size()
    return min(columns or 80, 80), rows or 24


def make_frame(lines: list[str]) -> str:
    """Return the text that, once printed, leaves only lines on the screen."""
    frame = GO_HOME
    for line in lines[:-1]:
        frame += CLEAR_LINE + line + "\r\n"

    # Clear before the last line, since clearing after it would take its last column
    return frame + CLEAR_BELOW + lines[-1]


@contextmanager
def raw_terminal() -> Iterator[None]:
    """Take over the terminal, and restore it on any way out."""
    import signal

    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    with UNDO:
        take_terminal()
        yield


def take_terminal() -> None:
    """Take keys unechoed on a fresh screen, and note in UNDO how to go back."""
    enable_escape_codes()
    UNDO.callback(print, SHOW_CURSOR)
    if sys.platform != "win32":
        import termios
        import tty

        termios.tcdrain(0)  # A game in the background waits here for fg
        UNDO.callback(termios.tcsetattr, 0, termios.TCSAFLUSH, termios.tcgetattr(0))
        tty.setraw(0, termios.TCSANOW)
    print(HIDE_CURSOR + "\n" * get_size()[1], end="")


def read_keys() -> str:
    """Return the keys pressed within a tick. After CTRL_Z, the screen must be drawn again."""
    keys = read_windows_keys() if sys.platform == "win32" else read_unix_keys()
    if CTRL_C in keys:
        raise KeyboardInterrupt
    if CTRL_D in keys:
        sys.exit("Error: no input")
    if CTRL_Z in keys and sys.platform != "win32":
        import signal

        # Hand the terminal to the shell until fg
        UNDO.close()
        os.kill(0, signal.SIGTSTP)
        take_terminal()
    return keys


def read_unix_keys() -> str:
    """Return the keys that come within a tick, without special keys."""
    import select

    # Read on while the bytes may stop in the middle of a key
    data = b""
    while select.select([0], [], [], TICK)[0]:
        data += os.read(0, 65536) or CTRL_D.encode()
        if not re.search(UNFINISHED_KEY, data) and not re.search(UNFINISHED_UTF8, data):
            break
    keys = re.sub(ALT_BACKSPACE, CTRL_W, data.decode(errors="ignore"))
    keys = re.sub(SPECIAL_KEY, "", keys)
    return re.sub(ALT_KEY, "", keys)


def read_windows_keys() -> str:
    """Return the keys that are waiting after a short sleep, without special keys."""
    msvcrt = import_module("msvcrt")
    time.sleep(TICK / 10)
    keys = ""
    while msvcrt.kbhit():
        key = msvcrt.getwch()
        if key in WINDOWS_PREFIXES:
            key += msvcrt.getwch()  # kbhit does not see this second half
        keys += key
    keys = keys.replace(WINDOWS_ALT_BACKSPACE, CTRL_W)
    return re.sub(WINDOWS_SPECIAL_KEY, "", keys)


# END PART
def enable_escape_codes() -> None:
    """Make the Windows console obey escape codes, instead of printing them."""
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # Running any command has that effect


if __name__ == "__main__":
    try:
        # BEGIN PART choice
        if sys.argv[1:] == ["--classic"]:
            play_classic()
        elif sys.argv[1:] in [["--help"], ["-h"]]:
            print("Usage: ./wordle wordsize   Guess a word of 5, 6, 7 or 8 letters")
            print("       ./wordle --classic  Guess five letters on a board with a keyboard")
            print("Green is the right place, and yellow the wrong place. Ctrl-C quits.")
        else:
            try:
                main()
            finally:
                if len(sys.argv) != 2 and sys.stdin.isatty() and sys.stdout.isatty():
                    print("Add --help to see the sizes and the other game.")
        # END PART
    except KeyboardInterrupt:
        sys.exit(130)
