"""Run check50 on a copy of a student's files, through the interpreter in serving.py."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

from ....catalog import PACKAGE, PROGRAMS, Pack
from ....catalog.packs import search_path
from ....engine.process import confinement
from ....engine.process.pool import count_processors
from ....engine.process.scratch import Scratch
from ....engine.process.starting import Forked, WarmInterpreter, command, environment
from ....engine.process.streams import Streams
from ....engine.process.usage import MOST_PROCESSES, read_usage
from ....engine.runner import Runner
from ....model import CannotCheck

# What compilers and other tools read, and what check50's terminals and workers write
READABLE = ["/etc", "/opt", "/sbin", "/snap", "/sys", "/usr"]
WRITABLE = ["/dev/ptmx", "/dev/pts", "/dev/shm", "/dev/tty"]
VARIABLES = """
    CC CFLAGS CLASSPATH CPATH C_INCLUDE_PATH JAVA_HOME LANG LC_ALL LDFLAGS LDLIBS LIBRARY_PATH
    NODE_PATH TERM TZ
"""
MOST_WORKERS = 4  # Check50 times programs by the clock, so an overloaded machine fails right ones
POLL_SECONDS = 0.1
PROBE_SECONDS = 60

# Gives a command a /proc of its own. Valgrind needs one, and the machine's would show the seed.
UNSHARE = ["unshare", "--map-current-user", "--pid", "--fork", "--mount-proc"]


class Check50:
    """Runs a pack on one student's files at a time."""

    def __init__(self, pack: Pack, runner: Runner) -> None:
        """It takes from the runner what to hide, and when to give up."""
        self.pack, self.runner = pack, runner
        self.scratch = Scratch()
        self.home = Path(self.scratch.home)
        self.server: WarmInterpreter | None = None
        self.probed: dict[str, bool] = {}

    def start_server(self) -> WarmInterpreter:
        prefix = own_proc(self.pack.folder)
        readable = readable_for(self.pack) + (["/proc"] if prefix or not is_seed_in_proc() else [])
        hidden = self.runner.hidden if confinement.landlock_version() else None
        place = confinement.Place(str(self.home), hidden, WRITABLE, readable, network=True)
        call = f"serve({place!a}, {str(self.pack.folder)!a})"
        serving = prefix + command("classroom.grading.packs.serving", call)
        return WarmInterpreter(serving, variables_for(self.home))

    def close(self) -> None:
        if self.server:
            self.server.close()
        self.scratch.close()

    def run(self, files: Mapping[str, bytes], seconds: float) -> list[dict[str, Any]]:
        """Return check50's results, each with its seconds. Raise CannotCheck if none count."""
        self.execute(files, seconds)
        try:
            report = json.loads((self.home / "report.json").read_bytes())
        except (OSError, ValueError) as error:
            raise CannotCheck("check50 ended without a report") from error
        if failure := report.get("error"):
            raise CannotCheck(f"check50 stopped with {failure['type']}: {failure['value']}")
        return [one | {"seconds": 0.0, "commands": []} | one["data"] for one in report["results"]]

    def succeeds(self, probe: str) -> bool:
        """Return whether a shell command succeeds where the checks run, with no work there."""
        if probe not in self.probed:
            self.probed[probe] = self.execute({}, PROBE_SECONDS, probe) == 0
        return self.probed[probe]

    def execute(self, files: Mapping[str, bytes], seconds: float, probe: str = "") -> int:
        """Run check50, or else the probe, and return its status. After an error, close this."""
        self.lay_out(files)
        self.server = self.server or self.start_server()
        with closing(Streams(probe.encode(), b"")) as streams:
            # Under UNSHARE, the run's id means nothing out here, so only the server may kill it
            run = Forked(self.server, streams)
            deadline = time.monotonic() + seconds
            while (status := run.wait(POLL_SECONDS)) is None:
                if self.runner.cancelled.is_set():
                    raise KeyboardInterrupt
                if time.monotonic() > deadline:
                    took = f"check50 took more than {seconds:g} seconds"
                    raise CannotCheck(f"{took}; a larger --timeout gives it longer")
                if read_usage(self.server.pid).processes > MOST_PROCESSES:
                    raise CannotCheck(
                        f"the checks or the work started over {MOST_PROCESSES} processes"
                    )
            if streams.has_notes():
                confinement.warn_unconfined()
        if self.scratch.is_disk_full():
            raise CannotCheck(f"the disk that holds {self.home.parents[1]} is full")
        return status

    def lay_out(self, files: Mapping[str, bytes]) -> None:
        self.scratch.clear()
        (self.home / "work").mkdir()
        for name, data in files.items():
            self.scratch.write(f"work/{name}", data)
            if data.startswith(b"#!"):  # A download has lost its files' modes
                (self.home / "work" / name).chmod(0o755)


@cache
def own_proc(pack: Path) -> list[str]:
    """Return UNSHARE, if this system allows it and Python can then still read the pack."""
    trial = [*UNSHARE, sys.executable, "-I", "-c", f"import os; os.listdir({str(pack)!a})"]
    with suppress(OSError):
        if subprocess.run(trial, capture_output=True).returncode == 0:
            return UNSHARE
    return []


def is_seed_in_proc() -> bool:
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if re.search(rb"--private[\0= ]", (path / "cmdline").read_bytes()):
                return True
    return False


def readable_for(pack: Pack) -> list[str]:
    """Return the system, the pack with what it reaches, and the installations that are on PATH."""
    programs = [Path(path) for path in search_path().split(os.pathsep) if os.path.isabs(path)]
    prefixes = [path.parent for path in programs if path.name in ("bin", "shims")]
    paths = [path for path in programs + prefixes if not Path.home().is_relative_to(path.resolve())]
    paths += [pack.folder, *map(Path, pack.facts.reaches)]
    for name in ("CLASSPATH", "CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "NODE_PATH"):
        paths += map(Path, filter(os.path.isabs, os.environ.get(name, "").split(os.pathsep)))
    if pack.facts.is_ours:
        paths += [PACKAGE, PROGRAMS]
    return [*READABLE, *map(str, paths)]


def variables_for(home: Path) -> dict[str, str]:
    variables = environment() | {
        name: os.environ[name] for name in VARIABLES.split() if name in os.environ
    }
    del variables["LD_BIND_NOW"]
    workers = min(count_processors() + 1, MOST_WORKERS)  # One is mostly waiting for a program
    own = {"HOME": home, "TMPDIR": home, "PATH": search_path(), "CHECK50_WORKERS": workers}

    # Checks that swap a module within a second would otherwise run its stale bytecode
    own["PYTHONDONTWRITEBYTECODE"] = 1
    return variables | {name: str(value) for name, value in own.items()}
