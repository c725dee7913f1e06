"""The games on a real pseudo-terminal, as a terminal emulator shows them."""

import os
import re
import shlex
import signal
import sys
import termios
import time

import pexpect
import pyte
import pytest

from support import ENV, edit, eventually, write
from week2.catalog import ASSIGNMENTS

QUOTE = "Seven small boats drifted past the harbor wall while the keeper slept in his tall tower."
KEYS_THAT_TYPE_NOTHING = "\033[A\033[1;5C\033OP\033[15~\033[3~\033[[A\033OB\033b\033\033[D"
NO_WAIT_AFTER_A_ROUND = ("5 * TICK", "0")
GREEN, YELLOW, GREY = "6aaa64", "c9b458", "787c7e"
AGAIN = "Play again? [y/N]"
both = pytest.mark.parametrize("name", ["typing", "wordle-classic"])


class Terminal:
    def __init__(self, command, columns, rows, env):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.child = pexpect.spawn(
            command[0], command[1:], env=ENV | env, dimensions=(rows, columns)
        )
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = 0

    def read(self):
        """Take in what has been printed, and return whether the program may print more."""
        try:
            while True:
                data = self.child.read_nonblocking(65536, 0.01)
                self.output += data
                self.stream.feed(data)
        except (pexpect.TIMEOUT, pexpect.EOF) as reason:
            return isinstance(reason, pexpect.TIMEOUT)

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    def until(self, condition):
        eventually(lambda: (self.read(), condition())[1])

    def see(self, text):
        self.until(lambda: text in "\n".join(self.lines))

    def send(self, keys):
        self.child.send(keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def cells(self, row):
        return [cell for _, cell in sorted(self.screen.buffer[row].items()) if cell.data != " "]

    def assert_restored(self):
        _, output_modes, _, local_modes, *_ = termios.tcgetattr(self.child.child_fd)
        assert all(local_modes & mode for mode in (termios.ECHO, termios.ICANON, termios.ISIG))
        assert output_modes & termios.OPOST
        assert not self.screen.cursor.hidden
        assert pyte.modes.DECAWM in self.screen.mode

    def finish(self):
        """Wait for the end, check that the terminal is restored, and return the exit status."""
        eventually(lambda: not self.read())
        self.assert_restored()
        return self.child.wait()


@pytest.fixture
def launch(tmp_path):
    """Return a function that starts a game and, unless told not to, waits until it is live."""
    started = []

    def start(
        name, *args, columns=100, rows=40, quote=QUOTE, edits=(), live=True, job=False, **env
    ):
        assignment = ASSIGNMENTS[name]
        files = {assignment.script: edit(name, *edits), "5.txt": "minus", "quotes.txt": quote}
        script = write(tmp_path, files) / assignment.script
        command = [sys.executable, str(script), *assignment.args, *args]
        terminal = Terminal(["sh", "-i"] if job else command, columns, rows, env)
        started.append(terminal)
        if job:
            terminal.send(shlex.join(command) + "\r")
        if live and name == "typing":
            terminal.until(lambda: b"[Q]uit: " in terminal.output)
            terminal.send("b\r")
        if live:
            terminal.until(lambda: b"\033[J" in terminal.output)
        return terminal

    yield start
    for terminal in started:
        if terminal.child.isalive():
            terminal.child.kill(signal.SIGKILL)
            terminal.child.wait()
        terminal.child.close()


def test_classic_takes_a_burst_and_leaves_the_board(launch):
    terminal = launch("wordle-classic", rows=12)
    terminal.send(f"mo{KEYS_THAT_TYPE_NOTHING}1 éx\x7fy\bUNDz\runcle\rminus\rlater")
    terminal.see(AGAIN)
    board = [line.replace(" ", "") for line in terminal.lines]
    assert board[:6] == ["MOUND", "UNCLE", "MINUS", "_____", "_____", "_____"]
    assert board[7:10] == ["QWERTYUIOP", "ASDFGHJKL", "EnterZXCVBNMBackspace"]
    assert terminal.lines[10:] == ["You win!!!!", AGAIN]
    assert [cell.bg for cell in terminal.cells(0)] == [GREEN, GREY, YELLOW, YELLOW, GREY]
    keys = {cell.data: cell.bg for cell in terminal.cells(7)}
    assert (keys["U"], keys["O"], keys["Q"]) == (GREEN, GREY, "default")
    terminal.send("\r")
    assert terminal.finish() == 0


@pytest.mark.parametrize("no", ["n\r", "\x04"])
def test_classic_has_a_title_and_room_and_offers_another_game(no, launch):
    terminal = launch("wordle-classic", columns=80, rows=24)
    terminal.send("crane\rminus\r")
    terminal.see(AGAIN)
    screen = [line.replace(" ", "") for line in terminal.lines]
    assert screen[:7] == ["WORDLE", "", "CRANE", "", "MINUS", "", "_____"]
    assert terminal.lines[21:] == ["", "You win!!!!", AGAIN]
    terminal.send("Y\r")
    terminal.see("Guess the word")
    assert terminal.lines[2].split() == ["_"] * 5
    terminal.send("minus\r")
    terminal.see(AGAIN)
    terminal.send(no)
    assert terminal.finish() == 0


def test_classic_keeps_its_title_in_a_window_too_low_for_blank_lines(launch):
    terminal = launch("wordle-classic", rows=13)
    terminal.see("Backspace")
    assert [line.replace(" ", "") for line in terminal.lines[:3]] == ["WORDLE", "_____", "_____"]


def test_wordle50_says_why_it_asks_again(launch):
    terminal = launch("wordle", "5", live=False)
    terminal.send("cat\rplanet\rminus\r")
    assert terminal.finish() == 0
    assert re.findall(rb"needs 5 letters, and that one has (\d)", terminal.output) == [b"3", b"6"]


def test_wordle50_points_to_its_help_after_the_usage(launch):
    terminal = launch("wordle", live=False)
    assert terminal.finish() == 1
    assert terminal.lines[0] == "Usage: ./wordle wordsize"
    assert "--help" in terminal.lines[1]


def test_classic_fills_as_you_type_and_a_short_guess_is_free(launch):
    terminal = launch("wordle-classic")
    terminal.send("cr")
    terminal.see("C   R   _   _   _")
    terminal.send("\r")
    terminal.see("Not enough letters")
    terminal.send("ane\r" + "split\r" * 5)
    terminal.see(AGAIN)
    assert terminal.lines[22] == "You lose!!!! The answer is minus."


def test_an_arrow_key_that_arrives_in_pieces_types_nothing(launch):
    terminal = launch("wordle-classic", edits=("TICK = 0.1", "TICK = 5"))
    for piece in ("\033", "[", "Dx"):
        terminal.send(piece)
        time.sleep(0.05)
    terminal.see("X   _   _   _   _")
    assert terminal.lines[2].split() == ["X", "_", "_", "_", "_"]


def test_typing_colors_each_character_and_one_slip_stays_in_its_word(launch):
    terminal = launch("typing")
    terminal.send(f"Sx{KEYS_THAT_TYPE_NOTHING}v  smq\x7fz\bal")
    terminal.until(lambda: terminal.cells(3)[9].reverse)
    styles = [(cell.fg, cell.underscore) for cell in terminal.cells(3)[:11]]
    right, wrong, plain = ("green", False), ("red", True), ("default", False)
    assert styles == [right, wrong, right, wrong, wrong, *[right] * 4, plain, plain]
    assert terminal.output.count(b"\a") == 4
    assert "=>" in terminal.lines[1]


def test_typing_without_backspace_bell_or_color(launch):
    args = ["typing", "--no-backspace", "--quiet"]
    terminal = launch(*args, quote="Go on now", edits=NO_WAIT_AFTER_A_ROUND, NO_COLOR="1")
    terminal.send("Gx\x7f on\r")
    terminal.see('Missed word 1: typed "Gx" for "Go"')
    assert [(cell.fg, cell.underscore) for cell in terminal.cells(3)[:2]] == [
        ("default", False),
        ("default", True),
    ]
    assert b"\a" not in terminal.output


def test_esc_restarts_a_slip_is_reported_and_level_3_ends_the_game(launch):
    edits = ("3: 40", "3: 1", *NO_WAIT_AFTER_A_ROUND)
    terminal = launch("typing", "--level", "3", quote="a é", edits=edits)
    terminal.send("x")
    terminal.until(lambda: terminal.cells(3)[0].fg == "red")
    terminal.send("\033")
    terminal.until(lambda: terminal.cells(3)[0].reverse)
    assert terminal.lines[1].startswith("  0.0 s [> ")
    terminal.send("xy\033\x7fa ")
    terminal.until(lambda: float(terminal.lines[1].split()[0]) >= 0.4)
    terminal.send("é")
    assert terminal.finish() == 0
    assert "Corrected slips: 2" in terminal.lines
    assert "Congratulations!" in terminal.lines
    assert terminal.output.endswith(b"\a")


def test_a_paste_loses_no_key_clears_no_level_and_does_not_answer_the_menu(launch):
    terminal = launch("typing")
    terminal.send(QUOTE + "\rq\r")
    terminal.see("[Q]uit:")
    terminal.until(lambda: "Correct: 16 of 16 words (100.0%)" in terminal.lines)
    terminal.see("Still on level 1: over 350 words/minute counts as pasted.")
    assert "\n".join(terminal.lines).count("Seven") == 1
    terminal.send("a\r")
    terminal.see("  0.0 s [>")


def test_typing_wraps_at_words_and_redraws_after_a_resize(launch):
    terminal = launch("typing")
    assert terminal.lines[3:5] == [QUOTE.removesuffix(" tall tower."), "tall tower."]
    terminal.resize(30, 12)
    wanted = [
        *("Seven small boats drifted", "past the harbor wall while"),
        *("the keeper slept in his tall", "tower.", "", "", "", "", ""),
    ]
    terminal.until(lambda: terminal.lines[3:] == wanted)


def test_classic_redraws_after_a_resize(launch):
    terminal = launch("wordle-classic")
    terminal.send("crane\r")
    terminal.see("C   R   A   N   E")
    before = terminal.lines
    terminal.resize(20, 12)
    terminal.until(lambda: terminal.lines[0] == "CRANE" and terminal.lines[7] == "QWERTYUIOP")
    terminal.resize(100, 40)
    terminal.until(lambda: terminal.lines == before)


def test_classic_fits_a_low_window_or_says_that_it_cannot(launch):
    terminal = launch("wordle-classic", columns=30, rows=8)
    board = ["_____"] * 6
    terminal.see("ZXCVBNM")
    assert terminal.lines == [*board, "Guess the word", "QWERTYUIOP ASDFGHJKL ZXCVBNM"]
    terminal.resize(30, 7)
    terminal.until(lambda: terminal.lines == [*board, "Enlarge the window"])
    terminal.resize(43, 10)
    terminal.see("M  Backspace")
    terminal.resize(9, 12)
    terminal.until(lambda: terminal.lines[10].startswith("Enlarge"))


@pytest.mark.parametrize(
    ("name", "before", "seen", "after", "result"),
    [
        ("typing", "Seven ", "Seven small", "small\r", "Correct: 2 of 16"),
        ("wordle-classic", "xy\x17mi", "M   I   _", "nus\r", "You win!!!!"),
    ],
    ids=["typing", "classic"],
)
def test_ctrl_z_suspends_and_fg_resumes(name, before, seen, after, result, launch):
    terminal = launch(name, job=True)
    terminal.send(before + "\x1a")
    terminal.until(lambda: re.search(b"Stopped|Suspended", terminal.output))
    terminal.send("printf '\\033[2J%s\\n' wi''ped\r")
    terminal.see("wiped")
    terminal.assert_restored()
    terminal.send("fg\r")
    terminal.see(seen)
    assert terminal.screen.cursor.hidden
    terminal.send(after)
    terminal.see(result)
    terminal.assert_restored()


@pytest.mark.parametrize(
    ("name", "keys", "seen"),
    [("typing", QUOTE[:-4], "tower."), ("wordle-classic", "crane\r" * 5 + "ab", "AB___")],
    ids=["typing", "classic"],
)
def test_a_tiny_window_keeps_the_cursor_in_view(name, keys, seen, launch):
    terminal = launch(name, columns=20, rows=5)
    terminal.send(keys)
    terminal.see(seen)
    terminal.send("\x03")
    assert terminal.finish() == 130


@both
@pytest.mark.parametrize(
    ("way", "status"), [("\x03", 130), ("\x04", 1), (signal.SIGINT, 130), (signal.SIGTERM, 143)]
)
def test_every_way_out_restores_the_terminal(name, way, status, launch):
    terminal = launch(name)
    if isinstance(way, str):
        terminal.send(way)
    else:
        os.kill(terminal.child.pid, way)
    assert terminal.finish() == status
    assert b"Traceback" not in terminal.output


@both
def test_an_exception_restores_the_terminal(name, launch):
    terminal = launch(name, edits=("    return keys\n", "    return keys and 1 / 0\n"))
    terminal.send("a")
    assert terminal.finish() == 1
    assert b"ZeroDivisionError" in terminal.output


@pytest.mark.parametrize(
    ("name", "args", "prompt"), [("wordle", ["5"], "word:"), ("typing", [], "[Q]uit:")]
)
def test_ctrl_c_at_a_prompt_is_quiet(name, args, prompt, launch):
    terminal = launch(name, *args, live=False)
    terminal.see(prompt)
    time.sleep(0.1)  # input() misses a signal that comes between its prompt and its read
    terminal.send("\x03")
    assert terminal.finish() == 130
    assert b"Traceback" not in terminal.output


@pytest.mark.parametrize(
    ("name", "keys", "seen"),
    [("typing", "a\rSeven\r", "Correct: 1 of 16"), ("wordle-classic", "minus\r", "You win!!!!")],
)
def test_without_termios_the_game_goes_line_by_line(name, keys, seen, launch):
    edits = ("import sys\n", "import sys\nsys.modules['termios'] = None\n")
    terminal = launch(name, edits=edits, live=False)
    terminal.send(keys)
    terminal.see(seen)
    assert b"\033[H" not in terminal.output
