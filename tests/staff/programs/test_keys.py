"""The reading of keys in both games, from a made-up Unix terminal and Windows console."""

from types import SimpleNamespace

import pytest

from support import load


@pytest.fixture(params=["typing", "wordle"])
def game(request):
    return load(request.param)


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


def pretend_windows(game, monkeypatch, **members):
    monkeypatch.setattr(game, "sys", SimpleNamespace(platform="win32", **members))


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
def test_keys_on_windows(ticks, keys, game, monkeypatch):
    console = Console([])
    pretend_windows(game, monkeypatch)
    monkeypatch.setattr(game, "import_module", {"msvcrt": console}.get)
    read = ""
    for presses in ticks:
        console.presses += presses
        read += game.read_keys()
    assert read == keys


@pytest.mark.parametrize(
    ("pieces", "keys", "left"),
    [
        ([b"a\x1b", b"[1;", b"5Cb", b"c"], "ab", [b"c"]),
        ([b"\x1b"], "\x1b", []),
        ([b"\x1bThe"], "\x1bThe", []),
        ([b"\x1bb\x1bf\x1b\r"], "", []),
        ([b"\x1b\x7f\x1b\x08"], "\x17\x17", []),
        ([b"\xe2", b"\x80", b"\xa6", b"a"], "…", [b"a"]),
        (["д".encode(), b"a"], "д", [b"a"]),
    ],
)
def test_keys_on_unix(pieces, keys, left, game, monkeypatch):
    waiting = list(pieces)
    monkeypatch.setattr("select.select", lambda *_: (waiting, [], []))
    monkeypatch.setattr(game, "os", SimpleNamespace(read=lambda *_: waiting.pop(0)))
    assert (game.read_keys(), waiting) == (keys, left)


@pytest.mark.parametrize("is_console", [True, False])
def test_wordle50_switches_escape_codes_on_before_it_prints_one(is_console, monkeypatch, capsys):
    wordle = load("wordle")
    stdout = SimpleNamespace(isatty=lambda: is_console)
    pretend_windows(wordle, monkeypatch, argv=["wordle.py", "5"], stdout=stdout)
    monkeypatch.setattr("os.system", lambda command: print("switched on"))
    monkeypatch.setattr("builtins.input", lambda prompt: "zzzzz")
    wordle.main()
    assert capsys.readouterr().out.startswith("switched on") == is_console
