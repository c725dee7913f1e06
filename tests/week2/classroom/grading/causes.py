"""Group a class's students by the cause of their failures."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from ...engine.shared.text import count
from ...model import Failure
from ..records import GRADED
from .fingerprints import fingerprint
from .rows import FailedCheck, Row

NOT_STARTED = "have not started"


@dataclass
class Group:
    """Students with one fault, each with the check that shows it.

    Summary completes "14 students ...", if the cause is known.
    """

    summary: str
    members: dict[Row, FailedCheck] = field(default_factory=dict)

    @property
    def key(self) -> Hashable:
        """Return what tells it from the other groups, in this run and the next."""
        return self.summary or answer(next(iter(self.members.values())))

    @property
    def cause(self) -> str:
        """Return the id of its cause. Other groups may share it, as for two missing functions."""
        verdict, failure = next(iter(self.members.values()))
        if self.summary and (failure.id != "not_started" or self.summary == NOT_STARTED):
            return failure.id
        kind = failure.id if self.summary else verdict.check.name
        return f"{kind}_{fingerprint([self.key])[:6]}"

    @property
    def exact_name(self) -> str:
        """Return a name that no other group has, whoever joins the class."""
        digest = fingerprint([self.key])[:6]
        return f"{self.cause.removesuffix(f'_{digest}')}_{digest}"

    @property
    def title(self) -> str:
        students, is_one = count(len(self.members), "student"), len(self.members) == 1
        if self.summary:  # A teacher may have written it, in any tense, so it is never inflected
            return (
                f"Those who {self.summary}: {students}" if is_one else f"{students} {self.summary}"
            )
        verdict, failure = next(iter(self.members.values()))
        check, seen = verdict.check.description, word_seen(failure)
        if is_one:
            return f'{students} fails "{check}": {seen}'
        return f'{students} fail "{check}" in the same way: {seen}'


def group_by_cause(rows: Sequence[Row]) -> list[Group]:
    """Return the groups, largest first. A student is in one for each of their faults."""
    graded = [row for row in rows if row.status == GRADED]
    groups = group_known(graded) + group_alike(graded)
    return sorted(groups, key=lambda group: len(group.members), reverse=True)


def group_known(rows: Sequence[Row]) -> list[Group]:
    groups: dict[str, Group] = {}
    for row in rows:
        for failed in row.failed:
            failure = failed.failure
            summary = word_not_started(row) if failure.id == "not_started" else failure.summary
            if summary and is_charged(failed):
                groups.setdefault(summary, Group(summary)).members.setdefault(row, failed)
    return list(groups.values())


def group_alike(rows: Sequence[Row]) -> list[Group]:
    """Group the failures that have no known cause by their answers.

    A student's later failures may be the same fault again, so only a first one makes a group.
    """
    suspects = {row: unexplained(row) for row in rows}
    groups = {answer(checks[0]): Group("") for checks in suspects.values() if checks}
    for row, checks in suspects.items():
        for failed in checks:
            if group := groups.get(answer(failed)):
                group.members[row] = failed
    return list(groups.values())


def unexplained(row: Row) -> list[FailedCheck]:
    """Return the first failure with no known cause, and the first in each other function."""
    firsts: dict[str, FailedCheck] = {}
    for failed in row.failed:
        failure = failed.failure
        is_explained = failure.summary or failure.id == "not_started"
        if is_charged(failed) and not is_explained and (failure.function or not firsts):
            firsts.setdefault(failure.function, failed)
    return list(firsts.values())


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
    seen, lines = failure.seen or failure.rationale, failure.actual
    if failure.id == "check50":  # Its reason has them already
        return seen
    wrong = [line[2:] for line in lines if line.startswith(">") or len(lines) == 1]
    return f"{seen} ({wrong[0]})" if wrong and not wrong[0].startswith("(nothing") else seen
