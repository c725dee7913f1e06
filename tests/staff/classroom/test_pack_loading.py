"""A pack loads as under check50, and its run shows what the machine lacks and hides the seed."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

from classroom.downloads import records, scores
from classroom.sample_packs import DOUBLE, PROMPTS
from support import source, week2, write
from week2.catalog.packs import open_pack
from week2.classroom.grading.packs.running import own_proc
from week2.engine.process.confinement import landlock_version

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="check50 does not run there")

CONFIG, CHECKS = PROMPTS[".cs50.yml"], PROMPTS["__init__.py"]
IMPORTS = "import check50\ncheck50.import_checks('../{0}')\nfrom {1} import {2}\n"
OWN_RUN = "def run(word):\n    return word\nrun('nonsense')\n"
MARKER = "  dependencies: ['no-such; python_version < \"3\"']\n"
CLASS = {"class/ada/double.py": DOUBLE, "class/bob/double.py": DOUBLE.replace("2 *", "3 *")}


def pack_in(folder, checks, config=CONFIG):
    return {f"{folder}/.cs50.yml": config, f"{folder}/__init__.py": checks}


def one_check(body, config=CONFIG):
    checks = f"import check50, check50.c, subprocess\n@check50.check()\ndef only():\n    {body}\n"
    return pack_in("pack", checks, config)


def grade(tmp_path, files):
    write(tmp_path, files)
    week2("grade", "pack", "class", "--out", "out", cwd=tmp_path)
    return scores(tmp_path / "out")


KINDS = {
    "its own run": pack_in("pack", OWN_RUN + CHECKS),
    "checks elsewhere": {
        "pack/.cs50.yml": CONFIG + "  checks: ../shared/my.py\n",
        "shared/my.py": CHECKS,
    },
    "a marker": pack_in("pack", CHECKS, CONFIG + MARKER),
    "an import within an import": pack_in("pack", IMPORTS.format("deep/more", "more", "*"))
    | pack_in("deep/more", IMPORTS.format("less", "less", "*"))
    | pack_in("less", CHECKS),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_pack_grades(tmp_path, kind):
    assert grade(tmp_path, KINDS[kind] | CLASS) == {"ada": "100", "bob": "50"}


def test_a_check_that_is_imported_without_its_dependency_does_not_count(tmp_path):
    files = pack_in("pack", IMPORTS.format("less", "less", "exists, negative")) | pack_in(
        "less", CHECKS
    )
    assert grade(tmp_path, files | CLASS) == {"ada": "100", "bob": "100"}


def test_a_mismatch_of_bytes_leaves_a_score(tmp_path):
    body = 'if b"3" in (got := open("double.py", "rb").read()): raise check50.Mismatch(b"2", got)'
    assert grade(tmp_path, one_check(body) | CLASS) == {"ada": "100", "bob": "0"}


@pytest.mark.parametrize("body", ['check50.c.compile("h" + "i.c")', 'check50.exists("hi.c")'])
def test_a_pack_with_a_wildcard_shows_which_file_it_wants(tmp_path, body):
    write(tmp_path, one_check(body, 'check50:\n  files: [!include "*.c"]'))
    assert open_pack(tmp_path / "pack").facts.mentioned == ["hi.c"]


@pytest.mark.parametrize(
    "body",
    [
        'check50.run("no_" + "such x 2>/dev/null").exit(0)',
        'check50.run("cd . && no_such | cat").stdout("42")',
        'check50.run("env no_such").exit(0)',
        'check50.c.compile("hi.c", cc="no_such")',
        'check50.include("go.sh"); check50.run("sh go.sh").exit(0)',
        'subprocess.run(["no_such"])',
        pytest.param(
            'check50.include("Makefile"); check50.run("make").exit(0)',
            marks=pytest.mark.skipif(not shutil.which("make"), reason="needs make"),
        ),
    ],
)
def test_a_program_that_the_machine_lacks_gives_no_score(tmp_path, body):
    files = {
        "pack/go.sh": "no_such",
        "pack/Makefile": "all:\n\tno_such\n",
        "class/a/double.py": "1",
    }
    assert grade(tmp_path, one_check(body) | files) == {"a": "not checked"}
    assert "no_such, which is not installed" in records(tmp_path / "out")["a"]["note"]


@pytest.mark.parametrize("body", ['check50.run("python3 -m no_such").exit(0)', "import no_such"])
def test_nor_does_a_module(tmp_path, body):
    assert grade(tmp_path, one_check(body) | {"class/a/double.py": "1"}) == {"a": "not checked"}
    assert "the module no_such is not installed" in records(tmp_path / "out")["a"]["note"]


def test_a_module_that_a_check_swaps_within_a_second_is_read_anew(tmp_path):
    body = """for answer in (1, 2):
        open("swapped.py", "w").write(f"print({answer})")
        __import__("os").utime("swapped.py", (0, 0))  # Python's cache goes by size and second
        check50.run("python3 double.py").stdout(f"{answer}\\n").exit(0)"""
    files = {"class/a/double.py": "import swapped"}
    assert grade(tmp_path, one_check(body) | files) == {"a": "100"}


def test_a_command_that_the_student_misspelt_gives_a_score(tmp_path):
    pack = one_check('check50.run("bash a.sh").exit(0)', "check50:\n  files: [!require a.sh]")
    assert grade(tmp_path, pack | {"class/ada/a.sh": "ehco hi"}) == {"ada": "0"}


def grade_with_a_seed(tmp_path, files, may_unshare):
    """Grade a set from a shell that stays, and whose command line holds the seed too."""
    if may_unshare and not own_proc(tmp_path):
        pytest.skip("this system allows no namespaces")
    write(tmp_path, files | {"class/ada/hours.py": source("hours")})
    path = os.environ["PATH"]
    if not may_unshare:
        write(tmp_path, {"refusing/unshare": "#!/bin/sh\nexit 1\n"})
        (tmp_path / "refusing/unshare").chmod(0o755)
        path = f"{tmp_path / 'refusing'}:{path}"
    line = f"{shlex.quote(sys.executable)} -m week2 grade hours,pack class --out out"
    shell = ["sh", "-c", f"{line} --private seed-of-{os.getpid()}; true"]
    subprocess.run(shell, cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    return records(tmp_path / "out/pack")["ada"]


@pytest.mark.skipif(not landlock_version(), reason="this system has no Landlock")
@pytest.mark.parametrize("may_unshare", [True, False])
def test_work_cannot_read_the_seed(tmp_path, may_unshare):
    looks = f"""
import glob
for path in glob.glob("/proc/*/cmdline") + glob.glob("/proc/*/environ"):
    try:
        assert b"seed-of-" + b"{os.getpid()}" not in open(path, "rb").read()
    except OSError:
        pass
"""
    files = one_check('check50.run("python3 double.py").exit(0)') | {"class/ada/double.py": looks}
    assert grade_with_a_seed(tmp_path, files, may_unshare)["score"] == 100


@pytest.mark.skipif(
    not (landlock_version() and shutil.which("valgrind") and shutil.which("clang")),
    reason="needs Landlock, valgrind and clang",
)
@pytest.mark.parametrize("may_unshare", [True, False])
def test_beside_a_seed_valgrind_works_or_gives_no_score(tmp_path, may_unshare):
    body = 'check50.c.compile("a.c"); check50.c.valgrind("./a").exit(0, timeout=40)'
    files = one_check(body, "check50:\n  files: [!require a.c]")
    ada = grade_with_a_seed(tmp_path, files | {"class/ada/a.c": "int main(void) {}"}, may_unshare)
    if may_unshare:
        assert ada["score"] == 100
    else:
        assert ada["status"] == "not checked"
        assert "need /proc" in ada["note"]
