"""Put together what a process did, from its output and its notes, which it may have damaged."""

import marshal
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ...model import Call
from .child import MARK, plain

STOPS = ("timeout", "syntax", "exception", "waiting", "undefined")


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
                counts = seen.get("counts")  # The rest serves only hints, which may fail
                if isinstance(counts, dict) and all(isinstance(n, int) for n in counts.values()):
                    outcome.seen = seen
            case ("start", float(seconds)):
                started = seconds
            case ("end", float(seconds)):
                outcome.seconds = max(0.0, seconds - started)
    outcome.exchanges[-1].said.append(decode(stdout[position:]))
    return outcome


def decode(data: bytes) -> str:
    return data.decode(errors="backslashreplace").replace(os.linesep, "\n")
