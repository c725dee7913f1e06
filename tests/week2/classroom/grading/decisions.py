"""Give the rows of decisions.csv their meaning: whom each is about, and on which scale."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...model import CannotCheck
from ..records import Comment, Decision, Origin
from ..sheets.decisions import DECISIONS, Line
from ..sheets.roster import EXCUSED
from ..sheets.tables import read_number
from .index import Index, NotFound, Subject
from .scores import Score

EX, NONE = "EX", "none"
OUT_OF = re.compile(r"(?i)(?P<points>.+?)\s*(/|\bout of\b|\bof\b)\s*(?P<most>.+)")


class Unusable(Exception):
    """A row cannot be applied; the message says why."""


@dataclass
class Decided:
    """The decisions, why each other row was not applied, and what to remember of the rows."""

    decisions: dict[Subject, Decision] = field(default_factory=dict)
    faults: dict[Line, str] = field(default_factory=dict)
    origins: list[Origin] = field(default_factory=list)


class Decider:
    """Most is the gradebook's scale, and shown the one that the teacher saw last."""

    def __init__(self, index: Index, origins: Sequence[Origin], most: float, shown: float) -> None:
        self.index, self.most, self.shown = index, most, shown
        self.origins: dict[object, list[Origin]] = defaultdict(list)
        for origin in origins:
            for who in (origin.student, index.try_find(origin.student) or origin.student):
                self.origins[who, score_key(origin.score), origin.comment].append(origin)

    def origins_of(self, line: Line, score: str = "", comment: str = "") -> list[Origin]:
        """Return what is known of a row's score or comment, however it names the student now."""
        who = self.index.try_find(line.student) or line.student
        keys = [(one, score_key(score), comment) for one in (line.student, who)]
        found = [origin for key in keys for origin in self.origins.get(key, [])]
        return [replace(origin, student=line.student) for origin in found]

    def decide(self, lines: Sequence[Line]) -> Decided:
        decided = Decided()
        by_subject = defaultdict(list)
        for line in (line for line in lines if line.score or line.comment):
            if line.score:
                decided.origins.append(self.score_origin(line))
            if line.comment:
                decided.origins += self.origins_of(line, comment=line.comment)
            try:
                by_subject[self.index.find(line.student)].append(line)
            except NotFound as error:
                decided.faults[line] = str(error)

        for subject, own in by_subject.items():
            decision = self.decide_score(own, decided.faults)
            applied = [
                line for line in own if line not in decided.faults or self.gave_way(line, own)
            ]
            if applied:
                said = [one for line in applied if line.comment for one in self.comments_of(line)]
                decided.decisions[subject] = replace(decision, comments=tuple(dict.fromkeys(said)))
        decided.origins = list(dict.fromkeys(decided.origins))
        decided.faults = {line: decided.faults[line] for line in lines if line in decided.faults}
        return decided

    def gave_way(self, line: Line, own: Sequence[Line]) -> Line | None:
        """Return the later row whose score came from gradebook.csv, and so replaces this one's."""
        for later in own[own.index(line) + 1 :]:
            if line.score and later.score and self.score_origin(later).is_edit:
                return later
        return None

    def decide_score(self, own: Sequence[Line], faults: dict[Line, str]) -> Decision:
        scored = []
        for line in (line for line in own if line.score):
            if later := self.gave_way(line, own):
                faults[line] = f"line {later.number}, from gradebook.csv, replaces its score"
            else:
                scored.append(line)
        try:
            if len(scored) > 1:
                numbers = " and ".join(str(line.number) for line in scored)
                raise Unusable(f"lines {numbers} name the same student; keep one score")
            return self.read_score(scored[0]) if scored else Decision()
        except Unusable as error:
            faults |= dict.fromkeys(scored, str(error))
            return Decision()

    def comments_of(self, line: Line) -> list[Comment]:
        """Return a row's comment, once for each problem to whose feedback it was added."""
        problems = [origin.problem for origin in self.origins_of(line, comment=line.comment)]
        return [Comment(line.comment, problem) for problem in problems or [""]]

    def score_origin(self, line: Line) -> Origin:
        """Return the scale of a row's score. A new row is on the one scale that it can be on."""
        if origins := self.origins_of(line, line.score):
            return origins[-1]
        points = read_number(line.score)
        scales = {most for most in (self.most, self.shown) if points and points <= most}
        if len(scales) > 1:
            raise CannotCheck(
                f"{DECISIONS}, line {line.number}: the maximum changes from {self.shown:g} to"
                f' {self.most:g} in this run, so write the score as "{line.score} of'
                f' {self.shown:g}" or "{line.score} of {self.most:g}"'
            )
        return Origin(line.student, line.score, most=scales.pop() if scales else self.most)

    def read_score(self, line: Line) -> Decision:
        text = line.score.replace("−", "-")
        if text.casefold() in (*EXCUSED, NONE):
            return Decision(word=NONE if text.casefold() == NONE else EX)
        most = self.score_origin(line).most
        if parts := OUT_OF.fullmatch(text):
            text, most = parts["points"], read_number(parts["most"]) or 0
        points = read_number(text)
        if points is None or most <= 0:
            raise Unusable(f'the score "{line.score}" is not a number')
        if line.is_split:
            raise Unusable(f"a comma after {line.score} may be a decimal one; write a point")
        if most >= 1000 and re.fullmatch("[1-9][0-9]{0,2}[.,][0-9]{3}", text):
            raise Unusable(f"the score {line.score} can be read in two ways")
        if points < 0:
            raise Unusable(f"the score {line.score} is negative; give the score, not the deduction")
        if points > most:
            advice = f'; write "{text} of {self.most:g}"' if points <= self.most else ""
            raise Unusable(f"the score {line.score} is over the maximum, {most:g}{advice}")
        return Decision(abs(points) if most == self.most else Score(points, most).scaled(self.most))


def score_key(text: str) -> float | str:
    """Return a score as it is compared, since a spreadsheet may save 7.50 as 7,5."""
    number = read_number(text)
    return text.casefold() if number is None else number


def rows_for(edits: Sequence[Origin], lines: Sequence[Line], index: Index, last: int) -> list[Line]:
    """Return the rows to append after line last, for those edits that lines do not have yet."""
    scores: dict[object, float | str] = {}
    comments: dict[object, set[str]] = defaultdict(set)
    for line in lines:
        who = index.try_find(line.student) or line.student
        if line.score:
            scores[who] = score_key(line.score)
        comments[who] |= set(map(str.strip, line.comment.split("\n")))

    rows: list[Line] = []
    for edit in edits:
        who = index.try_find(edit.student) or edit.student
        if edit.score:
            is_new = scores.get(who) != score_key(edit.score)
        else:
            is_new = not comments[who].issuperset(map(str.strip, edit.comment.split("\n")))
        if is_new:
            rows.append(Line(last + len(rows) + 1, edit.student, edit.score, edit.comment))
    return rows
