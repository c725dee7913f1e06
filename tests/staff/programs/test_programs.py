"""The finished scripts, run without the checker: the public cases exactly, then the extras."""

import io
import os
import re
import runpy

import pytest

from support import NAMES, copy_beside, load, play, public_cases, source
from week2.catalog import ASSIGNMENTS
from week2.model import Free, Typed, typed_lines

KEY = "YTNSHKVEFXRBAUQZCLWDMIPGJO"
WEEKS = "Number of weeks taking CS50: "
CHOICE = "Enter T for total hours, A for average hours per week: "
NEEDS = "Your password needs at least one uppercase letter, lowercase letter, number and symbol!\n"


def passage(letters, words, sentences):
    return " ".join(["a"] * words) + "a" * (letters - words) + "." * sentences + "\n"


def run_here(script, args, stdin, monkeypatch):
    """Run a script in this process, and return what it passed to sys.exit, or 0."""
    monkeypatch.setattr("sys.argv", [script, *args])
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
    try:
        runpy.run_path(script, run_name="__main__")
    except SystemExit as stop:
        return stop.code
    return 0


@pytest.mark.parametrize("name", NAMES)
def test_public_cases_give_the_exact_output(name, tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("NO_COLOR", raising=False)
    load(name)  # Imports cs50 without leaving its wrappers on the streams
    cases = [case for case in public_cases(name) if not case.calls]
    assert cases
    for number, case in enumerate(cases):
        (tmp_path / str(number)).mkdir()
        script = copy_beside(name, tmp_path / str(number), case.files)
        stdin = "".join(line + "\n" for line in typed_lines(case.talk))
        status = run_here(script, case.args, stdin, monkeypatch)
        stdout, stderr = capsys.readouterr()

        pieces = [piece for piece in case.talk if not isinstance(piece, Typed)]
        expected = "".join(piece.text if isinstance(piece, Free) else piece for piece in pieces)
        stdout = re.sub(r"(Time: |Speed: |minute \()\d+\.\d", r"\g<1>0.0", stdout)
        ending = "Error: no input" if case.status is None else case.status
        assert (stdout, stderr, status) == (expected, "", ending)


@pytest.mark.parametrize("name", NAMES)
def test_scripts_are_executable(name):
    assert os.access(ASSIGNMENTS[name].path, os.X_OK)
    assert source(name).startswith("#!/usr/bin/env python3\n")


@pytest.mark.parametrize(
    ("name", "args", "stdin", "stdout", "status"),
    [
        ("scrabble", [], "éßı\u212aſ\n\n", "Player 1: Player 2: Tie!\n", 0),
        ("readability", [], passage(40, 8, 3), "Text: Grade 3\n", 0),
        ("readability", [], passage(125, 26, 7), "Text: Grade 5\n", 0),
        ("readability", [], passage(25, 9, 0), "Text: Grade 1\n", 0),  # 0.53
        ("readability", [], passage(16, 3, 0), "Text: Grade 16+\n", 0),  # 15.56
        ("readability", [], "  Hello\téééé\u212a  \n", "Text: Before Grade 1\n", 0),
        ("readability", [], "Hello\nSecond line.\n", "Text: Grade 14\n", 0),
        ("readability", [], " \t \n", "Text: Error: the text has no words\n", 1),
        ("substitution", [KEY], "é\u212aßa\n", "plaintext:  ciphertext: é\u212aßy\n", 0),
        ("substitution", [KEY], "Hello\r\n", "plaintext:  ciphertext: Ehbbq\n", 0),
        ("substitution", [KEY.replace("K", "\u212a")], "", "Key must contain only letters.\n", 1),
        ("substitution", [KEY.replace("I", "ı")], "", "Key must contain only letters.\n", 1),
        ("wordle", ["５"], "", "Error: wordsize must be either 5, 6, 7, or 8\n", 1),
        ("wordle", ["--classic", "5"], "", "Usage: ./wordle wordsize\n", 1),
        (
            "hours",
            [],
            f"0\n-1\n1000000000\n{'9' * 5000}\n+2\r\n-1\n169\n1_0\n168\n0\nt\r\n",
            WEEKS * 5 + "Week 0 HW Hours: " * 4 + "Week 1 HW Hours: " + CHOICE + "168.0 hours\n",
            0,
        ),
        ("hours", [], "1\r7\rt\r", WEEKS + "Week 0 HW Hours: " + CHOICE + "7.0 hours\n", 0),
        ("no-vowels", ["AEIOUué"], "", "AEIOUué\n", 0),
        ("no-vowels", [""], "", "\n", 0),
        *(
            ("password", [], f"{text}\n", "Enter your password: " + NEEDS, 0)
            for text in ("aB3 ", "éB3!", "a\u212a3!", "aB３!", "aB3¿")
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_extras(name, args, stdin, stdout, status):
    assert play(name, *args, stdin=stdin) == (stdout, "", status)


@pytest.mark.parametrize(
    ("name", "args", "stdin"),
    [
        ("scrabble", [], ""),
        ("scrabble", [], "a\n"),
        ("readability", [], ""),
        ("substitution", [KEY], ""),
        ("wordle", ["5"], "abc\n"),
        ("wordle-classic", [], "abc\n"),
        ("hours", [], "x\n"),
        ("hours", [], "2\n1\n"),
        ("hours", [], "1\n1\nx\n"),
        ("password", [], ""),
        ("typing", [], "b\n"),
    ],
)
def test_end_of_input(name, args, stdin):
    assert play(name, *args, stdin=stdin)[1:] == ("Error: no input\n", 1)


@pytest.mark.parametrize(
    ("name", "args", "stdout"),
    [
        ("readability", [], "Text: Grade 14\n"),
        ("substitution", [KEY], "plaintext:  ciphertext: Ehbbq\udce9\n"),
    ],
)
def test_bytes_that_are_not_utf8(name, args, stdout):
    assert play(name, *args, stdin=b"Hello\xe9\n") == (stdout, "", 0)
    strict = play(name, *args, stdin=b"Hello\xe9\n", PYTHONIOENCODING="utf-8:strict")
    assert strict[1:] == ("Error: the text is not valid UTF-8\n", 1)
