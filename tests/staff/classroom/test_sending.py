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
