"""Remember what a row of decisions.csv does not tell: its scale, and where it came from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ...model import CannotCheck
from ..records import Origin
from ..sheets.decisions import DECISIONS, Line
from .amounts import read_signed, score_key
from .index import Index


class Origins:
    """What earlier runs knew of the rows. Kept gathers what the next run must know.

    Most is the gradebook's scale, and shown the one that the teacher saw last.
    """

    def __init__(self, index: Index, earlier: Sequence[Origin], most: float, shown: float) -> None:
        self.index, self.most, self.shown = index, most, shown
        self.kept: list[Origin] = []
        self.earlier: dict[object, dict[int, Origin]] = defaultdict(dict)
        for place, origin in enumerate(earlier):
            for who in (origin.student.casefold(), index.try_find(origin.student)):
                self.earlier[who][place] = origin

    def about(self, line: Line) -> dict[int, Origin]:
        """Return all that is known of a row's student, however it names them now, by its place."""
        subject = self.index.try_find(line.student)
        return self.earlier[line.student.casefold()] | (self.earlier[subject] if subject else {})

    def keep(self, origin: Origin, line: Line) -> Origin:
        self.kept.append(replace(origin, student=line.student))
        return origin

    def of_score(self, line: Line) -> Origin:
        for _, origin in sorted(self.about(line).items(), reverse=True):
            if score_key(origin.score) == score_key(line.score):
                return self.keep(origin, line)
        return self.keep(Origin("", line.score, most=self.new_scale(line, line.score)), line)

    def problems_of(self, line: Line) -> list[str]:
        """Return the problems to whose feedback the row's comment was added."""
        added = [one for one in self.about(line).values() if one.problem]
        found = {one.problem: one for one in added if one.comment == line.comment}
        return [self.keep(origin, line).problem for origin in found.values()]

    def scales_of_adjustments(self, lines: Sequence[Line]) -> dict[Line, float]:
        """Return the scale of each. A student may have -2 twice, given on different scales.

        So each origin serves one row: that with its comment or, failing that, a reworded one.
        """
        unused = {place for line in lines for place in self.about(line)}
        scales: dict[Line, float] = {}
        for is_reworded in (False, True):
            for line in lines:
                for place, origin in self.about(line).items():
                    fits = score_key(origin.adjust) == score_key(line.adjust)
                    is_free = place in unused and line not in scales
                    if fits and is_free and (is_reworded or origin.comment == line.comment):
                        scales[line] = origin.most
                        unused.remove(place)
        for line in lines:
            scales[line] = scales.get(line) or self.new_scale(line, line.adjust)
            self.keep(Origin("", "", line.comment, scales[line], adjust=line.adjust), line)
        return scales

    def new_scale(self, line: Line, text: str) -> float:
        """Return the one scale that a new number can be on."""
        points = read_signed(text)
        scales = {most for most in (self.most, self.shown) if points and abs(points) <= most}
        if len(scales) > 1:
            raise CannotCheck(
                f"{DECISIONS}, line {line.number}: the maximum changes from {self.shown:g} to"
                f' {self.most:g} in this run, so write "{text} of {self.shown:g}" or'
                f' "{text} of {self.most:g}"'
            )
        return scales.pop() if scales else self.most
