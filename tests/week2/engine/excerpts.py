"""Make a student's output safe to print, short, and plain about what is invisible."""

LINE_CHARACTERS = 240
SIDE_BYTES = 2000


def visible(text: str) -> str:
    """Return text with each control or invisible character spelled as an escape."""
    return "".join(
        character if character.isprintable() else ascii(character)[1:-1] for character in text
    )


def brief(text: str, focus: int = 0) -> str:
    """Return text made visible, and cut around the character at focus if it is long."""
    start = max(0, focus - LINE_CHARACTERS // 4) if len(text) > LINE_CHARACTERS else 0
    shown = visible(text[start : start + LINE_CHARACTERS + 1])
    return "..." * (start > 0) + shown[:LINE_CHARACTERS] + "..." * (len(shown) > LINE_CHARACTERS)


def contrast(expected: str, actual: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return both texts as quoted lines, with > at the first line where they differ."""
    pairs = enumerate(zip(expected, actual, strict=False))
    same = expected[: next((index for index, (one, other) in pairs if one != other), len(actual))]
    row, column = same.count("\n"), len(same.rpartition("\n")[2])
    if expected == actual:
        row = -1
    return excerpt(expected, row, column), excerpt(actual, row, column)


def excerpt(text: str, row: int, column: int) -> tuple[str, ...]:
    """Return the lines of text nearest to row, as many as SIDE_BYTES allows."""
    *whole, last = text.split("\n")
    lines = [line + "\n" for line in whole] + [last] * bool(last)
    if not lines:
        return ("  (nothing)",)

    shown = {}
    size = 0
    for number in sorted(range(len(lines)), key=lambda number: abs(number - row)):
        marker, focus = (">", column) if number == row else (" ", 0)
        shown[number] = f'{marker} "{brief(lines[number], focus)}"'
        size += len(shown[number].encode()) + 20
        if size > SIDE_BYTES:
            break
    before, after = min(shown), len(lines) - 1 - max(shown)
    return (
        *[f"  ({before} lines before these)"] * (before > 0),
        *(shown[number] for number in sorted(shown)),
        *[f"  ({after} more lines)"] * (after > 0),
        *["> (nothing more)"] * (row == len(lines)),
    )
