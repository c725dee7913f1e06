"""Write a set of files so that an interruption leaves all the old ones or all the new."""

import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ...model import CannotCheck
from .files import unlimited

STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class InTheWay(Exception):
    """A file could not be moved or replaced; the message says which, and what to do."""


def write_all(
    contents: Iterable[tuple[Path, bytes]],
    out: Path,
    *,
    moves: Mapping[Path, Path | None] | None = None,
    rescue: Path | None = None,
) -> None:
    """Write all of contents, whose paths lie in out, or nothing.

    Each key of moves first goes to its value, or for None is deleted. If a file is in the way,
    the contents go into the folder rescue instead.
    """
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".week2-", dir=unlimited(out)) as folder:
        stage = Path(folder)
        staged: dict[Path, Path] = {}
        for number, (path, data) in enumerate(contents):
            staged[path] = stage / f"new-{number}"
            staged[path].write_bytes(data)

        with uninterrupted():
            try:
                commit(staged, moves or {}, stage)
            except InTheWay as error:
                message = f"{error}. Nothing was replaced"
                if rescue:
                    for path, new in staged.items():
                        target = unlimited(rescue / path.relative_to(out))
                        target.parent.mkdir(parents=True, exist_ok=True)
                        shutil.copyfile(new, target)
                    message += f"; the finished results are in {rescue}"
                raise CannotCheck(message) from error
    for path in moves or {}:
        remove_if_empty(unlimited(path.parent))


def commit(staged: Mapping[Path, Path], moves: Mapping[Path, Path | None], stage: Path) -> None:
    """Make the moves and put the staged files in place. On an error, undo every step."""
    with ExitStack() as undo:
        for number, (path, target) in enumerate(moves.items()):
            with naming(path):
                move(unlimited(path), unlimited(target or stage / f"gone-{number}"), undo)
        for number, (path, new) in enumerate(staged.items()):
            if path.is_dir():
                raise InTheWay(f"{path} is a folder, where a file should go")
            with naming(path):
                put(new, unlimited(path), stage / f"old-{number}", undo)
        undo.pop_all()


def move(path: Path, target: Path, undo: ExitStack) -> None:
    make_folder(target.parent, undo)
    os.replace(path, target)
    undo.callback(os.replace, target, path)


def put(new: Path, path: Path, backup: Path, undo: ExitStack) -> None:
    """Replace path in one step, so that a reader never finds it absent."""
    if not path.exists():
        move(new, path, undo)
        return
    shutil.copy2(path, backup)
    os.replace(new, path)
    undo.callback(os.replace, backup, path)
    undo.callback(shutil.copyfile, path, new)


def make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(remove_if_empty, folder)


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn an error on path into one that says what to do about it."""
    try:
        yield
    except OSError as error:
        message = f"cannot replace {path} ({error.strerror or error})"
        if isinstance(error, PermissionError):
            message += "; if it is open in a program such as Excel, close it and run again"
        raise InTheWay(message) from error


@contextmanager
def uninterrupted() -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                stack.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield
