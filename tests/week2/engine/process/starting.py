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
from .child import Place
from .streams import Streams
from .usage import Reading, read_usage
from .warm import DESCRIPTORS, NUMBER

if sys.platform == "win32":
    import msvcrt

    from .windows import Job

PATIENCE_SECONDS = 10  # For a process that has been told to end
ROOT = str(Path(__file__).resolve().parents[3])  # The folder or the zip that holds this package


class WarmInterpreter(subprocess.Popen[bytes]):
    """The process that runs warm.serve, and the socket to it."""

    def __init__(self, place: Place, with_cs50: bool) -> None:
        self.channel, other_end = socket.socketpair()
        with other_end:
            super().__init__(
                command(
                    "engine.process.warm", f"serve({place!a}, startup, {with_cs50}, {os.getpid()})"
                ),
                stdin=other_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=environment(),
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
            raise ChildProcessError(f"the interpreter that runs the cases ended. {cause}".strip())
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
        python, variables = interpreter()
        prelude = "import sys; sys.path.insert(0, sys.argv[1])"
        code = f"{prelude}; from week2.engine.process import cleanup; cleanup.main(sys.argv[2])"
        super().__init__(
            [python, "-I", "-S", "-B", "-c", code, ROOT, folder],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=variables,
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )

    def tell(self, pid: int) -> None:
        assert self.stdin
        self.stdin.write(b"%d\n" % pid)

    def close(self) -> None:
        self.kill()
        self.communicate()


class Forked:
    """A process forked by the warm interpreter."""

    def __init__(self, server: WarmInterpreter, streams: Streams) -> None:
        self.server = server
        self.pid = 0  # Until the interpreter, which may still be starting, has sent it
        self.status: int | None = None
        self.streams = streams

    def wait(self, seconds: float) -> int | None:
        if not self.pid:
            self.pid = self.server.receive(seconds) or 0
            if not self.pid:
                return None
            data = DESCRIPTORS.pack(*self.streams.descriptors)
            self.server.channel.sendmsg([b"."], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, data)])
        if self.status is None and (status := self.server.receive(seconds)) is not None:
            self.status = os.waitstatus_to_exitcode(status)
        return self.status

    def read_usage(self) -> Reading:
        return read_usage(self.pid)

    def close(self) -> None:
        """Kill the process, unless it has ended. The interpreter kills what it leaves behind."""
        if self.status is not None:
            return
        if self.pid:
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
        python, variables = interpreter()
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
            [python, *command("engine.process.child", f"main({place!a}, startup, {notes})")[1:]],
            stdin=streams.stdin,
            stdout=streams.stdout,
            stderr=streams.stderr,
            env=variables,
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
    """Return the command that makes a call in a module of this package."""
    prelude = f"import sys; startup = set(sys.modules); sys.path[0] = {ROOT!a}"
    code = f"{prelude}; import week2.{module} as module; module.{call}"
    return [sys.executable, "-B", "-W", "ignore", "-c", code]


def interpreter() -> tuple[str, dict[str, str]]:
    """Return Python and its environment. A venv's python.exe only starts the real one."""
    real = getattr(sys, "_base_executable", sys.executable)
    if sys.platform == "win32" and real != sys.executable:
        return real, {**environment(), "__PYVENV_LAUNCHER__": sys.executable}
    return sys.executable, environment()


def environment() -> dict[str, str]:
    """Return the least that lets Python start and find the packages that the checker finds."""
    kept = ("COMSPEC", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
    paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    programs = os.defpath
    if sys.platform == "win32":
        programs = os.path.expandvars(r"%SYSTEMROOT%\System32")
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        "LD_BIND_NOW": "1",  # Or each forked case looks up the same C functions again
        "PATH": programs,
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(os.path.abspath(path) for path in paths if path),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
    }
