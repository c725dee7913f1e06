"""The word lists of both Wordles."""

import re

import pytest

from support import ROOT, copy_beside, load, python


@pytest.mark.parametrize("size", range(5, 9))
def test_a_list_has_a_thousand_distinct_words(size):
    words = (ROOT / f"wordle/{size}.txt").read_text().splitlines()
    assert len(words) == len(set(words)) == load("wordle").LISTSIZE == 1000
    assert all(re.fullmatch(f"[a-z]{{{size}}}", word) for word in words)


def test_the_secret_comes_from_the_list_at_random(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["wordle.py", "8"])
    monkeypatch.setattr("builtins.input", lambda prompt: "zzzzzzzz")
    for _ in range(4):
        load("wordle").main()
    secrets = set(re.findall(r"The word was (\w+)\.", capsys.readouterr().out))
    assert len(secrets) > 1
    assert secrets <= set((ROOT / "wordle/8.txt").read_text().split())


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbfcrane\r\n",
        "CRANE\r\n".encode("utf-16"),
        b"\xfe\xff" + "Crane".encode("utf-16-be"),
        b"\n\n  crane \rcat\rplanet\rice cream\rca-ne\r12345\n",
        "cafés\ncrane\n".encode("cp1252"),
        "cafés\n\u212aiosk\ncrane\n".encode(),
    ],
)
def test_a_teachers_list(data, tmp_path, monkeypatch):
    monkeypatch.setattr(
        load("wordle"), "__file__", copy_beside("wordle", tmp_path, {"5.txt": data})
    )
    assert load("wordle").load_words(5) == ["crane"]


@pytest.mark.parametrize("argument", ["5", "--classic"])
@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "Error opening file 5.txt.\n"),
        ({"5.txt": "cat\n\n"}, "Error: no line of 5.txt is a 5-letter word.\n"),
    ],
)
def test_a_list_that_cannot_be_used(argument, files, message, tmp_path):
    assert python(copy_beside("wordle", tmp_path, files), argument) == (message, "", 1)
