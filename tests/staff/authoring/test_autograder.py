"""The Gradescope zip: what it holds, and both of its scripts under a scratch root."""

import importlib.metadata
import json
import math
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from support import ENV, NAMES, snapshot, source, write
from week2 import model
from week2.authoring.autograder import to_source, write_autograder
from week2.authoring.drawing import add_private
from week2.authoring.gradescope import check_submission
from week2.authoring.proving.leaks import find_leaks
from week2.catalog import ASSIGNMENTS
from week2.model import Answer, Call, CannotCheck

SEED = "a seed to keep secret"


def build(folder, strict=False):
    assignment = folder.load()
    out = folder.path.parent / "autograder.zip"
    write_autograder(assignment, add_private(assignment, SEED), out, strict)
    return out


class Image:
    """A scratch root, with a python3 that has pip but no cs50, and no way to a registry."""

    def __init__(self, root, archive):
        self.root = root
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        pip = importlib.metadata.distribution("pip").locate_file("pip")
        self.add_command(
            "python3",
            f'if [ "$1 $2" = "-m pip" ]; then shift 2; set -- "{pip}" "$@"; fi\n'
            f'exec "{os.path.realpath(sys.executable)}" -S "$@"',
        )
        self.add_command("apt-get", "exit 100")

    def add_command(self, name, script):
        write(self.root, {f"bin/{name}": f"#!/bin/sh\n{script}\n"})
        (self.root / "bin" / name).chmod(0o755)

    def run(self, script):
        env = ENV | {
            "AUTOGRADER_ROOT": str(self.root),
            "PATH": f"{self.root / 'bin'}:{os.defpath}",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_COMPILE": "0",
            "PIP_FIND_LINKS": str(self.root / "wheels"),
        }
        return subprocess.run(["bash", self.root / script], env=env, capture_output=True, text=True)

    def set_up(self):
        write_cs50_wheel(self.root / "wheels")
        done = self.run("source/setup.sh")
        assert done.returncode == 0, done.stderr

    def grade(self, files):
        shutil.rmtree(self.root / "submission", ignore_errors=True)
        write(self.root / "submission", files)
        assert self.run("run_autograder").returncode == 0
        return json.loads((self.root / "results/results.json").read_text())


def write_cs50_wheel(folder):
    """Pack the installed cs50 as a wheel, with the two packages that importing it takes."""
    folder.mkdir()
    version = importlib.metadata.version("cs50")
    with zipfile.ZipFile(folder / f"cs50-{version}-py3-none-any.whl", "w") as wheel:
        for name in ("cs50", "termcolor", "packaging"):
            for file in importlib.metadata.files(name):
                if file.suffix == ".py":
                    wheel.write(file.locate(), str(file))
        about = f"cs50-{version}.dist-info"
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: cs50\nVersion: {version}"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{about}/RECORD", "")


def score(results):
    return sum(test["score"] for test in results["tests"])


def assert_blames_nobody(results):
    assert "tests" not in results
    assert results["extra_data"] == {"checked": False}
    assert "says nothing about your work" in results["output"]


def test_both_scripts_from_setup_to_results(folder, tmp_path):
    image = Image(tmp_path / "root", build(folder))
    right, starter = folder.read("letters.py"), folder.load().problem.starter

    results = image.grade({"letters.py": right})
    assert_blames_nobody(results)
    assert "cs50 is not installed" in results["output"]

    image.set_up()
    results = image.grade({"letters.py": starter, "letters/letters.py": right})
    assert score(results) == 100
    assert results["output"].startswith("Checked letters/letters.py, and not letters.py.")
    hidden = [test["max_score"] for test in results["tests"] if test["visibility"] != "visible"]
    assert hidden == [10, 25, 15]

    results = image.grade({"letters.py": right.replace(".lower()", "")})
    assert "counted as different letters" in json.dumps(results)

    results = image.grade({"leters.py": right})
    assert score(results) == 100
    assert results["output"].startswith("Checked leters.py as letters.py.")

    results = image.grade({"backup/letters.py": "print()", "final/letters.py": right})
    assert score(results) == 100
    assert results["output"].startswith("Checked final/letters.py, and not backup/letters.py.")

    untidy = {"letters.py": right.replace('"Count:"', '"count ="')}
    with zipfile.ZipFile(build(folder, strict=True)) as archive:
        archive.extractall(image.root / "source")
    assert score(image.grade(untidy)) == 70  # Without --strict, 97

    image.add_command("python3", "exit 137")
    assert_blames_nobody(image.grade({"letters.py": right}))


def test_the_zip_holds_no_solution_and_is_reproducible(folder):
    out = build(folder)
    first = out.read_bytes()
    assert build(folder).read_bytes() == first
    with zipfile.ZipFile(out) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
        modes = [
            archive.getinfo(name).external_attr >> 16 for name in ("setup.sh", "run_autograder")
        ]
    assert modes == [0o100755] * 2
    cases = {name: data for name, data in files.items() if not name.startswith("week2/")}
    assert list(find_leaks(folder.read("letters.py"), "letters.py", cases)) == []
    for secret in (SEED, "def draw_cases", "character == letter"):
        assert secret.encode() not in b"".join(cases.values())


def test_another_file_is_not_replaced(folder):
    out = folder.path.parent / "autograder.zip"
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("ada/letters.py", "")
    before = snapshot(out.parent)
    with pytest.raises(CannotCheck, match="did not write it"):
        write_autograder(folder.load(), folder.load().problem, out, False)
    assert snapshot(out.parent) == before


@pytest.mark.parametrize("name", NAMES)
def test_a_problem_is_written_whole(name):
    problem = ASSIGNMENTS[name].problem
    copy = eval(to_source(problem), dict(vars(model)))
    assert copy == problem
    assert repr(copy) == repr(problem)  # A mistake's answers are filed under a case's repr
    assert (copy.starter, copy.known_mistakes) == ("", ())


def test_odd_values_are_written_whole():
    call = Call("f", ({1: (2,)}, {"é\n"}, set(), -math.inf, (), None), Answer("It is 7", "7"))
    copy = eval(to_source(call), dict(vars(model)))
    assert (copy, copy.returns.core) == (call, "7")


def check_upload(folder, files):
    root = folder.path.parent / "root"
    with zipfile.ZipFile(build(folder)) as archive:
        archive.extractall(root / "source")
    write(root / "submission", files)
    return check_submission(root)


@pytest.mark.parametrize(
    ("places", "chosen", "loser"),
    [
        (["work/more", "work", ".history", "__MACOSX/work", "venv/lib"], "work", "work/more"),
        (["old", "week/two"], "week/two", "old"),
        (["hours", "letters"], "letters", "hours"),
        (["b", "a"], "a", "b"),
    ],
)
def test_the_script_is_chosen_as_in_grading_and_the_first_wins_a_tie(places, chosen, loser, folder):
    files = {f"{place}/letters.py": f"({place!r}" for place in places}
    first_line = check_upload(folder, files)["output"].splitlines()[0]
    assert first_line == f"Checked {chosen}/letters.py, and not {loser}/letters.py."


def test_work_on_another_assignment_is_not_taken_for_the_script(folder):
    results = check_upload(folder, {"main.py": source("hours")})
    assert score(results) == 0
    assert "letters.py is missing; main.py is work on hours" in results["tests"][0]["output"]
