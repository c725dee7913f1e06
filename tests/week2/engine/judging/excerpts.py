"""Show the part of two screens or values in which they differ."""

import re
from dataclasses import dataclass
from itertools import takewhile

from ...model import stable_repr
from ..shared.text import brief, common_length, count
from .values import same

SIDE_BYTES = 2000
NEAR = 4  # Rows that are shown on each side of the difference
FILE_LINES = 8

# The marks that a beginner cannot guess, and what they mean
LEGEND = {
    r"(?m)^> ": "> marks the line to look at",
    r"<(red|green|yellow|grey|blue|magenta|cyan)>": "<green>ab</green> is ab shown in green",
    r"<color left on>": "<color left on> means that no reset came after the last color",
    r"\\[ntrxuU]": r"\n is a new line; \t, \x1b and the like are invisible characters",
}


@dataclass(frozen=True)
class Row:
    """A line of the screen: what was printed, and then what was typed, if anything."""

    printed: str
    typed: str | None = None
    is_open: bool = False  # No newline ends it


def transcript(said: list[str], typed: list[str]) -> list[Row]:
    """Return the screen as it would look, each typed line after its prompt."""
    rows = []
    for number, text in enumerate(said):
        *whole, last = text.split("\n")
        rows += [Row(line) for line in whole]
        if number < min(len(said) - 1, len(typed)):
            rows.append(Row(last, typed[number]))
        elif last:
            rows.append(Row(last, is_open=True))
    return rows


def contrast(
    expected: list[Row], actual: list[Row], marked: tuple[int, int] | None = None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return both screens as quoted lines, with > at the marked rows or the first that differ."""
    if expected == actual:
        return excerpt(expected), excerpt(actual)
    rows = marked or (common_length(expected, actual),) * 2
    sides = [
        (side, min(row, len(side))) for side, row in zip((expected, actual), rows, strict=True)
    ]
    texts = [side[row].printed if row < len(side) else "" for side, row in sides]
    column, only_ending = common_length(*texts), texts[0] == texts[1]
    wanted, got = (excerpt(side, row, column, only_ending) for side, row in sides)
    return wanted, got


def contrast_texts(
    expected: str, actual: str, *, marked: tuple[int, int] | None = None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the contrast of two texts in which nothing was typed."""
    return contrast(transcript([expected], []), transcript([actual], []), marked)


def show_file(name: str, text: str) -> str:
    """Return a case's file on one line, whole or marked as cut."""
    lines = text.splitlines()
    shown = ", ".join(f'"{brief(line)}"' for line in lines[:FILE_LINES])
    if len(lines) > FILE_LINES and len(set(lines)) == 1:
        shown = f'"{brief(lines[0])}" on each of its {len(lines)} lines'
    elif len(lines) > FILE_LINES:
        shown += f", ... (the first {FILE_LINES} of its {len(lines)} lines)"
    return f"{name} holds: {shown or '(nothing)'}"


def excerpt(
    rows: list[Row], marked: int | None = None, column: int = 0, tell_ending: bool = False
) -> tuple[str, ...]:
    """Return the rows nearest to the marked one, or else to the last, as SIDE_BYTES allows."""
    if not rows:
        return ("  (nothing)",)
    center = len(rows) if marked is None else marked
    near = range(max(0, center - NEAR), min(len(rows), center + NEAR + 1))

    shown = {}
    size = 0
    for number in sorted(near, key=lambda number: abs(number - center)):
        if number == marked:
            shown[number] = "> " + quote(rows[number], column)
            if tell_ending and rows[number].is_open:
                shown[number] += " (no new line after it)"
        else:
            shown[number] = "  " + quote(rows[number], 0)
        size += len(shown[number].encode()) + 20
        if size > SIDE_BYTES:
            break

    lines = [shown[number] for number in sorted(shown)]
    if before := min(shown):
        lines.insert(0, f"  ({count(before, 'line')} before these)")
    if after := len(rows) - 1 - max(shown):
        lines.append(f"  ({count(after, 'line')} more)")
    if marked == len(rows):
        lines.append("> (nothing more)")
    return tuple(lines)


def quote(row: Row, focus: int) -> str:
    printed = f'"{brief(row.printed, focus)}"'
    if row.typed is None:
        return printed
    typed = f"[typed: {brief(row.typed)}]" if row.typed else "[typed: just Enter]"
    return f"{printed} {typed}" if row.printed else typed


def listing(value: object, other: object) -> tuple[str, ...]:
    """Return value on one line or, if two lists are long, the items near the first wrong one."""
    texts = stable_repr(value), stable_repr(other)
    if max(map(len, texts)) <= 70 or not (isinstance(value, list) and isinstance(other, list)):
        return (f"  {brief(texts[0], common_length(*texts))}",)
    if not value:
        return ("  []",)
    marked = len(list(takewhile(bool, map(same, value, other))))
    start = max(0, marked - 7)
    lines = ["  ..."] if start else []
    for number, item in enumerate(value[start : start + 8], start):
        lines.append(f"{'>' if number == marked else ' '} {brief(stable_repr(item))}")
    if len(value) > start + 8:
        lines.append("  ...")
    elif marked == len(value):
        lines.append("> (no more items)")
    return tuple(lines)


def legend(lines: tuple[str, ...]) -> list[str]:
    """Return what each mark in lines means."""
    text = "\n".join(lines)
    return [f"({meaning})" for mark, meaning in LEGEND.items() if re.search(mark, text)]
