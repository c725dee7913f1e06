"""Tell from what a failed check ran, and what that printed, whether the machine lacks a program."""

import os
import re
import subprocess
from collections.abc import Iterator
from typing import Any

from ....catalog import Pack
from ....catalog.packs import search_path
from ....model import CannotCheck

FIRST_WORD = re.compile(r"\s*(\w[\w.+-]*)(?:\s|$)")
SHELL_SAYS = re.compile(r"(\S+): (?:line )?\d+: ([\w.+-]+): (?:command )?not found")
MAKE_OR_ENV_SAYS = re.compile(
    r"(?:make\S*: (?=.*\n.*Error 127)|env: \W?)([\w.+-]+)\W?: (?:No such file|Command not found)"
)
PYTHON_SAYS = re.compile(r"python[\d.]*: No module named (\w+)")
NO_PROC = (
    "the checks need /proc, which on this machine would show the seed of --private; "
    "grade this pack in a run of its own"
)


def require_programs(results: list[dict[str, Any]], pack: Pack, hides_proc: bool) -> None:
    """Raise CannotCheck if a check failed for want of something that is not the student's."""
    failed = [result for result in results if not result["passed"]]
    for name in sorted({name for result in failed for name in suspects(result, pack)}):
        asking = ["bash", "-c", 'PATH=$1; command -v "$0"', name, search_path()]
        if subprocess.run(asking, capture_output=True).returncode:
            raise CannotCheck(f"the pack needs {name}, which is not installed")
    own_modules = {re.split(r"[./]", name)[0] for name in pack.file_names}
    for result in failed:
        if hides_proc and any("/proc/" in output for _, output in result["commands"]):
            raise CannotCheck(NO_PROC)
        for name in sorted(set(absent_modules(result, pack)) - own_modules):
            raise CannotCheck(f"the pack needs the Python module {name}, which is not installed")


def absent_modules(result: dict[str, Any], pack: Pack) -> Iterator[str]:
    """Yield the modules that a check ran with -m, or itself imported, in vain."""
    for command, output in result["commands"]:
        yield from (name for name in PYTHON_SAYS.findall(output) if f"-m {name}" in command)
    if (error := result["cause"].get("error")) and error["type"] == "ModuleNotFoundError":
        places = [str(pack.folder.resolve()), *pack.facts.reaches]
        if any(f'File "{place}' in error["traceback"][-1] for place in places):
            yield from re.findall(r"named '(\w+)", error["value"])


def suspects(result: dict[str, Any], pack: Pack) -> Iterator[str]:
    """Yield the programs that a check wanted. Those in a student's script do not count."""
    for command, output in result["commands"]:
        if first := FIRST_WORD.match(command):
            yield first[1]
        yield from MAKE_OR_ENV_SAYS.findall(output)
        for script, name in SHELL_SAYS.findall(output):
            if name in command if script == "bash" else os.path.isfile(pack.folder / script):
                yield name

    # The check may have used subprocess, which raises if it finds no program
    error = result["cause"].get("error")
    if error and error["type"] == "FileNotFoundError" and "subprocess.py" in error["traceback"][-1]:
        yield from re.findall(r"'([\w.+-]+)'$", error["value"])
