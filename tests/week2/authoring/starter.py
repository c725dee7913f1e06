"""Generate an assignment's starter and its README from the finished ones."""

from collections.abc import Sequence

from ..catalog import Assignment
from ..markers import choose_parts, cut_starter


def make_starter(assignment: Assignment, solved: Sequence[int] = ()) -> str:
    """Return the starter. The TODOs that serve a step in solved keep their solution."""
    return cut_starter(assignment.source, assignment.definition, solved)


def make_readme(assignment: Assignment) -> str:
    """Return the assignment as a student gets it."""
    text = (assignment.home / "README.md").read_text(encoding="utf-8-sig")
    return choose_parts(text, assignment.definition.parts, "README.md").strip("\n") + "\n"
