"""Decide whether an outcome is what a case asks for, and show what was seen if it is not."""

import ast
import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ...model import (
    Answer,
    Call,
    Calls,
    Case,
    Failure,
    Free,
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
    WORDING_CREDIT,
    Difference,
    Line,
    View,
    find_difference,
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
BADLY_WORDED = replace(
    BADLY_PRESENTED,
    rationale="has the right answer, but not in the assignment's words",
    credit=WORDING_CREDIT,
    credit_reason="only the wording is off",
)
FAILURES = {
    "wrong": Failure("printed the wrong output", id="wrong_output"),
    "rival": Failure("printed more than one answer", id="wrong_output"),
    "wording": BADLY_WORDED,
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


def judge(problem: Problem, case: Case, outcome: Outcome) -> Failure | None:
    """Return why outcome fails case, or None."""
    miss = find_miss(problem, case, outcome)
    return miss.failure if miss else None


def find_miss(problem: Problem, case: Case, outcome: Outcome) -> Miss | None:
    """Return the first wrong answer, or else the first slip of presentation."""
    if kind_of(case) is Calls:
        return worst(judge_calls(problem, case, outcome))

    if kind_of(case) is Refusal:
        miss = judge_refusal(problem, case, outcome)
    else:
        miss = judge_run(problem, case, outcome)
    return with_command(miss, problem, case, outcome) if miss else None


def with_command(miss: Miss, problem: Problem, case: Case, outcome: Outcome) -> Miss:
    context = [f"command: {brief(shlex.join(['python', problem.script, *case.args]))}"]
    if kind_of(case) is not Refusal:
        named = [name for name in case.files if name in (*case.args, *typed_lines(case.talk))]
        context += [show_file(name, case.files[name]) for name in named or list(case.files)[:1]]
    if outcome.stderr.strip() and outcome.accident != "flood":
        context.append(f'error output: "{brief(outcome.stderr.strip())}"')
    return with_context(miss, context, case.talk, case.working)


def worst(misses: Iterable[Miss | None]) -> Miss | None:
    """Return the first wrong answer, or else the first of the slips that earn the least."""
    slips = []
    for miss in filter(None, misses):
        if not miss.slip:
            return miss
        slips.append(miss)
    return min(slips, key=lambda slip: slip.failure.credit, default=None)


def judge_pause(problem: Problem, case: Case, paused: Outcome) -> Miss:
    """Return the slip of a run that is right, and then waits for Enter."""
    rationale = "has the right answer, but then waits for Enter instead of ending"
    said = [view_of(problem)(text) for text in paused.exchanges[0].said]
    screen = transcript(said, typed_lines(case.talk))
    failure = replace(BADLY_PRESENTED, rationale=rationale, actual=excerpt(screen))
    return with_command(Miss(failure, slip="pause"), problem, case, paused)


def view_of(problem: Problem) -> View:
    return colors.tag if problem.colored else str


def with_context(miss: Miss, context: list[str], talk: Talk, working: str) -> Miss:
    if typed := typed_lines(talk):
        context.append("input: " + brief(", ".join(f'"{line}"' for line in typed)))
    if working and miss.failure.id.startswith("wrong"):
        context.append(f"working: {brief(working)}")
    return replace(miss, failure=replace(miss.failure, context=tuple(context)))


def judge_refusal(problem: Problem, case: Case, outcome: Outcome) -> Miss | None:
    said = outcome.exchanges[0].said
    failure = find_accident(outcome)
    if outcome.accident == "waiting":
        rationale = f"asked for input, but should have stopped with sys.exit({case.status})"
        failure = Failure(rationale, id="not_refused")
    elif not failure and outcome.status != case.status:
        rationale = f"ended with exit status {outcome.status}, not {case.status}"
        failure = Failure(rationale, id="not_refused")
    elif not failure and not colors.SGR.sub("", said[0] + outcome.stderr).strip():
        failure = Failure("stopped without printing an error message", id="silent_refusal")
    if not failure:
        return None
    screen = transcript([*map(view_of(problem), said)], typed_lines(case.talk))
    expected = (f"  (any message, then sys.exit({case.status}))",)
    return Miss(replace(failure, expected=expected, actual=excerpt(screen)))


def judge_run(problem: Problem, case: Case, outcome: Outcome) -> Miss | None:
    is_opening = kind_of(case) is Opening
    said = outcome.exchanges[0].said
    miss, texts = compare(problem, case, case.talk, said)
    accident = None if is_opening and outcome.accident == "waiting" else find_accident(outcome)
    in_file = worst(judge_files(case, outcome)) if len(said) == len(texts[0]) else None
    if accident:
        miss = Miss(accident, rows=miss.rows if miss else None)
    elif in_file and not in_file.slip:
        return in_file
    elif not is_opening and outcome.status != case.status and (not miss or miss.slip):
        rationale = f"ended with exit status {outcome.status}, not {case.status}"
        expected, actual = (excerpt(transcript(side, typed_lines(case.talk))) for side in texts)
        return Miss(Failure(rationale, expected=expected, actual=actual, id="wrong_status"))
    return with_screens(miss, case.talk, texts) if miss else in_file


def judge_files(case: Case, outcome: Outcome) -> Iterator[Miss]:
    """Yield a miss for each file that does not hold its text, with any line ends."""
    for name, text in case.writes.items():
        written = outcome.written.get(name)
        wanted, got = (side.replace("\r\n", "\n") for side in (text, written or ""))
        bare = [[line.rstrip() for line in side.rstrip().split("\n")] for side in (wanted, got)]
        row = common_length(*bare)
        is_wrong = bare[0] != bare[1]
        expected, actual = contrast_texts(wanted, got, marked=(row, row) if is_wrong else None)
        failure = Failure(f"wrote the wrong text in {name}", id="wrong_file")
        if written is None:
            failure = Failure(f"did not write the file {name}", id="missing_file")
            yield Miss(replace(failure, expected=expected, actual=("> (no such file)",)))
        elif is_wrong:
            yield Miss(replace(failure, expected=expected, actual=actual), got=got)
        elif got != wanted:
            rationale = f"wrote the right text in {name}, but for spaces or new lines at the ends"
            failure = replace(
                BADLY_PRESENTED, rationale=rationale, expected=expected, actual=actual
            )
            yield Miss(failure, slip="file", got=got)


def with_screens(miss: Miss, talk: Talk, texts: tuple[list[str], list[str]]) -> Miss:
    wanted, got = (transcript(side, typed_lines(talk)) for side in texts)
    expected, actual = contrast(wanted, got, miss.rows)
    return replace(miss, failure=replace(miss.failure, expected=expected, actual=actual))


def judge_calls(problem: Problem, case: Case, outcome: Outcome) -> Iterator[Miss | None]:
    """Yield the miss of each call, or None if it went right, up to the one that did not return."""
    exchanges = outcome.exchanges[1:]
    for number, call in enumerate(case.calls):
        exchange = exchanges[number] if number < len(exchanges) else Exchange([""])
        miss = judge_call(problem, case, call, exchange, outcome)
        if exchange.returned and number == len(case.calls) - 1:
            miss = worst([miss, *judge_files(case, outcome)])
        if miss:
            text = f"{call.function}({', '.join(map(stable_repr, call.args))})"
            context = [f"call: {brief(text)} in {problem.script}"]
            context += [show_file(*file) for file in case.files.items() if file[0] in call.args]
            miss = replace(miss, call=number, failure=replace(miss.failure, function=call.function))
            miss = with_context(miss, context, call.talk, case.working)
        yield miss
        if not exchange.returned:
            return


def judge_call(
    problem: Problem, case: Case, call: Call, exchange: Exchange, outcome: Outcome
) -> Miss | None:
    miss, texts = None, None
    if call.talk:
        miss, texts = compare(problem, case, call.talk, exchange.said)
    if not exchange.returned:
        exited = Failure(f"ended the program before {call.function} returned", id="exited")
        miss = Miss(find_accident(outcome) or exited)
        if call.raises and miss.failure.id == "crash":
            return with_exception(call, miss.failure, f"raises {brief(outcome.message)}")
    elif call.raises and not exchange.raised:
        failure = Failure(f"{call.function} did not raise {call.raises.__name__}", id="not_raised")
        return with_exception(call, failure, f"returns {brief(stable_repr(exchange.value))}")
    elif (not miss or miss.slip) and (wrong := worst(judge_values(problem, call, exchange))):
        return wrong
    return with_screens(miss, call.talk, texts) if miss and texts else miss


def with_exception(call: Call, failure: Failure, instead: str) -> Miss:
    due = f"  raises {exception_of(call)}"
    return Miss(replace(failure, expected=(due,), actual=(f"  {instead}",)))


def judge_values(problem: Problem, call: Call, exchange: Exchange) -> Iterator[Miss]:
    view = view_of(problem)
    due: list[tuple[str, str, int | None, object]] = []
    if call.fills:
        complaint = f"put the wrong values in {parameter_of(problem, call, call.fills[0])}"
        due.append(("wrong_argument", complaint, *call.fills))
    if call.returns is not None:
        due.append(("wrong_value", "returned the wrong value", None, call.returns))
    for kept in call.keeps:
        complaint = f"changed {parameter_of(problem, call, kept)}, which must stay as it was"
        due.append(("changed_argument", complaint, kept, call.args[kept]))

    for kind, complaint, index, value in due:
        raw = exchange.value if index is None else exchange.args[index]
        wanted, got = viewed(as_due(value), view), viewed(raw, view)
        failure, slip = Failure(f"{call.function} {complaint}", id=kind), ""
        if same(wanted, got):
            if not (types := find_wrong_type(wanted, got)):
                continue
            verb = "returned" if index is None else f"made {parameter_of(problem, call, index)}"
            rationale = f"{call.function} {verb} {types}: the right answer, with the wrong type"
            failure = Failure(
                rationale, id="wrong_type", credit=CREDIT, credit_reason="only the type is off"
            )
            slip = "type"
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


def compare(
    problem: Problem, case: Case, talk: Talk, said: list[str]
) -> tuple[Miss | None, tuple[list[str], list[str]]]:
    """Return the miss if said is not the talk, and the expected and actual pieces of output.

    The final newline of a whole program's output is not checked.
    """
    view = view_of(problem)
    typed = typed_lines(talk)
    parts = split_talk(talk)
    said = [view(text) for text in said]
    texts = ["".join(view(text_of(piece)) for piece in part) for part in parts]

    misses = []
    for number, (part, text) in enumerate(zip(parts, said, strict=False)):
        if text == texts[number]:
            continue
        pattern = "".join(
            piece.pattern if isinstance(piece, Free) else re.escape(view(piece)) for piece in part
        )
        is_last = number == len(typed)
        may_lack_newline = is_last and kind_of(case) is not Calls
        if re.fullmatch(pattern, text) or (may_lack_newline and re.fullmatch(pattern, text + "\n")):
            texts[number] = text
            continue
        ends_in_prompt = not is_last or (kind_of(case) is Opening and texts[-1][-1:] != "\n")
        passage = read_passage(part, view, ends_in_prompt)
        if is_last:
            passage = replace(passage, rivals=case.rivals)
        found = find_difference(passage, text, lambda: answers_of(problem), [*typed, *case.args])
        texts[number] = as_far_as_it_fits(part, text, view)
        misses.append(miss_of(found, texts[: number + 1], said[: number + 1]))
    if len(said) < len(parts):
        misses.append(Miss(Failure("ended before it had read all of the input", id="ended_early")))

    return worst(misses), (texts, said)


def miss_of(found: Difference, expected: list[str], said: list[str]) -> Miss:
    """Return the miss for what was found in the last of these pieces of output."""
    wanted, got = (side[-1].split("\n") for side in (expected, said))
    wanted_row, row = min(found.row, len(wanted) - 1), found.row
    if found.kind in ("wrong", "rival", "wording"):  # Extra lines may have moved it down
        filled = [number for number, line in enumerate(wanted) if line.strip()]
        wanted_row = filled[found.matched] if found.matched < len(filled) else len(wanted) - 1
    if colors.LEFT_ON in said[-1] and found.kind not in ("wrong", "rival"):
        found = replace(found, kind="wrong")
        wanted_row = row = said[-1][: common_length(expected[-1], said[-1])].count("\n")
    failure = FAILURES.get(found.kind, BADLY_PRESENTED)
    above = [sum(piece.count("\n") + 1 for piece in side[:-1]) for side in (expected, said)]
    return Miss(
        failure,
        place=(len(said) - 1, row),
        rows=None if failure is BADLY_PRESENTED else (above[0] + wanted_row, above[1] + row),
        slip=found.kind if failure.credit else "",
        wanted=wanted[wanted_row],
        got=got[row],
    )


def as_far_as_it_fits(pieces: list[str | Free], said: str, view: View) -> str:
    """Return the text of pieces, with said's own lines where they may vary and are in order."""
    expected = ""
    for piece in pieces:
        text = view(text_of(piece))
        if isinstance(piece, Free) and text.endswith("\n") and said.startswith(expected):
            lines = said.removeprefix(expected).split("\n")[: text.count("\n")]
            own = "\n".join(lines) + "\n"
            text = own if re.fullmatch(piece.pattern, own) else text
        expected += text
    return expected


def answer_of(problem: Problem, case: Case) -> Line | None:
    """Return the last line of a run, if it is one that must be there."""
    due = read_passage(split_talk(case.talk)[-1], view_of(problem), False).due
    return due[-1] if due and isinstance(due[-1], Line) else None


def answers_of(problem: Problem) -> Iterator[Line]:
    """Yield the last line of each run of problem: the answers that a program chooses from."""
    for case in cases_of(problem):
        if kind_of(case) not in (Calls, Refusal) and (answer := answer_of(problem, case)):
            yield answer
