"""See a zip or a tar file as a tree of files, without unpacking it."""

import io
import re
import stat
import tarfile
import tempfile
import threading
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, cast

from ...engine.finding.names import twin_name
from ...engine.shared.files import (
    ITSELF,
    MOST_DEPTH,
    TOO_DEEP,
    TOO_LARGE,
    File,
    Folder,
    LeftOut,
    Refused,
    is_left_out,
    walk,
)
from ...model import CannotCheck
from ..sites.names import ARCHIVE

MOST_BYTES = 2 * 1024**3  # Unpacked
CHUNK_BYTES = 1024**2
UTF8_FLAG, PASSWORD_FLAG = 0x800, 0x1
ESCAPE = re.compile(r"^/|^[A-Za-z]:(?=/)|(?<![^/])\.\.(?![^/])")


class BadArchive(Exception):
    """An archive cannot be used; the message continues a sentence that starts with its name."""


@dataclass(frozen=True)
class Escape(File):
    """Stands for a member whose path leads out of its archive."""

    trouble: str = "would land outside the submission"


@dataclass(frozen=True)
class Zipped(File):
    """A member of a zip. Whatever keeps it from being read is an OSError."""

    def read(self) -> bytes:
        try:
            with self.open() as stream:
                return stream.read(self.size + 1)  # Its data may hold more than it says
        except Exception as error:  # Each decompressor has errors of its own
            raise OSError(f"{self.path} is in a broken zip ({error})") from error


def is_archive(name: str, file: File) -> bool:
    return not file.trouble and bool(ARCHIVE.search(name))


def expand(folder: Folder, stack: ExitStack, depth: int = 2) -> Folder:
    """Return folder with each archive in it, and each in those, opened until stack closes."""
    opened: Folder = {}
    for name, node in folder.items():
        if isinstance(node, dict):
            opened[name] = expand(node, stack, depth)
        elif depth and is_archive(name, node):
            try:
                tree = expand(within_limit(open_archive(node, stack)), stack, depth - 1)
                opened[name] = {**tree, ITSELF: LeftOut(peek=partial(prune_entry, node))}
            except BadArchive as error:
                opened[name] = Refused(node.path, node.size, node.open, str(error))
        else:
            opened[name] = node
    return opened


def within_limit(folder: Folder) -> Folder:
    if sum(file.size for _, file in walk(folder)) > MOST_BYTES:
        raise BadArchive(TOO_LARGE)
    return folder


def open_archive(file: File, stack: ExitStack) -> Folder:
    """Return the tree of an archive. Its content tells its kind, as names are often wrong."""
    prefix = f"{file.path}/" if file.path else ""
    try:
        source = stack.enter_context(file.open())
        if isinstance(source, zipfile.ZipExtFile):
            source = spool(source, stack)
        starts_as_zip = source.read(2) == b"PK"
        source.seek(0)
        if not starts_as_zip and tarfile.is_tarfile(source):
            return to_tree(list_tar(source, stack), prefix)
        return to_tree(list_zip(stack.enter_context(zipfile.ZipFile(source))), prefix)
    except (BadArchive, CannotCheck):
        raise
    except Exception as error:  # Each decompressor has errors of its own
        kind = "zip" if file.path.lower().endswith(".zip") else "archive"
        raise BadArchive(f"is a broken {kind} ({error})") from error


def spool(source: IO[bytes], stack: ExitStack) -> IO[bytes]:
    """Return a copy of source in which it is quick to seek."""
    copy = stack.enter_context(tempfile.SpooledTemporaryFile(CHUNK_BYTES))  # noqa: SIM115
    while chunk := source.read(CHUNK_BYTES):
        if copy.tell() > MOST_BYTES:
            raise BadArchive(TOO_LARGE)
        try:
            copy.write(chunk)
        except OSError as error:
            raise CannotCheck(f"cannot write a scratch file ({error.strerror})") from error
    copy.seek(0)
    return copy


def list_zip(archive: zipfile.ZipFile) -> Iterator[File]:
    for member in archive.infolist():
        path = name_of(member)
        if stat.S_ISLNK(member.external_attr >> 16):
            yield File(path, trouble="is a link in a zip")
        else:
            yield Zipped(path, member.file_size, partial(open_member, archive, member))


def name_of(member: zipfile.ZipInfo) -> str:
    name = member.orig_filename
    if not member.flag_bits & UTF8_FLAG:
        name = decode_path(name.encode("cp437"))
    return name.replace("\\", "/")


def decode_path(raw: bytes) -> str:
    """Return a path that does not tell its encoding: UTF-8, or else the zip format's own."""
    try:
        return raw.decode()
    except UnicodeError:
        # In Asian code pages, the byte of a backslash may be the second half of a letter
        return re.sub(r"(?<=[^\x00-\x7f])\\(?=[^A-Za-z0-9])", "_", raw.decode("cp437"))


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & PASSWORD_FLAG:
        raise OSError("it needs a password")
    return archive.open(member)


def list_tar(source: IO[bytes], stack: ExitStack) -> Iterator[File]:
    source.seek(0)
    with tarfile.open(fileobj=source) as packed:
        packed.fileobj.seek(0)
        plain = spool(cast(IO[bytes], packed.fileobj), stack)
    lock = threading.Lock()

    def extract(member: tarfile.TarInfo) -> IO[bytes]:
        with lock:
            plain.seek(member.offset_data)
            return io.BytesIO(plain.read(member.size))

    with tarfile.open(fileobj=plain, encoding="cp437") as archive:
        for member in archive:
            path = member.name
            if "path" not in member.pax_headers:
                path = decode_path(path.encode("cp437"))
            if member.isdir():
                yield File(f"{path}/")
            elif member.isfile():
                yield File(path, member.size, partial(extract, member))
            else:
                yield File(path, trouble="is a link or a device in an archive")


def to_tree(members: Iterable[File], prefix: str) -> Folder:
    """Return what scan would find if members were unpacked, and none replaced another."""
    root: Folder = {}
    for member in members:
        parent, _, name = member.path.rpartition("/")
        file = replace(member, path=prefix + member.path.removeprefix("./"))
        if escape := ESCAPE.search(member.path):
            # Keep only a marker, in the folder that the path sets out from
            parent, name = member.path[: escape.start()], member.path[escape.start() :]
            file = Escape(file.path)

        parts = [part for part in parent.split("/") if part not in ("", ".")]
        folder = root
        for part in parts[:MOST_DEPTH]:
            folder = enter(folder, part)
        if len(parts) > MOST_DEPTH:
            file = replace(file, trouble=TOO_DEEP)
        if name not in ("", "."):
            folder[free_name(folder, name)] = file
    return prune(root)


def enter(folder: Folder, name: str) -> Folder:
    """Return the folder of this name in folder. A file that has the name steps aside."""
    inner = folder.setdefault(name, {})
    if isinstance(inner, File):
        folder[free_name(folder, name)] = inner
        inner = folder[name] = {}
    return inner


def free_name(folder: Folder, name: str) -> str:
    free, number = name, 0
    while free in folder:
        number += 1
        free = twin_name(name, number)
    return free


def prune(folder: Folder) -> Folder:
    pruned: Folder = {}
    for name in sorted(folder):
        node = folder[name]
        if is_left_out(name, folder) and not isinstance(node, Escape):
            pruned[name] = LeftOut(peek=partial(prune_entry, node))
        else:
            pruned[name] = prune_entry(node)
    return pruned


def prune_entry(node: File | Folder) -> File | Folder:
    return prune(node) if isinstance(node, dict) else node
