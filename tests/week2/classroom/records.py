"""The records that the floors of classroom pass to each other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from ..engine.shared.files import File, Folder
from ..model import Verdict

GRADED, MISSING, NOT_CHECKED = "graded", "missing", "not checked"
ANONYMOUS = "anonymous canvas"  # The site of an id that no roster has


@dataclass(frozen=True)
class Person:
    """Who handed something in, as far as the download tells."""

    name: str
    id: str = ""
    site: str = ""  # The layout that gave the id
    email: str = ""
    aliases: tuple[str, ...] = ()  # Other names and ids
    title: str = ""  # What stands before the id in a file's name, if the two can run together
    is_nameless: bool = False  # The name is only a file's, such as "hours (2)"


@dataclass(frozen=True)
class Flags:
    """The flags that bear on a verdict. Private is the hash of the seed."""

    private: str | None
    strict: bool
    timeout: float


@dataclass(frozen=True)
class Basis:
    """What gave some verdicts. Checks is a digest of the cases, the flags and the checker."""

    checks: str
    flags: Flags | None
    python: str
    rule: int  # The edition of the scoring rules


@dataclass(frozen=True)
class Trace:
    """What is known of work whose files were not kept, to tell it from older and newer work."""

    time: str = ""  # Of the student's last upload, by the site's clock
    is_apart: bool = False  # It came another way than that upload, as by email
    files: str = ""  # A digest of those that were run
    replaces: tuple[str, ...] = ()  # Digests of the code that gave way, each with a source or ""
    sources: tuple[str, ...] = ()  # Where downloads lay then
    is_complete: bool = False  # Nothing else gave way


@dataclass(frozen=True)
class Imports:
    """The modules that some work imports, apart from the standard library."""

    needed: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()  # It catches the error, and carries on
    own: tuple[str, ...] = ()  # They were handed in with it


@dataclass(frozen=True, eq=False)
class Result:
    """How one hand-in went on one problem."""

    status: str
    notes: tuple[str, ...]
    verdicts: list[Verdict]
    basis: Basis
    path: str | None = None  # Of the script, in the download
    code: Mapping[str, File] = field(default_factory=dict)  # What goes into code/
    digest: str = ""  # Of the work
    renamed: bool = False
    left_out: bool = False  # Nothing that was handed in can be meant for this problem
    late: bool = False
    trace: Trace | None = None  # If the files were not kept
    imports: Imports = Imports()


class Verb(StrEnum):
    CHOSEN = "chosen"
    ORDERED = "ordered"  # Put last by the order in which downloads were named
    WITHDRAWN = "withdrawn"
    RESTORED = "restored"


@dataclass(frozen=True)
class Choice:
    """What a teacher said of a hand-in, when the last to have arrived had the number after."""

    hand_in: int
    verb: Verb
    after: int
    problem: str = ""  # If it is about one only
    turn: int = 0  # Its place among all choices, which the store fills in


@dataclass(frozen=True, eq=False)
class HandIn:
    """One attempt by one student. The members of a group have one each, of the same files."""

    person: Person
    files: Folder
    time: str = ""  # By the site's clock, as text that sorts
    late: bool = False
    notes: tuple[str, ...] = ()
    uploaded: Mapping[str, int] = field(default_factory=dict)  # When each entry came, where known
    uploads: tuple[str, ...] = ()  # The names as which feedback can go back

    # Where the files were not kept: the result for each problem, which then stands for them
    results: Mapping[str, Result] = field(default_factory=dict)

    # The store fills these in
    number: int = 0  # The order of arrival
    downloads: tuple[int, ...] = ()  # The numbers of those that hold it, the first first
    choices: list[Choice] = field(default_factory=list)  # Those that make it count


@dataclass(frozen=True)
class Origin:
    """What a row of decisions.csv does not tell about its score, adjustment or comment."""

    student: str
    score: str = ""
    comment: str = ""
    most: float = 0  # The scale on which the score was given
    problem: str = ""  # To whose feedback the comment was added
    is_edit: bool = False  # It came from a file that the teacher changed
    adjust: str = ""


@dataclass(frozen=True)
class GivenRoster:
    """One export of a roster."""

    file: File
    column: str | None = None  # What picks its column
    saved: int = 0  # The file's time, which tells it from a fresh export with the same bytes


@dataclass(frozen=True)
class Settings:
    """What a folder remembers from one run to the next."""

    problems: list[str]
    flags: Flags
    rosters: tuple[GivenRoster, ...] = ()  # In the order in which they first came
    column: str | None = None  # What --column said
    layout: str = "folders"  # Of the last download
    layouts: Mapping[str, str] = field(default_factory=dict)  # What --layout said, by source
    origins: tuple[Origin, ...] = ()
    current: int = 0  # The place in rosters of the one that was given last
    homes: Mapping[str, int] = field(default_factory=dict)  # That of each download's, by its number


@dataclass(frozen=True)
class Comment:
    text: str
    problem: str = ""  # Whose feedback has it, if not the first's


@dataclass(frozen=True)
class Adjustment:
    """Points to add, on the gradebook's scale, from a line of decisions.csv."""

    points: float
    reason: str
    line: int


@dataclass(frozen=True)
class Decision:
    """All that decisions.csv says of one student. The score is on the gradebook's scale."""

    score: float | None = None
    word: str = ""  # What stands in place of a score: EX or none
    comments: tuple[Comment, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    is_final: bool = False  # The score was typed in gradebook.csv, so nothing is added to it
    audience: str = ""  # The group whose score it is, such as "all late", if not their own


class Source(StrEnum):
    CHECKS = "checks"
    DECISION = "decision"
    SITE = "site"


@dataclass(frozen=True)
class Grade:
    """What the gradebook has for a student. Every output takes its number from here."""

    points: float | None
    most: float
    source: Source = Source.CHECKS
    cell: str = ""  # What the site has, if that stays
    is_excused: bool = False
    decision: Decision | None = None
    instead_of: float | None = None  # The points whose place that cell takes

    # The parts of the sum
    checked: float | None = None  # What the checks gave
    base: float | None = None  # That, or the score that was decided in its place
    adjustments: tuple[Adjustment, ...] = ()  # Added to the base
    cut: float = 0  # What lay over the maximum, if the site takes no more, or else under 0
    unused: tuple[Adjustment, ...] = ()  # There is no score to add them to, or it is final


@dataclass(frozen=True)
class PublishedGrade:
    """What a run gave for one row of the gradebook."""

    member: str  # The id, or else the name
    column: str  # Its title in the roster, if there was one
    points: float | None
    most: float
    checked: float | None = None  # What the checks gave, on that scale
    work: str = ""  # A digest
    replaced: str = ""  # The roster's cell that this grade may replace
    cell: str = ""  # The roster's, whether it is replaced or not
    stays: bool = False  # The gradebook had that cell, in place of the points
    decided: str = ""  # The score that was decided by name
    is_imported: bool = False  # The cell was new, and showed that the site had the run before's


@dataclass(frozen=True)
class Cell:
    """A grade as gradebook.csv has it. Key has the cells that tell its row, by their titles."""

    names: list[str]  # Texts that may name its student in decisions.csv, the plainest first
    key: Mapping[str, str]
    text: str
    checksums: list[int] = field(default_factory=list)  # Of the lines of its comment


@dataclass(frozen=True)
class PublishedFile:
    """A file that a run wrote, with what it takes to find a teacher's changes in it."""

    path: str
    digest: str

    # Of feedback
    names: list[str] = field(default_factory=list)
    problem: str = ""
    checksums: list[int] = field(default_factory=list)  # Of its lines

    # Of the gradebook
    column: str = ""
    most: float = 0
    comment_column: str = ""
    cells: list[Cell] = field(default_factory=list)
    is_past: bool = False  # A later run has replaced it, but it may still be open in a spreadsheet
