"""Record what the known mistakes answer, so that a handout knows them without their programs."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

from ..engine.process.pool import count_jobs
from ..engine.runner import Runner
from ..explain.causes.known_mistakes import digest, mistake_answer
from ..model import Case, KnownMistake, Problem, cases_of


def record(problem: Problem) -> str:
    """Return, as JSON, the starter, the data and the answers of the known mistakes."""
    keyed = {digest(repr(case)): case for case in cases_of(problem)}
    jobs = count_jobs()
    shares = [problem.known_mistakes[job::jobs] for job in range(jobs)]
    with ThreadPoolExecutor(jobs) as pool:
        recorded = pool.map(lambda share: record_share(problem, share, keyed), shares)
        mistakes = sorted(chain(*recorded), key=lambda mistake: mistake["id"])
    # Latin-1 has a character for every byte, so that any file survives
    supplies = {name: data.decode("latin-1") for name, data in problem.supplies.items()}
    whole = {"starter": problem.starter, "supplies": supplies, "mistakes": mistakes}
    return json.dumps(whole, indent=1) + "\n"


def record_share(
    problem: Problem, known_mistakes: Sequence[KnownMistake], cases: dict[str, Case]
) -> list[dict[str, Any]]:
    calls = {key: case for key, case in cases.items() if case.calls}
    mistakes = []
    with Runner() as runner:
        for known in known_mistakes:
            answers = {
                key: mistake_answer(known, problem, case, key, runner)
                for key, case in calls.items()
            }
            if not any(answers.values()):  # A helper's mistake is never looked for in whole runs
                answers = {
                    key: mistake_answer(known, problem, case, key, runner)
                    for key, case in cases.items()
                }
            about = {"id": known.id, "summary": known.summary, "message": known.message}
            mistakes.append({**about, "answers": answers})
    return mistakes
