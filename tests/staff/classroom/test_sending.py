"""The ways in which work comes beside a site's one upload: in parts, by a form, or by email."""

import json
from pathlib import Path

import pytest

from classroom.course import ADA, BO, CY, TIMED, download, roster, work
from classroom.downloads import zipped
from support import write

HELPER = "def double(number):\n    return 2 * number\n"
USES_HELPER = "import helpers\n" + work(10)


def notebook(code):
    return json.dumps({"cells": [{"cell_type": "code", "source": code}]})


@pytest.mark.parametrize("layout", [*TIMED, "moodle"])
def test_a_later_upload_of_some_other_file_displaces_no_script(layout, course):
    first, later = (ADA, 1, {"alpha.py": work(10)}), (ADA, 2, {"mario.py": "print('#')"})
    course.save(mon=download(layout, first), tue=download(layout, later))
    course.grade("mon.zip")
    assert course.points("tue.zip") == [10]
    [row] = course.rows().values()
    assert "mario.py does not look like alpha.py" in row["note"]


def test_a_later_upload_of_the_work_under_another_name_counts(course):
    uploads = (ADA, 1, {"alpha.py": work(10)}), (ADA, 2, {"main.py": work(3)})
    course.save(week=download("blackboard", *uploads))
    assert course.points("week.zip") == [3]


def test_a_notebook_beats_a_scratch_file(course):
    files = {"alpha.ipynb": notebook(work(10)), "scratch.py": "print(5 / 2)"}
    course.save(week=download("canvas", (ADA, 1, files)))
    assert course.points("week.zip") == [10]


def test_the_files_of_a_form_go_to_the_student_after_the_dash(course):
    course.save(
        form={
            "alpha - Ada King.py": USES_HELPER,
            "helpers - Ada King.py": HELPER,
            "alpha (1) - Bo Li.py": work(7),
            "Untitled0 - Cy Wu.ipynb": notebook(work(3)),
        }
    )
    points = course.grade("form.zip", *course.enrol(roster("flat", ADA, BO, CY)))
    assert points == {"Ada King": 10, "Bo Li": 7, "Cy Wu": 3}


@pytest.mark.parametrize(
    ("path", "files"),
    [
        ("Bo Li.zip", {"Bo Li.zip": zipped({"alpha/alpha.py": work(10), "alpha/README.md": ""})}),
        ("Bo Li.zip", {"Bo Li.zip": zipped({"alpha.py": USES_HELPER, "helpers.py": HELPER})}),
        ("Bo Li", {"Bo Li/alpha.py": work(10)}),
        ("102", {"102/src/main.py": work(10)}),
    ],
)
def test_an_emailed_zip_or_folder_is_the_work_of_whom_it_is_named_after(path, files, course):
    course.save(week=download("canvas", *((one, 1, {"alpha.py": work(3)}) for one in (ADA, BO))))
    course.grade("week.zip", *course.enrol(roster("canvas", ADA, BO)))
    write(Path(), files)
    assert course.points(path) == [3, 10]
    assert course.points("week.zip") == [3, 10]


@pytest.mark.parametrize(("layout", "column"), [("canvas", 3), ("folders", 2)])
@pytest.mark.parametrize("given", [("mail", "mail"), ("mail/Bo Li.py", "mail/Cy Wu.py")])
def test_a_file_that_had_a_classmates_name_stops_counting_for_them(given, layout, column, course):
    course.save(week=download(layout, (BO, 1, {"alpha.py": work(3)})))
    course.grade("week.zip", *course.enrol(roster(layout, BO, CY)))
    write(Path("mail"), {"Bo Li.py": work(10)})
    course.grade(given[0])
    Path("mail/Bo Li.py").rename("mail/Cy Wu.py")
    course.grade(given[1])
    assert [row[column] for row in course.gradebook()[-2:]] == ["6", "20"]


def test_two_students_may_email_the_same_work(course):
    write(Path(), {"Bo Li.py": work(10), "Cy Wu.py": work(10)})
    course.grade("Bo Li.py")
    assert course.points("Cy Wu.py") == [10, 10]


def test_the_same_work_in_another_section_at_one_path_takes_nobodys_away(course):
    for scores in ({ADA: 10, BO: 3}, {CY: 10}):
        uploads = [(one, 1, {"alpha.py": work(score)}) for one, score in scores.items()]
        course.save(week=download("folders", *uploads))
        points = course.points("week.zip", *course.enrol(roster("folders", ADA, BO, CY)))
    assert points == [10, 3, 10]


def test_an_older_download_does_not_undo_an_extension(course):
    on_time = download("canvas", (ADA, 1, {"alpha.py": work(10)}))
    course.save(
        mon={name.replace("_", "_LATE_", 1): on_time[name] for name in on_time}, tue=on_time
    )
    for name, is_late in [("mon.zip", True), ("tue.zip", False), ("mon.zip", False)]:
        course.grade(name)
        assert [row["late"] for row in course.rows().values()] == [is_late]
