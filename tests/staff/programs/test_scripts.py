"""The scripts as a shell meets them: executable, and fed bytes that are not text."""

import os

import pytest

from support import NAMES, play, source
from week2.catalog import ASSIGNMENTS

KEY = "YTNSHKVEFXRBAUQZCLWDMIPGJO"


@pytest.mark.parametrize("name", NAMES)
def test_scripts_are_executable(name):
    assert os.access(ASSIGNMENTS[name].path, os.X_OK)
    assert source(name).startswith("#!/usr/bin/env python3\n")


@pytest.mark.parametrize(
    ("name", "args", "stdout"),
    [
        ("readability", [], "Text: Grade 14\n"),
        ("substitution", [KEY], "plaintext:  ciphertext: Ehbbq\udce9\n"),
    ],
)
def test_bytes_that_are_not_utf8(name, args, stdout):
    assert play(name, *args, stdin=b"Hello\xe9\n") == (stdout, "", 0)
    strict = play(name, *args, stdin=b"Hello\xe9\n", PYTHONIOENCODING="utf-8:strict")
    assert strict[1:] == ("Error: the text is not valid UTF-8\n", 1)
