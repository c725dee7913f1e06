"""Group a class's students by the cause of their failures."""

from collections.abc import Hashable, Sequence

from ...engine.shared.text import count
from ...model import Failure
from ..records import GRADED
from ..store.contents import fingerprint
from .rows import FailedCheck, Row

NOT_STARTED = "have not started"


class Group:
    """Students with one fault, each with the check that shows it.

    Summary completes "14 students ...", if the cause is known.
    """

    def __init__(self, summary: str, first: FailedCheck) -> None:
        self.summary, self.first = summary, first
        self.members: dict[Row, FailedCheck] = {}
        self.key = summary or answer(first)  # Tells it from the others, in this run and the next

        # Two groups may have one cause, as for two missing functions, but never one exact name
        kind = first.failure.id if summary else first.verdict.check.name
        self.exact_name = f"{kind}_{fingerprint([self.key])[:6]}"
        is_partly_started = kind == "not_started" and summary != NOT_STARTED
        self.cause = kind if summary and not is_partly_started else self.exact_name

    @property
    def title(self) -> str:
        students, is_one = count(len(self.members), "student"), len(self.members) == 1
        if self.summary:  # A teacher may have written it, in any tense, so it is never inflected
            return (
                f"Those who {self.summary}: {students}" if is_one else f"{students} {self.summary}"
            )
        check, seen = self.first.verdict.check.description, word_seen(self.first.failure)
        if is_one:
            return f'{students} fails "{check}": {seen}'
        return f'{students} fail "{check}" in the same way: {seen}'


def group_by_cause(rows: Sequence[Row]) -> list[Group]:
    """Return the groups, largest first. A student is in one for each of their faults."""
    groups: dict[Hashable, Group] = {}
    unexplained: dict[Row, dict[str, FailedCheck]] = {}  # The first, and each other function's
    for row in (row for row in rows if row.status == GRADED):
        for failed in filter(is_charged, row.failed):
            failure = failed.failure
            summary = word_not_started(row) if failure.id == "not_started" else failure.summary
            if summary:
                groups.setdefault(summary, Group(summary, failed)).members.setdefault(row, failed)
            elif failure.function or row not in unexplained:
                unexplained.setdefault(row, {}).setdefault(failure.function, failed)

    # Those with no known cause are grouped by their answers. A student's later failures may be
    # the same fault again, so only a first one makes a group.
    for by_function in unexplained.values():
        first = next(iter(by_function.values()))
        groups.setdefault(answer(first), Group("", first))
    for row, by_function in unexplained.items():
        for failed in by_function.values():
            if group := groups.get(answer(failed)):
                group.members[row] = failed
    return sorted(groups.values(), key=lambda group: len(group.members), reverse=True)


def is_charged(failed: FailedCheck) -> bool:
    """Return whether a failure is the check's own, and costs points if the check has any."""
    verdict, failure = failed
    return failure.id != "knock_on" and not 0 < verdict.check.points <= verdict.points


def answer(failed: FailedCheck) -> Hashable:
    """Return what two failures share if they are the same answer to the same question."""
    verdict, failure = failed
    if failure.id == "check50":
        return verdict.check.name, failure.rationale
    marked = tuple(line for line in failure.actual if line.startswith(">")) or failure.actual
    return verdict.check.name, failure.context, failure.seen or failure.rationale, marked


def untouched_steps(row: Row) -> list[str]:
    steps = [verdict.step for verdict, failure in row.failed if failure.id == "not_started"]
    return list(dict.fromkeys(steps))


def is_untouched(row: Row) -> bool:
    """Return whether none of the steps is started."""
    return 0 < len(row.steps) == len(untouched_steps(row))


def word_not_started(row: Row) -> str:
    """Return one summary for all of a student's untouched steps: they stopped only once."""
    if is_untouched(row):
        return NOT_STARTED
    *others, last = untouched_steps(row)
    if not others:
        return f"have not started step {last}"
    numbers = [step.partition(".")[0] for step in others]
    return f"have not started steps {', '.join(numbers)} and {last.partition('.')[0]}"


def word_seen(failure: Failure) -> str:
    """Return what happened, with the wrong value or the first wrong line, if there is one."""
    seen, wrong = failure.seen or failure.rationale, telling_line(failure.actual)[2:]
    is_told = failure.id == "check50"  # Its reason has them already
    return seen if is_told or not wrong or wrong.startswith("(nothing") else f"{seen} ({wrong})"


def telling_line(side: Sequence[str]) -> str:
    """Return the line to look at in what was expected or came, with its margin, if there is one."""
    return next((line for line in side if line.startswith(">") or len(side) == 1), "")
