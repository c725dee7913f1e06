"""Show the lines of a student's file, highlighted."""

import functools
import html
import re
import sys
from collections.abc import Collection
from itertools import groupby

from markupsafe import Markup, escape
from pygments.lexer import Lexer
from pygments.lexers import TextLexer, find_lexer_class_for_filename
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType

from ....engine.shared.text import visible
from ....model import Failure

LONGEST_LINE = 400
MOST_CHARACTERS = 60_000
MOST_LINES = 2000
LEAD_IN = 12
EXAMPLE_LINES = 30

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

# What can be lexed on its own: a line of Python, or the lines that one string spans
PIECE = re.compile(
    r"""(?: \#[^\n]*                                 # A comment
          | ('{3}|"{3}) (?:\\.|.)*? (?:\1|\Z)        # A long string
          | (['"]) (?:\\.|(?!\2)[^\n])* \2?          # A short string
          | [^\n]
        )* (?:\n|\Z)""",
    re.DOTALL | re.VERBOSE,
)


class Listing:
    """The lines of a file, as far as the page has room for them. They count from 1."""

    def __init__(self, text: str, path: str = ".py", starter: Collection[str] = ()) -> None:
        self.suffix = "." + path.rpartition(".")[2]
        self.starter = starter
        self.lines = []
        head = text[:MOST_CHARACTERS].removesuffix("\n")
        for line in head.split("\n")[:MOST_LINES] if text else []:
            shown = line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…"
            self.lines.append(sys.intern(shown))  # A class shares most of its lines
        self.is_cut = "\n".join(self.lines) != text.removesuffix("\n")
        self.numbers = range(1, len(self.lines) + 1)

    def show(
        self, marks: Collection[int], address: str = "", first: int = 1, last: int = MOST_LINES
    ) -> Markup:
        """Return the lines as a list. Given an address, a marked line gets one within it."""
        items = [f'<ol start="{first}">']
        for number, line in enumerate(highlight(self.lines, self.suffix)[first - 1 : last], first):
            if number in marks:
                anchor = f' id="{escape(address)}/{number}"' if address else ""
                items.append(f"<li{anchor}><mark>{line}</mark>")
            else:
                items.append(f"<li>{line}")
        return Markup("\n".join([*items, "</ol>"]))

    def example(self, failure: Failure) -> Markup | None:
        """Return the lines that a failure points at, or else its function, or the student's own."""
        if failure.line and failure.line in self.numbers:
            # The line may only be where the fault shows, so show what leads up to it
            first, earliest = failure.line, max(failure.line - LEAD_IN, 1)
            while first > earliest and not self.lines[first - 1].startswith("def "):
                first -= 1
            return self.show([failure.line], first=first, last=failure.line + 2)
        if own := self.own_lines(failure.function):
            return self.show(
                [], first=max(own[0] - 1, 1), last=min(own[-1], own[0] + EXAMPLE_LINES)
            )
        return None

    def own_lines(self, function: str) -> list[int]:
        """Return the lines that the starter lacks: those in function, if the script has it."""
        numbers, text = self.numbers, "\n".join(self.lines)

        # The script need not compile, so the function is found by its indentation
        if found := re.search(rf"^def {function}\(.*(\n([ \t#)].*|$))*", text, re.MULTILINE):
            first = text.count("\n", 0, found.start()) + 1
            numbers = range(first, first + found[0].rstrip().count("\n") + 1)
        return [number for number in numbers if self.lines[number - 1] not in self.starter]


def highlight(lines: list[str], suffix: str = ".py") -> list[str]:
    """Return the HTML of each line. A class shares most lines, so Python's are lexed only once."""
    text = "".join(line + "\n" for line in lines)
    pieces = [piece[0] for piece in PIECE.finditer(text)] if suffix == ".py" else [text]
    return "".join(highlight_piece(piece, suffix) for piece in pieces).split("\n")[:-1]


@functools.lru_cache(maxsize=20_000)
def highlight_piece(piece: str, suffix: str) -> str:
    """Return code as HTML in which no element spans lines, and only tabs stay invisible."""
    parts = []
    tokens = lexer_for(suffix).get_tokens_unprocessed(piece)
    for tag, run in groupby(tokens, lambda token: tag_of(token[1])):
        text = html.escape("".join(text for _, _, text in run), quote=False)
        text = re.sub(r"[^\t\n -~]+", lambda odd: visible(odd[0]), text)
        parts.append(re.sub(".+", rf"<{tag}>\g<0></{tag}>", text) if tag else text)
    return "".join(parts)


@functools.cache
def lexer_for(suffix: str) -> Lexer:
    lexer: Lexer = (find_lexer_class_for_filename(f"code{suffix}") or TextLexer)()
    return lexer


@functools.cache
def tag_of(token: _TokenType) -> str:
    return next((TAGS[kind] for kind in token.split() if kind in TAGS), "")
