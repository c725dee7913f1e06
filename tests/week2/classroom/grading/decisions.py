"""Give the rows of decisions.csv their meaning: whom each is about, and which score counts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..records import Comment, Decision, Origin
from ..sheets.decisions import DecisionSheet, Line
from .amounts import Origins, Unusable, read_adjustment, read_score, read_signed, score_key
from .audiences import Audience, Audiences, is_audience
from .index import Ambiguous, Index, NotFound, Student, Subject

Rulings = Mapping[Line, Decision]  # What each row says by itself, in the file's order


class Refusal(NamedTuple):
    line: Line
    reason: str
    student: Student | None  # Whom it names, if that is known


class Decided:
    """What decisions.csv means, with the rows that edits add to it, and what did not count."""

    def __init__(
        self, sheet: DecisionSheet, edits: Sequence[Origin], audiences: Audiences, origins: Origins
    ) -> None:
        self.sheet, self.audiences, self.origins = sheet, audiences, origins
        self.index = origins.index
        self.added = rows_for(edits, sheet.lines, self.index, sheet.length)
        self.decisions: dict[Subject, Decision] = {}
        self.faults: dict[Line, str] = {}  # Why a row was not applied, or not to all whom it names
        self.reached: dict[Line, Audience] = {}
        self.applied: set[Line] = set()
        self.unread: list[str] = []  # Each changed file whose edits were not taken, with the cause
        self.decide([*sheet.lines, *self.added])

    @property
    def refused(self) -> list[Refusal]:
        refused = []
        for line in sorted(self.faults, key=lambda line: line.number):
            named = self.index.try_find(line.student)
            refused.append(Refusal(line, self.faults[line], named.student if named else None))
        return refused

    def decide(self, lines: Sequence[Line]) -> None:
        scales = self.origins.scales_of_adjustments([line for line in lines if line.adjust])
        rulings: dict[Subject, dict[Line, Decision]] = defaultdict(dict)
        for line in (line for line in lines if line.score or line.adjust or line.comment):
            try:
                most = self.origins.most_of(self.origins.student_of(line))
                ruling = self.read(line, scales, most)
                for subject in self.find_subjects(line, ruling):
                    theirs = self.origins.most_of(subject.student)
                    rulings[subject][line] = (
                        ruling if theirs == most else self.read(line, scales, theirs)
                    )
            except (NotFound, Unusable) as error:
                self.faults[line] = str(error)

        for subject, own in rulings.items():
            score, refused = self.choose_score(subject, own)
            self.applied |= own.keys() - refused
            if applied := [ruling for line, ruling in own.items() if line not in refused]:
                self.decisions[subject] = replace(
                    score,
                    comments=tuple(dict.fromkeys(one for row in applied for one in row.comments)),
                    adjustments=tuple(one for row in applied for one in row.adjustments),
                )

    def read(self, line: Line, scales: Mapping[Line, float], most: float) -> Decision:
        ruling = Decision()
        if line.score:
            origin = self.origins.of_score(line)
            is_adjusted = any(one.adjust for one in self.origins.about(line))
            may_pass = origin.is_edit and is_adjusted
            ruling = replace(read_score(line, origin.most, most, may_pass), is_final=origin.is_edit)
        if line.adjust:
            return replace(ruling, adjustments=(read_adjustment(line, scales[line], most),))
        if not line.score and read_signed(line.comment.removesuffix("%")) is not None:
            raise Unusable(f'its comment is only {line.comment}; points go in a column "adjust"')
        problems = (self.origins.problems_of(line) or [""]) if line.comment else []
        return replace(ruling, comments=tuple(Comment(line.comment, one) for one in problems))

    def find_subjects(self, line: Line, ruling: Decision) -> list[Subject]:
        """Return whom a row is about. A student's name comes first, even if it starts with All."""
        try:
            return [self.index.find(line.student)]
        except Ambiguous:
            raise
        except NotFound:
            if members := self.index.look_up("group", line.student.casefold()):
                students = dict.fromkeys(member.student for member in members)
                self.reached[line] = Audience(line.student, students)
                return members  # Of a group whose work is not in one row
            if not is_audience(line.student):
                raise
        audience = self.audiences.find(line.student)
        if audience.is_part_of_set and ruling.score is not None:
            raise Unusable("a score is the whole set's, and a cause one problem's; use adjust")
        self.reached[line] = audience
        return list(map(Subject, audience.students))

    def choose_score(self, subject: Subject, rulings: Rulings) -> tuple[Decision, list[Line]]:
        """Return the row whose score counts, and the rows that contradict each other."""
        scored = [line for line in rulings if line.score]
        own = [line for line in scored if line not in self.reached]
        if edit := next((line for line in reversed(own) if rulings[line].is_final), None):
            why = f"line {edit.number}, from gradebook.csv, replaces its score"
            self.faults |= dict.fromkeys(own[: own.index(edit)], why)
            own = own[own.index(edit) :]
        if len(own) > 1:
            why = f"lines {numbers_of(own)} name the same student; keep one score"
            self.faults |= dict.fromkeys(own, why)
            return Decision(), scored
        if own or not scored:
            return rulings[own[0]] if own else Decision(), []
        if len({(rulings[line].score, rulings[line].word) for line in scored}) > 1:
            why = f"lines {numbers_of(scored)} give {subject.label} different scores"
            why += ", so that student gets neither"
            for line in scored:
                self.faults[line] = f"{self.faults[line]}; {why}" if line in self.faults else why
            return Decision(), scored
        return replace(rulings[scored[0]], audience=self.reached[scored[0]].name), []


def numbers_of(lines: Sequence[Line]) -> str:
    return " and ".join(str(line.number) for line in lines)


def rows_for(edits: Sequence[Origin], lines: Sequence[Line], index: Index, last: int) -> list[Line]:
    """Return the rows to append after line last, for those edits that lines do not have yet."""
    scores: dict[object, float | str] = {}
    comments: dict[object, set[str]] = defaultdict(set)
    for line in lines:
        who = index.who(line.student)
        if line.score:
            scores[who] = score_key(line.score)
        comments[who] |= set(map(str.strip, line.comment.split("\n")))

    rows: list[Line] = []
    for edit in edits:
        who = index.who(edit.student)
        if edit.score:
            is_new = scores.get(who) != score_key(edit.score)
        else:
            is_new = not comments[who].issuperset(map(str.strip, edit.comment.split("\n")))
        if is_new:
            rows.append(Line(last + len(rows) + 1, edit.student, edit.score, edit.comment))
    return rows
