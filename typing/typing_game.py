#!/usr/bin/env python3
"""Measure how fast and how accurately you type, over three levels."""

import codecs
import json
import os
import random
import re
import sys
import textwrap
import time
import unicodedata
from contextlib import ExitStack
from itertools import zip_longest
from types import SimpleNamespace

from cs50 import get_string

FIRST_TARGET = 20  # Standard words (five characters) per minute that clear level 1
TARGET_STEP = 10  # How many more each further level wants
LAST_LEVEL = 3  # Clearing it wins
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
            if not result.shortfalls:
                level += 1
            display_outcome(mode, result, options)
            mode = get_next_mode(mode, level, result)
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


class Round:
    """What was typed for one quote, and how that went."""

    def __init__(self, level: int, quote: str) -> None:
        self.level = level
        self.target = FIRST_TARGET + TARGET_STEP * (level - 1)
        self.title = f"Level {level}: aim for {self.target} standard wpm"
        self.words = fold(quote).split()  # As a keyboard can type them
        self.quote = " ".join(self.words)
        self.par = 60 * len(self.quote) // (5 * self.target)  # The pace car's seconds
        self.typed = ""
        self.seconds = 0.0
        self.slips = 0  # Wrong characters that were deleted
        self.burst = 0.0  # Keys that came faster than fingers go
        self.pasted = False

    def measure(self) -> None:
        """Store what your functions make of the typing, and whether that clears the level."""
        words = split_string_into_list(self.quote)
        self.total = max(len(words), len(split_string_into_list(self.typed)))
        self.errors = compare_quote_to_user_string(self.quote, self.typed)
        self.accuracy, self.error_rate = calculate_percentages(len(self.errors), self.total)
        missed = {number for number, _, _ in self.errors}
        correct = [word for number, word in enumerate(words, start=1) if number not in missed]
        self.speed, self.standard_speed = calculate_speed(correct, self.seconds)
        self.speed_text = f"{self.speed:.1f} words/minute ({self.standard_speed:.1f} standard wpm)"
        self.pasted = self.pasted or (is_live() and self.speed > PASTED_SPEED)

        # List each reason to stay on the level
        self.shortfalls = []
        if self.accuracy < MIN_ACCURACY:
            self.shortfalls.append(f"accuracy was under {MIN_ACCURACY}%")
        if round(self.standard_speed, 1) < self.target:  # As the report shows it
            self.shortfalls.append(f"speed was under {self.target} standard wpm")
        if self.pasted:
            self.shortfalls.append("keys that come so fast count as pasted")
        self.won = self.level == LAST_LEVEL and not self.shortfalls


def parse_options() -> SimpleNamespace:
    """Return the options on the command line."""
    options = SimpleNamespace(quotes="", level=1, no_backspace=False, quiet=False)
    if len(sys.argv) == 1:
        return options
    import argparse  # Slow to load, and most games need no options

    keys = f"The clock starts at your first key. {', '.join(KEYS)}."
    levels = range(1, LAST_LEVEL + 1)
    parser = argparse.ArgumentParser(description=__doc__, epilog=keys)
    parser.add_argument("--quotes", metavar="FILE|URL", help="use your own quotes")
    parser.add_argument("--level", type=int, choices=levels, help="start at this level")
    parser.add_argument("--no-backspace", action="store_true", help="allow no deleting")
    parser.add_argument("--quiet", action="store_true", help="never ring the bell")
    return parser.parse_args(namespace=options)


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


def get_next_mode(mode: str, level: int, last: Round) -> str:
    """Return what to measure on level, or Q. In a terminal, the first choice holds."""
    if not is_live():
        return "Q" if last.won else get_mode(MENU, "B")
    if not last.won:
        return get_mode(f"Press Enter to race on level {level}, or [Q]uit: ", mode)
    answer = get_string(f"\nPlay on, at {last.target + TARGET_STEP} standard wpm? [y/N] ") or ""
    return mode if answer.strip().lower() in ["y", "yes"] else "Q"


def play_round(level: int, quote: str, options: SimpleNamespace) -> Round:
    """Have quote typed, key by key in a terminal and else as a line, and measure that."""
    result = Round(level, quote)
    if is_live():
        result = type_live(result, options)
    else:
        say(result.title)
        say(quote)
        start = time.perf_counter()
        typed = get_string("> ")
        if typed is None:
            sys.exit("Error: no input")
        result.typed, result.seconds = typed, time.perf_counter() - start
    result.measure()
    return result


def display_outcome(mode: str, result: Round, options: SimpleNamespace) -> None:
    """Print the report. A win adds the trophy in a terminal, and a few plain lines in a pipe."""
    if result.won and is_live():
        celebrate(options)
    display_report(mode, result)
    if result.won and not is_live():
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
        say(f"Speed: {result.speed_text}")
    display_score(count_characters_missed(result.errors), result.seconds)
    if is_live():
        say(f"Par: {result.par} (the pace car's score)")
    if result.shortfalls:
        say(f"Still on level {result.level}: {' and '.join(result.shortfalls)}.")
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
        say(f"Best speed: {fastest.speed_text}")
        say(f"Best accuracy: {max(accuracies):.1f}% (average {sum(accuracies) / len(rounds):.1f}%)")


def say(text: str) -> None:
    """Print text, wrapped at words if it goes to a terminal."""
    print(textwrap.fill(text, get_window().columns) if sys.stdout.isatty() else text)


def ring(options: SimpleNamespace) -> None:
    """Ring the bell, if the player allows it."""
    if not options.quiet:
        print("\a", end="", flush=True)


def is_live() -> bool:
    """Return whether the game is played in a terminal, and not through a pipe."""
    return sys.stdin.isatty() and sys.stdout.isatty()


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
        except Exception as error:
            say(clean(f"Could not fetch quotes ({error}). Using the bundled quotes."))
            source = ""
    source = source or os.path.join(os.path.dirname(__file__), "quotes.txt")
    try:
        with open(source, "rb") as file:
            return sort_quotes(decode(file.read(MAX_BYTES + 1)).splitlines())
    except OSError as error:
        sys.exit(f"Error: {source}: {error.strerror}")
    except UnicodeError:
        sys.exit(f"Error: {source}: cannot be read as text; save it as UTF-8")
    except ValueError as error:
        sys.exit(f"Error: {source}: {error}")


def download(url: str) -> str:
    """Return what url answers within FETCH_SECONDS."""
    from multiprocessing.pool import ThreadPool  # These are slow to load, and seldom needed
    from urllib.request import Request, urlopen

    # Wait on a thread, because a socket's time-out starts anew with every byte
    request = Request(url, headers={"User-Agent": "week2"})
    with ThreadPool(1) as pool:
        answer = pool.apply_async(lambda: urlopen(request).read(MAX_BYTES + 1))
        answer.wait(FETCH_SECONDS)
    if not answer.ready():
        raise ValueError(f"timed out after {FETCH_SECONDS} seconds")
    return decode(answer.get())


def decode(data: bytes) -> str:
    """Return the text of a file or an answer, if it is not too large."""
    if len(data) > MAX_BYTES:
        raise ValueError("larger than 1 MB")
    return data.decode(json.detect_encoding(data))  # UTF-8 or UTF-16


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
    start = (level - 1) * len(quotes) // LAST_LEVEL
    end = max(start + 1, level * len(quotes) // LAST_LEVEL)

    # Avoid the previous quote, even if that takes one from another level
    others = [quote for quote in quotes[start:end] if quote != previous]
    others = others or [quote for quote in quotes if quote != previous]
    return random.choice(others or quotes)


def clean(text: str) -> str:
    """Return text with plain characters, single spaces and no control characters."""
    text = re.sub(r"\s+", " ", text).translate(PLAIN)
    for character in set(re.findall("[^ -~]", text)):  # Those that a US keyboard lacks
        plain = unicodedata.normalize("NFKC", character)
        if not character.isprintable():
            text = text.replace(character, "")
        elif " " not in plain:  # A lone accent, such as ¨, would cut its word in two
            text = text.replace(character, plain)
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    """Return text cleaned, and with no accents on the letters A to Z."""
    return clean(re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text)))


# ---- Live typing: not needed for the assignment ------------------------------

KEYS = ["Esc restarts", "Enter ends", "Ctrl-W deletes a word", "Ctrl-C quits"]
ESCAPE = "\x1b"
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


def type_live(result: Round, options: SimpleNamespace) -> Round:
    """Follow the typing key by key, and return the round when it ends."""
    with UNDO:
        take_terminal()
        show(draw_screen(result, options))
        done = False
        then = time.perf_counter()
        while not done:
            keys = read_keys()

            # Run the clock from the first key on, but not while the game was suspended
            now = time.perf_counter()
            if (result.typed or result.seconds) and CTRL_Z not in keys:
                result.seconds += now - then
            result.burst = max(0, result.burst - (now - then) * FASTEST_FINGERS)
            then = now

            for key in keys:
                if key == ESCAPE:
                    result = Round(result.level, result.quote)
                elif key in BACKSPACE + CTRL_W and not options.no_backspace:
                    delete(key, result)
                elif unicodedata.category(key) != "Cc":  # Tab and the like would count as spaces
                    add(key, result, options)
                done = key in ENTER or is_finished(result)
                if done:
                    break
            show(draw_screen(result, options))

        # Swallow the keys of fingers that have not stopped yet
        while read_keys(5 * TICK):
            pass
    return result


def add(key: str, result: Round, options: SimpleNamespace) -> None:
    """Type key, and ring if it is wrong. A space needs a word before it."""
    # Fold it with the character before, which an accent may change
    old = result.typed
    result.typed = (old[:-1] + fold(old[-1:] + key)).lstrip()
    if len(result.typed) > len(old):
        # Tell a paste by its burst, as a slow line makes only small ones
        result.burst += 1
        if result.burst > min(max(10, len(result.quote) * 2 // 3), 40):
            result.pasted = True
        if ends_wrong(result) and not result.pasted:
            ring(options)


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


def draw_screen(result: Round, options: SimpleNamespace) -> list[str]:
    """Return the lines of the title, the race, the keys and as much of the quote as fits."""
    width, height = get_window()
    clock = f"  {result.seconds:.1f} s  Par {result.par}".rjust(width - len(result.title))
    keys = [key for key in KEYS if not (options.no_backspace and "deletes" in key)]
    lines = [result.title + clock, "", *draw_race(result), ""]
    lines += [*draw_quote(result, width), "", FAINT + " | ".join(keys) + RESET]

    # Scroll just far enough to keep the cursor in view
    cursor_line = next(number for number, line in enumerate(lines) if NEXT in line)
    return lines[max(0, cursor_line + 1 - height) :]


def draw_race(result: Round) -> list[str]:
    """Return the lanes of the player, whom only right words move on, and of the pace car."""
    *finished, current = result.typed.split(" ")
    right = [word for word, typed in zip(result.words, finished, strict=False) if word == typed]
    if current and result.words[len(finished)].startswith(current):
        right.append(current)
    characters = len(" ".join(right))
    speed = 60 * characters / 5 / max(result.seconds, 1)
    pace_characters = 5 * result.target * result.seconds / 60
    player = draw_lane("You  ", RIGHT, characters / len(result.quote), speed)
    return player + draw_lane("Pace ", GOLD, pace_characters / len(result.quote), result.target)


def draw_lane(label: str, style: str, share: float, speed: float) -> list[str]:
    """Return the two lines of a car that has run that share of the track."""
    finish = f"|{speed:4.0f} wpm"
    track = max(0, get_window().columns - len(label + CAR_BODY + finish))
    run = int(track * min(share, 1))
    roof = " " * (len(label) + run) + CAR_ROOF.ljust(len(CAR_BODY) + track - run)
    road = style + label + "=" * run + CAR_BODY + RESET + FAINT + "." * (track - run) + RESET
    return [style + roof + RESET + "|", road + finish]


def draw_quote(result: Round, width: int) -> list[str]:
    """Return the lines of the quote, with each character styled by how it was typed."""
    attempts = result.typed.split(" ")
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


def celebrate(options: SimpleNamespace) -> None:
    """Show the trophy on a fresh screen, and play the fanfare."""
    with UNDO:
        take_terminal()
        show([GOLD + line + RESET for line in TROPHY.splitlines()])
        for seconds in FANFARE:
            ring(options)
            time.sleep(seconds)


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


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
