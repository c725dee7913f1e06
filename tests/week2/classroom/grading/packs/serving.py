"""A warm interpreter that imports check50 once, and forks a confined run of it for each student.

Importing check50 for each student would make a class slower than check50 under xargs.
"""

import io
import json
import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial
from typing import Any

import check50.__main__

from ....engine.process import warm
from ....engine.process.child import limit
from ....engine.process.confinement import Place, prove_rules

MEMORY_BYTES = 2 * 1024**3  # Of each process: compilers and valgrind need more than a script
FILE_BYTES = 256 * 1024**2  # Check50 copies a pack's databases and images for each check
OUTPUT_CHARACTERS = 4000


def serve(place: Place, pack: str) -> None:
    """Serve runs of check50. A run whose standard input holds a command runs that instead."""

    def try_out() -> None:
        os.listdir(pack)
        os.openpty()
        subprocess.run([sys.executable, "-P", "-c", "import json"], check=True)

    def run(notes: int, _output: int) -> None:
        if ruleset:
            ruleset.enforce()
        elif place.hidden is not None:
            os.write(notes, b"unconfined")
        limit("DATA", MEMORY_BYTES, MEMORY_BYTES)
        limit("FSIZE", FILE_BYTES, FILE_BYTES)
        limit("CORE", 0, 0)
        command = sys.stdin.read()
        for descriptor in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        os.chdir(os.path.join(place.home, "work"))
        if command:
            os.execlp("bash", "bash", "-c", command)
        run_check50(pack, place.home)

    del sys.path[0]
    ruleset = prove_rules(place, try_out)
    warm.serve(place.home, run)


def run_check50(pack: str, home: str) -> None:
    report = os.path.join(home, "report.json")
    sys.argv = ["check50", "--dev", pack, "--output", "json", "--output-file", report]
    multiprocessing.set_start_method("fork")  # Python 3.14's default leaves the workers no state
    watch_checks()

    # Check50 would compile a pack in YAML to a file in the teacher's folder
    compiled = os.path.join(home, "compiled.py")
    check50.internal.compile_checks = partial(check50.internal.compile_checks, out_file=compiled)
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
