"""Grading with a check50 pack."""

import json
import os
import re
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import pytest

from classroom.downloads import records, scores, unzipped, zipped
from classroom.sample_packs import DOUBLE, OWN_TEST, PROMPTS, PYTEST, STYLES, TALLY
from support import ENV, ROOT, check50, eventually, snapshot, source, week2, write
from week2.engine.process.confinement import landlock_version

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="check50 does not run there")


def one_check(body, files="!require work.py"):
    code = f"import check50, os, time\n@check50.check()\ndef only():\n    {body}\n"
    return {".cs50.yml": f"check50:\n  files:\n    - {files}\n", "__init__.py": code}


RUNS_WORK = one_check('check50.run("python3 work.py").exit(0)')


def grade(tmp_path, pack, files, *flags):
    write(tmp_path / "pack", pack)
    write(tmp_path / "class", files)
    return week2("grade", "pack", "class", "--out", "out", *flags, cwd=tmp_path)


def passes(entry):
    return [result["passed"] for result in entry["results"]]


def class_of(work):
    return {f"{who}/{name}": text for who, (own, _) in work.items() for name, text in own.items()}


@pytest.mark.parametrize("style", STYLES)
def test_each_style_gives_the_verdicts_that_are_due(tmp_path, style):
    pack, work = STYLES[style]
    assert grade(tmp_path, pack, class_of(work))[2] == 0
    found = records(tmp_path / "out")
    for who, (_, due) in work.items():
        assert (found[who]["status"], passes(found[who])) == ("graded", due)
        assert found[who]["score"] == pytest.approx(100 * due.count(True) / len(due))
    assert snapshot(tmp_path / "pack").keys() == pack.keys()


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_names_and_verdicts_are_check50s_own(tmp_path, style, monkeypatch):
    pack, work = STYLES[style]
    grade(tmp_path, pack, class_of(work))
    for who, entry in records(tmp_path / "out").items():
        own_pack = write(tmp_path / f"pack-{who}", pack)
        theirs = json.loads(check50(own_pack, tmp_path / "class" / who, "-o", "json")[0])
        ours, real = (
            [(one["name"], one["passed"], one["dependency"]) for one in side["results"]]
            for side in (entry, theirs)
        )
        assert ours == real


def test_check_reports_on_one_student(tmp_path):
    write(tmp_path, {"work/double.py": "print(int(input('n: ')))", "mine.py": DOUBLE})
    pack = write(tmp_path / "pack", PROMPTS)
    out, _, status = week2("check", pack, tmp_path / "work")
    assert status == 1
    assert ":( doubles 21\n" in out
    assert ':| doubles -4\n    not run, because "doubles 21" did not pass\n' in out
    assert out.endswith("Score: 50/100\n")
    assert week2("check", pack, tmp_path / "mine.py")[2] == 0


def test_a_missing_file_is_named_and_every_file_is_kept(tmp_path):
    files = {"ada/tally.py": TALLY, "bob/work/tally.py": TALLY, "bob/work/test_tally.py": OWN_TEST}
    grade(tmp_path, PYTEST, files | {"bob/work/diary.txt": "private"})
    ada = records(tmp_path / "out")["ada"]
    assert (ada["status"], ada["note"]) == ("no script", "test_tally.py is missing")
    assert passes(ada) == [None, None]
    assert set(snapshot(tmp_path / "out/code")) == {"bob/tally.py", "bob/test_tally.py"}


def test_canvas_names_in_another_language_and_a_regrade(tmp_path):
    pack = one_check(
        'check50.run("cat a.c b.h").stdout("right")', "!require a.c\n    - !require b.h"
    )
    files = {
        "kingada_101_9001_a-1.c": "right",
        "kingada_101_9002_b.h": "",
        "raybob_102_9003_a.c": "wrong",
        "raybob_102_9004_b (1).h": "",
    }
    assert grade(tmp_path, pack, files)[0].startswith("Canvas, 2 students")
    assert scores(tmp_path / "out") == {"kingada": "100", "raybob": "0"}

    # Work sent by email differs in its second file alone, and outlasts the next full run
    write(tmp_path, {"mail/raybob/a.c": "wrong", "mail/raybob/b.h": "right"})
    week2("grade", "pack", "mail", "--out", "out", "--only", "raybob", cwd=tmp_path)
    grade(tmp_path, pack, files)
    assert scores(tmp_path / "out") == {"kingada": "100", "raybob": "100"}

    pack["__init__.py"] = pack["__init__.py"].replace("right", "wrong")
    grade(tmp_path, pack, files)
    assert scores(tmp_path / "out") == {"kingada": "0", "raybob": "100"}


def test_a_set_mixes_a_pack_with_an_assignment(tmp_path):
    write(tmp_path / "double", PROMPTS)
    files = {
        "ada.zip": zipped({"double.py": DOUBLE, "hours.py": source("hours")}),
        "bob/hours.py": source("hours"),
    }
    write(tmp_path / "class", files)
    week2("grade", "hours,double", "class", "--out", "out", "--private", "x", cwd=tmp_path)
    assert scores(tmp_path / "out/double") == {"ada": "100", "bob": "no script"}
    assert records(tmp_path / "out/double")["bob"]["left_out"]
    assert "Total: 200/200" in str(unzipped((tmp_path / "out/feedback.zip").read_bytes()))


@pytest.mark.parametrize(
    "files", ['[!exclude "*", !include "*.py", !require work.py]', '[!include "*.py"]', "[]"]
)
def test_in_a_set_a_pack_takes_no_other_problems_work_for_its_own(tmp_path, files):
    write(tmp_path / "pack", RUNS_WORK | {".cs50.yml": f"check50:\n  files: {files}"})
    hours = source("hours")
    write(
        tmp_path, {"class/ada/work.py": "", "class/bo/hours.py": hours, "late/ada/hours.py": hours}
    )
    for download in (["class"], ["late", "--only", "ada"]):
        week2("grade", "hours,pack", *download, "--out", "out", cwd=tmp_path)
    grades = {name: entry["grade"] for name, entry in records(tmp_path / "out/pack").items()}
    assert grades == {"ada": 200, "bo": 100}


def test_a_misnamed_file_is_pointed_out(tmp_path):
    pack = one_check("pass", '!include "*.py"\n    - !require jar.py\n    - !require test_jar.py')
    grade(tmp_path, pack, {"ada/Jar.py": "", "bo/jar.py": "", "bo/Test_jar.py": ""})
    found = records(tmp_path / "out")
    assert "the nearest is Jar.py" in found["ada"]["note"]
    assert found["bo"]["note"] == "test_jar.py is missing; the nearest is Test_jar.py"
    assert "copy of jar.py and test_jar.py." in (tmp_path / "out/feedback/bo.txt").read_text()


@pytest.mark.parametrize("name", ["jar.py", "test_jar.py"])
def test_a_required_file_in_a_damaged_zip_is_unreadable(tmp_path, name):
    pack = one_check("pass", "!require jar.py\n    - !require test_jar.py")
    whole = zipped({"jar.py": "jar.py", "test_jar.py": "test_jar.py"})
    checksum = zlib.crc32(name.encode()).to_bytes(4, "little")
    grade(tmp_path, pack, {"ada.zip": whole, "bo.zip": whole.replace(checksum, bytes(4))})
    found = records(tmp_path / "out")
    assert (found["ada"]["status"], found["bo"]["status"]) == ("graded", "unreadable")
    assert f"bo.zip/{name} is in a broken zip" in found["bo"]["note"]


def test_the_manuals_pack_gives_pytests_reason(tmp_path):
    manual = (ROOT / "tests/manual/packs.md").read_text()
    pack = dict(re.findall(r"(?s)`jar/(\S+)`:\n\n```\w+\n(.*?)```", manual))
    pack["test_jar.py"] = "import jar\ndef test_deposit():\n    assert jar.size + 1 == 3"
    grade(tmp_path, pack, {"ada/jar.py": "size = 2", "bo/jar.py": "size = 5"})
    assert scores(tmp_path / "out") == {"ada": "100", "bo": "0"}
    assert "assert (5 + 1) == 3" in (tmp_path / "out/feedback/bo.txt").read_text()


def test_students_are_grouped_by_the_first_failure_and_its_reason(tmp_path):
    files = {
        f"{who}/work.py": f"exit({n}) # {who}" for who, n in zip("abc", (3, 3, 4), strict=True)
    }
    out = grade(tmp_path, RUNS_WORK, files)[0]
    assert '2 students fail "only" in the same way: expected exit code 0, not 3' in out


@pytest.mark.parametrize(
    ("pack", "named"),
    [
        (PROMPTS | {".cs50.yml": "check50:\n  dependencies: [No-Such>=2, pytest]"}, "No-Such;"),
        (PROMPTS | {"__init__.py": "import no_such_module"}, "no_such_module"),
        (PROMPTS | {"__init__.py": "def ("}, "SyntaxError"),
        (PROMPTS | {"__init__.py": ""}, "no checks"),
        (PROMPTS | {".cs50.yml": "check50: ["}, ".cs50.yml"),
    ],
)
def test_what_a_pack_lacks_is_named_before_anybody_is_graded(tmp_path, pack, named):
    _, error, status = grade(tmp_path, pack, {"ada/double.py": DOUBLE})
    assert status == 2
    assert named in error
    assert "Traceback" not in error
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("fault", "named"),
    [("os._exit(1)", "BrokenProcessPool"), ("time.sleep(50)", "--timeout"), ("1 / 0", "ZeroDiv")],
)
def test_a_failure_of_check50_is_no_score(tmp_path, fault, named):
    pack = one_check(f'{fault} if open("work.py").read() == "bad" else None')
    grade(tmp_path, pack, {"ada/work.py": "bad", "bob/work.py": "good"}, "--timeout", "0.2")
    ada = records(tmp_path / "out")["ada"]
    assert ada["status"] == "not checked"
    assert named in ada["note"]
    assert scores(tmp_path / "out") == {"ada": "not checked", "bob": "100"}


def test_a_pack_may_import_its_sibling(tmp_path):
    write(tmp_path / "less", PROMPTS)
    code = "import check50\nless = check50.import_checks('../less')\nfrom less import *\n"
    grade(tmp_path, PROMPTS | {"__init__.py": code}, {"ada/double.py": DOUBLE})
    assert scores(tmp_path / "out") == {"ada": "100"}


def test_our_own_packs_are_packs_too(tmp_path):
    write(tmp_path, {"hours.py": source("hours")})
    assert week2("check", ROOT / "tests/checks/hours", tmp_path)[0].endswith("Score: 100/100\n")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands orphans over")
def test_no_process_is_left_behind(tmp_path):
    mark = f"99.{os.getpid()}"  # A run may have process ids of its own
    program = f"import subprocess\nsubprocess.Popen(['sleep', '{mark}'], start_new_session=True)"
    grade(tmp_path, one_check('check50.run("python3 work.py &>p").exit(0)'), {"a/work.py": program})
    assert scores(tmp_path / "out") == {"a": "100"}
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            assert mark.encode() not in (path / "cmdline").read_bytes()


def test_a_checker_that_is_killed_leaves_no_run_behind(tmp_path):
    write(tmp_path, {"work.py": "", "temporary/kept": ""})
    write(tmp_path / "pack", one_check('open(os.environ["HOME"] + "/began", "w"); time.sleep(50)'))
    temporary = tmp_path / "temporary"
    command = [sys.executable, "-m", "week2", "check", "pack", "work.py"]
    with subprocess.Popen(command, cwd=tmp_path, env=ENV | {"TMPDIR": str(temporary)}) as checker:
        eventually(lambda: any(temporary.glob("*/work/began")))
        checker.kill()
    eventually(lambda: not any(temporary.glob("*/work")))


@pytest.mark.skipif(sys.platform != "linux", reason="counts processes in /proc")
def test_a_run_with_too_many_processes_is_halted(tmp_path):
    pack = one_check('check50.run("for n in {1..210}; do sleep 40 & done; wait").exit(timeout=40)')
    grade(tmp_path, pack, {"ada/work.py": ""})
    assert "over 200 processes" in records(tmp_path / "out")["ada"]["note"]


@pytest.mark.skipif(not landlock_version(), reason="this system has no Landlock")
def test_work_reaches_no_classmate_and_cannot_change_the_pack(tmp_path):
    files = {
        "ada/work.py": "",
        "bob/work.py": f"open({str(tmp_path / 'class/ada/work.py')!r})",
        "cyd/work.py": f"open({str(tmp_path / 'pack/__init__.py')!r}, 'w')",
    }
    grade(tmp_path, RUNS_WORK, files)
    assert scores(tmp_path / "out") == {"ada": "100", "bob": "0", "cyd": "0"}


@pytest.mark.parametrize(
    "command", [["verify"], ["check", "--step", "1"], ["check", "--private=x"]]
)
def test_what_needs_an_assignment_refuses_a_pack(tmp_path, command):
    _, error, status = week2(*command, write(tmp_path, PROMPTS))
    assert status == 2
    assert "check50 pack" in error
