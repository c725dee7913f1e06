"""Decide whether an outcome is what a case asks for, and show what was seen if it is not."""

import ast
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ...model import (
    Answer,
    Call,
    Calls,
    Case,
    Failure,
    Opening,
    Problem,
    Refusal,
    Talk,
    cases_of,
    kind_of,
    stable_repr,
    text_of,
    typed_lines,
)
from ..process.child import plain
from ..process.outcome import Exchange, Outcome
from ..process.requests import exception_of
from ..shared.text import brief, common_length
from . import colors
from .accidents import find_accident
from .excerpts import contrast, contrast_texts, excerpt, listing, show_file, transcript
from .presentation import (
    CREDIT,
    Difference,
    Line,
    View,
    find_difference,
    fitted,
    last_words,
    read_passage,
    split_talk,
)
from .values import as_due, find_wrong_type, same

BADLY_PRESENTED = Failure(
    "has the right answer, but does not present it as the assignment does",
    id="presentation",
    credit=CREDIT,
    credit_reason="only the presentation is off",
)
WRONG_TYPE = Failure("", id="wrong_type", credit=CREDIT, credit_reason="only the type is off")
FAILURES = {
    "wrong": Failure("printed the wrong output", id="wrong_output"),
    "rival": Failure("printed more than one answer", id="wrong_output"),
    "wording": Failure(
        "has the right answer, but not in the assignment's words",
        id="presentation",
        credit=0.8,
        credit_reason="only the wording is off",
    ),
}


@dataclass(frozen=True)
class Miss:
    """A failure, and where it shows: in which call, and in which row of which piece of output."""

    failure: Failure
    call: int | None = None
    place: tuple[int, int] | None = None
    rows: tuple[int, int] | None = None  # The rows to mark, on the expected and the actual screen
    slip: str = ""  # The kind of slip, if only the presentation is off
    wanted: object = None  # The value, or the line of output, that was due
    got: object = None
    argument: int | None = None  # The index of the one that is wrong after the call

    def amended(self, **fields: Any) -> "Miss":
        """Return this miss with other values in those fields of its failure."""
        return replace(self, failure=replace(self.failure, **fields))


def find_miss(problem: Problem, case: Case, outcome: Outcome) -> Miss | None:
    """Return the first wrong answer, or else the first slip of presentation."""
    if kind_of(case) is Calls:
        return worst(judge_calls(problem, case, outcome))
    is_refusal = kind_of(case) is Refusal
    miss = judge_refusal(case, outcome) if is_refusal else judge_run(problem, case, outcome)
    return with_command(miss, problem, case, outcome) if miss else None


def worst(misses: Iterable[Miss | None]) -> Miss | None:
    """Return the first wrong answer, or else the first of the slips that earn the least."""
    slips = []
    for miss in filter(None, misses):
        if not miss.slip:
            return miss
        slips.append(miss)
    return min(slips, key=lambda slip: slip.failure.credit, default=None)


def view_of(problem: Problem) -> View:
    return colors.tag if problem.colored else str


def with_command(miss: Miss, problem: Problem, case: Case, outcome: Outcome) -> Miss:
    """Return miss with how the program was run and, unless it shows another, with the screen."""
    typed = typed_lines(case.talk)
    context = [f"command: {brief(shlex.join(['python', problem.script, *case.args]))}"]
    if kind_of(case) is not Refusal:
        named = [name for name in case.files if name in (*case.args, *typed)]
        context += [show_file(name, case.files[name]) for name in named or list(case.files)[:1]]
    if outcome.stderr.strip() and outcome.accident != "flood":
        context.append(f'error output: "{brief(outcome.stderr.strip())}"')
    context += tell_input(case, case.talk, miss)
    said = [view_of(problem)(text) for text in outcome.exchanges[0].said]
    actual = miss.failure.actual or excerpt(transcript(said, typed))
    return miss.amended(context=tuple(context), actual=actual)


def tell_input(case: Case, talk: Talk, miss: Miss) -> Iterator[str]:
    if typed := typed_lines(talk):
        yield "input: " + brief(", ".join(f'"{line}"' for line in typed))
    if case.working and miss.failure.id.startswith("wrong"):
        yield f"working: {brief(case.working)}"


def judge_refusal(case: Case, outcome: Outcome) -> Miss | None:
    failure = find_accident(outcome)
    message = colors.SGR.sub("", outcome.exchanges[0].said[0] + outcome.stderr)
    if outcome.accident == "waiting":
        rationale = f"asked for input, but should have stopped with sys.exit({case.status})"
        failure = Failure(rationale, id="not_refused")
    elif not failure and outcome.status != case.status:
        rationale = f"ended with exit status {outcome.status}, not {case.status}"
        failure = Failure(rationale, id="not_refused")
    elif not failure and not message.strip():
        failure = Failure("stopped without printing an error message", id="silent_refusal")
    expected = (f"  (any message, then sys.exit({case.status}))",)
    return Miss(replace(failure, expected=expected)) if failure else None


def judge_run(problem: Problem, case: Case, outcome: Outcome) -> Miss | None:
    is_opening = kind_of(case) is Opening
    said = outcome.exchanges[0].said
    accident = None if is_opening and outcome.accident == "waiting" else find_accident(outcome)
    miss = judge_talk(problem, case, case.talk, said, accident)
    if accident:
        return miss
    in_file = worst(judge_files(case, outcome)) if len(said) == len(split_talk(case.talk)) else None
    if in_file and not in_file.slip:
        return in_file
    if not is_opening and outcome.status != case.status and (not miss or miss.slip):
        rationale = f"ended with exit status {outcome.status}, not {case.status}"
        expected = (f"  (the right answer, then exit status {case.status})",)
        return Miss(Failure(rationale, expected=expected, id="wrong_status"))
    return miss or in_file


def judge_talk(
    problem: Problem, case: Case, talk: Talk, said: list[str], accident: Failure | None
) -> Miss | None:
    """Return the accident, or else the miss if said is not the talk, with both screens.

    The final newline of a whole program's output is not checked.
    """
    view, typed, parts = view_of(problem), typed_lines(talk), split_talk(talk)
    said = [view(text) for text in said]
    texts = ["".join(view(text_of(piece)) for piece in part) for part in parts]

    misses = []
    for number, (part, text) in enumerate(zip(parts, said, strict=False)):
        is_last = number == len(typed)
        if text != texts[number]:
            may_lack_newline = is_last and kind_of(case) is not Calls
            texts[number] = fitted(part, text, view, may_lack_newline)
        if text == texts[number]:
            continue
        ends_in_prompt = not is_last or stops_at_prompt(case)
        passage = read_passage(part, view, ends_in_prompt, case.rivals if is_last else "")
        found = find_difference(passage, text, lambda: answers_of(problem), [*typed, *case.args])
        misses.append(miss_of(found, texts[: number + 1], said[: number + 1]))
    if len(said) < len(parts):
        misses.append(Miss(Failure("ended before it had read all of the input", id="ended_early")))

    miss = worst(misses)
    if accident:
        miss = Miss(accident, rows=miss.rows if miss else None)
    if not miss:
        return None
    expected, actual = contrast(transcript(texts, typed), transcript(said, typed), miss.rows)
    return miss.amended(expected=expected, actual=actual)


def miss_of(found: Difference, expected: list[str], said: list[str]) -> Miss:
    """Return the miss for what was found in the last of these pieces of output."""
    wanted, got = (side[-1].split("\n") for side in (expected, said))
    filled = [number for number, line in enumerate(wanted) if line.strip()]
    wanted_row = filled[found.matched] if found.matched < len(filled) else len(wanted) - 1
    kind, row = found.kind, found.row
    if colors.LEFT_ON in said[-1] and kind not in ("wrong", "rival"):
        kind = "wrong"
        wanted_row = row = said[-1][: common_length(expected[-1], said[-1])].count("\n")
    failure = FAILURES.get(kind, BADLY_PRESENTED)
    above = [sum(piece.count("\n") + 1 for piece in side[:-1]) for side in (expected, said)]
    return Miss(
        failure,
        place=(len(said) - 1, row),
        rows=(above[0] + wanted_row, above[1] + row) if kind in FAILURES else None,
        slip=kind if failure.credit else "",
        wanted=wanted[wanted_row],
        got=got[row],
    )


def judge_files(case: Case, outcome: Outcome) -> Iterator[Miss]:
    """Yield a miss for each file that does not hold its text, with any line ends."""
    for name, text in case.writes.items():
        wanted, got = (side.replace("\r\n", "\n") for side in (text, outcome.written.get(name, "")))
        bare = [[line.rstrip() for line in side.rstrip().split("\n")] for side in (wanted, got)]
        row, is_wrong = common_length(*bare), bare[0] != bare[1]
        expected, actual = contrast_texts(wanted, got, marked=(row, row) if is_wrong else None)
        if name not in outcome.written:
            miss = Miss(Failure(f"did not write the file {name}", id="missing_file"))
            actual = ("> (no such file)",)
        elif is_wrong:
            miss = Miss(Failure(f"wrote the wrong text in {name}", id="wrong_file"), got=got)
        elif got != wanted:
            rationale = f"wrote the right text in {name}, but for spaces or new lines at the ends"
            miss = Miss(replace(BADLY_PRESENTED, rationale=rationale), slip="file", got=got)
        else:
            continue
        yield miss.amended(expected=expected, actual=actual)


def judge_calls(problem: Problem, case: Case, outcome: Outcome) -> Iterator[Miss | None]:
    """Yield the miss of each call, or None if it went right, up to the one that did not return."""
    exchanges = [*outcome.exchanges[1:], Exchange([""])]  # The next call was never reached
    for number, (call, exchange) in enumerate(zip(case.calls, exchanges, strict=False)):
        miss = judge_call(problem, case, call, exchange, outcome)
        if exchange.returned and number == len(case.calls) - 1:
            miss = worst([miss, *judge_files(case, outcome)])
        if miss:
            text = f"{call.function}({', '.join(map(stable_repr, call.args))})"
            files = [show_file(*file) for file in case.files.items() if file[0] in call.args]
            given = (*files, *tell_input(case, call.talk, miss))
            context = (f"call: {brief(text)} in {problem.script}", *given)
            miss = replace(miss, call=number).amended(function=call.function, context=context)
        yield miss
        if not exchange.returned:
            return


def judge_call(
    problem: Problem, case: Case, call: Call, exchange: Exchange, outcome: Outcome
) -> Miss | None:
    accident = None
    if not exchange.returned:
        exited = Failure(f"ended the program before {call.function} returned", id="exited")
        accident = find_accident(outcome) or exited
    if call.raises and accident and accident.id == "crash":
        return with_exception(call, accident, f"raises {brief(outcome.message)}")
    if call.raises and not (accident or exchange.raised):
        failure = Failure(f"{call.function} did not raise {call.raises.__name__}", id="not_raised")
        return with_exception(call, failure, f"returns {brief(stable_repr(exchange.value))}")

    miss = Miss(accident) if accident else None
    if call.talk:
        miss = judge_talk(problem, case, call.talk, exchange.said, accident)
    if miss and not miss.slip:
        return miss
    return worst([*judge_values(problem, call, exchange), miss])


def with_exception(call: Call, failure: Failure, instead: str) -> Miss:
    due = f"  raises {exception_of(call)}"
    return Miss(replace(failure, expected=(due,), actual=(f"  {instead}",)))


def judge_values(problem: Problem, call: Call, exchange: Exchange) -> Iterator[Miss]:
    """Yield a miss for the result, and for each argument, that is not as it should be."""
    due: list[tuple[str, str, int | None, object]] = []
    if call.fills:
        due.append(("wrong_argument", "put the wrong values in {}", *call.fills))
    if call.returns is not None:
        due.append(("wrong_value", "returned the wrong value", None, call.returns))
    for kept in call.keeps:
        complaint = "changed {}, which must stay as it was"
        due.append(("changed_argument", complaint, kept, call.args[kept]))

    view = view_of(problem)
    for kind, complaint, index, value in due:
        raw = exchange.value if index is None else exchange.args[index]
        wanted, got = viewed(as_due(value), view), viewed(raw, view)
        if same(wanted, got) and not find_wrong_type(wanted, got):
            continue
        name = "" if index is None else parameter_of(problem, call, index)
        failure, slip = Failure(f"{call.function} {complaint.format(name)}", id=kind), ""
        if same(wanted, got):
            verb, types = f"made {name}" if name else "returned", find_wrong_type(wanted, got)
            rationale = f"{call.function} {verb} {types}: the right answer, with the wrong type"
            failure, slip = replace(WRONG_TYPE, rationale=rationale), "type"
        elif isinstance(value, Answer) and isinstance(got, str):
            [line] = read_passage([value], view, False).due
            if isinstance(line, Line) and line.is_shown_by(got):
                failure, slip = BADLY_PRESENTED, "layout"
        failure = replace(failure, expected=listing(wanted, got), actual=listing(got, wanted))
        yield Miss(failure, slip=slip, wanted=plain(value), got=raw, argument=index)


def parameter_of(problem: Problem, call: Call, index: int) -> str:
    """Return the starter's name for an argument of call, or else its place."""
    for node in ast.parse(problem.starter).body:
        if isinstance(node, ast.FunctionDef) and node.name == call.function:
            for parameter in [*node.args.posonlyargs, *node.args.args][index : index + 1]:
                return f"`{parameter.arg}`"
    return f"argument {index + 1}"


def viewed(value: object, view: View) -> object:
    if isinstance(value, list | tuple):
        return type(value)(viewed(item, view) for item in value)
    return view(value) if isinstance(value, str) else value


def stops_at_prompt(case: Case) -> bool:
    return kind_of(case) is Opening and not last_words(case.talk).endswith("\n")


def answer_of(problem: Problem, case: Case) -> Line | None:
    """Return the last line of a run, if it is one that must be there."""
    due = read_passage(split_talk(case.talk)[-1], view_of(problem), False).due
    return due[-1] if due and isinstance(due[-1], Line) else None


def answers_of(problem: Problem) -> Iterator[Line]:
    """Yield the last line of each run of problem: the answers that a program chooses from."""
    for case in cases_of(problem):
        has_answer = kind_of(case) not in (Calls, Refusal) and not stops_at_prompt(case)
        if has_answer and (answer := answer_of(problem, case)):
            yield answer
