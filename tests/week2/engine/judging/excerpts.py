"""Show the part of two screens in which they first differ."""

import re
from dataclasses import dataclass

from ..shared.text import brief, common_length, count

SIDE_BYTES = 2000
NEAR = 4  # Rows that are shown on each side of the first difference

# The marks that a beginner cannot guess, and what they mean
LEGEND = {
    r"(?m)^> ": "> marks the first line that differs",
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


def contrast(expected: list[Row], actual: list[Row]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return both screens as quoted lines, with > at the first row where they differ."""
    if expected == actual:
        return excerpt(expected, None, 0), excerpt(actual, None, 0)
    row = common_length(expected, actual)
    texts = [side[row].printed if row < len(side) else "" for side in (expected, actual)]
    column = common_length(*texts)
    only_ending = texts[0] == texts[1]
    return excerpt(expected, row, column, only_ending), excerpt(actual, row, column, only_ending)


def contrast_texts(expected: str, actual: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the contrast of two texts in which nothing was typed."""
    return contrast(transcript([expected], []), transcript([actual], []))


def excerpt(
    rows: list[Row], marked: int | None, column: int, tell_ending: bool = False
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


def legend(lines: tuple[str, ...]) -> list[str]:
    """Return what each mark in lines means."""
    text = "\n".join(lines)
    return [f"({meaning})" for mark, meaning in LEGEND.items() if re.search(mark, text)]
