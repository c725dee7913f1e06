"""Say what stopped a process that did not come to an end of its own."""

import re
import signal

from ...model import Failure
from ..process.outcome import Outcome
from ..process.streams import OUTPUT_BYTES
from ..shared.text import brief

# By the id of the failure
RATIONALES = {
    "timeout": "timed out, still running{at}",
    "flood": f"printed too much output (over {OUTPUT_BYTES // 1024} KB){{at}}",
    "disk": "wrote too much to files{at}",
    "waiting": "is waiting for more input{at}",
    "undefined": "has no function named {message}",
    "syntax": "has a syntax error{at}: {message}",
    "no_cs50": "cs50 is not installed, and is imported{at}",
    "memory": "ran out of memory{at}: {message}",
    "crash": "crashed with an exception{at}: {message}",
    "killed": "crashed, killed by a signal: {message}",
}
EXCEPTIONS = {"ModuleNotFoundError: No module named 'cs50'": "no_cs50", "MemoryError": "memory"}
LINE_IN_PYTHONS_MESSAGE = re.compile(r",? (at |on )?line \d+")


def find_accident(outcome: Outcome) -> Failure | None:
    kind, message = outcome.accident, brief(outcome.message)
    if kind == "exception":
        kind = EXCEPTIONS.get(message, "crash")
    elif not kind and outcome.status < 0:
        kind, message = "killed", str(signal.strsignal(-outcome.status))
    if not kind:
        return None
    at = f" at line {outcome.where[1]} of {brief(outcome.where[0])}" if outcome.where else ""
    rationale = RATIONALES[kind].format(at=at, message=message)
    seen = RATIONALES[kind].format(at="", message=LINE_IN_PYTHONS_MESSAGE.sub("", message))
    return Failure(rationale, timed_out=kind == "timeout", id=kind, seen=seen)
