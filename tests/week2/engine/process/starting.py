"""Start a case's process: forked from a warm interpreter, or with an interpreter of its own."""

import os
import signal
import site
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from . import cleanup
from .confinement import Place
from .streams import Streams
from .usage import Reading, read_usage
from .warm import NUMBER

if sys.platform == "win32":
    import msvcrt

    from .windows import Job

STARTING_SECONDS = 300
PATIENCE_SECONDS = 10  # For a process that has been told to end
ROOT = str(Path(__file__).resolve().parents[3])  # The folder or the zip that holds this package

# On Windows, a venv's python.exe only starts the real one
PYTHON = sys.executable
if sys.platform == "win32":
    PYTHON = getattr(sys, "_base_executable", PYTHON)


class WarmInterpreter(subprocess.Popen[bytes]):
    """The process that runs warm.serve, and the socket to it."""

    def __init__(self, arguments: list[str], variables: dict[str, str] | None = None) -> None:
        self.channel, other_end = socket.socketpair()
        with other_end:
            super().__init__(
                arguments,
                stdin=other_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=variables or environment(),
                start_new_session=True,
            )

    def receive(self, seconds: float) -> int | None:
        """Return the next number that it sends, or None if that takes longer than seconds."""
        self.channel.settimeout(seconds)
        try:
            data = self.channel.recv(NUMBER.size)
        except TimeoutError:
            return None
        if not data:
            cause = self.close().strip().rpartition("\n")[2]
            raise ChildProcessError(f"the interpreter that runs the work ended. {cause}".strip())
        return int(NUMBER.unpack(data)[0])

    def close(self) -> str:
        """Hang up, which makes it end, and return what it wrote to standard error."""
        if self.channel.fileno() < 0:
            return ""
        with self.channel, suppress(OSError):
            self.channel.shutdown(socket.SHUT_RDWR)
        try:
            return self.communicate(timeout=PATIENCE_SECONDS)[1].decode(errors="replace")
        except subprocess.TimeoutExpired:
            self.kill()
            self.wait()
            return ""


class Cleaner(subprocess.Popen[bytes]):
    """The process that runs cleanup.main, for a runner with no warm interpreter to clear up."""

    def __init__(self, folder: str) -> None:
        super().__init__(
            command("engine.process.cleanup", f"main({folder!a})"),
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment(),
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )

    def tell(self, pid: int) -> None:
        assert self.stdin
        with suppress(OSError):  # If it could not start, the case will show why
            self.stdin.write(b"%d\n" % pid)

    def close(self) -> None:
        self.kill()
        self.communicate()


class Forked:
    """A process forked by the warm interpreter."""

    def __init__(self, server: WarmInterpreter, streams: Streams) -> None:
        self.server = server
        self.status: int | None = None
        self.pid = server.receive(STARTING_SECONDS) or 0
        if not self.pid:
            raise TimeoutError("the machine is too busy to start Python")
        socket.send_fds(server.channel, [b"."], streams.descriptors)

    def wait(self, seconds: float) -> int | None:
        if self.status is None and (status := self.server.receive(seconds)) is not None:
            self.status = os.waitstatus_to_exitcode(status)
        return self.status

    def read_usage(self) -> Reading:
        return read_usage(self.pid)

    def close(self) -> None:
        """Kill the process, unless it has ended. The interpreter kills what it leaves behind."""
        if self.status is not None:
            return
        cleanup.kill_group(self.pid)
        with suppress(OSError):
            os.kill(self.pid, signal.SIGKILL)  # It may have joined another group
        with suppress(OSError):
            self.wait(PATIENCE_SECONDS)
        if self.status is None:
            self.server.close()


class Spawned:
    """A process with an interpreter of its own."""

    def __init__(self, place: Place, streams: Streams, cleaner: Cleaner) -> None:
        if sys.platform == "win32":
            notes = msvcrt.get_osfhandle(streams.notes)
            os.set_handle_inheritable(notes, True)
            options = {
                "startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": [notes]}),
                "creationflags": subprocess.CREATE_NO_WINDOW,
            }
        else:
            notes = streams.notes
            options = {"pass_fds": [notes], "start_new_session": True}
        self.process = subprocess.Popen(
            command("engine.process.child", f"main({place!a}, startup, {notes})"),
            stdin=streams.stdin,
            stdout=streams.stdout,
            stderr=streams.stderr,
            env=environment(),
            **options,  # type: ignore[call-overload]
        )
        self.pid: int = self.process.pid
        with ExitStack() as ending:
            ending.callback(cleaner.tell, 0)
            ending.callback(self.process.wait)
            ending.callback(self.process.kill)
            ending.callback(cleanup.kill_group, self.pid)
            cleaner.tell(self.pid)
            if sys.platform == "win32":
                self.job = Job(self.pid)
                ending.callback(self.job.close)
            self.ending = ending.pop_all()

    def wait(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return int(self.process.wait(seconds))
        return None

    def read_usage(self) -> Reading:
        if sys.platform == "win32":
            return self.job.read_usage()
        return read_usage(self.pid)

    def close(self) -> None:
        """Kill the process and its group."""
        self.ending.close()


def ask_to_halt(process: Forked | Spawned) -> bool:
    """Tell process to note the line that it is on and end. Return whether that can be done."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.kill(process.pid, signal.SIGXCPU)
            return True
    return False


def command(module: str, call: str) -> list[str]:
    """Return the command that makes a call in a module of this package.

    Its arguments may name a Place, and startup: the modules of a fresh interpreter.
    """
    prelude = f"import sys; startup = set(sys.modules); sys.path[0] = {ROOT!a}"
    imports = f"from week2.engine.process.confinement import Place; import week2.{module} as module"
    return [PYTHON, "-B", "-W", "ignore", "-c", f"{prelude}; {imports}; module.{call}"]


def environment() -> dict[str, str]:
    """Return the least that lets Python start and find the packages that the checker finds."""
    kept = ("COMSPEC", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
    paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    programs = os.defpath
    if sys.platform == "win32":
        programs = os.path.expandvars(r"%SYSTEMROOT%\System32")
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **({"__PYVENV_LAUNCHER__": sys.executable} if sys.executable != PYTHON else {}),
        "LD_BIND_NOW": "1",  # Or each forked case looks up the same C functions again
        "PATH": programs,
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(os.path.abspath(path) for path in paths if path),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
    }
