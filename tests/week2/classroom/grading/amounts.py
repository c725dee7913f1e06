"""Read the score and the adjustment in a row of decisions.csv, on the gradebook's scale."""

import math
import re

from ..records import Adjustment, Decision
from ..sheets.decisions import Line
from ..sheets.roster import EXCUSED
from ..sheets.tables import read_number

EX, NONE = "EX", "none"
OUT_OF = re.compile(r"(?i)(?P<points>.+?)\s*(/|\bout of\b|\bof\b)\s*(?P<most>.+)")


class Unusable(Exception):
    """A row cannot be applied; the message says why."""


def read_score(line: Line, scale: float, most: float, may_pass: bool) -> Decision:
    """Return the score out of most. It was given out of scale, unless it says otherwise.

    Only a score that may pass the maximum is taken if it does. Any other is likely a slip.
    """
    text = line.score
    if text.casefold() in (*EXCUSED, NONE):
        return Decision(word=NONE if text.casefold() == NONE else EX)
    points, scale = read_amount("score", text, scale)
    if line.is_split or (text.isdecimal() and line.adjust.isdecimal() and int(line.adjust) > most):
        raise Unusable(f"a comma after {text} may be a decimal one; write a point")
    if points < 0:
        raise Unusable(f"the score {text} is negative; a deduction goes in the column adjust")
    if text.startswith("+"):
        raise Unusable(f"the score {text} has a sign; extra points go in the column adjust")
    if points > scale and not may_pass:
        advice = f'write "{points:g} of {most:g}"' if points <= most else "use the column adjust"
        raise Unusable(f"the score {text} is over the maximum, {scale:g}; {advice}")
    return Decision(rescale(abs(points), scale, most))


def read_adjustment(line: Line, scale: float, most: float) -> Adjustment:
    """Return the points to add, on a scale that ends at most."""
    points, scale = read_amount("adjustment", line.adjust, scale)
    return Adjustment(rescale(points, scale, most), line.comment, line.number)


def rescale(points: float, scale: float, most: float) -> float:
    """Return points on a scale that ends at most, to two decimals. Halves round up."""
    return points if scale == most else math.floor(100 * points * most / scale + 0.500001) / 100


def read_amount(kind: str, text: str, scale: float) -> tuple[float, float]:
    """Return the points and their scale: -2 and 20 for "-2 of 20", and -10 and 100 for "-10%"."""
    number = text
    if parts := OUT_OF.fullmatch(text):
        number, scale = parts["points"], read_number(parts["most"]) or 0
    elif kind == "adjustment" and text.endswith("%"):
        number, scale = text.removesuffix("%"), 100
    points = read_signed(number)
    if points is None or scale <= 0:
        raise Unusable(f'the {kind} "{text}" is not a number')
    separator = "[.,]" if scale >= 1000 else ","
    if re.fullmatch(rf"\W*[1-9][0-9]{{0,2}}{separator}[0-9]{{3}}", number):
        raise Unusable(f"the {kind} {text} can be read in two ways; write two decimals, or none")
    return points, scale


def read_signed(text: str) -> float | None:
    """Return a number whose minus may be a dash, as a word processor makes it."""
    return read_number(re.sub(r"^[-−–]\s*", "-", text))


def score_key(text: str) -> float | str:
    """Return a score as it is compared, since a spreadsheet may save 7.50 as 7,5."""
    number = read_signed(text)
    return text.casefold() if number is None else number
