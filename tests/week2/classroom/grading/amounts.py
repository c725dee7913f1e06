"""Read the score and the adjustment in a row of decisions.csv, and know the scale of each."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...model import CannotCheck
from ..records import Adjustment, Decision, Origin, PublishedGrade
from ..sheets.decisions import DECISIONS, Line
from ..sheets.roster import EXCUSED
from ..sheets.tables import read_number
from .index import Index, Student
from .scores import rescale

EX, NONE = "EX", "none"
OUT_OF = re.compile(r"(?i)(?P<points>.+?)\s*(/|\bout of\b|\bof\b)\s*(?P<most>.+)")


class Unusable(Exception):
    """A row cannot be applied; the message says why."""


class Origins:
    """What earlier runs knew of the rows. Kept gathers what the next run must know.

    Most_of gives the scale of a student's section, and last has the grades that the teacher saw.
    """

    def __init__(
        self,
        index: Index,
        earlier: Sequence[Origin],
        most_of: Callable[[Student | None], float],
        last: Sequence[PublishedGrade],
    ) -> None:
        self.index, self.most_of, self.last = index, most_of, last
        self.kept: list[Origin] = []
        self.earlier = defaultdict(list)
        for origin in earlier:
            self.earlier[index.who(origin.student)].append(origin)

    def about(self, line: Line) -> list[Origin]:
        """Return all that is known of a row's student, however it names them now."""
        return self.earlier[self.index.who(line.student)]

    def student_of(self, line: Line) -> Student | None:
        subject = self.index.try_find(line.student)
        return subject.student if subject else None

    def keep(self, origin: Origin, line: Line) -> Origin:
        self.kept.append(replace(origin, student=line.student))
        return origin

    def of_score(self, line: Line) -> Origin:
        for origin in reversed(self.about(line)):
            if score_key(origin.score) == score_key(line.score):
                return self.keep(origin, line)
        return self.keep(Origin("", line.score, most=self.new_scale(line, line.score)), line)

    def problems_of(self, line: Line) -> list[str]:
        """Return the problems to whose feedback the row's comment was added."""
        found = {one.problem: one for one in self.about(line) if one.comment == line.comment}
        return [self.keep(origin, line).problem for origin in found.values() if origin.problem]

    def scales_of_adjustments(self, lines: Sequence[Line]) -> dict[Line, float]:
        """Return the scale of each. A student may have -2 twice, given on different scales.

        So each origin serves one row: that with its comment or, failing that, a reworded one.
        """
        used: set[int] = set()  # By their ids, as two may be equal
        scales: dict[Line, float] = {}
        for is_reworded in (False, True):
            for line in lines:
                for origin in self.about(line):
                    fits = score_key(origin.adjust) == score_key(line.adjust)
                    is_free = id(origin) not in used and line not in scales
                    if fits and is_free and (is_reworded or origin.comment == line.comment):
                        scales[line] = origin.most
                        used.add(id(origin))
        for line in lines:
            scales[line] = scales.get(line) or self.new_scale(line, line.adjust)
            self.keep(Origin("", "", line.comment, scales[line], adjust=line.adjust), line)
        return scales

    def new_scale(self, line: Line, text: str) -> float:
        """Return the one scale that a new number can be on."""
        points, student = read_signed(text), self.student_of(line)
        most = self.most_of(student)
        keys = [member.key for member in student.members] if student else []
        seen = [one for one in self.last if one.member in keys] or self.last
        shown = seen[-1].most if seen else most
        scales = {scale for scale in (most, shown) if points and abs(points) <= scale}
        if len(scales) > 1:
            raise CannotCheck(
                f"{DECISIONS}, line {line.number}: the maximum changes from {shown:g} to"
                f' {most:g} in this run, so write "{text} of {shown:g}" or "{text} of {most:g}"'
            )
        return scales.pop() if scales else most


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
    return Decision(abs(points) if scale == most else rescale(points, scale, most))


def read_adjustment(line: Line, scale: float, most: float) -> Adjustment:
    """Return the points to add, on a scale that ends at most."""
    points, scale = read_amount("adjustment", line.adjust, scale)
    points = points if scale == most else rescale(points, scale, most)
    return Adjustment(points, line.comment, line.number)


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
