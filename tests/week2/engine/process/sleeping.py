"""Let a program sleep faster than the clock runs, so that an animation does not time it out."""

import math
import sys
import time
from collections.abc import Callable
from types import FrameType

SPEED = 20


class FastSleep:
    """Shortens each time.sleep in a file under home, and moves the clocks on by the rest.

    The wait is not skipped, so threads still take turns, and endless sleep still uses up the
    time limit. A library sleeps in full, as it may be waiting for something outside.
    """

    def __init__(self, home: str, halt: Callable[[FrameType], None]) -> None:
        self.home, self.halt = home, halt
        self.limit = math.inf  # The case's seconds
        self.skipped = 0.0
        self.real_sleep = time.sleep
        self.real_monotonic = time.monotonic

    def install(self) -> None:
        vars(time)["sleep"] = self.sleep
        for name in ("time", "monotonic", "perf_counter"):
            clock = AdvancedClock(name, self)
            vars(time).update({name: clock.seconds, f"{name}_ns": clock.nanoseconds})

    def sleep(self, seconds: float, /) -> None:
        caller = sys._getframe(1)
        is_own = caller.f_code.co_filename.startswith(self.home)
        if not is_own or not isinstance(seconds, int | float):
            self.real_sleep(seconds)
            return
        waking = self.real_monotonic() + self.skipped + seconds
        self.real_sleep(seconds / SPEED)
        self.skipped = max(self.skipped, waking - self.real_monotonic())

        # From outside, a busy Windows machine shows no difference between asleep and held up
        if self.skipped > self.limit * SPEED:
            self.halt(caller)


class AdvancedClock:
    """One of the time module's clocks, ahead by the sleep that was skipped."""

    def __init__(self, name: str, sleeper: FastSleep) -> None:
        self.sleeper = sleeper
        self.real_seconds = getattr(time, name)
        self.real_nanoseconds = getattr(time, f"{name}_ns")

    def seconds(self) -> float:
        return float(self.real_seconds() + self.sleeper.skipped)

    def nanoseconds(self) -> int:
        return int(self.real_nanoseconds()) + int(self.sleeper.skipped * 1e9)
