"""Wordle on a real pseudo-terminal, and what both games must do to one."""

import os
import re
import signal
import time

import pytest

from terminal import KEYS_THAT_TYPE_NOTHING, QUOTE, launch_fixture  # noqa: F401

GREEN, YELLOW, GREY = "6aaa64", "c9b458", "787c7e"
AGAIN = "Play again? [y/N]"
both = pytest.mark.parametrize("name", ["typing", "wordle-classic"])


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
