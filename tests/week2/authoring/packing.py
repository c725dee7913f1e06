"""What handouts, autograders and new assignments are put together with."""

import io
import string
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from ..catalog import PACKAGE

TEMPLATES = Path(__file__).with_name("templates")


def fill(template: str, /, **values: str) -> bytes:
    """Return a template with each $name in it replaced, and plain newlines."""
    text = (TEMPLATES / template).read_text(encoding="utf-8")
    return string.Template(text).safe_substitute(values).encode()


def checking_code() -> dict[str, bytes]:
    """Return the part of this package that checks a submission. It knows no answer."""
    rooms = [*PACKAGE.glob("engine/**/*.py"), *PACKAGE.glob("explain/**/*.py")]
    files = {"week2/__init__.py": b""}
    for path in (PACKAGE / "model.py", *rooms):
        files[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    return files


def to_zip(files: Mapping[str, bytes], executables: Collection[str]) -> bytes:
    """Return a zip that depends on nothing but files: no clock, platform or compressor."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts
            member.external_attr = (0o100755 if name in executables else 0o100644) << 16
            archive.writestr(member, files[name])
    return buffer.getvalue()


def make_executable(path: Path) -> None:
    path.chmod(path.stat().st_mode | 0o111)
