"""Find out, with no student's work, whether this machine can run a pack."""

import json
import re
import sys
import tempfile
import time
from contextlib import closing
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from ....catalog import Pack
from ....catalog.packs import open_pack
from ....engine.runner import Runner
from .running import Check50

SOURCES = ("*.py", ".cs50.y*ml", "[Mm]akefile")
CHECK50_SECONDS = 3.0  # The shortest that it waits for a program, unless the pack says otherwise
LINKING_SECONDS = 60
SAMPLE_SECONDS = 0.4
LEAST_SHARE = 0.35  # Of a processor, below which a time-out says nothing about the work


def read_files(pack: Pack, *patterns: str) -> dict[str, bytes]:
    """Return the pack's files that fit, and those of the packs that it imports."""
    return {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for folder in [pack.folder, *map(Path, pack.facts.reaches)]
        for pattern in patterns
        for path in sorted(folder.rglob(pattern))
        if path.is_file() and "__pycache__" not in path.parts
    }


def text_of(pack: Pack) -> str:
    """Return the checks, and what else can name a file, a library or a time limit."""
    text = b"\n".join(read_files(pack, *SOURCES).values()).decode(errors="replace")
    return re.sub(r"(?m)^\s*#.*", "", text)


def shortest_timeout(text: str) -> float:
    limits = map(float, re.findall(r"\btimeout *= *(\d*\.?\d+)", text))
    return min([CHECK50_SECONDS, *filter(None, limits)])


def probe_bytecode(pack: Pack, text: str) -> str:
    """Return why this Python cannot load a .pyc file that the pack names, if it cannot."""
    for path, data in read_files(pack, "*.pyc").items():
        if Path(path).stem in text and not data.startswith(MAGIC_NUMBER):
            # Each version since 3.11 has 50 magic numbers, and those of 3.11 start at 3450
            minor = 11 + (int.from_bytes(data[:2], "little") - 3450) // 50
            theirs = f"Python 3.{minor}" if 11 <= minor < 100 else "another Python"
            ours = f"3.{sys.version_info.minor}"
            return f"{path} is compiled for {theirs}, and this is {ours}; run week2 on that Python"
    return ""


def probe_linking(text: str, runner: Runner) -> str:
    """Return why an empty program does not link with the pack's libraries, if it does not.

    A pack of one check tries that, so that it has the surroundings of a student's program.
    """
    calls = " ".join(re.findall(r"\bcompile\((?:[^()]|\([^()]*\))*", text))
    commands = " ".join(re.findall(r"(?m)\b(?:clang|gcc|cc|CC|LDLIBS|LIBS)\b.*", text))
    names = re.findall(r"\bl(\w+) *= *True", calls) + re.findall(r"[ =]-l(\w+)", commands)
    if not names:
        return ""
    compiler = "gcc" if re.search(r"\bgcc\b", text) else "clang"
    flags = " ".join(f"-l{name}" for name in dict.fromkeys(names))
    header = b"#include <cs50.h>\n" if "cs50" in names else b""
    check = {"run": f"{compiler} empty.c -o empty {flags} && ./empty", "exit": 0}
    with tempfile.TemporaryDirectory() as folder:
        config = json.dumps({"check50": {"checks": {"links": [check]}}})
        Path(folder, ".cs50.yml").write_text(config, encoding="utf-8")
        with closing(Check50(open_pack(Path(folder)), runner.hidden, runner.cancelled)) as check50:
            [result] = check50.run({"empty.c": header + b"int main(void) {}\n"}, LINKING_SECONDS)
    if result["passed"]:
        return ""
    return f"{compiler} cannot build an empty program with the pack's {flags}; install the library"


def is_busy() -> bool:
    """Return whether other programs leave this one too little of a processor."""
    end, used = time.monotonic() + SAMPLE_SECONDS, time.process_time()
    while time.monotonic() < end:
        pass
    return time.process_time() - used < LEAST_SHARE * SAMPLE_SECONDS
