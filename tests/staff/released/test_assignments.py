"""A teacher's assignment folder still works. That of 1.2 has a week2-answers.json."""

from pathlib import Path

import pytest

from released.stored import LATER_RELEASES, results, succeed, unpacked
from support import python, snapshot, write


@pytest.fixture(params=LATER_RELEASES)
def initials(request, tmp_path):
    return unpacked(f"{request.param}/assignment.zip", tmp_path) / "initials"


def test_a_teachers_assignment_checks_and_is_verified(initials):
    assert succeed("check", initials, initials).endswith("Score: 10/10\n")
    succeed("verify", initials)


def test_a_teachers_markers_cut_the_starter(initials, tmp_path):
    succeed("starter", initials, "--out", tmp_path / "out")
    handout = tmp_path / "out/initials"
    assert "Collect the first letters." in (handout / "initials.py").read_text()
    for name, data in snapshot(handout).items():
        assert Path(name).name not in ("private.py", "mistakes.py")
        assert b"letters += word[0]" not in data
        assert b"staff only" not in data
    stdout, _, status = python("checks", cwd=handout)
    assert (stdout.splitlines()[-1], status) == ("Score: 0/10", 1)


def test_a_teachers_private_cases_and_mistakes_are_used(initials, tmp_path):
    right = (initials / "initials.py").read_text()
    work = {"ada/initials.py": right, "bo/initials.py": right.replace(".upper()", "")}
    out = tmp_path / "out"
    succeed("grade", initials, write(tmp_path / "class", work), "--out", out, "--private", "seed")
    passed = {
        student: [check["passed"] for check in row["results"]]
        for student, row in results(out).items()
    }
    # The script exists and compiles; then come capitals, small and the private check
    assert passed == {"ada": [True] * 5, "bo": [True, True, True, False, False]}
    assert "Your initials stay small" in (out / "feedback/bo.txt").read_text(encoding="utf-8")
