#!/usr/bin/env python3
"""Measure how fast and how accurately you type, over three levels."""

import getopt
import os
import random
import re
import signal
import sys
import textwrap
import time
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from itertools import zip_longest

from cs50 import get_string

USAGE = "Usage: typing_game.py [--quotes FILE|URL] [--level 1|2|3] [--no-backspace] [--quiet]"
TARGETS = {1: 20, 2: 30, 3: 40}  # Words per minute that clear each level
MIN_ACCURACY = 90
PASTED_SPEED = 350
MIN_SECONDS = 0.1  # A shorter round counts as this long when speed is worked out
MAX_BYTES = 1_000_000
FETCH_SECONDS = 3
TICK = 0.1  # Seconds to wait for a key before the clock is drawn again

# Escape codes for a right character, a wrong one (underlined) and the next one
NO_COLOR = bool(os.environ.get("NO_COLOR"))
RIGHT = "\033[1m" if NO_COLOR else "\033[32m"
WRONG = "\033[4m" if NO_COLOR else "\033[31;4m"
NEXT = "\033[7m"
RESET = "\033[0m"

# Punctuation that keyboards lack, and the keys that stand for it
PLAIN = str.maketrans("‘’‚‛′“”„‟«»″‐‑‒–—―−", "'" * 5 + '"' * 7 + "-" * 7)

# A missed word: its number, what was typed, what the quote has
Error = tuple[int, str, str]


def main() -> None:
    options = parse_options()
    for stream in (sys.stdin, sys.stdout):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    quotes = load_quotes(options["--quotes"])
    live = is_live()
    say("Type each quote as fast and as exactly as you can. Enter ends a round.")
    say(f"Clear three levels, each with at least {MIN_ACCURACY}% of the words right.")

    level, quote = int(options["--level"]), ""
    while level in TARGETS:
        mode = get_mode()
        if mode == "Q":
            return
        quote = choose_quote(quotes, level, quote)
        title = f"Level {level}: aim for {TARGETS[level]} words/minute"
        if live:
            with raw_terminal():
                typed, seconds = type_live(title, quote, options)
        else:
            typed, seconds = type_line(title, quote)

        accuracy, speed = display_report(mode, quote, typed, seconds)
        shortfalls = find_shortfalls(level, accuracy, speed, live)
        if shortfalls:
            say(f"Still on level {level}: {' and '.join(shortfalls)}.")
        else:
            say(f"Level {level} cleared!")
            level += 1

    print()
    for line in ("*" * 16, "Congratulations!", "*" * 16, "You cleared the last level."):
        say(line)
    print("" if "--quiet" in options else "\a", end="")


def split_string_into_list(text: str) -> list[str]:
    """Return the words of text, after fold has made them typeable."""
    text = fold(text)
    # BEGIN SOLUTION split
    # Cut the text at its spaces
    return text.split()
    # END SOLUTION


def compare_quote_to_user_string(quote: str, user_string: str) -> list[Error]:
    """Return an Error for each position, counted from 1, where the words differ."""
    # BEGIN SOLUTION compare
    # Split both texts into words
    expected = split_string_into_list(quote)
    typed = split_string_into_list(user_string)

    # Fill up the shorter list with empty words
    while len(typed) < len(expected):
        typed.append("")
    while len(expected) < len(typed):
        expected.append("")

    # Note each position where the words differ
    errors = []
    for i in range(len(expected)):
        if typed[i] != expected[i]:
            errors.append((i + 1, typed[i], expected[i]))
    return errors
    # END SOLUTION


def calculate_percentages(errors: int, total: int) -> tuple[float, float]:
    """Return the percentages of total words that are correct and that are errors."""
    # BEGIN SOLUTION percentages
    # Turn both counts into shares of 100
    correct = total - errors
    return 100 * correct / total, 100 * errors / total
    # END SOLUTION


def calculate_speed(correct_words: list[str], seconds: float) -> tuple[float, float]:
    """Return words per minute, and standard words (five characters each) per minute."""
    # BEGIN SOLUTION speed
    # Count a very short time as MIN_SECONDS
    if seconds < MIN_SECONDS:
        seconds = MIN_SECONDS

    # Count real words, and standard words of five characters
    words = len(correct_words)
    standard_words = len(" ".join(correct_words)) / 5

    # Scale both up to a minute
    per_minute = 60 / seconds
    return words * per_minute, standard_words * per_minute
    # END SOLUTION


def count_characters_missed(errors: list[Error]) -> int:
    """Return how many characters of the missed words are wrong, left out or extra."""
    # BEGIN SOLUTION characters
    # Take the two words out of each error
    missed = 0
    for error in errors:
        typed = error[1]
        expected = error[2]

        # Count the wrong characters, as far as both words go
        shorter = min(len(typed), len(expected))
        for i in range(shorter):
            if typed[i] != expected[i]:
                missed += 1

        # Count the rest of the longer word
        longer = max(len(typed), len(expected))
        missed += longer - shorter
    return missed
    # END SOLUTION


def display_score(characters_missed: int, time_taken: float) -> int:
    """Print and return the score: whole seconds plus characters missed."""
    # BEGIN SOLUTION score
    # Add the missed characters to the whole seconds
    score = int(time_taken) + characters_missed
    say(f"Score: {score} (lower is better)")
    return score
    # END SOLUTION


def display_error_list(errors: list[Error]) -> None:
    """Print a line for each missed word."""
    for number, typed, expected in errors:
        say(f'Missed word {number}: typed "{typed}" for "{expected}"')


def display_report(mode: str, quote: str, typed: str, seconds: float) -> tuple[float, float]:
    """Print the lines that mode asks for, and return the accuracy and the speed."""
    words = split_string_into_list(quote)
    total = max(len(words), len(split_string_into_list(typed)))
    errors = compare_quote_to_user_string(quote, typed)
    numbers = {number for number, _, _ in errors}
    correct = [word for number, word in enumerate(words, start=1) if number not in numbers]
    accuracy, error_rate = calculate_percentages(len(errors), total)
    speed, standard = calculate_speed(correct, seconds)

    print()
    if mode != "T":
        say(f"Correct: {len(correct)} of {total} words ({accuracy:.1f}%)")
        say(f"Errors: {len(errors)} of {total} words ({error_rate:.1f}%)")
        display_error_list(errors)
    if mode != "A":
        say(f"Time: {seconds:.1f} seconds")
        say(f"Speed: {speed:.1f} words/minute ({standard:.1f} standard wpm)")
    display_score(count_characters_missed(errors), seconds)
    return accuracy, speed


def find_shortfalls(level: int, accuracy: float, speed: float, live: bool) -> list[str]:
    """Return each reason why a round does not clear level."""
    shortfalls = []
    if accuracy < MIN_ACCURACY:
        shortfalls.append(f"accuracy was under {MIN_ACCURACY}%")
    if speed < TARGETS[level]:
        shortfalls.append(f"speed was under {TARGETS[level]} words/minute")
    if live and speed > PASTED_SPEED:
        shortfalls.append(f"over {PASTED_SPEED} words/minute counts as pasted")
    return shortfalls


def clean(text: str) -> str:
    """Return text with plain punctuation, single spaces and no control characters."""
    text = unicodedata.normalize("NFKC", re.sub(r"\s+", " ", text).translate(PLAIN))
    return "".join(character for character in text if character.isprintable())


def fold(text: str) -> str:
    """Return text cleaned, and with no accents on the letters A to Z."""
    decomposed = unicodedata.normalize("NFD", text)
    return clean(re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", decomposed))


def choose_quote(quotes: list[str], level: int, previous: str) -> str:
    """Return one of the level's third of quotes, which run from short to long."""
    start = (level - 1) * len(quotes) // len(TARGETS)
    end = max(start + 1, level * len(quotes) // len(TARGETS))
    others = [quote for quote in quotes[start:end] if quote != previous]
    return random.choice(others or [quote for quote in quotes if quote != previous] or quotes)


def load_quotes(source: str) -> list[str]:
    """Return the quotes of a file or URL, or else the bundled ones, shortest first."""
    if source.lower().startswith(("http://", "https://")):
        try:
            return fetch_quotes(source)
        except ValueError as error:
            say(clean(f"Could not fetch quotes ({error}). Using the bundled quotes."))
            source = ""
    source = source or os.path.join(os.path.dirname(__file__), "quotes.txt")
    try:
        with open(source, "rb") as file:
            return sort_quotes(decode(file.read(MAX_BYTES + 1)).splitlines())
    except OSError as error:
        sys.exit(f"Error: {source}: {error.strerror}")
    except ValueError as error:
        sys.exit(f"Error: {source}: {error}")


def fetch_quotes(url: str) -> list[str]:
    """Return the quotes of a JSON API, or raise ValueError with the reason."""
    import json
    import threading
    from urllib.request import Request, urlopen

    def fetch() -> None:
        try:
            with urlopen(Request(url, headers={"User-Agent": "week2"})) as response:
                answers.append(json.loads(decode(response.read(MAX_BYTES + 1))))
        except json.JSONDecodeError:
            answers.append(ValueError("not JSON"))
        except Exception as error:
            answers.append(error)

    # Wait on a thread, because a socket's time-out starts anew with every byte
    answers: list[object] = []
    thread = threading.Thread(target=fetch, daemon=True)
    thread.start()
    thread.join(FETCH_SECONDS)
    answer = answers[0] if answers else TimeoutError(f"timed out after {FETCH_SECONDS} seconds")
    if isinstance(answer, Exception):
        raise ValueError(answer)

    items = answer.get("quotes", [answer]) if isinstance(answer, dict) else answer
    texts = []
    for item in items if isinstance(items, list) else []:
        if isinstance(item, dict):
            if item.get("a") == "zenquotes.io":
                raise ValueError("rate limit reached")
            texts.append(item.get("content") or item.get("q") or item.get("quote"))
    return sort_quotes([text for text in texts if isinstance(text, str)])


def decode(data: bytes) -> str:
    """Return data as text, whether it is UTF-8, UTF-16 or Windows-1252."""
    if len(data) > MAX_BYTES:
        raise ValueError("larger than 1 MB")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace").replace("\ufffd", "\0")
    if "\0" in text:
        raise ValueError("binary data, not text")
    return text


def sort_quotes(texts: list[str]) -> list[str]:
    """Return the distinct texts that are not blank, cleaned, shortest first."""
    quotes = {clean(text).strip() for text in texts} - {""}
    if not quotes:
        raise ValueError("empty, no quotes in it")
    return sorted(quotes, key=lambda quote: (len(quote), quote))


def parse_options() -> dict[str, str]:
    """Return each option on the command line with its value."""
    names = ["quotes=", "level=", "no-backspace", "quiet", "help"]
    try:
        pairs, surplus = getopt.getopt(sys.argv[1:], "h", names)
    except getopt.GetoptError as error:
        sys.exit(f"Error: {error}\n{USAGE}")
    options = {"--quotes": "", "--level": "1", **dict(pairs)}
    if "--help" in options or "-h" in options:
        print(USAGE)
        sys.exit(0)
    if surplus or options["--level"] not in ("1", "2", "3"):
        sys.exit(USAGE)
    return options


def get_mode() -> str:
    """Ask what to measure, and return A, T, B or Q."""
    print()
    while True:
        answer = get_string("Measure [A]ccuracy, [T]ime, [B]oth, or [Q]uit: ")
        mode = "Q" if answer is None else answer.strip().upper() or "B"
        if mode in ("A", "T", "B", "Q"):
            return mode


def type_line(title: str, quote: str) -> tuple[str, float]:
    """Show quote, and return the line typed and the seconds that took."""
    say(title)
    say(quote)
    start = time.perf_counter()
    typed = get_string("> ")
    if typed is None:
        sys.exit("Error: no input")
    return typed, time.perf_counter() - start


def type_live(title: str, quote: str, options: dict[str, str]) -> tuple[str, float]:
    """Follow the typing of quote key by key, and return it and the seconds it took."""
    words = split_string_into_list(quote)
    typed, start, seconds, shown, done = "", 0.0, 0.0, "", False
    while True:
        screen = draw_screen(title, words, typed, seconds)
        if screen != shown:
            print(screen, end="")
            shown = screen
        if done:
            break
        for key in read_keys():
            mistakes = mark(words, typed)[1].count(WRONG)
            if key in "\b\x7f":
                typed = typed if "--no-backspace" in options else typed[:-1]
            elif key not in "\r\n":
                typed = fold(typed + key).lstrip()
            if typed and not start:
                start = time.perf_counter()
            if mark(words, typed)[1].count(WRONG) > mistakes and "--quiet" not in options:
                print("\a", end="")
            done = key in "\r\n" or typed.split(" ")[len(words) - 1 :] == words[-1:]
            if done:
                break
        seconds = time.perf_counter() - start if start else 0.0

    # Swallow the keys of fingers that have not stopped yet
    last_key = time.perf_counter()
    while time.perf_counter() - last_key < 5 * TICK:
        if read_keys():
            last_key = time.perf_counter()
    return typed, seconds


def mark(words: list[str], typed: str) -> tuple[str, list[str]]:
    """Return the text to show for words, and a style for each of its characters."""
    attempts = typed.split(" ")
    text = ""
    styles = []
    for number, (word, attempt) in enumerate(zip_longest(words, attempts, fillvalue=""), 1):
        shown = word + attempt[len(word) :] + " "
        marks = [RIGHT if word[i : i + 1] == key else WRONG for i, key in enumerate(attempt)]
        if number < len(attempts):
            marks += [WRONG] * (len(word) - len(attempt))
        elif number == len(attempts):
            marks.append(NEXT)
        text += shown
        styles += marks + [""] * (len(shown) - len(marks))
    return text, styles


def draw_screen(title: str, words: list[str], typed: str, seconds: float) -> str:
    """Return what redraws the title, the race and as much of the quote as fits."""
    columns, rows = get_size()
    text, styles = mark(words, typed)
    cursor = styles.index(NEXT)
    track = columns - 11
    run = track * cursor // max(1, len(text) - 1)
    race = f"{seconds:5.1f} s [{'=' * run}>{' ' * (track - run)}]"

    # Break lines after a space, or inside a word that is longer than the window
    lines = []
    cursor_line = 0
    for line in re.finditer(f".{{0,{columns - 1}}} |.{{{columns}}}", text):
        lines.append("".join(styles[i] + text[i] + RESET for i in range(*line.span())))
        cursor_line += line.end() <= cursor
    top = max(0, cursor_line + 4 - rows)
    lines = [textwrap.wrap(title, columns)[0], race[:columns], "", *lines[top:]][:rows]
    return "\033[H" + "\r\n".join("\033[2K" + line for line in lines) + "\033[J"


def say(text: str) -> None:
    """Print text, wrapped at words if it goes to a terminal."""
    print(textwrap.fill(text, get_size()[0]) if sys.stdout.isatty() else text)


def get_size() -> tuple[int, int]:
    """Return the columns to use, at most 80, and the terminal's rows."""
    columns, rows = os.get_terminal_size()
    return min(columns or 80, 80), rows or 24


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
        undo.callback(print, "\033[?25h")  # Show the cursor
        if sys.platform == "win32":
            os.system("")  # Any command makes the console obey escape codes
        else:
            import termios
            import tty

            undo.callback(termios.tcsetattr, 0, termios.TCSAFLUSH, termios.tcgetattr(0))
            tty.setraw(0, termios.TCSANOW)
        print("\033[?25l" + "\n" * get_size()[1], end="")
        yield


def read_keys() -> str:
    """Return the keys pressed within a tick, without arrow and function keys."""
    if sys.platform == "win32":
        import msvcrt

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
            if not re.search(rb"(\x1b[\[O]*[0-9;]*|[\x80-\xff])\Z", data):
                break
        keys = re.sub(r"\x1b(\[\[?|O)[0-9;]*.", "", data.decode(errors="ignore"))

    if "\x03" in keys:  # Ctrl-C
        raise KeyboardInterrupt
    if "\x04" in keys:  # Ctrl-D
        sys.exit("Error: no input")
    return keys


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
