"""Rosters and decisions as people rearrange and spreadsheets save them."""

import io

import openpyxl
import pytest

from classroom.downloads import GOOD, grade, records, scores
from support import week2, write
from week2.classroom.checking import to_file
from week2.classroom.sites.rosters import open_roster
from week2.model import CannotCheck


def roster_of(tmp_path, content):
    file = to_file(write(tmp_path, {"roster": content}) / "roster")
    return open_roster(file, ["hours"], None)


def test_blackboards_column_may_come_first(tmp_path):
    text = '"Hours [Total Pts: 12.5 Score] |40417","Username","Last Name"\n"","bo2","Ek"\n'
    roster = roster_of(tmp_path, text)
    assert (roster.site, roster.most, roster.members[0].id) == ("blackboard", 12.5, "bo2")


def test_canvas_without_its_first_column_is_not_taken_for_a_list(tmp_path):
    with pytest.raises(CannotCheck, match="Points Possible"):
        roster_of(tmp_path, "ID,SIS Login ID,Section,hours (77)\n,,,20\n1101,bo2,A,\n")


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
