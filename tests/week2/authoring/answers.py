"""Record what the known mistakes answer, so that a handout knows them without their programs.

To renew the answers that are kept for all of ours: python -m week2.authoring.answers
"""

import json

from ..catalog import ASSIGNMENTS, Assignment
from ..catalog.answers import Answers, read_answers, to_text
from ..engine.process.pool import side_by_side
from ..engine.runner import Runner
from ..explain.causes.known_mistakes import digest, mistake_answer
from ..model import KnownMistake, Problem, cases_of


def record(problem: Problem) -> str:
    """Return, as JSON, the starter, the data and the answers of the known mistakes."""
    cases = {digest(repr(case)): case for case in cases_of(problem)}

    def describe(known: KnownMistake, runner: Runner) -> dict[str, object]:
        keys = [key for key, case in cases.items() if case.calls]
        if not any(mistake_answer(known, problem, cases[key], key, runner) for key in keys):
            keys = list(cases)  # Only a mistake outside the helpers is looked for in whole runs
        answers = {key: mistake_answer(known, problem, cases[key], key, runner) for key in keys}
        about = {"id": known.id, "summary": known.summary, "message": known.message}
        return {**about, "answers": answers}

    in_order = sorted(problem.known_mistakes, key=lambda known: known.id)
    with side_by_side(describe, in_order, Runner) as futures:
        mistakes = [future.result() for future in futures]
    # Latin-1 has a character for every byte, so that any file survives
    supplies = {name: data.decode("latin-1") for name, data in problem.supplies.items()}
    whole = {"starter": problem.starter, "supplies": supplies, "mistakes": mistakes}
    return json.dumps(whole, indent=1) + "\n"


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
