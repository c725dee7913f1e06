"""Run a case in a scratch folder and a capped process, and again if anything else interfered."""

import errno
import os
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from ..model import Call, CannotCheck, Case
from . import confinement
from .outcome import Exchange, Outcome, collect, split_notes
from .processes import Forked, Janitor, Spawned, WarmInterpreter
from .scratch import Scratch
from .streams import OUTPUT_BYTES, Streams
from .submission import Order, Submission
from .supervision import Ending, supervise
from .turns import Turns

__all__ = ["CAN_FORK", "OUTPUT_BYTES", "TIMEOUT", "Exchange", "Outcome", "Runner"]

TIMEOUT = 2.0
CAN_FORK = hasattr(os, "fork")
RETRY_PAUSES = (0, 0.3)
KILLED = -9  # The status that the system gives when it is short of memory

# How Python begins the message of an error that is down to the machine
SHORTAGES = tuple(
    f"{type(OSError(number, '')).__name__}: [Errno {number}]"
    for number in (errno.ENOSPC, errno.EDQUOT, errno.ENFILE, errno.EAGAIN)
)

turns = Turns()


class Runner:
    """Runs cases one at a time: forked from a warm interpreter, or as plain subprocesses.

    Where the system can confine a case, it cannot read the hidden paths, nor this package.
    """

    def __init__(
        self, timeout: float = TIMEOUT, fork: bool = CAN_FORK, *, hidden: Sequence[Path] = ()
    ) -> None:
        self.timeout = timeout
        self.fork = fork
        self.hidden = [os.path.realpath(path) for path in hidden]
        self.cancelled = threading.Event()
        self.submission: Submission | None = None
        self.scratch: Scratch | None = None
        self.servers: dict[bool, WarmInterpreter] = {}
        self.janitor: Janitor | None = None

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the runner's processes and remove its folder. A later run starts afresh."""
        while self.servers:
            self.servers.popitem()[1].close()
        if self.scratch:
            self.scratch.close()
        if self.janitor:
            self.janitor.close()
        self.submission = self.scratch = self.janitor = None

    def run(
        self,
        script: str,
        files: Mapping[str, bytes],
        case: Case | None,
        *,
        timeout: float | None = None,
        watch: bool = False,
        stand_ins: Sequence[Call] = (),
    ) -> Outcome:
        """Run case on script, one of files. With no case, only compile the script.

        A watched run gathers evidence, and its stand_ins answer in place of the script's helpers.
        Raises CannotCheck if the checker itself is in trouble.
        """
        order = Order(case, timeout or self.timeout, stand_ins if watch else None)
        try:
            with turns.together():
                outcome, is_doubtful = self.attempt(script, files, order)
            if not is_doubtful:
                return outcome
        except OSError:
            self.close()

        # What happens with no classmate running is the program's own doing
        for pause in RETRY_PAUSES:
            with turns.alone():
                time.sleep(pause)
                try:
                    return self.attempt(script, files, order)[0]
                except OSError as error:
                    self.close()
                    cause = error.strerror or str(error)
        raise CannotCheck(f"the checker could not run {script}: {cause}")

    def attempt(
        self, script: str, files: Mapping[str, bytes], order: Order
    ) -> tuple[Outcome, bool]:
        """Return the outcome, and whether a classmate may have had a hand in it.

        Raises OSError if there is no outcome that the student can be held to.
        """
        scratch = self.scratch = self.scratch or Scratch()
        submission = self.submission
        if not submission or (submission.script, submission.files) != (script, files):
            submission = self.submission = Submission(script, files)
        scratch.lay_out(*submission.files_for(order))

        with Streams(order.typed(), submission.request(order)) as streams:
            try:
                with closing(self.start(scratch, submission, streams)) as process:
                    ending = supervise(process, streams, scratch, order.seconds, self.cancelled)
            except KeyboardInterrupt:
                self.close()
                raise
            notes = split_notes(streams.read_notes())
            outcome = collect(notes, *streams.read_output(), ending.status, order.calls)
            if streams.is_flooded():
                ending.cap = "flood"
        if not notes and not ending.cap:
            raise ChildProcessError(describe_false_start(outcome))
        submission.keep_code(order, notes)

        survey = scratch.look()
        if scratch.is_overfull(survey):
            ending.cap = ending.cap if ending.cap == "flood" else "disk"
        elif not os.path.isdir(scratch.home):
            raise FileNotFoundError("its scratch folder was deleted while it ran")
        elif scratch.is_disk_full():
            raise OSError(f"the disk that holds {os.path.dirname(scratch.root)} is full")
        if survey != scratch.laid_out:
            scratch.clear()

        apply_caps(outcome, ending, order.seconds)
        is_short = outcome.status == KILLED or outcome.message.startswith(SHORTAGES)
        return outcome, ending.cap != "disk" and (is_short or scratch.lacks_files(survey))

    def start(self, scratch: Scratch, submission: Submission, streams: Streams) -> Forked | Spawned:
        place = (scratch.home, self.hidden if confinement.landlock_version() else None)
        if not self.fork:
            self.janitor = self.janitor or Janitor(scratch.root)
            return Spawned(place, streams, self.janitor)
        with_cs50 = submission.opens_with_cs50
        if with_cs50 not in self.servers:
            self.servers[with_cs50] = WarmInterpreter(place, with_cs50)
        elif self.servers[with_cs50].poll() is not None:
            raise ChildProcessError("the interpreter that runs the cases ended")
        return Forked(self.servers[with_cs50], streams)


def describe_false_start(outcome: Outcome) -> str:
    last_line = outcome.stderr.strip().rpartition("\n")[2]
    return f"Python did not start ({last_line or f'exit status {outcome.status}'})"


def apply_caps(outcome: Outcome, ending: Ending, timeout: float) -> None:
    """Give outcome the time that it used, and the accident of a cap that it passed."""
    seconds = max(outcome.seconds, ending.seconds)
    outcome.seconds = min(seconds, timeout)
    if ending.cap == "memory":
        outcome.accident, outcome.message = "exception", "MemoryError"
    elif ending.cap or seconds > timeout:
        outcome.accident, outcome.message = ending.cap or "timeout", ""
