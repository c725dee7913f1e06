"""The typing game on a real pseudo-terminal."""

from terminal import KEYS_THAT_TYPE_NOTHING, QUOTE, launch_fixture  # noqa: F401

NO_WAIT_AFTER_A_ROUND = ("5 * TICK", "0")
QUOTE_ROW = 7


def test_typing_colors_each_character_and_one_slip_stays_in_its_word(launch):
    terminal = launch("typing")
    terminal.send(f"Sx{KEYS_THAT_TYPE_NOTHING}v  smq\x7fz\bal")
    terminal.until(lambda: terminal.cells(QUOTE_ROW)[9].reverse)
    styles = [(cell.fg, cell.underscore) for cell in terminal.cells(QUOTE_ROW)[:11]]
    right, wrong, plain = ("green", False), ("red", True), ("default", False)
    assert styles == [right, wrong, right, wrong, wrong, *[right] * 4, plain, plain]
    assert terminal.output.count(b"\a") == 4
    assert terminal.lines[3].startswith("You  =")


def test_the_pace_car_waits_for_the_first_key_and_then_drives_by_itself(launch):
    terminal = launch("typing", quote="Go on now")
    terminal.see("Pace '-o")
    terminal.send("x")
    terminal.see("Pace ====")
    assert terminal.lines[3].startswith("You  '-o")


def test_typing_without_backspace_bell_or_color(launch):
    args = ["typing", "--no-backspace", "--quiet"]
    terminal = launch(*args, quote="Go on now", edits=NO_WAIT_AFTER_A_ROUND, NO_COLOR="1")
    terminal.send("Gx\x7f on\r")
    terminal.see('Missed word 1: typed "Gx" for "Go"')
    assert [(cell.fg, cell.underscore) for cell in terminal.cells(QUOTE_ROW)[:2]] == [
        ("default", False),
        ("default", True),
    ]
    assert b"\a" not in terminal.output


def test_esc_restarts_a_slip_is_reported_and_level_3_wins_the_game(launch):
    edits = ("FIRST_TARGET = 20", "FIRST_TARGET = -19", *NO_WAIT_AFTER_A_ROUND)
    terminal = launch("typing", "--level", "3", quote="a é", edits=edits)
    terminal.send("x")
    terminal.until(lambda: terminal.cells(QUOTE_ROW)[0].fg == "red")
    terminal.send("\033")
    terminal.until(lambda: terminal.cells(QUOTE_ROW)[0].reverse)
    assert terminal.lines[0].endswith("0.0 s  Par 36")
    terminal.send("xy\033\x7fa ")
    terminal.until(lambda: float(terminal.lines[0].split()[-4]) >= 0.4)
    terminal.send("é")
    terminal.see("Play on, at 11 standard wpm? [y/N]")
    assert "Y O U   W I N !" in terminal.lines[2]
    assert "Corrected slips: 2" in terminal.lines
    assert terminal.output.split(b"W I N")[1].count(b"\a") == 6
    terminal.send("\r")
    assert terminal.finish() == 0
    assert "Levels cleared: 3" in terminal.lines


def test_a_paste_loses_no_key_clears_no_level_and_does_not_answer_the_menu(launch):
    terminal = launch("typing")
    terminal.send(QUOTE + "\rq\r")
    terminal.see("[Q]uit:")
    terminal.until(lambda: "Correct: 16 of 16 words (100.0%)" in terminal.lines)
    terminal.see("Still on level 1: keys that come so fast count as pasted.")
    assert "\n".join(terminal.lines).count("Seven") == 1
    terminal.send("\r")
    terminal.until(lambda: terminal.cells(QUOTE_ROW) and terminal.cells(QUOTE_ROW)[0].reverse)


def test_typing_wraps_at_words_and_redraws_after_a_resize(launch):
    terminal = launch("typing")
    terminal.see("Esc restarts")
    assert terminal.lines[QUOTE_ROW:][:2] == [QUOTE.removesuffix(" tall tower."), "tall tower."]
    terminal.resize(30, 12)
    wanted = [
        *("Seven small boats drifted", "past the harbor wall while"),
        *("the keeper slept in his tall", "tower.", ""),
    ]
    terminal.until(lambda: terminal.lines[QUOTE_ROW:] == wanted)
