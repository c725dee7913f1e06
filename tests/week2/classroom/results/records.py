"""Turn results into the records of results.json and the text of feedback."""

import hashlib
import platform
from collections.abc import Mapping
from typing import Any

from ...engine.shared.text import visible
from ...explain.output.report import to_json, to_text
from .grading import Result
from .rows import MISSING, NOT_CHECKED, Row, Student

Settings = Mapping[str, Any]

UNMATCHED = "matches nobody on the roster"


def describe_settings(seed: str | None, strict: bool, timeout: float) -> Settings:
    """Return what a regrade must repeat. The seed is hashed slowly, to make guessing it slow."""
    private = None
    if seed is not None:
        secret = seed.encode(errors="backslashreplace")
        private = hashlib.pbkdf2_hmac("sha256", secret, b"week2 seed", 200_000).hex()[:16]
    return {"private": private, "strict": strict, "timeout": timeout}


def differences(record: Mapping[str, Any], settings: Settings) -> list[str]:
    """Return the flags in which the run that wrote record is known to differ from settings."""
    if "settings" in record:
        return [f"--{flag}" for flag in settings if record["settings"].get(flag) != settings[flag]]
    was_private = any(result["name"].startswith("private_") for result in record["results"])
    return ["--private"] if was_private != bool(settings["private"]) else []


def make_row(
    student: Student, problem: str, script: str, result: Result, settings: Settings, late: bool
) -> Row:
    note = visible("; ".join(result.notes))
    record = {
        "student": student.name,
        "id": student.id,
        "status": result.status,
        "note": note,
        "feedback": f"feedback/{student.stem}.txt",
        "code": None if result.code is None else f"code/{student.stem}/{script}",
        "path": result.path and visible(result.path),
        "late": late,
        "renamed": result.renamed,
        "left_out": result.left_out,
        "unmatched": False,
        "site": student.site,
        "aliases": student.aliases,
        "upload": student.upload,
        "settings": settings,
        "python": platform.python_version(),
        **to_json(result.verdicts),
    }
    feedback = f"{problem}: feedback for {student.name}\n"
    if note:
        feedback += f"Note: {note}\n"
    if result.status not in (MISSING, NOT_CHECKED):
        feedback += f"\n{to_text(result.verdicts)}"
    return Row(record, feedback.encode(errors="backslashreplace"), result.code)


def mark_unmatched(record: dict[str, Any], is_unmatched: bool) -> None:
    """Say whether the roster lacks the student. For a kept row, another roster may have."""
    if record.get("unmatched", False) != is_unmatched:
        notes = [note for note in record["note"].split("; ") if note not in ("", UNMATCHED)]
        if is_unmatched:
            notes.append(UNMATCHED)
        record.update(note="; ".join(notes), unmatched=is_unmatched)
