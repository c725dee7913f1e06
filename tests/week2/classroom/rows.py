"""A student's results: a record in results.json for each problem, and the files beside it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ..engine.excerpts import visible
from .submissions import Person

GRADED, MISSING, NOT_CHECKED = "graded", "missing", "not checked"

Known = TypeVar("Known", bound=Person)


@dataclass
class Row:
    """A student's result for one problem."""

    record: dict[str, Any]
    feedback: bytes | None = None
    code: bytes | None = None

    @property
    def status(self) -> str:
        return str(self.record["status"])


@dataclass(eq=False)
class Student(Person):
    """Upload is the download's name for the file as which a site gives the feedback back."""

    rows: dict[str, Row] = field(default_factory=dict)  # By the problem's name
    stem: str = ""  # Of the names of their files in the results
    upload: str = ""
    is_kept: bool = False  # From an earlier run

    def has(self, status: str) -> bool:
        return any(row.status == status for row in self.rows.values())

    @property
    def most(self) -> float:
        return float(sum(row.record["max_score"] for row in self.rows.values()))

    @property
    def score(self) -> float | None:
        """Return the sum, if the checks gave it. A problem that is left out of a set counts 0."""
        rows = [row for row in self.rows.values() if not row.record.get("left_out")]
        if not rows or any(row.status != GRADED for row in rows):
            return None
        return float(sum(row.record["score"] for row in rows))


class Directory(Generic[Known]):
    """Finds a student of one run among those of another: by id if both have one, else by name."""

    def __init__(self, people: Iterable[Known]) -> None:
        self.by_id: dict[str, list[Known]] = defaultdict(list)
        self.by_name: dict[str, list[Known]] = defaultdict(list)
        for person in people:
            self.by_id[person.id].append(person)
            self.by_name[person.name].append(person)

    def find(self, person: Person) -> Known | None:
        found = self.by_id[person.id] if person.id else []
        if len(found) == 1:
            return found[0]
        for name in (visible(person.name), *person.aliases):
            for other in self.by_name[name]:
                if other in found or not (person.id and other.id):
                    return other
        return None
