"""A warm interpreter that forks a process for each run, and ends with its checker.

Standard input is a socket. The process is forked ahead of time, and itself takes its four
streams from the socket, so this interpreter never holds a case or a student's code. It writes
two numbers for each process: the id at once, and the wait status when there is one.

Most of what a case costs is the pages of memory that it has to copy, and Python writes to every
object that it so much as looks at. So a forked process should look at as few as it can.
"""

import _random
import _signal  # type: ignore[import-not-found]
import atexit
import gc
import io
import logging
import marshal
import os
import random
import signal
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import NoReturn

from . import libc
from .child import Request, Stage
from .cleanup import kill_group, remove
from .confinement import Place

# What cs50 and most solutions import
MODULES = "__future__ inspect math string termcolor textwrap traceback"

REHEARSALS = 20
SKETCH = """
import string, sys
get_string = input
if "cs50" in sys.modules:
    from cs50 import get_string
def main():
    words = get_string("Text: ").lower().strip().split()
    print(f"{len(words)} of {sum(word in string.digits for word in words)}")
if __name__ == "__main__":
    main()
"""

NUMBER = struct.Struct("i")
DESCRIPTORS = struct.Struct("4i")  # Standard input, output and error, and the notes
WATCH_SECONDS = 0.25
SET_CHILD_SUBREAPER = 36  # From linux/prctl.h

# What a forked process does, given the descriptors of its notes and of its output
Work = Callable[[int, int], None]

# What random.seed() comes to, without the Python code on the way
reseed = partial(_random.Random.seed, random.random.__self__)  # type: ignore[attr-defined]


def serve_cases(place: Place, startup: set[str], with_cs50: bool) -> None:
    for name in MODULES.split() + (["cs50"] if with_cs50 else []):
        with suppress(ImportError):
            import_module(name)
    atexit.unregister(logging.shutdown)  # Stage calls it when it has anything to do
    stage = Stage(place, startup)

    # Run a small program here, so that no case has to fill Python's caches for itself
    code = marshal.dumps(compile(SKETCH, "sketch.py", "exec"))
    request = Request("sketch.py", 1.0, calls=[], modules=("sketch",), code=code).to_bytes()
    stage.watcher.notes = stage.watcher.output = 1  # Which leads nowhere
    for _ in range(REHEARSALS):
        stage.watcher.lines = io.BufferedReader(io.BytesIO(b"Some words\n"))
        stage.play(request)
    stage.reset()
    serve(place.home, stage.perform)


def serve(home: str, work: Work) -> None:
    """Serve until the checker hangs up or dies, then remove the scratch folder that holds home."""
    channel = socket.socket(fileno=0)

    def end_if_hung_up(*_: object) -> None:
        with suppress(BlockingIOError):
            if not channel.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT):
                raise ConnectionAbortedError

    fork = choose_fork()
    adopt_orphans()
    gc.freeze()
    pid = 0
    try:
        signal.signal(signal.SIGALRM, end_if_hung_up)
        signal.setitimer(signal.ITIMER_REAL, WATCH_SECONDS, WATCH_SECONDS)
        while True:
            pid = fork()
            if pid == 0:
                await_streams(channel, work)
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
        remove(os.path.dirname(home))


def choose_fork() -> Callable[[], int]:
    """With no other threads to clear away, the C library's fork is enough, and is cheaper."""
    with suppress(OSError):
        if len(os.listdir("/proc/self/task")) == 1:
            return libc.find("fork")
    return os.fork


def adopt_orphans() -> None:
    """On Linux, become the parent of what a run leaves behind, in order to end it."""
    if sys.platform == "linux":
        with suppress(OSError):
            libc.find("prctl")(SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def await_streams(channel: socket.socket, work: Work) -> NoReturn:
    try:
        reseed()
        _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)  # signal.signal would copy 80 pages
        for _, _, data in channel.recvmsg(1, socket.CMSG_SPACE(DESCRIPTORS.size))[1]:
            stdin, stdout, stderr, notes = DESCRIPTORS.unpack(data)
            os.dup2(stdin, 0)
            os.dup2(stdout, 1)
            os.dup2(stderr, 2)
            work(notes, stdout)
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
