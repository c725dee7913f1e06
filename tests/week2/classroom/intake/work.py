"""Find the work to grade among a student's attempts."""

from collections.abc import Sequence
from contextlib import ExitStack

from ...catalog import Assignment, Pack
from ...engine.finding.search import Search, Work
from ...engine.shared.files import Folder
from .archives import expand
from .pack_search import PackSearch
from .submissions import Submission


def find_work(
    attempt: Folder,
    assignment: Assignment,
    others: Sequence[Assignment],
    uploaded: dict[str, int] | None = None,
) -> Work:
    if isinstance(assignment, Pack):
        return PackSearch(attempt, assignment, others, uploaded).find()
    return Search(attempt, assignment, others, uploaded).find()


def find_latest_work(
    submission: Submission, assignment: Assignment, others: Sequence[Assignment], stack: ExitStack
) -> Work:
    """Return the work of the latest attempt that has any."""
    count = len(submission.attempts)
    findings: list[Work] = []
    for attempt in submission.attempts or [{}]:
        work = find_work(expand(attempt, stack), assignment, others, submission.uploaded)
        if work.status != "no script":
            if findings:
                work.notes.append(f"attempt {count - len(findings)} of {count}, the last with code")
            elif count > 1:
                work.notes.append(f"the latest of {count} attempts")
            return work
        findings.append(work)
    return findings[0]
