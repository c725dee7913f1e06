"""A sheet gives what its clean form gives, or a message with the line and the cause."""

import io

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from support import write
from week2.classroom.sheets.decisions import Line, example_line, read_decisions
from week2.classroom.sheets.tables import BadSheet, read_table
from week2.model import CannotCheck

THREE, FOUR = "student,score,comment\n", "student,score,adjust,comment\n"


@pytest.fixture
def sheet(tmp_path):
    return lambda content: read_decisions(write(tmp_path, {"decisions.csv": content}))


def said(sheet):
    return [(line.student, line.score, line.comment) for line in sheet.lines]


def workbook(cells, **styles):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    for name, style in styles.items():
        setattr(book.active[place], name, style)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        THREE + "Bo,7,Good, but slow\n",
        THREE + 'Bo, 7, "Good, but slow" \n',
        FOUR + "Bo,7,,Good, but slow",
        'student,score,comment,\nBo,7,"Good, but slow",Copied?\n',
        'student,,score,notes,comment\nBo,Copied?,7,Ask Al,"Good, but slow"\n',
        'Name,Grade,Feedback\nBo,7,"Good, but slow"\n',
        "student;points;comments\nBo;7;Good, but slow\n" + ";;\n" * 1000,
    ],
)
def test_only_the_comment_is_for_the_student(text, sheet):
    assert said(sheet(text)) == [("Bo", "7", "Good, but slow")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (THREE + 'Bo,7,"Good\nAl,3,Copied\nCy,5,"Fine, yes"\n', "line 2: a quotation mark"),
        (THREE + 'Bo,7,"Good\nAl,3,Copied\nCy,5,Fine"\n', "line 2: a quotation mark"),
        (THREE + '\nAl,3,\n"Bo,7,Good', "line 4: a quotation mark"),
        (THREE + "Bo,7,Good,Copied?\n", "line 2: .* start another"),
        (THREE + 'Bo,7,"Good", Copied?\n', "line 2: .* start another"),
        ("student,score,comment,notes\nBo,7,Good, but slow\n", "line 2: .* start another"),
        ("student,score,Kommentar\nBo,7,Gut\n", 'line 2 .* "comment"'),
        ("student,Punkte,comment\nBo,7,Gut\n", 'line 2 .* "score"'),
        ("student,score,comment,comment\n", "line 1: two columns"),
        (THREE + "Al,3,\nBo;7;Good\n", "line 3: separate"),
        ((THREE + "Bo,7,Да").encode("utf-16-le"), "line 1: .* UTF-16"),
        (FOUR + "Bo,,-1,5\n", "line 2: .* decimal"),
        ((THREE + "Bo,7,Хорошая работа\n").encode("cp1251"), "line 2: its encoding"),
        ((THREE + "Al,3,Good\n" * 50 + "Bo,7,Да\n").encode("cp1251"), "line 52: its encoding"),
    ],
)
def test_a_doubt_is_named(content, cause, sheet):
    with pytest.raises(CannotCheck, match=cause):
        sheet(content)


@pytest.mark.parametrize(
    ("text", "is_split"),
    [
        (THREE + "Bo,7,125", True),
        (THREE + "Bo,7,5 of 10", True),
        (FOUR + "Bo,7,5", True),
        (FOUR + "Bo,7,5,,Good", True),
        (FOUR + "Bo,7,5,Good", False),
        (THREE + 'Bo,7,"125"', False),
    ],
)
def test_a_comma_that_may_be_a_decimal_one(text, is_split, sheet):
    assert [line.is_split for line in sheet(text).lines] == [is_split]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "text", ["student,score\nZoé,7", "Marks\nFeedback,notes,student,score\n,x,Zoé,7\n,,,\n\n"]
)
def test_appended_rows_read_back(text, delimiter, encoding, sheet):
    comment = '=Да; "so" , 1,5\n' + "a;b|c\n" * 9 + "Al,3,x"
    before = sheet(text.replace(",", delimiter).encode(encoding))
    added = [
        Line(before.length + 1, "Ek, 李", "", comment),
        Line(before.length + 2, "1", "7,5", ""),
    ]
    assert sheet(before.with_rows(added)).lines == [*before.lines, *added]


def test_an_example_fits_the_files_columns(sheet):
    assert example_line("Ek, Bo") == '"Ek, Bo",SCORE,,'
    assert example_line("Bo", sheet("comment,student,score\n").titles) == ",Bo,SCORE"


@pytest.mark.parametrize(
    ("form", "shown"),
    [("000000", "004711"), ('"S"00\\-000', "S04-711"), ("0", "4711"), ("#,##0.00", "4711")],
)
def test_a_workbooks_id_is_read_as_shown(form, shown):
    assert read_table(workbook({"A1": 4711}, number_format=form)).rows == [[shown]]


def test_a_far_cell_with_a_colour_is_no_part_of_the_table():
    data = workbook({"A1": "Name", "XFD1048576": None}, fill=PatternFill("solid", "FF0000"))
    assert read_table(data).rows == [["Name"]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (workbook({"A1": "ID", "A2": "=1+1"}), "line 2: the formula in A2"),
        (b"Name,ID\nAl,16\nEk, Bo,17\n", "line 3: .* start another"),
        (b'Name,ID\n"Al,16\nBo,17\n', "line 2: a quotation mark"),
        (b"Bo\n" * 100_001, "over 100,000 rows"),
    ],
    ids=["formula", "comma", "quote", "size"],
)
def test_a_roster_in_doubt_is_named(data, cause):
    with pytest.raises(BadSheet, match=cause):
        read_table(data, lambda cell: cell == "ID")


def test_a_name_may_have_two_lines():
    assert read_table(b'Name,ID\n"Bo\nEk",17\n').rows[1] == ["Bo\nEk", "17"]


@pytest.mark.parametrize(
    ("row", "adjust", "comment"),
    [
        ("Bo,7.5,We agreed.", "", "We agreed."),
        ("Bo,,-2 pts", "-2 pts", ""),
        ("Bo,,two,", "two", ""),
    ],
)
def test_a_row_of_three_cells_may_leave_out_the_adjustment(row, adjust, comment, sheet):
    [line] = sheet(FOUR + row).lines
    assert (line.adjust, line.comment) == (adjust, comment)
