"""An interpreter that imports check50 once, and forks a confined run of it for each student.

Importing check50 for each student would make a class slower than check50 under xargs.
Each line on standard input asks for a run. Each line on standard output answers one: it is empty,
or says why the run was halted. The very first answer says whether runs are confined.
"""

import io
import json
import multiprocessing
import os
import select
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import check50.__main__

from ....engine.process.child import limit
from ....engine.process.cleanup import remove
from ....engine.process.confinement import Extras, Ruleset
from ....engine.process.usage import MOST_PROCESSES, read_usage
from ....engine.process.warm import adopt_orphans, end_descendants

MEMORY_BYTES = 2 * 1024**3  # Of each process: compilers and valgrind need more than a script
FILE_BYTES = 256 * 1024**2  # Check50 copies a pack's databases and images for each check
POLL_SECONDS = 0.1
OUTPUT_CHARACTERS = 4000


def serve(
    home: str, pack: str, hidden: list[str] | None, extras: tuple[list[str], list[str]]
) -> None:
    """Serve until the checker hangs up, and then remove the scratch folder that holds home."""
    try:
        del sys.path[0]
        adopt_orphans()
        ruleset = None if hidden is None else prove(home, pack, hidden, Extras(*extras, True))
        print("confined" if ruleset else "", flush=True)
        while seconds := sys.stdin.readline():
            pid = fork(lambda: run_check50(home, pack), ruleset)
            try:
                halt = supervise(pid, float(seconds))
            finally:
                end_descendants(pid)
            print(halt, flush=True)
    finally:
        remove(os.path.dirname(home))


def prove(home: str, pack: str, hidden: list[str], extras: Extras) -> Ruleset | None:
    """Return the rules, if they let a process do what every run must."""

    def try_out() -> None:
        os.listdir(pack)
        Path(home, "proof").write_bytes(b"")
        os.openpty()
        subprocess.run([sys.executable, "-c", "import json"], check=True)

    try:
        ruleset = Ruleset(home, hidden, extras)
    except OSError:
        return None
    return ruleset if os.waitpid(fork(try_out, ruleset), 0)[1] == 0 else None


def fork(work: Callable[[], None], ruleset: Ruleset | None) -> int:
    """Start work in a process with the limits of a run, and return its id."""
    if pid := os.fork():
        return pid
    status = 1
    try:
        os.setsid()
        for descriptor in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        limit("DATA", MEMORY_BYTES, MEMORY_BYTES)
        limit("FSIZE", FILE_BYTES, FILE_BYTES)
        limit("CORE", 0, 0)
        if ruleset:
            ruleset.enforce()
        work()
        status = 0
    finally:
        os._exit(status)


def run_check50(home: str, pack: str) -> None:
    os.chdir(os.path.join(home, "work"))
    report = os.path.join(home, "report.json")
    sys.argv = ["check50", "--dev", pack, "--output", "json", "--output-file", report]
    multiprocessing.set_start_method("fork")  # Python 3.14's default leaves the workers no state
    watch_checks()
    try:
        check50.__main__.main()
    except Exception:
        sys.excepthook(*sys.exc_info())  # With which check50 writes its errors into the report


def watch_checks() -> None:
    """Have each check's data hold its time, and its commands with the end of what they printed."""
    run_check, start_command = check50.runner.run_check.__call__, check50.run.__init__
    commands: list[tuple[str, io.StringIO]] = []

    def start_recorded(run: Any, command: str, *args: object, **options: object) -> None:
        start_command(run, command, *args, **options)
        run.process.logfile_read = io.StringIO()
        commands.append((command, run.process.logfile_read))

    def run_watched(job: object) -> Any:
        commands.clear()
        start = time.monotonic()
        result, state = run_check(job)
        ran = [(command, output.getvalue()[-OUTPUT_CHARACTERS:]) for command, output in commands]
        result.data = {"seconds": time.monotonic() - start, "commands": ran}

        # A Mismatch may hold anything, such as bytes, on which check50's report would fail
        result.cause = json.loads(json.dumps(result.cause, default=repr, skipkeys=True))
        return result, state

    check50.runner.run_check.__call__, check50.run.__init__ = run_watched, start_recorded


def supervise(pid: int, seconds: float) -> str:
    """Wait for a run to end, and return why it must be halted if it does not."""
    deadline = time.monotonic() + seconds
    next_count = 0.0
    while os.waitpid(pid, os.WNOHANG)[0] == 0:
        if select.select([sys.stdin], [], [], POLL_SECONDS / 10)[0]:
            sys.exit()  # The checker has hung up
        if (now := time.monotonic()) > deadline:
            return f"check50 took more than {seconds:g} seconds; a larger --timeout gives it longer"
        if now > next_count:
            next_count = now + POLL_SECONDS
            if read_usage(os.getpid()).processes > MOST_PROCESSES:
                return f"the checks or the work started more than {MOST_PROCESSES} processes"
    return ""
