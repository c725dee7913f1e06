"""Run a case in a scratch directory and a capped process, and collect what happened."""

import io
import marshal
import os
import re
import select
import shutil
import signal
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from ..model import Call, CannotCheck, Case, Free, Typed, typed_lines
from .child import Request
from .witness import StandIn

TIMEOUT = 2.0
OUTPUT_BYTES = 64 * 1024
POLL_SECONDS = 0.02
CAN_FORK = hasattr(os, "fork")


@dataclass
class Exchange:
    """A program's or a helper's output, cut at each line that it read, and what it returned."""

    said: list[str]
    returned: bool = False
    value: object = None
    args: list[object] = field(default_factory=list)


@dataclass
class Outcome:
    """What a process did: the program's exchange, then one for each helper called.

    Accident is empty, or one of timeout, flood, syntax, exception, waiting and undefined.
    """

    exchanges: list[Exchange]
    stderr: str
    status: int
    accident: str = ""
    message: str = ""
    where: tuple[str, int] | None = None
    seconds: float = 0  # Of the time limit, how much it used
    seen: dict[str, Any] = field(default_factory=dict)  # The witness's notes on a watched run


class Runner:
    """Runs cases one at a time: forked from a warm interpreter, or as plain subprocesses."""

    def __init__(
        self, timeout: float = TIMEOUT, fork: bool = CAN_FORK, *, hidden: Sequence[Path] = ()
    ) -> None:
        self.timeout = timeout
        self.fork = fork
        self.hidden = hidden
        self.cancelled = threading.Event()
        self.servers: dict[bool, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self.servers:
            _, server = self.servers.popitem()
            server.kill()
            server.communicate()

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
        """
        timeout = timeout or self.timeout
        watched = [to_stand_in(call) for call in stand_ins] if watch else None
        given = case or Case()
        talks = [given.talk, *(call.talk for call in given.calls)]
        lines = [line for talk in talks for line in typed_lines(talk)]
        calls = [(call.function, call.args) for call in case.calls] if case else None
        folder = tempfile.mkdtemp(prefix="week2-")
        try:
            lay_out(folder, {**files, **{n: t.encode() for n, t in given.files.items()}}, lines)
            request = (folder, script, list(given.args), timeout, calls, watched)
            if self.fork:
                process: Forked | Spawned = Forked(
                    self.warm(opens_with_cs50(script, files)), request
                )
            else:
                process = Spawned(request)
            start = time.monotonic()
            outcome = collect(folder, *self.supervise(process, folder, timeout))
            outcome.seconds = time.monotonic() - start
            return outcome
        finally:
            with suppress(RecursionError):  # Folders that a student's loop nested without end
                shutil.rmtree(folder, ignore_errors=True)

    def supervise(
        self, process: "Forked | Spawned", folder: str, timeout: float
    ) -> tuple[int, bool]:
        """Return the exit status of process, and whether it had to be halted."""
        deadline = time.monotonic() + timeout
        try:
            while (status := process.wait(POLL_SECONDS)) is None:
                if self.cancelled.is_set():
                    raise KeyboardInterrupt
                if time.monotonic() > deadline or is_flooded(folder):
                    if sys.platform != "win32":  # Let it note the line that it is on
                        with suppress(OSError):
                            os.kill(process.pid, signal.SIGXCPU)
                        process.wait(5 * POLL_SECONDS)
                    return 1, True
            return status, False
        finally:
            process.kill()
            if process.wait(10) is None:
                self.close()

    def warm(self, with_cs50: bool) -> subprocess.Popen[bytes]:
        if with_cs50 in self.servers and self.servers[with_cs50].poll() is not None:
            self.close()
        if with_cs50 not in self.servers:
            self.servers[with_cs50] = subprocess.Popen(
                command(f"from week2.engine import warm; warm.serve(startup, {with_cs50})"),
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=environment(),
                start_new_session=True,
            )
        return self.servers[with_cs50]


class Forked:
    """A process forked by the warm interpreter."""

    def __init__(self, server: subprocess.Popen[bytes], request: Request) -> None:
        assert server.stdin and server.stdout
        self.server = server
        self.replies = server.stdout
        self.status: int | None = None
        server.stdin.write(marshal.dumps(request))
        reply = self.replies.readline()
        if not reply:
            raise CannotCheck("the interpreter that runs the cases did not start")
        self.pid = int(reply)

    def wait(self, seconds: float) -> int | None:
        if self.status is None and select.select([self.replies], [], [], seconds)[0]:
            self.status = int(self.replies.readline() or self.server.wait())
        return self.status

    def kill(self) -> None:
        with suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)


class Spawned:
    """A process with an interpreter of its own."""

    def __init__(self, request: Request) -> None:
        with ExitStack() as stack:
            stdin, stdout, stderr = (
                stack.enter_context(open(os.path.join(request[0], name), mode))
                for name, mode in (("stdin", "rb"), ("stdout", "ab"), ("stderr", "ab"))
            )
            self.process = subprocess.Popen(
                command(f"from week2.engine import child; child.run({request!a}, startup)"),
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                env=environment(),
                start_new_session=True,
            )
        self.pid = self.process.pid

    def wait(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        return self.process.returncode

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.pid, signal.SIGKILL)


def to_stand_in(call: Call) -> StandIn:
    printed = [""]
    for piece in call.talk:
        if isinstance(piece, Typed):
            printed.append("")
        else:
            printed[-1] = "".join([printed[-1], piece.text if isinstance(piece, Free) else piece])
    return call.function, call.args, call.returns, call.fills, printed


def opens_with_cs50(script: str, files: Mapping[str, bytes]) -> bool:
    """Return whether the script imports the real cs50 before it does anything else.

    Importing cs50 changes buffering and logging, so only such a script can be given an
    interpreter that has done so already. That saves a third of a case's time.
    """
    if any(name.endswith(".py") and name != script for name in files):
        return False
    for line in re.sub(rb'(?ms)^""".*?"""', b"", files[script], count=1).splitlines():
        if re.match(rb"(import|from) cs50\b", line):
            return True
        if not re.fullmatch(rb"|#.*|(import|from) [\w., ]+", line):
            break
    return False


def command(code: str) -> list[str]:
    """Return the command that runs code with this package in reach."""
    root = str(Path(__file__).resolve().parents[2])
    prelude = f"import sys; startup = set(sys.modules); sys.path[0] = {root!a}"
    return [sys.executable, "-B", "-W", "ignore", "-c", f"{prelude}; {code}"]


def environment() -> dict[str, str]:
    """Return the least that lets Python start and find the packages that the checker finds."""
    kept = ("LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
    paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        "PATH": os.defpath,
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(os.path.abspath(path) for path in paths if path),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
    }


def lay_out(folder: str, files: Mapping[str, bytes], lines: list[str]) -> None:
    """Write the standard streams and the notes into folder, and files into its work folder."""
    contents = {"stdout": b"", "stderr": b"", "notes": b""}
    contents["stdin"] = "".join(line + "\n" for line in lines).encode()
    contents.update({f"work/{name}": data for name, data in files.items()})
    for parent in {os.path.dirname(name) for name in contents} - {""}:
        os.makedirs(os.path.join(folder, parent), exist_ok=True)
    for name, data in contents.items():
        with open(os.path.join(folder, name), "wb") as file:
            file.write(data)


def is_flooded(folder: str) -> bool:
    with suppress(OSError):
        sizes = [os.path.getsize(os.path.join(folder, name)) for name in ("stdout", "stderr")]
        return sum(sizes) > OUTPUT_BYTES
    return False


def collect(folder: str, status: int, halted: bool) -> Outcome:
    """Return the outcome of the process that ran in folder."""

    def read(name: str, most: int) -> bytes:
        with suppress(OSError), open(os.path.join(folder, name), "rb", buffering=0) as file:
            return file.read(most)
        return b""

    def decode(data: bytes) -> str:
        return data.decode(errors="backslashreplace").replace(os.linesep, "\n")

    stdout, stderr = read("stdout", OUTPUT_BYTES + 1), read("stderr", OUTPUT_BYTES + 1)
    outcome = Outcome([Exchange([])], decode(stderr), status)
    start = 0
    notes = io.BytesIO(read("notes", 16 * OUTPUT_BYTES))
    with suppress(EOFError, ValueError, TypeError):  # The end of the notes, or a damaged one
        while True:
            exchange = outcome.exchanges[-1]
            match marshal.load(notes):
                case ("read" | "call" as event, offset):
                    exchange.said.append(decode(stdout[start:offset]))
                    start = offset
                    if event == "call":
                        outcome.exchanges.append(Exchange([]))
                case ("return", value, args):
                    exchange.returned, exchange.value, exchange.args = True, value, args
                case ("seen", dict(seen)):
                    outcome.seen = seen
                case ("stop", kind, message, where) if not outcome.accident:
                    outcome.accident, outcome.message, outcome.where = kind, message, where
    outcome.exchanges[-1].said.append(decode(stdout[start:]))

    if len(stdout) + len(stderr) > OUTPUT_BYTES:
        outcome.accident = "flood"
    elif halted or outcome.accident == "halted":
        outcome.accident = "timeout"
    return outcome
