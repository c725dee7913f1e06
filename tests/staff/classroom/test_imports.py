"""An import never harms: a number needs a known student, column and maximum, and erases nothing."""

import csv
import io
from itertools import zip_longest

import openpyxl
import pytest

from classroom.downloads import found, owners, read, to_bytes
from week2.classroom.grading.checker import as_file
from week2.classroom.grading.grades import with_cell
from week2.classroom.records import Grade, Person
from week2.classroom.sheets.filling import Entry, fill
from week2.classroom.sheets.tables import as_data
from week2.classroom.sites.rosters import make_roster, open_roster
from week2.model import CannotCheck

CANVAS = """\
Student,ID,Section,Hours (71),Current Score
    Points Possible,,,20.00,(read only)
"King, Ada",101,A,3.00,0
"Li, Bo",102,A,EX,0
"Wu, Di",103,A,7.00,0
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Last Access","Total [Total Pts: up to 90 Score] \
|1","Hours [Total Pts: 20 Score] |40417"
"King","Ada","aking","0017","","3.00","Needs Grading"
"Li","Bo","bli","0018","","","Needs Grading"
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Email,\
Hours Points Grade <Numeric MaxPoints:20 Weight:5>,\
Quiz Points Grade <Numeric MaxPoints:8 Category:Hours>,End-of-Line Indicator
#0017,#aking,King,Ada,ada@example.edu,,,#
#0018,#mli,Li,Mary,mary@example.edu,4,,#
"""
MOODLE = """\
Identifier,First name,Last name,Group,Grade (Max hours),Maximum grade,Last modified (grade),\
Feedback comments
Participant 21,Ada,O'King,R&D,,20.00,-,
Participant 22,Bo,Li,R&D,,20.00,-,Seen in class; -2 (late)
Participant 7,Di,Wu,A/B: 'x',,20.00,-,
"""


def opened(text, column=None):
    return open_roster(as_file("roster", to_bytes(text)), ["hours"], column)


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def filled(roster, *scores, comments=()):
    """Return the sheet and its notices, where the first members have these scores."""
    entries = {}
    for member, points, comment in zip_longest(roster.members, scores, comments):
        grade = with_cell(Grade(points, roster.most), member, is_typed=False)
        entries[member] = Entry(grade, comment or "")
    gradebook = fill(roster, entries)
    return rows_of(gradebook.data.decode("utf-8-sig")), " ".join(gradebook.notices)


def as_workbook(text):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows_of(text):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(buffer)
    return buffer.getvalue()


def as_unicode_text(text):
    return text.replace('","', '"\t"').encode("utf-16")


@pytest.mark.parametrize("save", [str, as_workbook])
def test_canvas_gets_only_the_scored_rows_and_keeps_an_excuse(save):
    rows, _ = filled(opened(save(CANVAS)), 0, 20, None)
    assert rows[1:] == [["    Points Possible", "", "", "20.00"], ["King, Ada", "101", "A", "0"]]


@pytest.mark.parametrize("save", [str, as_unicode_text])
@pytest.mark.parametrize("total", ["20", "up to 20"])
def test_blackboard(save, total):
    roster = opened(save(BLACKBOARD.replace("Pts: 20", f"Pts: {total}")))
    title = f"Hours [Total Pts: {total} Score] |40417"
    assert (roster.most, [member.grade for member in roster.members]) == (20, ["", ""])
    assert filled(roster, 12.5)[0] == [
        ["Last Name", "First Name", "Username", "Student ID", title],
        ["King", "Ada", "aking", "0017", "12.5"],
    ]
    assert owners(roster, Person("bli", "bli", "blackboard")) == {"bli": 0}


def test_brightspace():
    roster = opened(BRIGHTSPACE)
    title = "Hours Points Grade <Numeric MaxPoints:20 Weight:5>"
    assert roster.most == 20
    assert filled(roster, 9)[0] == [
        ["OrgDefinedId", "Username", title, "End-of-Line Indicator"],
        ["#0017", "#aking", "9", "#"],
    ]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("5-9 - Mary Li -", {"0018": 0}),
        ("17-9 - Mary Li -", {"0018": 0}),
        ("17-9 - Somebody Else -", {}),
        ("5-9 - 0018 - M. Lee-", {"0018": 0}),
        ("5-9 - mli - M. Lee-", {"0018": 0}),
    ],
)
def test_whose_work_it_is_on_brightspace(start, expected):
    download = read({f"{start} Jan 9, 2025 100 PM - hours.py": "print(1)"})
    assert owners(opened(BRIGHTSPACE), download.submissions[0].person) == expected


@pytest.mark.parametrize("name", ["Mary Li", "Jan Novak", "April May-Dec"])
def test_a_name_is_no_month(name):
    files = {
        f"5-9 - 0018 - {name}- Jan 30, 2025 100 PM - hours.py": "print(1)",
        f"5-9 - 0018 - {name}- Feb 2, 2025 100 PM - hours.py": "print(2)",
    }
    assert found(files) == {name: "print(2)"}


def test_moodle_gets_comments_and_loses_none():
    roster = opened(MOODLE)
    rows, notices = filled(roster, 9, 8, comments=["Good; -2 for print()", "Score: 8"])
    assert (roster.most, roster.members[0].name) == (20, "Ada O'King")
    report = "<pre>Report of the checks<br>{}<br>End of the report</pre>"
    assert [(row[4], row[7]) for row in rows[1:]] == [
        ("9", report.format("Good; -2 for print()")),
        ("8", "Seen in class; -2 (late)\n\n" + report.format("Score: 8")),
        ("", ""),
    ]
    assert "Allow updating records that have been modified more recently" in notices


def test_long_comments_do_not_change_the_delimiter():
    roster = opened(MOODLE.replace("Seen in class; -2 (late)", '"' + "a; b\n" * 9 + '"'))
    assert [member.id for member in roster.members] == ["21", "22", "7"]


@pytest.mark.parametrize(
    ("people", "expected"),
    [
        ([("RD", "7"), ("AB x", "21")], {"21": 0, "22": 0, "7": 1}),
        ([("Renamed", "7")], {}),
        ([("RD", "1"), ("RD", "2")], {}),
        ([("RD-Bo Li", "22"), ("RD-Ada OKing", "21")], {"22": 0, "21": 1}),
        ([("Ada OKing", "21"), ("Participant", "7")], {"21": 0, "7": 1}),
    ],
)
def test_a_groups_number_is_no_participants(people, expected):
    people = [Person(name, number, "moodle") for name, number in people]
    assert owners(opened(MOODLE), *people) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CANVAS.replace("    Points Possible,,,20.00,(read only)\n", ""), "Points Possible"),
        (CANVAS.replace("20.00", ""), "Points Possible"),
        (BLACKBOARD.replace(" |40417", ""), "lost the .number"),
        (BLACKBOARD.replace(" [Total Pts: 20 Score]", ""), "Total Pts"),
        (BLACKBOARD.replace("20 Score", "20 Letter"), "takes Letter"),
        (BLACKBOARD.replace("Username", "Other"), "no column Username"),
        (BRIGHTSPACE.replace(" <Numeric MaxPoints:20 Weight:5>", ""), "MaxPoints"),
        (BRIGHTSPACE.replace("Hours Points", "Lab Points"), "no column names hours"),
        (BRIGHTSPACE.replace("OrgDefinedId,Username", "A,B"), "no column OrgDefinedId or Username"),
        (MOODLE.replace("20.00", ""), "Maximum Grade"),
        (
            MOODLE.replace("Maximum grade", "Scale").replace("20.00", '"Fail\nPass"'),
            r"scale \(Fail, Pass\)",
        ),
    ],
)
def test_what_is_unknown_is_named(text, cause):
    with pytest.raises(CannotCheck, match=cause):
        opened(text)


def test_without_a_roster_a_row_needs_an_id_and_a_score():
    people = [Person("ada", "1", "canvas"), Person("bo"), Person("cy", "3", "canvas")]
    rows, notices = filled(make_roster(people, "hours", 100), 40, 50)
    assert [cell for row in rows for cell in row if cell in ("ada", "bo", "cy")] == ["ada"]
    assert "No score is written for bo" in notices


def test_a_sheet_that_was_made_without_a_roster_can_be_one():
    new = opened("Student,ID,Section,hours\n    Points Possible,,,100\nada,1,,40\n")
    assert (new.site, new.most, [one.grade for one in new.members]) == ("canvas", 100, ["40"])


@pytest.mark.parametrize("name", ["Sid", "Name", "Total", "Student", "Email"])
@pytest.mark.parametrize("titles", ["", "Name,UID\n", "Pupil,Banner ID\n", "Name,Matrikel\n"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_students_name_is_no_title(name, titles, place):
    names = ["Ada", "Bo"]
    names.insert(place, name)
    expected = list(zip(names, ["1017", "1018", "1019"], strict=True))
    roster = opened(titles + "".join(f"{one},{number}\n" for one, number in expected))
    assert [(member.name, member.id) for member in roster.members] == expected


@pytest.mark.parametrize("names", [["Sid", "Bo"], ["Ada", "Sid", "Total"]])
def test_a_list_of_names_alone(names):
    assert [member.name for member in opened("\n".join(names)).members] == names
    captioned = opened("\n".join(["Class list", "Autumn 2026", "Name", *names[:2]]))
    assert [member.name for member in captioned.members] == names[:2]


@pytest.mark.parametrize("text", ["ok; -2", "ok;-2 late", "-2 for style", "- fine", "-", "-1,5"])
def test_a_comment_is_unchanged(text):
    assert as_data(text) == text


@pytest.mark.parametrize("text", ["=1+1", "@A1", "-2+3", "+A1", "-2e1 +f()", "- f(1)", " =1"])
def test_a_formula_stays_text(text):
    assert (as_data(text), as_data(f"a;{text}")) == (f"'{text}", f"a;'{text}")


def test_a_list_that_gives_a_maximum_is_scaled_to_it():
    assert opened(CANVAS.replace("Hours (71)", "Hours"), "Hours").most == 20
    assert opened("student,id,score,max_score\nada,1,,20\n").most == 20


def test_blackboards_download_may_have_the_student_id():
    assert owners(opened(BLACKBOARD), Person("0018", "0018", "blackboard")) == {"bli": 0}


def test_an_export_without_names_asks_for_them():
    roster = opened("Username,Hours Points Grade <Numeric MaxPoints:8>\n#aking,\n")
    rows, notices = filled(roster, 8)
    assert rows[1] == ["#aking", "8", "#"]
    assert "no names" in notices


@pytest.mark.parametrize("titles", ["", "First,Last\n"])
def test_last_is_a_title_only_beside_another(titles):
    members = opened(f"{titles}Ada,Last\nBo,Ng\n").members
    assert [member.name for member in members] == ["Ada Last", "Bo Ng"]
