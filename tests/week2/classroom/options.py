"""The command line of week2 grade, and what a folder remembers in place of a flag."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..engine.runner import TIMEOUT
from ..engine.shared.text import words_of
from ..model import CannotCheck
from .grading import fingerprints
from .grading.checker import as_file
from .outputs.files import entries_of, prefixes_of
from .records import Flags, Person, Settings
from .sheets.roster import Roster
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

    roster = settings.roster
    if options.roster:
        roster = as_file(str(options.roster), options.roster.read_bytes())
    if options.column is not None and not roster:
        raise CannotCheck("--column picks a column of the roster; give --roster too")
    column = settings.column if options.column is None else options.column

    layouts = dict(settings.layouts)
    if options.layout:
        layouts |= dict.fromkeys(map(source_of, options.submissions), options.layout)
    return replace(
        settings, problems=problems, flags=flags, roster=roster, column=column, layouts=layouts
    )


def choose_roster(settings: Settings, options: Options) -> Roster | None:
    if not settings.roster:
        return None
    if options.column is None and settings.column is not None:
        with suppress(CannotCheck):  # Another export may lack the column that was asked for
            return open_roster(settings.roster, settings.problems, settings.column)
    return open_roster(settings.roster, settings.problems, options.column)


def with_sections(
    settings: Settings, earlier: Settings | None, roster: Roster | None, options: Options
) -> Settings:
    """Return settings with the roster that a new one replaces, if that was another section's.

    Its students stay known, so that their names are never taken for those of their namesakes.
    """
    if not (options.roster and roster and earlier and earlier.roster):
        return settings
    sections = list(settings.sections)
    with suppress(CannotCheck):
        members = open_roster(earlier.roster, earlier.problems, earlier.column).members
        sections.append(tuple(Person(member.name, member.id) for member in members))
    names = {frozenset(words_of(member.name)) for member in roster.members}

    def is_other(section: Sequence[Person]) -> bool:
        shared = [one for one in section if frozenset(words_of(one.name)) in names]
        return 2 * len(shared) <= len(section)

    return replace(settings, sections=tuple(filter(is_other, dict.fromkeys(sections))))


def source_of(path: Path) -> str:
    return fingerprints.fingerprint(str(path.resolve()))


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
