"""Grading a class for real: what is written, and what a student's accident leaves alone."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

from classroom.downloads import GOOD, STARTER, grade, records, scores, table
from support import ENV, eventually, is_running, snapshot, week2, write
from week2 import cli
from week2.classroom.grading import checker as grading
from week2.model import CannotCheck, Check, Failure, Verdict

# Only step 1 is done: 40 points
HALF = GOOD.replace(
    "\nif __name__", "\ncalc_hours = lambda hours, _, kind: sum(hours) * (kind == 'T')\nif __name__"
)


def test_the_outputs_and_the_summary(tmp_path, capsys, monkeypatch):
    checked = []

    def check_files(problem, files, *args, check_files=grading.check_files, **options):
        checked.extend(files.values())
        return check_files(problem, files, *args, **options)

    monkeypatch.setattr(grading, "check_files", check_files)
    files = {"=1+1.py": GOOD, "bo/main.py": GOOD, "cy/a/hours.py": GOOD, "cy/b/hours.py": HALF}
    folder, out = write(tmp_path / "in", files | {"di.py": HALF, "ed/a": ""}), tmp_path / "out"
    (folder / "ed/hours.py").symlink_to("../di.py")
    before = snapshot(folder)
    grade("hours", folder, "--out", out, "--jobs", "3")
    tie = "several candidates: cy/a/hours.py scores 100, cy/b/hours.py scores 40"
    link = "hours.py is missing; ed/hours.py is a link that leaves the submission"
    assert table(out / "grades.csv") == [
        ["student", "score", "max_score", "status", "note", "1. Total", "2. Average"],
        ["'=1+1", "100", "100", "graded", "", "40", "60"],
        ["bo", "100", "100", "graded", "graded main.py as hours.py", "40", "60"],
        ["cy", "0", "100", "several scripts", tie, "0", "0"],
        ["di", "40", "100", "graded", "", "40", "0"],
        ["ed", "0", "100", "no script", link, "0", "0"],
    ]
    assert sorted(checked) == sorted([GOOD.encode(), HALF.encode()])
    bo = records(out)["bo"]
    assert (bo["path"], bo["renamed"], bo["code"]) == ("bo/main.py", True, "code/bo/hours.py")
    assert bo["python"].startswith("{}.{}".format(*sys.version_info))
    assert snapshot(out / "code")["bo/hours.py"] == GOOD.encode()
    assert snapshot(folder) == before

    summary = capsys.readouterr().out
    for part in ("    100    2 ##\n", "  40-49    1 #\n", "Top causes", f"  cy: {tie}\n"):
        assert part in summary
    with pytest.raises(SystemExit):
        cli.week2.main(["check", "hours", str(folder / "di.py"), "--format", "json"])
    assert records(out)["di"]["results"] == json.loads(capsys.readouterr().out)["results"]


def test_a_second_process_reuses_the_verdicts_on_a_known_mistake(tmp_path):
    folder = write(tmp_path / "in", {"ada.py": GOOD.replace(" / ", " // ")})
    out = tmp_path / "out"
    assert week2("grade", "hours", folder, "--out", out)[2] == 0
    first = records(out)["ada"]
    assert 0 < first["score"] < 100
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(grading, "check_files")
        grade("hours", folder, "--out", out)
    assert records(out)["ada"] == first


def test_strict_and_the_hint_on_a_newer_python_reach_the_row(tmp_path, monkeypatch):
    def check_files(_problem, _files, _runner, strict, step):
        failure = Failure("no", "try Python 3.12", id="newer_python", credit=0 if strict else 0.9)
        return [Verdict(Check("one", "one", 5, []), "1. All", failure)]

    monkeypatch.setattr(grading, "check_files", check_files)
    for flags, score in (([], "4.5"), (["--strict"], "0")):
        grade("hours", write(tmp_path / "in", {"ada.py": "x"}), "--out", tmp_path / "out", *flags)
        row = table(tmp_path / "out/grades.csv")[1]
        assert row == ["ada", score, "5", "graded", "try Python 3.12", score]


def test_a_teachers_folder_in_a_set(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"in/ada/own.py": GOOD, "in/bo/hours.py": STARTER}))
    cli.week2.main(["new", "own", "--from", "hours", "--out", "."], standalone_mode=False)
    script = cli.find("./own").script
    Path("in/ada/own.py").rename(f"in/ada/{script}")
    grade("./own,scrabble", "in", "--out", "out")
    assert table("out/gradebook.csv")[1] == ["ada", "", "100", "200"]


def test_runaways_change_no_other_row(tmp_path):
    runaways = {
        "loop.py": "def calc_hours(*_):\n    while True: pass",
        "crash.py": "import os\nos.abort()",
        "stray.py": "import os, time\nif not os.fork(): time.sleep(60)",
        "tidy.py": "import os, shutil\nshutil.rmtree(os.getcwd())",
    }
    folder = write(tmp_path / "in", runaways | {"zoe.py": GOOD})
    grade("hours", folder, "--out", tmp_path / "out", "--timeout", "0.3")
    assert scores(tmp_path / "out") == {name[:-3]: "0" for name in runaways} | {"zoe": "100"}


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    return children + [inner for child in children for inner in descendants(child)]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the processes in /proc")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interruption_leaves_no_process_and_keeps_earlier_results(name, tmp_path):
    number = getattr(signal, name)
    spin = "open('spinning', 'w').close()\nwhile True: pass"
    write(tmp_path, {"in/ada.py": spin, "out/grades.csv": "earlier"})
    (tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "week2", "grade", "hours", "in", "--out", "out", "--timeout", "20"],
        cwd=tmp_path,
        env=ENV | {"TMPDIR": str(tmp_path / "scratch")},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        try:
            eventually(lambda: list((tmp_path / "scratch").rglob("spinning")))
            started = descendants(process.pid)
        finally:
            process.send_signal(number)
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 128 + number
    assert started and not any(map(is_running, started))
    assert snapshot(tmp_path / "out") == {"grades.csv": b"earlier"}
    assert list((tmp_path / "scratch").iterdir()) == []


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("hours nowhere --out out", "does not exist"),
        ("hours empty --out out", "no submissions in empty. Passed over: README.md"),
        ("hours empty/README.md --out out", "neither a folder nor a zip"),
        ("hours in --out in/out", "inside the submissions"),
        ("hours code --out .", "holds the submissions"),
        ("hours in --out empty/README.md/out", "Not a directory"),
        ("hours in --out out --column x", "give --roster too"),
        ("hours,hours in --out out", "two problems of one name"),
        ("hours, in --out out", "an empty name"),
    ],
)
def test_a_class_that_is_not_graded(args, cause, tmp_path, monkeypatch):
    files = {"in/ada.py": GOOD, "code/ada.py": GOOD, "empty/README.md": ""}
    before = snapshot(write(tmp_path, files))
    monkeypatch.chdir(tmp_path)
    with pytest.raises((CannotCheck, OSError, click.UsageError), match=cause):
        grade(*args.split())
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("error", [CannotCheck("x"), KeyError("x"), BrokenPipeError(32, "x")])
def test_no_error_exits_as_a_failing_student_does(error, monkeypatch):
    def fail(*_):
        raise error

    monkeypatch.setattr(cli, "choose_cases", fail)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "argv", ["week2", "check", "hours"])
    with pytest.raises(SystemExit, match="2"):
        cli.main()
