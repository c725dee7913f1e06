"""Take a grading folder that has no store into one: an earlier version's, or one that lost it."""

from pathlib import Path

from ....model import CannotCheck
from ...records import Flags, GivenRoster, Origin, Settings
from ...sheets.decisions import read_decisions
from ...sheets.tables import read_number
from ..database import Store
from ..locking import naming_folder
from .folder import PLANS, copy_aside, finish_killed_saves
from .gradebook import open_sheet, read_gradebook
from .hand_ins import read_flags, to_downloads
from .results import RESULTS, SET, OldResults, read_results
from .written import list_written

TIMEOUT = 2.0  # Of 1.0, which recorded no flags
UNKNOWN_SEED = "unknown"


def upgrade(out: Path, store: Store) -> list[str]:
    """Fill an empty store from the files in out, and return the lines that say so."""
    if not any(path for name in (SET, RESULTS, PLANS) for path in out.glob(name)):
        return []
    with naming_folder(out):
        copy = copy_aside(out)
        lines = finish_killed_saves(out)
    heading = out / (SET if (out / SET).exists() else RESULTS)
    try:
        lines += fill_store(read_results(heading), store)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise CannotCheck(
            f"the earlier results in {out} are damaged ({error}), and nothing was replaced."
            f" Put back a good copy, or remove {heading} and give all the work again."
            f" The folder as it is now is also in {copy}"
        ) from error
    return [f"Took over the earlier results in {out}, and kept a copy in {copy}", *lines]


def fill_store(old: OldResults, store: Store) -> list[str]:
    for source, hand_ins in to_downloads(old).items():
        store.add_download(source, hand_ins)
    sheet = open_sheet(old.roster, old.problems, old.gradebook["column"]) if old.roster else None
    scales = [one.first["max_grade"] for one in old.students if one.first.get("max_grade")]
    unscaled = max((student.most for student in old.students), default=0)
    most = next(iter(scales), sheet and sheet.most) or unscaled
    grades, gradebook = read_gradebook(old, sheet, most)
    store.announce([], grades)
    store.finish([*list_written(old), gradebook])

    origins = tuple(
        Origin(line.student, line.score, most=most)
        for line in read_decisions(old.out).lines
        if 0 < (read_number(line.score) or 0) <= most
    )
    had_roster, layout = old.gradebook.get("roster"), old.about.get("layout", "folders")
    column = old.gradebook.get("asked", old.gradebook["column"]) if had_roster else None
    rosters = (GivenRoster(old.roster, column),) if old.roster else ()
    settings = Settings(old.problems, flags_of(old), rosters, column, layout, origins=origins)
    store.save_settings(settings)
    return ["Its roster is gone, so give --roster again"] if had_roster and not old.roster else []


def flags_of(old: OldResults) -> Flags:
    """Return the last run's flags. Only the names of its checks show that 1.0 had a seed."""
    checks = (one["name"] for own in old.students for one in own.first["results"])
    was_private = any(name.startswith("private_") for name in checks)
    return read_flags(old.about) or Flags(UNKNOWN_SEED if was_private else None, False, TIMEOUT)
