"""Run a case in a scratch folder and a capped process, and again if anything else interfered."""

import errno
import os
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from ..model import Call, CannotCheck, Case
from .process import confinement
from .process.child import Request
from .process.outcome import Outcome, collect, split_notes
from .process.requests import files_for, make_request, open_streams, opens_with_cs50, shares_memory
from .process.scratch import Scratch
from .process.starting import Cleaner, Forked, Spawned, WarmInterpreter, command
from .process.streams import OUTPUT_BYTES, Streams
from .process.supervision import supervise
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
        self.scratch: Scratch | None = None
        self.servers: dict[tuple[bool, bool], WarmInterpreter] = {}
        self.cleaner: Cleaner | None = None
        self.files: dict[str, bytes] = {}  # Those of the latest run
        self.codes: dict[tuple[str, ...], bytes] = {}  # Compiled from them, by script and helpers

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
        self.scratch = self.cleaner = None
        self.codes.clear()  # They hold the folder's path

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
        if files != self.files:
            self.files, self.codes = dict(files), {}
        seconds = timeout or self.timeout
        watched = (probes or {}) if watch else None
        request = make_request(script, files, case, seconds, stand_ins, watched)
        case = case or Case()
        with suppress(OSError), turns.together():
            started = time.monotonic()
            outcome, is_doubtful = self.attempt(request, case)
            was_held_up = time.monotonic() - started > HELD_UP * seconds
            is_timeout = outcome.accident == "timeout" and seconds == self.timeout
            if not (is_doubtful or (is_timeout and was_held_up)):
                return outcome

        # What happens with no classmate running is the program's own doing
        for pause in RETRY_PAUSES:
            try:
                with turns.alone():
                    time.sleep(pause)
                    return self.attempt(request, case)[0]
            except OSError as error:
                cause = error.strerror or str(error)
        raise CannotCheck(f"the checker could not run {script}: {cause}")

    def attempt(self, request: Request, case: Case) -> tuple[Outcome, bool]:
        """Return the outcome, and whether a classmate may have had a hand in it.

        Raises OSError if there is no outcome that the student can be held to.
        """
        try:
            scratch = self.scratch = self.scratch or Scratch()
            scratch.lay_out(*files_for(request.script, self.files, case))
            outcome = self.execute(scratch, request, case)
            for name in case.writes:
                if (data := scratch.read(name)) is not None:
                    outcome.written[name] = data.decode(errors="backslashreplace")
            return outcome, review(outcome, scratch)
        except BaseException:
            self.close()
            raise

    def execute(self, scratch: Scratch, request: Request, case: Case) -> Outcome:
        purpose = (request.script, *sorted({call.function for call in case.calls}))
        request = request._replace(code=self.codes.get(purpose, b""))
        with closing(open_streams(request, case)) as streams:
            with closing(self.start(scratch, request.script, streams)) as process:
                status, seconds, cap = supervise(
                    process, streams, scratch, request.seconds, self.cancelled
                )
            notes = split_notes(streams.read_notes())
            stdout, stderr = streams.read_output()
        outcome = collect(notes, stdout, stderr, status, case.calls)
        if len(stdout) + len(stderr) > OUTPUT_BYTES:
            cap = "flood"
        if ("unconfined",) in notes:
            confinement.warn_unconfined()
        match notes:  # The compiled script counts only if it was noted before the program had a say
            case [("start", _), ("code", bytes(code)), *_]:
                self.codes.setdefault(purpose, code)
            case [] if not cap:
                cause = outcome.stderr.strip().rpartition("\n")[2] or f"exit status {status}"
                raise ChildProcessError(f"Python did not start ({cause})")

        seconds = max(seconds, outcome.seconds)
        outcome.seconds = min(seconds, request.seconds)
        if cap == "memory":
            outcome.accident, outcome.message = "exception", "MemoryError"
        elif cap or seconds > request.seconds:
            outcome.accident, outcome.message = cap or "timeout", ""
        return outcome

    def start(self, scratch: Scratch, script: str, streams: Streams) -> Forked | Spawned:
        with_cs50, with_memory = opens_with_cs50(script, self.files), shares_memory(self.files)
        hidden = self.hidden if confinement.landlock_version() else None
        place = confinement.Place(scratch.home, hidden, ["/dev/shm"] if with_memory else [])
        if not self.fork:
            self.cleaner = self.cleaner or Cleaner(scratch.root)
            return Spawned(place, streams, self.cleaner)
        kind = with_cs50, with_memory
        if kind not in self.servers:
            call = f"serve_cases({place!a}, startup, {with_cs50})"
            self.servers[kind] = WarmInterpreter(command("engine.process.warm", call))
        return Forked(self.servers[kind], streams)


def review(outcome: Outcome, scratch: Scratch) -> bool:
    """Look over the folder after a run, tidy it, and return whether outcome is in doubt."""
    scratch.require_home()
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
