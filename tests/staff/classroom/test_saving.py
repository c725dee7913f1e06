"""A grading folder stays whole under two runs at once, a kill and a full disk."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from classroom import tiny
from classroom.downloads import scores
from classroom.tiny import OUT, append, change, earning, run
from support import ENV, snapshot, write
from week2.classroom.outputs.publishing import MARKER
from week2.classroom.store.database import STORE, Store
from week2.classroom.store.locking import locked
from week2.model import CannotCheck

FIRST = {"ada/tiny.py": earning(4), "bo/tiny.py": earning(1)}
SECOND = {"bo/tiny.py": earning(3)}
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tiny.set_up(tmp_path))


def is_killed_at(step, work):
    """Do work in a process that dies at its step-th change to the folder, if it makes so many."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, 9)
        return status == 9
    steps = itertools.count()

    def die_in_time():
        if next(steps) == step:
            os._exit(9)

    def on_event(event, args):
        is_change = event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir")
        is_write = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
        if (is_change or is_write) and "out" in Path(str(args[0])).parts:
            die_in_time()

    def commit(store, real=Store.commit):
        die_in_time()
        real(store)
        die_in_time()

    try:
        sys.addaudithook(on_event)
        Store.commit = commit
        work()
        os._exit(0)
    finally:
        os._exit(1)


def outputs():
    return {name: data for name, data in snapshot(OUT).items() if not name.endswith(STORE)}


def edit():
    change("gradebook.csv", "ada,,100", "ada,,90")
    append("feedback/bo.txt", "See me.\n")
    write(OUT, {"grades.csv": "mine"})


@forks
@pytest.mark.parametrize(
    "kind",
    ["edits", *(pytest.param(one, marks=pytest.mark.slow) for one in ("first", "again", "other"))],
)
def test_after_a_kill_at_any_step_the_next_run_gives_what_an_unbroken_one_does(kind):
    def work():
        if kind == "other":
            run({"bo/small.py": earning(2)}, problem="./small")
        else:
            run(SECOND)

    def shown():
        return {name: data for name, data in outputs().items() if not name.startswith((".", STORE))}

    OUT.mkdir()
    if kind != "first":
        run(FIRST)
    if kind == "edits":
        edit()
    shutil.copytree(OUT, "before")
    old = shown()
    work()
    new = outputs()
    for step in itertools.count():
        shutil.rmtree(OUT)
        shutil.copytree("before", OUT)
        if not is_killed_at(step, work):
            break
        left = shown() | {"decisions.csv": b""}
        assert MARKER in left or left in [one | {"decisions.csv": b""} for one in (old, new)], step
        work()
        assert outputs() == new, step
    assert step > 10


def test_after_a_run_that_met_an_open_gradebook_its_old_grades_are_no_edits(monkeypatch):
    def replace(old, new):
        if OUT / "gradebook.csv" in (old, new):
            raise PermissionError(13, "Access is denied")
        os.rename(old, new)

    run(FIRST)
    edit()
    with monkeypatch.context() as patch, pytest.raises(CannotCheck, match="close it"):
        patch.setattr(os, "replace", replace)
        run(SECOND)
    run(SECOND)
    assert sorted(tiny.decisions()) == [["ada", "90", ""], ["bo", "", "See me."]]
    assert "bo,,75" in tiny.read("gradebook.csv")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Not a database" * 99,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"n < 4", b"n < 0"),
        lambda data: data.replace(b'"person":', b'"person"?'),
    ],
    ids=["other", "cut", "file", "record"],
)
def test_a_damaged_store_is_named_and_changes_nothing(damage):
    run(FIRST)
    before = snapshot(write(OUT, {STORE: damage((OUT / STORE).read_bytes())}))
    with pytest.raises(CannotCheck, match="is damaged"):
        run(SECOND)
    assert snapshot(OUT) == before


def test_two_regrades_at_once_both_count():
    run(dict.fromkeys(FIRST, earning(1)))
    write(Path("class"), dict.fromkeys(FIRST, earning(4)))
    command = [sys.executable, "-m", "week2", "grade", "./tiny", "class", "--out", "out", "--only"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "env": ENV}
    with locked(Path("out")):
        runs = [subprocess.Popen([*command, name], **pipes) for name in ("ada", "bo")]
        for one in runs:
            assert any("Waiting" in line for line in one.stderr)
    assert ["edited" in one.communicate()[0] for one in runs] == [False, False]
    assert scores(Path("out")) == {"ada": "100", "bo": "100"}
    assert list(Path("out").glob(".week2*")) == []


def test_a_folder_that_cannot_be_locked_is_graded_with_a_warning(monkeypatch, capsys):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    run(FIRST)
    assert scores(Path("out"))["ada"] == "100"
    assert "cannot be locked" in capsys.readouterr().err


def test_a_full_disk_is_named_and_the_earlier_results_stand(monkeypatch):
    run(FIRST)
    before, calls = snapshot(OUT), itertools.count()

    def fill_up(path, data, real=Path.write_bytes):
        if OUT in path.parents and next(calls) > 2:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(CannotCheck, match=r"to out: its disk is full.* earlier results stand"):
        run(SECOND)
    assert snapshot(OUT) == before
