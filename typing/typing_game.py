#!/usr/bin/env python3
"""Measure how fast and how accurately you type, over three levels."""

import argparse
import codecs
import json
import os
import random
import re
import shutil
import sys
import textwrap
import threading
import time
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import zip_longest

from cs50 import get_string

TARGETS = {1: 20, 2: 30, 3: 40}  # Standard words (five characters) per minute that clear a level
LAST_LEVEL = max(TARGETS)  # Clearing it wins, and each level after it wants 10 more
MIN_ACCURACY = 90  # Percent of the words that must be right
MIN_SECONDS = 0.1  # A shorter round counts as this long when speed is worked out

# A missed word: its number, what was typed, what the quote has
Error = tuple[int, str, str]


def main() -> None:
    options = parse_options()
    for stream in [sys.stdin, sys.stdout]:
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    quotes = load_quotes(options.quotes)
    say("Type each quote as fast and as exactly as you can. Enter ends a round.")
    say(f"Clear three levels, each with at least {MIN_ACCURACY}% of the words right.")

    # Play rounds until the player stops, and sum them up on any way out
    level, quote = options.level, ""
    rounds = []
    try:
        mode = get_mode(MENU, "B")
        while mode != "Q":
            quote = choose_quote(quotes, min(level, LAST_LEVEL), quote)
            result = play_round(level, quote, options)
            rounds.append(result)
            if not find_shortfalls(result):
                level += 1
            display_outcome(mode, result, options)
            mode = get_next_mode(mode, level, is_won(result))
    finally:
        if sys.stdout.isatty():
            display_summary(range(options.level, level), rounds)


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


# ---- Given: a round and its report -------------------------------------------

MENU = "Measure [A]ccuracy, [T]ime, [B]oth, or [Q]uit: "
PASTED_SPEED = 350  # More words per minute than anyone types


@dataclass
class Round:
    """What was typed for one quote, and how that went."""

    level: int
    words: list[str]  # The quote, as a keyboard can type it
    typed: str = ""
    seconds: float = 0
    slips: int = 0  # Wrong characters that were deleted
    pasted: bool = False
    errors: list[Error] = field(default_factory=list)
    total: int = 0  # Words in the quote or in the typing, whichever has more
    accuracy: float = 0
    error_rate: float = 0
    speed: float = 0
    standard_speed: float = 0


def parse_options() -> argparse.Namespace:
    """Return the options on the command line."""
    keys = f"The clock starts at your first key. {', '.join(KEYS)}."
    parser = argparse.ArgumentParser(description=__doc__, epilog=keys)
    parser.add_argument("--quotes", metavar="FILE|URL", default="", help="use your own quotes")
    parser.add_argument("--level", type=int, choices=TARGETS, default=1, help="start at this level")
    parser.add_argument("--no-backspace", action="store_true", help="allow no deleting")
    parser.add_argument("--quiet", action="store_true", help="never ring the bell")
    return parser.parse_args()


def get_mode(prompt: str, default: str) -> str:
    """Ask until the answer is A, T, B or Q, and return it. Enter alone means default."""
    print()
    while True:
        answer = get_string(prompt)
        if answer is None:
            return "Q"
        mode = answer.strip().upper() or default
        if mode in ["A", "T", "B", "Q"]:
            return mode


def get_next_mode(mode: str, level: int, won: bool) -> str:
    """Return what to measure on level, or Q. In a terminal, the first choice holds."""
    if not is_live():
        return "Q" if won else get_mode(MENU, "B")
    if not won:
        return get_mode(f"Press Enter to race on level {level}, or [Q]uit: ", mode)
    answer = get_string(f"\nPlay on, at {get_target(level)} standard wpm? [y/N] ") or ""
    return mode if answer.strip().lower() in ["y", "yes"] else "Q"


def get_target(level: int) -> int:
    """Return the standard words per minute that clear level."""
    return TARGETS.get(level, TARGETS[LAST_LEVEL] + 10 * (level - LAST_LEVEL))


def get_par(result: Round) -> int:
    """Return the score of the pace car, which types at the level's speed and misses nothing."""
    return 60 * len(" ".join(result.words)) // (5 * get_target(result.level))


def play_round(level: int, quote: str, options: argparse.Namespace) -> Round:
    """Have quote typed, key by key in a terminal and else as a line, and measure that."""
    title = f"Level {level}: aim for {get_target(level)} standard wpm"
    result = Round(level, fold(quote).split())
    if is_live():
        result = type_live(title, result, options)
    else:
        result.typed, result.seconds = type_line(title, quote)
    measure(result)
    if is_live() and result.speed > PASTED_SPEED:
        result.pasted = True
    return result


def type_line(title: str, quote: str) -> tuple[str, float]:
    """Show quote, and return the line typed and the seconds that took."""
    say(title)
    say(quote)
    start = time.perf_counter()
    typed = get_string("> ")
    if typed is None:
        sys.exit("Error: no input")
    return typed, time.perf_counter() - start


def measure(result: Round) -> None:
    """Store in result what your functions make of the typing."""
    quote = " ".join(result.words)
    words = split_string_into_list(quote)
    result.total = max(len(words), len(split_string_into_list(result.typed)))
    result.errors = compare_quote_to_user_string(quote, result.typed)
    result.accuracy, result.error_rate = calculate_percentages(len(result.errors), result.total)
    missed = {number for number, _, _ in result.errors}
    correct = [word for number, word in enumerate(words, start=1) if number not in missed]
    result.speed, result.standard_speed = calculate_speed(correct, result.seconds)


def find_shortfalls(result: Round) -> list[str]:
    """Return each reason why result does not clear its level."""
    shortfalls = []
    if result.accuracy < MIN_ACCURACY:
        shortfalls.append(f"accuracy was under {MIN_ACCURACY}%")
    if round(result.standard_speed, 1) < get_target(result.level):  # As the report shows it
        shortfalls.append(f"speed was under {get_target(result.level)} standard wpm")
    if result.pasted:
        shortfalls.append("keys that come so fast count as pasted")
    return shortfalls


def is_won(result: Round) -> bool:
    """Return whether result wins the game."""
    return result.level == LAST_LEVEL and not find_shortfalls(result)


def display_outcome(mode: str, result: Round, options: argparse.Namespace) -> None:
    """Print the report. A win adds the trophy in a terminal, and a few plain lines in a pipe."""
    if is_won(result) and is_live():
        celebrate(options)
    display_report(mode, result)
    if is_won(result) and not is_live():
        print("", "*" * 16, "Congratulations!", "*" * 16, "You cleared the last level.", sep="\n")
        ring(options)


def display_report(mode: str, result: Round) -> None:
    """Print the lines that mode asks for, the score, and whether the level is cleared."""
    print()
    if mode != "T":
        wrong = len(result.errors)
        say(f"Correct: {result.total - wrong} of {result.total} words ({result.accuracy:.1f}%)")
        say(f"Errors: {wrong} of {result.total} words ({result.error_rate:.1f}%)")
        display_errors(result.errors)
        if result.slips:
            say(f"Corrected slips: {result.slips}")
    if mode != "A":
        say(f"Time: {result.seconds:.1f} seconds")
        say(f"Speed: {describe_speed(result)}")
    display_score(count_characters_missed(result.errors), result.seconds)
    if is_live():
        say(f"Par: {get_par(result)} (the pace car's score)")
    reasons = " and ".join(find_shortfalls(result))
    if reasons:
        say(f"Still on level {result.level}: {reasons}.")
    else:
        say(f"Level {result.level} cleared!")


def display_errors(errors: list[Error]) -> None:
    """Print a line for each missed word. In a terminal, those not reached share one."""
    untyped = [number for number, typed, _ in errors if typed == ""]
    share_a_line = is_live() and len(untyped) > 1
    for number, typed, expected in errors:
        if typed or not share_a_line:
            say(f'Missed word {number}: typed "{typed}" for "{expected}"')
    if share_a_line:
        say(f"Missed words {untyped[0]} to {untyped[-1]}: not typed")


def display_summary(cleared: range, rounds: list[Round]) -> None:
    """Print the levels that were cleared, and the best of the rounds that were not pasted."""
    rounds = [result for result in rounds if not result.pasted]
    print()
    say(f"Levels cleared: {', '.join(str(level) for level in cleared) or 'none'}")
    if rounds:
        fastest = max(rounds, key=lambda result: result.standard_speed)
        accuracies = [result.accuracy for result in rounds]
        say(f"Rounds typed: {len(rounds)}")
        say(f"Best speed: {describe_speed(fastest)}")
        say(f"Best accuracy: {max(accuracies):.1f}% (average {sum(accuracies) / len(rounds):.1f}%)")


def describe_speed(result: Round) -> str:
    """Return both speeds of result, with their units."""
    return f"{result.speed:.1f} words/minute ({result.standard_speed:.1f} standard wpm)"


def say(text: str) -> None:
    """Print text, wrapped at words if it goes to a terminal."""
    print(textwrap.fill(text, get_width()) if sys.stdout.isatty() else text)


def ring(options: argparse.Namespace) -> None:
    """Ring the bell, if the player allows it."""
    if not options.quiet:
        print("\a", end="", flush=True)


def is_live() -> bool:
    """Return whether the game is played in a terminal, and not through a pipe."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def get_width() -> int:
    """Return the columns to use, at most 80."""
    return min(shutil.get_terminal_size().columns or 80, 80)


# ---- Given: the quotes -------------------------------------------------------

MAX_BYTES = 1_000_000
FETCH_SECONDS = 3

# Punctuation that keyboards lack or that is typed for an apostrophe, and the keys that stand for it
PLAIN = str.maketrans("‘’‚‛′ʼ´΄“”„‟«»″‐‑‒–—―−", "'" * 8 + '"' * 7 + "-" * 7)


def load_quotes(source: str) -> list[str]:
    """Return the quotes of a file or URL, or else the bundled ones, shortest first."""
    if source.lower().startswith(("http://", "https://")):
        try:
            return sort_quotes(parse_quotes(download(source)))
        except (ValueError, RecursionError) as error:
            say(clean(f"Could not fetch quotes ({error}). Using the bundled quotes."))
            source = ""
    source = source or os.path.join(os.path.dirname(__file__), "quotes.txt")
    try:
        with open(source, "rb") as file:
            return sort_quotes(decode(file.read(MAX_BYTES + 1)).splitlines())
    except OSError as error:
        sys.exit(f"Error: {source}: {error.strerror}")
    except UnicodeDecodeError:
        sys.exit(f"Error: {source}: cannot be read as text; save it as UTF-8")
    except ValueError as error:
        sys.exit(f"Error: {source}: {error}")


def download(url: str) -> str:
    """Return what url answers within FETCH_SECONDS, or raise ValueError with the reason."""
    from urllib.request import Request, urlopen  # Slow to load, and seldom needed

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
    return decode(answers[0])


def decode(data: bytes) -> str:
    """Return the text of a file or an answer, if it is not too large."""
    if len(data) > MAX_BYTES:
        raise ValueError("larger than 1 MB")
    return data.decode("utf-8-sig")


def parse_quotes(text: str) -> list[str]:
    """Return the quotes of an API: one object, a list of them, or such a list under "quotes"."""
    try:
        items = json.loads(text)
    except json.JSONDecodeError:
        raise ValueError("not JSON") from None
    if isinstance(items, dict):
        items = items.get("quotes", [items])
    items = [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []

    # ZenQuotes sends its notice as a quote by itself
    if any(str(item.get("a")).strip().lower() == "zenquotes.io" for item in items):
        raise ValueError("rate limit reached")
    quotes = [item.get("content") or item.get("q") or item.get("quote") for item in items]
    return [quote for quote in quotes if isinstance(quote, str)]


def sort_quotes(texts: list[str]) -> list[str]:
    """Return the distinct texts that are not blank, cleaned, shortest first."""
    quotes = {clean(text).strip() for text in texts} - {""}
    if not quotes:
        raise ValueError("empty, no quotes in it")
    return sorted(quotes, key=lambda quote: (len(quote), quote))


def choose_quote(quotes: list[str], level: int, previous: str) -> str:
    """Return one of the level's third of quotes, which run from short to long."""
    start = (level - 1) * len(quotes) // len(TARGETS)
    end = max(start + 1, level * len(quotes) // len(TARGETS))

    # Avoid the previous quote, even if that takes one from another level
    others = [quote for quote in quotes[start:end] if quote != previous]
    others = others or [quote for quote in quotes if quote != previous]
    return random.choice(others or quotes)


def clean(text: str) -> str:
    """Return text with plain characters, single spaces and no control characters."""
    cleaned = ""
    for character in re.sub(r"\s+", " ", text).translate(PLAIN):
        # The plain form of a lone accent, such as ¨, has a space that would cut the word in two
        plain = unicodedata.normalize("NFKC", character)
        if character.isprintable():
            cleaned += character if " " in plain else plain
    return unicodedata.normalize("NFC", cleaned)


def fold(text: str) -> str:
    """Return text cleaned, and with no accents on the letters A to Z."""
    return clean(re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text)))


# ---- Live typing: not needed for the assignment ------------------------------

KEYS = ["Esc restarts", "Enter ends", "Ctrl-W deletes a word", "Ctrl-C quits"]
FASTEST_FINGERS = 30  # Characters per second

# Escape codes for a right character, a wrong one (underlined), the next one, the prize and a hint
NO_COLOR = bool(os.environ.get("NO_COLOR"))
RIGHT = "\033[1m" if NO_COLOR else "\033[32m"
WRONG = "\033[4m" if NO_COLOR else "\033[31;4m"
NEXT = "\033[7m"
GOLD = "" if NO_COLOR else "\033[33m"
FAINT = "\033[2m"
RESET = "\033[0m"

CAR_ROOF = r" _/##\__"
CAR_BODY = r"'-o---o-'"
TROPHY = r"""
     .-=========-.
    (|     *     |)    Y O U   W I N !
      \         /
       '-.   .-'       Congratulations!
         _) (_         You cleared the last level.
        [_____]"""
FANFARE = [0.15, 0.15, 0.15, 0.45, 0.15, 0.6]  # Seconds after each ring of the bell


def type_live(title: str, result: Round, options: argparse.Namespace) -> Round:
    """Follow the typing key by key, and return the round when it ends."""
    # A burst is the keys that come faster than fingers go. A slow line makes only small ones.
    burst = 0.0
    max_burst = min(max(10, len(" ".join(result.words)) * 2 // 3), 40)
    with single_keys():
        done = False
        then = time.perf_counter()
        while not done:
            show(draw_screen(title, result, options))
            keys = read_keys()

            # Run the clock from the first key on, but not while the game was suspended
            now = time.perf_counter()
            if (result.typed or result.seconds) and CTRL_Z not in keys:
                result.seconds += now - then
            burst = max(0, burst - (now - then) * FASTEST_FINGERS)
            then = now

            for key in keys:
                if key == ESCAPE:
                    result, burst = Round(result.level, result.words), 0
                elif key in BACKSPACE + CTRL_W and not options.no_backspace:
                    delete(key, result)
                elif add(key, result):
                    burst += 1
                    result.pasted = result.pasted or burst > max_burst
                    if ends_wrong(result) and not result.pasted:
                        ring(options)
                done = key in ENTER or is_finished(result)
                if done:
                    break

        # Swallow the keys of fingers that have not stopped yet
        show(draw_screen(title, result, options))
        while read_keys(5 * TICK):
            pass
    return result


def add(key: str, result: Round) -> bool:
    """Type key, and return whether that added anything. A space needs a word before it."""
    old = result.typed
    if unicodedata.category(key) != "Cc":  # Tab, Ctrl-L and the like would count as spaces
        # Fold it with the character before, which an accent may change
        result.typed = (old[:-1] + fold(old[-1:] + key)).lstrip()
    return len(result.typed) > len(old)


def delete(key: str, result: Round) -> None:
    """Take back the last word for Ctrl-W and else the last character, and count the slips."""
    kept = result.typed.rstrip().rfind(" ") + 1 if key == CTRL_W else len(result.typed) - 1
    while result.typed and len(result.typed) > kept:
        if ends_wrong(result):
            result.slips += 1
        result.typed = result.typed[:-1]


def ends_wrong(result: Round) -> bool:
    """Return whether the last character typed is wrong. A space is, if it cuts a word short."""
    *finished, attempt = result.typed[:-1].split(" ")
    rest = result.words[len(finished)][len(attempt) :]
    return rest != "" if result.typed.endswith(" ") else not rest.startswith(result.typed[-1])


def is_finished(result: Round) -> bool:
    """Return whether the last word is typed right, or has a space after it."""
    attempts = result.typed.split(" ")[len(result.words) - 1 :]
    return len(attempts) > 1 or attempts == result.words[-1:]


def draw_screen(title: str, result: Round, options: argparse.Namespace) -> list[str]:
    """Return the lines of the title, the race, the keys and as much of the quote as fits."""
    clock = f"  {result.seconds:.1f} s  Par {get_par(result)}"
    keys = [key for key in KEYS if not (options.no_backspace and "deletes" in key)]
    lines = [title + clock.rjust(get_width() - len(title)), "", *draw_race(result), ""]
    lines += [*draw_quote(result), "", FAINT + " | ".join(keys) + RESET]

    # Scroll just far enough to keep the cursor in view
    cursor_line = next(number for number, line in enumerate(lines) if NEXT in line)
    return lines[max(0, cursor_line + 1 - shutil.get_terminal_size().lines) :]


def draw_race(result: Round) -> list[str]:
    """Return the lanes of the player, whom only right words move on, and of the pace car."""
    *finished, current = result.typed.split(" ")
    right = [word for word, typed in zip(result.words, finished, strict=False) if word == typed]
    if current and result.words[len(finished)].startswith(current):
        right.append(current)
    characters = len(" ".join(right))
    speed = 60 * characters / 5 / max(result.seconds, 1)

    length = len(" ".join(result.words))
    target = get_target(result.level)
    pace_characters = 5 * target * result.seconds / 60
    return [
        *draw_lane("You", RIGHT, characters / length, speed),
        *draw_lane("Pace", GOLD, pace_characters / length, target),
    ]


def draw_lane(name: str, style: str, share: float, speed: float) -> list[str]:
    """Return the two lines of a car that has run that share of the track."""
    label = f"{name:5}"
    finish = f"|{speed:4.0f} wpm"
    track = max(0, get_width() - len(label + CAR_BODY + finish))
    run = int(track * min(share, 1))
    roof = " " * (len(label) + run) + CAR_ROOF.ljust(len(CAR_BODY) + track - run)
    road = style + label + "=" * run + CAR_BODY + RESET + FAINT + "." * (track - run) + RESET
    return [style + roof + RESET + "|", road + finish]


def draw_quote(result: Round) -> list[str]:
    """Return the lines of the quote, with each character styled by how it was typed."""
    attempts = result.typed.split(" ")
    width = get_width()
    lines = [""]
    column = 0
    for number, (word, attempt) in enumerate(zip_longest(result.words, attempts, fillvalue=""), 1):
        # Style what was typed, and then the cursor or the rest of a word that was left early
        styles = [RIGHT if word.startswith(key, i) else WRONG for i, key in enumerate(attempt)]
        if number == len(attempts):
            styles.append(NEXT)
        elif number < len(attempts):
            styles += [WRONG] * (len(word) - len(attempt))

        # Start a new line for a word that does not fit, and within one that is longer than a line
        shown = word + attempt[len(word) :] + " "
        for i, (character, style) in enumerate(zip_longest(shown, styles, fillvalue="")):
            size = 2 if unicodedata.east_asian_width(character) in ["W", "F"] else 1
            if column > 0 and column + (len(shown) if i == 0 else size) > width:
                lines.append("")
                column = 0
            lines[-1] += style + character + RESET if style else character
            column += size
    return lines


def celebrate(options: argparse.Namespace) -> None:
    """Show the trophy on a fresh screen, and play the fanfare."""
    with single_keys():
        show([GOLD + line + RESET for line in TROPHY.splitlines()])
        for seconds in FANFARE:
            ring(options)
            time.sleep(seconds)


# ---- Terminal code: not needed for the assignment ----------------------------

TICK = 0.1  # Seconds to wait for a key before the screen is drawn again

# What keys send; Enter and Backspace send either of two characters
ENTER = "\r\n"
BACKSPACE = "\b\x7f"
ESCAPE = "\x1b"
CTRL_D = "\x04"
CTRL_W = "\x17"
CTRL_Z = "\x1a"

# The steps that put the terminal back as it was
UNDO = ExitStack()

if sys.platform == "win32":
    import msvcrt

    def take_keyboard() -> None:
        """Make the console obey escape codes. It hands over single keys without being asked."""
        os.system("")  # Running any command has that effect

    def read_keys(seconds: float = TICK) -> str:
        """Return the first keys that come within seconds, without arrows and the like."""
        deadline = time.monotonic() + seconds
        while not msvcrt.kbhit() and time.monotonic() < deadline:
            time.sleep(0.01)
        keys = ""
        while msvcrt.kbhit():
            key = msvcrt.getwch()
            keys += key + msvcrt.getwch() if key in "\x00\xe0" else key  # A key in two halves
        if "\x03" in keys.replace("\x00\x03", ""):  # Ctrl-C, but not Ctrl-2
            raise KeyboardInterrupt
        keys = keys.replace("\x00\x0e", CTRL_W)  # Alt-Backspace
        return re.sub(r"(?s)\x00.|\xe0[G-Ss-w\x85-\xa4]", "", keys)  # Any other \xe0 is a letter

else:
    import select
    import signal
    import termios
    import tty

    # Keeps the first bytes of a character until the rest arrives
    DECODER = codecs.getincrementaldecoder("utf-8")(errors="ignore")

    def take_keyboard() -> None:
        """Have keys handed over at once and unechoed, Ctrl-S and Ctrl-Z among them."""
        for ending in [signal.SIGTERM, signal.SIGQUIT]:
            signal.signal(ending, lambda number, frame: sys.exit(128 + number))
        termios.tcdrain(0)  # A game in the background waits here for fg
        UNDO.callback(termios.tcsetattr, 0, termios.TCSAFLUSH, termios.tcgetattr(0))
        tty.setcbreak(0, termios.TCSANOW)
        mode = termios.tcgetattr(0)
        mode[tty.IFLAG] &= ~termios.IXON
        mode[tty.CC][termios.VSUSP] = os.fpathconf(0, "PC_VDISABLE")
        termios.tcsetattr(0, termios.TCSANOW, mode)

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


@contextmanager
def single_keys() -> Iterator[None]:
    """Take over the terminal, and put it back as it was on any way out."""
    with UNDO:
        take_terminal()
        yield


def take_terminal() -> None:
    """Take single keys on a fresh screen, with no cursor and with long lines cut off."""
    take_keyboard()
    UNDO.callback(print, "\033[?25h\033[?7h", flush=True)
    print("\033[?25l\033[?7l" + "\n" * shutil.get_terminal_size().lines, end="")


def show(lines: list[str]) -> None:
    """Draw as many of lines as fit, from the top of the screen, and wipe all the rest."""
    *upper, last = lines[: shutil.get_terminal_size().lines]
    frame = "".join(f"\033[2K{line}\n" for line in upper)
    print(f"\033[H{frame}\033[J{last}", end="", flush=True)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
