"""The scripts as a shell meets them: executable, and fed files as users save them."""

import inspect
import os

import pytest

from support import NAMES, load, play, python, source
from week2.catalog import ASSIGNMENTS

KEY = "YTNSHKVEFXRBAUQZCLWDMIPGJO"


@pytest.mark.parametrize("name", NAMES)
def test_scripts_are_executable(name):
    assert os.access(ASSIGNMENTS[name].path, os.X_OK)
    assert source(name).startswith("#!/usr/bin/env python3\n")


@pytest.mark.parametrize(
    ("name", "args"), [("typing", []), ("wordle", ["5"]), ("wordle", ["--classic"])]
)
def test_a_game_starts_without_the_modules_that_are_slow_to_load(name, args):
    def imports(*command):
        lines = python("-X", "importtime", *command)[1].splitlines()
        return {line.rpartition("|")[2].strip() for line in lines}

    slow = {"argparse", "dataclasses", "datetime", "pathlib", "shutil", "urllib"}
    added = imports(ASSIGNMENTS[name].path, *args) - imports("-c", "import cs50, random")
    assert "termios" in added
    assert added & slow == set()


READERS = [
    ("scrabble", [], "jazz\ncat\n", "Player 1 wins!\n"),
    ("readability", [], " Hello\n", "Grade 14\n"),
    ("substitution", [KEY], "Hello\n", "ciphertext: Ehbbq\n"),
    ("hours", [], "2\n3\n4\nt\n", "7.0 hours\n"),
    ("password", [], "4Pianos?\n", "is valid!\n"),
]


@pytest.mark.parametrize(("name", "args", "lines", "ending"), READERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_from_windows_pipes_in(name, args, lines, ending, encoding):
    stdout, stderr, status = play(name, *args, stdin=lines.replace("\n", "\r\n").encode(encoding))
    assert stdout.endswith(ending)
    assert (stderr, status) == ("", 0)


@pytest.mark.parametrize(("name", "args"), [reader[:2] for reader in READERS])
def test_bytes_that_are_not_utf8_get_a_message(name, args):
    result = play(name, *args, stdin=b"Hello\xe9\n", PYTHONIOENCODING="utf-8:strict")
    assert result[1:] == ("Error: the text is not valid UTF-8\n", 1)


def test_the_small_scripts_read_input_in_one_way():
    assert len({inspect.getsource(load(name).ask) for name, *_ in READERS}) == 1
