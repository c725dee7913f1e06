"""Sections that share a folder, each with a roster of its own."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from classroom.course import ADA, BO, CY, Pupil, download, roster, work
from classroom.downloads import unzipped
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


def brightspace(*pupils):  # Its gradebook has other numbers than its downloads
    return roster("brightspace", *pupils).replace("#1", "#91")


def scores(course):
    return {row[0]: row[1] for row in course.gradebook()[1:]}


@pytest.mark.parametrize(
    ("afternoon", "own"), [({OTHER_ANN: 3, CY: 7}, {"#9112": "6"}), ({CY: 7}, {})]
)
def test_a_name_means_the_student_with_whose_roster_the_download_came(afternoon, own, course):
    course.save(am=section("brightspace", {ANN: 10, BO: 0}), pm=section("brightspace", afternoon))
    course.grade("am.zip", *course.enrol(brightspace(ANN, BO)))
    course.grade("pm.zip", *course.enrol(brightspace(OTHER_ANN, CY)))
    assert scores(course) == {"#9103": "14", **own}
    course.grade(*course.enrol(brightspace(ANN, BO)))
    assert scores(course) == {"#9111": "20", "#9102": "0"}


@pytest.mark.parametrize("has_roster", [False, True])
def test_a_download_that_is_not_one_sections_goes_to_no_namesake(has_roster, course):
    course.save(all=section("brightspace", {ANN: 10, BO: 0, CY: 7}))
    course.save(am=section("brightspace", {BO: 0}))
    course.grade("am.zip", *course.enrol(brightspace(ANN, BO)))
    afternoon = course.enrol(brightspace(OTHER_ANN, CY))
    course.grade(*afternoon)
    course.grade("all.zip", *afternoon * has_roster)
    assert scores(course) == {"#9103": "14"}
    assert "cannot tell whether Ann Lee" in course.said


def worksheet(groups):
    rows = [f"Participant {one.number},{one.name},{groups[one]},,20,-\n" for one in groups]
    return "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n" + "".join(rows)


def teams(**scores):
    return {f"{name}_assignsubmission_file/alpha.py": work(one) for name, one in scores.items()}


def test_each_section_may_have_groups_of_the_same_names(course):
    def column():
        return [row[3] for row in course.gradebook()[1:]]

    others = [Pupil("Di", "Ek", 104), Pupil("Flo", "Ng", 105)]
    morning = worksheet({ADA: "Owls", BO: "Owls", ANN: "Bats"})
    afternoon = worksheet({others[0]: "Owls", others[1]: "Owls", CY: "Bats"})
    course.save(am=teams(Owls_5=10, Bats_6=7), pm=teams(Owls_7=3), late=teams(Bats_8=10))
    course.grade("am.zip", *course.enrol(morning))
    append(course.out / "feedback/Owls.txt", "See me.")
    course.grade()
    course.grade("pm.zip", *course.enrol(afternoon))
    assert column() == ["6", "6", ""]
    told = {row["roster_name"] for row in course.rows().values() if row["decision"]}
    assert told == {"Owls (5)"}

    course.grade("late.zip")
    assert column() == ["6", "6", ""] and "cannot tell whether Bats" in course.said
    course.grade("late.zip", *course.enrol(afternoon))
    assert column() == ["6", "6", "20"]
    course.grade(*course.enrol(morning))
    assert column() == ["20", "20", "14"]


def export(cells, most=20):
    rows = [f'"{one.last}, {one.first}",{one.number},A,{cells[one]}\n' for one in cells]
    return roster("canvas").replace(",20", f",{most}") + "".join(rows)


def test_another_section_keeps_its_own_grades_names_and_scale(course):
    course.save(am=section("canvas", {ADA: 10, BO: 3}), pm=section("canvas", {CY: 3}))
    course.grade("am.zip", *course.enrol(export({ADA: "", BO: ""})))
    course.grade(*course.enrol(export({ADA: "EX", BO: "17"})))
    course.grade("pm.zip", *course.enrol(export({CY: ""}, most=10)))
    facts = ["roster_name", "grade", "max_grade", "excused", "unmatched"]
    assert [[row[fact] for fact in facts] for row in course.rows().values()] == [
        ["King, Ada", None, 20, True, False],
        ["Li, Bo", 17, 20, False, False],
        ["Wu, Cy", 3, 10, False, False],
    ]
    returned = unzipped((course.out / "feedback.zip").read_bytes())
    assert [name.split("_")[1] for name in returned] == ["103"]

    append(course.out / "decisions.csv", "Bo Li,9,,\nCy Wu,9,,")
    course.grade()
    assert grades(course) == {"101": None, "102": 9, "103": 9}


def test_a_row_for_many_is_scaled_to_each_section(course):
    late = [section("canvas", {one: 10}).popitem() for one in (ADA, CY)]
    course.save(all={name.replace("_", "_LATE_", 1): text for name, text in late})
    course.grade("all.zip", *course.enrol(export({ADA: ""})))
    append(course.out / "decisions.csv", "all late,,-2,")
    course.grade()
    course.grade(*course.enrol(export({CY: ""}, most=10)))
    assert grades(course) == {"101": 18, "103": 9}
    assert "Applied 1 decision from" in course.said


def test_two_lists_that_number_their_students_alike_keep_their_grades_apart(course):
    ada, cy = ADA._replace(number=1), CY._replace(number=1)
    course.save(am=section("folders", {ada: 10}), pm=section("folders", {cy: 3}))
    course.grade("am.zip", *course.enrol(roster("folders", ada)))
    course.grade("pm.zip", *course.enrol(roster("folders", cy)))
    course.grade()
    assert [row["grade"] for row in course.rows().values()] == [20, 6]
    assert "Scores that changed" not in course.said


def test_emailed_work_follows_a_student_whom_the_next_export_renames(course):
    write(Path(), {"Cy Wu.py": work(10)})
    course.grade("Cy Wu.py", *course.enrol(roster("canvas", ADA, CY)))
    course.grade(*course.enrol(roster("canvas", ADA, CY._replace(last="Park"))))
    assert course.gradebook()[2:] == [["Park, Cy", "103", "A", "20"]]


def test_work_does_not_pass_to_a_newcomer_with_the_same_number(course):
    write(Path(), {"Cy Wu.py": work(10)})
    course.grade("Cy Wu.py", *course.enrol(roster("flat", ADA, BO, CY)))
    course.grade(*course.enrol(roster("flat", ADA, BO, ANN._replace(number=103))))
    assert [row[2] for row in course.gradebook()[1:]] == ["", "", ""]


def test_a_store_that_has_only_the_names_of_other_sections_still_knows_them(course):
    course.save(am=section("canvas", {BO: 7}), pm=section("canvas", {CY: 3}))
    write(Path(), {"Ann Lee.py": work(10)})
    course.grade("am.zip", "pm.zip", "Ann Lee.py", *course.enrol(roster("canvas", OTHER_ANN, CY)))
    with closing(sqlite3.connect(course.out / "week2.sqlite")) as store, store:
        old = json.loads(store.execute("SELECT record FROM setting").fetchone()[0])
        old["roster"] = old.pop("rosters")[0]["file"]
        old["sections"] = [[{"name": one.name, "id": str(one.number)} for one in (ANN, BO)]]
        del old["homes"], old["current"]
        store.execute("UPDATE setting SET record = ?", [json.dumps(old)])
    for _ in range(2):
        course.grade()
        assert grades(course) == {"": 20, "102": 14, "103": 6, "112": None}


def test_a_groups_name_that_two_sections_share_is_not_guessed_if_only_one_has_work(course):
    course.save(am=teams(Owls_5=10))
    course.grade("am.zip", *course.enrol(worksheet({ADA: "Owls", BO: "Owls"})))
    append(course.out / "decisions.csv", "Owls,0,,\nOwls (5),,-1,")
    course.grade(*course.enrol(worksheet({ANN: "Owls", CY: "Owls"})))
    assert grades(course) == {"5": 19, "111": None, "103": None}
    assert "give the id" in course.said


def test_a_members_emailed_work_and_the_groups_row_reach_each_members_copy(course):
    course.save(all=teams(**{"Owls-Ada King_101": 3, "Owls-Bo Li_102": 3}))
    sheet = worksheet({ADA: "Owls", BO: "Owls", ANN: "Bats", CY: "Bats"})
    course.grade("all.zip", *course.enrol(sheet))
    append(course.out / "decisions.csv", "Owls,,1,\nOwls,10,,\nAda King,12,,")
    course.grade()
    assert [row[3] for row in course.gradebook()[1:]] == ["13", "11", "", ""]

    (course.out / "decisions.csv").unlink()
    write(Path(), {"Ada King.py": work(7), "Cy Wu.py": work(10)})
    course.grade("Ada King.py", "Cy Wu.py")
    assert [row[3] for row in course.gradebook()[1:]] == ["14", "14", "", "20"]
    assert "Ann Lee: cannot tell whether Cy Wu is theirs" in course.said


@pytest.mark.parametrize(
    ("ada", "cy", "sam"), [("Ada King", "Cy Wu", "Sam Lee"), ("1", "1", "2")], ids=["names", "ids"]
)
def test_plain_folders_are_matched_within_the_list_that_came_with_them(ada, cy, sam, course):
    other_sam = "3" if sam == "2" else sam
    write(Path(), {"a.csv": "name,id\nAda King,1\nSam Lee,2\nBo Li,3\n"})
    write(Path(), {"b.csv": "name,id\nCy Wu,1\nFlo Ek,2\nSam Lee,3\n"})
    write(Path("a"), {f"{ada}/alpha.py": work(10), f"{sam}/alpha.py": work(3)})
    write(Path("b"), {f"{cy}/alpha.py": work(0), f"{other_sam}/alpha.py": work(7)})

    course.grade("a", "--roster=a.csv")
    course.grade("b", "--roster=b.csv")
    assert [row[-1] for row in course.gradebook()[1:]] == ["0", "", "7"]
    course.grade("--roster=a.csv")
    assert [row[-1] for row in course.gradebook()[1:]] == ["10", "3", ""]
