"""What a second run into the same folder keeps, and what an accident leaves alone."""

import json
import os
import shutil
from pathlib import Path

import pytest

from classroom.downloads import grade, records, scores, table, unzipped, worth, zipped
from support import snapshot, write
from week2.classroom.grading.checker import Checker
from week2.classroom.store.database import STORE
from week2.model import CannotCheck

pytestmark = pytest.mark.usefixtures("pretend")

OUT = Path("out")
CLASS = {"ada_1_901_hours.py": worth(100), "bo_2_902_hours.py": worth(40)}
ROSTER = "Student,ID,Section,Hours (7)\nPoints Possible,,,10\nAda,1,,\nBo,2,,\nCy Oh,3,,\n"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"roster.csv": ROSTER}))


def run(files, *flags, problem="hours"):
    Path("in.zip").write_bytes(zipped(files))
    grade(problem, "in.zip", "--out", OUT, *flags)


def test_only_keeps_the_other_rows_and_the_sheet(capsys):
    run(CLASS, "--roster", "roster.csv")
    before = records(OUT)
    run({"bo.py": worth(70), "ohcy_3_903_hours.py": worth(20)}, "--only", "bo", "--only", "Cy Oh")
    assert scores(OUT) == {"ada": "100", "bo": "70", "ohcy": "20"}
    assert records(OUT)["ada"] == before["ada"]
    assert [row[3] for row in table(OUT / "gradebook.csv")] == [
        "Hours (7)",
        "10.00",
        "10",
        "7",
        "2",
    ]
    assert set(unzipped((OUT / "feedback.zip").read_bytes())) == {*CLASS, "ohcy_3_903_hours.py"}
    assert sorted(os.listdir(OUT / "feedback")) == ["ada.txt", "bo.txt", "ohcy.txt"]
    assert (OUT / "code/bo/hours.py").read_text() == worth(70)
    assert b"worth 70" in (OUT / "report.html").read_bytes()
    assert "Warning" not in capsys.readouterr().out
    assert not (OUT / "earlier-1").exists()


def test_only_gives_a_namesake_a_row_of_their_own(capsys):
    def export(*works):
        files = {f"submission_{number}/hours.py": work for number, work in enumerate(works)}
        names = [f"submission_{n}: {{':submitters': [':name': Ann]}}" for n in range(len(works))]
        return files | {"submission_metadata.yml": "\n".join(names)}

    run(export(worth(10)))
    run(export(worth(10), worth(20), worth(30)), "--only", "Ann (2)")
    assert scores(OUT) == {"Ann (1)": "10", "Ann (2)": "20"}
    assert "not graded yet\n  Ann (3)\n" in capsys.readouterr().out


def test_a_regrade_tells_other_flags_and_never_the_seed(capsys, monkeypatch):
    monkeypatch.setattr("week2.cli.choose_cases", lambda assignment, _: assignment.problem)
    run(CLASS, "--private", "our-secret")
    run(CLASS, "--private", "our-secret", "--only", "bo")
    assert "Warning" not in capsys.readouterr().out
    run(CLASS, "--private", "another", "--strict", "--only", "2")
    assert "had another --private and --strict" in capsys.readouterr().out
    assert not any(b"our-secret" in data for data in snapshot(OUT).values())


@pytest.mark.parametrize(
    ("problem", "only", "cause"),
    [("hours", "adda", "the nearest is ada"), ("scrabble", "ada", "holds those of hours")],
)
def test_a_regrade_that_makes_no_sense_changes_nothing(problem, only, cause):
    run(CLASS)
    before = snapshot(OUT)
    with pytest.raises(CannotCheck, match=cause):
        run(CLASS, "--only", only, problem=problem)
    assert snapshot(OUT) == before


@pytest.mark.parametrize("problem", ["scrabble", "hours,scrabble"])
def test_a_run_on_other_problems_keeps_the_earlier_files(problem, capsys):
    run(CLASS)
    before = snapshot(OUT)
    run(CLASS, problem=problem)
    assert (OUT / "decisions.csv").read_bytes() == before.pop("decisions.csv")
    assert snapshot(OUT / "earlier-1") == before
    assert f"Kept the earlier files in {OUT / 'earlier-1'}" in capsys.readouterr().out


def test_a_sheet_that_was_edited_is_kept():
    run(CLASS)
    edited = (OUT / "grades.csv").read_bytes().replace(b"bo,40", b"bo,55")
    write(OUT, {"grades.csv": edited})
    run(CLASS | {"cy_3_903_hours.py": worth(0)})
    assert snapshot(OUT / "earlier-1") == {"grades.csv": edited}


@pytest.mark.parametrize("damage", [("{", "["), ("feedback/bo", "../bo"), ('"results"', '"x"')])
def test_damaged_results_are_not_built_on(damage):
    run(CLASS)
    write(OUT, {"results.json": (OUT / "results.json").read_text().replace(*damage)})
    damaged = (OUT / "results.json").read_bytes()
    run(CLASS, "--only", "ada")
    assert scores(OUT) == {"ada": "100", "bo": "40"}
    assert snapshot(OUT / "earlier-1") == {"results.json": damaged}


@pytest.mark.parametrize("name", ["grades.csv", "report.html"])
def test_with_a_file_open_nothing_is_replaced(name, monkeypatch):
    def replace(old, new):
        if OUT / name in (old, new):
            raise PermissionError(13, "Access is denied")
        os.rename(old, new)

    run(CLASS)
    before = snapshot(OUT)
    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(CannotCheck, match=rf"{name}.* close it.*unsaved-1"):
        run(CLASS | {"cy_3_903_hours.py": worth(20)})
    assert scores(OUT / "unsaved-1")["cy"] == "20"
    assert json.loads((OUT / "unsaved-1/results.json").read_bytes())["problem"] == "hours"
    shutil.rmtree(OUT / "unsaved-1")
    assert snapshot(OUT) | {STORE: b""} == before | {STORE: b""}
    assert not (OUT / "earlier-1").exists() and not (OUT / "code/cy").exists()


@pytest.mark.parametrize("error", [CannotCheck("the disk is full"), TypeError("a bug")])
def test_trouble_of_the_checkers_own_blames_no_student(error, monkeypatch):
    def check(grader, files, runner, check=Checker.run):
        if b"worth 40" in files["hours.py"]:
            raise error
        return check(grader, files, runner)

    monkeypatch.setattr(Checker, "run", check)
    run(CLASS)
    assert scores(OUT) == {"ada": "100", "bo": "not checked"}
    assert str(error) in records(OUT)["bo"]["note"]
    assert {result["passed"] for result in records(OUT)["bo"]["results"]} == {None}
    assert [row[0] for row in table(OUT / "gradebook.csv")[2:]] == ["ada"]
    assert list(unzipped((OUT / "feedback.zip").read_bytes())) == ["ada_1_901_hours.py"]
    with pytest.raises(CannotCheck, match="nothing was checked"):
        run(CLASS, "--only", "bo")


def test_odd_names_become_files_that_windows_takes():
    names = ["con", "AUX.x", "a?b", "a*b", "dot.", "Zoë", "zoë", "é" * 300, "a\033b"]
    run({f"{name}/hours.py": worth(100) for name in names})
    expected = ["con_", "AUX_.x", "a_b", "a_b (2)", "dot_", "Zoë", "zoë (2)", "é" * 50, "a_x1bb"]
    assert sorted(os.listdir(OUT / "code")) == sorted(expected)
    assert sorted(os.listdir(OUT / "feedback")) == sorted(f"{name}.txt" for name in expected)


@pytest.mark.parametrize("name", ["ohcy", "Cy Oh", "3"])
def test_work_sent_by_email_replaces_the_row_of_its_owner_on_the_roster(name):
    run({**CLASS, "ohcy_3_903_hours.pdf": ""}, "--roster=roster.csv")
    run({"Cy Oh.py": worth(70)}, "--only", name)
    assert scores(OUT) == {"ada": "100", "bo": "40", "ohcy": "70"}
    assert table(OUT / "gradebook.csv")[-1] == ["Cy Oh", "3", "", "7"]


def test_work_of_nobody_on_the_roster_needs_a_decision_until_the_roster_has_them():
    files = {**CLASS, "di_4_904_hours.py": worth(70)}
    run(files, "--roster=roster.csv")
    assert records(OUT)["di"]["note"] == "matches nobody on the roster"
    assert b"Not on the roster (1)" in (OUT / "report.html").read_bytes()

    Path("roster.csv").write_text(ROSTER + "Di,4,,\n")
    run(files, "--roster=roster.csv", "--only", "ada")
    assert records(OUT)["di"]["note"] == ""
    assert b"Not on the roster" not in (OUT / "report.html").read_bytes()
    assert table(OUT / "gradebook.csv")[-1] == ["Di", "4", "", "7"]
