"""Choose which lines of a script the page shows."""

import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup, escape

from ....model import Failure
from .highlighting import highlight

LONGEST_LINE = 400
MOST_CHARACTERS = 60_000
MOST_LINES = 2000
LEAD_IN = 12
EXAMPLE_LINES = 30


@dataclass(frozen=True)
class Passage:
    """Lines that are shown, as HTML. Lines count from 1."""

    first: int
    lines: list[str]

    def items(self, marks: Collection[int], address: str) -> Markup:
        """Return a list item for each line. Given an address, a marked line gets one within it."""
        items = []
        for number, line in enumerate(self.lines, start=self.first):
            if number not in marks:
                items.append(f"<li>{line}")
            elif address:
                items.append(f'<li id="{escape(address)}/{number}"><mark>{line}</mark>')
            else:
                items.append(f"<li><mark>{line}</mark>")
        return Markup("\n".join(items))


class Listing:
    """The lines of a script, as far as the page has room for them."""

    def __init__(self, text: str, path: str = ".py") -> None:
        self.suffix = "." + path.rpartition(".")[2]
        self.lines = []
        head = text[:MOST_CHARACTERS].removesuffix("\n")
        for line in head.split("\n")[:MOST_LINES]:
            shown = line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…"
            self.lines.append(sys.intern(shown))  # A class shares most of its lines
        self.is_cut = "\n".join(self.lines) != text.removesuffix("\n")

    @cached_property
    def texts(self) -> set[str]:
        return set(self.lines)

    def passage(self, first: int, last: int) -> Passage:
        first = max(first, 1)
        return Passage(first, highlight(self.lines, self.suffix)[first - 1 : last])

    def whole(self) -> Passage:
        return self.passage(1, len(self.lines))

    def marked_line(self, failure: Failure) -> int | None:
        """Return the line that a failure points at, if it is one of these."""
        line = failure.line
        return line if line and 1 <= line <= len(self.lines) else None

    def example(self, failure: Failure, starter: "Listing") -> list[Passage]:
        """Return the lines that a failure points at, or else its function, or the student's own."""
        if line := self.marked_line(failure):
            # The line may only be where the fault shows, so show what leads up to it
            first = line
            while first > max(line - LEAD_IN, 1) and not self.lines[first - 1].startswith("def "):
                first -= 1
            return [self.passage(first, line + 2)]
        own = self.own_lines(failure.function, starter)
        if not own:
            return []
        return [self.passage(own[0] - 1, min(own[-1], own[0] + EXAMPLE_LINES))]

    def own_lines(self, function: str, starter: "Listing") -> list[int]:
        """Return the lines that the starter lacks: those in function, if the script has it."""
        span = self.find_function(function) or range(1, len(self.lines) + 1)
        return [number for number in span if self.lines[number - 1] not in starter.texts]

    def find_function(self, name: str) -> range:
        """Return the lines of a top-level function. The script need not compile."""
        text = "\n".join(self.lines)
        found = re.search(rf"^def {name}\(.*(\n([ \t#)].*|$))*", text, re.MULTILINE)
        if not found:
            return range(0)
        first = text.count("\n", 0, found.start()) + 1
        return range(first, first + found[0].rstrip().count("\n") + 1)
