"""Say what one row of the gradebook holds, once gradebook.csv is imported."""

from dataclasses import dataclass

from ...grading.grades import has_own_score
from ...grading.scores import Score
from ...records import Grade, Source
from ...sheets.roster import Member
from ...sheets.tables import read_number


@dataclass(frozen=True)
class Mark:
    """A student's grade or, in a group, one member's."""

    member: Member
    grade: Grade

    @property
    def score(self) -> Score | None:
        """Return the number that counts. A row that takes no grade keeps what the site has."""
        points = read_number(self.member.grade) if self.member.obstacle else self.grade.points
        return None if points is None or self.grade.is_excused else Score(points, self.grade.most)

    @property
    def word(self) -> str:
        """Return what stands in place of a number, such as EX or N/A."""
        if self.member.obstacle:
            return "N/A" if self.member.is_unassigned else self.member.grade or "–"
        return "EX" if self.grade.is_excused else self.grade.cell or "–"

    @property
    def is_open(self) -> bool:
        """Return whether the row stays empty until the teacher does something."""
        return not self.score and self.word in ("–", "-") and self.grade.source != Source.DECISION

    @property
    def is_decided_by_name(self) -> bool:
        return has_own_score([self.grade.decision])

    @property
    def tags(self) -> list[str]:
        grade, is_written = self.grade, not self.member.obstacle
        flags = {
            "excused": grade.is_excused,
            "takes no grade": not is_written,
            "entered on the site": is_written and grade.cell and not grade.is_excused,
            "adjusted": is_written and grade.adjustments,
            "capped": is_written and grade.cut > 0,
        }
        return [flag for flag in flags if flags[flag]]
