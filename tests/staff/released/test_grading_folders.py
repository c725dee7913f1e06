"""The grading folders of every release open whole.

These tests use only the command, and the files and keys that the manual shows. The points are the
READMEs': in hours, the total is worth 40 of 100. Every roster is out of 20.
"""

import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from released.stored import STORED, grades, members, results, sheet, solved, succeed, unpacked
from support import snapshot, write


def gradebook(folder, name_column, grade_column):
    """Return the grades in gradebook.csv, by name. A student with no grade is left out."""
    rows = sheet(folder / "gradebook.csv")
    found = {row[name_column]: float(row[grade_column]) for row in rows if row[grade_column]}
    return {name: grade for name, grade in found.items() if name.strip() != "Points Possible"}


def feedback(folder, student):
    return (folder / results(folder)[student]["feedback"]).read_text(encoding="utf-8")


def append(path, line):
    with open(path, "a", encoding="utf-8") as file:
        print(line, file=file)


# 1.0 wrote graded/ from class.zip, and gave no partial credit. Ada is right, Bo has only the total
# right, and Cy handed in no script.


@pytest.fixture
def folder_of_1_0(tmp_path):
    return shutil.copytree(STORED / "1.0/graded", tmp_path / "graded")


def test_1_0_takes_its_download_again(folder_of_1_0):
    append(folder_of_1_0 / "feedback/bo.txt", "Come and see me.")
    succeed("grade", "hours", STORED / "1.0/class.zip", "--strict", "--out", folder_of_1_0)

    statuses = grades(folder_of_1_0, "status")
    assert statuses == {"ada": "graded", "bo": "graded", "cy": "no script"}
    assert [grades(folder_of_1_0)[student] for student in ("ada", "bo")] == ["100", "40"]
    assert feedback(folder_of_1_0, "bo").count("Come and see me.") == 1


def test_1_0_takes_late_work_and_keeps_the_rest(folder_of_1_0, tmp_path):
    write(tmp_path / "late/cy", solved("1.0", "hours"))
    for inputs in ([tmp_path / "late", "--only", "cy"], [STORED / "1.0/class.zip"]):
        succeed("grade", "hours", *inputs, "--strict", "--out", folder_of_1_0)
        assert grades(folder_of_1_0) == {"ada": "100", "bo": "40", "cy": "100"}
        assert "Score: 40/100" in feedback(folder_of_1_0, "bo")


# 1.1 wrote graded/ in set.zip: week2 grade hours,no-vowels download --roster roster.csv
#
# Eve handed in nothing, and has 7.5 on the site. Cy was late, and handed in only hours, with a
# wrong average. Bo had 14, and again/ holds his second attempt, which is right.

ROSTER_OF_1_1 = ["--roster", "roster.csv", "--column", "Week 2"]
GRADES_OF_1_1 = {"King, Ada": 20, "Ek, Bo": 20, "Lun, Di": 0, "Ré, Eve": 7.5}


@pytest.mark.parametrize("roster", [ROSTER_OF_1_1, []], ids=["roster", "no roster"])
def test_1_1_takes_late_work_and_keeps_the_rest(roster, tmp_path):
    graded = unpacked("1.1/set.zip", tmp_path) / "graded"
    append(graded / "hours/feedback/ohcy.txt", "Come and see me.")
    code = snapshot(graded / "hours/code")
    code["ekbo/hours.py"] = (tmp_path / "again/ekbo_102_9008_hours.py").read_bytes()
    returned = {name for name in members(graded / "feedback.zip") if not name.startswith("ekbo")}

    def grade(*inputs):
        """Grade into the folder, assert that it is whole, and return Cy's grade."""
        succeed("grade", "hours,no-vowels", *inputs, "--out", graded, *roster, cwd=tmp_path)
        assert snapshot(graded / "hours/code") == code
        assert results(graded / "hours")["ohcy"]["late"] is True
        assert feedback(graded / "hours", "ohcy").count("Come and see me.") == 1
        assert returned <= set(members(graded / "feedback.zip"))
        found = gradebook(graded, "Student", "Week 2 (77)")
        cys_grade = found.pop("Oh, Cy")
        assert found == GRADES_OF_1_1
        return cys_grade

    assert grade("again", "--only", "ekbo") == 4

    # The download has Cy's work graded again, and today a wrong average may earn part of its points
    assert 4 <= grade("download") < 10


# 1.2 wrote graded/ in week.zip (hours, from Canvas) and set.zip (hours,no-vowels, from Moodle):
#
#     week2 grade PROBLEMS download.zip --roster roster.csv --out graded
#     week2 grade PROBLEMS late --only "Cy Oh" --only "Di Lund" --out graded
#
# Ada is right, with a module of her own. Bo, Cy, Flo and Gus lack the average of hours. Eve handed
# in a PDF, and Di and Hal nothing. The late work of Cy and Di is right.
#
# Between the two runs, the teacher decided Bo's score. She also changed the grades of Flo and Gus
# in gradebook.csv, and added a line to their feedback. In week.zip, the second run carried Flo's
# edits along. The other edits came after it.

GRADES = {"ada": 20, "bo": 15, "cy": 20, "di": 20, "flo": 12.5, "gus": 9}
HOURS_SCORES = {"ada": "100", "bo": "40", "cy": "100", "di": "100", "flo": "40", "gus": "40"}
COMMENTS = {
    "bo": "We agreed on this in class.",
    "flo": "Flo, come and see me about the average.",
    "gus": "Gus, your total is very tidy.",
}
FIRST_NAMES = [*GRADES, "eve", "hal"]


def by_first_name(values):
    """Return values under first names, whether they came under "King, Ada" or "kingada"."""
    renamed = {}
    for name, value in values.items():
        [first_name] = [first for first in FIRST_NAMES if first in name.lower()]
        assert first_name not in renamed, f"{name} is there twice"
        renamed[first_name] = value
    return renamed


@dataclass
class Course:
    """What a teacher kept from 1.2: her inputs, and graded/."""

    path: Path
    problems: str
    hours_folder: str
    name_column: str
    grade_column: str

    @property
    def graded(self):
        return self.path / "graded"

    def grade(self, *args):
        succeed("grade", self.problems, *args, "--out", "graded", cwd=self.path)

    def gradebook(self):
        return by_first_name(gradebook(self.graded, self.name_column, self.grade_column))

    def feedback(self, first_name):
        """Return a student's feedback on all the problems."""
        folders = [self.graded / self.hours_folder, *self.graded.glob("no-vowels")]
        rows = {folder: by_first_name(results(folder))[first_name] for folder in folders}
        return "".join(feedback(folder, row["student"]) for folder, row in rows.items())

    def assert_whole(self):
        assert self.gradebook() == GRADES

        hours = self.graded / self.hours_folder
        scores = by_first_name(grades(hours))
        assert {name: scores[name] for name in HOURS_SCORES} == HOURS_SCORES
        statuses = dict.fromkeys(GRADES, "graded") | {"eve": "no script", "hal": "missing"}
        assert by_first_name(grades(hours, "status")) == statuses
        assert "PDF" in by_first_name(grades(hours, "note"))["eve"]

        rows = by_first_name(results(hours))
        assert b"return sum(hours) / weeks" in (hours / rows["cy"]["code"]).read_bytes()
        assert rows["bo"]["decision"] == {"score": 15, "comment": COMMENTS["bo"]}

        returned = members(self.graded / "feedback.zip").items()
        for name, comment in COMMENTS.items():
            assert self.feedback(name).count(comment) == 1
            assert any(name in path.lower() and comment.encode() in data for path, data in returned)


@pytest.fixture(params=["week", "set"])
def course(request, tmp_path):
    unpacked(f"1.2/{request.param}.zip", tmp_path)
    if request.param == "week":
        return Course(tmp_path, "hours", ".", "Student", "Hours (71)")
    return Course(tmp_path, "hours,no-vowels", "hours", "Full name", "Grade")


def test_1_2_takes_its_first_download_again(course):
    course.grade("download.zip")
    course.assert_whole()
    course.grade("download.zip", "--roster", "roster.csv")
    course.assert_whole()


def test_1_2_regrades_one_student_and_keeps_the_rest(course):
    course.grade("late", "--only", "Di Lund")
    course.assert_whole()
    course.grade("download.zip")
    course.assert_whole()


def test_1_2_takes_new_work_and_a_new_decision(course):
    for problem in course.problems.split(","):
        write(course.path / "email/Hal Ito", solved("1.2", problem))
    append(course.graded / "decisions.csv", "Eve Ré,11,I read your PDF.")
    course.grade("email", "--only", "Hal Ito")

    assert course.gradebook() == GRADES | {"hal": 20, "eve": 11}
    assert "I read your PDF." in course.feedback("eve")
