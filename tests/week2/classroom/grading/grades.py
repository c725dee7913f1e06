"""Give each student the grade that the gradebook gets: decided, typed on the site, or earned."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..records import Decision, Grade, PublishedGrade, Source
from ..sheets.roster import Member, Roster
from ..sheets.tables import read_number
from ..sites.rosters import make_roster
from ..store.contents import fingerprint
from .amounts import EX
from .course import Course
from .index import Section, Student, Subject
from .people import People
from .rows import Report, Row, total_of
from .scores import Score


@dataclass
class Grades:
    """The reports, the sheet to fill in, and what the store must know of this run."""

    sheet: Roster
    most: float
    reports: list[Report] = field(default_factory=list)
    published: dict[Member, PublishedGrade] = field(default_factory=dict)
    listed: list[Report] = field(default_factory=list)  # Those that are not another section's


def give_grades(
    course: Course,
    people: People,
    rows: Mapping[Student, Mapping[str, Row]],
    decisions: Mapping[Subject, Decision],
    named: Collection[Student],
) -> Grades:
    """Return the grades. Without a roster, the sheet is a new one."""
    roster, most, title = course.roster, course.most, " + ".join(course.settings.problems)
    grades = Grades(roster or make_roster([one.person for one in rows], title, most), most)
    keys = keys_of(course.sections)
    history = defaultdict(list)
    for published in course.store.published_grades():
        history[published.member].append(published)

    for place, (student, own) in enumerate(rows.items()):
        sheet = student.section.roster if student.section else grades.sheet
        most, column = course.most_of(student), sheet.title if roster else ""
        total = total_of(own)
        checked = total.scaled(most) if total else None
        work = fingerprint([row.digest for _, row in sorted(own.items())])
        if any(row.trace for row in own.values()):  # Nothing tells whether such work has changed
            work = ""
        shared = decisions.get(Subject(student))
        grade = add_up(checked, [shared], most, sheet.takes_extra)
        members = {}
        for member in student.members if roster else [sheet.members[place]]:
            ours, layers = grade, [shared]
            if len(student.members) > 1:
                layers.append(decisions.get(Subject(student, member)))
                ours = add_up(checked, layers, most, sheet.takes_extra)
            key = keys.get(member, member.key)
            earlier = [one for one in history[key] if one.column in ("", column)]
            new = PublishedGrade(key, column, ours.points, most, checked, work)
            new = replace(new, cell=member.grade, decided=own_score(layers))
            is_typed = student not in named and was_typed(member.grade, earlier, most)
            members[member] = with_cell(ours, member, is_typed and outlasts(new, earlier[-1]))
            grades.published[member] = replace(
                new,
                replaced="" if is_typed else member.grade,
                stays=members[member].source == Source.SITE,
                is_imported=bool(earlier) and shows_import(member.grade, earlier[-1]),
            )
        if len(members) == 1:
            [grade] = members.values()
        name = people.index.name_for(Subject(student))
        grades.reports.append(Report(student, own, grade, members, name))
        if sheet is grades.sheet:
            grades.listed.append(grades.reports[-1])

    # The gradebook's own go last, so that the next run knows which scale the teacher saw
    for member in grades.sheet.members:
        grades.published[member] = grades.published.pop(member)
    return grades


def keys_of(sections: Sequence[Section]) -> dict[Member, str]:
    """Return under what each member's grades are kept. Two lists may both have a student 1."""
    keys: dict[Member, str] = {}
    for section in sorted(sections, key=lambda section: section.places[-1]):
        taken, mark = set(keys.values()), f" of roster {section.places[-1]}"
        keys |= {one: one.key + mark if one.key in taken else one.key for one in section.members}
    return keys


def add_up(
    checked: float | None, layers: Sequence[Decision | None], most: float, takes_extra: bool
) -> Grade:
    """Return the last decided score, or else the checks', plus all adjustments.

    Layers has the decision on a student or, for a group's member, the group's and then their own.
    """
    decisions = [one for one in layers if one]
    adjustments = tuple(one for decision in decisions for one in decision.adjustments)
    scored = next(filter(gives_score, reversed(decisions)), None)
    base, source = (scored.score, Source.DECISION) if scored else (checked, Source.CHECKS)
    grade = Grade(base, most, source, decision=layers[-1], checked=checked, base=base)
    if base is None or (scored and scored.is_final):
        grade, adjustments = replace(grade, unused=adjustments), ()
    if base is None:
        return replace(grade, is_excused=bool(scored and scored.word == EX))
    total = round(base + sum(one.points for one in adjustments), 6)
    points = max(0.0, total if takes_extra else min(total, most))
    return replace(grade, points=points, adjustments=adjustments, cut=round(total - points, 6))


def gives_score(decision: Decision) -> bool:
    return bool(decision.word) or decision.score is not None


def own_score(layers: Sequence[Decision | None]) -> str:
    """Return the score that was decided by name, as only that replaces one typed on the site."""
    scored = [one for one in layers if one and gives_score(one) and not one.audience]
    return (scored[-1].word or str(scored[-1].score)) if scored else ""


def outlasts(new: PublishedGrade, last: PublishedGrade) -> bool:
    """Return whether a cell that was typed on the site is later than any decided score."""
    is_later = new.decided == last.decided and (new.cell != last.cell or last.stays)
    return is_later or not new.decided


def shows_import(cell: str, last: PublishedGrade) -> bool:
    return cell != last.cell and last.points is not None and read_number(cell) == last.points


def was_typed(cell: str, earlier: Sequence[PublishedGrade], most: float) -> bool:
    """Return whether a roster's cell got there after a run, and is no run's grade.

    Once the site was seen to have a grade of ours, one from before that can only have been typed.
    A 0 where there was no work to grade is not, as sites fill that in by themselves.
    """
    points = read_number(cell)
    if not earlier or cell in ("", "-") or (points == 0 and earlier[-1].points is None):
        return False
    known: set[float | str | None] = set()
    for one in earlier:
        if one.is_imported:
            known.clear()
        known |= {one.replaced, read_number(one.replaced)}
        if one.points is not None:
            known |= {one.points, Score(one.points, one.most).scaled(most)}
    return (cell if points is None else points) not in known


def with_cell(grade: Grade, member: Member, is_typed: bool) -> Grade:
    """Return grade or, where that must not be replaced, what the site has."""
    has_nothing = grade.points is None and not grade.is_excused
    stays = member.is_excused or has_nothing or is_typed
    if stays and member.grade not in ("", "-"):
        cell, points = member.grade, read_number(member.grade)
        facts = member.is_excused, grade.decision, grade.points
        unused = grade.adjustments + grade.unused
        return Grade(points, grade.most, Source.SITE, cell, *facts, grade.checked, unused=unused)
    return grade
