"""A warm interpreter that forks a process for each case, and ends with its checker.

Standard input is a socket. The process is forked ahead of time, and itself takes its four
streams from the socket, so this interpreter never holds a case or a student's code. It writes
two numbers for each process: the id at once, and the wait status when there is one.
"""

import _signal  # type: ignore[import-not-found]
import os
import signal
import socket
import struct
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from . import forking, libc
from .child import Place, Stage
from .cleanup import kill_group, remove

# What cs50 and most solutions import
MODULES = "__future__ inspect math string termcolor textwrap traceback"

NUMBER = struct.Struct("i")
DESCRIPTORS = struct.Struct("4i")  # Standard input, output and error, and the notes
WATCH_SECONDS = 0.25
SET_CHILD_SUBREAPER = 36  # From linux/prctl.h


def serve(place: Place, startup: set[str], with_cs50: bool, checker: int) -> None:
    """Serve until the process whose id is checker hangs up or dies, then clear up after it."""
    server = os.getpid()

    def watch_checker(*_: object) -> None:
        if os.getpid() == server and os.getppid() != checker:
            signal.setitimer(signal.ITIMER_REAL, 0)
            sys.exit()

    pid = 0
    try:
        warm_up(with_cs50)
        channel = socket.socket(fileno=0)
        stage = Stage(place, startup)
        fork = forking.prepare(stage)
        adopt_orphans()
        signal.signal(signal.SIGALRM, watch_checker)
        signal.setitimer(signal.ITIMER_REAL, WATCH_SECONDS, WATCH_SECONDS)

        while True:
            pid = fork()
            if pid == 0:
                await_case(channel, stage)
            os.setpgid(pid, pid)
            os.write(0, NUMBER.pack(pid))
            status = os.waitpid(pid, 0)[1]
            end_descendants(pid)
            os.write(0, NUMBER.pack(status))
    except ConnectionError:
        pass
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        if pid:
            end_descendants(pid)
        remove(os.path.dirname(place[0]))


def adopt_orphans() -> None:
    """On Linux, become the parent of what a case leaves behind, in order to end it."""
    if sys.platform == "linux":
        with suppress(OSError):
            libc.find("prctl")(SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def warm_up(with_cs50: bool) -> None:
    for name in MODULES.split():
        with suppress(ImportError):
            import_module(name)
    if with_cs50:
        with suppress(ImportError):
            import_module("cs50")


def await_case(channel: socket.socket, stage: Stage) -> NoReturn:
    try:
        _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)  # signal.signal would copy 80 pages
        for _, _, data in channel.recvmsg(1, socket.CMSG_SPACE(DESCRIPTORS.size))[1]:
            stdin, stdout, stderr, notes = DESCRIPTORS.unpack(data)
            os.dup2(stdin, 0)
            os.dup2(stdout, 1)
            os.dup2(stderr, 2)
            stage.perform(notes, stdout)
    except Exception as error:
        print(error, file=sys.stderr, flush=True)
    finally:
        os._exit(1)


def end_descendants(pid: int) -> None:
    """Kill the process group of pid and, on Linux, all that has left it."""
    kill_group(pid)
    try:
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                with open(f"/proc/self/task/{os.getpid()}/children") as children:
                    for child in children.read().split():
                        os.kill(int(child), signal.SIGKILL)
                os.wait()
    except OSError:  # There is no child left to wait for
        return
