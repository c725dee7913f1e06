"""The upgrade of a grading folder loses nothing, whatever state the folder is in.

The folders, and who is who in them, are those of test_grading_folders.py.
"""

import json
import shutil

import pytest

from released.stored import STORED, grades, members, sheet, solved, succeed, unpacked
from support import snapshot, week2, write

DECISIONS = [
    ("Bo Ek", "15", "We agreed on this in class."),
    ("Paz, Gus (107)", "", "Gus, your total is very tidy."),
    ("Paz, Gus (107)", "9", ""),
    ("Wu, Flo (106)", "", "Flo, come and see me about the average."),
    ("Wu, Flo (106)", "12.5", ""),
]
GRADEBOOK = {
    "King, Ada": "20",
    "Ek, Bo": "15",
    "Oh, Cy": "20",
    "Lund, Di": "20",
    "Wu, Flo": "12.5",
    "Paz, Gus": "9",
}


@pytest.fixture
def graded(tmp_path):
    return unpacked("1.2/week.zip", tmp_path) / "graded"


def grade(graded, *args):
    return succeed("grade", "hours", *args, "--out", graded, cwd=graded.parent)


def decisions(graded):
    return sorted(tuple(row.values()) for row in sheet(graded / "decisions.csv"))


def gradebook(graded):
    return {row["Student"]: row["Hours (71)"] for row in sheet(graded / "gradebook.csv")[1:]}


def results_in(folder):
    return {name: data for name, data in snapshot(folder).items() if "earlier-" not in name}


def test_copies_the_folder_and_moves_each_edit_once(graded):
    before = results_in(graded)
    assert "before-1.3" in grade(graded)
    assert "before-1.3" not in grade(graded)

    assert snapshot(graded / "before-1.3") == before
    assert decisions(graded) == DECISIONS
    edited = {"feedback/wuflo.txt", "feedback/pazgus.txt"}
    assert set(snapshot(graded / "earlier-2")) == edited


def test_a_run_that_stops_leaves_one_copy_and_the_old_folder(graded):
    before = results_in(graded)
    assert week2("grade", "hours", "--only", "Nobody", "--out", graded)[2] != 0
    assert {name: snapshot(graded)[name] for name in before} == before

    grade(graded)
    assert [path.name for path in graded.glob("*before*")] == ["before-1.3"]
    assert gradebook(graded) == GRADEBOOK


def test_a_new_upload_displaces_emailed_work(graded):
    old = members(graded.parent / "download.zip")["ohcy_103_9004_hours.py"]
    write(graded.parent / "new", {"ohcy_103_9100_hours.py": old + b"# Again\n"})
    grade(graded, "new")
    assert 40 <= float(grades(graded)["ohcy"]) < 100


def test_late_work_that_is_given_again_still_counts(graded):
    grade(graded, "late")
    output = grade(graded, "download.zip")
    assert gradebook(graded) == GRADEBOOK
    assert "keep scores from other" not in output


def test_old_decisions_keep_their_scale_and_a_grade_typed_on_the_site_stays(graded):
    roster = graded.parent / "roster.csv"
    rows = sheet(roster)
    cells = {"Points Possible": "40", "King, Ada": "33", "Oh, Cy": "20"}
    lines = ["Student,ID,Hours (71)"]
    lines += [
        f'"{row["Student"]}",{row["ID"]},{cells.get(row["Student"].strip(), "")}' for row in rows
    ]
    roster.write_text("\n".join(lines), encoding="utf-8")
    grade(graded, "--roster", roster)

    found = gradebook(graded)
    names = ["King, Ada", "Ek, Bo", "Oh, Cy", "Wu, Flo"]
    assert [found[name] for name in names] == ["33", "30", "40", "25"]


def test_finishes_a_killed_save(graded):
    stage = graded / ".week2-abc"
    stage.mkdir()
    (graded / "results.json").rename(stage / "new-0")
    (stage / "plan.json").write_text(json.dumps([[], [[".week2-abc/new-0", "results.json"]]]))

    assert "killed" in grade(graded)
    assert gradebook(graded) == GRADEBOOK
    assert not stage.exists()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("]}\n", ""),
        ("code/ohcy/hours.py", "code/../../roster.csv"),
        ("feedback/ohcy.txt", "../roster.csv"),
    ],
)
def test_damaged_results_stop_the_run(graded, old, new):
    path = graded / "results.json"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    before = snapshot(graded.parent)

    _, stderr, status = week2("grade", "hours", "download.zip", "--out", graded, cwd=graded.parent)
    assert status != 0
    assert "damaged" in stderr
    assert before.items() <= snapshot(graded.parent).items()


def test_a_folder_that_lost_its_store_comes_back(graded):
    grade(graded, "download.zip")
    (graded / "week2.sqlite").unlink()
    for inputs in ([], ["download.zip"]):
        grade(graded, *inputs)
        assert gradebook(graded) == GRADEBOOK
        assert decisions(graded) == DECISIONS


def test_1_0_keeps_late_work_from_a_plain_folder(tmp_path):
    graded = shutil.copytree(STORED / "1.0/graded", tmp_path / "graded")
    write(tmp_path / "late/bo", solved("1.0", "hours"))
    for download in ("late", STORED / "1.0/class.zip"):
        grade(graded, download)
        assert grades(graded)["bo"] == "100"
    assert decisions(graded) == []
    assert not list(graded.glob("earlier-*"))
