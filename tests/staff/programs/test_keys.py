"""The reading of keys in both games, from a made-up Unix terminal and Windows console."""

import sys
from types import SimpleNamespace

import pytest

from support import load, source

both = pytest.mark.parametrize("name", ["typing", "wordle"])


class Console:
    """Stands in for msvcrt, whose kbhit does not see the second half of a key."""

    def __init__(self, presses):
        self.presses = list(presses)
        self.second_half = ""

    def kbhit(self):
        return bool(self.presses)

    def getwch(self):
        key = self.second_half or self.presses.pop(0)
        self.second_half = key[1:]
        return key[0]


def load_on_windows(name, console, monkeypatch):
    """Return the read_keys that a game defines on Windows."""
    load(name)  # The standard library must not be imported under the pretence
    game = {"__name__": __name__}
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setitem(sys.modules, "msvcrt", console)
        exec(source(name), game)
    return game["read_keys"]


@both
@pytest.mark.parametrize(
    ("ticks", "keys"),
    [
        ([["\xe0K"], ["x"]], "x"),
        ([["a", "\x00;", "\xe0S", "\xe0\x86", "\x00\x03", "b"]], "ab"),
        ([["\x00\x0e"], ["\x17", "\x1b", "\x1a"]], "\x17\x17\x1b\x1a"),
        ([["l", "à", " ", "é"]], "là é"),
    ],
    ids=["Left", "F1, Delete, F12, Ctrl-2", "Alt-Backspace, Ctrl-W, Esc, Ctrl-Z", "accents"],
)
def test_keys_on_windows(ticks, keys, name, monkeypatch):
    console = Console([])
    read_keys = load_on_windows(name, console, monkeypatch)
    read = ""
    for presses in ticks:
        console.presses += presses
        read += read_keys()
    assert read == keys


@both
def test_ctrl_c_on_windows(name, monkeypatch):
    with pytest.raises(KeyboardInterrupt):
        load_on_windows(name, Console(["a", "\x03"]), monkeypatch)()


@both
@pytest.mark.parametrize(
    ("pieces", "keys", "left"),
    [
        ([b"a\x1b", b"[1;", b"5Cb", b"c"], "ab", [b"c"]),
        ([b"\x1b"], "\x1b", []),
        ([b"\x1bThe"], "\x1bThe", []),
        ([b"\x1bb\x1bf\x1b\r"], "", []),
        ([b"\x1b\x7f\x1b\x08"], "\x17\x17", []),
        (["д".encode(), b"a"], "д", [b"a"]),
    ],
)
def test_keys_on_unix(pieces, keys, left, name, monkeypatch):
    game = load(name)
    waiting = list(pieces)
    monkeypatch.setattr("select.select", lambda *_: (waiting, [], []))
    monkeypatch.setattr(game, "os", SimpleNamespace(read=lambda *_: waiting.pop(0)))
    assert (game.read_keys(), waiting) == (keys, left)


@both
def test_a_character_that_arrives_in_pieces(name, monkeypatch):
    game = load(name)
    waiting = [b"a\xe2", b"\x80", b"\xa6b"]
    monkeypatch.setattr("select.select", lambda *_: (waiting, [], []))
    monkeypatch.setattr(game, "os", SimpleNamespace(read=lambda *_: waiting.pop(0)))
    assert "".join(game.read_keys() for _ in range(3)) == "a…b"


@pytest.mark.parametrize("is_console", [True, False])
def test_wordle50_switches_escape_codes_on_before_it_prints_one(is_console, monkeypatch, capsys):
    wordle = load("wordle")
    stdout = SimpleNamespace(isatty=lambda: is_console)
    windows = SimpleNamespace(platform="win32", argv=["wordle.py", "5"], stdout=stdout)
    monkeypatch.setattr(wordle, "sys", windows)
    monkeypatch.setattr("os.system", lambda command: print("switched on"))
    monkeypatch.setattr("builtins.input", lambda prompt: "zzzzz")
    wordle.main()
    assert capsys.readouterr().out.startswith("switched on") == is_console
