"""Right work gets full marks or no score and the cause. Wrong work gets its score."""

import os
import shutil
import subprocess
import sys

import pytest

from classroom.downloads import records, scores
from classroom.sample_packs import DOUBLE, PROMPTS
from support import snapshot, source, week2, write
from week2.classroom.grading.imports import find_lacking, read_imports
from week2.classroom.records import Imports

needs_check50 = pytest.mark.skipif(sys.platform == "win32", reason="check50 does not run there")
SCRABBLE = source("scrabble")


def one_check(body, script="work.py"):
    code = f"import check50, check50.c\n@check50.check()\ndef only():\n    {body}\n"
    return {".cs50.yml": f"check50:\n  files:\n    - !require {script}\n", "__init__.py": code}


@pytest.fixture
def grade(tmp_path):
    """Grade the folder class, and return the status. A module in site counts as installed."""
    (tmp_path / "site").mkdir()
    site = str(tmp_path / "site")

    def run(problem, files, *flags):
        write(tmp_path, files)
        flags = "--out", "out", *flags
        return week2("grade", problem, "class", *flags, cwd=tmp_path, PYTHONPATH=site)[2]

    return run


def inside(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.mark.parametrize(
    ("needs", "lacking"),
    [
        (["inflect", "inflect"], {"inflect"}),
        (["inflect", "nonsense", "other"], set()),
        (["cs50"], {"cs50"}),
        (["maths", "maths", "Random", "Random", "cs05", "cs05"], set()),
        (["emoji", "emoji", "emoji", "emojis", "emojis"], {"emoji"}),
        (["helpers", "helpers", "my_points", "my_points"], set()),
    ],
)
def test_which_modules_the_machine_lacks(needs, lacking):
    works = [Imports(needed=(module,)) for module in needs]
    assert find_lacking(works, {"cs50"}, lambda _: False) == lacking


def test_a_common_module_is_lacking_though_one_student_needs_it():
    works = [Imports(needed=("numpy",)), Imports(needed=("numpi",))]
    assert find_lacking(works, set(), lambda _: False) == {"numpy"}


def test_a_module_that_a_classmate_handed_in_was_forgotten():
    works = [Imports(needed=("points",)), Imports(needed=("points",)), Imports(own=("points",))]
    assert find_lacking(works, set(), lambda _: False) == set()


@pytest.mark.parametrize(
    ("handler", "needed"),
    [
        ("except ImportError:\n    emoji = None", ()),
        ("except ImportError:\n    sys.exit('install it')", ("emoji",)),
        ("except Exception:\n    print('oops')", ("emoji",)),
        ("except ValueError:\n    emoji = None", ("emoji",)),
    ],
)
def test_an_import_is_needed_unless_the_work_carries_on(handler, needed):
    files = {
        "a.py": b"import b, os",
        "b.py": f"try:\n    import emoji\n{handler}\nprint(emoji)".encode(),
        "unused.py": b"import numpy",
    }
    assert read_imports(files, ["a.py"], {"a", "b", "unused"}).needed == needed


def test_a_shared_module_withholds_scores_until_it_is_installed(grade, tmp_path):
    heads = {"ada": "import tiles", "bo": "import tiles as t", "cy": "import tilez, maths"}
    files = {f"class/{who}/scrabble.py": f"{head}\n{SCRABBLE}" for who, head in heads.items()}
    assert grade("scrabble", files) == 0
    assert scores(tmp_path / "out") == {"ada": "not checked", "bo": "not checked", "cy": "0"}
    assert "tiles is not installed" in records(tmp_path / "out")["ada"]["note"]
    assert records(tmp_path / "out")["ada"]["score"] is None
    grade("scrabble", {"site/tiles.py": ""}, "--only", "ada")
    assert scores(tmp_path / "out") == {"ada": "100", "bo": "100", "cy": "0"}


@needs_check50
def test_a_module_that_the_packs_own_script_needs(grade, tmp_path):
    pack = one_check('check50.include("judge.py"); check50.run("python3 judge.py").exit(0)')
    pack["judge.py"] = "import tiles, work"
    assert grade("pack", inside("pack", pack) | {"class/ada/work.py": "x = 1"}) == 2
    assert "tiles is not installed" in records(tmp_path / "out")["ada"]["note"]
    grade("pack", {"site/tiles.py": ""})
    assert scores(tmp_path / "out") == {"ada": "100"}


@needs_check50
def test_a_script_that_the_pack_never_runs_needs_nothing(grade, tmp_path):
    pack = one_check('check50.include("data.py"); check50.run("python3 work.py data.py").exit(0)')
    grade("pack", inside("pack", pack) | {"pack/data.py": "import tiles", "class/ada/work.py": "x"})
    assert scores(tmp_path / "out") == {"ada": "0"}


@needs_check50
@pytest.mark.parametrize(("loaded", "score"), [("old.pyc", "not checked"), ("work.py", "0")])
def test_bytecode_of_another_python_counts_if_the_pack_names_it(grade, tmp_path, loaded, score):
    pack = one_check(f'check50.run("python3 {loaded}").exit(0)')
    write(tmp_path / "pack", pack)
    (tmp_path / "pack/old.pyc").write_bytes((3439).to_bytes(2, "little") + b"\r\n")
    grade("pack", {"class/ada/work.py": "1 / 0"})
    assert scores(tmp_path / "out") == {"ada": score}


@needs_check50
@pytest.mark.skipif(not shutil.which("clang"), reason="needs clang")
@pytest.mark.parametrize(("library", "score"), [("absent", "not checked"), ("m", "0")])
def test_a_library_that_does_not_link(grade, tmp_path, library, score):
    pack = one_check(f'check50.c.compile("a.c", l{library}=True)', "a.c")
    grade("pack", inside("pack", pack) | {"class/ada/a.c": "int main(void) { wrong }"})
    assert scores(tmp_path / "out") == {"ada": score}
    assert ("-labsent" in records(tmp_path / "out")["ada"]["note"]) == (library == "absent")


@pytest.mark.skipif(sys.platform != "linux", reason="counts runs in /dev/shm")
def test_a_slow_failure_is_run_again_whatever_its_message(grade, tmp_path):
    mark = f"/dev/shm/week2-test-{os.getpid()}"
    pack = one_check('check50.run("python3 work.py").stdout("50", timeout=2)')
    work = f"import os, time\nif not os.path.exists({mark!r}):\n"
    work += f"    open({mark!r}, 'w')\n    time.sleep(9)\nprint(50)\n"
    try:
        grade("pack", inside("pack", pack) | {"class/ada/work.py": work})
    finally:
        os.remove(mark)
    assert scores(tmp_path / "out") == {"ada": "100"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to a processor")
def test_a_time_out_on_a_busy_machine_gets_no_score(grade, tmp_path):
    pack = one_check('check50.run("python3 work.py").exit(0, timeout=1)')
    work = "import time\nwhile time.process_time() < 0.6:\n    pass\n"
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(allowed)])
    spin = [sys.executable, "-c", "while True: pass"]
    load = [subprocess.Popen(spin, start_new_session=True) for _ in range(4)]
    try:
        grade("pack", inside("pack", pack) | {"class/ada/work.py": work})
    finally:
        os.sched_setaffinity(0, allowed)
        for process in load:
            process.kill()
            process.wait()
    assert "busy machine" in records(tmp_path / "out")["ada"]["note"]


@needs_check50
def test_a_solution_must_pass_every_problem_of_a_set_first(grade, tmp_path):
    right = {"scrabble.py": SCRABBLE, "double.py": DOUBLE}
    files = inside("pack", PROMPTS) | inside("class/ada", right) | inside("key", right)
    wrong = {"key/double.py": "import tiles"}
    assert grade("scrabble,pack", files | wrong, "--solution", "key") == 2
    assert not (tmp_path / "out").exists()
    assert grade("scrabble,pack", files, "--solution", "key") == 0

    before = snapshot(tmp_path / "out")
    write(tmp_path, wrong | inside("class/bo", right))
    flags = "--out", "out", "--solution", "key"
    error = week2("grade", "scrabble,pack", "class", *flags, cwd=tmp_path)[1]
    assert 'does not pass pack, so nobody was graded: "doubles 21" fails' in error
    assert "tiles is not installed" in error
    assert snapshot(tmp_path / "out") == before
