"""Keep a case away from what is not its own, with Linux's Landlock.

Landlock has only rules that allow, and each covers a whole tree. To leave out a part of a tree,
its siblings are allowed one by one.
"""

import _thread
import os
import site
import struct
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from . import libc

# From linux/landlock.h and linux/prctl.h
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_FOR_VERSION = 1
PATH_BENEATH = 1
SET_NO_NEW_PRIVILEGES = 38
O_PATH = getattr(os, "O_PATH", 0o10000000)  # Conda's Python lacks the name

EXECUTE, WRITE_FILE, READ_FILE, LIST_FOLDER = 1, 2, 4, 8
MAKE_DEVICES = 1 << 6 | 1 << 11
FIRST_RIGHTS = (1 << 13) - 1
MOVE = 1 << 13  # From version 2
TRUNCATE = 1 << 14  # From version 3
BIND_AND_CONNECT = 0b11  # From version 4
SIGNALS_AND_ABSTRACT_SOCKETS = 0b11  # From version 6
RIGHTS_OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
READ = EXECUTE | READ_FILE | LIST_FOLDER

# What Python and its packages need of the system. /proc would show the grader's command line.
SYSTEM = """
    /bin /lib /lib32 /lib64 /usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share
    /usr/local/bin /usr/local/lib /nix/store /home/linuxbrew/.linuxbrew
    /etc/group /etc/ld.so.cache /etc/localtime /etc/mime.types /etc/nsswitch.conf /etc/os-release
    /etc/passwd /etc/ssl/certs /etc/ssl/openssl.cnf /etc/terminfo
    /dev/random /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
"""
PARTS_OF_A_PREFIX = ("bin", "lib", "lib64", "share", "ssl", "pyvenv.cfg")

# A module of Python's own, one that is written in C, and an installed one
SAMPLE_MODULES = ("colorsys", "unicodedata", "cs50")

_warned = _thread.allocate_lock()  # Taken by the first thread that warns, for good


class Place(NamedTuple):
    """Where a process runs, and what it may do beyond reading Python and its packages."""

    home: str  # The working folder of a Scratch
    hidden: Sequence[str] | None  # None to run unconfined
    writable: Sequence[str] = ()
    readable: Sequence[str] = ()
    network: bool = False


@cache
def landlock_version() -> int:
    """Return the version of the kernel's Landlock, or 0 if it has none."""
    if sys.platform != "linux":
        return 0
    try:
        return libc.find("syscall")(CREATE_RULESET, None, 0, ASK_FOR_VERSION)
    except OSError:
        return 0


def warn_if_unconfined() -> None:
    if not landlock_version():
        warn_unconfined("this system has no Landlock")


def warn_unconfined(reason: str = "Landlock would fail even right work here") -> None:
    if _warned.acquire(blocking=False):
        effect = "a student's program can read and change whatever you can"
        print(f"Warning: {reason}, so {effect}.", file=sys.stderr)


class Ruleset:
    """Lets a process read Python and its packages, apart from what is hidden, and write in home."""

    def __init__(self, place: Place) -> None:
        version = landlock_version()
        rights = FIRST_RIGHTS
        if version >= 2:
            rights |= MOVE
        if version >= 3:
            rights |= TRUNCATE
        network = BIND_AND_CONNECT if version >= 4 and not place.network else 0
        scopes = SIGNALS_AND_ABSTRACT_SOCKETS if version >= 6 else 0
        held = struct.pack("=QQQ", rights, network, scopes)
        self.syscall = libc.find("syscall")
        self.descriptor = self.syscall(CREATE_RULESET, held, len(held), 0)
        libc.find("prctl")(SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)

        self.allow(Path(place.home), rights & ~MAKE_DEVICES)
        self.allow(Path(os.devnull), rights & ~EXECUTE)
        readable = real_paths(place.readable)
        closed = real_paths(place.hidden or ()) | (real_paths(our_own_folders()) - readable)
        scratch_folders = set(Path(place.home).parents[1].glob("week2-*"))
        rules = [*leave_out(closed | scratch_folders, readable_trees(closed) | readable)]
        for path in real_paths(place.writable):
            rules.append((path, rights & ~(MAKE_DEVICES | EXECUTE | LIST_FOLDER)))
        for path, allowed in rules:
            with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                self.allow(path, allowed)

    def allow(self, path: Path, rights: int) -> None:
        if not path.is_dir():
            rights &= RIGHTS_OF_A_FILE
        descriptor = os.open(path, O_PATH)
        try:
            rule = struct.pack("=Qi", rights, descriptor)
            self.syscall(ADD_RULE, self.descriptor, PATH_BENEATH, rule, 0)
        finally:
            os.close(descriptor)

    def enforce(self) -> None:
        """Confine this process and all that it starts, for good."""
        self.syscall(RESTRICT_SELF, self.descriptor, 0)
        os.close(self.descriptor)


def prove_rules(place: Place, *trials: Callable[[], object]) -> Ruleset | None:
    """Return the rules for place, unless they deny what right work needs and has without them.

    Some file systems, such as WSL's, take a rule and ignore it. Trials add to what is tried.
    """
    if sys.platform != "linux" or place.hidden is None:
        return None
    try:
        ruleset = Ruleset(place)
    except Exception:  # Whatever this Python or kernel lacks, the work must still run
        return None

    def try_out() -> None:
        for spec in map(PathFinder.find_spec, SAMPLE_MODULES):
            if spec and spec.origin:
                open(spec.origin, "rb").close()
        new_file = os.path.join(place.home, os.urandom(8).hex())
        open(new_file, "x+b").close()
        os.remove(new_file)
        for trial in trials:
            trial()

    # Confinement is for good, so it is tried in a process of its own
    if pid := os.fork():
        is_denied = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 1
        return None if is_denied else ruleset
    is_denied = False
    try:
        try_out()
        is_denied = True
        ruleset.enforce()
        try_out()
        is_denied = False
    finally:
        os._exit(is_denied)


def our_own_folders() -> Iterator[Path]:
    """Yield each copy of this package that is in reach, and the checkout or checks around it."""
    places = [*sys.path, *site.getsitepackages([sys.base_prefix]), site.getusersitepackages()]
    for place in real_paths([Path(__file__).resolve().parents[3], *places]):
        if place.name == "week2.zip" and os.path.exists(place.with_name("public.py")):
            yield place.parent
        elif os.path.exists(place / "week2"):
            yield place / "week2"
            if os.path.exists(place / "public.py"):
                yield place
            if place.name == "tests":
                yield place.parent


def readable_trees(hidden: set[Path]) -> set[Path]:
    """Return the system, Python and its import path. Only the first two may lie in hidden."""
    prefixes = {sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix}
    python = [Path(prefix, part) for prefix in prefixes for part in PARTS_OF_A_PREFIX]
    customized = getattr(sys.modules.get("sitecustomize"), "__file__", None) or os.devnull
    needed = [*SYSTEM.split(), *python, sys.executable, site.getusersitepackages(), customized]
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    searched = real_paths(path for path in [*sys.path, *libraries] if os.path.isabs(path))
    return real_paths(needed) | {path for path in searched if not lies_in(path, hidden)}


def leave_out(hidden: set[Path], trees: set[Path]) -> Iterator[tuple[Path, int]]:
    """Yield paths with their rights, which together cover trees except for hidden."""
    above_hidden = {parent for path in hidden for parent in path.parents}
    pending, done = list(trees), set(hidden)
    while pending:
        path = pending.pop()
        if path in done:
            continue
        done.add(path)
        if path not in above_hidden:
            yield path, READ
            continue
        yield path, LIST_FOLDER
        with suppress(OSError):
            for entry in path.iterdir():
                if not entry.is_symlink():
                    pending.append(entry)
                elif not lies_in(target := Path(os.path.realpath(entry)), hidden):
                    pending.append(target)


def real_paths(paths: Iterable[str | Path]) -> set[Path]:
    return {Path(os.path.realpath(path)) for path in paths}


def lies_in(path: Path, trees: set[Path]) -> bool:
    return path in trees or not trees.isdisjoint(path.parents)
