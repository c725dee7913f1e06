"""Read what an earlier run left in the results' folder, and see that none of it is lost."""

import hashlib
import itertools
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...engine.shared.files import unlimited
from .outputs import (
    CLASS_ENTRIES,
    GRADEBOOK,
    GRADES,
    PROBLEM_ENTRIES,
    RESULTS,
    SET,
    folders_of,
    rows_of,
    to_grades,
)
from .rows import GRADED, MISSING, NOT_CHECKED, Row, Student, pair

FILE_KEYS = ("feedback", "code")
FEEDBACK_PATH = re.compile(r"feedback/(?P<stem>[^/\\:]+)\.txt")
CODE_PATH = re.compile(r"code/(?!\.\./)[^/\\:]+/[^/\\:]+")


@dataclass
class Earlier:
    """An earlier run's results. Damage names a file of them that cannot be read."""

    out: Path
    problems: list[str] = field(default_factory=list)
    students: list[Student] = field(default_factory=list)
    gradebook: dict[str, Any] = field(default_factory=dict)
    damage: Path | None = None

    def entries(self, problems: Sequence[str]) -> list[Path]:
        """Return what exists of the files of that run, and of those that problems will have."""
        folders = [*folders_of(self.problems, self.out).values()]
        folders += folders_of(problems, self.out).values()
        paths = [self.out / name for name in CLASS_ENTRIES]
        paths += [folder / name for folder in dict.fromkeys(folders) for name in PROBLEM_ENTRIES]
        return [path for path in paths if path.exists()]

    def threat(self, problems: Sequence[str], students: Sequence[Student]) -> str:
        """Return what would be lost if these students' results replaced that run's, if anything."""
        if self.damage:
            return f"{self.damage.name} cannot be read"
        if not self.problems:
            has_files = any(path.is_file() for path in self.entries(problems))
            return "no run is known to have written them" if has_files else ""
        if set(problems) != set(self.problems):
            return f"they are for {', '.join(self.problems)}"
        successors = pair(self.students, students)
        has_roster = any(student.has(MISSING) for student in students)
        lost = [
            old.name
            for old in self.students
            if is_lost(old, successors.get(old)) and not (has_roster and old.has(MISSING))
        ]
        if len(lost) > 1:
            return f"this run has no result for {lost[0]} and {len(lost) - 1} more"
        return f"this run has no result for {lost[0]}" if lost else ""

    def edited(self) -> list[Path]:
        """Return the sheets that somebody has changed since that run wrote them."""
        digests = {self.out / GRADEBOOK: self.gradebook.get("sha256")}
        for problem, folder in folders_of(self.problems, self.out).items():
            records = [row.record for row in rows_of(self.students, problem)]
            digests[folder / GRADES] = digest(to_grades(records))
        existing = [path for path in digests if path.is_file()]
        return [path for path in existing if digest(path.read_bytes()) != digests[path]]

    def student_files(self) -> set[Path]:
        """Return the paths of the feedback and the code that the records name."""
        paths = set()
        for problem, folder in folders_of(self.problems, self.out).items():
            for row in rows_of(self.students, problem):
                paths |= {folder / row.record[key] for key in FILE_KEYS if row.record.get(key)}
        return paths

    def read_files(self) -> None:
        """Give each row its feedback and its code, if they are still there."""
        for problem, folder in folders_of(self.problems, self.out).items():
            for row in rows_of(self.students, problem):
                paths = [row.record.get(key) for key in FILE_KEYS]
                row.feedback, row.code = (read(folder / path) if path else None for path in paths)


def read(path: Path) -> bytes | None:
    with suppress(OSError):
        return unlimited(path).read_bytes()
    return None


def is_lost(old: Student, new: Student | None) -> bool:
    if new is None:
        return True
    return old.has(GRADED) and (new.has(MISSING) or new.has(NOT_CHECKED))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_earlier(out: Path, problems: Sequence[str]) -> Earlier:
    """Return the results in out. Those of single problems count as a set's if they lie like one."""
    earlier = Earlier(out)
    path = next((path for path in (out / SET, out / RESULTS) if path.exists()), None)
    try:
        if path:
            about = json.loads(path.read_bytes())
            earlier.problems = about["problems"] if path.name == SET else [about["problem"]]
            earlier.gradebook = dict(about.get("gradebook", {}))
        elif len(problems) > 1 and all((out / name / RESULTS).exists() for name in problems):
            earlier.problems = list(problems)

        students: dict[tuple[str, str], Student] = {}
        for problem, folder in folders_of(earlier.problems, out).items():
            path = folder / RESULTS
            results = json.loads(path.read_bytes())
            if results["format"] != 1 or results["problem"] != problem:
                raise ValueError
            to_grades(results["students"])  # It uses every key that must be there
            for record in results["students"]:
                student = students.setdefault((record["student"], record["id"]), to_student(record))
                student.rows[problem] = Row(record)
        if any(len(student.rows) < len(earlier.problems) for student in students.values()):
            raise ValueError
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Earlier(out, damage=path)
    earlier.students = list(students.values())
    return earlier


def to_student(record: dict[str, Any]) -> Student:
    feedback = FEEDBACK_PATH.fullmatch(record["feedback"])
    if not feedback or (record.get("code") and not CODE_PATH.fullmatch(record["code"])):
        raise ValueError
    return Student(
        record["student"],
        record["id"],
        record.get("site", ""),
        list(record.get("aliases", [])),
        stem=feedback["stem"],
        upload=record.get("upload", ""),
        is_kept=True,
    )


def new_folder(out: Path, word: str) -> Path:
    """Return the first of out/WORD-1, out/WORD-2 and so on that does not exist."""
    folders = (out / f"{word}-{number}" for number in itertools.count(1))
    return next(folder for folder in folders if not folder.exists())
