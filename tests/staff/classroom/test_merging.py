"""Several downloads make one class."""

import json

from classroom.downloads import worth
from support import write
from week2.cli import week2 as command


def graded(tmp_path, *downloads):
    paths = [write(tmp_path / f"d{number}", files) for number, files in enumerate(downloads)]
    out = tmp_path / "out"
    command.main(["grade", "hours", *map(str, paths), "--out", str(out)], standalone_mode=False)
    return {
        one["student"]: one for one in json.loads((out / "results.json").read_text())["students"]
    }


def scores(rows):
    return {name: row["score"] for name, row in rows.items()}


def test_two_sections_and_a_student_in_both(tmp_path, pretend):
    first = {"kingada_11_901_hours.py": worth(10), "libo_12_902_hours.py": worth(20)}
    second = {"kingada_11_950_hours.py": worth(30), "libo_77_951_hours.py": worth(40)}
    rows = graded(tmp_path, first, second)
    assert scores(rows) == {"kingada": 30, "libo_12": 20, "libo_77": 40}
    assert rows["kingada"]["note"] == "one of 2 attempts"


def test_the_sites_clock_tells_which_is_later(tmp_path, pretend):
    newer = {"kingada_11_1950_hours.py": worth(30), "libo_12_1951_hours.py": worth(40)}
    older = {"kingada_11_901_hours.py": worth(10), "libo_12_902_hours.py": worth(20)}
    assert scores(graded(tmp_path, newer, older)) == {"kingada": 30, "libo": 40}


def test_work_by_email_replaces_the_sites_and_keeps_its_id(tmp_path, pretend):
    site = {"kingada_11_901_hours.py": worth(10), "libo_12_902_hours.py": worth(20)}
    rows = graded(tmp_path, site, {"Ada King.py": worth(90), "Flo Wu.py": worth(50)})
    assert scores(rows) == {"kingada": 90, "libo": 20, "Flo Wu": 50}
    assert rows["kingada"]["id"] == "11"


def test_later_work_without_a_script_loses_nothing(tmp_path, pretend):
    first = {"ada/hours.py": worth(10), "bo/hours.py": worth(20)}
    rows = graded(tmp_path, first, {"ada/essay.pdf": "%PDF", "cy/hours.py": worth(30)})
    assert scores(rows) == {"ada": 10, "bo": 20, "cy": 30}


def test_files_without_a_students_name_are_never_one_students(tmp_path, pretend):
    first = {"hours(1).py": worth(10), "hours(2).py": worth(20), "ada.py": worth(1)}
    rows = graded(tmp_path, first, {"hours(1).py": worth(30), "bo.py": worth(2), "cy.py": worth(3)})
    assert sorted(scores(rows).values()) == [1, 2, 3, 10, 20, 30]
