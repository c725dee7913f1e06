"""The typing game line by line: its report, levels and sources of quotes."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support import ROOT, load, play

QUOTE = "Follow the path past the quiet bay, and soon you'll reach the bus stops."
BUNDLED = (ROOT / "typing/quotes.txt").read_text().splitlines()
REPORT = [
    "Correct: 13 of 14 words (92.9%)",
    "Errors: 1 of 14 words (7.1%)",
    'Missed word 10: typed "you\'l" for "you\'ll"',
    "Time: 12.0 seconds",
    "Speed: 65.0 words/minute (66.0 standard wpm)",
    "Score: 13 (lower is better)",
]


def measured(quote, typed, seconds, level=1):
    result = load("typing").Round(level, quote)
    result.typed, result.seconds = typed, seconds
    result.measure()
    return result


@pytest.mark.parametrize(
    ("mode", "lines"), [("B", range(6)), ("A", [0, 1, 2, 5]), ("T", [3, 4, 5])]
)
def test_the_report(mode, lines, capsys):
    quote = QUOTE.replace("bay", "lake")
    load("typing").display_report(mode, measured(quote, quote.replace("'ll", "'l"), 12.0))
    wanted = ["", *(REPORT[line] for line in lines), "Level 1 cleared!"]
    assert capsys.readouterr().out.splitlines() == wanted


def test_each_untyped_word_has_its_line_in_a_pipe(capsys):
    load("typing").display_report("A", measured("a b c d", "a b", 1.0))
    assert capsys.readouterr().out.splitlines()[3:5] == [
        'Missed word 3: typed "" for "c"',
        'Missed word 4: typed "" for "d"',
    ]


@pytest.mark.parametrize(
    ("level", "quote", "wrong", "seconds", "shortfalls"),
    [
        (3, "Extraordinary accomplishments", 0, 6, []),  # 20 words/minute, 58 standard
        (3, "I am up to it", 0, 6, ["speed was under 40 standard wpm"]),  # 50, and 26 standard
        (1, "Go on, Sam", 0, 6, []),
        (1, "Go on, Sam", 0, 6.01, []),  # Reported as 20.0
        (1, "Go on, Sam", 0, 6.1, ["speed was under 20 standard wpm"]),
        (2, "word " * 10, 1, 6, []),
        (5, "word " * 9, 1, 9, ["accuracy was under 90%", "speed was under 60 standard wpm"]),
    ],
)
def test_what_clears_a_level(level, quote, wrong, seconds, shortfalls):
    result = measured(quote, "x" * wrong + quote, seconds, level)
    assert result.shortfalls == shortfalls


def test_one_wrong_word_fails_no_bundled_quote():
    for quote in BUNDLED:
        assert 90 <= measured(quote, "x" + quote, 10.0).accuracy < 100, quote


@pytest.mark.parametrize("mark", "’‘´ʼ′\u0384\u1ffd＇")
def test_what_is_typed_for_an_apostrophe_counts_as_one(mark):
    assert load("typing").compare_quote_to_user_string("it's a fox", f"it{mark}s a fox") == []


def test_only_a_space_parts_words():
    split = load("typing").split_string_into_list
    parting = [chr(code) for code in range(0x20000) if len(split(f"a{chr(code)}b")) != 1]
    assert parting == [chr(code) for code in range(0x20000) if chr(code).isspace()]


def test_each_level_draws_from_its_twenty_quotes_and_never_twice_running():
    game = load("typing")
    quotes = game.load_quotes("")
    assert len(quotes) == 60
    for level in (1, 2, 3):
        own = BUNDLED[20 * level - 20 : 20 * level]
        assert {game.choose_quote(quotes, level, own[0]) for _ in range(900)} == set(own[1:])
        assert game.choose_quote(["a"], level, "a") == "a"
        assert game.choose_quote(["a", "bb"], level, "a") == "bb"
        assert game.choose_quote(["a", "bb"], level, "bb") == "a"


@pytest.mark.parametrize("typed", ['"Cafe - it\'s near..."', "“Cafe\u0301\xa0– it’s near…”"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teachers_quotes(encoding, typed, tmp_path):
    game = load("typing")
    (tmp_path / "own.txt").write_bytes("\r\n“Café\xa0— it’s near…”\r\n \r\n".encode(encoding))
    quotes = game.load_quotes(str(tmp_path / "own.txt"))
    assert quotes == ['"Café - it\'s near..."']
    assert game.compare_quote_to_user_string(quotes[0], typed) == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty, no quotes in it"),
        (b"\xef\xbb\xbf\r\n \n\x07", "empty, no quotes in it"),
        (b"\x89PNG\r\n\x1a\n\0\0", "cannot be read as text; save it as UTF-8"),
        ("Café".encode("cp1252"), "cannot be read as text; save it as UTF-8"),
        ("Tea".encode("utf-16")[:-1], "cannot be read as text; save it as UTF-8"),
        (b"word\n" * 200_001, "larger than 1 MB"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_used(data, cause, tmp_path):
    (tmp_path / "own.txt").write_bytes(data)
    with pytest.raises(SystemExit) as stop:
        load("typing").load_quotes(str(tmp_path / "own.txt"))
    assert stop.value.code == f"Error: {tmp_path / 'own.txt'}: {cause}"


def test_a_missing_file():
    assert play("typing", "--quotes", "no.txt") == (
        "",
        "Error: no.txt: No such file or directory\n",
        1,
    )


@pytest.fixture
def serve(monkeypatch):
    """Return a function that serves one answer on loopback, and gives its URL."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = self.server.answer
            self.send_response(status)
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(body or b"")
                while body is None and not over.wait(0.05):
                    self.wfile.write(b" ")

        def log_message(self, *_):
            pass

    def start(body, status=200):
        server.answer = status, json.dumps(body).encode() if isinstance(body, dict | list) else body
        return f"http://127.0.0.1:{server.server_port}/"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield start
        over.set()
        server.shutdown()


@pytest.mark.parametrize(
    "body",
    [
        {"content": "Fetched text."},
        [{"q": "Fetched text.", "a": "Unknown"}, 7, {"q": ["not text"]}],
        {"quotes": [{"quote": "Fetched\x1b\x07\x9b\u202e\ud800\ntext."}]},
    ],
)
def test_quotes_from_an_api(body, serve):
    assert load("typing").load_quotes(serve(body)) == ["Fetched text."]


def assert_falls_back(url, reason, capsys):
    assert sorted(load("typing").load_quotes(url)) == sorted(BUNDLED)
    notice = capsys.readouterr().out
    assert reason in notice
    assert notice.endswith("Using the bundled quotes.\n")


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ([{"q": "Slow down.", "a": "zenquotes.io"}], 200, "rate limit"),
        ([{"q": "Slow down.", "a": "ZenQuotes.io"}], 200, "rate limit"),
        (b"<html>", 200, "not JSON"),
        (b"[" * 100_000, 200, "Could not fetch"),
        ({"quotes": 3}, 200, "no quotes"),
        (b"{}", 503, "503"),
        ([{"q": "long " * 200_001}], 200, "larger than 1 MB"),
    ],
    ids=range(7),
)
def test_an_api_that_fails(body, status, reason, serve, capsys):
    assert_falls_back(serve(body, status), reason, capsys)


def test_an_api_that_trickles_for_ever(serve, capsys, monkeypatch):
    monkeypatch.setattr(load("typing"), "FETCH_SECONDS", 0.3)
    assert_falls_back(serve(None), "timed out after 0.3 seconds", capsys)


def test_an_api_that_is_down(capsys, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert_falls_back(f"http://127.0.0.1:{closed.getsockname()[1]}/", "refused", capsys)
