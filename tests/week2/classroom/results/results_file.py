"""Write and read results.json and set.json, in format 1. Nothing else knows their keys."""

import json
import platform
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from itertools import takewhile
from typing import Any

from ...explain.report import to_json
from ...model import Check, Failure, Verdict
from .rows import UNMATCHED, Decision, Mark, Row, Settings, Student
from .scores import Score

FORMAT = 1
FINGERPRINTS = ["files", "cases", "checks", "tied", "replaces"]
FEEDBACK_PATH = re.compile(r"feedback/(?P<stem>[^/\\:]+)\.txt")
CODE_PATH = re.compile(r"code(/(?!\.\.(/|$))[^/\\:]+){2,}")

# Releases 1.0 and 1.1 stored these facts only as English, in wording that is fixed by now
OLD_CALL = re.compile(r"call: (\w+)\(")
OLD_NOTE = re.compile(r"(?:[a-z]+ )*line (\d+)\b")
OLD_PLACE = re.compile(r"( in given code)?,? (at |on |reached from )?line \d+( of \S+\.py)?")


@dataclass(frozen=True)
class RunFacts:
    """How a run read the download, and with which flags it graded."""

    layout: str
    settings: Settings
    passed_over: Mapping[str, str]


@dataclass(frozen=True)
class GradebookFacts:
    """Whether gradebook.csv is a roster, which column was filled in, and the file's digest."""

    roster: bool = False
    column: str | None = None
    sha256: str | None = None
    asked: str | None = None  # What --column said
    held: dict[str, str] = field(default_factory=dict)  # The cells that a teacher changed


def write_set(problems: Sequence[str], gradebook: GradebookFacts) -> bytes:
    about = {"format": FORMAT, "problems": problems, "gradebook": asdict(gradebook)}
    return json.dumps(about, indent=2).encode() + b"\n"


def write_results(
    problem: str, students: Sequence[Student], run: RunFacts, gradebook: GradebookFacts | None
) -> bytes:
    """Return the results with a student to a line, so that only one is unfolded at a time."""
    about = {"format": FORMAT, "problem": problem, **asdict(run)}
    if gradebook:
        about["gradebook"] = asdict(gradebook)
    head = json.dumps(about).removesuffix("}") + ', "students": [\n'
    entries = (write_row(student, student.rows[problem]) for student in students)
    lines = (
        json.dumps(entry, ensure_ascii=False).encode(errors="backslashreplace") for entry in entries
    )
    return b"".join([head.encode(), b",\n".join(lines), b"\n]}\n"])


def write_row(student: Student, row: Row) -> Mapping[str, object]:
    if row.stored:  # Of a kept row, only the roster and the decisions change anything
        entry = dict(row.stored)
        if entry.get("unmatched", False) != row.unmatched:
            entry |= {"note": row.note, "unmatched": row.unmatched}
        return entry if row.is_released and not row.mark.decisions else entry | write_mark(row)
    return {
        "student": row.student,
        "id": row.id,
        "status": row.status,
        "note": row.note,
        "feedback": row.feedback_path,
        "code": row.code_path,
        "other_code": list(row.other_code),
        "path": row.path,
        "late": row.late,
        "renamed": row.renamed,
        "left_out": row.left_out,
        "unmatched": row.unmatched,
        "site": student.site,
        "aliases": student.aliases,
        "upload": student.upload,
        "settings": row.settings and asdict(row.settings),
        "scoring_rule": row.rule,
        "sources": student.sources,
        "fingerprints": {key: getattr(row, key) for key in FINGERPRINTS},
        **write_mark(row),
        "python": platform.python_version(),
        **to_json(row.verdicts),
        "facts": {verdict.check.name: write_facts(failure) for verdict, failure in row.failed},
    }


def write_mark(row: Row) -> dict[str, object]:
    mark = row.mark
    return {
        "roster_name": row.roster_name,
        "grade": mark.grade,
        "max_grade": mark.most,
        "past_grades": list(mark.past),
        "decision": mark.decision and asdict(mark.decision),
        "member_decisions": {name: asdict(one) for name, one in mark.apart.items()},
        "feedback_opening": row.opening,
        "feedback_checksums": row.written,
    }


def read_mark(entry: Mapping[str, Any]) -> Mark:
    if "grade" not in entry:
        return Mark()
    decision = entry["decision"] and Decision(**entry["decision"])
    apart = {name: Decision(**one) for name, one in entry["member_decisions"].items()}
    return Mark(entry["grade"], entry["max_grade"], decision, apart, past=entry["past_grades"])


def write_facts(failure: Failure) -> dict[str, object]:
    """Return what grouping and the page need of a failure, beyond what week2 check prints."""
    return {
        "function": failure.function,
        "noted_lines": failure.noted_lines,
        "seen": failure.seen,
        "credit_reason": failure.credit_reason,
        "context_lines": len(failure.context),
    }


def read_heading(data: bytes) -> tuple[list[str], GradebookFacts]:
    """Return the problems that set.json or results.json is for, and its word on the gradebook."""
    about = json.loads(data)
    sheet = about.get("gradebook", {})
    known = {one.name: sheet[one.name] for one in fields(GradebookFacts) if one.name in sheet}
    gradebook = GradebookFacts(**known)
    return about["problems"] if "problems" in about else [about["problem"]], gradebook


def read_results(data: bytes, problem: str) -> list[Student]:
    """Return the students, each with a row for problem."""
    results = json.loads(data)
    if results["format"] != FORMAT or results["problem"] != problem:
        raise ValueError(f"not the results of {problem} in format {FORMAT}")
    return [read_student(entry, problem) for entry in results["students"]]


def read_student(entry: Mapping[str, Any], problem: str) -> Student:
    feedback = FEEDBACK_PATH.fullmatch(entry["feedback"])
    others = entry.get("other_code", [])
    paths = filter(None, [entry.get("code"), *(f"code/student/{name}" for name in others)])
    if not feedback or not all(map(CODE_PATH.fullmatch, paths)):
        raise ValueError("a path leads out of the folder")
    flags = entry.get("settings")
    row = Row(
        status=entry["status"],
        notes=[note for note in entry["note"].split("; ") if note not in ("", UNMATCHED)],
        verdicts=[read_verdict(result, entry.get("facts", {})) for result in entry["results"]],
        path=entry.get("path"),
        renamed=entry.get("renamed", False),
        left_out=entry.get("left_out", False),
        rule=entry.get("scoring_rule", 1),
        student=entry["student"],
        id=entry["id"],
        late=entry.get("late", False),
        unmatched=entry.get("unmatched", False),
        settings=Settings(flags["private"], flags["strict"], flags["timeout"]) if flags else None,
        feedback_path=entry["feedback"],
        code_path=entry.get("code"),
        code_folder=f"code/{feedback['stem']}",
        other_code=dict.fromkeys(others),
        stored=entry,
        roster_name=entry.get("roster_name", ""),
        mark=read_mark(entry),
        opening=entry.get("feedback_opening", []),
        written=entry.get("feedback_checksums", []),
        **{key: one for key, one in entry.get("fingerprints", {}).items() if key in FINGERPRINTS},
    )
    row.score = Score(float(entry["score"]), float(entry["max_score"]))  # Even if it was edited
    return Student(
        row.student,
        row.id,
        entry.get("site", ""),
        list(entry.get("aliases", [])),
        rows={problem: row},
        stem=feedback["stem"],
        upload=entry.get("upload", ""),
        is_kept=True,
        sources=entry.get("sources", []),
    )


def read_verdict(result: Mapping[str, Any], facts: Mapping[str, Any]) -> Verdict:
    after = result["dependency"] or ""
    check = Check(result["name"], result["description"], result["max_points"], [], after=after)
    if result["passed"]:
        return Verdict(check, result["step"])
    credit = result["points"] / check.points if check.points else 0
    blocker = (after or "exists") if result["passed"] is None else None
    failure = read_failure(result, facts.get(check.name))
    return Verdict(check, result["step"], replace(failure, credit=credit), blocker)


def read_failure(result: Mapping[str, Any], facts: Mapping[str, Any] | None) -> Failure:
    cause, log = result["cause"], tuple(result["log"])
    facts = facts or recover_facts(cause["rationale"], log)
    failure = Failure(
        cause["rationale"],
        hint=cause["help"] or "",
        context=log[: facts["context_lines"]],
        expected=tuple(cause.get("expected", "").splitlines()),
        actual=tuple(cause.get("actual", "").splitlines()),
        id=cause.get("id", "failed"),
        summary=cause.get("summary") or "",
        line=cause.get("line"),
        function=facts["function"],
        noted_lines=tuple(facts["noted_lines"]),
        seen=facts["seen"],
        credit_reason=facts.get("credit_reason", ""),
    )
    return replace(failure, notes=log[len(failure.details) :])


def recover_facts(rationale: str, log: Sequence[str]) -> dict[str, Any]:
    """Return the facts of a failure that a release stored without them."""
    context = list(takewhile(lambda line: line != "expected:" and not OLD_NOTE.match(line), log))
    return {
        "function": next((call[1] for call in map(OLD_CALL.match, context) if call), ""),
        "noted_lines": [int(note[1]) for note in map(OLD_NOTE.match, log) if note],
        "seen": OLD_PLACE.sub("", rationale),
        "context_lines": len(context),
    }
