"""The site's own sheet, filled in, and the feedback to upload."""

import ast

import pytest

from classroom.downloads import (
    grade,
    owners,
    records,
    scores,
    table,
    to_bytes,
    unzipped,
    worth,
    zipped,
)
from support import write
from week2.classroom.grading.checker import as_file
from week2.classroom.records import Person
from week2.classroom.sites.rosters import open_roster
from week2.model import CannotCheck

pytestmark = pytest.mark.usefixtures("pretend")

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Scrabble (70),PS2: Hours (71),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,12.50,(read only)
"Lovelace, Ada",101,S1,ada,A,5.00,,99
"Lee, Ann",102,S2,alee,A,,,0
"Lee, Ann",103,S3,alee2,B,,,0
"=Ng, Zoë",104,S4,zng,B,,,0
"Osei, Kofi",105,S5,ko,B,,EX,0
"Ruiz, Eva",106,S6,er,B,,3.00,0
"""
MOODLE = """\
Identifier,Full name,Email address,Group,Grade,Maximum Grade,Last modified (grade),Online text
Participant 21,Ana Díaz,ana@example.edu,,,20.00,-,=1+1
Participant 22,Ana Díaz,diaz@example.edu,,,20.00,-,
Participant 23,Bo Ng,bo@example.edu,Owls,,20.00,-,
Participant 24,Cy Oh,cy@example.edu,Owls,,20.00,-,
Participant 7,Di Wu,di@example.edu,,,20.00,-,
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(files, roster=None, *flags, problem="hours"):
        write(tmp_path, {"in.zip": zipped(files), "roster.csv": roster or ""})
        grade(
            problem, "in.zip", "--out", "out", *flags, *(["--roster=roster.csv"] if roster else [])
        )
        returned = unzipped((tmp_path / "out/feedback.zip").read_bytes())
        return table(tmp_path / "out/gradebook.csv"), returned, capsys.readouterr().out

    return run


def test_canvas(run, tmp_path):
    files = {
        "lovelaceada_LATE_101_9001_hours-1.py": worth(100),
        "leeann_103_9002_work.zip": zipped({"hours.py": worth(45)}),
        "ngzoe_104_text.html": "",
        "team_1_106_9004_main.py": worth(10),
        "leeann_999_9005_hours.py": worth(100),
    }
    sheet, returned, said = run(files, CANVAS)
    assert sheet == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "PS2: Hours (71)"],
        ["    Points Possible", "", "", "", "", "12.50"],
        ["Lovelace, Ada", "101", "S1", "ada", "A", "12.5"],
        ["Lee, Ann", "103", "S3", "alee2", "B", "5.63"],
        ["Ruiz, Eva", "106", "S6", "er", "B", "1.25"],
    ]
    assert scores(tmp_path / "out") == {
        "Lee, Ann": "missing",
        "leeann_103": "45",
        "leeann_999": "100",
        "lovelaceada": "100",
        "ngzoe": "no script",
        "Osei, Kofi": "missing",
        "team_1": "10",
    }
    ada = records(tmp_path / "out")["lovelaceada"]
    assert (ada["late"], ada["path"]) == (True, "lovelaceada_LATE_101_9001_hours-1.py")
    assert records(tmp_path / "out")["leeann_999"]["note"] == "matches nobody on the roster"
    assert said.startswith("Canvas, 5 students\n")
    for line in ("  leeann_999 (id 999)", "replace 1 grade", "back to =Ng, Zoë"):
        assert line in said

    by_ids = {tuple(filter(str.isdigit, name.split("_")))[:2]: returned[name] for name in returned}
    assert set(by_ids) == {("101", "9001"), ("103", "9002"), ("106", "9004"), ("999", "9005")}
    script = by_ids["101", "9001"].decode()
    assert script.startswith(worth(100)) and "\n# Score: 100/100\n" in script
    assert ast.dump(ast.parse(script)) == ast.dump(ast.parse(worth(100)))
    assert b"Score: 45/100" in unzipped(by_ids["103", "9002"])["feedback.txt"]


def test_moodle(run):
    files = {
        "Ana Díaz_22_assignsubmission_file/hours.py": worth(45),
        "Owls_7_assignsubmission_file/hours.py": worth(100),  # A group's number, not Di's
    }
    sheet, returned, _ = run(files, MOODLE)
    expected = [line.split(",") for line in MOODLE.replace("=1+1", "'=1+1").splitlines()]
    expected[2][4], expected[3][4], expected[4][4] = "9", "20", "20"
    assert sheet == expected
    assert sorted(returned) == [
        "Ana Díaz_22_assignsubmission_file/feedback.txt",
        "Bo Ng_23_assignsubmission_file/feedback.txt",
        "Cy Oh_24_assignsubmission_file/feedback.txt",
    ]


@pytest.mark.parametrize(
    ("name", "sheet", "returned"),
    [
        (
            "ada_1_2_hours.py",
            "Student,ID,Section,hours|    Points Possible,,,100|ada,1,,40",
            "ada_1_2_hours.py",
        ),
        (
            "Ada_L_3_assignsubmission_file/hours.py",
            "student,id,score,max_score|Ada_L,3,40,100",
            "Ada L_3_assignsubmission_file/feedback.txt",
        ),
        ("@a;=b.py", "student,id,score,max_score|'@a;'=b,,40,100", "@a;=b.txt"),
    ],
)
def test_without_a_roster(name, sheet, returned, run):
    rows, files, _ = run({name: worth(40)})
    assert ("|".join(map(",".join, rows)), list(files)) == (sheet, [returned])


def test_a_plain_list_never_guesses_between_namesakes(run, tmp_path):
    files = {f"{name}/hours.py": worth(50) for name in ("Ann Lee", "lovelace_ada", "0042")}
    sheet, _, said = run(files, "Name,ID\nAda Lovelace,1\nAnn Lee,2\nAnn Lee,3\nBo Ng,42\n")
    assert [row[2] for row in sheet] == ["score", "50", "", "", "50"]
    assert "Ann Lee (2): cannot tell whether Ann Lee is theirs" in said


def test_a_problem_set(run, tmp_path):
    files = {
        "lovelaceada_101_9001_hours.py": worth(100),
        "lovelaceada_101_9002_scrabble.py": worth(60, "scrabble"),
        "leeann_102_9003_main.py": worth(40),
        "leeann_102_9007_doodle.py": "print(1)",
        "leeann_103_9004_hours.py": worth(100),
        "leeann_103_9005_scrabble.ipynb": "",
        "ngzoe_104_9006_notes.txt": "",
    }
    sheet, returned, said = run(files, CANVAS, "--column", "ps2", problem="hours,scrabble")
    assert [(row[1], row[-1]) for row in sheet[2:]] == [("101", "10"), ("102", "2.5")]
    assert scores(tmp_path / "out/scrabble")["leeann_102"] == "no script"
    assert scores(tmp_path / "out/hours")["leeann_102"] == "40"
    assert "Left out of the set\n  Lee, Ann (102); =Ng, Zoë\n" in said
    assert b"# Total: 160/200" in returned["lovelaceada_101_9001_hours.py"]
    assert (tmp_path / "out/report.html").is_file()


def test_the_flat_files_of_a_set_find_each_other(run):
    files = {"ada_hours.py": worth(100), "scrabble - ada.py": worth(50, "scrabble")}
    sheet = run({**files, "bo.py": worth(30, "scrabble")}, problem="hours,scrabble")[0]
    assert sheet[1:] == [["ada", "", "150", "200"], ["bo", "", "30", "200"]]


def opened(text, column=None):
    return open_roster(as_file("roster", to_bytes(text)), ["hours"], column)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffStudent;ID;Section;Hours (7)\r\n  Points Possible;;;12,50\r\nDíaz, Ana;1021;A;",
        'sep=;\nMarks\n\nid;student;hours (7)\n;Points Possible;12,5\n1.021;"Díaz, Ana";\n',
        "Student\tID\tHours (7)\nPoints Possible\t\t12.5\nDíaz, Ana\t1021.0\t\n".encode("utf-16"),
        'Student,ID,Hours (7)\rPoints Possible,,12.5\r"Díaz, Ana",="1021",\r'.encode("cp1252"),
        "ID;Vollständiger Name;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\n"
        "Teilnehmer/in1021;Díaz, Ana;;12,50;-\n",
    ],
)
def test_a_sheet_as_excel_saves_it(text):
    roster = opened(text)
    members = [(member.name, member.id) for member in roster.members]
    assert (members, roster.most) == ([("Díaz, Ana", "1021")], 12.5)


@pytest.mark.parametrize(
    "text",
    [
        "Ana Díaz,17\nBo Ng,18\n",
        "17;Ana Díaz\n18;Bo Ng\n",
        "Class list\nAna Díaz;１７\nBo Ng\0;1,8E+01\nTotal;35\n",
        "Ana,Díaz,17\nBo,Ng,18\n",
        "Nombre,Matrícula\nAna Díaz,17\nBo Ng,18\n",
        "Class list\nFirst name,Last name,Email,Student ID\nAna,Díaz,a@b,17\nBo,Ng,b@b,18\n",
    ],
)
def test_a_plain_list(text):
    members = [(member.name, member.id) for member in opened(text).members]
    assert members == [("Ana Díaz", "17"), ("Bo Ng", "18")]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS.replace("Hours", "Lab"), None, r'--column .* "Scrabble \(70\)", "PS2: Lab \(71\)"'),
        (CANVAS.replace("Scrabble", "Office hours"), None, "several columns name hours"),
        (CANVAS, "(7", "several columns have"),
        (CANVAS, "score", "no column has"),
        (CANVAS.replace("12.50", "0.00"), None, "above 0"),
        (CANVAS.replace(",101,", ",1.23457E+11,"), None, "cut the id"),
        (CANVAS.replace(",101,", ",102,"), None, "the same id"),
        (zipped({"xl/workbook.xml": ""}), None, "save it as CSV"),
        ("\n", None, "empty"),
        ("name,id\n", None, "no students"),
    ],
)
def test_a_roster_that_will_not_do(text, column, cause):
    with pytest.raises(CannotCheck, match=cause):
        opened(text, column)


@pytest.mark.parametrize(
    ("person", "expected"),
    [
        (Person("lovelaceada", "999", "canvas"), []),
        (Person("anon_00101", "00101", "anonymous canvas"), []),
        (Person("A. L.", "S1", "gradescope"), ["101"]),
        (Person("Ada Lovelace", "102", "moodle"), ["101"]),
        (Person("alee2"), ["103"]),
        (Person("hours - Zoe Ng"), ["104"]),
        (Person("Ann Lee"), []),
    ],
)
def test_whose_work_it_is(person, expected):
    assert list(owners(opened(CANVAS), person)) == expected


@pytest.mark.parametrize("numbers", [(2, 3, 1), (2, 301, 302)])
def test_a_sites_number_that_is_a_classmates_id_by_chance_gives_away_no_score(run, numbers):
    handed_in = zip(["Al B. Ng", "Bo Li", "Cy Wu"], numbers, [10, 20, 30], strict=True)
    files = {
        f"{name}_{number}_assignsubmission_file/hours.py": worth(percent)
        for name, number, percent in handed_in
    }
    sheet, _, _ = run(files, "name,id\nAl Ng,1\nBo Li,2\nCy Wu,3\n")
    assert sheet[1:] == [["Al Ng", "1", ""], ["Bo Li", "2", "20"], ["Cy Wu", "3", "30"]]


def test_the_run_names_a_student_whom_the_sheet_excuses(run):
    sheet, _, said = run({"oseikofi_105_9001_hours.py": worth(100)}, CANVAS)
    assert sheet[2:] == []
    assert "Osei, Kofi" in said and "EX" in said
