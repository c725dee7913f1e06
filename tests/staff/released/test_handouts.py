"""The handouts and autograders of every release still work, and can be replaced."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from released.stored import (
    LATER_RELEASES,
    RELEASES,
    STORED,
    grades,
    members,
    solved,
    succeed,
    unpacked,
)
from support import ENV, check50, python, write


def skip_where_it_never_ran(release):
    if release == "1.1" and sys.platform == "linux" and not hasattr(os, "O_PATH"):
        pytest.skip("the code of 1.1, which this file carries, never ran on conda's Python")


def solved_handout(release, folder):
    return write(unpacked(f"{release}/handout.zip", folder) / "hours", solved(release, "hours"))


@pytest.mark.parametrize("release", RELEASES)
def test_a_handout_checks_itself_beside_this_package(release, tmp_path):
    skip_where_it_never_ran(release)
    stdout, _, status = python("checks", cwd=solved_handout(release, tmp_path))
    assert (stdout.splitlines()[-1], status) == ("Score: 100/100", 0)


@pytest.mark.parametrize("release", LATER_RELEASES)
def test_check50_runs_a_handout(release, tmp_path):
    skip_where_it_never_ran(release)
    stdout, _, status = check50("checks", solved_handout(release, tmp_path), "-o", "json")
    assert {result["passed"] for result in json.loads(stdout)["results"]} == {True}
    assert status == 0


@pytest.mark.parametrize("release", RELEASES)
def test_a_handout_that_comes_back_is_graded(release, tmp_path):
    solved_handout(release, tmp_path / "class/ada")
    shutil.copy(STORED / release / "handout.zip", tmp_path / "class/bo.zip")
    succeed("grade", "hours", tmp_path / "class", "--out", tmp_path / "out")
    assert grades(tmp_path / "out") == {"ada": "100", "bo": "0"}


@pytest.mark.parametrize("release", RELEASES)
def test_a_handout_can_be_replaced(release, tmp_path):
    handout = unpacked(f"{release}/handout.zip", tmp_path) / "hours"
    succeed("starter", "hours", "--out", tmp_path, "--force")
    write(handout, solved(release, "hours"))
    assert python("checks", cwd=handout)[0].endswith("Score: 100/100\n")


@pytest.mark.skipif(os.name == "nt", reason="Gradescope runs Linux")
@pytest.mark.parametrize("release", LATER_RELEASES)
def test_an_autograder_runs_beside_this_package(release, tmp_path):
    skip_where_it_never_ran(release)
    source = unpacked(f"{release}/autograder.zip", tmp_path / "source")
    write(tmp_path / "submission", solved(release, "hours"))
    path = f"{Path(sys.executable).parent}:{os.defpath}"
    env = ENV | {"AUTOGRADER_ROOT": str(tmp_path), "PATH": path}
    subprocess.run(["bash", source / "run_autograder"], env=env, check=True, timeout=120)
    tests = json.loads((tmp_path / "results/results.json").read_bytes())["tests"]
    assert sum(test["score"] for test in tests) == 100
    assert "after_published" in {test["visibility"] for test in tests}


@pytest.mark.parametrize("release", LATER_RELEASES)
def test_an_autograder_can_be_replaced(release, tmp_path):
    path = shutil.copy(STORED / release / "autograder.zip", tmp_path)
    succeed("autograder", "scrabble", "--out", path)
    assert any(b"compute_score" in data for data in members(path).values())
