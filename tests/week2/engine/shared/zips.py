"""Pack files into a zip."""

import io
import zipfile
from collections.abc import Collection, Iterable


def to_zip(
    files: Iterable[tuple[str, bytes]], executables: Collection[str] = (), compress: bool = True
) -> bytes:
    """Return a zip with no trace of the clock or platform. Uncompressed, its bytes never vary."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files:
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts
            member.external_attr = (0o100755 if name in executables else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED if compress else None)
    return buffer.getvalue()
