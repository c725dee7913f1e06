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
    terminal = launch("wordle-classic", columns=80, rows=24)
    terminal.send(f"mo{KEYS_THAT_TYPE_NOTHING}1 éx\x7fy\bUNDz\runcle\rminus\rlater")
    terminal.see(AGAIN)
    board = [line.replace(" ", "") for line in terminal.lines[1:]]
    assert board[:6] == ["MOUND", "UNCLE", "MINUS", "_____", "_____", "_____"]
    assert board[7:10] == ["QWERTYUIOP", "ASDFGHJKL", "EnterZXCVBNMBackspace"]
    grid = ["Wordle3/6", "🟩⬛🟨🟨⬛", "🟨🟨⬛⬛⬛", "🟩🟩🟩🟩🟩"]
    assert board[10:19] == ["", "Youwin!!!!", "", *grid, "", "Playagain?[y/N]"]
    assert [cell.bg for cell in terminal.cells(1)] == [GREEN, GREY, YELLOW, YELLOW, GREY]
    keys = {cell.data: cell.bg for cell in terminal.cells(8)}
    assert (keys["U"], keys["O"], keys["Q"]) == (GREEN, GREY, "default")
    terminal.send("\r")
    assert terminal.finish() == 0


@pytest.mark.parametrize("no", ["n\r", "\x04"])
def test_classic_has_a_title_and_room_and_offers_another_game(no, launch):
    terminal = launch("wordle-classic", columns=80, rows=24)
    terminal.send("crane\rmi")
    terminal.see("M   I   _")
    screen = [line.replace(" ", "") for line in terminal.lines]
    assert screen[:7] == ["Wordle", "", "CRANE", "", "MI___", "", "_____"]
    terminal.send("nus\r")
    terminal.see(AGAIN)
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
    assert [line.replace(" ", "") for line in terminal.lines[:3]] == ["Wordle", "_____", "_____"]


def test_wordle50_says_why_it_asks_again(launch):
    terminal = launch("wordle", "5", live=False)
    terminal.send("cat\rplanet\rminus\r")
    assert terminal.finish() == 0
    assert re.findall(rb"needs 5 letters, and that one has (\d)", terminal.output) == [b"3", b"6"]


def test_only_the_first_game_is_the_daily_one(launch):
    terminal = launch("wordle-classic", "--daily")
    terminal.send("minus\r")
    terminal.see(AGAIN)
    assert re.fullmatch(r"Wordle \d{4}-\d\d-\d\d 1/6", terminal.lines[14])
    terminal.send("y\r")
    terminal.see("Guess the word")
    assert terminal.lines[0].strip() == "Wordle"


def test_a_terminal_without_the_squares_still_offers_another_game(launch):
    terminal = launch("wordle-classic", PYTHONIOENCODING="latin-1")
    terminal.send("minus\r")
    terminal.see(AGAIN)


def test_classic_fills_as_you_type_and_a_short_guess_is_free(launch):
    terminal = launch("wordle-classic", columns=80, rows=24)
    terminal.send("cr")
    terminal.see("C   R   _   _   _")
    terminal.send("\r")
    terminal.see("Not enough letters")
    terminal.send("ane\r" + "split\r" * 5)
    terminal.see(AGAIN)
    assert terminal.lines[1].split() == list("CRANE")
    assert terminal.lines[12:15] == ["You lose!!!! The answer is minus.", "", "Wordle X/6"]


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
    for size in [(42, 24), (43, 10)]:
        terminal.resize(43, 11)
        terminal.until(
            lambda: terminal.lines[0].strip() == "Wordle" and "Enter" in terminal.lines[10]
        )
        terminal.resize(*size)
        terminal.until(lambda: terminal.lines[0] == "Enlarge the window")
    terminal.resize(100, 40)
    terminal.until(lambda: terminal.lines == before)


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
    [("typing", QUOTE[:-4], "tower."), ("wordle-classic", "ab", "A   B")],
    ids=["typing", "classic"],
)
def test_a_tiny_window_shows_what_is_typed(name, keys, seen, launch):
    terminal = launch(name, columns=20, rows=5)
    terminal.send(keys)
    terminal.see(seen)
    terminal.send("\x03")
    assert terminal.finish() == 130


@pytest.mark.parametrize(
    ("name", "seen"), [("typing", b"Esc restarts"), ("wordle-classic", b"Backspace")]
)
def test_a_terminal_that_tells_no_size_gets_the_whole_screen(name, seen, launch):
    terminal = launch(name)
    terminal.child.setwinsize(0, 0)
    terminal.read()
    terminal.output = b""
    terminal.until(lambda: terminal.output.count(seen) > 2)
    assert b"Enlarge" not in terminal.output


def test_ctrl_c_stops_a_students_endless_loop(launch):
    loop = ("    unused = list(solution)\n", "    print('looping')\n    while True: pass\n")
    terminal = launch("wordle-classic", edits=loop)
    terminal.send("crane\r")
    terminal.see("looping")
    terminal.send("\x03")
    assert terminal.finish() == 130


def test_ctrl_s_does_not_freeze_the_screen(launch):
    terminal = launch("wordle-classic")
    terminal.send("\x13ab")
    terminal.see("A   B   _")


@both
@pytest.mark.parametrize(
    ("way", "status"),
    [("\x03", 130), ("\x04", 1), ("\x1c", 131), (signal.SIGINT, 130), (signal.SIGTERM, 143)],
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
    terminal = launch(name, edits=("if CTRL_D in keys:", "if keys and 1 / 0:"))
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
