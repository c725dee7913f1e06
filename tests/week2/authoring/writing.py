"""Write several files, so that a full disk or a file in the way replaces none of them."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from ..engine.shared.files import unlimited
from ..model import CannotCheck


def write_files(contents: Mapping[Path, bytes], out: Path) -> None:
    """Write each file into a hidden folder in out, and only then move them all into place."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".week2-", dir=unlimited(out)) as hidden:
            drafts = {path: Path(hidden, str(number)) for number, path in enumerate(contents)}
            for path, draft in drafts.items():
                if path.is_dir():
                    raise CannotCheck(f"{path} is a folder, where a file should go")
                draft.write_bytes(contents[path])
            for path in drafts:
                unlimited(path).parent.mkdir(parents=True, exist_ok=True)
            for path, draft in drafts.items():
                draft.replace(unlimited(path))
    except OSError as error:
        place = error.filename2 or out
        raise CannotCheck(f"cannot write to {place}: {error.strerror or error}") from error
