"""Make a fork cheap.

Most of what a case costs is the pages of memory that it has to copy, and Python writes to every
object that it so much as looks at. So a forked process should look at as few as it can.
"""

import _random
import atexit
import gc
import io
import logging
import marshal
import os
import random
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from . import libc
from .child import Request, Stage

# What random.seed() comes to, without the Python code on the way
reseed = partial(_random.Random.seed, random.random.__self__)  # type: ignore[attr-defined]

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


def prepare(stage: Stage) -> Callable[[], int]:
    """Ready this interpreter for forking, and return the function that forks it."""
    atexit.unregister(logging.shutdown)  # Stage calls it when it has anything to do
    rehearse(stage)
    gc.freeze()

    # With no other threads to clear away, the C library's fork and a new seed are enough
    with suppress(OSError):
        if len(os.listdir("/proc/self/task")) == 1:
            return partial(bare_fork, libc.find("fork"))
    return os.fork


def rehearse(stage: Stage) -> None:
    """Run a small program here, so that no case has to fill Python's caches for itself."""
    code = marshal.dumps(compile(SKETCH, "sketch.py", "exec"))
    request = Request("sketch.py", [], 1.0, [], [], None, ["sketch"], shows_colors=False, code=code)
    stage.watcher.notes = stage.watcher.output = 1  # Which leads nowhere
    for _ in range(REHEARSALS):
        stage.watcher.lines = io.BufferedReader(io.BytesIO(b"Some words\n"))
        stage.play(marshal.dumps(tuple(request)))
    stage.reset()


def bare_fork(fork: Callable[[], int]) -> int:
    pid = fork()
    if pid == 0:
        reseed()
    return pid
