"""A grading folder stays whole under two runs at once, a kill and a full disk."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from classroom.downloads import GOOD, grade, scores, unzipped, worth
from support import ENV, snapshot, write
from week2.classroom.store.locking import locked
from week2.model import CannotCheck

FIRST = {"ada/hours.py": worth(100), "bo/hours.py": worth(40), "cy/hours.py": worth(10)}
SECOND = {"ada/hours.py": worth(100), "bo/hours.py": worth(70), "di/hours.py": worth(20)}
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(files, *flags):
    shutil.rmtree("class", ignore_errors=True)
    grade("hours", write(Path("class"), files), "--out", "out", *flags)


def is_killed_at(step, work):
    """Do work in a process that dies before its step-th change to a file, if it makes so many."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, 9)
        return status == 9
    steps = itertools.count()

    def die_in_time(event, args):
        is_change = event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir")
        is_write = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
        if (is_change or is_write) and next(steps) == step:
            os._exit(9)

    try:
        sys.addaudithook(die_in_time)
        work()
        os._exit(0)
    finally:
        os._exit(1)


@forks
@pytest.mark.parametrize("is_edited", [pytest.param(False, marks=pytest.mark.slow), True])
def test_the_next_run_finishes_or_drops_a_save_that_is_killed_at_any_step(pretend, is_edited):
    run(FIRST)
    if is_edited:
        write(Path("out"), {"grades.csv": "mine"})
    shutil.copytree("out", "before")
    endings = set()
    for step in itertools.count():
        shutil.rmtree("out")
        shutil.copytree("before", "out")
        shutil.rmtree("class")
        write(Path("class"), SECOND)
        was_killed = is_killed_at(step, lambda: grade("hours", "class", "--out", "out"))
        run(SECOND, "--only", "ada")

        found, files = scores(Path("out")), snapshot(Path("out"))
        endings.add(tuple(found.values()))
        for name, report in unzipped(files["feedback.zip"]).items():
            score = found[name.removesuffix(".txt")]
            assert f"Score: {score}/100".encode() in report
            assert files[f"feedback/{name}"] == report
            assert f"worth {score}".encode() in files[f"code/{name[:-4]}/hours.py"]
        assert (b"mine" in files.values()) == is_edited
        assert list(Path("out").glob(".week2*")) == []
        if not was_killed:
            break
    assert endings == {("100", "40", "10"), ("100", "70", "20")}


@forks
def test_an_edit_after_a_kill_is_kept(pretend):
    run(FIRST)
    write(Path("class"), {"bo/hours.py": worth(70)})
    for step in itertools.count():
        assert is_killed_at(step, lambda: grade("hours", "class", "--out", "out"))
        if plans := list(Path("out").glob(".week2-*/plan.json")):
            break
    write(Path("out"), {"feedback/bo.txt": "See me."})
    os.utime("out/feedback/bo.txt", (0, plans[0].stat().st_mtime + 5))
    run(FIRST, "--only", "ada")
    assert Path("out/edited-1/feedback/bo.txt").read_text() == "See me."
    assert scores(Path("out"))["bo"] == "70"


def test_two_regrades_at_once_both_count():
    write(Path("class"), {"ada/hours.py": "", "bo/hours.py": ""})
    grade("hours", "class", "--out", "out")
    write(Path("class"), {"ada/hours.py": GOOD, "bo/hours.py": GOOD})
    command = [sys.executable, "-m", "week2", "grade", "hours", "class", "--out", "out", "--only"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "env": ENV}
    with locked(Path("out")):
        runs = [subprocess.Popen([*command, name], **pipes) for name in ("ada", "bo")]
        for one in runs:
            assert any("Waiting" in line for line in one.stderr)
    assert ["edited" in one.communicate()[0] for one in runs] == [False, False]
    assert scores(Path("out")) == {"ada": "100", "bo": "100"}
    assert list(Path("out").glob(".week2*")) == []


def test_a_folder_that_cannot_be_locked_is_graded_with_a_warning(pretend, monkeypatch, capsys):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    run(FIRST)
    assert scores(Path("out"))["ada"] == "100"
    assert "cannot be locked" in capsys.readouterr().err


@pytest.mark.parametrize("place", [(Path, "write_bytes"), (shutil, "copy2")])
def test_a_full_disk_is_named_and_the_earlier_results_stand(pretend, monkeypatch, place):
    run(FIRST)
    before, calls, real = snapshot(Path("out")), itertools.count(), getattr(*place)
    write(Path("class"), SECOND)

    def fill_up(*args):
        if next(calls) > 2:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*args)

    monkeypatch.setattr(*place, fill_up)
    with pytest.raises(CannotCheck, match=r"to out: its disk is full.* earlier results stand"):
        grade("hours", "class", "--out", "out")
    assert snapshot(Path("out")) == before
