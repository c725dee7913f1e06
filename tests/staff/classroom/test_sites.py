"""What goes to a site means there what it meant here."""

import html
import re
import shutil
import sqlite3
import subprocess
from html.parser import HTMLParser

import jinja2
import pytest

from classroom.course import work
from classroom.downloads import grade, owners, read, table, unzipped, worth, zipped
from classroom.test_any_pack import one_check
from classroom.test_imports import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, filled, opened
from support import week2, write
from week2.classroom.outputs.comments import FORMS, as_comment
from week2.classroom.records import Grade, Person
from week2.classroom.sheets.filling import Entry, fill
from week2.model import CannotCheck

GOOGLE = """\
Last Name,First Name,Email Address,Quiz,Hours
Date,,,1-Oct-26,8-Oct-26
Points,,,5,20
King,Ada,ada@example.edu,4,
Date,Bo,,,
"""
GITHUB = """\
identifier,github_username,github_id,name
Ada King,Ada-King,11,
Cy King,king,12,Cy
Ada,lovelace,13,
Di Wu,ada,14,
Flo Ek,,,
"""
SUBMIT = """\
slug,github_id,github_username,name,github_url,timestamp,checks_passed,checks_run,style50_score,\
archive
hours,11,ada-k,,https://example.com/ada-k/tree/{first},{early},1,2,0.9,
hours,11,ada-k,Ada King,https://example.com/ada-k/tree/{second},{late},2,2,1,
hours,12,bo,,https://example.com/bo/tree/ccccccc3,{early},2,2,1,
"""
REPORT = "hours: feedback for Ada\n  got <no winner> & 1 >= -2; =1\nHand in hours.py."
AWKWARD = 'a */ b /* c \\\n??/\n\\u00 --> <!-- --!> {{ x {% y\r.quit\u2028"\0 é\\'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, pretend):
    monkeypatch.chdir(tmp_path)

    def run(percents, roster=None):
        files = {f"{folder}/hours.py": worth(percent) for folder, percent in percents.items()}
        write(tmp_path, {"in.zip": zipped(files), "roster.csv": roster or ""})
        grade("hours", "in.zip", "--out", "out", *(["--roster=roster.csv"] if roster else []))
        return table(tmp_path / "out/gradebook.csv"), capsys.readouterr().out

    return run


def shown(cell):
    """Return the text of a cell as a browser shows it."""
    return html.unescape(re.sub("<[^>]*>", "", cell.replace("\n", " ").replace("<br>", "\n")))


def comment_after(cell, report):
    roster = opened(MOODLE)
    roster.members[0].cells[7] = cell
    return filled(roster, 9, comments=[report])[0][1][7]


def test_moodle_shows_the_report_as_it_is():
    assert f"\n{REPORT}\n" in shown(comment_after("", REPORT))


@pytest.mark.parametrize("export", [str, shown, lambda cell: cell.replace("<br>", "<br />\n")])
def test_a_new_report_replaces_the_imported_one_and_no_comment(export):
    before, after = "<p>Ada: 2 &gt;= 1</p>", "<p>Talk. Score: 3/5</p>"
    cell = comment_after(before + export(comment_after("", REPORT)) + after, "Talk")
    assert cell.count("<pre>") == cell.count("</pre>") == 1
    assert shown(cell).startswith("Ada: 2 >= 1Talk. Score: 3/5") and "hours" not in cell


def test_a_report_that_an_earlier_version_wrote_is_replaced():
    cell = comment_after("Good.\n\nhours: feedback for Ada\n:) exists\nScore: 9/100", "New")
    assert cell.startswith("Good.") and "exists" not in cell


@pytest.mark.parametrize(
    ("titles", "yes", "no"),
    [
        ("Identifier,Name,Grade,Maximum Grade,Grade can be changed,Modified (grade)", "Yes", "No"),
        ("ID,Name,Bewertung,Bestwertung,Änderbar,Zuletzt geändert (Bewertung)", "Ja", "Nein"),
    ],
)
def test_a_row_that_moodle_skips_is_named(titles, yes, no):
    text = f"{titles}\nParticipant 1,Ada,,20,{yes},-\nParticipant 2,Bo,,20,{no},-\n"
    rows, notices = filled(opened(text), 9, 8)
    assert [row[2] for row in rows[1:]] == ["9", ""]
    assert "for Bo: Moodle skips" in notices


def test_without_a_roster_moodle_gets_no_worksheet(run):
    sheet, said = run({"Ada_3_assignsubmission_file": 40})
    assert sheet == [["student", "id", "score", "max_score"], ["Ada", "3", "40", "100"]]
    assert "Moodle cannot import this list" in said


@pytest.mark.parametrize(
    ("total", "most"), [("1,500", 1500), ("up to 1,000", 1000), ("1,500.5", 1500.5), ("12,5", 12.5)]
)
def test_blackboards_thousands(total, most):
    text = BLACKBOARD.replace("Pts: 20", f"Pts: {total}").replace("Needs Grading", "1,200.00")
    roster = opened(text)
    assert (roster.most, roster.members[0].grade) == (most, "1200.00")


def test_canvas_gets_no_score_where_the_work_is_not_assigned():
    roster = opened(CANVAS.replace("EX", "N/A"))
    rows, notices = filled(roster, 1, 2, 3)
    assert [row[1] for row in rows[2:]] == ["101", "103"]
    assert "Li, Bo: the sheet has N/A, which means not assigned" in notices
    assert not roster.members[1].is_excused


@pytest.mark.parametrize(
    ("entry", "number", "site"),
    [
        ("team_1_106_text.html", "106", "canvas"),
        ("team_1_106_9006_text.html", "106", "canvas"),
        ("ada_101_9001_3_text.html", "101", "canvas"),
        ("anon_12_901_text.html", "12", "anonymous canvas"),
    ],
)
def test_whose_text_it_is_on_canvas(entry, number, site):
    [submission] = read({entry: ""}, "canvas").submissions
    assert (submission.person.id, submission.person.site) == (number, site)


def test_a_total_of_canvas_is_no_assignment():
    text = CANVAS.replace("Current Score", "Hours Current Score (2026)")
    assert opened(text).title == "Hours (71)"
    with pytest.raises(CannotCheck, match="no column has"):
        opened(text, "Current")


@pytest.mark.parametrize("text", [CANVAS, BLACKBOARD, BRIGHTSPACE, MOODLE, GOOGLE])
def test_only_canvas_gets_ex(text):
    roster = opened(text)
    entries = dict.fromkeys(roster.members, Entry(Grade(None, 20, is_excused=True)))
    gradebook = fill(roster, entries)
    assert (b"EX" in gradebook.data) == (text == CANVAS)
    assert ("imports no EX" in " ".join(gradebook.notices)) == (text != CANVAS)


def test_google_classroom(run):
    sheet, _ = run({"Ada King": 100, "Bo Date": 50}, GOOGLE)
    assert [row[3:] for row in sheet[2:]] == [["5", "20"], ["4", "20"], ["", "10"]]
    assert [one.name for one in opened(GOOGLE).members] == ["Ada King", "Bo Date"]


@pytest.mark.parametrize("start", ["", "hours-", "pset-2-", "hours-2026-"])
def test_github_classroom(start, run):
    percents = {"ada-king": 10, "ada": 20, "bo-king": 30}
    sheet, said = run({start + login: percent for login, percent in percents.items()}, GITHUB)
    assert [row[-1] for row in sheet] == ["score", "10", "", "", "20", ""]
    assert f"{start}bo-king" in said


def test_a_lone_strangers_login_is_not_cut_short():
    assert owners(opened(GITHUB), Person("hours-bo-king")) == {}


@pytest.mark.parametrize("commits", [("aaaaaaa1", "bbbbbbb2"), ("bbbbbbb2", "aaaaaaa1")])
@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("2026-10-01T09:00:00Z", "2026-10-02T09:00:00Z"),
        ('"Thu, 01 Oct 2026 11:00:00AM EDT"', '"Thu, 01 Oct 2026 01:00:00PM EDT"'),
    ],
)
def test_the_latest_commit_counts(commits, early, late, run):
    first, second = commits
    roster = SUBMIT.format(first=first, second=second, early=early, late=late)
    sheet, _ = run({f"ada-k-{first}": 90, f"ada-k-{second[:7]}": 40, "bo": 70}, roster)
    assert [(row[2], row[-1]) for row in sheet[1:]] == [("ada-k", "40"), ("bo", "70")]


def test_commits_without_a_time_are_not_guessed_between(run):
    roster = SUBMIT.format(first="", second="", early="", late="")
    sheet, said = run({"ada-k-aaaaaaa": 90, "ada-k-bbbbbbb": 40, "bo-ccccccc": 70}, roster)
    assert [row[-1] for row in sheet[1:]] == ["", "70"]
    assert "cannot tell" in said


def test_a_comment_holds_any_report():
    python, sql, page = (as_comment(AWKWARD, FORMS[one]) for one in (".py", ".sql", ".html"))
    assert eval(f"7\n{python}") == 7
    connection = sqlite3.connect(":memory:")
    assert connection.execute(f"SELECT 7;\n{sql}").fetchall() == [(7,)]
    connection.close()
    parser, texts = HTMLParser(), []
    parser.handle_data = texts.append
    parser.feed(jinja2.Template(page).render())
    assert not "".join(texts).strip() and page.count("--") == 2


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_comment_in_c_holds_any_report():
    code = "int main(void) { return 0; }\n" + as_comment(AWKWARD, FORMS[".c"])
    command = ["cc", "-std=c11", "-Wall", "-Werror", "-fsyntax-only", "-xc", "-"]
    subprocess.run(command, input=code.encode(), check=True)


@pytest.mark.skipif(not shutil.which("sh"), reason="check50 does not run there")
@pytest.mark.parametrize(
    ("name", "end"), [("hello.c", b" */\n"), ("game.sb3", None), ("answers.txt", None)]
)
def test_a_packs_file_comes_back_whole_or_not_at_all(name, end, tmp_path):
    upload, work = f"ada_1_2_{name}", b"// caf\xe9\nint x;\n"
    write(tmp_path / "pack", one_check("pass", f"!require {name}"))
    write(tmp_path / "class", {upload: work})
    said = week2("grade", "pack", "class", "--out", "out", cwd=tmp_path)[0]
    returned = unzipped((tmp_path / "out/feedback.zip").read_bytes())
    if end:
        assert returned[upload].startswith(work + b"\n\n/*\n") and returned[upload].endswith(end)
    else:
        assert not returned and "cannot give feedback back to ada" in said


@pytest.mark.parametrize(("old", "new"), [("<pre>", "See me. <pre>"), ("</pre>", "</pre>See me.")])
def test_a_comment_typed_into_moodles_worksheet_is_kept_once(old, new, course):
    head = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n"
    course.save(mon={"Al Ek_1_assignsubmission_file/alpha.py": work(7)})
    course.grade("mon.zip", *course.enrol(head + "Participant 1,Al Ek,,10,Typed on the site.\n"))
    sheet = course.out / "gradebook.csv"
    sheet.write_bytes(sheet.read_bytes().replace(old.encode(), new.encode()))
    for _ in range(2):
        course.grade()
        comment = course.gradebook()[1][-1]
        assert (comment.count("See me."), comment.count("Typed on the site.")) == (1, 1)
