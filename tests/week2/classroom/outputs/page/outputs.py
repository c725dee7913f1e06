"""Show what was expected and what came: in its colors, and with the difference marked."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup, escape

from ....engine.judging.colors import BASIC
from ....engine.judging.excerpts import LEGEND
from ....engine.shared.text import common_length, visible
from ...grading.causes import telling_line

# A color's tag, or a character, as colors.tag writes them
TOKEN = re.compile(rf"<(?P<end>/?)(?P<color>{'|'.join(BASIC)})>|\\+(?=<)<|.", re.DOTALL)
# The notes on signs for which the page has marks and colors
NEEDLESS_NOTES = [f"({meaning})" for meaning in list(LEGEND.values())[:2]]

Cells = list[tuple[str, str]]  # Each character, with its color


def to_cells(text: str, colored: bool) -> Cells:
    if not colored:
        return [(character, "") for character in visible(text)]
    cells, color = [], ""
    for token in TOKEN.finditer(visible(text)):
        if token["color"]:
            color = "" if token["end"] else token["color"]
        else:
            cells.append((token[0][-1], color))
    return cells


def paint(text: str, colored: bool, marked: Collection[int] = ()) -> Markup:
    cells, html = to_cells(text, colored), Markup()
    runs = groupby(range(len(cells)), lambda place: (cells[place][1], place in marked))
    for (color, is_marked), places in runs:
        run = escape("".join(cells[place][0] for place in places))
        if color:
            run = Markup('<span class="{0}" title="{0}">{1}</span>').format(color, run)
        html += Markup("<mark>{}</mark>").format(run) if is_marked else run
    return html


def differing(own: Cells, other: Cells) -> Collection[int]:
    """Return the places in own that differ: one by one, or else all between the ends that agree."""
    if len(own) == len(other):
        return {place for place, cell in enumerate(own) if cell != other[place]}
    start = common_length(own, other)
    end = common_length(own[start:][::-1], other[start:][::-1])
    return range(start, len(own) - end)


@lru_cache(maxsize=2000)  # A class repeats its wrong answers
def compared(side: tuple[str, ...], other: tuple[str, ...], colored: bool) -> Markup:
    """Return one side of a failure, with a mark on what differs from the other."""
    own, theirs = telling_line(side), telling_line(other)
    lines = [paint(line[2:], colored) for line in side]
    if own and theirs:
        marked = differing(to_cells(own[2:], colored), to_cells(theirs[2:], colored))
        lines[side.index(own)] = Markup("<b>{}</b>").format(paint(own[2:], colored, marked))
    return Markup("\n").join(lines)


def with_code(hint: str) -> Markup:
    """Return a hint, with what it has between backticks as code."""
    text = escape("\n".join(map(visible, hint.split("\n"))))
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(text)))
