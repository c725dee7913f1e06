"""Find the work to grade in a hand-in."""

from collections.abc import Mapping, Sequence

from ...catalog import Assignment, Pack
from ...engine.finding.search import Search, Work
from ...engine.shared.files import Folder
from .pack_search import PackSearch


def find_work(
    attempt: Folder,
    assignment: Assignment,
    others: Sequence[Assignment],
    uploaded: Mapping[str, int] | None = None,
) -> Work:
    if isinstance(assignment, Pack):
        return PackSearch(attempt, assignment, others, uploaded).find()
    return Search(attempt, assignment, others, uploaded).find()
