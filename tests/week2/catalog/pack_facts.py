"""Load a pack as check50 does, and write what catalog/packs.py needs to know of it as JSON.

This runs as a script, so that the pack's code stays out of week2's process. The last line of
standard error says what is wrong, and continues "the pack NAME ...".
"""

import ast
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import check50
from check50 import internal, runner

PACKAGE_NAME = re.compile(r"[\w.-]+(?=\s*($|[<>=!~\[]))")
PROGRAM = re.compile(r"\s*([\w+-][\w.+-]*)(?: +-m +(\w+))?(\s|$)")
FILE_NAME = re.compile(r"(?<![\w./-])(?:\./)?([\w-]+\.[A-Za-z]\w*)(?![\w./])")


def main(folder: Path, report: Path) -> None:
    internal.check_dir, internal.slug = folder, str(folder)
    try:
        config = internal.load_config(folder)
    except Exception as error:
        sys.exit(f"has a .cs50.yml that check50 cannot use ({error.__context__ or error})")
    listed = filter(None, map(PACKAGE_NAME.match, map(str, config["dependencies"] or [])))
    require([one[0] for one in listed if not is_installed(one[0])], "pip install")

    checks_file = folder / str(config["checks"])
    is_yaml = isinstance(config["checks"], dict)
    if is_yaml:  # Compile it elsewhere than in the teacher's folder
        internal.check_dir = report.parent
        checks_file = report.parent / internal.compile_checks(config["checks"])
    checks = list_checks(checks_file)

    sources, reaches = read_sources(checks_file, folder)
    mentioned = [
        name
        for text in first_arguments(sources, "exists", "run", "compile", "import_")
        for name in FILE_NAME.findall(text)
        if not (folder / name).exists()
    ]
    patterns = [(one.tag, os.path.normpath(one.value)) for one in config.get("files") or []]
    require_programs(sources, own=[*mentioned, *os.listdir(folder), *(one for _, one in patterns)])
    facts = {
        "checks": checks,
        "patterns": patterns,
        "mentioned": mentioned,
        "reaches": list(map(str, reaches)),
        "is_yaml": is_yaml,
        "is_ours": "week2" in sys.modules,
        "digest": digest([folder, *reaches]),
    }
    report.write_text(json.dumps(facts), encoding="utf-8")


def list_checks(path: Path) -> list[tuple[str, str, str]]:
    with runner.CheckRunner(path, []) as loaded:
        after = {one: name for name, ones in loaded.dependency_graph.items() for one in ones}
        texts = loaded.check_descriptions
        names = [name for name in dict.fromkeys(loaded.check_names) if name in texts]
    if not names:
        sys.exit("has no checks")
    return [
        (name, " ".join((texts[name] or name.replace("_", " ")).split()), after[name] or "")
        for name in names
    ]


def read_sources(checks_file: Path, folder: Path) -> tuple[list[ast.Module], list[Path]]:
    """Return the checks and those that they import, and the paths outside folder that they name."""
    sources, reaches, pending = [], [], [(checks_file, folder)]
    for path, place in pending:
        sources.append(ast.parse(path.read_bytes()))
        for node in ast.walk(sources[-1]):
            text = node.value if isinstance(node, ast.Constant) else None
            if isinstance(text, str) and re.fullmatch(r"(\.\./)+\w[\w./ -]*", text):
                target = (place / text).resolve()
                if target.exists() and target not in reaches:
                    reaches.append(target)
        for text in first_arguments(sources[-1:], "import_checks"):
            other = (place / text).resolve()
            if other not in reaches:
                reaches.append(other)
            if (pair := (other / str(internal.load_config(other)["checks"]), other)) not in pending:
                pending.append(pair)
    links = [path.resolve() for path in folder.rglob("*") if path.is_symlink() and path.exists()]
    return sources, reaches + sorted(links)


def calls(sources: list[ast.Module], *names: str) -> Iterator[ast.Call]:
    """Yield the calls of check50's functions that have these names."""
    for node in (node for source in sources for node in ast.walk(source)):
        if isinstance(node, ast.Call):
            owner, _, name = ast.unparse(node.func).rpartition(".")
            if name in names and re.fullmatch(r"|check50|(check50\.)?(c|py)", owner):
                yield node


def first_arguments(sources: list[ast.Module], *names: str) -> Iterator[str]:
    """Yield the text that each such call starts with. Of an f-string, that is its first part."""
    for call in calls(sources, *names):
        match call.args:
            case [ast.Constant(str(text)), *_] | [ast.JoinedStr([ast.Constant(str(text)), _, *_])]:
                yield text


def require_programs(sources: list[ast.Module], own: list[str]) -> None:
    """Exit if the checks run a program, or a module with -m, that is not there."""
    commands = list(filter(None, map(PROGRAM.match, first_arguments(sources, "run"))))
    programs = {command[1] for command in commands} | {"bash"}
    if any(calls(sources, "valgrind")):
        programs.add("valgrind")
    for call in calls(sources, "compile"):
        is_c = ast.unparse(call.func).removeprefix("check50.") == "c.compile"
        if is_c and all(keyword.arg != "cc" for keyword in call.keywords):
            programs.add(check50.c.CC.split()[0])
    require([name for name in sorted(programs) if not is_command(name)], "install")

    stems = {re.split(r"[./]", name)[0] for name in own}
    modules = {one[2] for one in commands if one[2] and one[1].startswith("python")}
    require([name for name in sorted(modules - stems) if not find_spec(name)], "pip install")


def is_command(name: str) -> bool:
    """Return whether name is a program, or a word of the shell's such as cd."""
    if shutil.which(name) or name == "bash":
        return bool(shutil.which(name))
    asking = ["bash", "-c", 'command -v "$0"', name]
    return subprocess.run(asking, capture_output=True).returncode == 0


def is_installed(package: str) -> bool:
    return any(metadata.distributions(name=package))


def require(missing: list[str], remedy: str) -> None:
    if missing:
        names = " ".join(missing)
        sys.exit(f"needs what is not installed: {', '.join(missing)}; {remedy} {names} first")


def digest(places: list[Path]) -> str:
    """Return what changes when the pack does, or check50."""
    total = hashlib.sha256(str(check50.__version__).encode())
    for place in places:
        for path in [place, *sorted(place.rglob("*"))]:
            parts = path.relative_to(place).parts
            if path.is_file() and {"__pycache__", ".git"}.isdisjoint(parts):
                total.update(ascii(parts).encode() + hashlib.sha256(path.read_bytes()).digest())
    return total.hexdigest()


if __name__ == "__main__":
    try:
        main(*map(Path, sys.argv[1:]))
    except ModuleNotFoundError as error:
        sys.exit(f"needs the Python module {error.name}, which is not installed")
    except Exception as error:
        sys.exit(f"does not load ({type(error).__name__}: {' '.join(str(error).split())})")
