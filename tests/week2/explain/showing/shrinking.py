"""Find the smallest input that fails: among the public cases, then by dropping parts of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...engine.judging.judge import Miss, find_miss, judge_calls
from ...engine.judging.trial import Trial, subject_of
from ...engine.process.outcome import Outcome
from ...engine.shared.tolerances import tolerance_in, with_tolerance
from ...model import Answer, Case, Free, Run, Typed, cases_of, kind_of, text_of, typed_lines
from ..evidence.watched_run import is_alike, watch

MOST_TRIES = 10
MOST_UNFORKED_TRIES = 4

Inputs = tuple[Any, ...]

# What each solution did on each case. A class asks the same questions again and again.
_answers: dict[tuple[str, str], Outcome] = {}


def inputs_of(case: Case) -> Inputs:
    """Return the arguments of a case's last call, or else its command line and typed lines."""
    return tuple(case.calls[-1].args) if case.calls else (*case.args, *typed_lines(case.talk))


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
    alike = [one for one in found if is_alike(found[0][1], one[1])]
    return min(alike, key=lambda one: len(repr(inputs_of(one[0]))))


def shrink(trial: Trial, case: Case, miss: Miss) -> tuple[Case, Miss]:
    """Drop items and characters while the solution accepts the rest, and it fails as before."""
    problem = trial.problem
    is_plain = kind_of(case) is Run and not case.helpers
    if case.calls:
        is_plain = not case.calls[0].talk and not case.calls[0].raises
    if not problem.solution or not is_plain or case.files or case.writes:
        return case, miss
    like_cases = [one for one in cases_of(problem) if kind_of(one) is kind_of(case)]
    peers = [inputs_of(one) for one in like_cases if not one.calls]
    calls = [call for one in like_cases for call in one.calls]
    peers += [tuple(call.args) for call in calls if call.function == subject_of(case)]
    peers = [peer for peer in peers if len(peer) == len(inputs_of(case))]

    tried: set[str] = set()
    candidates = smaller(inputs_of(case), peers)
    most = MOST_TRIES if trial.runner.fork else MOST_UNFORKED_TRIES
    while len(tried) < most and (inputs := next(candidates, None)) is not None:
        if repr(inputs) in tried:
            continue
        tried.add(repr(inputs))
        if answered := answer(trial, case, inputs):
            new = find_miss(problem, answered, watch(trial, answered))
            if new and is_alike(miss, new) and is_same_crash(miss, new):
                case, miss, candidates = answered, new, smaller(inputs, peers)
    return case, miss


def is_same_crash(one: Miss, other: Miss) -> bool:
    return one.failure.id != "crash" or one.failure.rationale == other.failure.rationale


def smaller(inputs: Inputs, peers: Sequence[Inputs]) -> Iterator[Inputs]:
    """Yield inputs with a part of one left out, keeping to what all of their peers have in common.

    The assignment may promise what the solution never tests, as that a number is a list's length.
    """
    for index, value in enumerate(inputs):
        others = [peer[index] for peer in peers]
        if not all(isinstance(one, str | list | tuple) for one in [value, *others]):
            continue
        lengths = set(map(len, others))
        if len(lengths) == 1 and len(set(map(repr, others))) > 1:
            continue
        for start, stop in cuts(value):
            rest = value[:start] + value[stop:]
            is_untidy = isinstance(rest, str) and is_tidy(value) and not is_tidy(rest)
            if (rest or 0 in lengths) and not is_untidy:
                yield tuple(
                    rest if place == index else follow(one, place, index, start, stop, peers, rest)
                    for place, one in enumerate(inputs)
                )


def follow(
    value: Any, place: int, index: int, start: int, stop: int, peers: Sequence[Inputs], rest: Any
) -> Any:
    """Return value, at place among the inputs, once the one at index is cut down to rest."""
    pairs = [(peer[place], len(peer[index])) for peer in peers]
    if all(type(own) is int and 0 <= own <= length for own, length in pairs):
        return min(value, len(rest))
    if all(isinstance(own, str | list | tuple) and len(own) == length for own, length in pairs):
        return value[:start] + value[stop:]
    return value


def is_tidy(text: str) -> bool:
    return text == " ".join(text.split())


def cuts(value: Sequence[object]) -> Iterator[tuple[int, int]]:
    """Yield the parts to leave out, the largest first, and whole words before characters."""
    if isinstance(value, str):
        spaces = [place for place, character in enumerate(value) if character == " "]
        for space in sorted(spaces, key=lambda place: abs(2 * place - len(value))):
            yield from [(space, len(value)), (0, space + 1)]
    size = len(value)
    while size:
        yield from ((start, start + size) for start in reversed(range(0, len(value), size)))
        size //= 2


def answer(trial: Trial, case: Case, inputs: Inputs) -> Case | None:
    """Return case with other inputs and the solution's answer, unless the solution balks."""
    problem = trial.problem
    lines = iter(inputs[len(case.args) :])
    if case.calls:
        asked = replace(case, calls=(replace(case.calls[0], args=inputs),), working="")
    else:
        talk = [Typed(next(lines)) if isinstance(one, Typed) else one for one in case.talk]
        asked = replace(case, args=inputs[: len(case.args)], talk=talk, working="", quantities={})
    key = (problem.solution, repr((subject_of(case), len(case.args), inputs)))
    if key not in _answers:
        files = {**problem.supplies, problem.script: problem.solution.encode()}
        _answers[key] = watch(trial, asked, files)
    outcome = _answers[key]
    if outcome.accident or outcome.status != case.status:
        return None

    last = outcome.exchanges[-1]
    if asked.calls:
        [call] = asked.calls
        if not last.returned or (last.value is None) != (call.returns is None):
            return None
        fills = call.fills and (call.fills[0], last.args[call.fills[0]])
        returns, fills = with_tolerance(
            (last.value, fills), tolerance_in([call.returns, call.fills])
        )
        asked = replace(asked, calls=(replace(call, returns=returns, fills=fills),))
    elif asked.talk and not isinstance(asked.talk[-1], Typed):
        asked = replace(asked, talk=[*asked.talk[:-1], like(asked.talk[-1], last.said[-1])])
    return None if find_miss(problem, asked, outcome) else asked


def like(old: str | Free, line: str) -> str:
    """Return line with its answer marked as that of old is."""
    core = getattr(old, "core", None)
    if core is None:
        return line
    before, _, after = text_of(old).rpartition(core) if core else ("", "", "")
    is_framed = core and line.startswith(before) and line.endswith(after)
    return Answer(line, line.removeprefix(before).removesuffix(after) if is_framed else "")
