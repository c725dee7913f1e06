"""Mark each call and each run by itself: 1 if it is right, and less for what it has right."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from ...model import Call, Calls, Case, Opening, Problem, Refusal, Run, kind_of, typed_lines
from ..process.outcome import Exchange, Outcome
from .judge import Miss, answer_of, find_miss, judge_calls, view_of, viewed
from .presentation import NUMBER, figures, last_words
from .trial import Trial
from .values import as_due, is_number, likeness

NEARLY = 0.7  # The most for an answer that is wrong in part, or right but wrongly handed over


@dataclass(frozen=True)
class Whole:
    """Output in which no answer is marked, and which is right or wrong only as a whole."""

    text: str


@dataclass(frozen=True)
class Mark:
    """What was due in a call or run, what the program did, and what that is worth."""

    due: object
    given: str = ""  # In a form that tells one answer from another
    worth: float = 0
    is_right: bool = False  # Slips of presentation aside
    value: object = None  # The answer that was given, if one can be made out


def mark_cases(trial: Trial, cases: list[Case]) -> dict[int, list[Mark]]:
    """Return the marks by the id of each case. What is not tried, after time-outs, is worth 0."""
    problem = trial.problem
    marks = {id(case): [Mark(due) for due in dues_of(problem, case)] for case in cases}
    tried = list(trial.until_hung(cases))
    endings = Counter(ending_of(outcome) for _, outcome in tried)
    for case, outcome in tried:
        if kind_of(case) is Calls:
            marks[id(case)] = list(mark_calls(problem, case, outcome))
        elif kind_of(case) is Refusal:
            marks[id(case)] = [mark_refusal(trial, case, endings[ending_of(outcome)] > 1)]
        else:
            marks[id(case)] = [mark_run(trial, case)]
    return marks


def mark_echo(problem: Problem, cases: list[Case]) -> list[Mark]:
    """Return the marks of a program that gives back the first thing that it is given."""
    marks = []
    for case in cases:
        inputs = [call.args for call in case.calls] or [(*typed_lines(case.talk), *case.args)]
        for due, given in zip(dues_of(problem, case), inputs, strict=True):
            is_alike = given and isinstance(due, str | list | tuple)
            parts = likeness(due, given[0]) if is_alike else 0
            marks.append(Mark(due, worth=1 if parts == 1 else NEARLY * parts))
    return marks


def marked(
    due: object, given: object, miss: Miss | None, parts: float, value: object = None
) -> Mark:
    if miss and not miss.slip:
        return Mark(due, repr(given), NEARLY * parts, value=value)
    return Mark(due, repr(given), miss.failure.credit if miss else 1, True, due)


def dues_of(problem: Problem, case: Case) -> list[object]:
    """Return the answer of each call of case, or that of its run."""
    if case.calls:
        return [due_from(problem, call) for call in case.calls]
    if case.writes:
        return ["".join(case.writes.values())]
    answer = answer_of(problem, case)
    if answer and answer.is_marked and answer.core:
        return [as_value(answer.core)]
    return [Whole(view_of(problem)(last_words(case.talk)))]


def due_from(problem: Problem, call: Call) -> object:
    if call.raises:
        return Whole(call.raises.__name__)
    value = call.fills[1] if call.fills else call.returns
    return viewed(last_words(call.talk) if value is None else as_due(value), view_of(problem))


def as_value(text: str) -> object:
    return float(text.rstrip("+")) if NUMBER.fullmatch(text) else text


def ending_of(outcome: Outcome) -> tuple[str, int]:
    return outcome.exchanges[0].said[-1] + outcome.stderr, outcome.status


def mark_calls(problem: Problem, case: Case, outcome: Outcome) -> Iterator[Mark]:
    view = view_of(problem)
    judged = zip_longest(case.calls, outcome.exchanges[1:], judge_calls(problem, case, outcome))
    for call, exchange, miss in judged:
        due = due_from(problem, call)
        if not (exchange and exchange.returned):
            yield Mark(due)
            continue
        got = viewed(exchange.args[call.fills[0]] if call.fills else exchange.value, view)
        if not call.fills and call.returns is None:
            got = view(exchange.said[-1])
        parts = 0.0
        if miss and not miss.slip and not miss.failure.id.endswith("_file"):
            parts = max(likeness(due, got), prints_instead(call, exchange))
        changed = [new for new, old in zip(exchange.args, call.args, strict=True) if new != old]
        effects = [*changed, *filter(None, [*exchange.said, exchange.raised, outcome.written])]
        yield marked(
            due, (exchange.value, effects) if effects else exchange.value, miss, parts, got
        )


def prints_instead(call: Call, exchange: Exchange) -> bool:
    """Return whether a helper prints, and prints only, the value that it should return."""
    text = exchange.said[-1].strip()
    if call.talk or call.returns is None or not text:
        return False
    if is_number(call.returns):
        return [likeness(call.returns, as_value(one)) > 0.98 for one in figures(text)] == [True]
    return text == str(call.returns)


def mark_run(trial: Trial, case: Case) -> Mark:
    problem, outcome, miss = trial.problem, trial.outcome(case), trial.miss(case)
    [due] = dues_of(problem, case)
    said = outcome.exchanges[0].said
    if miss and len(said) != len(typed_lines(case.talk)) + 1:  # It did not take the input as given
        return Mark(due)
    if case.writes:
        text = "".join(outcome.written.values())
        return marked(due, text, miss, likeness(due, text), text)
    value = None
    if miss and not miss.slip and outcome.accident not in ("timeout", "flood"):
        well_ended = replace(outcome, accident="", status=case.status or 0)
        left = find_miss(problem, case, well_ended)
        value = due if not left or left.slip else read_answer(problem, case, due, said)
    return marked(due, said[-1], miss, likeness(due, value), value)


def read_answer(problem: Problem, case: Case, due: object, said: list[str]) -> object:
    """Return the answer that follows the last input. Of several, the furthest from due counts."""
    answer = answer_of(problem, case)
    lines = [line for line in view_of(problem)(said[-1]).split("\n") if line.strip()]
    if not (answer and lines):
        return None
    lines = [line for line in lines if answer.is_rivalled_by(line)] or lines[-1:]
    if isinstance(due, float):
        values = [as_value(figure) for line in lines for figure in figures(line)[-1:]]
    else:
        values = [without_label(line, answer.before) for line in lines]
    return min(values, key=lambda value: likeness(due, value), default=None)


def without_label(line: str, label: str) -> str:
    """Return what follows the label in line: the one that is due, or one of the program's own."""
    if label and line.startswith(label):
        return line.removeprefix(label)
    return line.partition(":")[2].strip() or line


def mark_refusal(trial: Trial, case: Case, is_repeated: bool) -> Mark:
    """A refusal needs a message and a status. One of the two is worth something."""
    outcome, miss = trial.outcome(case), trial.miss(case)
    message, status = ending_of(outcome)
    has_stopped = not outcome.accident and len(outcome.exchanges[0].said) == 1
    is_half = has_stopped and (status == case.status or bool(is_repeated and message.strip()))
    return marked(None, message, miss, is_half)


def takes_good_arguments(trial: Trial) -> bool:
    """Return whether the program does something with good arguments that it does not with bad."""
    good, bad = trial.cases(Run, Opening), trial.cases(Refusal)
    refused = {ending_of(outcome) for _, outcome in trial.until_hung(bad) if not outcome.accident}
    return any(ending_of(outcome) not in refused for _, outcome in trial.until_hung(good))
