"""The one helper that the programs' tests share, and whether the tool's tests run too."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

# The programs' tests need only cs50 and pytest. Those of the week2 command need much more.
HAS_DEV_TOOLS = all(find_spec(name) for name in ("hypothesis", "openpyxl", "pexpect", "pyte"))
collect_ignore = [] if HAS_DEV_TOOLS else ["staff"]


def pytest_report_header():
    return [] if HAS_DEV_TOOLS else ['tests/staff is left out: it needs pip install -e ".[dev]"']


@pytest.fixture
def run(tmp_path):
    """Return a function that runs a script as a real process, and gives what it printed.

    With files, such as {"5.txt": "crane"}, it runs a copy that has only those beside it.
    """

    def run(script, *args, stdin="", files=None, color=True):
        path = ROOT / script
        if files:
            path = shutil.copy(path, tmp_path)
            for name, text in files.items():
                (tmp_path / name).write_text(text, encoding="utf-8")
        result = subprocess.run(
            [sys.executable, path, *args],
            input=stdin.encode(),
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONUTF8": "1", "NO_COLOR": "" if color else "1"},
            timeout=60,
        )

        # Decode by hand, as text=True would hide a stray "\r"
        result.stdout = result.stdout.decode().replace(os.linesep, "\n")
        result.stderr = result.stderr.decode().replace(os.linesep, "\n")
        return result

    return run
