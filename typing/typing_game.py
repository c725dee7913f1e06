#!/usr/bin/env python3
"""Measure how fast and how accurately you type, over three levels."""

import getopt
import os
import re
import sys
import textwrap
import time
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from itertools import zip_longest

from cs50 import get_string

# ---- Constants ---------------------------------------------------------------

TARGETS = {1: 20, 2: 30, 3: 40}  # Words per minute that clear each level
MIN_ACCURACY = 90  # Percent of the words that must be right
PASTED_SPEED = 350  # More words per minute than anyone types
MIN_SECONDS = 0.1  # A shorter round counts as this long when speed is worked out

# A missed word: its number, what was typed, what the quote has
Error = tuple[int, str, str]


# ---- The game ----------------------------------------------------------------


def main() -> None:
    options = parse_options()
    allow_any_character()
    quotes = load_quotes(options.quotes)
    welcome()

    # Play rounds until the last level is cleared, and sum them up on any way out
    level = options.level
    quote = ""
    try:
        while level in TARGETS:
            mode = get_mode()
            if mode == "Q":
                return
            quote = choose_quote(quotes, level, quote)
            if play_round(mode, level, quote, options):
                level += 1
    finally:
        display_summary(range(options.level, level))
    congratulate(options)


# ---- Your functions ----------------------------------------------------------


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


# ---- Given: the command line -------------------------------------------------

USAGE = "Usage: typing_game.py [--quotes FILE|URL] [--level 1|2|3] [--no-backspace] [--quiet]"
HELP = f"""
Type quotes against the clock. The three levels take {TARGETS[1]}, {TARGETS[2]} and {TARGETS[3]}
words/minute, each with at least {MIN_ACCURACY}% of the words right.

  --quotes FILE   Use your own quotes: a text file with one to a line.
  --quotes URL    Fetch the quotes from a JSON API.
  --level N       Start at level 1, 2 or 3.
  --no-backspace  Allow no deleting.
  --quiet         Never ring the bell.

The clock starts at your first key. Enter ends a round, Esc restarts it,
Ctrl-W deletes a word, and Ctrl-C quits."""


class Options(dict[str, str]):
    """The command line. Other programs read it both ways: options["--level"], options.level."""

    def __init__(self, given: dict[str, str]) -> None:
        super().__init__(given)
        self.quotes = given.get("--quotes", "")
        self.level = int(given.get("--level", "1"))
        self.backspace = "--no-backspace" not in given
        self.bell = "--quiet" not in given


def parse_options() -> Options:
    """Return the options on the command line, or exit if they make no sense."""
    names = ["quotes=", "level=", "no-backspace", "quiet", "help"]
    try:
        pairs, others = getopt.getopt(sys.argv[1:], "h", names)
    except getopt.GetoptError as error:
        sys.exit(f"Error: {error}\n{USAGE}")
    given = {"--quotes": "", "--level": "1"} | dict(pairs)
    if "--help" in given or "-h" in given:
        say(USAGE)
        print(HELP)
        sys.exit(0)
    if others or given["--level"] not in ["1", "2", "3"]:
        sys.exit(USAGE)
    return Options(given)


# ---- Given: a round and its report -------------------------------------------

# The speed and the accuracy of each round so far that was not pasted
SPEEDS: list[float] = []
ACCURACIES: list[float] = []


def welcome() -> None:
    """Print the aim of the game."""
    say("Type each quote as fast and as exactly as you can. Enter ends a round.")
    say(f"Clear three levels, each with at least {MIN_ACCURACY}% of the words right.")


def get_mode() -> str:
    """Ask what to measure, and return A, T, B or Q."""
    print()
    while True:
        answer = get_string("Measure [A]ccuracy, [T]ime, [B]oth, or [Q]uit: ")
        if answer is None:
            return "Q"
        mode = answer.strip().upper() or "B"
        if mode in ["A", "T", "B", "Q"]:
            return mode


def play_round(mode: str, level: int, quote: str, options: Options) -> bool:
    """Have quote typed, print the report, and return whether level is cleared."""
    title = f"Level {level}: aim for {TARGETS[level]} words/minute"
    live = is_live()
    progress = Progress(quote)
    if live:
        with raw_terminal():
            typed, seconds = type_live(title, quote, options, progress)
    else:
        typed, seconds = type_line(title, quote)

    accuracy, speed = display_report(mode, quote, typed, seconds, live, progress.slips)
    if not progress.pasted and (speed <= PASTED_SPEED or not live):
        SPEEDS.append(speed)
        ACCURACIES.append(accuracy)

    shortfalls = find_shortfalls(level, accuracy, speed, live, progress.pasted)
    if shortfalls:
        say(f"Still on level {level}: {' and '.join(shortfalls)}.")
        return False
    say(f"Level {level} cleared!")
    return True


def type_line(title: str, quote: str) -> tuple[str, float]:
    """Show quote, and return the line typed and the seconds that took."""
    say(title)
    say(quote)
    start = time.perf_counter()
    typed = get_string("> ")
    if typed is None:
        sys.exit("Error: no input")
    return typed, time.perf_counter() - start


def display_report(
    mode: str, quote: str, typed: str, seconds: float, live: bool = False, slips: int = 0
) -> tuple[float, float]:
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
        if live:
            display_short_error_list(errors)
        else:
            display_error_list(errors)
        if slips:
            say(f"Corrected slips: {slips}")
    if mode != "A":
        say(f"Time: {seconds:.1f} seconds")
        say(f"Speed: {speed:.1f} words/minute ({standard:.1f} standard wpm)")
    display_score(count_characters_missed(errors), seconds)
    return accuracy, speed


def display_error_list(errors: list[Error]) -> None:
    """Print a line for each missed word."""
    for number, typed, expected in errors:
        say(f'Missed word {number}: typed "{typed}" for "{expected}"')


def display_short_error_list(errors: list[Error]) -> None:
    """Print a line for each mistyped word, and one for all the words that were not reached."""
    untyped = [number for number, typed, _ in errors if typed == ""]
    if len(untyped) > 1:
        display_error_list(errors[: -len(untyped)])
        say(f"Missed words {untyped[0]} to {untyped[-1]}: not typed")
    else:
        display_error_list(errors)


def find_shortfalls(
    level: int, accuracy: float, speed: float, live: bool, pasted: bool = False
) -> list[str]:
    """Return each reason why a round does not clear level."""
    shortfalls = []
    if accuracy < MIN_ACCURACY:
        shortfalls.append(f"accuracy was under {MIN_ACCURACY}%")
    if speed < TARGETS[level]:
        shortfalls.append(f"speed was under {TARGETS[level]} words/minute")
    if live and speed > PASTED_SPEED:
        shortfalls.append(f"over {PASTED_SPEED} words/minute counts as pasted")
    elif pasted:
        shortfalls.append("so many keys at once count as pasted")
    return shortfalls


def display_summary(cleared: range) -> None:
    """Print the levels that were cleared and the best of the rounds, on a terminal only."""
    if not sys.stdout.isatty():
        return
    print()
    say(f"Levels cleared: {', '.join(str(level) for level in cleared) or 'none'}")
    if SPEEDS:
        average = sum(ACCURACIES) / len(ACCURACIES)
        say(f"Rounds typed: {len(SPEEDS)}")
        say(f"Best speed: {max(SPEEDS):.1f} words/minute")
        say(f"Best accuracy: {max(ACCURACIES):.1f}% (average {average:.1f}%)")


def congratulate(options: Options) -> None:
    """Print the end of a game that was won."""
    print()
    for line in ["*" * 16, "Congratulations!", "*" * 16, "You cleared the last level."]:
        say(line)
    if options.bell:
        print(BELL, end="")


def say(text: str) -> None:
    """Print text, wrapped at words if it goes to a terminal."""
    print(textwrap.fill(text, get_size()[0]) if sys.stdout.isatty() else text)


# ---- Given: the quotes -------------------------------------------------------

MAX_BYTES = 1_000_000
FETCH_SECONDS = 3

# Punctuation that keyboards lack, and the keys that stand for it
PLAIN = str.maketrans("‘’‚‛′“”„‟«»″‐‑‒–—―−", "'" * 5 + '"' * 7 + "-" * 7)

# Patterns for a run of spaces of any kind, and for the accents on a letter from A to Z
SPACES = r"\s+"
ACCENTS = "(?<=[A-Za-z])[\u0300-\u036f]+"


def choose_quote(quotes: list[str], level: int, previous: str) -> str:
    """Return one of the level's third of quotes, which run from short to long."""
    import random

    start = (level - 1) * len(quotes) // len(TARGETS)
    end = max(start + 1, level * len(quotes) // len(TARGETS))

    # Avoid the previous quote, even if that takes one from another level
    others = [quote for quote in quotes[start:end] if quote != previous]
    others = others or [quote for quote in quotes if quote != previous]
    return random.choice(others or quotes)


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
    return sort_quotes(parse_quotes(decode(download(url))))


def download(url: str) -> bytes:
    """Return what url answers within FETCH_SECONDS, or raise ValueError with the reason."""
    import threading
    from urllib.request import Request, urlopen

    answers: list[bytes | Exception] = []

    def request() -> None:
        try:
            with urlopen(Request(url, headers={"User-Agent": "week2"})) as response:
                answers.append(response.read(MAX_BYTES + 1))
        except Exception as error:
            answers.append(error)

    # Wait on a thread, because a socket's time-out starts anew with every byte
    thread = threading.Thread(target=request, daemon=True)
    thread.start()
    thread.join(FETCH_SECONDS)
    if not answers:
        raise ValueError(f"timed out after {FETCH_SECONDS} seconds")
    if isinstance(answers[0], Exception):
        raise ValueError(answers[0])
    return answers[0]


def parse_quotes(text: str) -> list[str]:
    """Return the quotes in an API's answer, or raise ValueError with the reason."""
    import json

    try:
        items = json.loads(text)
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("not JSON") from None

    # Take one object, a list of them, or such a list under "quotes"
    if isinstance(items, dict):
        items = items.get("quotes", [items])
    if not isinstance(items, list):
        return []

    quotes = []
    for item in items:
        if not isinstance(item, dict):
            continue
        # ZenQuotes sends its notice as a quote by itself
        if str(item.get("a")).strip().lower() == "zenquotes.io":
            raise ValueError("rate limit reached")
        quote = item.get("content") or item.get("q") or item.get("quote")
        if isinstance(quote, str):
            quotes.append(quote)
    return quotes


def decode(data: bytes) -> str:
    """Return the text of a file as Notepad saves it: UTF-16 with its mark, UTF-8 or ANSI."""
    if len(data) > MAX_BYTES:
        raise ValueError("larger than 1 MB")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace").replace("\ufffd", "\0")  # Not ANSI either
    if "\0" in text:
        raise ValueError("binary data, not text")
    return text


def sort_quotes(texts: list[str]) -> list[str]:
    """Return the distinct texts that are not blank, cleaned, shortest first."""
    quotes = {clean(text).strip() for text in texts} - {""}
    if not quotes:
        raise ValueError("empty, no quotes in it")
    return sorted(quotes, key=lambda quote: (len(quote), quote))


def clean(text: str) -> str:
    """Return text with plain punctuation, single spaces and no control characters."""
    text = unicodedata.normalize("NFKC", re.sub(SPACES, " ", text).translate(PLAIN))
    return "".join(character for character in text if character.isprintable())


def fold(text: str) -> str:
    """Return text cleaned, and with no accents on the letters A to Z."""
    return clean(re.sub(ACCENTS, "", unicodedata.normalize("NFD", text)))


def allow_any_character() -> None:
    """Replace a character that cannot be read or printed here, instead of crashing."""
    for stream in (sys.stdin, sys.stdout):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]


# ---- Live typing: not needed for the assignment ------------------------------

# Escape codes for a right character, a wrong one (underlined), the next one and a hint
NO_COLOR = bool(os.environ.get("NO_COLOR"))
RIGHT = "\033[1m" if NO_COLOR else "\033[32m"
WRONG = "\033[4m" if NO_COLOR else "\033[31;4m"
NEXT = "\033[7m"
FAINT = "\033[2m"
RESET = "\033[0m"
BELL = "\a"

# A burst is the characters that come faster than any fingers go. A slow line makes small ones;
# a paste has over two thirds of the quote, or over MAX_BURST. Up to MIN_BURST is always fine.
FASTEST_FINGERS = 30  # Characters per second
MIN_BURST = 10
MAX_BURST = 40


class Progress:
    """How far the typing of a quote has come."""

    def __init__(self, quote: str) -> None:
        self.words = fold(quote).split()
        self.burst_limit = min(max(MIN_BURST, len(quote) * 2 // 3), MAX_BURST)
        self.restart()

    def restart(self) -> None:
        """Forget all that was typed."""
        self.attempts = [""]  # What stands typed for each word so far
        self.wrong: list[bool] = []  # For each of those characters and spaces
        self.slips = 0  # Wrong characters that were deleted
        self.started = False
        self.seconds = 0.0
        self.burst = 0.0
        self.pasted = False

    def pass_time(self, seconds: float) -> None:
        """Move the clock on, once typing has started."""
        if self.started:
            self.seconds += seconds
        self.burst = max(0, self.burst - seconds * FASTEST_FINGERS)

    def add(self, key: str) -> bool:
        """Type key, and return whether it is wrong."""
        # Fold it with the character before, which an accent may change
        last = self.attempts[-1][-1:]
        folded = fold(last + key)
        if last:
            self.attempts[-1] = self.attempts[-1][:-1] + folded[0]

        before = len(self.wrong)
        for character in folded[len(last) :]:
            self.add_character(character)
        return any(self.wrong[before:])

    def add_character(self, character: str) -> None:
        """Type one folded character. A space moves on from a word that is begun."""
        attempt = self.attempts[-1]
        if self.is_finished() or (character == " " and not attempt):
            return
        word = self.words[len(self.attempts) - 1]
        if character == " ":
            self.wrong.append(len(attempt) < len(word))
            self.attempts.append("")
        else:
            self.wrong.append(not word.startswith(character, len(attempt)))
            self.attempts[-1] += character

        self.started = True
        self.burst += 1
        self.pasted = self.pasted or self.burst > self.burst_limit

    def delete_character(self) -> None:
        """Take back the last character or space, if there is one."""
        if not self.wrong:
            return
        if self.wrong.pop():
            self.slips += 1
        if self.attempts[-1]:
            self.attempts[-1] = self.attempts[-1][:-1]
        else:
            self.attempts.pop()

    def delete_word(self) -> None:
        """Take back the last word, with the space after it."""
        self.delete_character()
        while self.attempts[-1]:
            self.delete_character()

    def is_finished(self) -> bool:
        """Return whether the last word is typed right, or has a space after it."""
        if len(self.attempts) == len(self.words):
            return self.attempts[-1] == self.words[-1]
        return len(self.attempts) > len(self.words)


def type_live(
    title: str, quote: str, options: dict[str, str], progress: Progress | None = None
) -> tuple[str, float]:
    """Follow the typing of quote key by key in progress, and return it and the seconds it took."""
    options = Options(options)
    progress = progress or Progress(quote)
    shown = ""
    done = False
    then = time.perf_counter()
    while True:
        typed = " ".join(progress.attempts)
        screen = draw_screen(title, progress.words, typed, progress.seconds, options.backspace)
        if screen != shown:
            print(screen, end="")
            shown = screen
        if done:
            drain_keys()
            return typed, progress.seconds

        # Count the time that the keys took to come, unless the game was suspended
        keys = read_keys()
        now = time.perf_counter()
        if CTRL_Z in keys:
            shown = ""
        else:
            progress.pass_time(now - then)
        then = now

        for key in keys:
            apply_key(key, progress, options)
            done = key in ENTER or progress.is_finished()
            if done:
                break


def apply_key(key: str, progress: Progress, options: Options) -> None:
    """Do to progress what key asks for."""
    if key == ESCAPE:
        progress.restart()
    elif key in BACKSPACE and options.backspace:
        progress.delete_character()
    elif key == CTRL_W and options.backspace:
        progress.delete_word()
    elif key not in ENTER + BACKSPACE + CTRL_W:
        is_wrong = progress.add(key)
        if is_wrong and options.bell and not progress.pasted:
            print(BELL, end="")


def drain_keys() -> None:
    """Swallow the keys of fingers that have not stopped yet."""
    last_key = time.perf_counter()
    while time.perf_counter() - last_key < 5 * TICK:
        if read_keys():
            last_key = time.perf_counter()


def draw_screen(
    title: str, words: list[str], typed: str, seconds: float, backspace: bool = True
) -> str:
    """Return what redraws the title, the race, the keys and as much of the quote as fits."""
    columns, rows = get_size()
    text, styles = mark(words, typed)
    cursor = styles.index(NEXT)
    right = sum(word == attempt for word, attempt in zip(words, typed.split(" "), strict=False))
    lines = [
        textwrap.wrap(title, columns)[0],
        draw_race(seconds, right, cursor / max(1, len(text) - 1), columns),
        draw_keys(backspace, columns),
    ]

    # Scroll the quote just far enough to keep the cursor in view
    spans = break_lines(text, columns)
    room = rows - len(lines)
    cursor_line = sum(span.stop <= cursor for span in spans)
    top = max(0, cursor_line + 1 - room)
    for span in spans[top : top + room]:
        lines.append("".join(styles[place] + text[place] + RESET for place in span))
    return make_frame(lines[:rows])


def draw_race(seconds: float, right: int, share: float, columns: int) -> str:
    """Return the clock, a track with that share of it run, and the speed of the right words."""
    clock = f"{seconds:5.1f} s"
    unit = "words/minute" if columns >= 30 else "wpm"
    speed = f"{60 * right / max(seconds, 1):3.0f} {unit}"
    length = columns - len(f"{clock} [>] {speed}")
    track = "=" * int(length * share) + ">"
    return f"{clock} [{track.ljust(length + 1)}] {speed}"[:columns]


def draw_keys(backspace: bool, columns: int) -> str:
    """Return a line that tells what the keys do, for as many as fit."""
    hints = ["Esc restarts", "Enter ends", "Ctrl-C quits"]
    if backspace:
        hints.insert(2, "Ctrl-W deletes a word")
    while len(" | ".join(hints)) > columns:
        hints.pop()
    return FAINT + " | ".join(hints) + RESET


def mark(words: list[str], typed: str) -> tuple[str, list[str]]:
    """Return the text to show for words, and a style for each of its characters."""
    attempts = typed.split(" ")
    text = ""
    styles = []
    for number, (word, attempt) in enumerate(zip_longest(words, attempts, fillvalue=""), 1):
        # Show the word, and what was typed beyond its end
        shown = word + attempt[len(word) :] + " "
        marks = [RIGHT if word.startswith(key, i) else WRONG for i, key in enumerate(attempt)]

        # Mark the rest of a word that was left early, or the cursor in the current one
        if number < len(attempts):
            marks += [WRONG] * (len(word) - len(attempt))
        elif number == len(attempts):
            marks.append(NEXT)
        text += shown
        styles += marks + [""] * (len(shown) - len(marks))
    return text, styles


def break_lines(text: str, columns: int) -> list[range]:
    """Return the places in text of each line, which ends after a space if it has one."""
    spans = []
    start = 0
    while start < len(text):
        space = text.rfind(" ", start, start + columns)
        end = space + 1 if space >= 0 else start + columns
        spans.append(range(start, end))
        start = end
    return spans


# ---- Terminal code: not needed for the assignment ----------------------------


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


def enable_escape_codes() -> None:
    """Make the Windows console obey escape codes, instead of printing them."""
    if sys.platform == "win32" and sys.stdout.isatty():
        os.system("")  # Running any command has that effect


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
