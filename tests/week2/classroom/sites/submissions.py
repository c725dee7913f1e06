"""What a download is read into: a submission for each student, and what is passed over."""

from dataclasses import dataclass, field
from typing import Protocol

from ...engine.shared.files import Folder
from ..records import HandIn, Person


@dataclass(eq=False)
class Submission:
    """Gathers what one student has in a download."""

    person: Person
    attempts: dict[str, Folder] = field(default_factory=dict)  # By their times, if they have any
    uploaded: dict[str, int] = field(default_factory=dict)
    uploads: list[str] = field(default_factory=list)
    late: bool = False
    notes: list[str] = field(default_factory=list)

    def hand_ins(self) -> list[HandIn]:
        """Return one for each attempt, the earliest first."""
        notes, uploads = tuple(self.notes), tuple(self.uploads)
        return [
            HandIn(self.person, self.attempts[time], time, self.late, notes, self.uploaded, uploads)
            for time in sorted(self.attempts)
        ]


@dataclass
class Reading:
    """What a layout makes of a folder's entries: each is in a submission or passed over."""

    submissions: list[Submission] = field(default_factory=list)
    passed_over: dict[str, str] = field(default_factory=dict)  # The reason for each name


class Site(Protocol):
    """A module that knows how a course site names the entries of its download."""

    TITLE: str

    def claim(self, entries: Folder) -> set[str]:
        """Return the names that this site may have written."""

    def read(self, entries: Folder) -> Reading:
        """Return the submissions in entries, all of which this site has claimed."""
