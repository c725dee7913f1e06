"""The page that week2 grade writes agrees with the gradebook, and its advice works."""

import os
import shlex
from pathlib import Path

import pytest

from browser import CHROMIUM, open_browser
from classroom.course import ADA, BO, CY, LAYOUTS, Pupil, download, roster, work
from classroom.downloads import grade
from support import write

pytestmark = pytest.mark.skipif(
    not CHROMIUM or os.name != "posix", reason="needs chromium on PATH, and Linux or macOS"
)
DI, ED = Pupil("Di", "O'Hara", 104), Pupil("Ed", "Ray", 106)


@pytest.fixture(scope="module")
def browser():
    with open_browser() as browser:
        yield browser


def hand_in(course, scores, layout="canvas"):
    uploads = [(pupil, 1, {"alpha.py": work(score)}) for pupil, score in scores.items()]
    course.save(monday=download(layout, *uploads))


def look(browser, course, place=""):
    browser.visit(f"{(course.out / 'report.html').resolve().as_uri()}#{place}")
    browser.settle()
    return browser.seen


def decide(course, *rows):
    write(course.out, {"decisions.csv": "\n".join(["student,score,adjust,comment", *rows])})


def run(command):
    program, verb, *arguments = shlex.split(command)
    assert (program, verb) == ("week2", "grade")
    grade(*arguments)


@pytest.mark.parametrize(
    ("cell", "row", "shown", "tag", "median"),
    [
        ("EX", "", "EX", "excused", 20),
        ("EX", "101,16,,", "EX", "excused", 20),
        ("", "101,EX,,", "EX", "excused", 20),
        ("N/A", "", "N/A", "takes no grade", 20),
        ("12", "", "12/20", "entered on the site", 16),
        ("", "101,,-2,", "4/20", "adjusted", 12),
        ("", "101,none,,", "–", "decided", 20),
    ],
)
def test_the_number_is_the_gradebooks(browser, course, cell, row, shown, tag, median):
    hand_in(course, {ADA: 3, BO: 10})
    sheet = roster("canvas", ADA, BO)
    course.grade("monday.zip", *course.enrol(sheet))
    decide(course, row)
    course.grade(*course.enrol(sheet.replace("101,A,", f"101,A,{cell}")))
    seen = look(browser, course)
    assert seen(".figures b")[1] == f"{median}/20"
    assert sum(map(int, seen("#summary .histogram b"))) == 1 + ("/20" in shown)
    assert tag in seen(".board tbody tr")[0]
    assert seen(".board tbody td")[0] == shown.removesuffix("/20")
    assert look(browser, course, "student-101")("h2 .score") == [shown]


def test_a_moodle_group_counts_by_its_members_rows(browser, course):
    sheet = (
        "Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed\n"
        "Participant 101,Ada King,Red,,20,Yes\n"
        "Participant 102,Bo Li,Red,,20,Yes\n"
        "Participant 103,Cy Wu,Red,5,20,No\n"
    )
    course.save(monday={"Red_7_assignsubmission_file/alpha.py": work(7)})
    decide(course, "Bo Li,,10,")
    course.grade("monday.zip", *course.enrol(sheet))
    assert [row[3] for row in course.gradebook()[1:]] == ["14", "20", "5"]
    seen = look(browser, course)
    assert seen(".figures b")[:2] == ["3 of 3", "14/20"]
    assert "takes no grade" in seen(".board tbody tr")[0]
    assert "capped" in seen(".board tbody tr")[0]
    assert look(browser, course, "student-101")("h2 .score") == ["14, 20, 5"]
    decide(course, seen(".student .line")[0].replace("SCORE", "9"))
    course.grade()
    assert [row[3] for row in course.gradebook()[1:]] == ["9", "14", "5"]


def test_the_advice_for_an_excused_student_gives_a_grade(browser, course):
    hand_in(course, {ADA: 3})
    sheet = roster("canvas", ADA)
    course.grade("monday.zip", *course.enrol(sheet.replace("101,A,", "101,A,EX")))
    write(Path(), {"export.csv": sheet})
    run(*look(browser, course)("#decided .line"))
    assert course.gradebook()[-1][-1] == "6"


@pytest.mark.parametrize("late", [DI, Pupil("Bo", "Li", 105)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_advice_for_late_work_runs_and_the_address_stays(browser, course, layout, late):
    course.out = Path("my $marks")
    hand_in(course, {ADA: 3}, layout)
    course.grade("monday.zip", *course.enrol(roster(layout, ADA, BO, late)))
    seen = look(browser, course)
    address = browser.evaluate("[...document.querySelectorAll('#missing dt a')].at(-1).hash")
    write(Path(), {seen("#missing .place")[-1]: work(7)})
    run(seen("#missing .command")[-1])
    assert look(browser, course, address[1:])("h2 .score") == ["14/20"]


def test_the_page_holds_no_seed_and_is_the_same_each_time(browser, course):
    hand_in(course, {ADA: 3})
    command = ["monday.zip", *course.enrol(roster("canvas", ADA, BO)), "--private=swordfish"]
    course.grade(*command)
    first = (course.out / "report.html").read_bytes()
    course.grade(*command)
    assert (course.out / "report.html").read_bytes() == first
    assert b"swordfish" not in first
    assert look(browser, course)(".command")[0].endswith("--out out --private SEED")


def test_refused_rows_and_work_that_is_worth_a_look(browser, course):
    uploads = [(ADA, 1, {"alpha.py": work(0)}), (BO, 1, {"alpha.py": work(3)})]
    course.save(monday=download("canvas", *uploads, (CY, 1, {"alpha.py": "\n"})))
    decide(course, "102,25,,", "Nobody,5,,", "all late,,-1,")
    course.grade("monday.zip", *course.enrol(roster("canvas", ADA, BO, CY)))
    seen = look(browser, course)
    assert seen("#refused dt") == ["Line 2: 102, 25", "Line 3: Nobody, 5", "Line 4: all late, -1"]
    assert all(reason in course.said for reason in seen("#refused dd")[:2])
    assert seen("#low dt") == ["King, Ada", "Wu, Cy"]
    assert seen("#low dd")[1].endswith("alpha.py is empty.")
    browser.focus(".to-example")
    browser.press("Enter")
    assert browser.evaluate("location.hash").startswith("#cause-")
    view = look(browser, course, "student-102")(".student .note")[0]
    assert "Line 2 of decisions.csv was not applied" in view
    assert "SCORE" not in view


def test_work_without_a_score_or_an_owner_is_not_counted(browser, course):
    uploads = [
        (ADA, 1, {"alpha.py": work(7)}),
        (BO, 1, {"essay.pdf": "%PDF"}),
        (CY, 1, {"alpha.py": work(10)}),
        *((pupil, 1, {"alpha.py": "import pandas\n" + work(10)}) for pupil in (DI, ED)),
    ]
    course.save(monday=download("canvas", *uploads))
    course.grade("monday.zip", *course.enrol(roster("canvas", ADA, BO, DI, ED)))
    seen = look(browser, course)
    assert seen(".figures b") == ["1 of 5", "14/20", "4"]
    assert "In the download, it is libo_102_9302_essay.pdf" in seen("#no-score dd")[0]
    assert "not checked" in seen("#no-score dd")[1]
    write(Path(), {"export.csv": roster("canvas", ADA, BO, CY, DI)})
    run(seen("#strangers .command")[-1])
    assert look(browser, course, "student-103")("h2 .score") == ["20/20"]


def test_a_sets_problems_stand_side_by_side(browser, course):
    course.problems = ["alpha", "beta"]
    both = {"alpha.py": work(10), "beta.py": work(3, problem="beta")}
    uploads = [(ADA, 1, both), (BO, 1, {"alpha.py": work(7)}), (CY, 1, {"alpha.py": work(3)})]
    course.save(monday=download("canvas", *uploads))
    course.grade("monday.zip")
    seen = look(browser, course)
    assert [row.split() for row in seen(".compared tbody tr")] == [
        ["alpha", "3", "70%", "50–85%", "0"],
        ["beta", "1", "30%", "30–30%", "2"],
    ]
    write(Path(), {seen("#noted .place")[0]: work(7, problem="beta")})
    run(seen("#noted .command")[0])
    assert course.points() == [13, 14, 3]
