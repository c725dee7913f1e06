"""Say what stopped a process that did not come to an end of its own."""

import re
import signal
from dataclasses import replace

from ...model import Failure
from ..process.outcome import Outcome
from ..process.streams import OUTPUT_BYTES
from ..shared.text import brief

LINE_IN_PYTHONS_MESSAGE = re.compile(r",? (at |on )?line \d+")


def find_accident(outcome: Outcome) -> Failure | None:
    message = brief(outcome.message)
    at = f" at line {outcome.where[1]} of {brief(outcome.where[0])}" if outcome.where else ""
    failure = describe(outcome, message, at)
    anywhere = describe(outcome, LINE_IN_PYTHONS_MESSAGE.sub("", message), at="")
    return replace(failure, seen=anywhere.rationale) if failure and anywhere else None


def describe(outcome: Outcome, message: str, at: str) -> Failure | None:
    match outcome.accident:
        case "timeout":
            return Failure(f"timed out, still running{at}", timed_out=True, id="timeout")
        case "flood":
            rationale = f"printed too much output (over {OUTPUT_BYTES // 1024} KB){at}"
            return Failure(rationale, id="flood")
        case "disk":
            return Failure(f"wrote too much to files{at}", id="disk")
        case "waiting":
            return Failure(f"is waiting for more input{at}", id="waiting")
        case "undefined":
            return Failure(f"has no function named {message}", id="undefined")
        case "syntax":
            return Failure(f"has a syntax error{at}: {message}", id="syntax")
        case "exception" if message == "ModuleNotFoundError: No module named 'cs50'":
            return Failure(f"cs50 is not installed, and is imported{at}", id="no_cs50")
        case "exception" if message == "MemoryError":
            return Failure(f"ran out of memory{at}: MemoryError", id="memory")
        case "exception":
            return Failure(f"crashed with an exception{at}: {message}", id="crash")
    if outcome.status < 0:
        rationale = f"crashed, killed by a signal: {signal.strsignal(-outcome.status)}"
        return Failure(rationale, id="killed")
    return None
