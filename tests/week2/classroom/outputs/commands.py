"""Write the commands that the page and the terminal advise, whole and quoted for a shell."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...catalog import ASSIGNMENTS, Assignment
from ..grading.rows import Report

EXTRA = "extra"  # The folder for work that the teacher puts together


@dataclass(frozen=True)
class Commands:
    """How to grade into this folder again. The folder remembers every flag but the seed."""

    assignments: Sequence[Assignment]
    out: Path
    is_private: bool

    def again(self, *arguments: str) -> str:
        problems = [
            one.name if one == ASSIGNMENTS.get(one.name) else str(one.folder)
            for one in self.assignments
        ]
        words = ["week2", "grade", ",".join(problems), *arguments, "--out", str(self.out)]
        return shlex.join([*words, "--private", "SEED"] if self.is_private else words)

    def with_extra(self, report: Report) -> str:
        return self.again(EXTRA, "--only", report.decision_name)

    def folder_for(self, report: Report) -> str:
        """Return where a student's files go, so that they are known as theirs."""
        student = report.student
        listed = student.members[0] if len(student.members) == 1 else None
        is_namesake = listed and listed.id and student.shown.endswith(f"({listed.id})")
        return f"{EXTRA}/{listed.id if listed and is_namesake else student.stem}/"
