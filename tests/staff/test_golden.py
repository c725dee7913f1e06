"""Whole programs, scored by the real command.

A golden folder holds a program, and expected.yml: its score as worked out from the rule, and what
the report says exactly once, or never.
"""

from pathlib import Path

import pytest
import yaml

from support import week2, write

GOLDEN = Path(__file__).parent / "golden"
PADDING = "# A comment, until the script is too long to get hints\n" * 5000
PASSWORD = """
def NAME(text):
    kinds = [str.islower, str.isupper, str.isdigit, SYMBOL]
    return all(any(map(kind, text)) for kind in kinds)

if NAME(input("Enter your password: ")):
    print("Your password is valid!")
else:
    print("Your password needs at least one uppercase letter, lowercase letter, number and symbol!")
"""


def report_on(problem, text, folder):
    return week2("check", problem, write(folder, {f"{problem}.py": text}))[0]


def score_in(report):
    return float(report.rpartition("Score: ")[2].partition("/")[0])


def read_golden(name):
    [program] = (GOLDEN / name).glob("*.py.txt")
    expected = yaml.safe_load((GOLDEN / name / "expected.yml").read_bytes())
    return program.name.removesuffix(".py.txt"), program.read_text(encoding="utf-8"), expected


@pytest.mark.parametrize("name", sorted(path.parent.name for path in GOLDEN.glob("*/expected.yml")))
def test_a_program_gets_its_score_and_its_reason(name, tmp_path):
    problem, text, expected = read_golden(name)
    report = report_on(problem, text, tmp_path)
    assert score_in(report) == expected["score"]
    assert [words for words in expected.get("once", []) if report.count(words) != 1] == [], report
    assert [words for words in expected.get("never", []) if words in report] == [], report


@pytest.mark.parametrize("name", ["other-name-and-capitals", "never-ends", "next-step-refuses-all"])
def test_a_script_too_long_for_hints_gets_the_same_score(name, tmp_path):
    problem, text, expected = read_golden(name)
    assert score_in(report_on(problem, text + PADDING, tmp_path)) == expected["score"]


@pytest.mark.parametrize("function", ["valid", "is_strong"])
def test_a_password_that_knows_four_symbols_scores_less(function, tmp_path):
    text = PASSWORD.replace("NAME", function)
    four, every = (
        score_in(report_on("password", text.replace("SYMBOL", symbol), tmp_path))
        for symbol in ("lambda one: one in '!@#$'", "lambda one: not one.isalnum()")
    )
    assert four < every
