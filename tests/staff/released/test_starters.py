"""Work that was written on any release's starter is graded rightly by today's checks."""

import pytest

from released.stored import LATER_RELEASES, RELEASES, grades, scripts, solved, succeed
from support import NAMES, write


@pytest.mark.parametrize("problem", NAMES)
def test_right_work_passes_and_an_untouched_starter_is_known(problem, tmp_path):
    right = {f"right-{release}": solved(release, problem) for release in RELEASES}
    untouched = {
        f"untouched-{release}": scripts(f"{release}/starters.zip", f"untouched/{problem}")
        for release in LATER_RELEASES
    }
    for student, files in (right | untouched).items():
        write(tmp_path / "class" / student, files)

    out = tmp_path / "out"
    succeed("grade", problem, tmp_path / "class", "--out", out)

    assert grades(out) == dict.fromkeys(right, "100") | dict.fromkeys(untouched, "0")
    notes = grades(out, "note")
    assert {student for student in notes if "starter unchanged" in notes[student]} == set(untouched)
