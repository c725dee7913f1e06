"""Put together what a process did, from its output and its notes, which it may have damaged."""

import marshal
import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...model import Call
from .child import MARK, plain

STOPS = ("timeout", "syntax", "exception", "waiting", "undefined")

# The shape of what the tracer notes. See all_fit.
LINE = int | None
SEEN = {
    "counts": {LINE: int},
    "steps": [(int, int, {str: str}, {str: str})],
    "writes": [(str, [LINE], int)],
    "returns": {str: (LINE, str)},
    "stack": [int],
}


@dataclass
class Exchange:
    """A program's or a helper's output, cut at each line that it read, and what it returned."""

    said: list[str]
    returned: bool = False
    value: object = None
    args: list[object] = field(default_factory=list)
    raised: bool = False  # It came back with the exception that was due


@dataclass
class Outcome:
    """What a process did: the program's exchange, then one for each helper called.

    Accident is empty, or one of timeout, flood, disk, syntax, exception, waiting and undefined.
    """

    exchanges: list[Exchange]
    stderr: str
    status: int
    accident: str = ""
    message: str = ""
    where: tuple[str, int] | None = None
    seconds: float = 0  # Of the time limit, how much it used
    seen: dict[str, Any] = field(default_factory=dict)  # The tracer's notes on a watched run
    written: dict[str, str] = field(default_factory=dict)  # Those of the case's writes that exist


def split_notes(data: bytes) -> list[object]:
    """Return the notes in data. What a program wrote between them is passed over."""
    notes = []
    for piece in data.split(MARK)[1:]:
        with suppress(EOFError, ValueError, TypeError, MemoryError):
            notes.append(marshal.loads(piece))
    return notes


def collect(
    notes: list[object], stdout: bytes, stderr: bytes, status: int, calls: Sequence[Call]
) -> Outcome:
    """Return the outcome of a process that was to make calls. A note that is amiss is dropped."""
    outcome = Outcome([Exchange([])], decode(stderr), status)
    position = 0
    started = 0.0
    for note in notes:
        exchange = outcome.exchanges[-1]
        called = len(outcome.exchanges) - 1
        match note:
            case ("read" | "call" as event, int(offset)) if event == "read" or called < len(calls):
                offset = max(position, offset)
                exchange.said.append(decode(stdout[position:offset]))
                position = offset
                if event == "call":
                    outcome.exchanges.append(Exchange([]))
            case ("return" | "raise" as event, value, list(args)) if called:
                if len(args) == len(calls[called - 1].args):
                    exchange.returned, exchange.value = True, plain(value)
                    exchange.raised = event == "raise"
                    exchange.args = [plain(arg) for arg in args]
            case ("stop", kind, str(message), where) if kind in STOPS and not outcome.accident:
                outcome.accident, outcome.message = kind, message
                match where:
                    case (str(file), int(line)):
                        outcome.where = (file, line)
            case ("seen", dict(seen)):
                is_whole = all(all_fit([seen.get(key)], shape) for key, shape in SEEN.items())
                outcome.seen = seen if is_whole else {}
            case ("start", float(seconds)):
                started = seconds
            case ("end", float(seconds)):
                outcome.seconds = max(0.0, seconds - started)
    outcome.exchanges[-1].said.append(decode(stdout[position:]))
    return outcome


def all_fit(values: Collection[Any], shape: Any) -> bool:
    """Return whether values have shape: a type, or a tuple, [item] or {key: item} of shapes."""
    kind = type(shape) if isinstance(shape, tuple | list | dict) else shape
    if not all(issubclass(found, kind) for found in set(map(type, values))):
        return False
    if kind is dict:
        items = [item for value in values for item in value.items()]
        return all_fit(items, *shape.items())
    if kind is list:
        return all_fit([item for value in values for item in value], *shape)
    if kind is tuple:
        is_as_long = set(map(len, values)) <= {len(shape)}
        return is_as_long and all(map(all_fit, zip(*values, strict=True), shape))
    return True


def decode(data: bytes) -> str:
    return data.decode(errors="backslashreplace").replace(os.linesep, "\n")
