"""Sections that share a folder, each with a roster of its own."""

from pathlib import Path

import pytest

from classroom.course import ADA, BO, CY, Pupil, download, roster, work
from support import write

ANN, OTHER_ANN = Pupil("Ann", "Lee", 111), Pupil("Ann", "Lee", 112)


def section(layout, scores):
    return download(layout, *((one, 1, {"alpha.py": work(score)}) for one, score in scores.items()))


def grades(course):
    return {row["id"][-3:]: row["grade"] for row in course.rows().values()}


def append(path, text):
    with open(path, "a", encoding="utf-8") as file:
        print(text, file=file)


@pytest.mark.parametrize("layout", ["canvas", "blackboard", "moodle"])
def test_an_edit_stays_with_its_student_and_a_bare_name_reaches_no_namesake(layout, course):
    course.save(am=section(layout, {ANN: 3, BO: 0}), pm=section(layout, {OTHER_ANN: 7, CY: 0}))
    course.grade("am.zip", *course.enrol(roster(layout, ANN, BO)))
    [row] = [row for row in course.rows().values() if row["id"].endswith("111")]
    append(course.out / row["feedback"], "See me.")
    append(course.out / "decisions.csv", '"Lee, Ann",1,,')
    course.grade()
    assert grades(course)["111"] == 1

    course.grade("pm.zip", *course.enrol(roster(layout, OTHER_ANN, CY)))
    assert grades(course)["112"] == 14
    assert "give the id" in course.said
    course.grade(*course.enrol(roster(layout, ANN, OTHER_ANN, BO, CY)))
    told = [row for row in course.rows().values() if row["decision"]]
    assert [(row["id"][-3:], row["decision"]["comment"]) for row in told] == [("111", "See me.")]


def test_emailed_work_does_not_pass_to_a_namesake_in_another_section(course):
    course.save(am=section("canvas", {BO: 0, ADA: 0}), pm=section("canvas", {CY: 0}))
    write(Path(), {"Ann Lee.py": work(10)})
    course.grade("am.zip", "Ann Lee.py", *course.enrol(roster("canvas", ANN, BO, ADA)))
    course.grade("pm.zip", *course.enrol(roster("canvas", OTHER_ANN, CY)))
    assert grades(course)["112"] is None
    assert "cannot tell whether Ann Lee is theirs" in course.said


def test_a_roster_with_mended_ids_is_no_other_section(course):
    write(Path(), {"Ann Lee.py": work(10)})
    course.grade("Ann Lee.py", *course.enrol(roster("canvas", ANN, BO)))
    course.grade(*course.enrol(roster("canvas", OTHER_ANN, BO)))
    assert course.gradebook()[2:] == [["Lee, Ann", "112", "A", "20"]]


def test_a_section_stays_known_though_its_export_lacks_the_column_that_was_asked_for(course):
    course.save(am=section("canvas", {BO: 0, ADA: 0}), pm=section("canvas", {CY: 0}))
    write(Path(), {"Ann Lee.py": work(10)})
    course.grade("pm.zip", *course.enrol(roster("canvas", CY)))
    morning = roster("canvas", ANN, BO, ADA).replace("Work", "Alpha")
    course.grade("am.zip", "Ann Lee.py", *course.enrol(morning))
    course.grade(*course.enrol(roster("canvas", OTHER_ANN, CY)))
    assert grades(course)["112"] is None
    assert "cannot tell whether Ann Lee is theirs" in course.said


@pytest.mark.parametrize("layout", ["canvas", "moodle", "folders"])
def test_a_gradebook_that_was_open_during_a_regrade_gives_only_its_edits(layout, course):
    course.save(mon=section(layout, {ADA: 3, BO: 3, CY: 7}))
    course.grade("mon.zip", *course.enrol(roster(layout, ADA, BO, CY)))
    opened = (course.out / "gradebook.csv").read_bytes()
    later = [(one, 2, {"alpha.py": work(10)}) for one in (ADA, BO)]
    course.save(tue=download(layout, *later))
    course.grade("tue.zip")

    (course.out / "gradebook.csv").write_bytes(opened.replace(b",14", b",15"))
    course.grade()
    assert [row["grade"] for row in course.rows().values()] == [20, 20, 15]
    assert "as if it was open during a regrade" in course.said


def test_an_earlier_grade_that_is_typed_back_is_an_edit(course):
    course.save(mon=section("canvas", {ADA: 7, BO: 3}))
    course.grade("mon.zip", *course.enrol(roster("canvas", ADA, BO)))
    before = (course.out / "gradebook.csv").read_bytes()
    course.save(tue=download("canvas", (ADA, 2, {"alpha.py": work(3)})))
    course.grade("tue.zip")

    (course.out / "gradebook.csv").write_bytes(before)
    course.grade()
    assert grades(course) == {"101": 14, "102": 6}


@pytest.mark.parametrize("afternoon", [{OTHER_ANN: 3, CY: 7}, {CY: 7}])
def test_work_that_has_only_a_name_goes_to_no_namesake_in_another_section(afternoon, course):
    def sheet(*pupils):  # Brightspace's gradebook has other numbers than its downloads
        return roster("brightspace", *pupils).replace("#1", "#91")

    course.save(am=section("brightspace", {ANN: 10, BO: 0}), pm=section("brightspace", afternoon))
    course.grade("am.zip", *course.enrol(sheet(ANN, BO)))
    course.grade("pm.zip", *course.enrol(sheet(OTHER_ANN, CY)))
    assert [row[:2] for row in course.gradebook()[1:]] == [["#9103", "14"]]
    assert "cannot tell whether Ann Lee" in course.said
