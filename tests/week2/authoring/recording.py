"""Record what the known mistakes answer, so that a handout knows them without their programs."""

import json
from contextlib import ExitStack

from ..engine.process.pool import count_jobs, side_by_side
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
    with ExitStack() as stack:
        runners = [stack.enter_context(Runner()) for _ in range(count_jobs())]
        futures = stack.enter_context(side_by_side(describe, in_order, runners))
        mistakes = [future.result() for future in futures]
    # Latin-1 has a character for every byte, so that any file survives
    supplies = {name: data.decode("latin-1") for name, data in problem.supplies.items()}
    whole = {"starter": problem.starter, "supplies": supplies, "mistakes": mistakes}
    return json.dumps(whole, indent=1) + "\n"
