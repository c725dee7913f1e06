"""Keep a case away from what is not its own, with Linux's Landlock."""

import ctypes
import sys
from functools import cache

CREATE_RULESET = 444  # The same number on every processor that Linux supports, bar Alpha
ASK_FOR_VERSION = 1


@cache
def landlock_version() -> int:
    """Return the version of the kernel's Landlock, or 0 if it has none."""
    if sys.platform != "linux":
        return 0
    return max(0, int(ctypes.CDLL(None).syscall(CREATE_RULESET, None, 0, ASK_FOR_VERSION)))


@cache
def warn_if_unconfined() -> None:
    """Say, once, if this system cannot confine a case."""
    if not landlock_version():
        print(
            "Warning: this system has no Landlock, so a student's program can read and change"
            " whatever you can.",
            file=sys.stderr,
        )
