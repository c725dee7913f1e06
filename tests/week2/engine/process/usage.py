"""Measure from outside what a case's processes use, leaving out their waits for the machine."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass

HAS_PROC = sys.platform == "linux" and os.path.isdir("/proc/self/task")
MOST_PROCESSES = 200
LONGEST_STEP = 0.25  # A longer gap between two readings means that the checker was held up
BUSY_STATES = ("R", "D", "U")  # Running or ready to, or waiting for the disk


@dataclass
class Reading:
    """The state of a case's processes at one moment."""

    processor: float = 0  # Seconds, of all together
    memory: int = 0  # Resident bytes of the largest
    processes: int = 0
    is_busy: bool = False  # Whether any is running, or would be if the machine let it


class Stopwatch:
    """Counts a program's own time: on the processor, and in waits of its own choosing."""

    def __init__(self, reading: Reading) -> None:
        self.first = self.latest = reading.processor
        self.idle = 0.0
        self.read_at = time.monotonic()

    @property
    def seconds(self) -> float:
        return self.latest - self.first + self.idle

    def add(self, reading: Reading) -> None:
        now = time.monotonic()
        if not reading.is_busy:
            self.idle += min(now - self.read_at, LONGEST_STEP)
        self.latest = max(self.latest, reading.processor)
        self.read_at = now


def read_usage(pid: int) -> Reading:
    """Return a reading of the POSIX process that leads a group, and of what it has started."""
    return read_proc(pid) if HAS_PROC else read_ps(pid)


def read_proc(pid: int) -> Reading:
    reading = Reading()
    family = [str(pid)]
    for member in family:
        reading.processes = len(family)
        if reading.processes > MOST_PROCESSES:
            break
        with suppress(OSError, IndexError):  # It has ended meanwhile
            fields = read_fields(f"/proc/{member}/stat")
            own_and_reaped = sum(map(int, fields[11:15]))
            reading.processor += own_and_reaped / os.sysconf("SC_CLK_TCK")
            reading.memory = max(reading.memory, int(fields[21]) * os.sysconf("SC_PAGE_SIZE"))
            for thread in os.listdir(f"/proc/{member}/task"):
                with suppress(OSError):
                    folder = f"/proc/{member}/task/{thread}"
                    reading.is_busy |= read_fields(f"{folder}/stat")[0] in BUSY_STATES
                    family += read_fields(f"{folder}/children")
    return reading


def read_fields(path: str) -> list[str]:
    """Return the words of a file in /proc that follow the program's name, if it has that."""
    with open(path, "rb") as file:
        return file.read().rpartition(b")")[2].decode().split()


def read_ps(group: int) -> Reading:
    """Return a reading of a process group on a system that has no /proc, such as macOS."""
    command = ["ps", "-A", "-o", "pgid=", "-o", "state=", "-o", "time=", "-o", "rss="]
    listing = subprocess.run(command, capture_output=True, text=True, env={"PATH": os.defpath})
    return parse_ps(listing.stdout, group)


def parse_ps(listing: str, group: int) -> Reading:
    reading = Reading()
    for line in listing.splitlines():
        match line.split():
            case [member_of, state, clock, kilobytes] if member_of == str(group):
                reading.processes += 1
                parts = reversed(clock.split(":"))
                reading.processor += sum(float(part) * 60**n for n, part in enumerate(parts))
                reading.memory = max(reading.memory, int(kilobytes) * 1024)
                reading.is_busy |= state.startswith(BUSY_STATES)
    return reading
