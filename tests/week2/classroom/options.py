"""The command line of week2 grade, and what a folder remembers in place of a flag."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..engine.runner import TIMEOUT
from ..engine.shared.text import words_of
from ..model import CannotCheck
from .grading import fingerprints
from .grading.checker import as_file
from .outputs.files import entries_of, prefixes_of
from .records import Flags, Person, Section, Settings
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


def choose_settings(
    problems: list[str], earlier: Settings | None, options: Options
) -> tuple[Settings, Roster | None]:
    """Return the earlier settings, with what the command line changes, and their roster."""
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

    file = settings.roster
    if options.roster:
        file = as_file(str(options.roster), options.roster.read_bytes())
    if not file:
        if options.column is not None:
            raise CannotCheck("--column picks a column of the roster; give --roster too")
        return settings, None
    column = settings.column if options.column is None else options.column
    try:
        roster = open_roster(file, problems, column)
    except CannotCheck:  # Another export may lack the column that an earlier run asked for
        roster = open_roster(file, problems, options.column)
    sections = with_section(settings.sections, roster)
    return replace(settings, roster=file, column=column, sections=sections), roster


def with_section(sections: Sequence[Section], roster: Roster) -> tuple[Section, ...]:
    """Return the sections, with the roster's last, and in place of any that is mostly the same.

    The others stay known, so that their names are never taken for those of their namesakes.
    """
    names = {frozenset(words_of(member.name)) for member in roster.members}

    def is_other(section: Section) -> bool:
        shared = [one for one in section if frozenset(words_of(one.name)) in names]
        return 2 * len(shared) <= len(section)

    return *filter(is_other, sections), tuple(Person(one.name, one.id) for one in roster.members)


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
