"""What users stored with release 1.1 still opens, whole.

That release wrote or accepted each zip in 1.1/. Never write one again with a later release.

    handout.zip      week2 starter hours --zip, compressed afterwards
    autograder.zip   week2 autograder hours --private stored, compressed afterwards
    assignment.zip   a teacher's folder, initials/, which passed week2 verify
    starters.zip     its nine starters, in untouched/ and, with the TODOs done, in solved/
    set.zip          graded/, from week2 grade hours,no-vowels download --roster roster.csv,
                     with those two inputs and, in again/, one student's second attempt
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from support import ENV, NAMES, check50, python, snapshot, week2, write

ran_here_then = pytest.mark.skipif(
    sys.platform == "linux" and not hasattr(os, "O_PATH"),
    reason="that release's own code, which these carry, never ran on conda's Python",
)
STORED = Path(__file__).with_name("1.1")
SET = ("hours", "no-vowels")


def unpacked(name, folder):
    shutil.unpack_archive(STORED / name, folder)
    return folder


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cells(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def grades(folder):
    """Return the rows of grades.csv, by student."""
    titles, *rows = cells(folder / "grades.csv")
    return {row[0]: dict(zip(titles, row, strict=True)) for row in rows}


def scores(folder):
    return {student: row["score"] for student, row in grades(folder).items()}


def results(folder):
    """Return the rows of results.json, by student."""
    stored = json.loads((folder / "results.json").read_bytes())
    return {row["student"]: row for row in stored["students"]}


def succeed(*args):
    stdout, stderr, status = week2(*args)
    assert status == 0, stdout + stderr
    return stdout


def assert_holds(old, new):
    """Assert that new has all that old has. It may have more keys."""
    if isinstance(old, dict):
        assert set(old) <= set(new)
        for key in old:
            assert_holds(old[key], new[key])
    elif isinstance(old, list):
        for before, after in zip(old, new, strict=True):
            assert_holds(before, after)
    else:
        assert new == old


def solved_hours():
    return members(STORED / "starters.zip")["solved/hours/hours.py"]


@pytest.mark.parametrize("name", NAMES)
def test_work_on_a_starter_passes_and_an_untouched_one_is_known(name, tmp_path):
    starters = unpacked("starters.zip", tmp_path / "starters")
    for student in ("solved", "untouched"):
        shutil.copytree(starters / student / name, tmp_path / "class" / student)
    succeed("grade", name, tmp_path / "class", "--out", tmp_path / "out")
    assert scores(tmp_path / "out") == {"solved": "100", "untouched": "0"}
    rows = grades(tmp_path / "out")
    assert "starter unchanged" in rows["untouched"]["note"]
    assert "starter unchanged" not in rows["solved"]["note"]


@ran_here_then
def test_a_handout_checks_itself_beside_this_package(tmp_path):
    handout = write(unpacked("handout.zip", tmp_path), {"hours/hours.py": solved_hours()}) / "hours"
    stdout, _, status = python("checks", cwd=handout)
    assert (stdout.splitlines()[-1], status) == ("Score: 100/100", 0)
    stdout, _, status = check50("checks", handout, "-o", "json")
    assert {result["passed"] for result in json.loads(stdout)["results"]} == {True}
    assert status == 0


def test_a_handout_that_comes_back_is_graded(tmp_path):
    write(unpacked("handout.zip", tmp_path / "class/ada"), {"hours/hours.py": solved_hours()})
    shutil.copy(STORED / "handout.zip", tmp_path / "class/bo.zip")
    succeed("grade", "hours", tmp_path / "class", "--out", tmp_path / "out")
    assert scores(tmp_path / "out") == {"ada": "100", "bo": "0"}


def test_a_handout_can_be_replaced(tmp_path):
    handout = unpacked("handout.zip", tmp_path) / "hours"
    succeed("starter", "hours", "--out", tmp_path, "--force")
    write(handout, {"hours.py": solved_hours()})
    assert python("checks", cwd=handout)[0].endswith("Score: 100/100\n")


@pytest.fixture
def initials(tmp_path):
    return unpacked("assignment.zip", tmp_path) / "initials"


def test_a_teachers_assignment_checks_and_is_verified(initials):
    assert succeed("check", initials, initials).endswith("Score: 10/10\n")
    succeed("verify", initials)


def test_a_teachers_markers_cut_the_starter(initials, tmp_path):
    succeed("starter", initials, "--out", tmp_path / "out")
    handout = tmp_path / "out/initials"
    assert "Collect the first letters." in (handout / "initials.py").read_text()
    for name, data in snapshot(handout).items():
        assert Path(name).name not in ("private.py", "mistakes.py")
        assert b"letters += word[0]" not in data
        assert b"staff only" not in data
    stdout, _, status = python("checks", cwd=handout)
    assert (stdout.splitlines()[-1], status) == ("Score: 0/10", 1)


def test_a_teachers_private_cases_and_mistakes_are_used(initials, tmp_path):
    right = (initials / "initials.py").read_text()
    work = {"ada/initials.py": right, "bo/initials.py": right.replace(".upper()", "")}
    out = tmp_path / "out"
    succeed("grade", initials, write(tmp_path / "class", work), "--out", out, "--private", "seed")
    passed = {
        student: [check["passed"] for check in row["results"]]
        for student, row in results(out).items()
    }
    # The script exists and compiles; then come capitals, small and the private check
    assert passed == {"ada": [True] * 5, "bo": [True, True, True, False, False]}
    assert "Your initials stay small" in (out / "feedback/bo.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("with_roster", [True, False])
def test_a_regrade_of_one_student_keeps_the_rest_of_a_set(with_roster, tmp_path):
    old = unpacked("set.zip", tmp_path / "old") / "graded"
    new = unpacked("set.zip", tmp_path) / "graded"
    roster = ["--roster", tmp_path / "roster.csv", "--column", "Week 2"] if with_roster else []
    succeed("grade", ",".join(SET), tmp_path / "again", "--out", new, "--only", "ekbo", *roster)

    for problem in SET:
        for read in (grades, results):
            before, after = read(old / problem), read(new / problem)
            assert list(after) == list(before)
            assert float(after["ekbo"]["score"]) == 100
            del before["ekbo"]
            assert_holds(before, after)

    before, after = snapshot(old), snapshot(new)
    assert set(before) <= set(after)
    others = [
        name for name in before if ("/feedback/" in name or "/code/" in name) and "ekbo" not in name
    ]
    assert len(others) == 13
    assert [name for name in others if after[name] != before[name]] == []
    assert list(new.rglob("earlier-*")) == []

    # Bo had 14 of 20. Eve handed in nothing, and keeps the 7.5 that the teacher gave her.
    expected = cells(old / "gradebook.csv")
    assert (expected[3][0], expected[3][-1], expected[6][-1]) == ("Ek, Bo", "14", "7.5")
    expected[3][-1] = "20"
    assert cells(new / "gradebook.csv") == expected

    returned = members(new / "feedback.zip")
    for name, data in members(old / "feedback.zip").items():
        assert name.startswith("ekbo") or returned[name] == data


def test_a_set_is_graded_to_the_same_rows_and_keys(tmp_path):
    old, new = unpacked("set.zip", tmp_path) / "graded", tmp_path / "new"
    roster = ["--roster", tmp_path / "roster.csv", "--column", "Week 2"]
    succeed("grade", ",".join(SET), tmp_path / "download", "--out", new, *roster)

    assert set(snapshot(old)) <= set(snapshot(new))
    for name in ("set.json", "hours/results.json"):
        assert set(json.loads((old / name).read_bytes())) <= set(
            json.loads((new / name).read_bytes())
        )
    for problem in SET:
        assert cells(new / problem / "grades.csv")[0] == cells(old / problem / "grades.csv")[0]
        for student, before in results(old / problem).items():
            after = results(new / problem)[student]
            assert set(before) <= set(after)
            for key in ("id", "status", "max_score", "late", "feedback", "code"):
                assert after[key] == before[key]
            passed = {check["name"]: check["passed"] for check in after["results"]}
            assert all(passed[check["name"]] == check["passed"] for check in before["results"])


@pytest.mark.skipif(os.name == "nt", reason="Gradescope runs Linux")
@ran_here_then
def test_an_autograder_runs_beside_this_package(tmp_path):
    source = unpacked("autograder.zip", tmp_path / "source")
    write(tmp_path, {"submission/hours.py": solved_hours()})
    path = f"{Path(sys.executable).parent}:{os.defpath}"
    env = ENV | {"AUTOGRADER_ROOT": str(tmp_path), "PATH": path}
    subprocess.run(["bash", source / "run_autograder"], env=env, check=True, timeout=120)
    tests = json.loads((tmp_path / "results/results.json").read_bytes())["tests"]
    assert sum(test["score"] for test in tests) == 100
    assert "after_published" in {test["visibility"] for test in tests}


def test_an_autograder_can_be_replaced(tmp_path):
    path = shutil.copy(STORED / "autograder.zip", tmp_path)
    succeed("autograder", "scrabble", "--out", path)
    assert any(b"compute_score" in data for data in members(path).values())
