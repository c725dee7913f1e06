"""A teacher's week: decisions, late work, a second section and regrades, in one folder."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from classroom.downloads import GOOD, HOURS, grade, records, scores, table, unzipped, worth, zipped
from support import snapshot, write
from week2.classroom.grading import checker as grading
from week2.classroom.store.contents import fingerprint
from week2.model import Answer, CannotCheck, Failure, Verdict

OUT = Path("out")
CLASS = {"ameskai_1_901_hours.py": worth(100), "ekbo_2_902_hours.py": worth(40)}
ROSTER = """Student,ID,SIS Login ID,Section,Hours (7),Hours again (8)
Points Possible,,,,20,5
"Ames, Kai",1,kames@school.example,A,,
"Ek, Bo",2,bek,A,,
"Wu, Flo",3,fwu,A,,
"Lee, Ann",4,al4,B,,
"Lee, Ann",5,al5,B,,
"""
HEADER = "student,score,comment\n"


@pytest.fixture(autouse=True)
def checked(tmp_path, monkeypatch):
    """Return the scripts that were run. Each earns what its last line says, or a mended case's."""
    monkeypatch.chdir(write(tmp_path, {"roster.csv": ROSTER}))
    scripts = []

    def check_files(problem, files, *args, real=grading.check_files, **options):
        if not files:
            return real(problem, files, *args, **options)
        scripts.append(files[problem.script])
        percent = int(files[problem.script].split()[-1]) + 10 * (problem.steps[0].title == "New")
        failure = None if percent >= 100 else Failure("wrong", credit=percent / 100)
        return [
            Verdict(check, f"{number}. {step.title}", failure)
            for number, step in enumerate(problem.steps, start=1)
            for check in step.checks
        ]

    monkeypatch.setattr(grading, "check_files", check_files)
    return scripts


@pytest.fixture
def run(capsys):
    def run(files=CLASS, *flags, name="in.zip", problem="hours"):
        Path(name).write_bytes(zipped(files))
        grade(problem, name, "--out", OUT, *flags)
        return capsys.readouterr().out

    return run


@pytest.fixture
def graded(run):
    run(CLASS, "--roster", "roster.csv", "--column", "Hours (7)")


@pytest.fixture
def mend(monkeypatch):
    first, *rest = HOURS.problem.steps
    mended = replace(HOURS.problem, steps=[replace(first, title="New"), *rest])
    return lambda: monkeypatch.setitem(vars(HOURS), "problem", mended)


def decide(rows):
    write(OUT, {"decisions.csv": HEADER + rows})


def cells():
    return {row[1]: row[-1] for row in table(OUT / "gradebook.csv")[2:] if row[-1]}


def feedback(stem, folder=OUT):
    return (folder / f"feedback/{stem}.txt").read_text(encoding="utf-8")


def append(stem, text):
    write(OUT, {f"feedback/{stem}.txt": feedback(stem) + text})


def test_a_decision_reaches_everything_once_and_can_be_undone(graded, run, checked):
    assert table(OUT / "decisions.csv") == [["student", "score", "adjust", "comment"]]
    before = snapshot(OUT)
    decide('Bo Ek,15.5,"=<b>Fair</b>; -2"\nFlo Wu,12,Oral exam\n1,,Well done\n')
    typed = (OUT / "decisions.csv").read_bytes()
    assert "Ek, Bo: 8 -> 15.5" in run()
    assert "changed" not in run()
    assert len(checked) == 2
    assert cells() == {"1": "20", "2": "15.5", "3": "12"}
    assert (OUT / "decisions.csv").read_bytes() == typed
    assert scores(OUT)["ekbo"] == "40"
    assert records(OUT)["ekbo"]["decision"] == {"score": 15.5, "comment": "=<b>Fair</b>; -2"}
    returned = unzipped((OUT / "feedback.zip").read_bytes())["ekbo_2_902_hours.py"].decode()
    for text in (feedback("ekbo"), returned):
        assert text.count("=<b>Fair</b>; -2") == 1
        for part in ("for Ek, Bo", "Grade: 15.5/20", "1. Total: 16/40", "Score: 40/100"):
            assert part in text
    page = (OUT / "report.html").read_text(encoding="utf-8")
    for part in ("=&lt;b&gt;Fair", "15.5/20", "40/100", ">Ames, Kai<"):
        assert part in page

    decide("")
    run()
    assert cells() == {"1": "20", "2": "8"}
    assert snapshot(OUT / "feedback") == {
        name.removeprefix("feedback/"): data for name, data in before.items() if "feedback/" in name
    }
    assert not (OUT / "earlier-1").exists()


@pytest.mark.parametrize(
    "data",
    [
        "student;score;comment\r\nKai Ames;7,5;Très bien, Kai\r\n;;\r\n".encode("cp1252"),
        "student,score,comment;;\r\nAmes, Kai;7,5;Très bien, Kai\r\n".encode("utf-8-sig"),
        "Student\tScore\tComment\r\nameskai\t7.5\tTrès bien, Kai\r\n".encode("utf-16"),
        'sep=,\ncomment,student,score\n"Très bien, Kai",1.0,"7,5"\n'.encode(),
        f"{HEADER}KAMES@school.example, 7.5, Très bien, Kai".encode(),
    ],
)
def test_decisions_as_they_are_saved(data, graded, run):
    write(OUT, {"decisions.csv": data})
    assert "Warning" not in run()
    assert cells()["1"] == "7.5"
    assert "Comment: Très bien, Kai\n" in feedback("ameskai")


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Bo Eck,3,", "matches nobody"),
        ("Ann Lee,3,", "give the id"),
        (",3,", "names no student"),
        ("2,21,", "over the maximum, 20"),
        ("2,-2,", "negative"),
        ("2,nan,", "not a number"),
        ("2,7,5", "may be a decimal one"),
        ("2,3,\nbek,4,", "lines 4 and 5 name the same student"),
    ],
)
def test_a_doubtful_row_is_named_and_the_others_are_applied(row, fault, graded, run):
    decide(f"1,19,\n\n{row}\n")
    [line] = [line for line in run().splitlines() if line.startswith("  line 4, ")]
    assert fault in line
    assert cells() == {"1": "19", "2": "8"}


@pytest.mark.parametrize(
    ("text", "problem", "cause"),
    [
        ("2,3,\n", "hours", "lost its first line"),
        (f'{HEADER}2,3,"open\n1,4,\n', "hours", "line 2: a quotation mark"),
        (f"{HEADER}2,3,\n", "scrabble", "is about hours"),
    ],
)
def test_decisions_that_cannot_be_used_stop_the_run(text, problem, cause, graded, run):
    before = snapshot(write(OUT, {"decisions.csv": text}))
    with pytest.raises(CannotCheck, match=cause):
        run(problem=problem)
    assert snapshot(OUT) == before


def test_a_week(graded, run, mend, checked):
    section = {"leeann_4_904_hours.py": worth(50)}
    assert "kept from an earlier run\n  Ames, Kai; Ek, Bo\n" in run(section)
    append("Wu, Flo", "Please see me.\n")
    run({"Flo Wu.py": worth(60)}, "--only", "Flo Wu", name="late.zip")
    assert feedback("Flo Wu").count("Please see me.") == 1
    decide("Kai Ames,18,Late\n")
    assert "changed since you decided" not in run()
    said = run({"Bo Ek.py": worth(70)}, "--only", "2", name="late.zip")
    assert "out of 20\n  Ek, Bo: 8 -> 14\n\n" in said
    assert "still counts, in place of this download's\n  Ek, Bo\n" in run()
    assert cells() == {"1": "18", "2": "14", "3": "12", "4": "10"}
    assert len(checked) == 5

    mend()
    said = run(section, "--only", "4")
    assert "flags or versions\n  Ames, Kai; Ek, Bo; Wu, Flo\n" in said
    assert cells() == {"1": "18", "2": "14", "3": "12", "4": "12"}
    said = run(CLASS | {"ameskai_1_901_hours.py": worth(80)})
    assert cells() == {"1": "18", "2": "16", "3": "14", "4": "12"}
    assert "since you decided\n  Ames, Kai" in said and "flags or versions" not in said
    assert records(OUT)["Flo Wu"]["score"] == 70 and "Score: 70/100" in feedback("Flo Wu")

    run(CLASS | {"ekbo_2_910_hours.py": worth(0), "wuflo_3_911_hours.py": worth(20)})
    assert cells() == {"1": "18", "2": "2", "3": "6", "4": "12"}
    assert len(scores(OUT)) == 5 and not (OUT / "earlier-2").exists()


@pytest.mark.parametrize("first", [{"ada/hours.py": worth(10)}, {"ada/hours.pdf": ""}])
def test_repeating_the_first_command_keeps_work_from_a_later_download(first, run):
    run(first)
    run({"ada/hours.py": worth(90)}, name="late.zip")
    for _ in range(2):
        assert ("still counts" in run(first)) == ("ada/hours.py" in first)
        assert scores(OUT) == {"ada": "90"}
    run({"ada/hours.py": worth(10)}, "--only", "ada")
    assert scores(OUT) == {"ada": "10"}


def test_without_a_clock_work_that_is_changed_back_is_named_as_older(run):
    said = [run({"ada/hours.py": worth(percent)}) for percent in (10, 90, 10)]
    assert scores(OUT) == {"ada": "90"} and "--only ada" in said[-1]


def test_work_that_needs_its_other_files_is_regraded_with_them(run, mend):
    run({"ada/hours.py": f"import mine\n{worth(50)}", "ada/mine.py": ""})
    mend()
    run({"bo/hours.py": worth(50)})
    assert scores(OUT) == {"ada": "60", "bo": "60"}


def test_other_files_or_flags_are_run_again(run, checked):
    files = {"ada/hours.py": worth(50), "ada/mine.py": ""}
    run(files)
    run(files | {"ada/mine.py": "1"})
    assert "run had another --strict" in run(files | {"ada/mine.py": "1"}, "--strict")
    assert len(checked) == 3
    digests = {fingerprint([Answer("a b", core)]) for core in "ab"}
    assert len(digests) == 2


def test_scripts_that_tie_are_not_run_again(run, checked):
    for _ in range(2):
        assert "b/hours.py scores 20" in run(
            {"cy/a/hours.py": worth(10), "cy/b/hours.py": worth(20), "di/x": ""}
        )
    assert len(checked) == 2


def test_a_groups_member_is_decided_apart_and_a_new_worksheet_repeats_no_comment(run):
    head = "Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments\n"
    sheet = head + "Participant 1,Al Ek,Red,,10,\nParticipant 2,Bo Wu,Red,,10,\n"
    write(Path(), {"roster.csv": sheet})
    files = {"Red_7_assignsubmission_file/hours.py": worth(50)}
    run(files, "--roster", "roster.csv")
    for comment in ("First", "Second"):
        decide(f"Red,8,{comment}\nBo Wu,3,Absent\n")
        shutil.copy(OUT / "gradebook.csv", "roster.csv")
        run(files, "--roster", "roster.csv")
    titles, al, bo = table(OUT / "gradebook.csv")
    assert [row[titles.index("Grade")] for row in (al, bo)] == ["8", "3"]
    said = [[row[-1].count(word) for word in ("First", "Second", "Absent")] for row in (al, bo)]
    assert said == [[0, 1, 0], [0, 1, 1]]


def test_only_leaves_a_cell_that_a_newer_export_has_changed(graded, run):
    write(Path(), {"new.csv": ROSTER.replace("example,A,,", "example,A,17,")})
    run(CLASS, "--only", "2", "--roster", "new.csv")
    assert cells() == {"1": "17", "2": "8"}


def test_lines_added_to_feedback_outlast_every_run(graded, run):
    append("ekbo", "Come to office hours.\n    Bring the code.\n")
    run()
    edited = feedback("ekbo")
    run(CLASS, "--only", "1")
    assert feedback("ekbo") == edited
    with open(OUT / "decisions.csv", "a", encoding="utf-8") as file:
        file.write("2,9,,Agreed\n")
    for percent in (40, 50, 60):
        run(CLASS | {"ekbo_2_902_hours.py": worth(percent)})
        text = feedback("ekbo")
        assert text.count("Come to office hours.\n    Bring the code.\n") == 1
        assert (text.count("Agreed"), text.count("Score: ")) == (1, 1)


def test_one_problem_of_a_set_sent_late_keeps_the_other(run):
    run({"ada/hours.py": worth(50), "bo/hours.py": worth(0)}, problem="hours,scrabble")
    late = {"ada/scrabble.py": worth(30, "scrabble")}
    run(late, "--only", "ada", name="late.zip", problem="hours,scrabble")
    run({"ada/hours.py": worth(50), "bo/hours.py": worth(0)}, problem="hours,scrabble")
    assert table(OUT / "gradebook.csv")[1] == ["ada", "", "80", "200"]


def test_work_that_was_not_graded_is_told_what_to_hand_in(run):
    run({"ada/hours.pdf": GOOD, "bo/hours.py": worth(100)})
    for text in (
        feedback("ada"),
        unzipped((OUT / "feedback.zip").read_bytes())["ada.txt"].decode(),
    ):
        assert "Hand in your program as a Python file named hours.py." in text
        assert "/100" not in text
