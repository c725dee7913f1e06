"""What a beginner is told."""

import pytest

from support import edit, source, verdicts, week2, write
from week2.engine.colors import tag
from week2.engine.excerpts import contrast
from week2.explain.report import explanation, to_text


def first_failure(name, text):
    return next(explanation(one) for one in verdicts(name, text) if one.passed is False)


def test_a_wrong_answer():
    assert first_failure("scrabble", edit("scrabble", "Tie!", "Tie! ")) == [
        "printed the wrong output",
        "command: python scrabble.py",
        'input: "Question?", "Question!"',
        "expected:",
        r'  "Player 1: Question?\n"',
        r'  "Player 2: Question!\n"',
        r'> "Tie!\n"',
        "actual:",
        r'  "Player 1: Question?\n"',
        r'  "Player 2: Question!\n"',
        r'> "Tie! \n"',
        "hint: Only spaces, capitals or line breaks differ.",
    ]


def test_a_wrong_helper():
    assert first_failure("hours", edit("hours", "total / weeks", "total // weeks")) == [
        "calc_hours returned the wrong value",
        "call: calc_hours([2, 3], 2, 'A') in hours.py, after 1 that went right",
        *("expected:", "  2.5", "actual:", "  2"),
        "hint: Divide with /, because // drops the fraction. A week of 0 hours is still a week.",
    ]


@pytest.mark.parametrize(
    ("text", "rationale"),
    [
        (
            "x = 1\nif x\n",
            "has a syntax error at line 2 of readability.py: SyntaxError: expected ':'",
        ),
        (
            "def f():\n    int('x')\nf()",
            "crashed with an exception at line 2 of readability.py: ValueError",
        ),
        (
            "import sys\nsys.path.clear()\nimport cs50",
            "cs50 is not installed, and is imported at line 3",
        ),
        (
            "from cs50 import *\nwhile True:\n    get_string('')",
            "is waiting for more input at line 3",
        ),
        ("import sys\nsys.stdin.read()", "is waiting for more input at line 2"),
        ("import os\nos.abort()", "crashed, killed by a signal: Abort"),
        ("input()\nprint('Grade 3')\nexit(3)", "ended with exit status 3, not 0"),
    ],
)
def test_accidents_are_named(text, rationale):
    assert first_failure("readability", text)[0].startswith(rationale)


@pytest.mark.parametrize(
    ("text", "rationale"),
    [
        ("print('Usage')\n[][0]", "crashed with an exception at line 2"),
        ("exit(1)", "refused in silence"),
        ("print('Usage')", "ended with exit status 0, not 1"),
        ("input('plaintext: ')", "asked for input instead of refusing"),
    ],
)
def test_what_is_no_refusal(text, rationale):
    assert first_failure("substitution", text)[0].startswith(rationale)


@pytest.mark.parametrize(
    ("text", "rationale"),
    [
        ("def calc_hour(): pass", "has no function named calc_hours"),
        ("def calc_hours(hours): pass", "crashed with an exception: TypeError"),
        ("def calc_hours(*_): exit()", "ended the program before calc_hours returned"),
        ("def calc_hours(a, b, c=missing): pass", "crashed with an exception at line 1"),
    ],
)
def test_a_helper_that_cannot_be_called(text, rationale):
    assert first_failure("hours", text)[0].startswith(rationale)


def test_a_missing_file_names_its_near_match(tmp_path):
    write(tmp_path, {"Readability.py": source("readability"), "notes.py": ""})
    stdout, _, status = week2("check", "readability", tmp_path)
    assert stdout.splitlines()[:3] == [
        ":( readability.py exists",
        "    readability.py is missing; the nearest is Readability.py",
        ":| readability.py compiles",
    ]
    assert status == 1


@pytest.mark.parametrize(
    "way", ["print({})", "raise OSError({})", "replace = lambda _: {}", "exit({})"]
)
def test_control_characters_never_reach_the_report(way):
    report = to_text(verdicts("no-vowels", way.format(r"'\033]0;x\a\r\x9b\u202e'")))
    assert r"\x1b]0;x\x07\r\x9b\u202e" in report
    assert report.replace("\n", "").isprintable()


def test_long_output_is_cut_around_the_first_difference():
    start = "same\n" * 500 + "x" * 5000
    expected, actual = contrast(start + "RIGHT" + start, start + "WRONG" + start)
    assert any(line.startswith('> "...xx') and "xRIGHTs" in line for line in expected)
    assert any(line.startswith('> "...xx') and "xWRONGs" in line for line in actual)
    assert len("".join(actual)) < 2000


@pytest.mark.parametrize(
    ("text", "tagged"),
    [
        ("\033[42ma\033[0m\033[42mb\033[m c", "<green>ab</green> c"),
        ("\033[38;2;255;255;255;1m\033[48;2;201;180;88;1ma\n\033[0;39m", "<yellow>a</yellow>\n"),
        ("\033[48;5;196ma\033[48;5;244mb\033[49m", "<red>a</red><grey>b</grey>"),
        ("\033[31;104ma\033[49mb\033[39m", "<blue>a</blue><red>b</red>"),
        ("\033[41ma\033[39m", "<red>a</red><color left on>"),
        ("<red>a</red>", r"\<red>a\</red>"),
    ],
)
def test_colors_are_read_as_a_terminal_shows_them(text, tagged):
    assert tag(text) == tagged
