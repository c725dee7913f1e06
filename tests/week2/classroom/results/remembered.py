"""Choose a run's roster: the one that is given, or the one that the folder remembers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...model import CannotCheck
from ..gradebook.filling import open_roster
from ..gradebook.roster import Roster
from .earlier import Earlier
from .outputs import GRADEBOOK, ROSTERS


@dataclass(frozen=True)
class ChosenRoster:
    """A roster with its file, the text that picked its column, and the last roster's cells."""

    roster: Roster
    data: bytes
    asked: str | None
    exported: dict[tuple[str, str], str]

    @property
    def copy_name(self) -> str:
        return ROSTERS[self.data.startswith(b"PK\x03\x04")]


def choose_roster(
    problems: Sequence[str], given: Path | None, column: str | None, earlier: Earlier
) -> ChosenRoster | None:
    path, asked, exported = given, None, {}
    if earlier.is_for(problems) and earlier.gradebook.roster:
        copies = [earlier.out / name for name in ROSTERS if (earlier.out / name).is_file()]
        last, asked = earlier.out / GRADEBOOK, earlier.gradebook.column  # All that a release kept
        if copies:
            last, asked = copies[0], earlier.gradebook.asked
        if not given and not last.is_file():
            raise CannotCheck(f"{last} is gone; give --roster again")
        path = given or last
        with suppress(CannotCheck, OSError):
            members = open_roster(last, problems, asked).members
            exported = {(one.id, one.name): one.grade for one in members}
    if path is None:
        if column is not None:
            raise CannotCheck("--column picks a column of the roster; give --roster too")
        return None
    if column is None and asked is not None:
        with suppress(CannotCheck):  # Another export may lack that column
            roster = open_roster(path, problems, asked)
            return ChosenRoster(roster, path.read_bytes(), asked, exported)
    return ChosenRoster(open_roster(path, problems, column), path.read_bytes(), column, exported)
