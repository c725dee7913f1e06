"""Run a case in a scratch folder and a capped process, and again if anything else interfered."""

import errno
import os
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from ..model import Call, CannotCheck, Case
from .process import confinement, proof
from .process.outcome import Outcome, collect, split_notes
from .process.requests import Order, Submission, opens_with_cs50
from .process.scratch import Scratch
from .process.starting import Cleaner, Forked, Spawned, WarmInterpreter
from .process.streams import OUTPUT_BYTES, Streams
from .process.supervision import Ending, supervise
from .process.turns import Turns

TIMEOUT = 2.0
CAN_FORK = hasattr(os, "fork")
RETRY_PAUSES = (0, 0.3)
HELD_UP = 1.5  # A case that takes so many times its limit had to share its processor
KILLED = -9  # The status that the system gives when it is short of memory

# How the messages begin of exceptions that may be down to the machine
NO_ROOM = (f"OSError: [Errno {errno.ENOSPC}]", f"OSError: [Errno {errno.EDQUOT}]")
SHORTAGES = (f"OSError: [Errno {errno.ENFILE}]", f"BlockingIOError: [Errno {errno.EAGAIN}]")

turns = Turns()
proving = threading.Lock()
proved = threading.Event()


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
        self.servers: dict[tuple[bool, bool], WarmInterpreter] = {}
        self.is_confined = True  # Where that is in use
        self.cleaner: Cleaner | None = None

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
        if self.cleaner:
            self.cleaner.close()
        self.submission = self.scratch = self.cleaner = None

    def run(
        self,
        script: str,
        files: Mapping[str, bytes],
        case: Case | None,
        *,
        timeout: float | None = None,
        watch: bool = False,
        stand_ins: Sequence[Call] = (),
        probes: dict[int, list[str]] | None = None,
    ) -> Outcome:
        """Run case on script, one of files. With no case, only compile the script.

        The stand_ins answer in place of the script's helpers. A watched run gathers evidence:
        probes has, for each line to follow, the expressions whose values are wanted there.
        Raises CannotCheck if the checker itself is in trouble.
        """
        if not proved.is_set():
            self.prove_confinement(opens_with_cs50(script, files))
        order = Order(case, timeout or self.timeout, stand_ins, (probes or {}) if watch else None)
        with suppress(OSError), turns.together():
            started = time.monotonic()
            outcome, is_doubtful = self.attempt(script, files, order)
            was_held_up = time.monotonic() - started > HELD_UP * order.seconds
            is_timeout = outcome.accident == "timeout" and order.seconds == self.timeout
            if not (is_doubtful or (is_timeout and was_held_up)):
                return outcome

        # What happens with no classmate running is the program's own doing
        for pause in RETRY_PAUSES:
            try:
                with turns.alone():
                    time.sleep(pause)
                    return self.attempt(script, files, order)[0]
            except OSError as error:
                cause = error.strerror or str(error)
        raise CannotCheck(f"the checker could not run {script}: {cause}")

    def prove_confinement(self, with_cs50: bool) -> None:
        """Give it up, before any work has run, if a right program does better without it."""
        with proving:
            if confinement.is_in_use() and not proved.is_set():
                confined = self.try_proof(with_cs50)
                if confined < proof.PERFECT:
                    self.close()
                    self.is_confined = False
                    try:
                        if self.try_proof(with_cs50) > confined:
                            confinement.give_up(confinement.DOES_NOT_WORK)
                    finally:
                        self.close()
                        self.is_confined = True
            proved.set()

    def try_proof(self, with_cs50: bool) -> int:
        """Return how far the right program gets."""
        order = Order(proof.CASE, proof.SECONDS, (), None)
        with suppress(OSError):
            return proof.progress(self.attempt(proof.SCRIPT, proof.files(with_cs50), order)[0])
        return 0

    def attempt(
        self, script: str, files: Mapping[str, bytes], order: Order
    ) -> tuple[Outcome, bool]:
        """Return the outcome, and whether a classmate may have had a hand in it.

        Raises OSError if there is no outcome that the student can be held to.
        """
        try:
            scratch = self.scratch = self.scratch or Scratch()
            submission = self.submission
            if not submission or (submission.script, submission.files) != (script, files):
                submission = self.submission = Submission(script, files)
            scratch.lay_out(*submission.files_for(order))
            outcome = self.execute(scratch, submission, order)
            for name in order.case.writes if order.case else ():
                if (data := scratch.read(name)) is not None:
                    outcome.written[name] = data.decode(errors="backslashreplace")
            return outcome, review(outcome, scratch)
        except BaseException:
            self.close()
            raise

    def execute(self, scratch: Scratch, submission: Submission, order: Order) -> Outcome:
        with closing(Streams(order.typed(), submission.request(order))) as streams:
            with closing(self.start(scratch, submission, streams)) as process:
                ending = supervise(process, streams, scratch, order.seconds, self.cancelled)
            notes = split_notes(streams.read_notes())
            stdout, stderr = streams.read_output()
        outcome = collect(notes, stdout, stderr, ending.status, order.calls)
        if len(stdout) + len(stderr) > OUTPUT_BYTES:
            ending.cap = "flood"
        if not notes and not ending.cap:
            last_line = outcome.stderr.strip().rpartition("\n")[2]
            cause = last_line or f"exit status {outcome.status}"
            raise ChildProcessError(f"Python did not start ({cause})")
        submission.keep_code(order, notes)
        apply_caps(outcome, ending, order.seconds)
        return outcome

    def start(self, scratch: Scratch, submission: Submission, streams: Streams) -> Forked | Spawned:
        hidden = self.hidden if self.is_confined and confinement.is_in_use() else None
        place = (scratch.home, hidden, ["/dev/shm"] if submission.shares_memory else [])
        if not self.fork:
            self.cleaner = self.cleaner or Cleaner(scratch.root)
            return Spawned(place, streams, self.cleaner)
        kind = submission.opens_with_cs50, submission.shares_memory
        if kind not in self.servers:
            self.servers[kind] = WarmInterpreter(place, submission.opens_with_cs50)
        elif self.servers[kind].poll() is not None:
            raise ChildProcessError("the interpreter that runs the cases ended")
        return Forked(self.servers[kind], streams)


def apply_caps(outcome: Outcome, ending: Ending, timeout: float) -> None:
    """Give outcome the time that it used, and the accident of a cap that it passed."""
    seconds = max(outcome.seconds, ending.seconds)
    outcome.seconds = min(seconds, timeout)
    if ending.cap == "memory":
        outcome.accident, outcome.message = "exception", "MemoryError"
    elif ending.cap or seconds > timeout:
        outcome.accident, outcome.message = ending.cap or "timeout", ""


def review(outcome: Outcome, scratch: Scratch) -> bool:
    """Look over the folder after a run, tidy it, and return whether outcome is in doubt."""
    if scratch.is_gone():
        raise FileNotFoundError("its scratch folder was deleted while it ran")
    survey = scratch.look()
    if scratch.is_overfull(survey) or outcome.accident == "disk":
        outcome.accident, outcome.message = "disk", ""
        scratch.clear()
        return False
    if scratch.is_disk_full() or outcome.message.startswith(NO_ROOM):
        raise OSError(f"the disk that holds {os.path.dirname(scratch.root)} is full")
    if survey != scratch.laid_out:
        scratch.clear()
    is_short = outcome.status == KILLED or outcome.message.startswith(SHORTAGES)
    return is_short or scratch.lacks_files(survey)
