"""Follow a failed case line by line in a second run, inside its process, to gather evidence."""

import io
import re
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, suppress
from types import FrameType, FunctionType, ModuleType
from typing import Any, TextIO

# A run, or a call of a helper, that has executed this many lines is taken to be endless
MOST_LINES = 40_000
MOST_HELPER_LINES = 4000
MOST_WRITES = 1500
VALUE_CHARACTERS = 70
SIMPLE = (str, int, float, list, tuple, dict, set, range, type(None))


class LineTracer:
    """Takes notes on the script at path. They start afresh at each direct call of a helper."""

    def __init__(
        self, path: str, probes: dict[int, list[str]], halt: Callable[[FrameType], None]
    ) -> None:
        self.path, self.probes, self.halt = path, probes, halt
        self.executed = 0
        self.begin(MOST_LINES)

    def begin(self, lines: int) -> None:
        self.limit = self.executed + lines
        self.counts: Counter[int] = Counter()
        self.firsts: dict[int, int] = {}  # How many writes came before a line first ran
        self.returns: dict[str, tuple[int, object, dict[str, object]]] = {}
        self.writes: list[tuple[str, list[int]]] = []

    def start(self) -> None:
        sys.stdout = Tap(sys.stdout, self)
        sys.settrace(self.enter)

    def enter(self, frame: FrameType, _event: str, _value: object) -> Any:
        if frame.f_code.co_filename != self.path:
            return None
        is_module = frame.f_code.co_name == "<module>"
        if not self.own_frames(frame.f_back):
            self.begin(MOST_LINES if is_module else MOST_HELPER_LINES)
        return self.follow

    def follow(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "line":
            self.counts[frame.f_lineno] += 1
            self.firsts.setdefault(frame.f_lineno, len(self.writes))
            self.executed += 1
            if self.executed == self.limit:
                self.halt(frame)
        elif event == "return":
            self.returns[frame.f_code.co_name] = (frame.f_lineno, value, dict(frame.f_locals))
        return self.follow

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
        places = [(one, one.f_lineno) for one in self.own_frames(frame)]
        trace = error.__traceback__ if error else None
        while trace:
            if trace.tb_frame.f_code.co_filename == self.path:
                places.insert(0, (trace.tb_frame, trace.tb_lineno))
            trace = trace.tb_next
        return {
            "executed": self.executed,
            "counts": dict(self.counts),
            "firsts": self.firsts,
            "writes": self.writes,
            "returns": {
                function: (line, spell(value), spell_all(names))
                for function, (line, value, names) in self.returns.items()
            },
            "stack": [
                (one.f_code.co_name, line, spell_all({**one.f_globals, **one.f_locals}))
                for one, line in places[:12]
            ],
            "suggestion": suggest(error) if error else "",
        }


class Tap(io.TextIOBase):
    """Standard output that notes which lines of the script each piece came from."""

    def __init__(self, stream: TextIO, tracer: LineTracer) -> None:
        self.stream, self.tracer = stream, tracer

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)

    def flush(self) -> None:
        self.stream.flush()

    def write(self, text: str) -> int:
        written = self.stream.write(text)
        if text and len(self.tracer.writes) < MOST_WRITES:
            frames = self.tracer.own_frames(sys._getframe())[:6]
            self.tracer.writes.append((text[:500], [frame.f_lineno for frame in frames]))
        return written


def spell(value: object) -> str:
    """Return value as Python writes it, cut short. A stranger is named by its type."""
    if callable(value):
        return f"<function {getattr(value, '__name__', '')}>"
    with suppress(Exception):  # Too long a number, too deep a list, a student's own repr
        if isinstance(value, SIMPLE):
            text = repr(value[:VALUE_CHARACTERS] if isinstance(value, str | list) else value)
            text = re.sub(r"<(built-in method|built-in function) (\w+).*?>", r"<function \2>", text)
            return text if len(text) <= VALUE_CHARACTERS else text[: VALUE_CHARACTERS - 3] + "..."
    return f"<{type(value).__name__}>"


def spell_all(names: Mapping[str, object]) -> dict[str, str]:
    """Return the variables among names."""
    return {
        name: spell(value)
        for name, value in list(names.items())[-120:]
        if not name.startswith("__") and not isinstance(value, ModuleType | FunctionType | type)
    }


def suggest(error: BaseException) -> str:
    """Return Python's own "Did you mean", which it works out only when it prints an error."""
    shown = io.StringIO()
    if isinstance(error, NameError | AttributeError | ImportError):
        with suppress(Exception), redirect_stderr(shown):
            sys.__excepthook__(type(error), error, error.__traceback__)
    found = re.search(r"Did you (mean|forget).*\n\Z", shown.getvalue())
    return found[0].strip() if found else ""
