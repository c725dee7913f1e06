"""Live rounds of the typing game, on a made-up clock and keyboard."""

import re
from contextlib import suppress
from types import SimpleNamespace

import pytest

from support import load

SHORT = "A small boat drifts past the old mill."
LONG = "Seven small boats drifted past the harbor wall while the keeper slept in his tall tower."
CTRL_W, CTRL_Z, ESC, BACKSPACE = "\x17", "\x1a", "\x1b", "\x7f"


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(load("typing"), "get_size", lambda: (80, 24))
    return load("typing")


@pytest.fixture
def keyboard(game, monkeypatch):
    """Return a list to fill with (seconds, keys): the keys come at once, after that pause."""
    reads = []
    clock = SimpleNamespace(now=100.0)

    def read_keys():
        assert clock.now < 1000, "the round never ended"
        pause, keys = reads.pop(0) if reads else (1, "")
        clock.now += pause
        return keys

    monkeypatch.setattr(game, "read_keys", read_keys)
    monkeypatch.setattr(game, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    return reads


@pytest.fixture
def report(game, keyboard, monkeypatch, capsys):
    """Return a function that plays a round of level 1, and gives the lines of its report."""
    monkeypatch.setattr(game, "is_live", lambda: True)
    monkeypatch.setattr(game, "raw_terminal", game.ExitStack)

    def play(quote, reads):
        keyboard.extend(reads)
        game.play_round("B", 1, quote, game.Options({}))
        output = capsys.readouterr().out
        return output[output.index("Correct: ") :].splitlines()

    return play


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
        ("  a \t fo\u0301x", "a fox"),
        (f"b c{ESC}a fox", "a fox"),
        ("\u0438\u0306…\r", "\u0439..."),
        ("a fix´", "a fix "),
    ],
)
def test_what_keys_leave_typed(keys, typed, game, keyboard):
    keyboard.append((1, keys))
    assert game.type_live("Title", "a fox", {"--quotes": "", "--level": "1"})[0] == typed


def test_no_backspace_forbids_deleting_a_word_too(game, keyboard):
    keyboard.append((1, f"a fx{CTRL_W}{BACKSPACE}o\r"))
    assert game.type_live("Title", "a fox", {"--no-backspace": ""})[0] == "a fxo"


@pytest.mark.parametrize(
    ("reads", "seconds"),
    [
        ([(9, ""), (9, "a"), (2, " f"), (1, "ox")], 3),
        ([(1, "x"), (2, BACKSPACE), (1, "a fox")], 3),
        ([(1, "a"), (5, ESC), (5, "a "), (2, "fox")], 2),
        ([(1, "a"), (1, " "), (60, CTRL_Z), (1, "fox")], 2),
    ],
)
def test_the_clock_runs_from_the_first_key_but_not_while_suspended(reads, seconds, game, keyboard):
    keyboard.extend(reads)
    assert game.type_live("Title", "a fox", {}) == ("a fox", seconds)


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
    assert re.fullmatch(r"Still on level 1: .* as pasted\.", lines[-1])


@pytest.mark.parametrize("way_out", ["Q", KeyboardInterrupt])
def test_a_session_ends_with_a_summary(way_out, game, keyboard, monkeypatch, capsys):
    # The clock runs for 2, 0 and 1 seconds: a slip, a paste and a clean round
    rounds = [[(1, "a "), (2, "fix ")], [(1, "a fox")], [(1, "a "), (1, "fox")]]

    def get_mode():
        if rounds:
            keyboard.extend(rounds.pop(0))
            return "B"
        if way_out is KeyboardInterrupt:
            raise way_out
        return way_out

    for name, value in {
        "get_mode": get_mode,
        "load_quotes": lambda _: ["a fox"],
        "is_live": lambda: True,
        "raw_terminal": game.ExitStack,
        "allow_any_character": lambda: None,
        "SPEEDS": [],
        "ACCURACIES": [],
    }.items():
        monkeypatch.setattr(game, name, value)
    monkeypatch.setattr("sys.argv", ["typing_game.py", "--level=2"])
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    with suppress(KeyboardInterrupt):
        game.main()
    assert capsys.readouterr().out.splitlines()[-4:] == [
        "Levels cleared: 2",
        "Rounds typed: 2",
        "Best speed: 120.0 words/minute",
        "Best accuracy: 100.0% (average 75.0%)",
    ]


def test_pasting_the_second_half_clears_no_level(report):
    lines = report(LONG, [*in_bursts(LONG[:44], 1, 0.2), (2, LONG[44:])])
    assert lines[-1] == "Still on level 1: so many keys at once count as pasted."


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
def test_a_long_paste_is_folded_a_key_at_a_time(quote, game, keyboard, monkeypatch, capsys):
    folded = []
    fold = game.fold
    monkeypatch.setattr(game, "fold", lambda text: folded.append(len(text)) or fold(text))
    paste = "x" * 8000 if quote == SHORT else quote
    keyboard.append((1, paste + "\r"))
    assert game.type_live("Title", quote, {})[0] == paste
    assert sum(folded) < 4 * len(paste)
    assert capsys.readouterr().out.count("\a") < 50


@pytest.mark.parametrize(
    ("columns", "backspace", "speed", "keys"),
    [
        (80, True, "40 words/minute", ["Esc", "Enter", "Ctrl-W", "Ctrl-C"]),
        (80, False, "40 words/minute", ["Esc", "Enter", "Ctrl-C"]),
        (30, True, "40 words/minute", ["Esc", "Enter"]),
        (20, True, "40 wpm", ["Esc"]),
    ],
)
def test_the_screen_has_the_speed_and_the_keys(columns, backspace, speed, keys, game, monkeypatch):
    monkeypatch.setattr(game, "get_size", lambda: (columns, 8))
    screen = game.draw_screen("Title", LONG.split(), "Seven smell boats dri", 3.0, backspace)
    lines = re.sub(r"\x1b\[[\d;]*\w", "", screen).splitlines()
    assert re.fullmatch(rf"  3\.0 s \[=*> *\]  {speed}", lines[1])
    assert [hint.split()[0] for hint in lines[2].split("|")] == keys
    assert max(len(line) for line in lines) == columns
