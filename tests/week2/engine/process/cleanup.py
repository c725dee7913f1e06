"""Clear up after cases."""

import itertools
import os
import signal
import stat
import sys
import time
from contextlib import suppress

PAUSES = (0.05, 0.5, 2, 0)  # Windows holds on to the files of a killed process for a moment


def main(folder: str) -> None:
    """Clear up once the checker has died, which ends standard input.

    Until then, that brings the id of each case's process, and 0 when it has ended.
    """
    pid = 0
    for line in sys.stdin.buffer:
        pid = int(line)
    if pid:
        kill_group(pid)
    remove(folder)


def kill_group(pid: int) -> None:
    """Kill the process group of pid. Windows has none; there, the case's job does this."""
    if sys.platform == "win32":
        return
    try:
        os.killpg(pid, signal.SIGKILL)
    except OSError:
        return


def remove(folder: str) -> None:
    """Remove folder, as far as that can be done."""
    for pause in PAUSES:
        with suppress(OSError):
            delete(folder)
        if not os.path.lexists(folder):
            return
        time.sleep(pause)


def delete(top: str) -> None:
    """Delete a file or folder, however it is nested or locked, and follow no link."""
    if unlink_or_unlock(top):
        return
    numbered = (os.path.join(top, str(number)) for number in itertools.count())
    unused = (path for path in numbered if not os.path.lexists(path))

    # Inner folders are moved to the top, so that no path grows too long for the system
    while names := os.listdir(top):
        for name in names:
            path = os.path.join(top, name)
            if not unlink_or_unlock(path):
                for inner_name in os.listdir(path):
                    inner = os.path.join(path, inner_name)
                    if not unlink_or_unlock(inner):
                        os.rename(inner, next(unused))
                os.rmdir(path)
    os.rmdir(top)


def unlink_or_unlock(path: str) -> bool:
    """Remove a file or link and return True, or make a folder writable and return False."""
    status = os.lstat(path)
    if is_folder(status):
        os.chmod(path, stat.S_IRWXU)
        return False
    if sys.platform == "win32" and not status.st_mode & stat.S_IWRITE:
        os.chmod(path, stat.S_IWRITE)
    os.unlink(path)
    return True


def is_folder(status: os.stat_result) -> bool:
    """Return whether status is of a folder, and not of a link or of Windows' junction to one."""
    if sys.platform == "win32" and status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
        return False
    return stat.S_ISDIR(status.st_mode)
