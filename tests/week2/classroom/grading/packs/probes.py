"""Find out whether a pack's checks failed for want of something that the machine lacks.

A failed check only raises a suspicion. A command then settles it, with no student's work, in the
surroundings that the check had.
"""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

from ....catalog import Pack
from ..checker import describe_lack
from ..imports import imports_in, module_names

SOURCES = ("*.py", ".cs50.y*ml", "[Mm]akefile")
CHECK50_SECONDS = 3.0  # The shortest that it waits for a program, unless the pack says otherwise
SAMPLE_SECONDS = 0.4
LEAST_SHARE = 0.35  # Of a processor, below which a time-out says nothing about the work

FIRST_WORD = re.compile(r"\s*(\w[\w.+-]*)(?:\s|$)")
SHELL_SAYS = re.compile(r"(\S+): (?:line )?\d+: ([\w.+-]+): (?:command )?not found")
MAKE_OR_ENV_SAYS = re.compile(
    r"(?:make\S*: (?=.*\n.*Error 127)|env: \W?)([\w.+-]+)\W?: (?:No such file|Command not found)"
)
PYTHON_SAYS = re.compile(r"No module named \W*(\w+)")
NO_PROC = (
    "the checks need /proc, which on this machine would show the seed of --private; "
    "grade this pack in a run of its own"
)

# A command that succeeds on a fit machine, and what to say if it does not
Probe = tuple[str, str]


class Needs:
    """What a pack needs of the machine, by its sources and those of the packs that it imports."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        sources = self.read_files(*SOURCES)
        text = b"\n".join(sources.values()).decode(errors="replace")
        self.text = re.sub(r"(?m)^\s*#.*", "", text)

        # Its modules are those that it imports, but for its own and the work that it names
        scripts = [path for path in sources if path.endswith(".py")]
        imported = {module for path in scripts for module, _ in imports_in(sources[path])}
        imported -= module_names(path.partition("/")[2] for path in scripts)
        self.modules = {module for module in imported if f"{module}.py" not in self.text}

        limits = map(float, re.findall(r"\btimeout *= *(\d*\.?\d+)", self.text))
        self.shortest_timeout = min([CHECK50_SECONDS, *filter(None, limits)])

    def read_files(self, *patterns: str) -> dict[str, bytes]:
        return {
            path.relative_to(folder.parent).as_posix(): path.read_bytes()
            for folder in [self.pack.folder, *map(Path, self.pack.facts.reaches)]
            for pattern in patterns
            for path in sorted(folder.rglob(pattern))
            if path.is_file() and "__pycache__" not in path.parts
        }

    def lacks(
        self, failed: Sequence[dict[str, Any]], succeeds: Callable[[str], bool]
    ) -> Iterator[str]:
        """Yield what the machine lacks, of all that may have made these checks fail."""
        probes = [probe for result in failed for probe in self.suspicions(result)]
        for command, message in [*probes, *self.linking()]:
            if not succeeds(command):
                yield message
        for path, data in self.read_files("*.pyc").items():
            if Path(path).stem in self.text and not data.startswith(MAGIC_NUMBER):
                yield describe_bytecode(path, data)

    def suspicions(self, result: dict[str, Any]) -> Iterator[Probe]:
        for name in self.wanted_programs(result):
            yield f"command -v {name}", f"the pack needs {name}, which is not installed"
        commands = " ".join(command for command, _ in result["commands"])
        handed_in = {re.split(r"[./]", name)[0] for name in self.pack.file_names}
        for name in PYTHON_SAYS.findall(str([result["cause"], result["commands"]])):
            if name in self.modules or (f"-m {name}" in commands and name not in handed_in):
                yield f"python3 -c 'import {name}'", describe_lack([name])[0]
        if any("/proc/" in output for _, output in result["commands"]):
            yield "test ! -d /proc || ls /proc", NO_PROC

    def wanted_programs(self, result: dict[str, Any]) -> Iterator[str]:
        """Yield the programs that a check wanted. Those in a student's script do not count."""
        for command, output in result["commands"]:
            if first := FIRST_WORD.match(command):
                yield first[1]
            yield from MAKE_OR_ENV_SAYS.findall(output)
            for script, name in SHELL_SAYS.findall(output):
                if (
                    name in command
                    if script == "bash"
                    else os.path.isfile(self.pack.folder / script)
                ):
                    yield name

        # The check may have used subprocess, which raises if it finds no program
        match result["cause"].get("error"):
            case {"type": "FileNotFoundError", "traceback": [*_, place], "value": message}:
                if "subprocess.py" in place:
                    yield from re.findall(r"'([\w.+-]+)'$", message)

    def linking(self) -> Iterator[Probe]:
        """Yield the probe that links an empty program with the pack's libraries, if it has any."""
        calls = " ".join(re.findall(r"\bcompile\((?:[^()]|\([^()]*\))*", self.text))
        commands = " ".join(re.findall(r"(?m)\b(?:clang|gcc|cc|CC|LDLIBS|LIBS)\b.*", self.text))
        names = re.findall(r"\bl(\w+) *= *True", calls) + re.findall(r"[ =]-l(\w+)", commands)
        if flags := " ".join(f"-l{name}" for name in dict.fromkeys(names)):
            compiler = "gcc" if re.search(r"\bgcc\b", self.text) else "clang"
            header = "#include <cs50.h>\n" if "cs50" in names else ""
            write = f"echo '{header}int main(void) {{}}' > empty.c"
            fault = f"{compiler} cannot build an empty program with the pack's {flags}"
            build = f"{compiler} empty.c -o empty {flags} && ./empty"
            yield f"{write} && {build}", f"{fault}; install the library"


def describe_bytecode(path: str, data: bytes) -> str:
    # Each version since 3.11 has 50 magic numbers, and those of 3.11 start at 3450
    minor = 11 + (int.from_bytes(data[:2], "little") - 3450) // 50
    theirs = f"Python 3.{minor}" if 11 <= minor < 100 else "another Python"
    ours = f"3.{sys.version_info.minor}"
    return f"{path} is compiled for {theirs}, and this is {ours}; run week2 on that Python"


def is_busy() -> bool:
    """Return whether other programs leave this one too little of a processor."""
    end, used = time.monotonic() + SAMPLE_SECONDS, time.process_time()
    while time.monotonic() < end:
        pass
    return time.process_time() - used < LEAST_SHARE * SAMPLE_SECONDS
