"""Find a smaller input on which a submission fails in the same way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...engine.judging.judge import Miss, find_miss, judge_calls
from ...engine.judging.trial import Trial, subject_of
from ...engine.process.outcome import Outcome
from ...engine.shared.tolerances import tolerance_in, with_tolerance
from ...model import Answer, Case, Free, Run, Typed, kind_of, text_of, typed_lines
from ..evidence.watched_run import symptom, watch

MOST_TRIES = 10
MOST_UNFORKED_TRIES = 4

Inputs = tuple[Any, ...]

# What each solution did on each case. A class asks the same questions again and again.
_answers: dict[tuple[str, str], Outcome] = {}


def inputs_of(case: Case) -> Inputs:
    """Return the arguments of a case's last call, or else its typed lines."""
    return tuple(case.calls[-1].args if case.calls else typed_lines(case.talk))


def smallest_public(trial: Trial, cases: Sequence[Case], first: Case) -> tuple[Case, Miss]:
    """Return the smallest of cases that fails as first does. Of its calls, only that one."""
    found = []
    for case in filter(trial.is_quick, [first, *cases]):
        misses = [trial.miss(case)]
        if case.calls and misses[0]:
            misses += judge_calls(trial.problem, case, trial.outcome(case))
        for miss in filter(None, misses):
            calls = case.calls[miss.call or 0 :][:1]
            found.append((replace(case, calls=calls) if calls else case, miss))
    alike = [one for one in found if symptom(one[1]) == symptom(found[0][1])]
    return min(alike, key=lambda one: len(repr(inputs_of(one[0]))))


def shrink(trial: Trial, case: Case, miss: Miss) -> tuple[Case, Miss]:
    """Drop items and characters while the solution accepts the rest, and it fails as before."""
    is_plain = not case.calls[0].talk if case.calls else kind_of(case) is Run and not case.helpers
    if not trial.problem.solution or not is_plain or case.writes:
        return case, miss
    tried: set[str] = set()
    candidates = smaller(inputs_of(case))
    most = MOST_TRIES if trial.runner.fork else MOST_UNFORKED_TRIES
    while len(tried) < most and (inputs := next(candidates, None)) is not None:
        if repr(inputs) in tried:
            continue
        tried.add(repr(inputs))
        if answered := answer(trial, case, inputs):
            new = find_miss(trial.problem, answered, watch(trial, answered))
            if new and symptom(new) == symptom(miss):
                case, miss, candidates = answered, new, smaller(inputs)
    return case, miss


def smaller(inputs: Inputs) -> Iterator[Inputs]:
    """Yield inputs with a part of their first list or string left out, the largest part first.

    What is as long as that, or is its length, goes along: the solution may never test for it.
    """
    length = next((len(one) for one in inputs if isinstance(one, str | list | tuple)), 0)

    def without(value: Any, start: int, stop: int) -> Any:
        if type(value) in (str, list, tuple) and len(value) == length:
            return value[:start] + value[stop:]
        return length - (stop - start) if type(value) is int and value == length else value

    size = length // 2
    while size:
        for start in reversed(range(0, length, size)):
            yield tuple(without(one, start, min(start + size, length)) for one in inputs)
        size //= 2


def answer(trial: Trial, case: Case, inputs: Inputs) -> Case | None:
    """Return case with other inputs and the solution's answer, unless the solution balks."""
    problem = trial.problem
    calls = [replace(call, args=inputs) for call in case.calls]
    lines = iter(inputs)
    talk = [Typed(next(lines)) if isinstance(one, Typed) else one for one in case.talk]
    key = (problem.solution, repr((subject_of(case), case.args, inputs)))
    if key not in _answers:
        files = {**problem.supplies, problem.script: problem.solution.encode()}
        _answers[key] = watch(trial, replace(case, calls=calls, talk=talk), files)
    last = _answers[key].exchanges[-1]
    if talk and not isinstance(talk[-1], Typed):
        talk[-1] = like(talk[-1], last.said[-1])
    elif calls and last.returned and (last.value is None) == (calls[0].returns is None):
        [call] = calls
        fills = call.fills and (call.fills[0], last.args[call.fills[0]])
        tolerance = tolerance_in([call.returns, call.fills])
        returns, fills = with_tolerance((last.value, fills), tolerance)
        calls = [replace(call, returns=returns, fills=fills)]
    asked = replace(case, calls=calls, talk=talk, working="")
    return None if find_miss(problem, asked, _answers[key]) else asked


def like(old: str | Free, line: str) -> str:
    """Return line with its answer marked as that of old is."""
    core = getattr(old, "core", None)
    if core is None:
        return line
    before, _, after = text_of(old).rpartition(core) if core else (line, "", "")
    return Answer(line, line.removeprefix(before).removesuffix(after))
