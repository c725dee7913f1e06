"""The verdicts: right programs pass and wrong ones fail, in both modes of the runner."""

import json

import pytest

from specimens import RIGHT, WRONG
from support import (
    NAMES,
    ROOT,
    edit,
    failed,
    in_parallel,
    public_cases,
    source,
    verdicts,
    week2,
    write,
)
from week2.authoring.drawing import add_private
from week2.catalog import ASSIGNMENTS
from week2.model import typed_lines


def in_both_modes(name, text):
    forked, plain = (verdicts(name, text, fork=fork) for fork in (True, False))
    assert forked == plain
    return forked


@pytest.mark.parametrize("name", NAMES)
def test_right_programs_pass(name):
    for results in in_parallel(
        lambda text: in_both_modes(name, text), [source(name), *RIGHT[name]]
    ):
        assert [verdict for verdict in results if not verdict.passed] == []
        assert sum(verdict.points for verdict in results) == 100
        assert [verdict.points for verdict in results[:2]] == [0, 0]


@pytest.mark.parametrize("name", NAMES)
def test_wrong_programs_fail_the_check_that_is_meant_for_them(name):
    results = in_parallel(lambda wrong: in_both_modes(name, edit(name, *wrong[1:])), WRONG[name])
    for wrong, result in zip(WRONG[name], results, strict=True):
        assert wrong[0] in failed(result), wrong


def test_the_manual_counts_the_programs():
    manual = (ROOT / "tests/README.md").read_text(encoding="utf-8")
    assert f"| {sum(map(len, RIGHT.values()))} | all pass |" in manual
    assert f"| {sum(map(len, WRONG.values()))} | each fails the check" in manual


@pytest.mark.parametrize("name", NAMES)
def test_the_readme_gives_each_step_and_its_points(name):
    readme = (ASSIGNMENTS[name].path.parent / "README.md").read_text(encoding="utf-8")
    for number, step in enumerate(ASSIGNMENTS[name].problem.steps, start=1):
        points = sum(check.points for check in step.checks)
        assert f"\n{number}. **{step.title}** ({points} points)." in readme


def test_the_weights_of_classic():
    steps = ASSIGNMENTS["wordle-classic"].problem.steps
    weights = [sum(check.points for check in step.checks) for step in steps]
    assert weights == [15, 15, 15, 25, 20, 10]


@pytest.mark.parametrize("name", NAMES)
def test_private_cases_follow_the_seed_and_pass_right_programs(name):
    one, same, other = (add_private(ASSIGNMENTS[name], seed) for seed in ("fall", "fall", "spring"))
    assert one == same != other
    for results in in_parallel(lambda text: verdicts(name, text, other), RIGHT[name]):
        assert [verdict for verdict in results if not verdict.passed] == []
        assert sum(verdict.points for verdict in results) == 100


def test_a_program_fitted_to_the_public_cases_fails_the_private_ones(tmp_path):
    answers = {typed_lines(case.talk)[0]: case.talk[-1] for case in public_cases("readability")}
    write(tmp_path, {"readability.py": f"print({answers!r}.get(input(), 'Grade 5'), end='')"})
    assert week2("check", "readability", tmp_path)[2] == 0

    stdout, _, status = week2(
        "check", "readability", tmp_path, "--private", "7", "--format", "gradescope"
    )
    tests = json.loads(stdout)["tests"]
    assert status == 1
    assert {(test["status"], test["visibility"]) for test in tests} == {
        ("passed", "visible"),
        ("failed", "after_published"),
    }
    assert [sum(test[key] for test in tests) for key in ("score", "max_score")] == [50, 100]
    assert set(tests[0]) == {"name", "score", "max_score", "status", "output", "visibility"}


@pytest.mark.parametrize(
    ("name", "data"), [("wordle", "5.txt"), ("wordle-classic", "5.txt"), ("typing", "quotes.txt")]
)
def test_a_students_own_data_decides_nothing(name, data, tmp_path):
    write(tmp_path, {ASSIGNMENTS[name].script: source(name), data: "\0"})
    assert week2("check", name, cwd=tmp_path)[2] == 0


@pytest.mark.parametrize(
    "args",
    [
        ["scrabble", "nowhere"],
        ["mario"],
        ["scrabble", "--timeout", "0"],
        ["hours", "--timeout", "nan"],
    ],
)
def test_status_2_when_it_cannot_check(args):
    stdout, stderr, status = week2("check", *args)
    assert (stdout, "Error: " in stderr, status) == ("", True, 2)
