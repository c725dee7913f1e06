"""Later exports of one roster, and the grades that the site has in them."""

import os
from pathlib import Path

import pytest

from classroom.course import ADA, BO, CY, download, roster, work
from support import write
from week2.model import CannotCheck


def export(name, *cells, title="Alpha (71)"):
    """Write an export with a cell each for Ada and Bo, and return the flag that gives it."""
    head = roster("canvas").replace("Work (71)", title)
    rows = '"King, Ada",101,A,{}\n"Li, Bo",102,A,{}\n'.format(*cells)
    write(Path(), {name: head + rows})
    return f"--roster={name}"


def cells(course):
    return {row[1]: row[3] for row in course.gradebook()[2:]}


@pytest.fixture
def graded(course):
    uploads = [(ADA, 1, {"alpha.py": work(10)}), (BO, 1, {"alpha.py": work(3)})]
    course.save(mon=download("canvas", *uploads))
    course.save(tue=download("canvas", (BO, 2, {"alpha.py": work(7)})))
    course.grade("mon.zip", export("first.csv", "", ""))
    return course


def test_an_old_export_undoes_nothing_and_a_fresh_one_with_the_same_bytes_does(graded):
    graded.grade(export("second.csv", "15", "EX"))
    graded.grade("mon.zip", "--roster=first.csv")
    assert cells(graded) == {"101": "15"}
    assert "first.csv came before, so the newer second.csv counts" in graded.said

    graded.grade(export("third.csv", "", ""))
    assert cells(graded) == {"101": "20", "102": "6"}
    assert "King, Ada: 15, which this export no longer has -> 20" in graded.said


def test_the_right_export_counts_again_after_one_of_another_column(graded):
    graded.grade(export("wrong.csv", "", "", title="Alpha (72)"))
    graded.grade("--roster=first.csv")
    assert graded.gradebook()[0][-1] == "Alpha (71)"


def test_the_right_export_counts_again_after_last_weeks(graded):
    stale = export("stale.csv", "", "")
    os.utime("stale.csv", (1_700_000_000, 1_700_000_000))
    right = export("second.csv", "15", "EX")
    for flag in (right, stale, right):
        graded.grade(flag)
    assert cells(graded) == {"101": "15"}


def test_the_right_export_counts_again_after_our_gradebook_that_lacks_a_student(course):
    uploads = [(ADA, 1, {"alpha.py": work(10)}), (BO, 1, {"alpha.py": work(3)})]
    course.save(mon=download("canvas", *uploads))
    course.save(tue=download("canvas", (CY, 2, {"alpha.py": work(7)})))
    right = course.enrol(roster("canvas", ADA, BO, CY))
    course.grade("mon.zip", *right)
    course.grade("--roster=out/gradebook.csv")
    course.grade("tue.zip", *right)
    assert cells(course) == {"101": "20", "102": "6", "103": "14"}


def test_the_later_of_a_decided_score_and_a_grade_on_the_site_counts(graded):
    def decide(score):
        write(graded.out, {"decisions.csv": f"student,score\nBo Li,{score}\n"})

    decide(15)
    graded.grade()
    for flags in ([export("second.csv", "20", "17")], []):
        graded.grade(*flags)
        assert cells(graded)["102"] == "17" and "17 stays, in place of 15" in graded.said
    decide(16)
    for _ in range(2):
        graded.grade()
        assert cells(graded)["102"] == "16"
        assert "replaces these grades on the site\n  Li, Bo: 17 -> 16\n" in graded.said


def test_a_grade_that_was_on_the_site_before_the_first_run_is_named(graded):
    graded.out = Path("other")
    graded.grade("mon.zip", export("second.csv", "20.00", "17.00"))
    assert "replaces these grades on the site\n  Li, Bo: 17.00 -> 6\n" in graded.said


@pytest.mark.parametrize(("is_imported", "cell"), [(True, "6"), (False, "14")])
def test_our_earlier_grade_was_typed_if_the_site_has_had_the_later(is_imported, cell, graded):
    graded.grade("tue.zip")
    graded.grade(export("second.csv", "20", "14" if is_imported else ""))
    graded.grade(export("third.csv", "20", "6"))
    graded.grade()
    assert cells(graded)["102"] == cell


def test_replacing_the_grade_that_we_gave_last_needs_no_warning(graded):
    graded.grade("tue.zip", export("second.csv", "20", "6"))
    assert cells(graded)["102"] == "14" and "Warning" not in graded.said


def test_a_late_row_that_reaches_nobody_does_not_blame_a_download_from_canvas(graded):
    write(graded.out, {"decisions.csv": "student,adjust\nall late,-1\n"})
    graded.grade()
    assert "it reaches nobody, as no work is marked as late" in graded.said


def test_a_sets_folder_names_its_own_problems_and_files(course):
    course.problems = ["alpha", "beta"]
    course.save(all=download("canvas", (ADA, 1, {"alpha.py": work(10)})))
    write(Path(), {"Bo Li.py": work(3), "Cy Wu.py": work(7)})
    course.grade("all.zip", "Bo Li.py", "Cy Wu.py", *course.enrol(roster("canvas", ADA, BO, CY)))
    assert f"back to Li, Bo; Wu, Cy; see {Path('out/PROBLEM/feedback')}" in course.said

    course.problems = ["alpha"]
    with pytest.raises(CannotCheck, match="out is for alpha,beta"):
        course.grade()
