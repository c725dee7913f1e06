"""A teacher's own marks: adjustments, and rows for all who share something."""

import re
from pathlib import Path

import pytest

from classroom import tiny
from classroom.downloads import records, table
from classroom.tiny import CLASS, OUT, ROSTER, cells, change, earning, read
from support import write
from week2.model import CannotCheck

LATE = CLASS | {"wuflo_LATE_3_903_tiny.py": earning(2)}
MOODLE = """\
Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments
Participant 1,Al Ek,Red,,20,
Participant 2,Bo Wu,Red,,20,
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tiny.set_up(tmp_path))

    def run(rows=None, files=None, roster=None, **options):
        if rows is not None:
            write(OUT, {"decisions.csv": f"student,score,adjust,comment\n{rows}\n"})
        if roster:
            write(Path(), {"roster.csv": roster})
        tiny.run(files, *["--roster=roster.csv"] * bool(roster), **options)
        return capsys.readouterr().out

    return run


def group_on_page():
    return re.search(r'class="line">(all [^,]+),', read("report.html"))[1]


def test_rows_add_up_and_follow_a_regrade_and_a_new_maximum(run):
    rows = "Flo Wu,,-2,Names.\n3,,1,Good tests.\nall late,,-10%,Late.\n1,,+1,\n2,,-50,"
    assert '"all late", reaches 1 student\n  Wu, Flo\n' in run(rows, LATE, ROSTER)
    assert cells() == {"1": "21", "2": "0", "3": "7"}
    parts = "10 from the checks -2 Names. +1 Good tests. -2 Late."
    assert f"Grade: 7/20 {parts}" in " ".join(read("feedback/wuflo.txt").split())
    assert parts in " ".join(re.sub("<.*?>", "", read("report.html")).split())
    flo = records(OUT)["wuflo"]
    assert (flo["base_grade"], [one["points"] for one in flo["adjustments"]]) == (10, [-2, 1, -2])

    run(files={"wuflo_LATE_3_950_tiny.py": earning(4)})
    assert cells()["3"] == "17"
    run(roster=ROSTER.replace(",20", ",100"))
    assert cells() == {"1": "105", "2": "0", "3": "85"}
    run("3,,-2,New.\n3,,-2,Names.")
    assert cells()["3"] == "88"
    with pytest.raises(CannotCheck, match="-3 of 100"):
        run("3,,-3,", roster=ROSTER)


def test_a_group_on_the_page_is_scored_and_a_students_own_score_wins(run):
    run(files=LATE, roster=ROSTER)
    name = group_on_page()
    assert "reaches 2 students" in run(f"{name},17,,Nearly.\nBo Ek,12,,\nall late,,-1,")
    assert cells() == {"1": "20", "2": "12", "3": "16"}
    said = run(f"{name},17,,\nall late,5,,")
    assert "lines 2 and 3 give Wu, Flo (id 3) different scores" in said
    assert cells() == {"1": "20", "2": "17", "3": "10"}
    mended = {"ekbo_2_950_tiny.py": earning(4), "wuflo_3_951_tiny.py": earning(4)}
    assert f'"{name}": it reaches nobody' in run(files=mended)


def test_a_known_cause_is_named_by_its_id(run):
    files = CLASS | {"wuflo_3_903_tiny.py": 'def has(n):\n    return str("{n}") in "0123"\n'}
    run("all missing_f,17,,Only the f.", files, ROSTER)
    assert cells() == {"1": "20", "2": "10", "3": "17"}
    assert "all missing_f,SCORE,," in read("report.html")
    assert "0 from the checks 17 decided" in " ".join(read("feedback/wuflo.txt").split())


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("all lat,,-1,", 'the nearest group is "all late"'),
        ("all missing_f,17,,", "reaches nobody"),
        ("2,+4,,", "extra points go in the column adjust"),
        ('2,"7,125",,', "two ways"),
        ("2,7,125,", "decimal"),
        ("2,,,-2", 'points go in a column "adjust"'),
        ("2,,two,", "not a number"),
        ("Flo Wu,,2,", "no score to add it to"),
    ],
)
def test_a_row_that_changes_nothing_is_named(row, told, run):
    assert told in run(row, CLASS, ROSTER)
    assert cells() == {"1": "20", "2": "10"}


def test_a_typed_or_excused_grade_is_not_adjusted(run):
    run("2,,-2,\nall late,15,-1,\n1,EX,,\n1,,1,", LATE, ROSTER)
    change("gradebook.csv", ",8\r", ",9\r")
    run()
    said = run(roster=ROSTER.replace("fwu,A,", "fwu,A,3"))
    assert cells() == {"1": "EX", "2": "9", "3": "3"}
    for why in ("is final", "is excused", "entered on the site stays"):
        assert why in said


def test_a_grade_with_extra_points_may_be_typed_over_the_maximum(run):
    run("1,,1,", CLASS, ROSTER)
    change("gradebook.csv", ",21\r", ",22\r")
    for _ in range(2):
        run()
        assert cells()["1"] == "22"


def test_a_member_adds_to_the_groups_rows_and_moodle_gets_no_more_than_the_maximum(run):
    files = {"Red_7_assignsubmission_file/tiny.py": earning(4)}
    assert "Bo Wu: 22 -> 20" in run("Red,,-1,Style.\nBo Wu,,3,Led.", files, MOODLE)
    titles, al, bo = table(OUT / "gradebook.csv")
    assert [row[titles.index("Grade")] for row in (al, bo)] == ["19", "20"]
    assert ("Led." in al[-1], "Led." in bo[-1]) == (False, True)


def test_in_a_set_a_cause_adjusts_the_total_and_gives_no_score(run):
    files = {"All Day/tiny.py": earning(2), "All Day/small.py": earning(4)}
    run(files=files, problem="./tiny,./small")
    name = group_on_page()
    said = run(f"{name},,20,\n{name},90,,\nAll Day,,-1,", problem="./tiny,./small")
    assert name.startswith("all tiny/") and "use adjust" in said
    assert table(OUT / "gradebook.csv")[1][2] == "169"
