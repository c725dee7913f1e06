"""--only: choose the students to grade again."""

import difflib
from collections.abc import Mapping, Sequence

from ...engine.shared.text import visible
from ...model import CannotCheck
from ..gradebook.roster import Roster, match
from ..intake.submissions import Person, Submission
from .earlier import Earlier
from .rows import MISSING, pair


def require_same_problems(earlier: Earlier, problems: Sequence[str]) -> None:
    if earlier.damage:
        raise CannotCheck(f"--only keeps the other rows of {earlier.damage}, which cannot be read")
    if earlier.problems and set(earlier.problems) != set(problems):
        held = ",".join(earlier.problems)
        raise CannotCheck(f"--only keeps the other rows, but {earlier.out} holds those of {held}")


def recognize(
    submissions: Sequence[Submission], earlier: Earlier, roster: Roster, problems: Sequence[str]
) -> None:
    """Give work that came without an id, say by email, the name of its owner's earlier row."""
    handed_in = [student for student in earlier.students if not student.has(MISSING)]
    olds = match(roster, handed_in, problems).owners
    for member, person in match(roster, submissions, problems).owners.items():
        if member in olds and not person.id and person.name != olds[member].name:
            person.aliases.append(olds[member].name)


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
        names[submission].append(old.name)
    if roster:
        for member, person in match(roster, submissions, problems).owners.items():
            names[person] += [member.name, member.id]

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
