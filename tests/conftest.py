"""The one helper that the programs' tests share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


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
