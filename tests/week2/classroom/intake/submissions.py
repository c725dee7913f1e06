"""What a download is read into: a submission for each student, and what is passed over."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from ...engine.shared.files import Folder

ANONYMOUS = "anonymous canvas"  # The site of an id that no roster has


@dataclass(eq=False)
class Person:
    """Who handed something in, as far as the download tells."""

    name: str
    id: str = ""
    site: str = ""  # The layout that gave the id
    aliases: list[str] = field(default_factory=list)  # Other names and ids, such as an email


@dataclass(eq=False)
class Submission(Person):
    """What a student handed in. The members of a group have one each, of the same files."""

    attempts: list[Folder] = field(default_factory=list)  # The latest first
    uploaded: dict[str, int] = field(default_factory=dict)  # When each entry came, where known
    uploads: list[str] = field(default_factory=list)  # The names as which feedback can go back
    late: bool = False
    notes: list[str] = field(default_factory=list)
    time: str = ""  # Of the latest attempt by the site's clock, as text that sorts
    is_nameless: bool = False  # Its name is only a file's, and is no student's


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


def latest_first(attempts: Mapping[str, Folder]) -> list[Folder]:
    """Return the attempts, whose keys are times that sort as text."""
    return [attempts[time] for time in sorted(attempts, reverse=True)]
