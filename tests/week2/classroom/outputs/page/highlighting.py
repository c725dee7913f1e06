"""Turn code into highlighted HTML, a line at a time."""

import functools
import html
import re
from collections.abc import Iterator

from pygments.lexer import Lexer
from pygments.lexers import PythonLexer, TextLexer, find_lexer_class_for_filename
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from ....engine.shared.text import visible

# An element for each kind of token: a third of the size of a span with a class
TAGS = {
    Keyword: "b",
    Operator.Word: "b",
    Comment: "i",
    String: "q",
    Number: "var",
    Name.Function: "dfn",
    Name.Class: "dfn",
}

# A line's end, or what may hide one or a quote: a comment, a long string, a short string
LANDMARK = re.compile(
    r"""\n | \#[^\n]*
      | ('{3}|"{3}) (?:\\.|.)*? (?:\1|\Z)
      | (['"]) (?:\\.|(?!\2)[^\n])* \2?""",
    re.DOTALL | re.VERBOSE,
)


def highlight(lines: list[str], suffix: str = ".py") -> list[str]:
    """Return the HTML of each line. A class shares most lines, so Python's are lexed only once."""
    text = "".join(line + "\n" for line in lines)
    if suffix != ".py":
        return to_html(text, lexer_for(suffix))
    return [line for piece in split_pieces(text) for line in highlight_piece(piece)]


@functools.cache
def lexer_for(suffix: str) -> Lexer:
    lexer: Lexer = (find_lexer_class_for_filename(f"code{suffix}") or TextLexer)()
    return lexer


def split_pieces(text: str) -> Iterator[str]:
    """Yield each line, or the lines that one string spans: what can be lexed on its own."""
    start = 0
    for landmark in LANDMARK.finditer(text):
        if landmark[0] == "\n" or landmark.end() == len(text):
            yield text[start : landmark.end()]
            start = landmark.end()


@functools.lru_cache(maxsize=20_000)
def highlight_piece(piece: str) -> list[str]:
    return to_html(piece, PythonLexer())


def to_html(code: str, lexer: Lexer) -> list[str]:
    lines = [""]
    open_tag = ""
    for _, token, text in lexer.get_tokens_unprocessed(code):
        tag = tag_of(token)
        for number, part in enumerate(text.split("\n")):
            if number:
                lines.append("")
                open_tag = ""
            if not part:
                continue
            if not tag:
                lines[-1] += escape(part)
            elif tag == open_tag:
                lines[-1] = lines[-1].removesuffix(f"</{tag}>") + f"{escape(part)}</{tag}>"
            else:
                lines[-1] += f"<{tag}>{escape(part)}</{tag}>"
            open_tag = tag
    return lines[:-1]


@functools.cache
def tag_of(token: _TokenType) -> str:
    return next((TAGS[kind] for kind in token.split() if kind in TAGS), "")


def escape(text: str) -> str:
    """Return text for use between tags, with what is invisible spelled out, but for tabs."""
    if not text.isprintable():
        text = "\t".join(map(visible, text.split("\t")))
    return html.escape(text, quote=False)
