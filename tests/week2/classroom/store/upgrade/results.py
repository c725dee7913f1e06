"""Read results.json and set.json. Each version added keys to those of the one before."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

from ....engine.shared.files import File, unlimited
from ...records import GRADED

RESULTS, SET, GRADEBOOK = "results.json", "set.json", "gradebook.csv"
ROSTERS = ["roster-copy.csv", "roster-copy.xlsx"]
CLASS_FILES = [SET, "feedback.zip", "report.html", *ROSTERS]
EDITED = ""  # The digest of a file whose first form is not known

Entry = Mapping[str, Any]


@dataclass(eq=False)
class OldStudent:
    entries: dict[str, Entry] = field(default_factory=dict)  # By the problem's name

    @property
    def first(self) -> Entry:
        return next(iter(self.entries.values()))

    @property
    def names(self) -> list[str]:
        """Return the texts that may name the student in decisions.csv, the plainest first."""
        return [self.first[key] for key in ("roster_name", "id", "student") if self.first.get(key)]

    @property
    def most(self) -> float:
        return float(sum(entry["max_score"] for entry in self.entries.values()))

    def checked(self, most: float) -> float | None:
        """Return what the checks gave on a scale that ends at most, rounded as it was then."""
        entries = [entry for entry in self.entries.values() if not entry.get("left_out")]
        if {entry["status"] for entry in entries} != {GRADED}:
            return None
        points: float = sum(entry["score"] for entry in entries) * most / (self.most or 1)
        return min(math.floor(100 * points + 0.500001) / 100, most)


@dataclass
class OldResults:
    """About has what a results.json says of the whole run."""

    out: Path
    problems: list[str]
    gradebook: Entry
    about: Entry = field(default_factory=dict)
    students: list[OldStudent] = field(default_factory=list)
    roster: File | None = None

    def path_of(self, problem: str, path: str) -> str:
        """Return where a file of one problem lies in the folder."""
        return f"{problem}/{path}" if len(self.problems) > 1 else path

    def read(self, path: str) -> bytes | None:
        place = inside(self.out, path)
        return place.read_bytes() if place.is_file() else None

    def file(self, path: str) -> File | None:
        data = self.read(path)
        return None if data is None else File(path, len(data), lambda: BytesIO(data))

    def code_paths(self, problem: str, entry: Entry) -> Iterator[tuple[str, str]]:
        """Yield the name and the path of each file that code/ has of an entry."""
        folder = f"code/{Path(entry['feedback']).stem}/"
        others = [folder + name for name in entry.get("other_code", [])]
        for path in filter(None, [entry.get("code"), *others]):
            yield path.split("/", 2)[2], self.path_of(problem, within("code", path))

    def feedback_path(self, problem: str, entry: Entry) -> str:
        return self.path_of(problem, within("feedback", entry["feedback"]))


def within(folder: str, path: str) -> str:
    first, *rest = path.replace("\\", "/").split("/")
    if first != folder or ".." in rest:
        raise ValueError(f"{path} leads out of {folder}/")
    return path


def inside(out: Path, path: str) -> Path:
    if not (out / path).resolve().is_relative_to(out.resolve()):
        raise ValueError(f"{path} leads out of the folder")
    return unlimited(out / path)


def read_results(heading: Path) -> OldResults:
    """Return the results that a set.json or a results.json stands for."""
    about = load(heading)
    problems = about["problems"] if heading.name == SET else [about["problem"]]
    old = OldResults(heading.parent, problems, about.get("gradebook", {}))
    students: dict[tuple[str, str], OldStudent] = {}
    for problem in problems:
        old.about = load(inside(old.out, old.path_of(problem, RESULTS)))
        for entry in old.about["students"]:
            key = entry["student"], entry["id"]
            students.setdefault(key, OldStudent()).entries[problem] = entry
    old.students = list(students.values())
    if any(len(student.entries) < len(problems) for student in old.students):
        raise ValueError("the problems do not list the same students")
    if old.gradebook.get("roster"):  # 1.1 kept it only as the sheet that it had filled in
        old.roster = next(filter(None, map(old.file, [*ROSTERS, GRADEBOOK])), None)
    return old


def load(path: Path) -> Any:
    try:
        about = json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path} cannot be read") from error
    if about["format"] != 1:
        raise ValueError(f"{path} has an unknown format")
    return about
