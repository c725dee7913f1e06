"""Find the work to grade in a hand-in."""

from collections.abc import Mapping, Sequence

from ...catalog import Assignment, Pack
from ...engine.finding.names import base_name
from ...engine.finding.recognition import is_named_for, is_starter, share_of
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


def is_recognized(work: Work, assignment: Assignment) -> bool:
    """Return whether a name or a text shows work on assignment. The starter shows none."""
    for candidate in work.candidates:
        names = [*candidate.parents[-1:], base_name(candidate.file.path)]
        is_named = any(is_named_for(name, assignment) for name in names)
        is_alike = share_of(assignment.traits, candidate.text) > 0
        if (is_named or is_alike) and not is_starter(candidate.text, assignment):
            return True
    return False
