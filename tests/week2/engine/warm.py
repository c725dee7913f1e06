"""A warm interpreter that forks a process for each case.

It reads marshalled requests from standard input, and answers each with two lines: the
process id at once, and the exit status when there is one.
"""

import gc
import io
import marshal
import os
from contextlib import suppress
from importlib import import_module

from . import child

# What cs50 and most solutions import
MODULES = (
    *("__future__", "importlib.util", "inspect", "logging", "termcolor", "threading"),
    *("fractions", "math", "random", "resource", "string", "textwrap", "traceback"),
)


def serve(startup: set[str], with_cs50: bool) -> None:
    """Serve requests until standard input ends."""
    for name in (*MODULES, *["cs50"] * with_cs50):
        with suppress(ImportError):
            import_module(name)
    gc.freeze()

    requests = io.BufferedReader(io.FileIO(0, closefd=False))
    while requests.peek():
        request = marshal.load(requests)
        pid = os.fork()
        if pid == 0:
            try:
                os.setpgid(0, 0)
                os.write(1, b"%d\n" % os.getpid())
                for number, name in enumerate(("stdin", "stdout", "stderr")):
                    flags = os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY
                    file = os.open(os.path.join(request[0], name), flags)
                    os.dup2(file, number)
                    os.close(file)
                child.run(request, startup)
            finally:
                os._exit(1)
        os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
