"""Name the files of a grading folder, and write grades.csv."""

from collections.abc import Sequence
from pathlib import Path

from ..gradebook.sheets import as_text, to_csv
from .rows import NOT_CHECKED, Row

GRADES, RESULTS = "grades.csv", "results.json"
GRADEBOOK, RETURNS, PAGE, SET = "gradebook.csv", "feedback.zip", "report.html", "set.json"
PROBLEM_ENTRIES = [GRADES, RESULTS, "feedback", "code"]
ROSTERS = ["roster-copy.csv", "roster-copy.xlsx"]
CLASS_ENTRIES = [GRADEBOOK, RETURNS, PAGE, SET, *ROSTERS]


def folders_of(problems: Sequence[str], out: Path) -> dict[str, Path]:
    """Return where each problem's files go."""
    return {name: out / name if len(problems) > 1 else out for name in problems}


def to_grades(rows: Sequence[Row]) -> bytes:
    steps = list(dict.fromkeys(step for row in rows for step in row.steps))
    table = [["student", "score", "max_score", "status", "note", *steps]]
    for row in rows:
        by_step = [row.steps[step].points if step in row.steps else 0 for step in steps]
        score, *parts = (
            "" if row.status == NOT_CHECKED else f"{points:g}"
            for points in (row.score.points, *by_step)
        )
        name, note = as_text(row.student), as_text(row.note)
        table.append([name, score, f"{row.score.most:g}", row.status, note, *parts])
    return to_csv(table)
