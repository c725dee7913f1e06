"""Choose the students to grade again, and the earlier ones to keep."""

import difflib
from collections.abc import Mapping, Sequence

from ...engine.shared.text import visible
from ...model import CannotCheck
from ..gradebook.roster import Roster, match
from ..intake.submissions import Person, Submission
from .earlier import Earlier
from .rows import MISSING, Student, pair


def require_same_problems(earlier: Earlier, problems: Sequence[str]) -> None:
    if earlier.damage:
        raise CannotCheck(f"--only keeps the other rows of {earlier.damage}, which cannot be read")
    if earlier.problems and set(earlier.problems) != set(problems):
        held = ",".join(earlier.problems)
        raise CannotCheck(f"--only keeps the other rows, but {earlier.out} holds those of {held}")


def recognize(
    submissions: Sequence[Submission], earlier: Earlier, roster: Roster, problems: Sequence[str]
) -> None:
    """Give work the name of its owner's earlier row, if either came without an id."""
    handed_in = [student for student in earlier.students if not student.has(MISSING)]
    olds = match(roster, handed_in, problems).owners
    for member, person in match(roster, submissions, problems).owners.items():
        old = olds.get(member)
        if old and not (person.id and old.id) and person.name != old.name:
            person.aliases.append(old.name)


def still_in_class(
    earlier: Earlier, submissions: Sequence[Submission], sources: Sequence[str]
) -> list[Student]:
    """Return the earlier students, but for those that were taken out of this same download.

    That is how a misnamed file is put right. Work that a roster has matched always stays.
    """
    present = set(pair(submissions, earlier.students).values())
    from_here = [one for one in earlier.students if one.sources == sources]
    if present.isdisjoint(from_here):  # Another section's download can have the same name
        return earlier.students
    unowned = {one for one in from_here if one.first.unmatched or not earlier.gradebook.roster}
    return [one for one in earlier.students if one in present or one not in unowned]


def choose(
    wanted: Sequence[str],
    submissions: Sequence[Submission],
    earlier: Earlier,
    roster: Roster | None,
    problems: Sequence[str],
) -> list[Submission]:
    """Return the submissions that wanted names: as the download, DIR or the roster does."""
    names: dict[Person, list[str]] = {one: [one.name, one.id, *one.aliases] for one in submissions}
    for submission, old in pair(submissions, earlier.students).items():
        names[submission] += [old.name, old.shown]
    if roster:
        for member, person in match(roster, submissions, problems).owners.items():
            names[person] += [member.name, member.id, *member.other_ids]
            family, _, given = member.name.partition(", ")
            names[person].append(f"{given} {family}")

    chosen = {find_one(text, names) for text in wanted}
    return [submission for submission in submissions if submission in chosen]


def find_one(text: str, names: Mapping[Person, list[str]]) -> Person:
    found = [person for person in names if text in (person.name, visible(person.name))]
    if not found and text:
        found = [person for person in names if text.casefold() in map(str.casefold, names[person])]
    if len(found) > 1:
        listed = ", ".join(person.name for person in found)
        raise CannotCheck(f"--only {text} fits {listed}; name one")
    if not found:
        near = difflib.get_close_matches(text, [person.name for person in names], n=1)
        advice = f"; the nearest is {near[0]}" if near else ""
        raise CannotCheck(f"--only {text}: no such student is in the download{advice}")
    return found[0]
