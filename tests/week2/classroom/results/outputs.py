"""Write out a problem's grades, records, feedback and code, and the class's page."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...catalog import Assignment
from ..gradebook.sheets import as_text, to_csv
from ..page.rendering import Sheet, render_page
from .causes import Record
from .rows import NOT_CHECKED, Row, Student

GRADES, RESULTS = "grades.csv", "results.json"
GRADEBOOK, RETURNS, PAGE, SET = "gradebook.csv", "feedback.zip", "report.html", "set.json"
PROBLEM_ENTRIES = [GRADES, RESULTS, "feedback", "code"]
CLASS_ENTRIES = [GRADEBOOK, RETURNS, PAGE, SET]


def folders_of(problems: Sequence[str], out: Path) -> dict[str, Path]:
    """Return where each problem's files go."""
    return {name: out / name if len(problems) > 1 else out for name in problems}


def rows_of(students: Sequence[Student], problem: str) -> list[Row]:
    return [student.rows[problem] for student in students]


def problem_files(
    problem: str, rows: Sequence[Row], about: Mapping[str, object], folder: Path
) -> Iterator[tuple[Path, bytes]]:
    records = [row.record for row in rows]
    yield folder / GRADES, to_grades(records)
    yield folder / RESULTS, to_results({"format": 1, "problem": problem, **about}, records)
    for row in rows:
        if row.feedback is not None:
            yield folder / row.record["feedback"], row.feedback
        if row.code is not None:
            yield folder / row.record["code"], row.code


def to_results(about: Mapping[str, object], records: Sequence[Record]) -> bytes:
    """Return the results with a student to a line, so that only one is unfolded at a time."""
    head = json.dumps(about).removesuffix("}") + ', "students": [\n'
    lines = (
        json.dumps(one, ensure_ascii=False).encode(errors="backslashreplace") for one in records
    )
    return b"".join([head.encode(), b",\n".join(lines), b"\n]}\n"])


def to_grades(records: Sequence[Record]) -> bytes:
    titles = (result["step"] for record in records for result in record["results"])
    steps = list(dict.fromkeys(filter(None, titles)))
    table = [["student", "score", "max_score", "status", "note", *steps]]
    for record in records:
        by_step = dict.fromkeys(steps, 0)
        for result in record["results"]:
            if result["step"]:
                by_step[result["step"]] += result["points"]
        score, *parts = (
            "" if record["status"] == NOT_CHECKED else f"{points:g}"
            for points in (record["score"], *by_step.values())
        )
        name, note = as_text(record["student"]), as_text(record["note"])
        table.append([name, score, f"{record['max_score']:g}", record["status"], note, *parts])
    return to_csv(table)


def to_page(assignments: Sequence[Assignment], students: Sequence[Student]) -> bytes:
    sheets = []
    for assignment in assignments:
        rows = rows_of(students, assignment.name)
        sheet = Sheet(
            name=assignment.name,
            script=assignment.script,
            starter=assignment.problem.starter,
            finished=assignment.source,
            students=[row.record for row in rows],
            code={row.record["code"]: row.code for row in rows if row.code is not None},
        )
        sheets.append(sheet)
    return render_page(sheets)
