"""See a zip as a tree of files, without unpacking it."""

import io
import re
import stat
import zipfile
from contextlib import suppress
from functools import partial
from itertools import takewhile

from ..engine.files import MOST_DEPTH, File, Folder, is_ignored, relevant

MOST_BYTES = 100 * 1024**2
MOST_FILES = 10_000
OUTSIDE = "would land outside the submission"


class BadZip(Exception):
    """A zip cannot be used; the message continues a sentence that starts with its name."""


def open_zip(file: File) -> Folder:
    """Return the tree of a student's zip, unless it is broken or past the limits."""
    if file.size > MOST_BYTES:
        raise BadZip("is refused: over 100 MB")
    archive = read_directory(file.read())
    members = [member for member in archive.infolist() if not member.is_dir()]
    if len(members) > MOST_FILES:
        raise BadZip("is refused: over 10,000 files")
    if sum(member.file_size for member in members) > MOST_BYTES:
        raise BadZip("is refused: over 100 MB unpacked")
    return to_tree(archive)


def read_directory(source: bytes | str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise BadZip(f"is a broken zip ({error})") from error


def to_tree(archive: zipfile.ZipFile) -> Folder:
    root: Folder = {}
    for member in archive.infolist():
        path = name_of(member).replace("\\", "/")
        node = File(member.file_size, partial(read_member, archive, member))
        parent, _, name = path.rpartition("/")
        if escape := re.search(r"^/|^[A-Za-z]:|(?<![^/])\.\.(?![^/])", path):
            # Keep only a marker, in the folder that the path sets out from
            parent, name = path[: escape.start()], path[escape.start() :]
            node = File(trouble=OUTSIDE)
        elif stat.S_ISLNK(member.external_attr >> 16):
            node = File(trouble="is a link in a zip")

        parts = [part for part in parent.split("/") if part not in ("", ".")]
        kept = list(takewhile(lambda part: not is_ignored(part), parts))[:MOST_DEPTH]
        folder = root
        for part in kept:
            inner = folder.get(part)
            if not isinstance(inner, dict):
                inner = folder[part] = {}
            folder = inner
        if kept == parts and name not in ("", "."):
            folder[name] = node
    return prune(root) or {}


def name_of(member: zipfile.ZipInfo) -> str:
    """Return the member's name. Many tools write UTF-8 without setting the flag for it."""
    if not member.flag_bits & 0x800:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def prune(folder: Folder) -> Folder | None:
    """Return what scan would find if folder were unpacked."""
    names = relevant(folder)
    if names is None:
        return None
    pruned: Folder = {}
    for name in names:
        node = folder[name]
        kept = node if isinstance(node, File) else prune(node)
        if kept is not None:
            pruned[name] = kept
    return pruned


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except Exception as error:  # Each decompressor has errors of its own
        reason = "it needs a password" if member.flag_bits & 1 else error
        raise OSError(f"{member.filename} is in a broken zip ({reason})") from error
