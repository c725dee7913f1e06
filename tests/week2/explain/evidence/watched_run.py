"""What is known of one failure: the case, the script, and a second run that was watched."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...engine.judging.colors import SGR
from ...engine.judging.judge import Miss, find_miss
from ...engine.judging.trial import Trial
from ...engine.process.outcome import Outcome
from ...engine.process.tracer import MOST_STEPS, RAISED
from ...engine.shared.text import common_length
from ...model import Call, Case, cases_of
from .script import Script, span
from .trace import Step, call_of, head, read_steps, within

ENDLESS = ("timeout", "flood", "memory", "disk")
MOST_SOURCES = 12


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
    script, limit = trial.problem.script, trial.short_limit
    stand_ins = [call for call in case.helpers if call.function in trial.mended]
    return trial.runner.run(
        script,
        files or trial.files,
        case,
        timeout=limit,
        watch=True,
        stand_ins=stand_ins,
        probes=probes,
    )


def is_alike(one: Miss, other: Miss | None) -> bool:
    """Return whether two failures are of one kind."""

    def kind(miss: Miss) -> object:
        name = "endless" if miss.failure.id in ENDLESS else miss.failure.id
        return name, miss.slip, miss.got is None, miss.argument

    return other is not None and kind(one) == kind(other)


class Evidence:
    """A watched run of a case that the submission fails. Of calls, the last is the one."""

    def __init__(
        self, trial: Trial, script: Script, case: Case, miss: Miss, probes: dict[int, list[str]]
    ) -> None:
        self.trial, self.script, self.case, self.miss = trial, script, case, miss
        self.id, self.probes = miss.failure.id, probes
        self.call: Call | None = case.calls[-1] if case.calls else None
        self.outcome = watch(trial, case, probes=probes)

        # A run that goes another way the second time, as with random numbers, shows nothing
        self.again = again = find_miss(trial.problem, case, self.outcome)
        is_repeated = is_alike(miss, again) and again is not None and again.got == miss.got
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
        lines = said[piece].split("\n")
        start = sum(map(len, said[:piece])) + sum(len(line) + 1 for line in lines[:row])
        stop = min(start + len("".join(lines[row : row + 1])) + 1, sum(map(len, said[: piece + 1])))

        if not self.miss.slip:
            start = min(start + self.right_length("".join(lines[row : row + 1])), stop - 1)

        writes = []
        offset = 0
        for write in self.writes:
            if offset < stop and offset + len(write[0]) > start:
                writes.append(write)
            offset += len(write[0])
        return writes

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
            steps = [step for step in self.steps if step.earlier[-1].returned in ("", RAISED)]
        elif self.call:
            steps = [step for step in self.steps if not step.caller]
        else:
            steps = [step for step in self.steps if step.line in self.script.own]
        return steps[-1] if steps else None

    @cached_property
    def sources(self) -> list[int]:
        """Return the line of the last step, and those that made its values, the nearest first."""
        found = [self.last_step] if self.last_step else []
        for step in found:
            nodes = [step.failed] if step.failed else head(step.statement)
            found += [maker for maker, _ in self.makers(step, nodes) if maker not in found]
            del found[MOST_SOURCES:]
        return [step.line for step in found]

    def makers(self, step: Step, nodes: list[ast.expr]) -> Iterator[tuple[Step, str]]:
        """Yield the step that last set each variable in nodes, or that returned each call."""
        parameters = self.script.parameters(self.script.function_at(step.line))
        for node in within([part for one in nodes for part in decisive(step, one)]):
            if isinstance(node, ast.Call) and ast.unparse(node) in step.results:
                yield step.results[ast.unparse(node)], ""
            if not isinstance(node, ast.Name) or isinstance(getattr(node, "ctx", 0), ast.Store):
                continue
            # A helper that passes its checks only hands on what it was given
            is_handed_on = node.id in parameters and not self.is_suspect(step.line)
            setters = [] if is_handed_on else (one for one in step.before() if sets(one, node.id))
            if maker := next(iter(setters), None):
                yield maker, node.id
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

    def is_suspect(self, line: int) -> bool:
        """Return whether line is the student's, and not in a function that passes its checks."""
        function = self.script.function_at(line)
        if function in self.trial.mended:
            return False
        cases = self.trial.helper_cases(function)
        return line in self.script.own and (not cases or any(map(self.trial.miss, cases)))

    @cached_property
    def stopped_at(self) -> int | None:
        """Return the student's line at which the run stopped, or whose value led there."""
        lines = [*self.stack[:1], *self.sources, *self.stack]
        return next(filter(self.is_suspect, lines), None) if self.stack else None

    @cached_property
    def endless_loop(self) -> ast.For | ast.While | None:
        """Return the student's loop that the run was stopped in, and that never got to its end."""
        loops = [
            loop
            for loop in self.script.statements.values()
            if isinstance(loop, ast.For | ast.While) and loop.lineno in self.script.written
            if any(line in span(loop) for line in self.stack)
        ]

        # An inner loop that comes to its end starts about as often as the outer one turns
        def turns_for_each_start(loop: ast.For | ast.While) -> float:
            outer = self.script.loop_around(loop)
            starts = self.counts.get(outer.lineno, 1) if outer else 1
            return self.counts.get(loop.lineno, 0) / starts

        return max(loops, key=turns_for_each_start, default=None)


def decisive(step: Step, node: ast.expr) -> list[ast.expr]:
    """Return the operand that made an `and` False or an `or` True, or else node."""
    if not isinstance(node, ast.BoolOp):
        return [node]
    settling = ("True",) if isinstance(node.op, ast.Or) else ("False", "0")
    return [one for one in node.values if step.value(one) in settling][:1]


def sets(step: Step, name: str) -> bool:
    """Return whether step changed a variable, or stored again what it already held."""
    stored = [node for node in within(head(step.statement)) if isinstance(node, ast.Name)]
    is_stored = any(node.id == name and isinstance(node.ctx, ast.Store) for node in stored)
    return name in step.made or (is_stored and not isinstance(step.statement, ast.For))
