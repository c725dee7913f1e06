"""Which verdicts the store gives back, and that its records come back whole."""

import sys
from dataclasses import replace
from pathlib import Path

import pytest

from classroom import tiny
from classroom.downloads import scores, unzipped
from classroom.tiny import OUT, earning, run
from support import snapshot, source, verdicts
from week2.classroom.grading.checker import Checker, basis_of
from week2.classroom.records import Flags, Origin, Settings
from week2.classroom.store.database import STORE, Checked, open_store
from week2.model import CannotCheck


@pytest.fixture(autouse=True)
def ran(tmp_path, monkeypatch):
    """Return the scripts that are run, which still happens."""
    monkeypatch.chdir(tiny.set_up(tmp_path))
    scripts = []

    def watch(checker, files, runner, real=Checker.run):
        scripts.append(files["tiny.py"].decode())
        return real(checker, files, runner)

    monkeypatch.setattr(Checker, "run", watch)
    return scripts


def test_only_new_work_is_run(ran):
    files = {"ada/tiny.py": earning(4), "bo/tiny.py": earning(1), "cy/tiny.py": earning(1)}
    run(files)
    run(files | {"ada/tiny.py": earning(3)})
    run()
    assert ran == [earning(4), earning(1), earning(3)]


@pytest.mark.parametrize(
    "script",
    [
        earning(4, "import not_installed"),
        earning(4, "from os import not_in_this_version"),
        "def has(n):\n    import not_installed\n",
        "def has(n):\n    while n == 3:\n        pass\n    return True\n",
    ],
)
def test_a_missing_import_and_a_time_out_are_run_again(script, ran):
    run({"ada/tiny.py": script}, "--timeout=0.3")
    run()
    assert ran == [script, script]


@pytest.mark.parametrize(("module", "runs"), [("click", 1), ("not_installed", 2)])
def test_only_runs_a_failing_classmate_again_just_if_a_module_was_missing(module, runs, ran):
    script = earning(2, f"import {module}")
    run({"ada/tiny.py": earning(4), "bo/tiny.py": script})
    run(None, "--only", "ada")
    assert ran.count(script) == runs
    run()
    assert ran.count(script) == runs + 1


def test_a_failure_of_the_checker_is_not_kept(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(CannotCheck, match="nothing was checked"):
        patch.setattr(Checker, "run", lambda *_: 1 / 0)
        run({"ada/tiny.py": earning(3)})
    run()
    assert scores(OUT) == {"ada": "75"}


def test_only_leaves_the_others_scores_when_the_checks_change(capsys):
    run({"ada/tiny.py": earning(2), "bo/tiny.py": earning(3)})
    Path("mended").mkdir()
    tiny.set_up(Path("mended"))
    Path("mended/tiny/public.py").write_text(
        tiny.PUBLIC.replace("NAME", "tiny").replace("[n]", "[n - 1]")
    )
    run(None, "--only", "ada", problem="mended/tiny")
    assert scores(OUT) == {"ada": "75", "bo": "75"}
    assert "other cases, flags or versions\n  bo\n" in capsys.readouterr().out
    run(problem="mended/tiny")
    assert scores(OUT) == {"ada": "75", "bo": "100"}


def test_a_kept_students_data_file_survives_a_change_of_flags(ran):
    script = earning('int(open("points.txt").read())')
    run({"ada/tiny.py": script, "ada/points.txt": "4"})
    run({"bo/tiny.py": earning(1)}, "--timeout=9")
    assert scores(OUT) == {"ada": "100", "bo": "25"}
    assert ran.count(script) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="programs are confined only on Linux")
def test_a_program_cannot_read_the_store():
    path = str((OUT / STORE).resolve())
    run({"bo/tiny.py": earning(1)})
    run({"ada/tiny.py": f"def has(n):\n    return bool(open({path!r}, 'rb').read())\n"})
    assert "PermissionError" in tiny.read("feedback/ada.txt")


def test_the_seed_is_in_no_file_and_new_work_needs_it():
    run({"ada/tiny.py": earning(4)}, "--private", "our-secret")
    run()
    files = snapshot(OUT)
    assert not any(
        b"our-secret" in one for one in (files | unzipped(files["feedback.zip"])).values()
    )
    with pytest.raises(CannotCheck, match="--private with the same seed"):
        run({"bo/tiny.py": earning(1)})
    assert snapshot(OUT) == files


@pytest.mark.parametrize("body", ["return 1 / 0", "return 3.25", "return ("])
def test_records_come_back_from_the_store_whole(body):
    guard = 'if __name__ == "__main__":'
    script = source("hours").replace(guard, f"def calc_hours(*given):\n    {body}\n\n\n{guard}")
    given = [replace(one, check=replace(one.check, cases=[])) for one in verdicts("hours", script)]
    assert any(one.failure for one in given)
    flags = Flags("abc", True, 2.5)
    checked = Checked(given, basis_of("checks", flags))
    settings = Settings(["hours"], flags, origins=(Origin("Zoë", "7,5", most=20, is_edit=True),))
    with open_store(Path()) as store:
        store.remember("hours", "files", checked, True)
        store.save_settings(settings)
        store.commit()
    with open_store(Path()) as store:
        assert (store.recall("hours", "files"), store.settings()) == (checked, settings)
