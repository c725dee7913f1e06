"""Find the work to grade among a student's attempts."""

from collections.abc import Sequence
from contextlib import ExitStack

from ...catalog import Assignment
from ...engine.finding.search import Search, Work
from .archives import expand
from .submissions import Submission


def find_latest_work(
    submission: Submission, assignment: Assignment, others: Sequence[Assignment], stack: ExitStack
) -> Work:
    """Return the work of the latest attempt that has any."""
    count = len(submission.attempts)
    findings: list[Work] = []
    for attempt in submission.attempts or [{}]:
        work = Search(expand(attempt, stack), assignment, others, submission.uploaded).find()
        if work.status != "no script":
            if findings:
                work.notes.append(f"attempt {count - len(findings)} of {count}, the last with code")
            elif count > 1:
                work.notes.append(f"the latest of {count} attempts")
            return work
        findings.append(work)
    return findings[0]
