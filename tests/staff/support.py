"""Ways to reach the programs and the week2 command from a test."""

import functools
import importlib.util
import os
import shutil
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from week2.catalog import ASSIGNMENTS
from week2.catalog.markers import find_regions, own_script
from week2.engine.runner import Runner
from week2.explain.verdicts import check_files
from week2.model import cases_of

ROOT = Path(__file__).resolve().parents[2]
NAMES = list(ASSIGNMENTS)
ENV = {
    name: value
    for name, value in os.environ.items()
    if name not in ("NO_COLOR", "COLUMNS", "LINES", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
} | {"PYTHONUTF8": "1", "no_proxy": "127.0.0.1"}


def python(*args, stdin="", cwd=None, **env):
    """Run Python, and return its stdout, stderr and exit status."""
    done = subprocess.run(
        [sys.executable, *map(str, args)],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        capture_output=True,
        cwd=cwd or ROOT.parent,
        env=ENV | env,
        timeout=120,
    )
    return (
        *(data.decode(errors="surrogateescape") for data in (done.stdout, done.stderr)),
        done.returncode,
    )


def play(name, *args, **options):
    return python(ASSIGNMENTS[name].path, *ASSIGNMENTS[name].args, *args, **options)


def week2(*args, **options):
    return python("-m", "week2", *args, **options)


def check50(pack, cwd, *args):
    return python("-m", "check50", "--dev", pack, *args, cwd=cwd)


def source(name):
    return ASSIGNMENTS[name].path.read_text(encoding="utf-8")


def public_cases(name):
    return cases_of(ASSIGNMENTS[name].problem)


def edit(name, *pairs):
    """Return a finished script with each old text, which must be there, swapped for the new."""
    text = source(name)
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def solve(name, **solutions):
    """Return a finished script with other code at some of its TODOs."""
    script = own_script(source(name), ASSIGNMENTS[name].definition)
    lines = script.splitlines(keepends=True)
    for region in reversed(find_regions(script, "SOLUTION", name)):
        if region.name in solutions:
            code = textwrap.dedent(solutions.pop(region.name)).strip("\n") + "\n"
            lines[region.span.start : region.span.stop] = [textwrap.indent(code, region.indent)]
    assert solutions == {}
    return "".join(lines)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def copy_beside(name, folder, files):
    """Copy a finished script into folder, beside files, and return the copy."""
    return shutil.copy(ASSIGNMENTS[name].path, write(folder, files))


@functools.cache
def load(name):
    """Return a finished script as a module."""
    spec = importlib.util.spec_from_file_location(f"finished_{name}", ASSIGNMENTS[name].path)
    module = importlib.util.module_from_spec(spec)
    streams = sys.stdout, sys.stderr
    spec.loader.exec_module(module)
    sys.stdout, sys.stderr = streams  # cs50 wraps them
    return module


def verdicts(name, text, problem=None, **options):
    problem = problem or ASSIGNMENTS[name].problem
    with Runner(**options) as runner:
        return list(check_files(problem, {problem.script: text.encode()}, runner))


def failed(results):
    return [verdict.check.name for verdict in results if verdict.passed is False]


def in_parallel(function, items):
    with ThreadPoolExecutor(min(8, os.cpu_count())) as pool:
        return list(pool.map(function, items))


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)


def is_running(pid):
    """Return whether a process exists and is no zombie."""
    try:
        os.kill(pid, 0)
        stat = Path(f"/proc/{pid}/stat")
        return not (stat.exists() and ") Z " in stat.read_text())
    except OSError:
        return False
