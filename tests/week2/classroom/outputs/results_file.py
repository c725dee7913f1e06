"""Write grades.csv, results.json and set.json."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from ...explain.report import to_json
from ..grading.rows import Report, Row
from ..records import NOT_CHECKED, Decision
from ..sheets.tables import as_text, to_csv

FORMAT = 1


def to_grades(rows: Sequence[Row]) -> bytes:
    steps = list(dict.fromkeys(step for row in rows for step in row.steps))
    table = [["student", "score", "max_score", "status", "note", *steps]]
    for row in rows:
        by_step = [row.steps[step].points if step in row.steps else 0 for step in steps]
        score, *parts = (
            "" if row.status == NOT_CHECKED else f"{points:g}"
            for points in (row.score.points, *by_step)
        )
        name, note = as_text(row.student.person.name), as_text(row.note)
        table.append([name, score, f"{row.score.most:g}", row.status, note, *parts])
    return to_csv(table)


def to_set(problems: Sequence[str], gradebook: Mapping[str, object]) -> bytes:
    about = {"format": FORMAT, "problems": problems, "gradebook": gradebook}
    return json.dumps(about, indent=2).encode() + b"\n"


def to_results(problem: str, reports: Sequence[Report], facts: Mapping[str, object]) -> bytes:
    """Return the results with a student to a line, so that only one is unfolded at a time."""
    about = {"format": FORMAT, "problem": problem, **facts}
    head = json.dumps(about).removesuffix("}") + ', "students": [\n'
    entries = (to_entry(report, report.rows[problem]) for report in reports)
    lines = (
        json.dumps(entry, ensure_ascii=False).encode(errors="backslashreplace") for entry in entries
    )
    return b"".join([head.encode(), b",\n".join(lines), b"\n]}\n"])


def to_entry(report: Report, row: Row) -> dict[str, object]:
    student, grade = report.student, report.grade
    members = report.members if report.is_group else {}
    return {
        "student": student.person.name,
        "id": student.person.id,
        "status": row.status,
        "note": row.note,
        "feedback": row.feedback_path,
        "code": row.code_path,
        "other_code": row.other_code,
        "path": row.path,
        "late": row.late,
        "renamed": row.renamed,
        "left_out": row.left_out,
        "unmatched": row.unmatched,
        "site": student.person.site,
        "aliases": student.aliases,
        "upload": row.upload,
        "settings": row.basis.flags and asdict(row.basis.flags),
        "scoring_rule": row.basis.rule,
        "roster_name": student.roster_name,
        "grade": grade.points,
        "max_grade": grade.most,
        "base_grade": grade.base,
        "adjustments": list(map(asdict, grade.adjustments)),
        "excused": grade.is_excused,
        "member_grades": {member.name: own.points for member, own in members.items()},
        "decision": grade.decision and to_decision(grade.decision),
        "member_decisions": {
            member.name: to_decision(own.decision)
            for member, own in members.items()
            if own.decision
        },
        **to_json(row.verdicts),
        **({"score": None} if row.status == NOT_CHECKED else {}),
        "python": row.basis.python,
    }


def to_decision(decision: Decision) -> dict[str, object]:
    texts = [one.text for one in decision.comments] + [one.reason for one in decision.adjustments]
    return {"score": decision.score, "comment": "\n".join(filter(None, texts))}
