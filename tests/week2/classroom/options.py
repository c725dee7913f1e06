"""The command line of week2 grade, and what a folder remembers in place of a flag."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..engine.runner import TIMEOUT
from ..model import CannotCheck
from .grading import fingerprints
from .grading.checker import as_file
from .grading.sections import find_sections, open_given
from .outputs.files import entries_of, prefixes_of
from .records import Flags, GivenRoster, Settings
from .sites.rosters import open_roster


@dataclass(frozen=True)
class Options:
    """The command line, but for the problems. A flag that is not given is None."""

    submissions: Sequence[Path]
    out: Path
    roster: Path | None
    column: str | None
    layout: str | None
    only: Sequence[str]
    withdraw: Sequence[Path]
    restore: Sequence[Path]
    seed: str | None
    no_private: bool
    strict: bool | None
    timeout: float | None
    jobs: int
    solution: Path | None = None


def refuse_overlap(problems: Sequence[str], options: Options) -> None:
    out = options.out
    for submissions in (path.resolve() for path in options.submissions):
        for folder in (out / prefix for prefix in prefixes_of(problems).values()):
            if folder.resolve().is_relative_to(submissions):
                raise CannotCheck(
                    f"--out {folder} is inside the submissions; choose a folder outside them"
                )
        for entry in (out / name for name in entries_of(problems)):
            if submissions.is_relative_to(entry.resolve()):
                raise CannotCheck(f"{entry} holds the submissions; choose another --out")


def choose_settings(problems: list[str], earlier: Settings | None, options: Options) -> Settings:
    """Return the earlier settings, with what the command line changes."""
    settings = earlier or Settings(problems, Flags(None, False, TIMEOUT))
    flags = settings.flags
    if options.seed is not None:
        flags = replace(flags, private=fingerprints.of_seed(options.seed))
    elif options.no_private:
        flags = replace(flags, private=None)
    if options.strict is not None:
        flags = replace(flags, strict=options.strict)
    if options.timeout is not None:
        flags = replace(flags, timeout=options.timeout)
    layouts = dict(settings.layouts)
    if options.layout:
        layouts |= dict.fromkeys(map(fingerprints.of_path, options.submissions), options.layout)
    settings = replace(settings, problems=problems, flags=flags, layouts=layouts)

    if options.column is not None:
        settings = replace(settings, column=options.column)
    if options.roster:
        file = as_file(str(options.roster), options.roster.read_bytes())
        given = GivenRoster(file, settings.column, options.roster.stat().st_mtime_ns)
    elif options.column is None:
        return settings
    elif settings.rosters:
        newest = settings.rosters[find_sections(settings)[0].places[0]]
        given = replace(newest, column=options.column)
    else:
        raise CannotCheck("--column picks a column of the roster; give --roster too")
    if options.column is not None:
        open_roster(given.file, problems, options.column)  # It must have the column
    return with_roster(settings, given, is_column_given=options.column is not None)


def with_roster(settings: Settings, given: GivenRoster, is_column_given: bool) -> Settings:
    """Add a roster. A file that came before only picks its section, whose newest export counts.

    That must be saved no earlier, with the same column and all the ids. If not, it may have been
    given by mistake.
    """
    for place, earlier in reversed(list(enumerate(settings.rosters))):
        if (earlier.saved, earlier.file.read()) == (given.saved, given.file.read()):
            given = given if is_column_given else earlier
            again = replace(settings, current=place)
            section = find_sections(again)[0]
            old, new = open_given(given, settings.problems), section.roster
            is_later = settings.rosters[max(section.places)].saved >= given.saved
            has_ids = {one.key for one in old.members} <= {one.key for one in new.members}
            if is_later and has_ids and (old.title, old.most) == (new.title, new.most):
                return again
            break
    return replace(settings, rosters=(*settings.rosters, given), current=len(settings.rosters))


def describe_flags(flags: Flags, earlier: Settings | None, options: Options) -> list[str]:
    """Return a line on the flags that were remembered, and one on those that have changed."""
    facts = [
        ("--private", flags.private, options.seed),
        ("--strict", flags.strict, options.strict),
        (f"--timeout {flags.timeout:g}", flags.timeout != TIMEOUT, options.timeout),
    ]
    lines = []
    if remembered := [name for name, is_set, given in facts if is_set and given is None]:
        lines.append(f"As before: {' '.join(remembered)}")
    before = vars(earlier.flags if earlier else flags)
    if changed := [f"--{name}" for name, value in vars(flags).items() if value != before[name]]:
        lines.append(f"The earlier run had another {' and '.join(changed)}")
    return lines
