"""What release e59edb2 offers keeps working. That release wrote the files in stored/."""

import csv
import importlib
import inspect
import json
import re
import zipfile
from pathlib import Path

import pytest

from support import NAMES, ROOT, failed, load, python, verdicts, week2
from week2.catalog import ASSIGNMENTS

STORED = Path(__file__).with_name("stored")
RELEASED = json.loads((STORED / "names.json").read_text())
FLAGS = {
    "run": [],
    "check": ["--format", "--private", "--timeout"],
    "starter": ["--out", "--zip", "--force"],
    "grade": ["--out", "--private", "--jobs", "--timeout"],
}
# The keys whose values are wording, which may change
REWORDED = {"version", "log", "rationale", "help", "expected", "actual", "output", "note"}


def unpacked(name, folder):
    with zipfile.ZipFile(STORED / name) as archive:
        archive.extractall(folder)
    return folder


def assert_kept(old, new):
    """Assert that new has every key of old, with the same value unless that is wording."""
    if isinstance(old, dict):
        assert set(old) <= set(new)
        for key in set(old) - REWORDED:
            assert_kept(old[key], new[key])
    elif isinstance(old, list):
        for before, after in zip(old, new, strict=True):
            assert_kept(before, after)
    else:
        assert new == old


def verdict_lines(text):
    return re.findall(r"(?m)^(?::[()|]|Score:) .*", text)


@pytest.mark.parametrize("name", NAMES)
def test_a_script_keeps_its_path_and_names(name):
    script = load(name)
    path = ASSIGNMENTS[name].path.relative_to(ROOT).as_posix()
    for member, parameters in RELEASED["scripts"][path].items():
        assert hasattr(script, member)
        if parameters is not None:
            signature = inspect.signature(getattr(script, member))
            signature.bind(*parameters.split())
            signature.bind(**dict.fromkeys(parameters.split()))


@pytest.mark.parametrize("name", NAMES)
def test_checks_and_steps_keep_their_names(name):
    steps = ASSIGNMENTS[name].problem.steps
    assert [step.title for step in steps] == RELEASED["steps"][name]
    assert set(RELEASED["checks"][name].split()) <= {
        check.name for step in steps for check in step.checks
    }
    assert (ROOT / "tests/checks" / name / ".cs50.yml").is_file()


@pytest.mark.parametrize("module", RELEASED["modules"])
def test_every_module_path_imports(module):
    assert importlib.import_module(module).__name__.startswith("week2.")


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command):
    stdout, _, status = week2(command, "--help")
    assert set(FLAGS[command]) <= set(re.findall(r"--[\w-]+", stdout))
    assert status == 0


def test_the_formats_of_check(tmp_path):
    work = unpacked("class.zip", tmp_path) / "bo"
    stdout, _, status = week2(
        "check", "hours", work, "--strict"
    )  # That release gave no partial credit
    assert (verdict_lines(stdout), status) == (verdict_lines((STORED / "check.txt").read_text()), 1)
    for style, stored in (("json", "check.json"), ("gradescope", "gradescope.json")):
        stdout = week2("check", "hours", work, "--strict", "--format", style)[0]
        assert_kept(json.loads((STORED / stored).read_text()), json.loads(stdout))


def test_the_files_of_grade(tmp_path):
    def read(folder):
        with open(folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
            table = csv.DictReader(file)
            rows = list(table)
        reports = {path.name: path.read_text() for path in (folder / "feedback").iterdir()}
        return [
            table.fieldnames,
            rows,
            json.loads((folder / "results.json").read_text()),
            {name: verdict_lines(text) for name, text in reports.items()},
        ]

    assert week2("grade", "hours", STORED / "class.zip", "--strict", "--out", tmp_path)[2] == 0
    released = read(STORED / "graded")
    assert released[-1]["cy.txt"].pop() == "Score: 0/100"  # Work that was not graded has no score
    assert_kept(released, read(tmp_path))


@pytest.mark.parametrize("name", NAMES)
def test_work_on_a_released_starter_passes(name):
    with zipfile.ZipFile(STORED / "work.zip") as archive:
        work = archive.read(f"{name}/{ASSIGNMENTS[name].script}").decode()
    assert failed(verdicts(name, work)) == []


def test_a_released_handout_checks_and_is_graded_beside_this_package(tmp_path):
    handout = unpacked("handout.zip", tmp_path / "class/ada") / "hours"
    with zipfile.ZipFile(STORED / "work.zip") as archive:
        (handout / "hours.py").write_bytes(archive.read("hours/hours.py"))
    assert python("checks", cwd=handout)[0].endswith("Score: 100/100\n")
    assert week2("grade", "hours", tmp_path / "class", "--out", tmp_path / "out")[2] == 0
    assert "ada,100,100,graded" in (tmp_path / "out/grades.csv").read_text(encoding="utf-8")


def test_a_program_on_the_released_names(tmp_path):
    stdout, stderr, status = python(STORED.with_name("client.py"), tmp_path)
    assert (stderr, status) == ("", 0)
    assert json.loads(stdout) == {
        "assignment": ["hours", "hours", "hours.py", [], "hours.py"],
        "classic": ["wordle", ["--classic"]],
        "same problem": True,
        "handouts": ["hours"],
        "case": [True, ["two", "words"], 1, ["Usage: ./no-vowels word\n"]],
        "replaced": ["x"],
        "passed": [True] * 6 + [False],
        "totals": [1 + 2 + 4 + 8, 0, 100],
        "possible": 31,
        "typed": ["Bo"],
        "explanation": ["why", "context", "expected:", "a", "actual:", "b", "hint: how"],
        "cause": ["why", "how", "a", "b"],
        "dependency": "compiles",
        "last line": "Score: 15/31",
        "json": 15,
        "gradescope": "after_published",
        "callable": True,
    }
