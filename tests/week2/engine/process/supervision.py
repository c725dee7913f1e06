"""Watch a running case, and halt it when it passes a cap."""

import threading
import time

from .child import MEMORY_BYTES, SPARE_BYTES
from .scratch import Scratch
from .starting import Forked, Spawned, ask_to_halt
from .streams import Streams
from .usage import HAS_PROC, MOST_PROCESSES, Stopwatch

POLL_SECONDS = 0.02 if HAS_PROC else 0.05
GRACE_SECONDS = 0.1  # Of its own time, for a halted program to note where it is
SLOWEST = 100  # A machine that gives a case less than one part in so many is too busy


def supervise(
    process: Forked | Spawned,
    streams: Streams,
    scratch: Scratch,
    timeout: float,
    cancelled: threading.Event,
) -> tuple[int, float, str]:
    """Wait until process ends or passes a cap. Its time counts from its first note on.

    Return its status, its seconds, and any cap: timeout, flood, disk or memory.
    """
    deadline = time.monotonic() + SLOWEST * (timeout + 1)

    def wait() -> int | None:
        if cancelled.is_set():
            raise KeyboardInterrupt
        if time.monotonic() > deadline:
            raise TimeoutError("the machine is too busy to give the program its time")
        return process.wait(POLL_SECONDS)

    while (status := wait()) is None and not streams.has_notes():
        pass
    if status is not None:
        return status, 0, ""

    stopwatch = Stopwatch(process.read_usage())
    cap = ""
    while not cap:
        if (status := wait()) is not None:
            return status, stopwatch.seconds, ""
        reading = process.read_usage()
        stopwatch.add(reading)
        if streams.is_flooded():
            cap = "flood"
        elif scratch.is_overfull(scratch.look()):
            cap = "disk"
        elif reading.memory > MEMORY_BYTES + SPARE_BYTES:
            cap = "memory"
        elif reading.processes > MOST_PROCESSES:  # A loop of forks leaves no time for more
            return 1, timeout, "timeout"
        elif stopwatch.seconds > timeout:
            cap = "timeout"

    seconds = stopwatch.seconds
    if ask_to_halt(process):
        while stopwatch.seconds < seconds + GRACE_SECONDS and wait() is None:
            stopwatch.add(process.read_usage())
    return 1, seconds, cap
