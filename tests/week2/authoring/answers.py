"""Renew the known mistakes' kept answers. For all of ours: python -m week2.authoring.answers"""

from ..catalog import ASSIGNMENTS, Assignment
from ..catalog.answers import Answers, read_answers, to_text
from .recording import record


def work_out(assignment: Assignment) -> Answers:
    """Run the known mistakes, whatever is kept. The assignment's problem then has these answers."""
    problem = assignment.problem
    for known in problem.known_mistakes:
        known.answers.clear()
    record(problem)
    return {known.id: dict(known.answers) for known in problem.known_mistakes}


def renew(assignment: Assignment) -> bool:
    """Work out the answers, keep them unless they are kept already, and return whether it wrote."""
    answers = work_out(assignment)
    path, sources = assignment.answers_path, assignment.answer_sources
    if answers == read_answers(path, sources):
        return False
    path.write_bytes(to_text(answers, sources).encode())
    return True


if __name__ == "__main__":
    for one in ASSIGNMENTS.values():
        print(f"{one.name}: {'renewed' if renew(one) else 'fresh'}")
