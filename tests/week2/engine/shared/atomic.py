"""Write a set of files so that an interruption leaves all the old ones or all the new.

The new files are first written into a hidden folder, the stage, and then a plan is, which lists
where each goes. If the process is killed after that, finish_interrupted carries out the rest.
"""

import errno
import json
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ...model import CannotCheck
from .files import unlimited

STAGE_PREFIX = ".week2-"
PLAN = "plan.json"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class InTheWay(Exception):
    """A file could not be moved or replaced; the message says which, and what to do."""


class Plan(NamedTuple):
    """Pairs of a file and where it goes, as paths within the folder that is written to."""

    moves: list[tuple[str, str]]  # Earlier files, to places that are free
    puts: list[tuple[str, str]]  # Staged files, over whatever is there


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
    with naming_folder(out):
        out.mkdir(parents=True, exist_ok=True)
        stage = Path(tempfile.mkdtemp(prefix=STAGE_PREFIX, dir=unlimited(out))).name
        try:
            plan = prepare(contents, moves or {}, out, stage)
            with uninterrupted():
                commit_or_rescue(plan, out, stage, rescue)
        finally:
            clear(unlimited(out / stage))


def prepare(
    contents: Iterable[tuple[Path, bytes]], moves: Mapping[Path, Path | None], out: Path, stage: str
) -> Plan:
    """Write the contents into the stage, and last of all the plan."""
    shutil.copymode(out, unlimited(out / stage))  # Whoever shares the folder can finish the save
    plan = Plan([], [])
    for number, (path, target) in enumerate(moves.items()):
        target = target or out / stage / f"gone-{number}"
        plan.moves.append((path.relative_to(out).as_posix(), target.relative_to(out).as_posix()))
    for number, (path, data) in enumerate(contents):
        plan.puts.append((f"{stage}/new-{number}", path.relative_to(out).as_posix()))
        unlimited(out / stage / f"new-{number}").write_bytes(data)
    draft = unlimited(out / stage / "draft")
    draft.write_text(json.dumps(plan), encoding="utf-8")
    os.replace(draft, draft.with_name(PLAN))
    return plan


def commit_or_rescue(plan: Plan, out: Path, stage: str, rescue: Path | None) -> None:
    try:
        commit(plan, out)
    except InTheWay as error:
        unlimited(out / stage / PLAN).unlink()
        message = f"{error}. Nothing was replaced"
        if rescue:
            for new, path in plan.puts:
                unlimited(rescue / path).parent.mkdir(parents=True, exist_ok=True)
                os.replace(unlimited(out / new), unlimited(rescue / path))
            message += f"; the finished results are in {rescue}"
        raise CannotCheck(message) from error


def finish_interrupted(out: Path, backup: Path) -> list[str]:
    """Finish each save that was killed after its plan was made, and clear away the others.

    A file that was edited since then is first copied into backup. Return the lines that say so.
    """
    lines = []
    for stage in sorted(unlimited(out).glob(f"{STAGE_PREFIX}*")):
        if stage.is_symlink() or not stage.is_dir():
            stage.unlink()
            continue
        if (stage / PLAN).exists():
            plan, made = read_plan(stage / PLAN), (stage / PLAN).stat().st_mtime_ns
            lines.append(f"Finished saving the results of a run in {out} that was killed")
            try:
                for path in edited_since(made, plan, out):
                    (backup / path).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy2(out / path, backup / path)
                    lines.append(f"Kept your edited {path} in {backup}")
                with uninterrupted():
                    commit(plan, out)
            except (InTheWay, OSError) as error:
                raise CannotCheck(f"a killed run's save in {out} is unfinished: {error}") from error
        clear(stage)
    return lines


def read_plan(path: Path) -> Plan:
    with suppress(ValueError, TypeError):
        plan = Plan(*json.loads(path.read_bytes()))
        paths = [Path(name) for pair in plan.moves + plan.puts for name in pair]
        if not any(one.anchor or ".." in one.parts for one in paths):
            return plan
    raise CannotCheck(f"{path} is damaged; remove its folder, and grade the whole class again")


def edited_since(time: int, plan: Plan, out: Path) -> Iterator[str]:
    """Yield the files that the rest of a plan would replace or delete, and that are newer."""
    doomed = [path for new, path in plan.puts if unlimited(out / new).exists()]
    doomed += [path for path, target in plan.moves if target.startswith(STAGE_PREFIX)]
    for path in doomed:
        if (out / path).is_file() and (out / path).stat().st_mtime_ns > time:
            yield path


def clear(stage: Path) -> None:
    """Remove a stage. The plan goes first, as it is wrong once any of its files is gone."""
    (stage / PLAN).unlink(missing_ok=True)
    shutil.rmtree(stage, ignore_errors=True)


def commit(plan: Plan, out: Path) -> None:
    """Take the steps of a plan that are not taken yet. On an error, undo them."""
    with ExitStack() as undo:
        for path, target in plan.moves:
            if unlimited(out / path).exists() and not unlimited(out / target).exists():
                with naming(out / path):
                    move(unlimited(out / path), unlimited(out / target), undo)
        for new, path in plan.puts:
            if (out / path).is_dir():
                raise InTheWay(f"{out / path} is a folder, where a file should go")
            if unlimited(out / new).exists():
                with naming(out / path):
                    put(unlimited(out / new), unlimited(out / path), undo)
        undo.pop_all()
    for path, _ in plan.moves:
        remove_if_empty(unlimited((out / path).parent))


def move(path: Path, target: Path, undo: ExitStack) -> None:
    make_folder(target.parent, undo)
    os.replace(path, target)
    undo.callback(os.replace, target, path)


def put(new: Path, path: Path, undo: ExitStack) -> None:
    """Replace path in one step, so that a reader never finds it absent."""
    if not path.exists():
        move(new, path, undo)
        return
    backup = new.with_suffix(".old")
    shutil.copy2(path, backup)
    os.replace(new, path)
    undo.callback(os.replace, backup, path)
    undo.callback(os.replace, path, new)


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
        if error.errno in NO_ROOM:
            raise
        message = f"cannot replace {path} ({error.strerror or error})"
        if isinstance(error, PermissionError):
            message += "; if it is open in a program such as Excel, close it and run again"
        raise InTheWay(message) from error


@contextmanager
def naming_folder(out: Path) -> Iterator[None]:
    """Turn an error in writing to out, after which all is as it was, into one that says so."""
    try:
        yield
    except OSError as error:
        cause = "its disk is full" if error.errno in NO_ROOM else error.strerror or error
        effect = "Nothing was replaced, so any earlier results stand"
        raise CannotCheck(f"cannot write to {out}: {cause}. {effect}") from error


@contextmanager
def uninterrupted() -> Iterator[None]:
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                stack.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield
