"""What a beginner is told."""

import pytest

from support import edit, solve, source, write
from week2.catalog import ASSIGNMENTS
from week2.engine.judging.colors import tag
from week2.engine.judging.excerpts import contrast, transcript
from week2.explain.report import explanation, to_text
from week2.explain.verdicts import check_directory


@pytest.fixture
def first_failure(check):
    return lambda *script: next(
        explanation(one) for one in check(*script, lazily=True) if one.passed is False
    )


def test_a_transcript_tells_what_was_typed_and_explains_its_mark(first_failure):
    text = edit("scrabble", "Tie!", "Tie! ")
    line = text.split("\n").index('        print("Tie! ")') + 1
    assert first_failure("scrabble", text) == [
        "has the right answer, but does not present it as the assignment does",
        "command: python scrabble.py",
        'input: "Question?", "Question!"',
        "expected:",
        '  "Player 1: " [typed: Question?]',
        '  "Player 2: " [typed: Question!]',
        '> "Tie!"',
        "actual:",
        '  "Player 1: " [typed: Question?]',
        '  "Player 2: " [typed: Question!]',
        '> "Tie! "',
        f'line {line}: print("Tie! ")',
        "(> marks the line to look at)",
        "hint: Only spaces, capitals, punctuation or line breaks differ.",
    ]


def test_a_wrong_helper(first_failure):
    assert first_failure("hours", edit("hours", "total / weeks", "total // weeks"))[:6] == [
        "calc_hours returned the wrong value",
        "call: calc_hours([2, 3], 2, 'A') in hours.py",
        *("expected:", "  2.5", "actual:", "  2"),
    ]


def test_output_that_may_vary_is_not_marked_as_the_difference(first_failure):
    shown = first_failure("typing", edit("typing", "cleared!", "done!"))
    marked = [line for line in shown if line.startswith("> ")]
    assert marked == ['> "Level 1 cleared!"', '> "Level 1 done!"']


def test_tuples_are_shown_as_tuples(first_failure):
    shown = first_failure("typing", solve("typing", percentages="return 1.0, 2.0"))
    assert shown[2:6] == ["expected:", "  (75.0, 25.0)", "actual:", "  (1.0, 2.0)"]


def test_the_working_is_shown(first_failure):
    shown = first_failure("readability", edit("readability", "0.0588 *", "0.06 *"))
    assert shown[3].startswith("working: 36 letters, 8 words, 2 sentences, so ")


def test_a_cause_is_explained_once_and_every_smiley_stays(check):
    results = check(
        "readability",
        edit("readability", "    print_grade(grade)", "    print(index)\n    print_grade(grade)"),
    )
    report = to_text(results)
    assert (report.count("hint: "), report.count("\n:( "), report.count("\n:) ")) == (1, 10, 1)
    assert report.endswith("\nScore: 90/100\n")
    assert to_text(results, everything=True).count("hint: ") == 10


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
def test_accidents_are_named(text, rationale, first_failure):
    assert first_failure("readability", text)[0].startswith(rationale)


@pytest.mark.parametrize(
    ("text", "rationale"),
    [
        ("print('Usage')\n[][0]", "crashed with an exception at line 2"),
        ("exit(1)", "stopped without printing an error message"),
        ("print('Usage')", "ended with exit status 0, not 1"),
        ("input('plaintext: ')", "asked for input, but should have stopped"),
    ],
)
def test_what_is_no_refusal(text, rationale, first_failure):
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
def test_a_helper_that_cannot_be_called(text, rationale, first_failure):
    assert first_failure("hours", text)[0].startswith(rationale)


def test_a_missing_file_names_its_near_match(tmp_path, runner):
    write(tmp_path, {"Readability.py": source("readability"), "notes.py": ""})
    results = check_directory(ASSIGNMENTS["readability"].problem, tmp_path, runner)
    assert to_text(results).splitlines()[:3] == [
        ":( readability.py exists",
        "    readability.py is missing; the nearest is Readability.py",
        ":| readability.py compiles",
    ]


@pytest.mark.parametrize(
    "way", ["print({})", "raise OSError({})", "replace = lambda _: {}", "exit({})"]
)
def test_control_characters_never_reach_the_report(way, check):
    report = to_text(check("no-vowels", way.format(r"'\033]0;x\a\r\x9b\u202e'")))
    assert r"\x1b]0;x\x07\r\x9b\u202e" in report
    assert report.replace("\n", "").isprintable()


def test_long_output_is_cut_around_the_first_difference():
    start = "same\n" * 500 + "x" * 5000
    expected, actual = contrast(
        *(transcript([start + word + start], []) for word in ("RIGHT", "WRONG"))
    )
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
