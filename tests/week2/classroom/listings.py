"""Choose which lines of a script the page shows, and which it only refers to."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from .causes import Result
from .highlighting import highlight

LONGEST_LINE = 400
MOST_CHARACTERS = 60_000
MOST_LINES = 2000
SHORTEST_FOLD = 4
AROUND = 3
EXAMPLE_LINES = 14
CALLED = re.compile(r"call: (\w+)\(")


@dataclass(frozen=True)
class Passage:
    """Lines that are shown, as HTML. Lines count from 1."""

    first: int
    lines: list[Markup]


@dataclass(frozen=True)
class Fold:
    """Lines that are the same as the starter's from its line origin on."""

    first: int
    last: int
    origin: int


class Listing:
    """The lines of a script, as far as the page has room for them."""

    def __init__(self, text: str) -> None:
        self.lines = []
        head = text[:MOST_CHARACTERS].removesuffix("\n")
        for line in head.split("\n")[:MOST_LINES]:
            self.lines.append(line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…")
        self.is_cut = "\n".join(self.lines) != text.removesuffix("\n")

    @cached_property
    def html(self) -> list[Markup]:
        return highlight(self.lines)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Return the numbers of the lines that hold each text."""
        places: dict[str, list[int]] = {}
        for number, line in enumerate(self.lines, start=1):
            places.setdefault(line, []).append(number)
        return places

    def passage(self, first: int, last: int) -> Passage:
        first = max(first, 1)
        return Passage(first, self.html[first - 1 : last])

    def whole(self) -> list[Passage]:
        return [Passage(1, self.html)]

    def around(self, marks: Collection[int]) -> list[Passage]:
        """Return the marked lines with their neighbours."""
        spans: list[list[int]] = []
        for mark in sorted(marks):
            if spans and mark - AROUND <= spans[-1][1] + 1:
                spans[-1][1] = mark + AROUND
            else:
                spans.append([mark - AROUND, mark + AROUND])
        return [self.passage(first, last) for first, last in spans]

    def folded(self, starter: "Listing", marks: Collection[int]) -> list[Passage | Fold]:
        """Return all lines, with a fold for each unmarked run of the starter's."""
        parts: list[Passage | Fold] = []
        start = number = 1
        while number <= len(self.lines):
            stop = min((mark for mark in marks if mark >= number), default=len(self.lines) + 1)
            length, origin = self.longest_run(number, stop, starter)
            if length < SHORTEST_FOLD:
                number += 1
                continue
            if start < number:
                parts.append(self.passage(start, number - 1))
            parts.append(Fold(number, number + length - 1, origin))
            start = number = number + length
        if start < number:
            parts.append(self.passage(start, number - 1))
        return parts

    def longest_run(self, first: int, stop: int, starter: "Listing") -> tuple[int, int]:
        """Return how many lines from first, before stop, run as in the starter, and from where."""
        line = self.lines[first - 1]
        best = (0, 0)
        for origin in starter.places.get(line, []) if line else []:
            length = 0
            pairs = zip(self.lines[first - 1 : stop - 1], starter.lines[origin - 1 :], strict=False)
            for ours, theirs in pairs:
                if ours != theirs:
                    break
                length += 1
            best = max(best, (length, origin))
        return best

    def marked_line(self, result: Result) -> int | None:
        """Return the line that a failure points at, if it is one of these."""
        line: int | None = result["cause"].get("line")
        return line if line and 1 <= line <= len(self.lines) else None

    def example(self, result: Result, starter: "Listing") -> list[Passage]:
        """Return the lines that a failure points at, or else its function, or the student's own."""
        if line := self.marked_line(result):
            return self.around([line])
        called = CALLED.search("\n".join(result["log"]))
        span = self.find_function(called[1]) if called else range(0)
        span = span or range(1, len(self.lines) + 1)
        own = [number for number in span if self.lines[number - 1] not in starter.places]
        if not own:
            return []
        first = max(own[0] - 2, span.start)
        return [self.passage(first, min(own[-1], first + EXAMPLE_LINES - 1))]

    def find_function(self, name: str) -> range:
        """Return the lines of a top-level function. The script need not compile."""
        text = "\n".join(self.lines)
        found = re.search(rf"^def {name}\(.*(\n([ \t#)].*|$))*", text, re.MULTILINE)
        if not found:
            return range(0)
        first = text.count("\n", 0, found.start()) + 1
        return range(first, first + found[0].rstrip().count("\n") + 1)
