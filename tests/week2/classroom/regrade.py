"""--only: choose the students to grade again."""

import difflib
from collections.abc import Sequence

from ..engine.excerpts import visible
from ..model import CannotCheck
from .earlier import Earlier
from .roster import Roster, match
from .rows import Directory
from .submissions import Submission


def require_same_problems(earlier: Earlier, problems: Sequence[str]) -> None:
    if earlier.damage:
        raise CannotCheck(f"--only keeps the other rows of {earlier.damage}, which cannot be read")
    if earlier.problems and set(earlier.problems) != set(problems):
        held = ",".join(earlier.problems)
        raise CannotCheck(f"--only keeps the other rows, but {earlier.out} holds those of {held}")


def choose(
    wanted: Sequence[str],
    submissions: Sequence[Submission],
    earlier: Earlier,
    roster: Roster | None,
    problems: Sequence[str],
) -> list[Submission]:
    """Return the submissions that wanted names: as the download, DIR or the roster does."""
    directory = Directory(earlier.students)
    names: dict[object, list[str]] = {}
    for submission in submissions:
        old = directory.find(submission)
        names[submission] = [submission.id, *submission.aliases, old.name if old else ""]
    if roster:
        for member, person in match(roster, submissions, problems).owners.items():
            names[person] += [member.name, member.id]

    chosen = []
    for text in wanted:
        found = [one for one in submissions if text in (one.name, visible(one.name))]
        for one in [] if found else submissions:
            if text.casefold() in (name.casefold() for name in [one.name, *names[one]] if name):
                found.append(one)
        if len(found) > 1:
            raise CannotCheck(
                f"--only {text} fits {', '.join(one.name for one in found)}; name one"
            )
        if not found:
            near = difflib.get_close_matches(text, [one.name for one in submissions], n=1)
            advice = f"; the nearest is {near[0]}" if near else ""
            raise CannotCheck(f"--only {text}: no such student is in the download{advice}")
        chosen += found
    return [submission for submission in submissions if submission in chosen]
