"""Follow a failed case line by line in a second run, inside its process, to gather evidence."""

import io
import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, TextIO

from .stand_ins import StandIns

# A run, or a call of a helper, that has executed this many lines is taken to be endless
MOST_LINES = 40_000
MOST_HELPER_LINES = 4000
MOST_STEPS = 1500
MOST_WRITES = 1500
VALUE_CHARACTERS = 70
SIMPLE = (str, int, float, list, tuple, dict, set, range, type(None))
STRANGER = re.compile(r"\((the (class|function|module)|an (empty )?object of type) [\w.]+\)")
RAISED = "!"  # In place of a value

# The number of a function's call, a line that is about to run in it, the variables that have
# changed since its last step, and the probes' values. Line 0 ends the call; "" is its result.
Step = tuple[int, int, dict[str, str], dict[str, str]]


class LineTracer:
    """Takes notes on the script at path. They start afresh at each direct call of a helper."""

    def __init__(
        self,
        path: str,
        probes: dict[int, list[str]],
        halt: Callable[[FrameType], None],
        stand_ins: StandIns,
    ) -> None:
        self.path, self.probes, self.halt, self.stand_ins = path, probes, halt, stand_ins
        self.executed = self.calls = 0
        self.begin(MOST_LINES)

    def begin(self, lines: int) -> None:
        self.limit = self.executed + lines
        self.counts: Counter[int] = Counter()
        self.steps: list[Step] = []
        self.returns: dict[str, tuple[int, str]] = {}
        self.writes: list[tuple[str, list[int], int]] = []

    def start(self) -> None:
        sys.stdout = Tap(sys.stdout, self)
        sys.settrace(self.enter)

    def enter(self, frame: FrameType, _event: str, _value: object) -> Any:
        if frame.f_code.co_filename != self.path:
            return None
        if not self.own_frames(frame.f_back):
            self.begin(MOST_LINES if frame.f_code.co_name == "<module>" else MOST_HELPER_LINES)
        self.calls += 1
        return Follower(self, frame.f_code.co_name)

    def own_frames(self, frame: FrameType | None) -> list[FrameType]:
        frames = []
        while frame:
            if frame.f_code.co_filename == self.path:
                frames.append(frame)
            frame = frame.f_back
        return frames

    def notes(self, frame: FrameType | None, error: BaseException | None) -> dict[str, object]:
        """Return the notes as plain data, when the run ends: at frame, with error, or by itself."""
        sys.settrace(None)
        stack = [one.f_lineno for one in self.own_frames(frame)]
        trace = error.__traceback__ if error else None
        while trace:
            if trace.tb_frame.f_code.co_filename == self.path:
                stack.insert(0, trace.tb_lineno)
            trace = trace.tb_next
        return {
            "counts": dict(self.counts),
            "steps": self.steps,
            "writes": self.writes,
            "returns": self.returns,
            "stack": [line for line in stack[:12] if line],
        }


class Follower:
    """Follows one call of one function."""

    def __init__(self, tracer: LineTracer, function: str) -> None:
        self.tracer, self.function, self.number = tracer, function, tracer.calls
        self.has_statements = function == "<module>" or not function.startswith("<")
        self.variables: dict[str, str] = {}
        self.line = 0  # Of its last step
        self.is_raising = False

    def __call__(self, frame: FrameType, event: str, value: object) -> "Follower":
        tracer, line = self.tracer, frame.f_lineno
        if event == "line":
            tracer.stand_ins.swap_helpers(frame.f_globals)
            tracer.counts[line] += 1
            tracer.executed += 1
            if tracer.executed == tracer.limit:
                tracer.halt(frame)
            if line in tracer.probes and line != self.line and self.has_statements:
                self.note(frame, line)
        elif event == "return":
            result = RAISED if self.is_raising and value is None else spell(value)
            if result != RAISED:
                tracer.returns[self.function] = (line, result)
            if self.line:
                self.note(frame, 0, result)
        is_end_of_loop = event == "exception" and value[0] is StopIteration  # type: ignore[index]
        self.is_raising = event == "exception" and not is_end_of_loop
        return self

    def note(self, frame: FrameType, line: int, result: str = "") -> None:
        if len(self.tracer.steps) >= MOST_STEPS:
            return
        outer = [name for name in frame.f_code.co_names if name in frame.f_globals]
        own = {name: frame.f_globals[name] for name in outer if not name.isupper()}
        own.update(frame.f_locals)
        before, self.variables = self.variables, spell_all(own)
        changed = {name: text for name, text in self.variables.items() if before.get(name) != text}
        values = {"": result}
        if line:
            names = {**frame.f_globals, **own}
            values = {probe: evaluate(probe, names) for probe in self.tracer.probes[line]}
        self.line = line
        self.tracer.steps.append((self.number, line, changed, values))


class Tap(io.TextIOBase):
    """Standard output that notes which lines of the script each piece came from, and when."""

    def __init__(self, stream: TextIO, tracer: LineTracer) -> None:
        self.stream, self.tracer = stream, tracer

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)

    def flush(self) -> None:
        self.stream.flush()

    def write(self, text: str) -> int:
        written = self.stream.write(text)
        if text and len(self.tracer.writes) < MOST_WRITES:
            lines = [frame.f_lineno for frame in self.tracer.own_frames(sys._getframe())[:6]]
            self.tracer.writes.append((text[:500], lines, len(self.tracer.steps)))
        return written


@cache
def compile_probe(probe: str) -> CodeType:
    return compile(probe, "<probe>", "eval")


def evaluate(probe: str, names: dict[str, object]) -> str:
    """Return the value of an expression that changes nothing, or nothing if it might."""
    code = compile_probe(probe)
    if any(hasattr(names.get(name), "__next__") for name in code.co_names):
        return ""
    try:
        return spell(eval(code, names))
    except Exception:
        return RAISED


class Stranger(str):
    """The words for a value that is not plain data. They are shown without quotes."""

    def __repr__(self) -> str:
        return self

    def __str__(self) -> str:
        return self


def words_for(value: object) -> str:
    """Return the words for a value that is not plain data, such as "(the function lower)"."""
    name = getattr(value, "__name__", None)
    if isinstance(name, str) and (callable(value) or isinstance(value, ModuleType)):
        kind = "class" if isinstance(value, type) else "function" if callable(value) else "module"
        return f"(the {kind} {name.strip('<>')})"
    return f"(an object of type {type(value).__name__})"


def spell(value: object) -> str:
    """Return value as Python writes it, cut short, or else the words for it."""
    if isinstance(value, Stranger):
        return value
    if isinstance(value, float):
        value = round(value, 6)
    with suppress(Exception):  # Too long a number, too deep a list, a student's own repr
        if isinstance(value, SIMPLE):
            text = repr(value[:VALUE_CHARACTERS] if isinstance(value, str | list) else value)
            if "<built-in" in text:
                text = re.sub(r"<built-in \w+ (\w+).*?>", r"(the function \1)", text)
            return text if len(text) <= VALUE_CHARACTERS else text[: VALUE_CHARACTERS - 3] + "..."
    return words_for(value)


def spell_all(names: dict[str, object]) -> dict[str, str]:
    """Return the variables among names."""
    return {
        name: spell(value)
        for name, value in list(names.items())[-40:]
        if not (name.startswith("__") or isinstance(value, (ModuleType, FunctionType, type)))
    }
