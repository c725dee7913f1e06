"""Who is who, across downloads and rosters."""

import itertools
from pathlib import Path

import pytest

from classroom.course import ADA, BO, CY, LAYOUTS, Pupil, download, roster, work
from classroom.downloads import unzipped
from support import write
from week2.model import CannotCheck

SITES = LAYOUTS[:5]
ANN, OTHER_ANN = Pupil("Ann", "Lee", 111), Pupil("Ann", "Lee", 112)


def section(layout, scores, time=1, problem="alpha", **more):
    files = {one: {f"{problem}.py": work(score, "", problem)} for one, score in scores.items()}
    return download(layout, *((one, time, own) for one, own in files.items()), **more)


def gradescope(*submissions):
    """Return an export. A submission is a number, a score, and each author's name and email."""
    files, metadata = {}, ""
    for number, score, *authors in submissions:
        files[f"submission_{number}/alpha.py"] = work(score)
        metadata += f"submission_{number}:\n  :submitters:\n"
        metadata += "".join(f"  - :name: {name}\n    :email: {mail}\n" for name, mail in authors)
    return files | {"submission_metadata.yml": metadata}


def grades(course):
    return {row["roster_name"]: row["grade"] for row in course.rows().values()}


@pytest.mark.parametrize("layout", SITES)
@pytest.mark.parametrize("has_roster", [False, True])
def test_namesakes_in_two_sections_stay_two(layout, has_roster, course):
    course.save(
        am=section(layout, {ANN: 3, BO: 0}),
        pm=section(layout, {OTHER_ANN: 7, CY: 0}),
        late=section(layout, {ANN: 10}, time=2),
    )
    course.grade("am.zip", *course.enrol(roster(layout, ANN, OTHER_ANN, BO, CY)) * has_roster)
    course.grade("pm.zip")
    course.grade("late.zip")
    rows = [row for row in course.rows().values() if row["status"] == "graded"]
    assert {row["id"][-3:]: row["score"] for row in rows} == {
        "111": 10,
        "112": 7,
        "102": 0,
        "103": 0,
    }
    assert not any(row["unmatched"] for row in rows)


def test_gradescopes_namesakes_are_told_by_their_emails(course):
    am, pm = (("Ann Lee", f"{user}@example.edu") for user in ("ann", "lee"))
    course.save(am=gradescope((1, 3, am)), pm=gradescope((2, 7, pm)), late=gradescope((3, 10, am)))
    course.grade("am.zip")
    assert course.grade("pm.zip") == {"Ann Lee_ann@example.edu": 3, "Ann Lee_lee@example.edu": 7}
    assert course.points("late.zip") == [10, 7]


def test_namesakes_with_no_id_or_email_are_numbered(course):
    course.save(all=gradescope((1, 3, ("Ann Lee", "")), (2, 7, ("Ann Lee", ""))))
    for _ in range(2):
        assert course.grade("all.zip") == {"Ann Lee (1)": 3, "Ann Lee (2)": 7}


def test_an_email_from_one_of_two_namesakes_goes_to_neither(course):
    course.save(all=section("canvas", {ANN: 3, OTHER_ANN: 7}))
    write(Path(), {"Ann Lee.py": work(10), "112.py": work(0)})
    assert course.grade("all.zip", "Ann Lee.py") == {
        "Ann Lee": 10,
        "leeann_111": 3,
        "leeann_112": 7,
    }
    course.grade("--withdraw", "Ann Lee.py")
    assert course.grade("112.py") == {"leeann_111": 3, "leeann_112": 0}
    with pytest.raises(CannotCheck, match="give the id"):
        course.grade("all.zip", "--only", "Ann Lee")


def blackboard(day, scores, has_receipts):
    files = {}
    for user, score in scores.items():
        start = f"Week_2_{user}_attempt_2026-10-0{day}-09-00-00"
        files[f"{start}_alpha.py"] = work(score)
        files |= {f"{start}.txt": f"Name: Some One ({user})\n"} if has_receipts else {}
    return files


@pytest.mark.parametrize("order", list(itertools.permutations(["both", "ana", "gil"])))
@pytest.mark.parametrize("has_receipts", [False, True])
@pytest.mark.parametrize("has_roster", [False, True])
def test_a_user_whose_name_ends_in_anothers(order, has_receipts, has_roster, course):
    course.save(
        both=blackboard(1, {"ana_gil": 0, "gil": 3}, has_receipts),
        ana=blackboard(2, {"ana_gil": 10}, has_receipts),
        gil=blackboard(3, {"gil": 7}, has_receipts),
    )
    flags = course.enrol(roster("blackboard") + "Gil,Ana,ana_gil,1,\nRoy,Gil,gil,2,\n") * has_roster
    for name in order:
        assert course.grade(f"{name}.zip", *flags).get("gil") != 10 or (
            name == order[0] and not (has_receipts or has_roster)  # Nothing tells the title yet
        )
    assert course.grade() == {"ana_gil": 10, "gil": 7}


def test_a_member_who_leaves_a_gradescope_group_gets_her_own_score(course):
    ada, bo = ("Ada King", "ada@example.edu"), ("Bo Li", "bo@example.edu")
    course.save(mon=gradescope((1, 7, ada, bo)), tue=gradescope((1, 7, bo), (2, 10, ada)))
    assert course.grade("mon.zip") == {"Ada King": 7, "Bo Li": 7}
    assert course.grade("tue.zip") == {"Ada King": 10, "Bo Li": 7}


def test_a_moodle_groups_later_work_reaches_all_its_members(course):
    sheet = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n"
    for pupil, group in {ADA: "Owls", BO: "Owls", CY: "Bats"}.items():
        sheet += f"Participant {pupil.number},{pupil.name},{group},,20,-\n"
    path = "Owls_103_assignsubmission_file/alpha.py"  # The group's number is Cy's too
    course.save(mon={path: work(3)}, tue={path: work(10)})
    course.grade("mon.zip", *course.enrol(sheet))
    course.grade("tue.zip")
    assert [row[3] for row in course.gradebook()[1:]] == ["20", "20", ""]


def test_anonymous_work_is_one_students_across_downloads_and_nobodys_on_a_roster(course):
    mon = {"anon_101_901_alpha.py": work(3), "anon_x7_902_alpha.py": work(7)}
    course.save(mon=mon, tue={"anon_101_950_alpha.py": work(10)})
    course.grade("mon.zip", *course.enrol(roster("canvas", ADA)))
    assert course.grade("tue.zip") == {"anon_101": 10, "anon_x7": 7}
    assert grades(course)["King, Ada"] is None


@pytest.mark.parametrize("layout", ["canvas", "brightspace", "gradescope", "moodle"])
@pytest.mark.parametrize("has_roster", [False, True])
def test_a_student_who_changes_her_name_keeps_one_row(layout, has_roster, course):
    married = ADA._replace(last="Byron")
    course.save(mon=section(layout, {ADA: 3, BO: 7}), tue=section(layout, {married: 10, BO: 7}, 2))
    course.grade("mon.zip", *course.enrol(roster(layout, ADA, BO)) * has_roster)
    assert sorted(course.points("tue.zip")) == [7, 10]
    if has_roster:
        course.grade(*course.enrol(roster(layout, married, BO)))
        assert sorted(grades(course).values()) == [14, 20]


def test_the_ids_of_two_sites_can_be_equal_by_chance(course):
    course.save(am=section("canvas", {ADA: 3}), pm=section("moodle", {BO._replace(number=101): 7}))
    assert course.grade("am.zip", "pm.zip") == {"Bo Li": 7, "kingada": 3}


@pytest.mark.parametrize("has_roster", [False, True])
@pytest.mark.parametrize("shift", [-1, 1, 50])
def test_moodles_numbers_for_another_problem_give_away_no_work(has_roster, shift, course):
    course.problems = ["alpha", "beta"]
    ada_li = Pupil("Ada", "Li", 102)  # She shares a word with each neighbor
    pupils = [ADA, ada_li, BO._replace(number=103)]
    beta = section("moodle", dict(zip(pupils, [10, 0, 3], strict=True)), 1, "beta", shift=shift)
    course.save(a=section("moodle", dict(zip(pupils, [10, 3, 7], strict=True))), b=beta)
    course.grade("a.zip", *course.enrol(roster("moodle", *pupils)) * has_roster)
    assert course.grade("b.zip") == {"Ada King": 20, "Ada Li": 3, "Bo Li": 10}


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_sets_grades_go_under_the_worksheets_numbers(order, course):
    course.problems = ["alpha", "beta"]
    beta = section("moodle", {ADA: 10, BO: 0, CY: 3}, 1, "beta", shift=1)
    course.save(a=section("moodle", {ADA: 10, BO: 3}), b=beta)
    course.grade(*(f"{name}.zip" for name in order), *course.enrol(roster("moodle", ADA, BO, CY)))
    assert [row[2] for row in course.gradebook()[1:]] == ["20", "3", "3"]
    returned = unzipped((course.out / "feedback.zip").read_bytes())
    assert sorted(path.split("_")[1] for path in returned) == ["101", "102", "103"]


@pytest.mark.parametrize("has_roster", [False, True])
def test_a_renamed_file_moves_its_row_and_a_removed_one_keeps_it(has_roster, course):
    folder = write(Path("in"), {"final.py": work(10), "Bo Li.py": work(7), "Cy Wu.py": work(3)})
    course.grade(folder, *course.enrol(roster("flat", ADA, BO, CY)) * has_roster)
    (folder / "final.py").rename(folder / "Ada King.py")
    assert course.grade(folder) == {"Ada King": 10, "Bo Li": 7, "Cy Wu": 3}
    assert "under another name" in course.said
    (folder / "Cy Wu.py").unlink()
    assert course.grade(folder) == {"Ada King": 10, "Bo Li": 7, "Cy Wu": 3}


def test_a_file_that_is_renamed_back_counts_again(course):
    folder = write(Path("in"), {"ada.py": work(10), "bo.py": work(7)})
    course.grade(folder)
    (folder / "ada.py").rename(folder / "cy.py")
    assert course.grade(folder) == {"bo": 7, "cy": 10}
    (folder / "cy.py").rename(folder / "ada.py")
    assert course.grade(folder) == {"ada": 10, "bo": 7}


def test_another_section_at_the_same_path_renames_nobody(course):
    course.save(all=section("folders", {ADA: 10, BO: 3}))
    course.grade("all.zip")
    course.save(all=section("folders", {CY: 10, ANN: 7}))
    assert course.grade("all.zip") == {"Ada King": 10, "Ann Lee": 7, "Bo Li": 3, "Cy Wu": 10}
