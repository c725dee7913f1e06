"""Grading a class: who is found, what is written, and what an accident leaves alone."""

import csv
import io
import json
import signal
import subprocess
import sys
import zipfile

import pytest

from support import ENV, edit, eventually, is_running, snapshot, source, week2, write
from week2.authoring.handout import assemble
from week2.catalog import ASSIGNMENTS

GOOD = source("hours")
HALF = edit("hours", "total / weeks", "total // weeks")  # Only step 1 passes: 40 points


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def grade(submissions, *args):
    """Return the rows of grades.csv by student, and the summary."""
    out = submissions.parent / "out"
    stdout, stderr, status = week2("grade", "hours", submissions, "--out", out, *args)
    assert status == 0, stderr
    with open(out / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}, stdout


def scores(rows):
    return {
        name: row["score"] if row["status"] == "graded" else row["status"]
        for name, row in rows.items()
    }


LAYOUTS = {
    "folders in a wrapper": (
        {
            "__MACOSX/class/._ada": "",
            "class/submission_metadata.yml": "",
            "class/ada/week 2/src/hours.py": GOOD,
            "class/ada/._hours.py": "",
            "class/ada/.git/hours.py": "",
            "class/ada/env/pyvenv.cfg": "",
            "class/ada/env/lib/hours.py": "",
            "class/bo/pyvenv.cfg": "",
            "class/bo/hours.py": HALF,
            "class/李 明/work.zip": zipped(
                {f"hours/{name}": data for name, data in assemble(ASSIGNMENTS["hours"]).items()}
                | {"hours/hours.py": GOOD}
            ),
            "class/cy/.git/config": "",
        },
        {"ada": "100", "bo": "40", "cy": "no script", "李 明": "100"},
    ),
    "canvas": (
        {
            "leeann_11_901_hours.py": HALF,
            "leeann_11_902_hours-2.py": HALF,
            "leeann_LATE_11_903_hours-10.py": GOOD,
            "leeann_12_904_hours.py": HALF,
            "ngbo_13_905_Hours (1)-1.py": "from helper import *\nmain()",
            "ngbo_13_906_helper-1.py": GOOD,
            "osei_14_907_hours.pdf": "",
            "ruiz_15_908_hours.zip": zipped({"hours.py": GOOD}),
        },
        {"leeann_11": "100", "leeann_12": "40", "ngbo": "100", "osei": "no script", "ruiz": "100"},
    ),
    "moodle": (
        {
            "Ana Díaz_21_assignsubmission_file_/hours.py": GOOD,
            "Ana Díaz_22_assignsubmission_file/hours.py": HALF,
            "Bo Ng_23_assignsubmission_file_hours.py": GOOD,
            "Bo Ng_23_assignsubmission_onlinetext_/onlinetext.html": "",
            "Cy_24_assignsubmission_onlinetext_/onlinetext.html": "",
        },
        {"Ana Díaz_21": "100", "Ana Díaz_22": "40", "Bo Ng": "100", "Cy": "no script"},
    ),
    "flat": (
        {
            "ada.py": GOOD,
            "Bo.b.PY": HALF,
            "cy.txt": "",
            "di.zip": zipped({"a/hours.py": GOOD}),
            "README.md": "",
        },
        {"ada": "100", "Bo.b": "40", "cy": "no script", "di": "100"},
    ),
    "a class of one": ({"ada/hours/hours.py": GOOD}, {"ada": "100"}),
    "a class of one, wrapped": ({"class/ada/hours.py": GOOD}, {"ada": "100"}),
}


@pytest.mark.parametrize("as_zip", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, as_zip, tmp_path):
    files, expected = LAYOUTS[layout]
    write(tmp_path / ("" if as_zip else "in"), {"in": zipped(files)} if as_zip else files)
    assert list(scores(grade(tmp_path / "in")[0]).items()) == list(expected.items())


def test_no_student_vanishes(tmp_path):
    corrupt = bytearray(zipped({"hours.py": GOOD}))
    corrupt[60] ^= 0xFF
    files = {
        "broken.zip": "not a zip",
        "case/Hours.py": GOOD,
        "copy/hours (1).py": GOOD,
        "corrupt.zip": bytes(corrupt),
        "escape.zip": zipped({"../hours.py": GOOD, "/hours.py": GOOD}),
        "huge.zip": zipped({"hours.py": GOOD, "data": bytes(100 * 2**20)}),
        "inside/final.py": GOOD,
        "many.zip": zipped({"hours.py": GOOD} | dict.fromkeys(map(str, range(10_000)), "")),
        "same/hours.py": GOOD,
        "same/again.zip": zipped({"hours.py": GOOD}),
        "two/hours.py": GOOD,
        "two/old/hours.py": HALF,
    }
    folder = write(tmp_path / "in", files)
    for name in ("empty", "link"):
        (folder / name).mkdir()
    (folder / "link/hours.py").symlink_to("../two/hours.py")
    (folder / "inside/hours.py").symlink_to("final.py")
    rows, summary = grade(folder)
    expected = {
        "broken": ("bad zip", "broken.zip is a broken zip"),
        "case": ("100", "graded Hours.py as hours.py"),
        "copy": ("100", "graded hours (1).py as hours.py"),
        "corrupt": ("unreadable", "hours.py is in a broken zip"),
        "empty": ("no script", "hours.py is missing"),
        "escape": ("no script", "would land outside the submission"),
        "huge": ("bad zip", "over 100 MB unpacked"),
        "inside": ("100", ""),
        "link": ("no script", "is a link that leaves the submission"),
        "many": ("bad zip", "over 10,000 files"),
        "same": ("100", ""),
        "two": ("several scripts", "two/hours.py, two/old/hours.py"),
    }
    assert scores(rows) == {name: score for name, (score, _) in expected.items()}
    for name, (score, note) in expected.items():
        assert note in rows[name]["note"]
        assert (f"\n  {name}: " in summary) == (score != "100")


def test_a_member_that_escapes_the_class_zip_is_reported(tmp_path):
    write(
        tmp_path,
        {"in.zip": zipped({"class/ada.py": GOOD, "class/bo.py": GOOD, "../x/evil.py": ""})},
    )
    rows, summary = grade(tmp_path / "in.zip")
    assert list(rows) == ["ada", "bo"]
    assert "Passed over: ../x/evil.py" in summary


def test_the_three_outputs_and_the_summary(tmp_path):
    files = {"=1+1.py": GOOD, "Zoë, Z/hours.py": HALF, "zoë, z.py": HALF, "a\033b.py": GOOD}
    before = snapshot(write(tmp_path / "in", files))
    summary = grade(tmp_path / "in", "--private", "9")[1]
    out = snapshot(tmp_path / "out")
    assert out["grades.csv"].decode() == (
        "\ufeffstudent,score,max_score,status,note,1. Total,2. Average\r\n"
        "'=1+1,100,100,graded,,40,60\r\n"
        "a\\x1bb,100,100,graded,,40,60\r\n"
        '"Zoë, Z",40,100,graded,,40,0\r\n'
        '"zoë, z",40,100,graded,,40,0\r\n'
    )
    check = ("check", "hours", tmp_path / "in/Zoë, Z", "--private", "9")
    assert (
        out["feedback/Zoë, Z.txt"].decode() == "hours: feedback for Zoë, Z\n\n" + week2(*check)[0]
    )
    students = json.loads(out["results.json"])["students"]
    assert students[2]["results"] == json.loads(week2(*check, "--format", "json")[0])["results"]
    assert students[3]["feedback"] == "feedback/zoë, z (2).txt"
    assert len(out) == 6
    assert "    100    2 ##\n" in summary
    assert "  40-49    2 ##\n" in summary
    assert "2 of 4  calc_hours returns the average (step 2. Average)" in summary
    assert snapshot(tmp_path / "in") == before


def test_runaways_change_no_other_row(tmp_path):
    runaways = {
        "loop.py": "def calc_hours(*_):\n    while True: pass",
        "hog.py": "def calc_hours(*_):\n    return [bytes(2**26) for _ in range(99)]",
        "crash.py": "import os\nos.abort()",
        "stray.py": "import os, time\nif not os.fork(): time.sleep(60)",
        "tidy.py": "import os, shutil\nshutil.rmtree(os.getcwd())",
    }
    rows = grade(
        write(tmp_path / "in", runaways | {"ada.py": GOOD, "zoe.py": HALF}), "--timeout", "1"
    )[0]
    assert scores(rows) == {name[:-3]: "0" for name in runaways} | {"ada": "100", "zoe": "40"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_process_and_keeps_earlier_results(number, tmp_path):
    grade(write(tmp_path / "in", {"ada.py": GOOD}))
    earlier = snapshot(tmp_path / "out")
    pids = tmp_path / "pids"
    spin = f"""
import os
open({str(pids)!r}, "w").write("%d %d" % (os.getpid(), os.getppid()))
while True: pass"""
    write(tmp_path / "in", {"ada.py": HALF, "bo.py": spin})
    (tmp_path / "scratch").mkdir()
    command = [
        sys.executable,
        "-m",
        "week2",
        "grade",
        "hours",
        "in",
        "--out",
        "out",
        "--timeout",
        "60",
    ]
    env = ENV | {"TMPDIR": str(tmp_path / "scratch")}
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=env,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        eventually(lambda: pids.exists() and pids.read_text())
        process.send_signal(number)
        assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 128 + number
    assert not any(is_running(int(pid)) for pid in pids.read_text().split())
    assert snapshot(tmp_path / "out") == earlier
    assert list((tmp_path / "scratch").iterdir()) == []


@pytest.mark.parametrize(
    ("submissions", "out", "cause"),
    [
        ("nowhere", "out", "does not exist"),
        ("empty", "out", "no submissions"),
        ("in/ada.py", "out", "neither a folder nor a zip"),
        ("in", "in/out", "inside the submissions"),
        ("in", "empty/README.md/out", "Not a directory"),
    ],
)
def test_status_2_when_the_class_is_not_graded(submissions, out, cause, tmp_path):
    before = snapshot(write(tmp_path, {"in/ada.py": GOOD, "empty/README.md": ""}))
    _, stderr, status = week2("grade", "hours", submissions, "--out", out, cwd=tmp_path)
    assert (cause in stderr, status, snapshot(tmp_path)) == (True, 2, before)
