"""Run check50 on a copy of a student's files, through the interpreter in serving.py."""

import json
import os
import re
import select
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ....catalog import PACKAGE, PROGRAMS, Pack
from ....catalog.packs import search_path
from ....engine.process import confinement
from ....engine.process.pool import count_processors
from ....engine.process.scratch import Scratch
from ....engine.process.starting import command, environment
from ....model import CannotCheck
from .absent_programs import require_programs

# What compilers and other tools read, and what check50's terminals and workers write
READABLE = ["/etc", "/opt", "/sbin", "/snap", "/sys", "/usr"]
WRITABLE = ["/dev/ptmx", "/dev/pts", "/dev/shm", "/dev/tty"]
VARIABLES = """
    CC CFLAGS CLASSPATH CPATH C_INCLUDE_PATH JAVA_HOME LANG LC_ALL LDFLAGS LDLIBS LIBRARY_PATH
    NODE_PATH TERM TZ
"""
MOST_WORKERS = 4  # Check50 times programs by the clock, so an overloaded machine fails right ones
POLL_SECONDS = 0.1

# Gives a command a /proc of its own. Valgrind needs one, and the machine's would show the seed.
UNSHARE = ["unshare", "--map-current-user", "--pid", "--fork", "--mount-proc"]


class Check50:
    """Runs a pack on one student's files at a time."""

    def __init__(self, pack: Pack, hidden: Sequence[str], cancelled: threading.Event) -> None:
        self.pack, self.cancelled = pack, cancelled
        self.scratch = Scratch()
        self.home = Path(self.scratch.home)

        # Check50 compiles a pack in YAML to a file in the pack's own folder
        self.copy = self.home / "pack" if pack.facts.is_yaml else None
        folders = str(self.home), str(self.copy or pack.folder)
        closed = list(hidden) if confinement.is_in_use() else None
        prefix = own_proc(pack.folder)
        self.hides_proc = not prefix and is_seed_in_proc()
        readable = readable_for(pack) + ([] if self.hides_proc else ["/proc"])
        call = f"serve(*{folders!a}, {closed!a}, {(readable, WRITABLE)!a})"
        self.lay_out({})
        self.server = subprocess.Popen(
            prefix + command("classroom.grading.packs.serving", call),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=variables_for(self.home),
            start_new_session=True,
        )
        self.is_ready = False

    def close(self) -> None:
        self.server.communicate()
        self.scratch.close()

    def run(self, files: Mapping[str, bytes], seconds: float) -> list[dict[str, Any]]:
        """Return check50's results, each with its seconds. Raise CannotCheck if none count."""
        if not self.is_ready:
            if not self.read_answer() and confinement.is_in_use():
                confinement.give_up(confinement.DOES_NOT_WORK)
            self.is_ready = True
        self.lay_out(files)
        assert self.server.stdin
        self.server.stdin.write(b"%f\n" % seconds)
        if halt := self.read_answer():
            raise CannotCheck(halt)
        if self.scratch.is_disk_full():
            raise CannotCheck(f"the disk that holds {self.home.parents[1]} is full")
        try:
            report = json.loads((self.home / "report.json").read_bytes())
        except (OSError, ValueError) as error:
            raise CannotCheck("check50 ended without a report") from error
        if failure := report.get("error"):
            raise CannotCheck(f"check50 stopped with {failure['type']}: {failure['value']}")
        results = [
            one | {"seconds": 0.0, "commands": []} | one["data"] for one in report["results"]
        ]
        require_programs(results, self.pack, self.hides_proc)
        return results

    def lay_out(self, files: Mapping[str, bytes]) -> None:
        self.scratch.clear()
        (self.home / "work").mkdir()
        for name, data in files.items():
            self.scratch.write(f"work/{name}", data)
            if data.startswith(b"#!"):  # A download has lost its files' modes
                (self.home / "work" / name).chmod(0o755)
        if self.copy:
            self.copy.mkdir()
            for path in self.pack.folder.iterdir():
                if path.name not in ("__init__.py", "__pycache__", ".git"):
                    (self.copy / path.name).symlink_to(path)

    def read_answer(self) -> str:
        assert self.server.stdout
        while not select.select([self.server.stdout], [], [], POLL_SECONDS)[0]:
            if self.cancelled.is_set():
                raise KeyboardInterrupt
        if not (line := self.server.stdout.readline()):
            raise CannotCheck("the interpreter that runs check50 ended")
        return line.decode().strip()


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
