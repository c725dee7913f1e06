"""On a terminal, a report is one screen."""

import re
import sys

import pexpect
import pytest

from support import ENV, NAMES, edit, python, solve
from week2.authoring.handout import write_handouts
from week2.catalog import ASSIGNMENTS
from week2.explain.output.screen import to_screen
from week2.model import Check, Failure, Verdict


def screen_of(results):
    lines = to_screen(results, "Score: 1/2", False, 80, 24).split("\n")
    assert len(lines) <= 22
    assert max(map(len, lines)) < 80
    assert "Score: 1/2" in lines
    return lines


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    return write_handouts([ASSIGNMENTS["hours"]], tmp_path_factory.mktemp("out"), False, False)[0]


@pytest.mark.parametrize("name", NAMES)
def test_each_step_of_a_starter_is_not_started_and_has_its_todos_line(name, check):
    problem = ASSIGNMENTS[name].problem
    lines = screen_of(check(name, problem.starter))
    for number, line in enumerate(lines[: len(problem.steps)], start=1):
        found = re.fullmatch(rf":\( Step {number}\. .*: not started \(TODO on line (\d+)\)", line)
        assert re.search(rf"TODO( #{number})?:", problem.starter.split("\n")[int(found[1]) - 1])
    assert len(lines) == len(problem.steps) + 5


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("wordle", solve("wordle", ending='print("x" * 500, "\\n" * 40); [][0]')),
        ("wordle", solve("wordle", argument='while True: print("\\0" * 99)')),
        ("wordle-classic", edit("wordle-classic", "keys.get(letter))", "keys.get(letter) or 0)")),
    ],
    ids=["crash", "flood", "long values"],
)
def test_a_long_failure_fits_and_keeps_its_comparison(name, text, check):
    lines = screen_of(check(name, text))
    expected, actual = (
        line[12:] for line in lines if line.startswith(("  expected:", "  actual:"))
    )
    assert expected != actual


def test_many_steps_fit():
    failure = Failure("long " * 99, "hint " * 99, ("input: " + "x " * 99,) * 9, ("  a",), ("  b",))
    results = [
        Verdict(Check("c", f"check {n}", 1, []), f"{n}. Step", failure if n > 20 else None)
        for n in range(1, 41)
    ]
    assert "Next: check 21" in screen_of(results)


def on_terminal(handout, *args):
    child = pexpect.spawn(
        sys.executable, ["checks", *args], cwd=handout, env=ENV, dimensions=(24, 80)
    )
    shown = child.read().decode()
    child.close()
    return re.sub(r"\033\[\d+m", "", shown).splitlines(), child.exitstatus


def test_python_checks_on_a_terminal(handout):
    lines, status = on_terminal(handout)
    assert (lines[0].startswith(":( Step 1. Total: not started"), status) == (True, 1)
    assert "--all" in lines[-1]
    assert ":) hours.py exists" in on_terminal(handout, "--all")[0]


def test_python_checks_takes_one_step(handout):
    stdout = python("checks", "--step", "2", "--timeout", "5", cwd=handout)[0]
    assert ("Step 1." in stdout, stdout.endswith("Score: 0/60\n")) == (False, True)


@pytest.mark.parametrize(
    ("args", "status"),
    [(["--help"], 0), (["--al"], 2), (["x"], 2), (["--step", "0"], 2), (["--timeout", "nan"], 2)],
)
def test_python_checks_refuses_what_it_does_not_know(args, status, handout):
    stdout, stderr, code = python("checks", *args, cwd=handout)
    assert (code, "Score" in stdout, "Traceback" in stderr) == (status, False, False)
