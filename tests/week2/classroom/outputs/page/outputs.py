"""Show what was expected and what came: in its colors, and with the difference marked."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from ....engine.judging.colors import BASIC
from ....engine.judging.excerpts import LEGEND
from ....engine.shared.text import common_length, visible
from ....model import Failure

# A color's tag, or a character, as colors.tag writes them
TOKEN = re.compile(rf"<(?P<end>/?)(?P<color>{'|'.join(BASIC)})>|\\+(?=<)<|.", re.DOTALL)
NEEDLESS_NOTES = [f"({meaning})" for meaning in list(LEGEND.values())[:2]]


class Cell(NamedTuple):
    character: str
    color: str = ""


def to_cells(text: str, colored: bool) -> list[Cell]:
    if not colored:
        return list(map(Cell, visible(text)))
    cells, color = [], ""
    for token in TOKEN.finditer(visible(text)):
        if token["color"]:
            color = "" if token["end"] else token["color"]
        else:
            cells.append(Cell(token[0][-1], color))
    return cells


def to_html(cells: list[Cell], marked: range | set[int] = range(0)) -> Markup:
    html = Markup()
    for (color, is_marked), run in groupby(
        enumerate(cells), lambda one: (one[1].color, one[0] in marked)
    ):
        text = escape("".join(cell.character for _, cell in run))
        if color:
            text = Markup('<span class="{0}" title="{0}">{1}</span>').format(color, text)
        html += Markup("<mark>{}</mark>").format(text) if is_marked else text
    return html


def paint(text: str, colored: bool) -> Markup:
    return to_html(to_cells(text, colored))


def unpainted(text: str, colored: bool) -> str:
    return "".join(cell.character for cell in to_cells(text, colored))


def differing(own: list[Cell], other: list[Cell]) -> range | set[int]:
    """Return the places in own that differ: one by one, or else all between the ends that agree."""
    if len(own) == len(other):
        return {place for place, cell in enumerate(own) if cell != other[place]}
    start = common_length(own, other)
    end = common_length(own[start:][::-1], other[start:][::-1])
    return range(start, len(own) - end)


def telling_place(side: tuple[str, ...]) -> int | None:
    """Return which line of a side is the first to differ."""
    marked = (place for place, line in enumerate(side) if line.startswith(">"))
    return next(marked, 0 if len(side) == 1 else None)


@lru_cache(maxsize=2000)  # A class repeats its wrong answers
def compared(side: tuple[str, ...], other: tuple[str, ...], colored: bool) -> Markup:
    """Return one side of a failure, with a mark on what differs from the other."""
    lines = [paint(line[2:], colored) for line in side]
    place, other_place = telling_place(side), telling_place(other)
    if place is not None and other_place is not None:
        own, theirs = (to_cells(one[2:], colored) for one in (side[place], other[other_place]))
        lines[place] = Markup("<b>{}</b>").format(to_html(own, differing(own, theirs)))
    return Markup("\n").join(lines)


def with_code(hint: str) -> Markup:
    """Return a hint, with what it has between backticks as code."""
    text = escape("\n".join(map(visible, hint.split("\n"))))
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(text)))


def notes_of(failure: Failure) -> list[str]:
    """Return the notes, less those on signs for which the page has marks and colors."""
    return [note for note in failure.notes if note not in NEEDLESS_NOTES]
