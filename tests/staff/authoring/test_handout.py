"""A handout checks work by itself, and writing one destroys nothing."""

import json
import os
import re
import shutil
import zipfile
from dataclasses import replace

import pytest

from support import check50, edit, python, snapshot, write
from week2.authoring.handout import write_handouts
from week2.authoring.starter import make_starter
from week2.catalog import ASSIGNMENTS
from week2.engine.process.confinement import landlock_version
from week2.engine.runner import Runner
from week2.engine.shared.files import scan, walk
from week2.explain.report import to_text
from week2.explain.verdicts import check_directory
from week2.model import CannotCheck


def test_a_handout_gives_the_verdicts_of_week2_with_nothing_installed(folder, tmp_path):
    assignment = folder.load()
    [handout] = write_handouts([assignment], tmp_path / "my clåss 二", False, False)
    work = make_starter(assignment, solved=[1, 2]).replace(".lower()", "")
    write(handout, {"letters.py": work})
    with Runner() as runner:
        report = to_text(check_directory(replace(assignment.problem, solution=""), handout, runner))
    assert "counted as different letters" in report
    assert report.endswith("Score: 50/100\n")

    blockers = {f"{module}.py": "raise ImportError" for module in ("click", "check50", "week2")}
    blocked = str(write(tmp_path / "path", blockers))
    assert python("checks", cwd=handout, PYTHONPATH=blocked) == (report, "", 1)
    results = json.loads(check50("checks", handout, "-o", "json")[0])["results"]
    assert sum(result["data"]["points"] for result in results) == 50


def test_a_zip_holds_the_handout_and_nothing_that_is_kept_back(folder, tmp_path):
    write(folder.path, {"lists/words.txt": "word", "notes.txt": "for staff"})
    folder.edit("public.py", "data=[]", 'data=["lists/words.txt"]')
    [handout] = write_handouts([folder.load()], tmp_path / "out", False, False)
    files = snapshot(handout)
    assert set(files) == {
        "letters.py",
        "README.md",
        "lists/words.txt",
        "checks/.cs50.yml",
        "checks/__main__.py",
        "checks/answers.json",
        "checks/checks.py",
        "checks/public.py",
        "checks/test_letters.py",
        "checks/week2.zip",
    }
    with zipfile.ZipFile(handout / "checks/week2.zip") as machinery:
        rooms = {path.split("/")[1] for path in machinery.namelist()}
    assert rooms == {"__init__.py", "model.py", "engine", "explain"}

    [zipped] = write_handouts([folder.load()], tmp_path / "out", True, False)
    with zipfile.ZipFile(zipped) as archive:
        assert {member.date_time for member in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        archive.extractall(tmp_path / "unzipped")
    assert snapshot(tmp_path / "unzipped/letters") == files


def test_nothing_is_overwritten_without_force(folder, tmp_path):
    mine = {"letters/letters.py": b"mine", "letters/notes.txt": b"keep"}
    out = write(tmp_path / "out", mine)
    with pytest.raises(CannotCheck, match=r"already exists: .*letters"):
        write_handouts([ASSIGNMENTS["hours"], folder.load()], out, False, False)
    assert snapshot(out) == mine

    write_handouts([folder.load()], out, False, True)
    assert b"TODO" in snapshot(out)["letters/letters.py"]
    assert snapshot(out)["letters/notes.txt"] == b"keep"


def test_force_removes_the_machinery_of_an_earlier_handout(folder, tmp_path):
    write(tmp_path / "old/letters/checks", {"week2/engine/child.py": "", "checks.py": ""})
    for out in ("old", "new"):
        write_handouts([folder.load()], tmp_path / out, False, True)
    assert snapshot(tmp_path / "old") == snapshot(tmp_path / "new")
    assert not (tmp_path / "old/letters/checks/week2").exists()


def test_a_handout_that_is_handed_in_whole_shows_only_the_students_files(tmp_path):
    [handout] = write_handouts([ASSIGNMENTS["scrabble"]], tmp_path, False, False)
    assert python("checks", cwd=handout)[2] == 1
    assert len(snapshot(handout)) <= 10
    assert [name for name, _ in walk(scan(handout))] == ["README.md", "scrabble.py"]


def test_the_cleaner_starts_from_the_zip(tmp_path):
    [handout] = write_handouts([ASSIGNMENTS["scrabble"]], tmp_path / "clåss 1", False, False)
    scratch = write(tmp_path / "scratch", {"left.txt": ""})
    code = "from week2.engine.process.starting import *; Cleaner(sys.argv[1]).communicate()"
    assert python("-c", code, scratch, cwd=handout, PYTHONPATH="checks/week2.zip")[2] == 0
    assert not scratch.exists()


@pytest.mark.parametrize("fork", [True, False])
def test_a_case_runs_from_the_zip_and_cannot_read_the_checks(fork, tmp_path):
    [handout] = write_handouts([ASSIGNMENTS["scrabble"]], tmp_path / "clåss 1", False, False)
    student = f"open({str(handout / 'checks/public.py')!r})".encode()
    code = f"""
from week2.engine.runner import Runner
from week2.model import Case
with Runner(fork={fork}) as runner:
    print(runner.run("main.py", {{"main.py": {student!r}}}, Case()).message)
"""
    paths = os.pathsep.join([str(handout / "checks/week2.zip"), str(handout)])
    stdout, stderr, _ = python("-c", code, cwd=handout, PYTHONPATH=paths)
    assert (stderr, "PermissionError" in stdout) == ("", bool(landlock_version()))


def test_force_spares_an_assignments_folder(folder, tmp_path):
    shutil.copytree(folder.path, tmp_path / "scrabble")
    shutil.copytree(ASSIGNMENTS["hours"].home, tmp_path / "hours")
    before = snapshot(tmp_path)
    for assignment in (folder.load(), ASSIGNMENTS["scrabble"], ASSIGNMENTS["hours"]):
        with pytest.raises(CannotCheck, match="finished script"):
            write_handouts([assignment], tmp_path, False, True)
    assert snapshot(tmp_path) == before


def test_two_assignments_of_one_name_are_refused(folder, tmp_path):
    folder.path = folder.path.rename(tmp_path / "hours")
    with pytest.raises(CannotCheck, match="two assignments"):
        write_handouts([ASSIGNMENTS["hours"], folder.load()], tmp_path / "out", False, False)


@pytest.mark.parametrize("ending", ["", "\n("], ids=["runs", "does not compile"])
def test_pytest_has_the_verdict_of_each_check(ending, folder, tmp_path):
    folder.edit("public.py", "data=[]", 'data=[], forbids=["eval"]')
    assignment = folder.load()
    [handout] = write_handouts([assignment], tmp_path / "out", False, False)
    work = make_starter(assignment, solved=[1, 2]).replace(".lower()", "") + ending
    write(handout, {"letters.py": work})
    with Runner() as runner:
        verdicts = check_directory(assignment.problem, handout, runner)
    words = {True: "PASSED", False: "FAILED", None: "SKIPPED"}
    stdout, _, status = python("-m", "pytest", "-v", cwd=handout)
    found = re.findall(r"(?m)^checks.test_letters.py::test_check\[(\w+)\] (\w+)", stdout)
    assert (found, status) == ([(one.check.name, words[one.passed]) for one in verdicts], 1)
    assert [name for name, _ in walk(scan(handout))] == ["README.md", "letters.py"]


def test_running_checks_py_ends_with_the_failure_to_work_on(tmp_path):
    [handout] = write_handouts([ASSIGNMENTS["no-vowels"]], tmp_path, False, False)
    write(handout, {"no-vowels.py": edit("no-vowels", '"6"', '"5"')})
    stdout, stderr, status = python(handout / "checks/checks.py", cwd=tmp_path)
    ending = stdout.rpartition("\n\n")[2].splitlines()
    assert (ending[0].startswith("Next: "), stderr, status) == (True, "", 1)
    assert len(ending) <= 14


@pytest.mark.parametrize("damage", ["missing", "cut", "changed"])
def test_a_damaged_zip_says_to_fetch_the_handout_again(damage, tmp_path):
    [handout] = write_handouts([ASSIGNMENTS["hours"]], tmp_path, False, False)
    path = handout / "checks/week2.zip"
    data = path.read_bytes()
    path.write_bytes(
        data[:9000] if damage == "cut" else data.replace(b"TIMEOUT = 2", b"TIMEOUT = 0")
    )
    if damage == "missing":
        path.unlink()
    commands = ["checks", "checks/checks.py", "-m pytest", "-m check50 --dev checks"]
    for command in commands:
        stdout, stderr, status = python(*command.split(), cwd=handout)
        assert "Fetch the handout again" in stdout + stderr
        assert ("Traceback" in stdout + stderr, status) == (False, 2)
