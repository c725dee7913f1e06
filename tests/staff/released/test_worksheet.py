"""Version 1.2 gave a Moodle class without a roster a worksheet, which the teacher may have edited.

It wrote graded/ in no-roster.zip for two right scripts. Bo's 100 was then changed to 77.
"""

from released.stored import sheet, succeed, unpacked


def test_an_edit_of_the_worksheet_outlasts_it(tmp_path):
    graded = unpacked("1.2/no-roster.zip", tmp_path) / "graded"
    succeed("grade", "hours", "--out", graded, cwd=tmp_path)
    scores = {row["student"]: row["score"] for row in sheet(graded / "gradebook.csv")}
    assert scores == {"Ada King": "100", "Bo Li": "77"}
