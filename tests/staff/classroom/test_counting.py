"""Which of a student's hand-ins counts, whatever the order of the commands."""

import shlex
from pathlib import Path

import pytest

from classroom.course import ADA, BO, CY, LAYOUTS, TIMED, UNTIMED, download, work
from support import write
from week2.model import CannotCheck

OLDER = "Work graded earlier still counts"
PDF = {"essay.pdf": "%PDF"}


def day(layout, time, ada, **more):
    """Return a download in which Ada has these files, or this score on alpha, and Bo has 7."""
    files = ada if isinstance(ada, dict) else {"alpha.py": work(ada)}
    return download(layout, (ADA, time, files), (BO, 0, {"alpha.py": work(7, "Bo")}), **more)


def beta_day(layout, time, ada):
    bo = {"beta.py": work(3, "Bo", "beta")}
    return download(layout, (ADA, time, ada), (BO, 1, bo), shift=50)


def email(score):
    return write(Path("mail"), {"Ada King.py": work(score)}) / "Ada King.py"


def test_the_advice_on_older_work_is_a_command_that_makes_it_count(course):
    course.save(**{"last monday": day("canvas", 1, 3), "tue": day("canvas", 2, 10)})
    course.grade("tue.zip")
    assert course.points("last monday.zip") == [10, 7]
    [advice] = [line for line in course.said.splitlines() if "--only" in line]
    program, verb, problems, *arguments = shlex.split(advice)
    assert (program, verb, Path(problems).name) == ("week2", "grade", "alpha")
    assert arguments[-2:] == ["--out", "out"]
    assert course.points(*arguments[:-2]) == [3, 7]


@pytest.mark.parametrize("layout", TIMED)
@pytest.mark.parametrize(("early", "late"), [(1, 2), (59, 60), (170, 190), (190, 250)])
def test_the_sites_clock_decides(layout, early, late, course):
    course.save(mon=day(layout, early, 3), tue=day(layout, late, 10))
    assert course.points("tue.zip") == [10, 7]
    assert course.points("mon.zip") == [10, 7]
    assert OLDER in course.said and "--only" in course.said
    assert course.points("tue.zip") == [10, 7]
    assert OLDER not in course.said


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_mended_helper_is_new_work(layout, course):
    script = {"alpha.py": "from helper import alpha_of\n"}
    mon, tue = (script | {"helper.py": work(score)} for score in (7, 10))
    course.save(mon=day(layout, 1, mon), tue=day(layout, 2, tue))
    assert [course.points(f"{name}.zip")[0] for name in ("mon", "tue", "mon")] == [7, 10, 10]
    assert OLDER in course.said


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_first_version_that_is_uploaded_again_counts_if_a_clock_shows_it(layout, course):
    course.save(mon=day(layout, 1, 10), tue=day(layout, 2, 3), wed=day(layout, 3, 10))
    points = [course.points(f"{name}.zip")[0] for name in ("mon", "tue", "wed")]
    assert points == [10, 3, 10 if layout in TIMED else 3]
    assert (OLDER in course.said) == (layout in UNTIMED)
    assert course.points("wed.zip", "--only", ADA.user if layout == "blackboard" else ADA.name) == [
        10,
        7,
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_later_pdf_leaves_the_score_with_a_note(layout, course):
    course.save(mon=day(layout, 1, 10), tue=day(layout, 2, PDF))
    course.grade("mon.zip")
    assert course.points("tue.zip") == [10, 7]
    note = next(iter(course.rows().values()))["note"]
    assert "an earlier attempt counts" in note and "PDF" in note


@pytest.mark.parametrize("layout", sorted(set(LAYOUTS) - {"blackboard"}))
def test_an_email_counts_until_the_student_uploads_again(layout, course):
    course.save(mon=day(layout, 1, 3), tue=day(layout, 2, 0))
    assert course.points("mon.zip", email(10)) == [10, 7]
    assert course.points("mon.zip") == [10, 7]
    assert course.points("tue.zip") == [0, 7]
    assert course.points("mon.zip", email(10)) == [0, 7]


def test_emailed_work_that_is_uploaded_last_counts(course):
    course.save(mon=day("canvas", 1, 0), tue=day("canvas", 2, 3), wed=day("canvas", 3, 10))
    course.grade("mon.zip", email(10))
    assert [course.points(f"{name}.zip")[0] for name in ("tue", "wed")] == [3, 10]


@pytest.mark.parametrize("layout", UNTIMED)
def test_downloads_that_are_named_together_count_in_that_order(layout, course):
    course.save(mon=day(layout, 1, 3), tue=day(layout, 2, 10))
    for first, second, expected in [("tue", "mon", 3), ("mon", "tue", 10), ("tue", "mon", 3)]:
        assert course.points(f"{first}.zip", f"{second}.zip") == [expected, 7]


def both(alpha, beta):
    return {"alpha.py": work(alpha), "beta.py": work(beta, "", "beta")}


@pytest.mark.parametrize("layout", UNTIMED)
def test_in_a_set_the_download_that_is_named_last_counts_for_each_problem(layout, course):
    course.problems = ["alpha", "beta"]
    course.save(mon=day(layout, 1, both(0, 0)), tue=day(layout, 2, both(3, 3)))
    course.save(wed=day(layout, 3, {"beta.py": work(10, "", "beta")}))
    for name in ("tue", "mon", "wed"):
        course.grade(f"{name}.zip")
    for _ in range(2):
        assert course.points("mon.zip", "tue.zip", "wed.zip") == [13, 7]


@pytest.mark.parametrize("layout", UNTIMED)
def test_in_a_set_the_order_of_downloads_displaces_no_emailed_work(layout, course):
    course.problems = ["alpha", "beta"]
    course.save(mon=day(layout, 1, both(0, 0)), tue=day(layout, 2, both(3, 3)))
    course.grade("tue.zip", "mon.zip")
    assert course.points(email(10)) == [10, 7]
    assert course.points("mon.zip", "tue.zip") == [13, 7]


@pytest.mark.parametrize("layout", ["canvas", *UNTIMED])
def test_the_usual_command_does_not_undo_a_choice(layout, course):
    course.save(mon=day(layout, 1, 10), tue=day(layout, 2, 3))
    assert course.points("mon.zip", "tue.zip") == [3, 7]
    assert course.points("mon.zip", "--only", "Ada King") == [10, 7]
    assert course.points("mon.zip", "tue.zip") == [10, 7]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_set_from_a_download_of_each_problem(layout, order, course):
    course.problems = ["alpha", "beta"]
    course.save(a=day(layout, 1, 10), b=beta_day(layout, 2, {"beta.py": work(10, "", "beta")}))
    course.grade(f"{order[0]}.zip")
    assert course.points(f"{order[1]}.zip") == [20, 10]
    assert OLDER not in course.said


@pytest.mark.parametrize("layout", ["canvas", "moodle", "flat"])
@pytest.mark.parametrize(
    ("files", "points"),
    [
        ({"main.py": work(7, "", "beta")}, 17),
        ({"main.py": "print(1)\n"}, 10),
        ({"untitled.py": ""}, 10),
        (PDF, 10),
    ],
)
def test_what_is_sent_for_another_problem_displaces_nothing(layout, files, points, course):
    course.problems = ["alpha", "beta"]
    course.save(a=day(layout, 1, 10), b=beta_day(layout, 2, files))
    course.grade("a.zip")
    assert course.points("b.zip") == [points, 10]


def test_a_misnamed_file_that_is_work_on_the_problem_is_new_work_in_a_set(course):
    course.problems = ["alpha", "beta"]
    course.save(mon=day("canvas", 1, 3), tue=day("canvas", 2, {"main.py": work(10)}))
    assert course.points("mon.zip", "tue.zip") == [10, 7]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_download_is_withdrawn_and_restored(layout, course):
    wrong = download(layout, *((one, 5, {"alpha.py": work(0)}) for one in (ADA, CY)))
    course.save(mon=day(layout, 1, 10), wrong=wrong)
    assert course.points("mon.zip", "wrong.zip") == [0, 7, 0]
    assert course.points("--withdraw", "wrong.zip") == [10, 7]
    assert course.points("wrong.zip") == [10, 7]
    assert "--restore" in course.said
    assert course.points("--restore", "wrong.zip") == [0, 7, 0]


def test_one_students_work_is_withdrawn_and_restored(course):
    tue = download("canvas", *((one, 5, {"alpha.py": work(0)}) for one in (ADA, BO)))
    course.save(mon=day("canvas", 1, 10), tue=tue)
    course.grade("mon.zip", "tue.zip")
    assert course.points("--withdraw", "tue.zip", "--only", "Bo Li") == [0, 7]
    assert course.points("--withdraw", "tue.zip") == [10, 7]
    assert course.points("--restore", "tue.zip", "--only", "101") == [0, 7]


def test_a_download_is_withdrawn_whole_after_only_took_from_it(course):
    tue = download("canvas", *((one, 5, {"alpha.py": work(0)}) for one in (ADA, BO)))
    course.save(mon=day("canvas", 1, 10), tue=tue)
    course.grade("mon.zip", "tue.zip")
    course.grade("tue.zip", "--only", "Ada King")
    course.grade("tue.zip", "--only", "Bo Li")
    assert course.points("--withdraw", "tue.zip") == [10, 7]


def test_of_two_downloads_at_one_path_the_last_is_withdrawn(course):
    for time, score in [(1, 10), (2, 0)]:
        course.save(all=day("canvas", time, score))
        course.grade("all.zip")
    assert course.points("--withdraw", "all.zip") == [10, 7]


def test_what_was_never_graded_cannot_be_withdrawn(course):
    course.save(mon=day("canvas", 1, 10), tue=day("canvas", 2, 0))
    course.grade("mon.zip")
    with pytest.raises(CannotCheck, match="never graded"):
        course.grade("--withdraw", "tue.zip")


def test_only_leaves_the_rest_of_a_download_for_later(course):
    tue = download("canvas", *((one, 5, {"alpha.py": work(0)}) for one in (ADA, BO, CY)))
    course.save(mon=day("canvas", 1, 10), tue=tue)
    course.grade("mon.zip")
    assert course.points("tue.zip", "--only", "Bo Li") == [10, 0]
    assert course.points() == [10, 0]
    assert course.points("tue.zip") == [0, 0, 0]


def test_a_kept_student_is_checked_again_with_all_her_files(course):
    script = "def alpha_of(points):\n    return str(points) in open('points.txt').read()\n"
    other = download("canvas", (CY, 1, {"alpha.py": work(3)}))
    course.save(am=day("canvas", 1, {"alpha.py": script, "points.txt": "3 7"}), pm=other)
    course.grade("am.zip")
    Path("am.zip").unlink()
    assert course.points("pm.zip", "--timeout", "5") == [10, 7, 3]
    assert {row["settings"]["timeout"] for row in course.rows().values()} == {5}


def test_the_folder_remembers_its_flags(course):
    course.save(mon=day("canvas", 1, 3), tue=day("canvas", 2, 10))
    course.grade("mon.zip", "--strict", "--timeout", "5")
    course.grade("tue.zip")
    assert "As before: --strict --timeout 5" in course.said
    assert course.rows()["kingada"]["settings"] == {"private": None, "strict": True, "timeout": 5}
    course.grade("--no-strict")
    assert course.rows()["libo"]["settings"] == {"private": None, "strict": False, "timeout": 5}


def test_a_run_stops_if_it_needs_the_seed_and_lacks_it(course):
    course.save(mon=day("canvas", 1, 0), tue=day("canvas", 2, 10))
    before = course.points("mon.zip", "--private", "a long and secret seed")
    assert course.points("mon.zip") == before
    with pytest.raises(CannotCheck, match="--private with the same seed"):
        course.grade("tue.zip")
    assert course.points() == before
    assert course.points("tue.zip", "--private", "a long and secret seed")[0] == 10
    assert course.points("--no-private") == [10, 7]
