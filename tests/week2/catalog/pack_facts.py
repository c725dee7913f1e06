"""Load a pack as check50 does, and write what catalog/packs.py needs to know of it as JSON.

This runs as a script, so that the pack's code stays out of week2's process. The last line of
standard error says what is wrong, and continues "the pack NAME ...".
"""

import hashlib
import json
import multiprocessing
import os
import re
import sys
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any
from unittest.mock import patch

import check50
from check50 import internal, runner
from packaging.requirements import InvalidRequirement, Requirement

FILE_NAME = re.compile(r"(?<![\w./-])(?:\./)?((?:[\w-]+/)*[\w-]+\.[A-Za-z]\w*)(?![\w/]|\.\w)")
OUTER_PATH = re.compile(r"""["']((?:\.\./)+\w[\w./ -]*)["']""")


def main(folder: Path, report: Path) -> None:
    internal.check_dir, internal.slug = folder, str(folder)
    try:
        config = internal.load_config(folder)
    except Exception as error:
        sys.exit(f"has a .cs50.yml that check50 cannot use ({error.__context__ or error})")
    if missing := " ".join(filter(None, map(missing_package, config["dependencies"] or []))):
        sys.exit(f"needs what is not installed: {missing}; pip install {missing} first")
    patterns = [(one.tag, os.path.normpath(one.value)) for one in config.get("files") or []]

    if isinstance(config["checks"], dict):  # Compile it outside the teacher's folder
        config["checks"] = internal.compile_checks(
            config["checks"], out_file=report.parent / "c.py"
        )

    # List what is installed first, as a pack may add folders of its own to the import path
    known = [Path(path).resolve() for path in sys.path] + [report.parent, Path(__file__).parents[1]]
    executed: list[str] = []

    def note_source(event: str, args: tuple[Any, ...]) -> None:
        if event == "exec":
            executed.append(args[0].co_filename)

    sys.addaudithook(note_source)
    with (
        patch.object(internal, "load_config", wraps=internal.load_config) as imports,
        runner.CheckRunner((folder / config["checks"]).resolve(), []) as loaded,
    ):
        sources = {Path(name).resolve() for name in executed if os.path.isfile(name)}
        sources = {path for path in sources if not any(map(path.is_relative_to, known))}
        reaches = list_reaches(folder, sources, [call.args[0] for call in imports.call_args_list])
        facts = {
            "checks": list_checks(loaded),
            "patterns": patterns,
            "mentioned": [] if "require" in dict(patterns) else list_mentioned(loaded, folder),
            "reaches": list(map(str, reaches)),
            "is_ours": "week2" in sys.modules,
            "digest": digest([folder, *reaches]),
        }
    report.write_text(json.dumps(facts), encoding="utf-8")


def missing_package(line: object) -> str:
    """Return the name in a line of dependencies, if this machine should have it and does not."""
    with suppress(InvalidRequirement):  # Pip also takes addresses and options
        needed = Requirement(str(line))
        applies = not needed.marker or needed.marker.evaluate()
        if applies and not any(metadata.distributions(name=needed.name)):
            return needed.name
    return ""


def log_and_stop(_: object, command: str, env: object = None) -> None:
    check50.log(command)
    raise check50.Failure("there is no work to run")


def list_checks(loaded: Any) -> list[tuple[str, str, str]]:
    """Return the checks that check50 reports, which are those whose dependency it can reach."""
    pairs = [(name, "") for name in loaded.dependency_graph[None]]
    for name, _ in pairs:
        pairs += [(dependent, name) for dependent in loaded.dependency_graph[name]]
    if not (after := dict(pairs)):
        sys.exit("has no checks")
    texts = loaded.check_descriptions
    return [
        (name, " ".join((texts[name] or name.replace("_", " ")).split()), after[name])
        for name in dict.fromkeys(loaded.check_names)
        if name in after
    ]


def list_mentioned(loaded: Any, folder: Path) -> list[str]:
    """Run the checks on no files, each up to its first command, and return the files they name."""
    multiprocessing.set_start_method("fork", force=True)
    check50.exists = lambda *paths: check50.log(" ".join(map(str, paths)))
    check50.run.__init__ = log_and_stop
    with suppress(Exception):  # A pack need not cope with that
        names = FILE_NAME.findall("\n".join(line for one in loaded.run() for line in one.log))
        return [name for name in dict.fromkeys(names) if not (folder / name).exists()]
    return []


def list_reaches(folder: Path, sources: set[Path], imported: list[Path]) -> list[Path]:
    """Return what a run may read outside folder: the code it loaded, and the paths in that code."""
    paths = [*imported, *sources, *(path for path in folder.rglob("*") if path.is_symlink())]
    for source in sources:
        spelled_out = OUTER_PATH.findall(source.read_text(encoding="utf-8", errors="replace"))
        paths += [place / text for text in spelled_out for place in (folder, source.parent)]
        if not folder.is_relative_to(source.parent):
            paths.append(source.parent)
    found = {path.resolve() for path in paths if path.exists()}
    outside = {path for path in found if not path.is_relative_to(folder)}
    return sorted(path for path in outside if outside.isdisjoint(path.parents))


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
