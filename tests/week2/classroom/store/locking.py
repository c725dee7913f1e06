"""Let one run at a time use a grading folder."""

import errno
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ...engine.shared.text import visible
from ...model import CannotCheck

LOCK = ".week2.lock"


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Make out if need be, and wait until no other run uses it.

    The system holds the lock, and drops it when a run is killed. The file alone means nothing.
    """
    with ExitStack() as stack:
        for folder in reversed([out, *out.parents]):
            if not folder.exists():  # A run that fails leaves no empty folder
                stack.callback(remove_if_empty, folder)
        with naming_folder(out):  # Fail now, and not once the class is graded
            out.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=out) as file:
                file.write(b"Is there room?")

        lock = FileLock(out / LOCK, mode=0o666, fallback_to_soft=False)
        stack.callback(lock.release)
        try:
            wait_for(lock, out)
        except (OSError, NotImplementedError) as error:
            tell(f"Warning: {out} cannot be locked ({error}), so let no other run use it now.")
        stack.callback(remove, out / LOCK)
        yield


def wait_for(lock: FileLock, out: Path) -> None:
    try:
        lock.acquire(timeout=0)
    except Timeout:
        tell(f"Another run is using {out}. Waiting for it to end; Ctrl-C stops waiting.")
        lock.acquire()


def tell(message: str) -> None:
    print(visible(message), file=sys.stderr)


def remove(path: Path) -> None:
    """Remove the file while the lock is held. Windows refuses, and filelock does it there."""
    with suppress(OSError):
        path.unlink()


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def naming_folder(out: Path) -> Iterator[None]:
    """Turn an error in writing to out, after which all is as it was, into one that says so."""
    try:
        yield
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        cause = "its disk is full" if is_full else error.strerror or error
        effect = "Nothing was replaced, so any earlier results stand"
        raise CannotCheck(f"cannot write to {out}: {cause}. {effect}") from error
