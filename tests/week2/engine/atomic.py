"""Write a set of files so that an interruption leaves all the old ones or all the new."""

import os
import signal
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from ..model import CannotCheck


def write_all(contents: Iterable[tuple[Path, bytes]], out: Path) -> None:
    """Stage every file in out, then move them into place with Ctrl-C and SIGTERM ignored."""
    out.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        stage = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".week2-", dir=out)))
        moves: list[tuple[Path, Path]] = []
        for number, (path, data) in enumerate(contents):
            if path.is_dir():
                raise CannotCheck(f"{path} is a folder, where a file should go")
            moves.append((stage / str(number), path))
            moves[-1][0].write_bytes(data)
        for parent in {path.parent for _, path in moves}:
            parent.mkdir(parents=True, exist_ok=True)

        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        for staged, path in moves:
            os.replace(staged, path)
