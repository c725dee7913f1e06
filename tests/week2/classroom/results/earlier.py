"""Read what an earlier run left in the results' folder, and see that none of it is lost."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ...engine.shared.files import unlimited
from .outputs import (
    CLASS_ENTRIES,
    GRADEBOOK,
    GRADES,
    PROBLEM_ENTRIES,
    RESULTS,
    SET,
    folders_of,
    to_grades,
)
from .results_file import GradebookFacts, read_heading, read_results
from .rows import GRADED, MISSING, NOT_CHECKED, Row, Student, rows_of


@dataclass
class Earlier:
    """An earlier run's results. Damage names a file of them that cannot be read."""

    out: Path
    problems: list[str] = field(default_factory=list)
    students: list[Student] = field(default_factory=list)
    gradebook: GradebookFacts = field(default_factory=GradebookFacts)
    damage: Path | None = None

    def is_for(self, problems: Sequence[str]) -> bool:
        return set(self.problems) == set(problems)

    def entries(self, problems: Sequence[str]) -> list[Path]:
        """Return what exists of the files of that run, and of those that problems will have."""
        folders = [*folders_of(self.problems, self.out).values()]
        folders += folders_of(problems, self.out).values()
        paths = [self.out / name for name in CLASS_ENTRIES]
        paths += [folder / name for folder in dict.fromkeys(folders) for name in PROBLEM_ENTRIES]
        return [path for path in paths if path.exists()]

    def find_loss(self, problems: Sequence[str], successors: Mapping[Student, Student]) -> str:
        """Return what would be lost if the successors replaced that run's students, if anything."""
        if self.damage:
            return f"{self.damage.name} cannot be read"
        if not self.problems:
            has_files = any(path.is_file() for path in self.entries(problems))
            return "no run is known to have written them" if has_files else ""
        if not self.is_for(problems):
            return f"they are for {', '.join(self.problems)}"
        lost = [old.shown for old in self.students if is_lost(old, successors.get(old))]
        if len(lost) > 1:
            return f"this run has no result for {lost[0]} and {len(lost) - 1} more"
        return f"this run has no result for {lost[0]}" if lost else ""

    def edited(self) -> list[Path]:
        """Return the sheets that somebody has changed since that run wrote them."""
        digests = {self.out / GRADEBOOK: self.gradebook.sha256}
        for problem, folder in folders_of(self.problems, self.out).items():
            digests[folder / GRADES] = digest(to_grades(rows_of(self.students, problem)))
        existing = [path for path in digests if path.is_file()]
        return [path for path in existing if digest(path.read_bytes()) != digests[path]]

    def rows(self) -> Iterator[tuple[Path, Row]]:
        """Yield each row, with the folder in which its paths start."""
        for problem, folder in folders_of(self.problems, self.out).items():
            for row in rows_of(self.students, problem):
                yield folder, row

    def student_files(self) -> set[Path]:
        """Return the paths of the rows' feedback and code."""
        rows = self.rows()
        return {folder / path for folder, row in rows for path in (row.feedback_path, *row.copies)}

    def read_files(self) -> None:
        """Give each row its feedback and its code, if they are still there."""
        for folder, row in self.rows():
            row.feedback = read(folder / row.feedback_path)
            row.code = read(folder / row.code_path) if row.code_path else None
            row.other_code = {one: read(folder / row.code_folder / one) for one in row.other_code}


def read(path: Path) -> bytes | None:
    with suppress(OSError):
        return unlimited(path).read_bytes()
    return None


def is_lost(old: Student, new: Student | None) -> bool:
    if new is None:
        return not old.has(MISSING)
    return old.has(GRADED) and (new.has(MISSING) or new.has(NOT_CHECKED))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_earlier(out: Path, problems: Sequence[str]) -> Earlier:
    """Return the results in out. Those of single problems count as a set's if they lie like one."""
    earlier = Earlier(out)
    path = next((path for path in (out / SET, out / RESULTS) if path.exists()), None)
    try:
        if path:
            earlier.problems, earlier.gradebook = read_heading(path.read_bytes())
        elif len(problems) > 1 and all((out / name / RESULTS).exists() for name in problems):
            earlier.problems = list(problems)

        students: dict[tuple[str, str], Student] = {}
        for problem, folder in folders_of(earlier.problems, out).items():
            path = folder / RESULTS
            for one in read_results(path.read_bytes(), problem):
                students.setdefault((one.name, one.id), one).rows.update(one.rows)
        if any(len(student.rows) < len(earlier.problems) for student in students.values()):
            raise ValueError
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Earlier(out, damage=path)
    earlier.students = list(students.values())
    return earlier


def new_folder(out: Path, word: str) -> Path:
    """Return the first of out/WORD-1, out/WORD-2 and so on that does not exist."""
    folders = (out / f"{word}-{number}" for number in itertools.count(1))
    return next(folder for folder in folders if not folder.exists())
