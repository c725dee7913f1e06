"""What a machine or its Python lacks costs no student a point."""

import sys

import pytest

from classroom.sample_packs import DOUBLE, PROMPTS
from support import python, source, week2, write
from week2.engine.process.confinement import landlock_version

needs_landlock = pytest.mark.skipif(not landlock_version(), reason="this system has no Landlock")

# As on WSL's 9p file system, the rules for some paths are taken and have no effect.
# The number is O_PATH, which conda's Python lacks.
IGNORING = """
import os
real = os.open
def open_elsewhere(path, flags, *args, **options):
    is_ignored = flags == 0o10000000 and {condition}
    return real(path if not is_ignored else {decoy!r} + ("" if os.path.isdir(path) else "/file"),
                flags, *args, **options)
os.open = open_elsewhere
"""
IN_EVERY_PROCESS = """
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

def double(number):
    return 2 * number

if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    with multiprocessing.Pool(2) as pool, ProcessPoolExecutor(2) as other, multiprocessing.Lock():
        print(pool.map(double, [1, 2]), other.submit(double, 3).result())
"""


def grade_with(customization, tmp_path):
    """Return the output and the errors of grading two right programs on a changed Python."""
    files = {f"class/{name}/hours.py": f"{source('hours')}# {name}" for name in ("ada", "bo")}
    write(tmp_path, files | {"site/sitecustomize.py": customization, "decoy/file": ""})
    site = str(tmp_path / "site")
    _, errors, _ = week2("grade", "hours", "class", "--out", "out", cwd=tmp_path, PYTHONPATH=site)
    assert (tmp_path / "out/grades.csv").read_text().count(",100,100,graded") == 2
    return errors


@needs_landlock
def test_a_python_without_optional_names_still_confines(tmp_path):
    names = "O_PATH", "sched_getaffinity", "memfd_create", "pidfd_open"
    errors = grade_with(f"import os\nfor name in {names}:\n    vars(os).pop(name, 0)", tmp_path)
    assert "Warning" not in errors


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux calls the C library")
def test_a_python_without_ctypes_runs_unconfined(tmp_path):
    errors = grade_with("import sys\nsys.modules['ctypes'] = None", tmp_path)
    assert errors.count("Warning") == 1


@needs_landlock
@pytest.mark.parametrize(
    "condition", ["str(path).endswith('/work')", "'/lib' in str(path)", "1 / 0"], ids=str
)
def test_a_confinement_that_fails_right_work_is_given_up_once(tmp_path, condition):
    text = IGNORING.format(condition=condition, decoy=str(tmp_path / "decoy"))
    errors = grade_with(text, tmp_path)
    assert errors.count("Warning: Landlock would fail even right work") == 1


@needs_landlock
@pytest.mark.parametrize("folder", ["/work", "/pack"])
def test_so_is_one_that_fails_a_pack(tmp_path, folder):
    condition = f"str(path).endswith({folder!r})"
    text = IGNORING.format(condition=condition, decoy=str(tmp_path / "decoy"))
    files = {"site/sitecustomize.py": text, "decoy/file": "", "ada/double.py": DOUBLE}
    write(write(tmp_path, files) / "pack", PROMPTS)
    out, errors, _ = week2("check", "pack", "ada", cwd=tmp_path, PYTHONPATH=str(tmp_path / "site"))
    assert out.endswith("Score: 100/100\n")
    assert errors.count("Warning: Landlock would fail even right work") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems lack some of these methods")
@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_multiprocessing_works(runner, method):
    assert runner.output(IN_EVERY_PROCESS.format(method=method)) == "[2, 4] 6\n"


@needs_landlock
def test_other_programs_still_cannot_write_to_shared_memory(runner):
    assert runner.play("open('/dev/shm/week2-test', 'w')").message.startswith("PermissionError")


@pytest.mark.parametrize("module", ["click", "week2.catalog", "week2.classroom.checking"])
def test_ctrl_c_during_an_import_prints_no_traceback(tmp_path, module):
    code = f"""
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt(event, args):
    if event == "import" and args[0] == {module!r}:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
runpy.run_module("week2", run_name="__main__")
"""
    _, errors, status = python("-c", code, "check", "hours", tmp_path)
    assert ("Traceback" in errors, status) == (False, 130)
