"""What is known of one failure: the case, the script, and a second run that was watched."""

import ast
from dataclasses import dataclass, replace
from functools import cached_property

from ...engine.judging.judge import Miss
from ...engine.judging.trial import Trial
from ...engine.runner import Outcome
from ...model import Call, Case, cases_of
from .script import TOP, Script, assigned_in, names_in


@dataclass(frozen=True)
class Cause:
    """Why a check failed. The summary completes "14 students ..."."""

    id: str
    summary: str
    hint: str
    line: int | None = None


@dataclass(frozen=True)
class Frame:
    """A function at a line, with its variables as Python writes them."""

    function: str
    line: int
    values: dict[str, str]
    returned: str = ""


class Evidence:
    """The evidence on case, which trial's submission fails in that step."""

    def __init__(self, trial: Trial, script: Script, case: Case, miss: Miss, step: int) -> None:
        self.trial, self.script, self.case, self.miss, self.step = trial, script, case, miss, step
        self.id = miss.failure.id
        self.outcome = trial.outcome(case)
        self.call: Call | None = None if miss.call is None else case.calls[miss.call]

    def rerun(self, case: Case, files: dict[str, bytes] | None = None) -> Outcome:
        trial = self.trial
        return trial.runner.run(
            trial.problem.script, files or trial.files, case, timeout=trial.short_limit, watch=True
        )

    @cached_property
    def watched(self) -> Outcome:
        """Return the second run. Of calls, its notes cover the one that failed."""
        if self.miss.call is None:
            return self.rerun(self.case)
        return self.rerun(replace(self.case, calls=self.case.calls[: self.miss.call + 1]))

    @cached_property
    def counts(self) -> dict[int, int]:
        """Return how often each line ran."""
        return dict(self.watched.seen.get("counts", {}))

    @cached_property
    def stack(self) -> list[Frame]:
        """Return where the run crashed, exited or was stopped, the innermost function first."""
        return [Frame(*frame) for frame in self.watched.seen.get("stack", [])]

    @cached_property
    def returns(self) -> dict[str, Frame]:
        """Return how each function last returned."""
        return {
            function: Frame(function, self.return_line(line), values, returned)
            for function, (line, returned, values) in self.watched.seen.get("returns", {}).items()
        }

    def return_line(self, line: int) -> int:
        """Return the line of a return, which Python gives as that of a with around it."""
        blocks = [node for node in self.script.nodes_at(line) if isinstance(node, ast.With)]
        returns = [
            node for block in blocks for node in ast.walk(block) if isinstance(node, ast.Return)
        ]
        return max((node.lineno for node in returns if node.lineno in self.counts), default=line)

    @cached_property
    def writes(self) -> list[tuple[str, list[int]]]:
        """Return each piece of output, with the lines that led to it, the innermost first."""
        return list(self.watched.seen.get("writes", []))

    @cached_property
    def wrong_writes(self) -> list[int]:
        """Return the indexes of the writes that make up the first wrong line of output."""
        if self.miss.place is None:
            return []
        piece, row = self.miss.place
        said = self.watched.exchanges[-1].said
        if piece >= len(said) or not "".join(said).startswith("".join(t for t, _ in self.writes)):
            return []
        lines = said[piece].split("\n")
        start = sum(map(len, said[:piece])) + sum(len(line) + 1 for line in lines[:row])
        stop = min(start + len("".join(lines[row : row + 1])) + 1, sum(map(len, said[: piece + 1])))

        indexes = []
        offset = 0
        for index, (text, _) in enumerate(self.writes):
            if offset < stop and offset + len(text) > start:
                indexes.append(index)
            offset += len(text)
        return indexes

    @cached_property
    def printers(self) -> list[int]:
        """Return the student's lines that printed the first wrong line of output."""
        lines = [self.own_line(self.writes[index][1]) for index in self.wrong_writes]
        return list(dict.fromkeys(filter(None, lines)))

    @cached_property
    def ran_before(self) -> set[int]:
        """Return the lines that had run by the time that the failure showed."""
        last = max(self.wrong_writes, default=len(self.writes))
        return {line for line, at in self.watched.seen.get("firsts", {}).items() if at <= last}

    @cached_property
    def ran_when_good(self) -> set[int]:
        """Return the lines of a run that should be refused nothing."""
        cases = cases_of(self.trial.problem)
        good = [case for case in cases if not case.calls and not case.status]
        return set(self.rerun(good[0]).seen.get("counts", {})) if good else set()

    def own_line(self, lines: list[int]) -> int | None:
        """Return the first of lines that the student wrote."""
        for group in (self.script.own, self.script.written):
            for line in lines:
                if line in group:
                    return line
        return None

    def is_cleared(self, function: str) -> bool:
        """Return whether function has checks of its own, and passes them."""
        cases = self.trial.helper_cases(function)
        return bool(cases) and not any(map(self.trial.miss, cases))

    @cached_property
    def suspects(self) -> list[int]:
        """Return the written lines that may have had a part in the failure, the likeliest first."""
        script = self.script
        ran = {script.function_at(line) for line in self.counts} | {TOP}
        functions = {function for function in ran if not self.is_cleared(function)}
        lines = [line for line in script.written if script.function_at(line) in functions]
        own = [line for line in lines if line in script.own and script.function_at(line) != TOP]
        if own:  # What differs in the given functions may only be from an older starter
            lines = [line for line in lines if line in script.own]
        return sorted(
            lines,
            key=lambda line: (line not in own, line not in self.printers, line not in self.counts),
        )

    @cached_property
    def stopped_at(self) -> int | None:
        """Return the student's line at which the run stopped, or which led to where it did."""
        for frame in self.stack:
            if frame.line in self.script.own and frame.line in self.suspects:
                return frame.line
        for frame in self.stack:
            line = None if self.is_cleared(frame.function) else self.origin_of_values(frame)
            if line:
                return line
        return self.own_line([frame.line for frame in self.stack])

    def origin_of_values(self, frame: Frame) -> int | None:
        """Return the student's last line to assign a name that the given line of frame uses."""
        script = self.script
        used = {name for node in script.nodes_at(frame.line)[:1] for name in names_in(header(node))}
        lines = [
            name.lineno
            for name in assigned_in(script.functions.get(frame.function, script.tree))
            if name.id in used and name.lineno in script.own and name.lineno in self.counts
        ]
        return max((line for line in lines if line < frame.line), default=None)


def header(node: ast.AST) -> ast.AST:
    """Return a statement without the block that it leads."""
    match node:
        case ast.If(test=test) | ast.While(test=test):
            return test
        case ast.For(iter=items):
            return items
    return node
