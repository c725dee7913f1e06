"""See a zip or a tar file as a tree of files, without unpacking it."""

import re
import stat
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import IO, cast

from ...engine.finding.names import add_entry, enter
from ...engine.shared.files import (
    ITSELF,
    MOST_DEPTH,
    TOO_DEEP,
    TOO_LARGE,
    TOO_NESTED,
    File,
    Folder,
    LeftOut,
    Refused,
    sift,
    walk,
)
from ...model import CannotCheck
from ..sites.names import ARCHIVE

MOST_BYTES = 2 * 1024**3  # Unpacked
CHUNK_BYTES = 1024**2
UTF8_FLAG, PASSWORD_FLAG = 0x800, 0x1
ESCAPE = re.compile(r"^/|^[A-Za-z]:(?=/)|(?<![^/])\.\.(?=/)")
ESCAPES = "would land outside the submission"


class BadArchive(Exception):
    """An archive cannot be used; the message continues a sentence that starts with its name."""


def is_archive(name: str, file: File) -> bool:
    return not file.trouble and bool(ARCHIVE.search(name))


def expand(folder: Folder, stack: ExitStack, depth: int = 2) -> Folder:
    """Return folder with each archive in it, and each in those, opened until stack closes."""
    return {name: expand_entry(name, node, stack, depth) for name, node in folder.items()}


def expand_entry(name: str, node: File | Folder, stack: ExitStack, depth: int) -> File | Folder:
    if isinstance(node, dict):
        return expand(node, stack, depth)
    if not is_archive(name, node):
        return node
    try:
        if not depth:
            raise BadArchive(TOO_NESTED)
        tree = open_archive(node, stack)
        if sum(file.size for _, file in walk(tree)) > MOST_BYTES:
            raise BadArchive(TOO_LARGE)
    except BadArchive as error:
        return Refused(node.path, node.size, node.open, str(error))
    return {**expand(tree, stack, depth - 1), ITSELF: LeftOut(peek=lambda: node)}


def open_archive(file: File, stack: ExitStack) -> Folder:
    """Return the tree of an archive. Its content tells its kind, as names are often wrong."""
    prefix = f"{file.path}/" if file.path else ""
    try:
        source = stack.enter_context(file.open())
        starts_as_zip = source.read(2) == b"PK"
        source.seek(0)
        if not starts_as_zip and tarfile.is_tarfile(source):
            return to_tree(list_tar(source, stack), prefix)
        return to_tree(list_zip(source, prefix, stack), prefix)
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


def list_zip(source: IO[bytes], prefix: str, stack: ExitStack) -> Iterator[File]:
    archive = stack.enter_context(zipfile.ZipFile(source))

    def extract(member: zipfile.ZipInfo, path: str) -> IO[bytes]:
        try:
            if member.flag_bits & PASSWORD_FLAG:
                raise OSError("it needs a password")
            with archive.open(member) as stream:
                return spool(stream, stack)
        except (BadArchive, CannotCheck):
            raise
        except Exception as error:  # Each decompressor has errors of its own
            raise OSError(f"{prefix}{path} is in a broken zip ({error})") from error

    for member in archive.infolist():
        path = member.orig_filename
        if not member.flag_bits & UTF8_FLAG:
            path = decode_path(path.encode("cp437"))
        path = path.replace("\\", "/")
        if stat.S_ISLNK(member.external_attr >> 16):
            yield File(path, trouble="is a link in a zip")
        else:
            yield File(path, member.file_size, partial(extract, member, path))


def list_tar(source: IO[bytes], stack: ExitStack) -> Iterator[File]:
    source.seek(0)
    with tarfile.open(fileobj=source) as packed:
        packed.fileobj.seek(0)
        plain = spool(cast(IO[bytes], packed.fileobj), stack)
    archive = stack.enter_context(tarfile.TarFile(fileobj=plain, encoding="utf-8"))
    extract = cast(Callable[[tarfile.TarInfo], IO[bytes]], archive.extractfile)
    for member in archive:
        path = decode_path(member.name.encode(errors="surrogateescape"))
        if member.isdir():
            yield File(f"{path}/")
        elif member.isfile():
            yield File(path, member.size, partial(extract, member))
        else:
            yield File(path, trouble="is a link or a device in an archive")


def decode_path(raw: bytes) -> str:
    """Return a path that does not tell its encoding: UTF-8, or else the zip format's own."""
    try:
        return raw.decode()
    except UnicodeError:
        # In Asian code pages, the byte of a backslash may be the second half of a letter
        return re.sub(r"(?<=[^\x00-\x7f])\\(?=[^A-Za-z0-9])", "_", raw.decode("cp437"))


def to_tree(members: Iterable[File], prefix: str) -> Folder:
    """Return what scan would find if members were unpacked, and none replaced another."""
    root: Folder = {}
    for member in members:
        parent, _, name = member.path.rpartition("/")
        file = replace(member, path=prefix + member.path.removeprefix("./"))
        if escape := ESCAPE.search(member.path):
            # Keep only a marker, in the folder that the path sets out from
            parent, name = member.path[: escape.start()], member.path[escape.start() :]
            file = File(file.path, trouble=ESCAPES)

        parts = [part for part in parent.split("/") if part not in ("", ".")]
        folder = enter(root, parts[:MOST_DEPTH])
        if len(parts) > MOST_DEPTH:
            file = replace(file, trouble=TOO_DEEP)
        if name not in ("", "."):
            add_entry(folder, name, file)
    return prune(root)


def prune(folder: Folder) -> Folder:
    def open_entry(name: str) -> File | Folder:
        node = folder[name]
        return prune(node) if isinstance(node, dict) else node

    return sift(folder, open_entry)
