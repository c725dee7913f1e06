"""Make any text safe to print and short, and word a count."""

import sys

LINE_CHARACTERS = 240


def visible(text: str) -> str:
    """Return text with each control or invisible character spelled as an escape."""
    if text.isprintable():
        return text
    return "".join(
        character if character.isprintable() else ascii(character)[1:-1] for character in text
    )


def brief(text: str, focus: int = 0) -> str:
    """Return text made visible, and cut around the character at focus if it is long."""
    start = max(0, focus - LINE_CHARACTERS // 4) if len(text) > LINE_CHARACTERS else 0
    shown = visible(text[start : start + LINE_CHARACTERS + 1])
    if len(shown) > LINE_CHARACTERS:
        shown = shown[:LINE_CHARACTERS] + "..."
    return "..." + shown if start else shown


def common_start(one: str, other: str) -> str:
    for index, pair in enumerate(zip(one, other, strict=False)):
        if pair[0] != pair[1]:
            return one[:index]
    return min(one, other, key=len)


def echo(text: str) -> None:
    """Print text, with escapes for what the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
