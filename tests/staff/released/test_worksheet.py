"""Version 1.2 gave a Moodle class without a roster a worksheet, which the teacher may have edited.

It wrote graded/ in no-roster.zip for two right scripts. Bo's 100 was then changed to 77.
"""

import re

from released.stored import sheet, succeed, unpacked


def test_an_edit_of_the_worksheet_outlasts_it(tmp_path):
    graded = unpacked("1.2/no-roster.zip", tmp_path) / "graded"
    succeed("grade", "hours", "--out", graded, cwd=tmp_path)
    scores = {row["student"]: row["score"] for row in sheet(graded / "gradebook.csv")}
    assert scores == {"Ada King": "100", "Bo Li": "77"}


def test_a_comment_that_was_typed_into_the_worksheet_becomes_a_decision(tmp_path):
    graded = unpacked("1.2/set.zip", tmp_path) / "graded"
    path, report = graded / "gradebook.csv", b'"hours: feedback for Ada King'
    path.write_bytes(path.read_bytes().replace(report, b'"Neat work.\n' + report[1:]))
    succeed("grade", "hours,no-vowels", "--out", graded, cwd=tmp_path)
    comments = [
        row["comment"] for row in sheet(graded / "decisions.csv") if "Ada" in row["student"]
    ]
    assert "Neat work." in comments
    assert not re.search("Score:|Total:", str(sheet(graded / "decisions.csv")))
    assert "Comment: Neat work." in sheet(path)[0]["Feedback comments"]


def test_work_that_is_given_again_has_not_changed_under_its_decision(tmp_path):
    graded = unpacked("1.2/week.zip", tmp_path) / "graded"
    succeed("grade", "hours", "--out", graded, cwd=tmp_path)
    said = succeed("grade", "hours", "download.zip", "--out", graded, cwd=tmp_path)
    assert "Applied" in said
    assert "has changed since you decided" not in said
