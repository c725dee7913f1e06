"""A student's results: a record in results.json for each problem, and the files beside it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ...engine.shared.text import visible
from ..intake.submissions import Person

GRADED, MISSING, NOT_CHECKED = "graded", "missing", "not checked"

One = TypeVar("One", bound=Person)
Other = TypeVar("Other", bound=Person)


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


def pair(people: Sequence[One], others: Sequence[Other]) -> dict[One, Other]:
    """Return who of one run is who of another, each at most once.

    The id tells if both have one. Otherwise the name does, and failing that an alias.
    """
    by_id, by_name = defaultdict(list), {other.name: other for other in others}
    for other in others:
        by_id[other.id].append(other)

    def with_id(person: Person) -> list[Other]:
        return by_id[person.id] if person.id and len(by_id[person.id]) == 1 else []

    def with_name(person: Person) -> list[Other]:
        return named(person, [person.name])

    def with_alias(person: Person) -> list[Other]:
        return named(person, person.aliases)

    def named(person: Person, names: list[str]) -> list[Other]:
        found = [by_name[name] for name in map(visible, names) if name in by_name]
        return [other for other in found if not person.id or other.id in ("", person.id)]

    pairs: dict[One, Other] = {}
    free = set(others)
    for find in (with_id, with_name, with_alias):
        for person in people:
            for other in find(person):
                if person not in pairs and other in free:
                    pairs[person] = other
                    free.remove(other)
    return pairs
