"""What a teacher changes in the outputs or on the site, and what a decided score means."""

import csv
import io
from pathlib import Path

import pytest

from classroom import tiny
from classroom.downloads import table
from classroom.tiny import (
    CLASS,
    OUT,
    ROSTER,
    append,
    cells,
    change,
    decide,
    decisions,
    earning,
    read,
)
from support import snapshot, write
from week2.classroom.outputs import publishing
from week2.model import CannotCheck

MOODLE = "Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments\n"
SHEETS = {
    "canvas": ROSTER,
    "moodle": MOODLE + "Participant 1,Kai Ames,,,20,\nParticipant 2,Bo Ek,,,20,\n",
    "blackboard": "Last Name,First Name,Username,Tiny [Total Pts: 20 Score] |77\n"
    "Ames,Kai,kames,\nEk,Bo,bek,\n",
    "brightspace": "OrgDefinedId,Username,Last Name,First Name,"
    "Tiny Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n"
    "#001,#kames,Ames,Kai,,#\n#002,#bek,Ek,Bo,,#\n",
    "list": "name,id,score,max_score\nKai Ames,001,,20\nBo Ek,002,,20\n",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tiny.set_up(tmp_path))

    def run(files=None, *flags, roster=None, **options):
        if roster:
            write(Path(), {"roster.csv": roster})
        tiny.run(files, *flags, *["--roster=roster.csv"] * bool(roster), **options)
        return capsys.readouterr().out

    return run


@pytest.fixture
def graded(run):
    run(CLASS, roster=ROSTER)


def save(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    write(OUT, {"gradebook.csv": text.getvalue().encode(encoding)})


@pytest.mark.parametrize("site", SHEETS)
def test_a_changed_grade_becomes_a_row_once_and_deleting_the_row_undoes_it(site, run):
    run({"Kai Ames/tiny.py": earning(4), "Bo Ek/tiny.py": earning(2)}, roster=SHEETS[site])
    before = table(OUT / "gradebook.csv")

    # Excel, in a region with a decimal comma, also drops the zeros in front of an id
    typed = [[{"10": "12,5"}.get(cell, cell.lstrip("0")) for cell in row] for row in before]
    save([*typed[:-2], typed[-1], typed[-2]], ";", "cp1252")
    assert "12,5, from gradebook.csv" in run()
    assert "Added your" not in run()
    assert [row[1:] for row in decisions()] == [["12,5", ""]]
    assert "12.5" in table(OUT / "gradebook.csv")[-1]
    assert "Grade: 12.5/20" in read("feedback/Bo Ek.txt")

    decide("")
    run()
    assert (table(OUT / "gradebook.csv"), decisions()) == (before, [])


@pytest.mark.parametrize(("delimiter", "encoding"), [(";", "cp1252"), ("\t", "utf-16")])
def test_saving_the_gradebook_again_decides_nothing(delimiter, encoding, graded, run):
    rows = table(OUT / "gradebook.csv")
    save([[{"10": "10,00"}.get(cell, cell) for cell in row] for row in rows], delimiter, encoding)
    assert "Kept your edited gradebook.csv" in run()
    assert decisions() == []


@pytest.mark.parametrize(
    ("typed", "score", "cell"), [("", "none", None), ("EX", "EX", "EX"), ("0", "0", "0")]
)
def test_an_emptied_cell_an_excuse_and_a_zero_outlast_new_work(typed, score, cell, graded, run):
    change("gradebook.csv", ",10\r", f",{typed}\r")
    run()
    run({"ekbo_2_910_tiny.py": earning(3)})
    assert (decisions(), cells().get("2")) == ([["Ek, Bo (2)", score, ""]], cell)


@pytest.mark.parametrize(
    ("row", "number"),
    [('"Wu, Flo",3,fwu,A,7', "3"), ("Flo Wu,,,,7", "3"), (",3,,,7", "3"), ("Bo Ek,2,,,7", "2")],
)
def test_a_row_added_to_the_gradebook(row, number, graded, run):
    append("gradebook.csv", f"{row}\n")
    run()
    assert cells() == {"1": "20", "2": "10"} | {number: "7"}
    assert len(decisions()) == 1


def test_a_changed_grade_of_a_groups_member_is_theirs_alone(run):
    sheet = MOODLE + "Participant 1,Al Ek,Red,,20,\nParticipant 2,Bo Wu,Red,,20,\n"
    run({"Red_7_assignsubmission_file/tiny.py": earning(2)}, roster=sheet)
    titles, al, bo = table(OUT / "gradebook.csv")
    column = titles.index("Grade")
    bo[column] = "3"
    save([titles, al, bo])
    run()
    assert [row[column] for row in table(OUT / "gradebook.csv")[1:]] == ["10", "3"]
    assert decisions() == [["Bo Wu (2)", "3", ""]]


def test_a_changed_grade_replaces_a_decided_score_and_leaves_its_comment(graded, run):
    decide("bek,15,Agreed\n")
    run()
    for old, new in [("15", "16"), ("16", "17"), ("17", "16")]:
        change("gradebook.csv", f",{old}\r", f",{new}\r")
        run()
        assert cells()["2"] == new and "Agreed" in read("feedback/ekbo.txt")
    decide("bek,15,Agreed\n")
    run()
    assert cells()["2"] == "15"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Très bien, Bo; à demain", "cp1252"),
        ('Say "why"\n    and how', "utf-16"),
        ("=SUM(A1);@x", "utf-8-sig"),
        ("-2 for style", "utf-8"),
        ("See\tme", "utf-8"),
    ],
)
def test_lines_added_to_feedback_become_a_row_once(text, encoding, graded, run):
    before = read("feedback/ekbo.txt")
    append("feedback/ekbo.txt", f"\n{text}\n", encoding)
    assert "from the feedback" in run()
    first = read("feedback/ekbo.txt")
    assert "Added your" not in run()
    assert read("feedback/ekbo.txt") == first
    assert first.count(text.replace("\t", " ")) == 1
    [(_, _, comment)] = decisions()
    assert not comment.startswith(("=", "-"))
    decide("")
    run()
    assert read("feedback/ekbo.txt") == before


@pytest.mark.parametrize("at_once", [True, False])
def test_in_a_set_a_line_stays_with_each_problem_that_it_was_added_to(at_once, run):
    both = {"problem": "./tiny,./small"}
    run({"ada/tiny.py": earning(1), "ada/small.py": earning(2)}, **both)
    append("small/feedback/ada.txt", "Use a loop.\n")
    if not at_once:
        run(**both)
        assert "Use a loop." not in read("tiny/feedback/ada.txt")
    append("tiny/feedback/ada.txt", "Use a loop.\n")
    for _ in range(2):
        run(**both)
        for name in ("tiny", "small"):
            assert read(f"{name}/feedback/ada.txt").count("Use a loop.") == 1


def test_files_that_change_while_the_new_ones_are_written_are_kept_and_named(
    graded, run, monkeypatch
):
    def write_while_the_teacher_types(folder, file, data, real=publishing.write):
        if file.path == "report.html":
            append("feedback/ekbo.txt", "Just now.\n")
            decide("bek,15,\n")
        return real(folder, file, data)

    monkeypatch.setattr(publishing, "write", write_while_the_teacher_types)
    said = run()
    assert f"Kept your edited feedback/ekbo.txt in {OUT / 'earlier-1'}" in said
    assert "decisions.csv changed during this run" in said
    assert "Just now." in read("earlier-1/feedback/ekbo.txt")
    assert decisions() == [["bek", "15", ""]]


def export(kai="", bo="", flo="", most="20"):
    sheet = ROSTER.replace(",20\n", f",{most}\n").replace("kames,A,", f"kames,A,{kai}")
    return sheet.replace("bek,A,", f"bek,A,{bo}").replace("fwu,A,", f"fwu,A,{flo}")


def test_a_grade_typed_on_the_site_stays_while_ours_and_an_automatic_zero_go(graded, run):
    later = {f"{who}_tiny.py": earning(3) for who in ("ameskai_1_911", "ekbo_2_912", "wuflo_3_913")}
    assert "Ames, Kai: 17 stays" in run(later, roster=export("17", "10.00", "0"))
    run()
    assert cells() == {"1": "17", "2": "15", "3": "15"}
    for rows, cell in [("kames,19,\n", "19"), ("", "17")]:
        decide(rows)
        run()
        assert cells()["1"] == cell
    run(None, "--only", "kames")
    run()
    assert cells()["1"] == "15"


def test_a_decided_score_follows_the_maximum_there_and_back(graded, run):
    decide("bek,18,\n")
    run()
    change("gradebook.csv", "A,20\r", "A,19\r")
    run(roster=export(most="100"))
    run()
    assert cells() == {"1": "95", "2": "90"}
    run(roster=ROSTER)
    assert cells() == {"1": "19", "2": "18"}


def test_a_score_that_comes_with_a_new_maximum_stops_the_run_unless_it_tells_its_own(graded, run):
    decide("bek,18,\n")
    before = snapshot(OUT)
    with pytest.raises(CannotCheck, match='"18 of 20" or "18 of 100"'):
        run(roster=export(most="100"))
    assert snapshot(OUT) == before
    decide("bek,18 of 20,\nkames,85,\n")
    run(roster=export(most="100"))
    assert cells() == {"1": "85", "2": "90"}


def test_a_score_over_the_maximum_gets_no_new_meaning_from_a_larger_one(graded, run):
    decide("bek,22,\n")
    run()
    assert 'over the maximum, 20; write "22 of 100"' in run(roster=export(most="100"))
    assert cells()["2"] == "50"


@pytest.mark.parametrize("typed", ["7,5", '"7'])
def test_an_edit_that_cannot_be_read_is_named_and_set_aside(typed, graded, run):
    change("gradebook.csv", ",10\r", f",{typed}\r")
    assert "were not taken in\n  gradebook.csv: line 4" in run()
    assert (cells()["2"], decisions()) == ("10", [])
    assert typed in read("earlier-1/gradebook.csv")


def test_feedback_that_was_open_during_a_regrade_gives_only_the_added_line(run):
    run({"ada/tiny.py": earning(1), "bo/tiny.py": earning(1)})
    opened = read("feedback/ada.txt")
    run({"ada/tiny.py": earning(4), "bo/tiny.py": earning(1)})
    write(OUT, {"feedback/ada.txt": f"{opened}Comment: Well done.\n"})
    run()
    assert decisions() == [["ada", "", "Well done."]]


def test_an_edit_keeps_the_scale_of_a_sheet_that_was_open_while_the_maximum_changed(run):
    work = {"Kai Ames/tiny.py": earning(4), "Bo Ek/tiny.py": earning(2), "Cy/tiny.py": earning(1)}
    sheet = SHEETS["list"] + "Cy,003,,20\n"
    run(work, roster=sheet)
    opened = read("gradebook.csv")
    run(roster=sheet.replace(",20", ",100"))
    write(OUT, {"gradebook.csv": opened.replace("001,20,", "001,18,")})
    run()
    assert [row[2] for row in table(OUT / "gradebook.csv")[1:]] == ["90", "50", "25"]


def test_a_comment_reaches_the_worksheet_of_a_student_who_is_excused(run):
    run({"Kai Ames/tiny.py": earning(4), "Bo Ek/tiny.py": earning(2)}, roster=SHEETS["moodle"])
    write(OUT, {"decisions.csv": "student,score,comment\nBo Ek,EX,Get well.\n"})
    run()
    *_, grade, _, comment = table(OUT / "gradebook.csv")[2]
    assert (grade, "Comment: Get well." in comment) == ("", True)
