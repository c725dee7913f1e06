"""Rosters and decisions as people rearrange and spreadsheets save them."""

import io

import openpyxl
import pytest

from classroom.downloads import GOOD, grade, records, scores
from support import week2, write
from week2.classroom.checking import to_file
from week2.classroom.sites.rosters import open_roster
from week2.model import CannotCheck


def roster_of(tmp_path, content, column=None):
    file = to_file(write(tmp_path, {"roster": content}) / "roster")
    return open_roster(file, ["hours"], column)


def test_blackboards_column_may_come_first(tmp_path):
    text = '"Hours [Total Pts: 12.5 Score] |40417","Username","Last Name"\n"","bo2","Ek"\n'
    roster = roster_of(tmp_path, text)
    assert (roster.site, roster.most, roster.members[0].id) == ("blackboard", 12.5, "bo2")


def test_canvas_without_its_first_column_is_not_taken_for_a_list(tmp_path):
    with pytest.raises(CannotCheck, match="Points Possible"):
        roster_of(tmp_path, "ID,SIS Login ID,Section,hours (77)\n,,,20\n1101,bo2,A,\n")


def test_blackboard_in_another_language_gets_its_own_titles_back(tmp_path):
    titles = ["Nachname", "Vorname", "Benutzername", "Hours [Gesamt: 20 Punkte] |404"]
    roster = roster_of(tmp_path, ",".join(titles) + "\nEk,Bo,bo2,\n")
    assert (roster.head, roster.most, roster.members[0].id) == ([titles], 20, "bo2")


@pytest.mark.parametrize(
    ("text", "most", "number"),
    [
        ("Last Name,First Name,Email Address,Hours\nPoints,,,20\nEk,Bo,b@x,\n", 20, "b@x"),
        ("identifier,github_username,github_id,name\nBo Ek,bo2,11,\n", None, "bo2"),
        ("Student,ID,Section,hours\nPoints Possible,,,20\nBo Ek,1101,,\n", 20, "1101"),
    ],
)
def test_a_caption_or_repeated_titles_change_no_roster(text, most, number, tmp_path):
    roster = roster_of(tmp_path, f"Autumn\n{text}{text.splitlines()[0]}")
    assert (roster.most, [(one.name, one.id) for one in roster.members]) == (
        most,
        [("Bo Ek", number)],
    )


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,s1017\nBo,t1018\n", ["Name", "Bo"]),
        ("Bo,bo.ek@example.edu\nName,n@example.edu\n", ["Bo", "Name"]),
        ("Name,n@example.edu\nBo,bo.ek@example.edu\n", ["Name", "Bo"]),
        ("Name,pset1\nBo,100%\n", ["Bo"]),
        ("Name,CS101\nBo,1018\n", ["Bo"]),
        ("Email,Room\nal@x,Red\nbo@x,Red\n", ["al@x", "bo@x"]),
        ("Al Wu,1\xa0017\nBo Ek,1\xa0018\n", ["Al Wu", "Bo Ek"]),
    ],
)
def test_a_list_tells_names_from_titles_and_ids(text, names, tmp_path):
    assert [one.name for one in roster_of(tmp_path, text).members] == names


def test_the_column_that_is_asked_for_holds_no_ids(tmp_path):
    roster = roster_of(tmp_path, "Nombre,Matrícula,Nota\nAl,17,18\nBo,18,\n", "Nota")
    assert roster.head == [["Nombre", "Matrícula", "Nota"]]
    assert [(one.other_ids, one.grade) for one in roster.members] == [(["17"], "18"), (["18"], "")]


def test_a_lists_maximum_may_have_capitals_and_a_sum(tmp_path):
    assert roster_of(tmp_path, "Name,Score,Max score\nAl,,20\nBo,,20\nTotal,,40\n").most == 20


@pytest.mark.parametrize(
    ("maxima", "cause"),
    [((20, 25), "different maximum"), (('"1,000"',), "two ways"), ((0,), "above 0")],
)
def test_a_lists_maximum_is_not_guessed(maxima, cause, tmp_path):
    rows = "".join(f"Bo {number},,{most}\n" for number, most in enumerate(maxima))
    with pytest.raises(CannotCheck, match=cause):
        roster_of(tmp_path, f"name,score,max_score\n{rows}")


@pytest.mark.parametrize(
    ("text", "locked"),
    [
        (
            "ID,Name,Bewertung,Bestwertung,Änderbar,Geändert (Bewertung)\n"
            "Teilnehmer/in1,Al,,20,Ja,-\nTeilnehmer/in2,Bo,,20,Nein,-\nSumme,,,,,\n",
            ["Bo"],
        ),
        (
            "Identifier,Name,Paid,Grade,Maximum Grade,Grade can be changed\n"
            "Participant 1,Al,No,,20,Yes\nParticipant 2,Bo,Yes,,20,No\n",
            ["Bo"],
        ),
    ],
)
def test_a_teachers_additions_hide_no_locked_grade(text, locked, tmp_path):
    assert [one.name for one in roster_of(tmp_path, text).members if one.obstacle] == locked


def test_a_workbook_may_open_at_its_notes(tmp_path):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Exported in autumn"])
    sheet = book.create_sheet()
    sheet.append(["Name", "ID"])
    sheet.append(["Bo Ek", 1101])
    book.save(saved)
    assert [one.name for one in roster_of(tmp_path, saved.getvalue()).members] == ["Bo Ek"]


def test_a_decided_score_may_have_an_exponent(tmp_path):
    decisions = "student,score\nBo,1.25E+01\n"
    write(tmp_path, {"class/Bo/hours.py": GOOD, "out/decisions.csv": decisions})
    grade("hours", tmp_path / "class", "--out", tmp_path / "out")
    assert records(tmp_path / "out")["Bo"]["grade"] == 12.5


def test_a_name_that_the_locale_lacks_still_gets_its_files(tmp_path):
    write(tmp_path, {"class/Bo Ek/hours.py": GOOD, "roster.csv": "Name\nBo Ek\nZoë Wu\n"})
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    week2("grade", "hours", "class", "--roster=roster.csv", "--out=out", cwd=tmp_path, **locale)
    assert scores(tmp_path / "out") == {"Bo Ek": "100", "Zoë Wu": "missing"}
