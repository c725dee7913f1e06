"""Put a run's files in place, so that neither a kill nor a teacher's edit loses anything.

All files are first written into a hidden folder. Then the old ones that differ leave, and only
then do the new ones come, so the folder never holds a mix. Meanwhile, UNFINISHED.txt stands in
it. After a kill there is nothing to finish, since the next run writes everything anew.
"""

import itertools
import os
import shutil
import signal
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from ...engine.shared.files import unlimited
from ...model import CannotCheck
from ..records import PublishedFile, PublishedGrade
from ..sheets.decisions import DECISIONS, DecisionSheet, Line, read_decisions
from ..store.contents import digest
from ..store.database import Store
from ..store.locking import naming_folder, remove_if_empty
from .files import Output

STAGE = ".week2-stage"
ASIDE = "earlier-unfinished"  # Becomes earlier-N
MOST_PAST = 5
MARKER = "UNFINISHED.txt"
WARNING = "A run of week2 grade was cut short, so files are missing here. Run it again.\n"
STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class InTheWay(Exception):
    """A file could not be moved; the message says which, and what to do."""


def publish(
    out: Path,
    store: Store,
    outputs: Iterable[Output],
    grades: Iterable[PublishedGrade],
    seen: DecisionSheet,
    added: Sequence[Line],
) -> list[str]:
    """Write the outputs, append the added rows to decisions.csv, and commit the store.

    Seen is decisions.csv as the grades have it. Return the lines on what the teacher changed.
    """
    root = unlimited(out)
    stage = root / STAGE
    earlier = store.published_files()
    try:
        with naming_folder(out):
            shutil.rmtree(stage, ignore_errors=True)
            files = [write(stage / "new", file, data) for file, data in outputs]
        with uninterrupted():
            # The edits are in decisions.csv before the files that hold them leave
            sheet = read_decisions(out)
            if added or not sheet.data:
                with naming(out / DECISIONS):
                    (stage / DECISIONS).write_bytes(sheet.with_rows(added))
                    os.replace(stage / DECISIONS, root / DECISIONS)
            store.announce(files, grades)
            store.commit()
            swap(out, earlier, files)
            store.finish([*list_past(earlier, files), *files])
            store.commit()
    except InTheWay as error:
        unsaved = new_folder(out, "unsaved")
        os.replace(stage / "new", unsaved)
        raise CannotCheck(f"{error}. Nothing was replaced; the results are in {unsaved}") from error
    finally:
        shutil.rmtree(stage, ignore_errors=True)

    kept = sorted(path for path in (root / ASIDE).rglob("*") if not path.is_dir())
    names = [path.relative_to(root / ASIDE).as_posix() for path in kept]
    aside = close_aside(out)
    (root / MARKER).unlink(missing_ok=True)
    lines = [f"Kept your edited {name} in {aside}" for name in names]
    if sheet.lines != seen.lines:
        lines.append(f"Warning: {DECISIONS} changed during this run; run again to apply it")
    return lines


def list_past(
    earlier: Sequence[PublishedFile], new: Sequence[PublishedFile]
) -> list[PublishedFile]:
    """Return the last few gradebooks before the new one."""
    past = {file.digest: replace(file, is_past=True) for file in earlier if file.cells}
    past.pop(new[-1].digest, None)
    return list(past.values())[-MOST_PAST:]


def write(folder: Path, file: PublishedFile, data: bytes) -> PublishedFile:
    (folder / file.path).parent.mkdir(parents=True, exist_ok=True)
    (folder / file.path).write_bytes(data)
    return file


def swap(out: Path, earlier: Sequence[PublishedFile], files: Sequence[PublishedFile]) -> None:
    """Replace the files that differ. On an error, put them back."""
    root = unlimited(out)
    ours = {(file.path, file.digest) for file in earlier if not file.is_past}
    wanted = {file.path: file.digest for file in files}
    gone = [file.path for file in earlier if file.path not in wanted]
    with ExitStack() as undo:
        mark_unfinished(out, undo)

        # Those that are gone leave first, as some disks take ada.txt and Ada.txt for one file
        due = dict.fromkeys(wanted)
        for path in [*gone, *reversed(wanted)]:
            with naming(out / path):
                if not os.path.lexists(root / path):
                    continue
                found = digest((root / path).read_bytes()) if (root / path).is_file() else ""
                if found == wanted.get(path):
                    del due[path]
                elif (path, found) in ours:
                    move(root / path, root / STAGE / "old" / path, undo)
                else:
                    move(root / path, place_aside(out, path), undo)
        for path in due:
            with naming(out / path):
                move(root / STAGE / "new" / path, root / path, undo)
        undo.pop_all()
    for path in gone:
        for parent in Path(path).parents[:-1]:
            remove_if_empty(root / parent)


def mark_unfinished(out: Path, undo: ExitStack) -> None:
    marker = unlimited(out / MARKER)
    if not marker.exists():
        undo.callback(marker.unlink, missing_ok=True)
    with naming(out / MARKER):
        marker.write_text(WARNING, encoding="utf-8")


def move(path: Path, target: Path, undo: ExitStack) -> None:
    for folder in reversed(target.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(remove_if_empty, folder)
    os.replace(path, target)
    undo.callback(os.replace, target, path)


def shelve(out: Path, paths: Collection[str]) -> Path | None:
    """Move those of the paths that exist into a new folder earlier-N, and return that."""
    try:
        with uninterrupted(), ExitStack() as undo:
            mark_unfinished(out, undo)
            for path in (path for path in paths if (out / path).exists()):
                with naming(out / path):
                    move(unlimited(out / path), place_aside(out, path), undo)
            undo.pop_all()
    except InTheWay as error:
        raise CannotCheck(f"{error}. Nothing was replaced") from error
    for path in paths:
        remove_if_empty((out / path).parent)
    return close_aside(out)


def place_aside(out: Path, path: str) -> Path:
    """Return where to keep a file. A run that was killed may have kept one of that name."""
    if os.path.lexists(unlimited(out / ASIDE / path)):
        close_aside(out)
    return unlimited(out / ASIDE / path)


def close_aside(out: Path) -> Path | None:
    """Give the folder of files that were set aside its lasting name, if there is one."""
    return (out / ASIDE).rename(new_folder(out, "earlier")) if (out / ASIDE).exists() else None


def new_folder(out: Path, word: str) -> Path:
    """Return the first of out/WORD-1, out/WORD-2 and so on that does not exist."""
    folders = (out / f"{word}-{number}" for number in itertools.count(1))
    return next(folder for folder in folders if not folder.exists())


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
