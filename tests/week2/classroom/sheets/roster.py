"""A teacher's list of the class."""

import re
from dataclasses import dataclass, field

from .tables import heading

EXCUSED = ("ex", "excused", "exempt", "exempted")


@dataclass(eq=False)
class Member:
    """A student on a roster, with the cells of their row."""

    name: str
    id: str
    cells: list[str]
    other_ids: list[str] = field(default_factory=list)
    group: str = ""
    grade: str = ""  # The cell as the sheet has it
    obstacle: str = ""  # Why no grade may go into it
    is_unassigned: bool = False  # The sheet has N/A in place of a grade
    commits: dict[str, str] = field(default_factory=dict)  # The time of each, if the list has it

    @property
    def key(self) -> str:
        """Return what tells this member in a later export."""
        return id_key(self.id) or self.name

    @property
    def is_excused(self) -> bool:
        return self.grade.casefold() in EXCUSED


@dataclass
class Roster:
    """A sheet to fill in. Head holds the rows above the members, the titles first."""

    site: str
    head: list[list[str]]
    members: list[Member]
    column: int
    most: float | None = None  # What a full score becomes, if the sheet says
    delimiter: str = ","
    quote_all: bool = False
    takes_excuse: bool = True  # Whether EX may be written
    feedback: int | None = None  # The column for comments in HTML, if the site has one
    notices: list[str] = field(default_factory=list)  # What to know before the import

    @property
    def title(self) -> str:
        return self.head[0][self.column]

    @property
    def takes_extra(self) -> bool:
        """Return whether a grade may pass the maximum. Moodle skips it, and Brightspace caps it."""
        return self.site not in ("moodle", "brightspace")

    def key_cells(self, member: Member) -> dict[str, str]:
        """Return the cells that tell member's row, by their titles: the id, if there is one."""
        cells = dict(zip(self.head[0][: self.column], member.cells, strict=False))
        number = id_key(heading(member.id))
        holders = [title for title in cells if id_key(heading(cells[title])).endswith(number)]
        holders.sort(key=lambda title: id_key(heading(cells[title])) != number)
        return {title: cells[title] for title in (holders[:1] if number else []) or cells}


def id_key(text: str) -> str:
    """Return an id as it is compared. A spreadsheet drops the zeros in front of a number."""
    return re.sub(r"^0+(?=[0-9]+$)", "", text.casefold())
