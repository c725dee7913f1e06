"""The word lists of both Wordles."""

import re
from datetime import date

import pytest

from support import ROOT, copy_beside, load, python, write
from week2.authoring.starter import make_starter
from week2.catalog import ASSIGNMENTS

NOT_UTF_8 = "Error: cannot read 5.txt. Save it as UTF-8.\n"


@pytest.mark.parametrize("size", range(5, 9))
def test_a_list_has_a_thousand_distinct_words(size):
    words = (ROOT / f"wordle/{size}.txt").read_text().splitlines()
    assert len(words) == len(set(words)) == 1000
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
        ({"5.txt": "cafés\ncrane\n".encode("cp1252")}, NOT_UTF_8),
        ({"5.txt": "crane\n".encode("utf-16")[:-1]}, NOT_UTF_8),
    ],
)
def test_a_list_that_cannot_be_used(argument, files, message, tmp_path):
    assert python(copy_beside("wordle", tmp_path, files), argument) == (message, "", 1)


@pytest.mark.parametrize("words", ["crane minus split", "split crane minus crane"])
def test_the_daily_word_follows_from_the_date_and_the_set_of_words(words):
    # From seed 0, the Mersenne Twister gives the sorted words 0.84, 0.76 and 0.42
    order = ["split", "minus", "crane"]
    days = [date(2027, 1, day).toordinal() for day in (2, 3, 4)]  # From 739,983, or 3 * 246,661
    assert [load("wordle").get_daily_word(words.split(), day) for day in days] == order


def test_no_daily_word_comes_twice_before_all_have_come():
    words = load("wordle").load_words(5)[:100]
    days = [date(2027, 12, 1).toordinal() + days for days in range(100)]
    assert {load("wordle").get_daily_word(words, day) for day in days} == set(words)


@pytest.mark.parametrize("args", [["--daily"], ["--classic", "--daily"], ["--daily", "--classic"]])
def test_the_game_and_its_starter_play_the_word_of_the_day(args, tmp_path):
    starter = make_starter(ASSIGNMENTS["wordle-classic"], solved=range(1, 7))
    write(tmp_path, {"wordle.py": starter, "5.txt": (ROOT / "wordle/5.txt").read_bytes()})
    words = load("wordle").load_words(5)
    for script in (ROOT / "wordle/wordle.py", tmp_path / "wordle.py"):
        before = date.today()
        secret = re.search(r"answer is (\w+)", python(script, *args, stdin="zzzzz\n" * 6)[0])[1]
        assert secret in [
            load("wordle").get_daily_word(words, day.toordinal()) for day in (before, date.today())
        ]
