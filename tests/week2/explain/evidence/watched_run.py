"""What is known of one failure: the case, the script, and a second run that was watched."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from ...engine.judging.colors import SGR
from ...engine.judging.judge import Miss, find_miss
from ...engine.judging.trial import Trial
from ...engine.process.outcome import Outcome
from ...engine.process.tracer import MOST_STEPS, RAISED
from ...engine.shared.text import common_length
from ...model import Call, Case, cases_of
from .script import Script
from .trace import Clue, Step, call_of, head, make_probes, read_steps, trace_back, within

ENDLESS = ("timeout", "flood", "memory", "disk")


@dataclass(frozen=True)
class Cause:
    """Why a check failed. The summary completes "14 students ...", if the cause is known."""

    id: str
    summary: str
    hint: str
    line: int | None = None
    account: str = ""  # What the script's lines did, in order


def watch(
    trial: Trial,
    case: Case,
    files: Mapping[str, bytes] | None = None,
    probes: dict[int, list[str]] | None = None,
) -> Outcome:
    """Run case under the tracer, which also ends an endless loop at once."""
    script, files, limit = trial.problem.script, files or trial.files, trial.short_limit
    mended = [call for call in case.helpers if call.function in trial.mended]
    return trial.runner.run(
        script, files, case, timeout=limit, watch=True, stand_ins=mended, probes=probes
    )


def symptom(miss: Miss) -> object:
    """Return what is equal in failures of one kind."""
    name = "endless" if miss.failure.id in ENDLESS else miss.failure.id
    return name, miss.slip, miss.got is None, miss.argument


class Evidence:
    """A watched run of a case that the submission fails. Of calls, the last is the one."""

    def __init__(self, trial: Trial, script: Script, case: Case, miss: Miss, follow: bool) -> None:
        """Only a run that is followed has steps."""
        self.trial, self.script, self.case, self.miss = trial, script, case, miss
        self.id, self.probes = miss.failure.id, make_probes(script) if follow else {}
        self.call: Call | None = case.calls[-1] if case.calls else None
        self.outcome = watch(trial, case, probes=self.probes)

        # A run that goes another way the second time, as with random numbers, shows nothing
        self.again = again = find_miss(trial.problem, case, self.outcome)
        is_repeated = again and (symptom(again), again.got) == (symptom(miss), miss.got)
        seen = self.outcome.seen if is_repeated else {}
        self.counts: dict[int, int] = seen.get("counts", {})  # How often each line ran
        self.stack: list[int] = seen.get("stack", [])  # Where it stopped, the innermost first
        self.returns: dict[str, tuple[int, str]] = seen.get("returns", {})  # Each line and value
        self.writes: list[tuple[str, list[int], int]] = seen.get("writes", [])
        self.steps = [] if self.id == "undefined" else read_steps(script, seen.get("steps", []))
        self.is_cut = len(seen.get("steps", [])) >= MOST_STEPS

    @property
    def has_result(self) -> bool:
        """Return whether what is wrong is a value or a line that can be shown as plain text."""
        miss = self.miss
        is_colored = any(mark in repr([miss.wanted, miss.got]) for mark in ("</", "\\x1b"))
        return miss.wanted is not None and not is_colored and not miss.slip

    @cached_property
    def wrong_writes(self) -> list[tuple[str, list[int], int]]:
        """Return the writes that make up the first wrong line of output."""
        if self.miss.place is None:
            return []
        piece, row = self.miss.place
        said = self.outcome.exchanges[-1].said
        written = "".join(text for text, _, _ in self.writes)
        if piece >= len(said) or not "".join(said).startswith(written):
            return []
        rows = said[piece].split("\n")
        line = "".join(rows[row : row + 1])
        start = len("".join(said[:piece])) + sum(len(above) + 1 for above in rows[:row])
        stop = min(start + len(line) + 1, len("".join(said[: piece + 1])))
        if not self.miss.slip:
            start = min(start + self.right_length(line), stop - 1)
        ends = accumulate(len(text) for text, _, _ in self.writes)
        pairs = zip(self.writes, ends, strict=True)
        return [write for write, end in pairs if start < end < stop + len(write[0])]

    def right_length(self, line: str) -> int:
        """Return how much of line, with its color codes, comes before its first wrong character."""
        got = str(self.miss.got)
        right = got[: common_length(str(self.miss.wanted), got)]
        if not self.trial.problem.colored:
            return len(right)
        shown = len(re.sub(r"<[^>]*>?", "", right))
        found = re.match(rf"(?:(?:{SGR.pattern})*[^\x1b]){{{shown}}}(?:{SGR.pattern})*", line)
        return found.end() if found else 0

    @cached_property
    def printer(self) -> int | None:
        """Return the student's line that printed the first wrong line of output."""
        return self.own_line([line for _, lines, _ in self.wrong_writes for line in lines])

    @cached_property
    def last_step(self) -> Step | None:
        """Return the step at which the failure showed."""
        if self.is_cut:
            return None
        if self.wrong_writes:
            _, lines, time = max(
                self.wrong_writes, key=lambda write: write[1][0] in self.script.own
            )
            steps = [step for step in self.steps if step.time < time and step.line in lines]
        elif self.stack:
            steps = [step for step in self.steps if step.call[-1].returned in ("", RAISED)]
        elif self.call:
            steps = [step for step in self.steps if not step.caller]
        else:
            steps = [step for step in self.steps if step.line in self.script.own]
        return steps[-1] if steps else None

    @cached_property
    def sources(self) -> list[int]:
        """Return the line of the last step, and those that made its values, the nearest first."""

        def reasons(clue: Clue) -> Iterator[Clue]:
            failed = clue.step.failed
            return self.makers(clue.step, [failed] if failed else head(clue.step.statement))

        first = [Clue(self.last_step)] if self.last_step else []
        return [step.line for step, _ in trace_back(first, reasons)]

    def makers(self, step: Step, nodes: list[ast.expr]) -> Iterator[Clue]:
        """Yield the step that last set each variable in nodes, or that returned each call."""
        parameters = self.script.parameters(self.script.function_at(step.line))
        others = [one for one in reversed(step.before) if one.line != step.line]
        for node in within([part for one in nodes for part in decisive(step, one)]):
            if isinstance(node, ast.Call) and ast.unparse(node) in step.results:
                yield Clue(step.results[ast.unparse(node)])
            if not isinstance(node, ast.Name) or isinstance(getattr(node, "ctx", 0), ast.Store):
                continue
            # A helper that passes its checks only hands on what it was given
            is_handed_on = node.id in parameters and step.line not in self.suspects
            maker = next((one for one in others if sets(one, node.id)), None)
            if maker and not is_handed_on:
                yield Clue(maker, node.id)
            elif step.caller and node.id in parameters and (call := call_of(self.script, step)):
                place = parameters.index(node.id)
                yield from self.makers(step.caller, call.args[place : place + 1])

    @cached_property
    def parameter(self) -> str:
        """Return the name of the argument that is wrong after the call."""
        index = self.miss.argument
        if index is None or self.call is None:
            return ""
        return "".join(self.script.parameters(self.call.function)[index : index + 1])

    @cached_property
    def good_run(self) -> dict[str, Any]:
        """Return the tracer's notes on a run that should be refused nothing."""
        good = [case for case in cases_of(self.trial.problem) if not case.calls and not case.status]
        return watch(self.trial, good[0], probes=self.probes).seen if good else {}

    def own_line(self, lines: list[int]) -> int | None:
        """Return the first of lines that the student wrote."""
        groups = (self.script.own, self.script.written)
        return next((line for group in groups for line in lines if line in group), None)

    @cached_property
    def suspects(self) -> set[int]:
        """Return the student's lines, but for those in a function that passes its checks."""
        trial, script = self.trial, self.script
        right = set(trial.mended)
        for function in set(map(script.function_at, script.own)) - right:
            cases = trial.helper_cases(function)
            if cases and not any(map(trial.miss, cases)):
                right.add(function)
        return {line for line in script.own if script.function_at(line) not in right}

    @cached_property
    def stopped_at(self) -> int | None:
        """Return the student's line at which the run stopped, or whose value led there."""
        lines = [*self.stack[:1], *self.sources, *self.stack] if self.stack else []
        return next((line for line in lines if line in self.suspects), None)

    @property
    def culprit(self) -> int | None:
        """Return the line that is to blame for a crash, or whose value made other code exit."""
        is_handed_on = self.stopped_at not in self.stack and not self.outcome.accident
        return self.stopped_at if self.id == "crash" or is_handed_on else None


def decisive(step: Step, node: ast.expr) -> list[ast.expr]:
    """Return the operand that made an `and` False or an `or` True, or else node."""
    if not isinstance(node, ast.BoolOp):
        return [node]
    settling = ("True",) if isinstance(node.op, ast.Or) else ("False", "0")
    return [one for one in node.values if step.value(one) in settling][:1]


def sets(step: Step, name: str) -> bool:
    """Return whether step changed a variable, or stored again what it already held."""
    nodes = [] if step.is_test else within(head(step.statement))
    stored = [one.id for one in nodes if isinstance(one, ast.Name) and type(one.ctx) is ast.Store]
    return name in step.made or name in stored
