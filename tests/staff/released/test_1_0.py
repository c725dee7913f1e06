"""What users stored with release 1.0 still opens. That release wrote the files in 1.0/."""

import csv
import json
import re
import zipfile
from pathlib import Path

import pytest

from support import NAMES, failed, python, verdicts, week2
from week2.catalog import ASSIGNMENTS

STORED = Path(__file__).with_name("1.0")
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
