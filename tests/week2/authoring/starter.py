"""Generate an assignment's starter and its README from the finished ones."""

from collections.abc import Sequence

from ..catalog import Assignment
from ..catalog.markers import cut_starter, replace_regions


def make_starter(assignment: Assignment, solved: Sequence[int] = ()) -> str:
    """Return the starter. The TODOs that serve a step in solved keep their solution."""
    return cut_starter(assignment.source, assignment.definition, solved)


def make_readme(assignment: Assignment) -> str:
    """Return the assignment as a student gets it."""
    text = replace_regions(assignment.readme, "PART", assignment.definition.parts, "README.md")
    return text.strip("\n") + "\n"
