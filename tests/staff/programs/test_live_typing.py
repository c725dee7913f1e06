"""Live rounds of the typing game, on a made-up clock and keyboard."""

import os
import re
from contextlib import suppress
from types import SimpleNamespace

import pytest

from support import load

SHORT = "A small boat drifts past the old mill."
LONG = "Seven small boats drifted past the harbor wall while the keeper slept in his tall tower."
CTRL_W, CTRL_Z, ESC, BACKSPACE = "\x17", "\x1a", "\x1b", "\x7f"
PASTED = "Still on level 1: keys that come so fast count as pasted."


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr("os.get_terminal_size", lambda *_: os.terminal_size((80, 24)))
    monkeypatch.setattr(load("typing"), "is_live", lambda: True)
    monkeypatch.setattr(load("typing"), "take_terminal", lambda: None)
    return load("typing")


@pytest.fixture
def keyboard(game, monkeypatch):
    """Return a list to fill with (seconds, keys): the keys come at once, after that pause."""
    reads = []
    clock = SimpleNamespace(now=100.0)

    def read_keys(seconds=None):
        assert clock.now < 1000, "the round never ended"
        pause, keys = reads.pop(0) if reads else (1, "")
        clock.now += pause
        return keys

    monkeypatch.setattr(game, "read_keys", read_keys)
    timer = SimpleNamespace(perf_counter=lambda: clock.now, sleep=lambda seconds: None)
    monkeypatch.setattr(game, "time", timer)
    return reads


@pytest.fixture
def play(game, keyboard):
    """Return a function that plays a round of level 1, and gives its record."""

    def play(quote, reads, no_backspace=False):
        keyboard.extend(reads)
        return game.play_round(1, quote, SimpleNamespace(no_backspace=no_backspace, quiet=False))

    return play


@pytest.fixture
def report(game, play, capsys):
    """Return a function that plays a round of level 1, and gives the lines of its report."""

    def report(quote, reads):
        game.display_report("B", play(quote, reads))
        output = capsys.readouterr().out
        return output[output.index("Correct: ") :].splitlines()

    return report


def in_bursts(text, size, pause):
    return [(pause, text[start : start + size]) for start in range(0, len(text), size)]


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        (f"a fxo{CTRL_W}fox", "a fox"),
        (f"ax {CTRL_W}a fox", "a fox"),
        (f"{CTRL_W}{BACKSPACE}a f{CTRL_W * 3}b\r", "b"),
        (f"b {BACKSPACE * 2}a fox", "a fox"),
        ("a fix and more", "a fix "),
        ("a f ", "a f "),
        ("  a \xa0 fo\u0301x", "a fox"),
        (f"b c{ESC}a fox", "a fox"),
        ("\u0438\u0306…\r", "\u0439..."),
        ("a´¨˜ fox", "a'¨˜ fox"),
        ("a f\t\x0b\x0c\x1dox", "a fox"),
    ],
)
def test_what_keys_leave_typed(keys, typed, play):
    assert play("a fox", [(1, keys)]).typed == typed


def test_no_backspace_forbids_deleting_a_word_too(play):
    assert play("a fox", [(1, f"a fx{CTRL_W}{BACKSPACE}o\r")], no_backspace=True).typed == "a fxo"


@pytest.mark.parametrize(
    ("reads", "seconds"),
    [
        ([(9, ""), (9, "a"), (2, " f"), (1, "ox")], 3),
        ([(1, "x"), (2, BACKSPACE), (1, "a fox")], 3),
        ([(1, "a"), (5, ESC), (5, "a "), (2, "fox")], 2),
        ([(1, "a"), (1, " "), (60, CTRL_Z), (1, "fox")], 2),
    ],
)
def test_the_clock_runs_from_the_first_key_but_not_while_suspended(reads, seconds, play):
    result = play("a fox", reads)
    assert (result.typed, result.seconds) == ("a fox", seconds)


@pytest.mark.parametrize(
    ("typed", "missed"),
    [
        ("a x", ['word 2: typed "x" for "b"', "words 3 to 4: not typed"]),
        ("", ["words 1 to 4: not typed"]),
        ("a b c", ['word 4: typed "" for "d"']),
    ],
)
def test_untyped_words_share_a_line(typed, missed, report):
    lines = report("a b c d", [(1, typed + "\r")])
    assert lines[2:-5] == [f"Missed {line}" for line in missed]


def test_keeping_level_with_the_pace_car_scores_par_and_clears_the_level(report):
    # 20 standard wpm is 100 characters a minute, so 20 characters take 12 seconds
    lines = report("Go on, my old friend", [(1, "Go on, my "), (12, "old friend")])
    assert lines[-3:] == [
        "Score: 12 (lower is better)",
        "Par: 12 (the pace car's score)",
        "Level 1 cleared!",
    ]


def test_the_report_counts_the_slips_that_were_corrected(report):
    keys = f"x{ESC}tw{BACKSPACE}e {BACKSPACE}a fro{CTRL_W}for {BACKSPACE} twx "
    assert report("tea for two", in_bursts(keys, 1, 0.1))[:4] == [
        "Correct: 2 of 3 words (66.7%)",
        "Errors: 1 of 3 words (33.3%)",
        'Missed word 3: typed "twx" for "two"',
        "Corrected slips: 4",
    ]


@pytest.mark.parametrize("quote", [SHORT, LONG, "Go on, my old friend."])
@pytest.mark.parametrize("pause", [1.2, 3, 10])
@pytest.mark.parametrize("piece", [1, 8, 1000])
def test_a_paste_after_a_pause_clears_no_level(quote, pause, piece, report):
    lines = report(quote, [(1, quote[0]), (pause, ""), *in_bursts(quote[1:], piece, 0.001)])
    assert lines[-1] == PASTED


@pytest.fixture
def session(game, keyboard, monkeypatch, capsys, tmp_path):
    """Return a function that plays a game, and gives its prompts and all else that it printed.

    Each turn is the answer to a prompt, and the keys of the round that follows.
    """

    def session(level, *turns):
        prompts = []

        def get_string(prompt):
            answer, *reads = turns[len(prompts)]
            prompts.append(prompt.strip())
            if answer is KeyboardInterrupt:
                raise answer
            keyboard.extend(reads)
            return answer

        (tmp_path / "own.txt").write_text("a fox")
        monkeypatch.setattr(game, "get_string", get_string)
        monkeypatch.setattr(
            "sys.argv", ["game", f"--level={level}", f"--quotes={tmp_path}/own.txt"]
        )
        monkeypatch.setattr("sys.stdin", SimpleNamespace(reconfigure=lambda errors: None))
        monkeypatch.setattr("sys.stdout.isatty", lambda: True)
        with suppress(KeyboardInterrupt):
            game.main()
        return prompts, capsys.readouterr().out

    return session


CLEAN = [(1, "a "), (1, "fox")]  # 120 words/minute, and 60 standard wpm


@pytest.mark.parametrize("way_out", ["q", None, KeyboardInterrupt])
def test_a_session_ends_with_a_summary(way_out, session):
    slip, paste = [(1, "a "), (2, "fix ")], [(1, "a fox")]
    _, output = session(2, ["", *slip], ["", *paste], ["", *CLEAN], [way_out])
    assert output.splitlines()[-4:] == [
        "Levels cleared: 2",
        "Rounds typed: 2",
        "Best speed: 120.0 words/minute (60.0 standard wpm)",
        "Best accuracy: 100.0% (average 75.0%)",
    ]


def test_the_measure_is_asked_once_and_a_winner_may_play_on(session):
    prompts, output = session(2, *([answer, *CLEAN] for answer in ["t", "", "y", "", ""]), ["q"])
    assert prompts == [
        "Measure [A]ccuracy, [T]ime, [B]oth, or [Q]uit:",
        "Press Enter to race on level 3, or [Q]uit:",
        "Play on, at 50 standard wpm? [y/N]",
        "Press Enter to race on level 5, or [Q]uit:",
        *["Press Enter to race on level 6, or [Q]uit:"] * 2,
    ]
    assert (output.count("Time: "), output.count("Correct: ")) == (5, 0)
    assert output.count("Congratulations!") == 1
    assert "Still on level 6: speed was under 70 standard wpm." in output
    assert "Levels cleared: 2, 3, 4, 5\n" in output


def test_pasting_the_second_half_clears_no_level(report):
    lines = report(LONG, [*in_bursts(LONG[:44], 1, 0.2), (2, LONG[44:])])
    assert lines[-1] == PASTED


@pytest.mark.parametrize(
    ("quote", "reads"),
    [
        (SHORT, in_bursts(SHORT, 1, 0.05)),
        (SHORT, in_bursts(SHORT, 12, 1)),
        (SHORT, [*in_bursts(SHORT[:10], 1, 0.1), (2, SHORT[10:34]), *in_bursts("ill.", 1, 0.1)]),
        (LONG, in_bursts(LONG, 36, 3)),
        (LONG, [(1, LONG[:70]), (1, ESC), *in_bursts(LONG, 1, 0.1)]),
    ],
    ids=["240 wpm", "lag of 1 s", "stall of 2 s", "lag of 3 s", "new start after a paste"],
)
def test_a_fast_typist_on_a_slow_line_is_not_accused(quote, reads, report):
    assert report(quote, reads)[-1] == "Level 1 cleared!"


@pytest.mark.parametrize("quote", [SHORT, "word " * 1999 + "end"], ids=["wrong", "right"])
def test_a_long_paste_loses_no_key_and_rings_little(quote, play, capsys):
    paste = "x" * 8000 if quote == SHORT else quote
    assert play(quote, [(1, paste + "\r")]).typed == paste
    assert capsys.readouterr().out.count("\a") < 50


def screen(game, quote, typed, seconds, no_backspace=False):
    result = game.Round(1, quote)
    result.typed, result.seconds = typed, seconds
    lines = game.draw_screen(result, SimpleNamespace(no_backspace=no_backspace))
    return [re.sub(r"\x1b\[[\d;]*m", "", line) for line in lines]


@pytest.mark.parametrize(
    ("typed", "seconds", "you", "pace", "speed"),
    [
        ("", 0, 0, 0, 0),
        ("Go on, my old", 6, 13 / 20, 10 / 20, 26),
        ("Go on, me old", 6, 10 / 20, 10 / 20, 20),
        ("Go on, my olx", 6, 9 / 20, 10 / 20, 18),
        ("Go on, my old friend", 60, 1, 1, 4),
    ],
)
def test_right_words_move_the_player_and_time_the_pace_car(typed, seconds, you, pace, speed, game):
    lines = screen(game, "Go on, my old friend", typed, seconds)
    track = lines[3].count("=") + lines[3].count(".")
    assert [lines[3].count("="), lines[5].count("=")] == [int(track * you), int(track * pace)]
    assert lines[3].endswith(f" {speed} wpm") and lines[5].endswith(" 20 wpm")
    assert lines[0].endswith(f"{seconds}.0 s  Par 12")
    assert max(len(line) for line in lines) == 80


@pytest.mark.parametrize("no_backspace", [False, True])
def test_the_screen_names_the_keys_that_work(no_backspace, game):
    keys = screen(game, SHORT, "", 0, no_backspace)[-1]
    assert ("Esc" in keys, "Ctrl-W" in keys) == (True, not no_backspace)


@pytest.mark.parametrize(("letter", "lengths"), [("x", [80, 21]), ("字", [40, 40, 21])])
def test_a_word_that_is_longer_than_a_line_is_shown_whole(letter, lengths, game):
    assert [len(line) for line in screen(game, letter * 100, "", 0)[7:-2]] == lengths
