"""Know a mistake by its answers, and carry those in a handout without its program."""

import hashlib
import json
from dataclasses import replace

from ...engine.judging.judge import Miss, find_miss, judge_calls
from ...engine.judging.trial import Trial, subject_of
from ...engine.process.outcome import Outcome
from ...engine.runner import Runner
from ...model import Case, KnownMistake, Problem, Run, cases_of, kind_of, stable_repr
from ..evidence.watched_run import Cause

RIGHT = ""
SLIP = "~"  # Starts an answer that is right but for its presentation


def known_mistake(
    trial: Trial, failed: Case, in_step: int, answers: dict[int, tuple[str, str]]
) -> Cause | None:
    """Return the one known mistake that answers as the student does.

    Answers keeps each case's key and the student's answer, from one failure to the next.
    """
    miss = trial.miss(failed)
    sort = (subject_of(failed), kind_of(failed))

    # Like cases up to this step must agree. On others the student may have further faults.
    cases = [(failed, True)]
    for number, step in enumerate(trial.problem.steps, start=1):
        for case in (case for check in step.checks for case in check.cases):
            is_like = (subject_of(case), kind_of(case)) == sort
            if (is_like or case.calls) and trial.is_quick(case):
                cases.append((case, is_like and number <= in_step))

    # Calls come first, as their kept answers rule out a helper's mistake without a run
    cases.sort(key=lambda pair: not pair[0].calls)

    def compared(answer: str | None) -> str | None:
        is_beside_the_point = answer and answer.startswith(SLIP) and not (miss and miss.slip)
        return RIGHT if is_beside_the_point else answer

    matches = list(trial.problem.known_mistakes)
    for case, must_agree in cases:
        if not matches:
            return None
        if id(case) not in answers:
            own = answer_of(trial.problem, case, trial.outcome(case)) if trial.miss(case) else RIGHT
            answers[id(case)] = digest(repr(case)), own
        key, own = answers[id(case)]
        allowed = {compared(own)} if must_agree else {compared(own), RIGHT}
        matches = [
            known
            for known in matches
            if compared(mistake_answer(known, trial.problem, case, key, trial.runner)) in allowed
        ]
    if len(matches) != 1:
        return None
    return Cause(matches[0].id, matches[0].summary, matches[0].message)


def answers_alike(trial: Trial, like: Case) -> bool:
    """Return whether a program ends all of its whole runs with the same output."""
    runs = [case for case in cases_of(trial.problem) if kind_of(case) is Run]
    endings = (trial.outcome(case).exchanges[0].said[-1] for case in filter(trial.is_quick, runs))
    return kind_of(like) is Run and len(set(endings)) == 1


def answer_of(problem: Problem, case: Case, outcome: Outcome) -> str:
    """Return a short name for what a program did on case. Equal wrong answers get equal names."""
    if case.calls:
        misses = list(filter(None, judge_calls(problem, case, outcome)))
    else:
        misses = list(filter(None, [find_miss(problem, case, outcome)]))
    wrong = [miss for miss in misses if not miss.slip]
    if not misses:
        return RIGHT
    name = digest(repr([describe(miss, outcome) for miss in wrong or misses]))
    return name if wrong else SLIP + name


def describe(miss: Miss, outcome: Outcome) -> object:
    if miss.failure.id == "crash":
        return miss.call, outcome.message
    if miss.failure.id in ("not_refused", "wrong_status"):
        return outcome.accident, outcome.status
    got = bool(miss.got) if isinstance(miss.wanted, bool) else miss.got
    return miss.call, miss.failure.id, miss.place, leveled(got)


def leveled(value: object) -> object:
    """Return value without the differences that the judge overlooks."""
    if isinstance(value, list | tuple):
        return [leveled(item) for item in value]
    if isinstance(value, set | frozenset):
        return stable_repr(value)
    if isinstance(value, dict):
        return sorted((repr(key), leveled(item)) for key, item in value.items())
    return round(float(value), 6) if isinstance(value, int | float) else value


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:10]


def mistake_answer(
    known: KnownMistake, problem: Problem, case: Case, key: str, runner: Runner
) -> str | None:
    """Return the answer of known on case, whose key is given, or None if it is not known."""
    if key not in known.answers and known.program is not None:
        files = {**problem.supplies, problem.script: known.program.encode()}
        outcome = runner.run(problem.script, files, case)
        known.answers[key] = answer_of(problem, case, outcome)
    return known.answers.get(key)


def restore(problem: Problem, text: str) -> Problem:
    """Return problem with the starter, data and answers that a handout has recorded."""
    recorded = json.loads(text)
    known_mistakes = [KnownMistake(**mistake) for mistake in recorded["mistakes"]]
    supplies = {name: data.encode("latin-1") for name, data in recorded["supplies"].items()}
    return replace(
        problem, starter=recorded["starter"], supplies=supplies, known_mistakes=known_mistakes
    )
