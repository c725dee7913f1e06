"""Put a run's files in place, so that neither a kill nor a teacher's edit loses anything.

All files are first written into a hidden folder. Then the old ones that differ leave, and only
then do the new ones come, so the folder never holds a mix. Meanwhile, UNFINISHED.txt stands in
it. After a kill there is nothing to finish, since the next run writes everything anew.
"""

import hashlib
import itertools
import os
import shutil
import signal
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from ...engine.shared.files import unlimited
from ...model import CannotCheck
from ..records import PublishedFile
from ..sheets.decisions import DECISIONS, read_decisions
from ..store.database import Store
from ..store.locking import naming_folder, remove_if_empty
from .files import Outputs

STAGE = ".week2-stage"
ASIDE = "earlier-unfinished"  # Becomes earlier-N
MOST_PAST = 5
MARKER = "UNFINISHED.txt"
WARNING = "A run of week2 grade was cut short, so files are missing here. Run it again.\n"
STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class InTheWay(CannotCheck):
    """A file could not be moved; the message says which, and what to do."""


def publish(out: Path, store: Store, outputs: Outputs) -> list[str]:
    """Write the outputs, append the edits to decisions.csv, and commit the store.

    Return the lines on what the teacher changed.
    """
    root = unlimited(out)
    stage = root / STAGE
    earlier, added = store.published_files(), outputs.decided.added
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
            store.announce(files, outputs.grades.published.values())
            store.commit()
            swap(out, [file.path for file in earlier], earlier, files)
            store.finish(with_past(files, earlier))
            store.commit()
    except InTheWay as error:
        unsaved = new_folder(out, "unsaved")
        os.replace(stage / "new", unsaved)
        raise CannotCheck(f"{error}; the results are in {unsaved}") from error
    finally:
        shutil.rmtree(stage, ignore_errors=True)

    kept = sorted(path for path in (root / ASIDE).rglob("*") if not path.is_dir())
    names = [path.relative_to(root / ASIDE).as_posix() for path in kept]
    aside = close_aside(out)
    (root / MARKER).unlink(missing_ok=True)
    lines = [f"Kept your edited {name} in {aside}" for name in names]
    if sheet.lines != outputs.decided.sheet.lines:
        lines.append(f"Warning: {DECISIONS} changed during this run; run again to apply it")
    return lines


def with_past(
    files: Sequence[PublishedFile], earlier: Sequence[PublishedFile]
) -> list[PublishedFile]:
    """Return files with what tells their past forms, as an editor may still save one of those.

    That is every line that some feedback has had, and the last few gradebooks.
    """
    lines = defaultdict(set)
    for file in [*earlier, *files]:
        lines[file.path].update(file.checksums)
    past = {file.digest: replace(file, is_past=True) for file in earlier if file.cells}
    past.pop(files[-1].digest, None)
    current = [replace(file, checksums=sorted(lines[file.path])) for file in files]
    return list(past.values())[-MOST_PAST:] + current


def write(folder: Path, file: PublishedFile, data: bytes) -> PublishedFile:
    (folder / file.path).parent.mkdir(parents=True, exist_ok=True)
    (folder / file.path).write_bytes(data)
    return file


def swap(
    out: Path, old: Sequence[str], earlier: Sequence[PublishedFile], files: Sequence[PublishedFile]
) -> None:
    """Put files in place of the old paths, and keep aside what no earlier run wrote.

    On an error, put everything back.
    """
    root = unlimited(out)
    ours = {(file.path, file.digest) for file in earlier if not file.is_past}
    wanted = {file.path: file.digest for file in files}
    gone = [path for path in old if path not in wanted]
    with ExitStack() as undo:
        if not (root / MARKER).exists():
            undo.callback((root / MARKER).unlink, missing_ok=True)
        with naming(out / MARKER):
            (root / MARKER).write_text(WARNING, encoding="utf-8")

        # Those that are gone leave first, as some disks take ada.txt and Ada.txt for one file
        due = dict.fromkeys(wanted)
        for path in [*gone, *reversed(wanted)]:
            with naming(out / path):
                if not os.path.lexists(root / path):
                    continue
                found = digest_of(root / path) if (root / path).is_file() else ""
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


def digest_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def move(path: Path, target: Path, undo: ExitStack) -> None:
    for folder in reversed(target.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(remove_if_empty, folder)
    os.replace(path, target)
    undo.callback(os.replace, target, path)


def shelve(out: Path, paths: Sequence[str]) -> Path | None:
    """Move those of the paths that exist into a new folder earlier-N, and return that."""
    with uninterrupted():
        swap(out, paths, earlier=[], files=[])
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
        raise InTheWay(f"{message}. Nothing was replaced") from error


@contextmanager
def uninterrupted() -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                stack.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield
