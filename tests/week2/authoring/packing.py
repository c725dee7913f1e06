"""What handouts, packs, autograders and new assignments are put together and written with."""

import string
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path

from ..catalog import PACKAGE, Assignment, checking_paths
from ..engine.shared.files import unlimited
from ..engine.shared.zips import to_zip
from ..model import CannotCheck

TEMPLATES = Path(__file__).with_name("templates")


def fill(template: str, /, **values: str) -> bytes:
    """Return a template with each $name in it replaced, and plain newlines."""
    text = (TEMPLATES / template).read_text(encoding="utf-8")
    return string.Template(text).safe_substitute(values).encode()


def checking_code() -> dict[str, bytes]:
    """Return the part of this package that checks a submission, by path."""
    files = {"week2/__init__.py": b""}
    for path in checking_paths():
        files[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    return files


def to_stable_zip(files: Mapping[str, bytes], executables: Collection[str] = ()) -> bytes:
    """Return a zip whose bytes depend on nothing but the files."""
    return to_zip(sorted(files.items()), executables, compress=False)


def within(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": data for name, data in files.items()}


def choose_targets(assignments: list[Assignment], out: Path, suffix: str = "") -> list[Path]:
    """Return a place in out for each assignment. None is shared, or holds a finished script."""
    targets = [out / (assignment.name + suffix) for assignment in assignments]
    for target in targets:
        if targets.count(target) > 1:
            raise CannotCheck(f"two assignments would both go to {target}; rename one")
        for path in target.glob("*.py"):
            is_script = path.is_file() and path.name != "public.py"  # Which may speak of markers
            if is_script and b"BEGIN SOLUTION" in path.read_bytes():
                raise CannotCheck(f"{target} holds a finished script; choose another --out")
    return targets


def write_files(out: Path, files: Mapping[str, bytes], executables: Collection[str] = ()) -> None:
    """Write files into a hidden folder in out, and only then move them all into place.

    So a full disk, or a file in the way, replaces none of them.
    """
    try:
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".week2-", dir=unlimited(out)) as hidden:
            drafts = {name: Path(hidden, str(number)) for number, name in enumerate(files)}
            for name, draft in drafts.items():
                if (out / name).is_dir():
                    raise CannotCheck(f"{out / name} is a folder, where a file should go")
                draft.touch(0o777 if name in executables else 0o666)
                draft.write_bytes(files[name])
            for name in drafts:
                unlimited(out / name).parent.mkdir(parents=True, exist_ok=True)
            for name, draft in drafts.items():
                draft.replace(unlimited(out / name))
    except OSError as error:
        place = error.filename2 or out
        raise CannotCheck(f"cannot write to {place}: {error.strerror or error}") from error
