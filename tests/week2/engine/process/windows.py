"""Windows' job objects, which cap, measure and end a case's processes together."""

import ctypes
import sys
import time
from ctypes import byref, c_int64, c_size_t, c_uint32, c_void_p, sizeof

from .child import MEMORY_BYTES
from .usage import MOST_PROCESSES, Reading

# From winnt.h
BASIC_ACCOUNTING, EXTENDED_LIMITS = 1, 9
LIMIT_PROCESSES, LIMIT_MEMORY, NO_CRASH_DIALOG, KILL_ON_CLOSE = 0x8, 0x100, 0x400, 0x2000
QUERY_LIMIT_AND_END = 0x400 | 0x100 | 0x1
QUERY_THREAD = 0x40
TICKS_A_SECOND = 10**7

STARVED_SECONDS = 5  # Windows gives a turn to every thread that has been ready for about 4 s


class Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("counters", c_int64 * 6),
        ("process_memory", c_size_t),
        ("other_memory", c_size_t * 3),
    )


class Job:
    """A process and all that it starts. They are killed on closing, or if the checker dies."""

    def __init__(self, pid: int) -> None:
        self.handle = c_void_p(call("CreateJobObjectW", None, None))
        self.process = c_void_p(call("OpenProcess", QUERY_LIMIT_AND_END, False, pid))
        flags = LIMIT_PROCESSES | LIMIT_MEMORY | NO_CRASH_DIALOG | KILL_ON_CLOSE
        limits = Limits(flags=flags, processes=MOST_PROCESSES, process_memory=MEMORY_BYTES)
        call("SetInformationJobObject", self.handle, EXTENDED_LIMITS, byref(limits), sizeof(limits))
        call("AssignProcessToJobObject", self.handle, self.process)
        self.thread = open_first_thread(self.process)
        self.ticks = 0
        self.spare_ticks = read_spare_ticks()
        self.ran_at = time.monotonic()

    def close(self) -> None:
        for handle in (self.thread, self.process, self.handle):
            if handle:
                call("CloseHandle", handle)

    def read_usage(self) -> Reading:
        """Return a reading. A job that got no turn while no processor was spare counts as busy."""
        ticks, spare_ticks, now = self.read_ticks(), read_spare_ticks(), time.monotonic()
        has_run = ticks > self.ticks
        if has_run:
            self.ran_at = now
        is_starved = spare_ticks == self.spare_ticks and now - self.ran_at < STARVED_SECONDS
        self.ticks, self.spare_ticks = ticks, spare_ticks
        return Reading(ticks / TICKS_A_SECOND, is_busy=has_run or is_starved)

    def read_ticks(self) -> int:
        """Return the job's processor time or, as Wine keeps none, that of its first thread."""
        job = (c_int64 * 6)()
        call("QueryInformationJobObject", self.handle, BASIC_ACCOUNTING, job, sizeof(job), None)
        created, ended, kernel, user = (c_int64() for _ in range(4))
        if self.thread:
            call("GetThreadTimes", self.thread, *map(byref, (created, ended, kernel, user)))
        return max(int(job[0] + job[1]), kernel.value + user.value)


def open_first_thread(process: c_void_p) -> c_void_p:
    """Return a handle, which is null if there is none to be had."""
    thread = c_void_p()
    if sys.platform == "win32":
        ctypes.windll.ntdll.NtGetNextThread(process, None, QUERY_THREAD, 0, 0, byref(thread))
    return thread


def read_spare_ticks() -> int:
    """Return for how long the machine's processors have had nothing to do."""
    idle = c_int64()
    call("GetSystemTimes", byref(idle), None, None)
    return idle.value


def call(function: str, *args: object) -> int:
    """Call a function of kernel32, and raise OSError if it fails. Handles fit in an int."""
    if sys.platform != "win32":
        raise OSError("only Windows has jobs")
    result: int = getattr(ctypes.windll.kernel32, function)(*args)
    if not result:
        raise ctypes.WinError()
    return result
