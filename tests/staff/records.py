"""Made-up rows, for the tests of grouping and of the class page."""

import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from support import ROOT, week2
from week2.classroom.grading.checker import as_file, basis_of
from week2.classroom.grading.index import Student
from week2.classroom.grading.rows import Report, Row, total_of
from week2.classroom.outputs.commands import Commands
from week2.classroom.outputs.page.rendering import render_page
from week2.classroom.records import Grade, Person
from week2.classroom.sheets.decisions import TITLES
from week2.classroom.sheets.roster import Member
from week2.model import Check, Failure, Verdict

STARTER = "# Count\n" + "".join(f"given_{number} = {number}\n" for number in range(40)) + "pass\n"
FINISHED = STARTER.replace("pass\n", "# BEGIN SOLUTION count\nprint(1)\n# END SOLUTION\n")


def check(name, step=1, most=10):
    return Verdict(Check(name, f"does {name}", most, []), f"{step}. Part")


def failure(name, step=1, points=0, actual="0", context="input: 1", **fields):
    usual = Failure("printed the wrong output", "", (context,), ("> 1",), (f"> {actual}",))
    fields = {"id": "wrong_output", "credit": points / 10} | fields
    return replace(check(name, step), failure=replace(usual, **fields))


def student(name, roster_name="", **fields):
    person = Person(name, **fields)
    return Student(person=person, roster_name=roster_name, stem=name, key=person.id or name)


def record(who, *verdicts, script=None, note="", **fields):
    """Return the row of a student, or of a name. Script is the text or the bytes of their code."""
    files = {} if script is None else {"count.py": script}
    code = {
        name: as_file(name, data.encode() if isinstance(data, str) else data)
        for name, data in (files | fields.pop("other_code", {})).items()
    }
    who = student(who) if isinstance(who, str) else who
    row = Row("graded", (note,), list(verdicts), basis_of(), student=who, script="count.py")
    return replace(row, code=code, **fields)


def page(grades=None, **problems):
    """Return the page for each problem's rows, which list the students in the same order.

    Grades has, by name, those that are not the checks' points.
    """
    facts = {"script": "count.py", "names_to_hand_in": [], "starter": STARTER, "source": FINISHED}
    facts["folder"] = "count"
    definition = SimpleNamespace(colored=False)
    assignments = [SimpleNamespace(name=name, definition=definition, **facts) for name in problems]
    reports = []
    for own in zip(*problems.values(), strict=True):
        rows, who = dict(zip(problems, own, strict=True)), own[0].student
        total = total_of(rows)
        earned = Grade(total.points, total.most) if total else Grade(None, 0)
        grade = (grades or {}).get(who.person.name, earned)
        members = {} if own[0].unmatched else {Member(who.shown, "", [], grade=grade.cell): grade}
        reports.append(Report(who, rows, grade, members, who.shown))
    commands = Commands(assignments, Path("marks"), is_private=False)
    return render_page(assignments, reports, [], TITLES, [], commands)


def open_released(tmp_path):
    """Return the summary and the page of a grading folder of 1.0, which kept no code."""
    out = shutil.copytree(ROOT / "tests/staff/released/1.0/graded", tmp_path / "out")
    summary, errors, status = week2("grade", "hours", "--out", out)
    assert status == 0, errors
    return summary, (out / "report.html").read_text(encoding="utf-8")
