"""A step is "not started" only if nothing is written for it, wherever that might stand."""

import zipfile
from pathlib import Path

import pytest

from support import NAMES
from week2.authoring.starter import make_starter
from week2.catalog import ASSIGNMENTS
from week2.engine.finding.recognition import is_starter

RELEASED = Path(__file__).parents[1] / "released/1.1/starters.zip"


def unstarted(results):
    """Return the line of the TODO of each step that is said not to be started."""
    failures = [(int(one.step.partition(".")[0]), one.failure) for one in results if one.failure]
    return {step: one.line for step, one in failures if one.id == "not_started"}


@pytest.mark.parametrize("name", NAMES)
def test_a_released_starter_is_known_and_not_started(name, check):
    assignment = ASSIGNMENTS[name]
    with zipfile.ZipFile(RELEASED) as starters:
        text = starters.read(f"untouched/{name}/{assignment.script}").decode()
    assert is_starter(text, assignment)
    lines = unstarted(check(name, text))
    assert sorted(lines) == list(range(1, len(assignment.problem.steps) + 1))
    assert all("# TODO" in text.split("\n")[line - 1] for line in lines.values())


@pytest.mark.parametrize(
    ("name", "above", "work", "left"),
    [
        ("substitution", "    # TODO #1", "    print(ask('plaintext: '))", []),
        ("readability", "    # TODO #1", "    print('Grade 16+')", []),
        ("readability", "if __name__", "print(len(ask('Text: ')))", []),
        ("hours", "    # TODO #1", "    return sum(hours) // weeks", []),
        ("password", "    # TODO #2", "    return password.isalnum()", []),
        ("no-vowels", "# TODO #1:", "import sys\nprint(sys.argv[1])", [2]),
    ],
)
def test_work_away_from_its_todo_is_a_start(name, above, work, left, check):
    starter = make_starter(ASSIGNMENTS[name])
    assert list(unstarted(check(name, starter.replace(above, f"{work}\n{above}")))) == left


@pytest.mark.parametrize(("name", "done"), [("substitution", 1), ("no-vowels", 2)])
def test_the_steps_after_a_finished_one_are_not_started(name, done, check):
    results = check(name, make_starter(ASSIGNMENTS[name], range(1, done + 1)))
    assert {one.failure.id for one in results if one.failure} == {"not_started"}


@pytest.mark.parametrize(("name", "points"), [("hours", 0), ("scrabble", 60)])
def test_the_given_code_of_a_released_starter_earns_nothing(name, points, check):
    with zipfile.ZipFile(RELEASED) as starters:
        text = "# Ada\n" + starters.read(f"untouched/{name}/{name}.py").decode()
    step_1 = "sum(POINTS[ord(c) - 65] for c in word.upper() if 'A' <= c <= 'Z')"
    results = check(name, text.replace("return 0\n", f"return {step_1}\n"))
    assert sum(one.points for one in results) == points


@pytest.mark.parametrize(("name", "done"), [("wordle", 1), ("readability", 2)])
def test_a_todo_right_after_finished_work_is_not_started(name, done, check):
    results = check(name, make_starter(ASSIGNMENTS[name], range(1, done + 1)), step=done + 1)
    assert {one.failure.id for one in results if one.failure} == {"not_started"}


@pytest.mark.parametrize("name", ["hours", "no-vowels"])
def test_a_released_starter_with_only_a_name_added_is_not_started(name, check):
    with zipfile.ZipFile(RELEASED) as starters:
        text = "# Ada\n" + starters.read(f"untouched/{name}/{name}.py").decode()
    assert {one.failure.id for one in check(name, text) if one.failure} == {"not_started"}


def test_a_function_under_another_name_is_a_start(check):
    text = "def swap(word):\n    return word\n" + make_starter(ASSIGNMENTS["no-vowels"])
    assert 2 not in unstarted(check("no-vowels", text))


def test_written_helpers_are_a_start_though_main_is_empty(check):
    text = make_starter(ASSIGNMENTS["readability"]).replace("return 0", "return len(text)")
    assert list(unstarted(check("readability", text))) == [1, 3]
