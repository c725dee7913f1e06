#!/usr/bin/env python3
"""Guess a secret word from the colors that each guess earns."""

import codecs
import json
import os
import random
import re
import sys
import time
from contextlib import ExitStack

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
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # Running any command makes the console show colors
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
    """Pick the word, and play key by key on a terminal and line by line anywhere else."""
    words = load_words(LETTERS)
    name, solution = "Wordle", random.choice(words)
    if "--daily" in sys.argv:
        from datetime import date  # Slow to load, and only this game needs it

        today = date.today()
        name, solution = f"Wordle {today}", get_daily_word(words, today.toordinal())

    if sys.stdin.isatty() and sys.stdout.isatty():
        play_live(name, solution)
        while (get_string("\nPlay again? [y/N] ") or "n").strip().lower() in ["y", "yes"]:
            play_live("Wordle", random.choice(words))
    else:
        print(get_result(play_lines(solution), solution))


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


def get_daily_word(words: list[str], day: int) -> str:
    """Return the word of day number day. Unlike shuffle, random() is alike in every Python."""
    dice = random.Random(0)
    shuffled = sorted(sorted(set(words)), key=lambda word: dice.random())
    return shuffled[day % len(shuffled)]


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
        margin = (SCREEN_WIDTH - len(re.sub("\033.*?m", "", line))) // 2
        screen.append(" " * margin + line if line else "")
    return screen


def press(key: str, current: str) -> str:
    """Return the guess being typed, after one more key."""
    if key in BACKSPACE:
        return current[:-1]
    if key.isascii() and key.isalpha() and len(current) < LETTERS:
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


def play_live(name: str, solution: str) -> None:
    """Play a game, and end it with squares that can be shared without giving the word away."""
    with UNDO:
        take_terminal()
        guesses = take_guesses(name, solution)
    print(f"\n{get_result(guesses, solution)}\n")
    print(f"{name} {len(guesses) if solution in guesses else 'X'}/{TRIES}")
    squares = {EXACT: "\U0001f7e9", CLOSE: "\U0001f7e8", WRONG: "\u2b1b"}  # Green, yellow, black
    for guess in guesses:
        row = "".join(squares[color] for color in color_guess(guess, solution))
        print(row.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def take_guesses(name: str, solution: str) -> list[str]:
    """Redraw the screen after every key until the game is over, and return the guesses."""
    guesses: list[str] = []
    current = ""
    notice = "Guess the word"
    while True:
        lines = [name.center(SCREEN_WIDTH), *draw_screen(guesses, current, solution, notice)]
        if is_over(guesses, solution):
            show(lines)
            return guesses

        # Put blank lines between the rows, if the window has room
        columns, rows = get_window()
        if columns < SCREEN_WIDTH or rows < len(lines):
            lines[0] = "Enlarge the window"
        show("\n\n".join(lines).split("\n") if rows >= 2 * len(lines) else lines)

        for key in read_keys():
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
        text = data.decode(json.detect_encoding(data))  # UTF-8 or UTF-16
    except OSError:
        print(f"Error opening file {filename}.")
        sys.exit(1)
    except UnicodeError:
        print(f"Error: cannot read {filename}. Save it as UTF-8.")
        sys.exit(1)

    # Keep the lines that are a word of the right size
    words = []
    for line in text.splitlines():
        word = line.strip()
        if len(word) == wordsize and word.isascii() and word.isalpha():
            words.append(word.lower())
    if not words:
        print(f"Error: no line of {filename} is a {wordsize}-letter word.")
        sys.exit(1)
    return words


# BEGIN PART classic
# ---- Terminal code: not needed for the assignment ----------------------------

TICK = 0.1  # Seconds to wait for a key before the screen is drawn again
UNDO = ExitStack()  # The steps that put the terminal back, on any way out of "with UNDO"

# What keys send; Enter and Backspace send either of two characters
ENTER = "\r\n"
BACKSPACE = "\b\x7f"
CTRL_D = "\x04"
CTRL_W = "\x17"
CTRL_Z = "\x1a"

if sys.platform == "win32":
    import msvcrt

    def read_keys(seconds: float = TICK) -> str:
        """Return the first keys that come within seconds, without arrows and the like."""
        deadline = time.monotonic() + seconds
        while not msvcrt.kbhit() and time.monotonic() < deadline:
            time.sleep(0.01)
        keys = ""
        while msvcrt.kbhit():
            key = msvcrt.getwch()
            if key == "\x03":  # Ctrl-C
                raise KeyboardInterrupt
            keys += key + msvcrt.getwch() if key in "\x00\xe0" else key  # A key in two halves
        keys = keys.replace("\x00\x0e", CTRL_W)  # Alt-Backspace
        return re.sub(r"(?s)\x00.|\xe0[G-Ss-w\x85-\xa4]", "", keys)  # Any other \xe0 is a letter

else:
    import select
    import signal
    import termios
    import tty

    DECODER = codecs.getincrementaldecoder("utf-8")("ignore")  # Waits for a character's last byte

    def read_keys(seconds: float = TICK) -> str:
        """Return the first keys that come within seconds, without arrows and the like."""
        keys = ""
        while select.select([0], [], [], seconds)[0]:
            keys += DECODER.decode(os.read(0, 65536) or CTRL_D.encode())
            if not re.search(r"\x1b[\[O]*[0-9;]*\Z", keys):  # The rest of an arrow may follow
                break
        if CTRL_D in keys:
            sys.exit("Error: no input")
        if CTRL_Z in keys:
            UNDO.close()
            os.kill(0, signal.SIGTSTP)  # The shell has the terminal until fg
            take_terminal()
        keys = re.sub(r"\x1b[\b\x7f]", CTRL_W, keys)  # Alt-Backspace
        keys = re.sub(r"\x1b+(\[\[?|O)[0-9;]*.", "", keys)  # An arrow, F1 and so on
        return re.sub(r"\x1b[^A-Z\x1b]", "", keys)  # Alt and a key; before a capital it is Esc


def take_terminal() -> None:
    """Take single keys on a fresh screen, with no cursor and with long lines cut off."""
    if sys.platform == "win32":
        os.system("")  # Running any command makes the console obey escape codes
    else:
        # Have keys handed over at once and unechoed, Ctrl-S and Ctrl-Z among them
        for ending in [signal.SIGTERM, signal.SIGQUIT]:
            signal.signal(ending, lambda number, frame: sys.exit(128 + number))
        termios.tcdrain(0)  # A game in the background waits here for fg
        UNDO.callback(termios.tcsetattr, 0, termios.TCSAFLUSH, termios.tcgetattr(0))
        tty.setcbreak(0, termios.TCSANOW)
        mode = termios.tcgetattr(0)
        mode[tty.IFLAG] &= ~termios.IXON
        mode[tty.CC][termios.VSUSP] = os.fpathconf(0, "PC_VDISABLE")
        termios.tcsetattr(0, termios.TCSANOW, mode)
    UNDO.callback(print, "\033[?25h\033[?7h", flush=True)
    print("\033[?25l\033[?7l" + "\n" * get_window().lines, end="")


def get_window() -> os.terminal_size:
    """Return the columns to use, at most 80, and the lines. An unknown size is 80 by 24."""
    try:
        columns, lines = os.get_terminal_size()
    except OSError:
        columns, lines = 0, 0
    return os.terminal_size((min(columns or 80, 80), lines or 24))


def show(lines: list[str]) -> None:
    """Draw as many of lines as fit, from the top of the screen, and wipe all the rest."""
    *upper, last = lines[: get_window().lines]
    frame = "".join(f"\033[2K{line}\n" for line in upper)
    print(f"\033[H{frame}\033[J{last}", end="", flush=True)


# END PART
if __name__ == "__main__":
    try:
        # BEGIN PART choice
        if sys.argv[1:] and set(sys.argv[1:]) <= {"--classic", "--daily"}:
            play_classic()
        elif sys.argv[1:] in [["--help"], ["-h"]]:
            print("Usage: ./wordle wordsize   Guess a word of 5, 6, 7 or 8 letters")
            print("       ./wordle --classic  Guess five letters on a board with a keyboard")
            print("       ./wordle --daily    Play classic with today's word, the same for all")
            print("Green is the right place, and yellow the wrong place. Ctrl-C quits.")
        else:
            main()
        # END PART
    except KeyboardInterrupt:
        sys.exit(130)
