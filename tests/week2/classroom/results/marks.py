"""Give each student a mark on the gradebook's scale, and tell what changed since the last run."""

from collections import Counter
from collections.abc import Sequence

from ...engine.shared.text import count, visible
from ..gradebook.roster import Member
from . import decisions
from .class_rows import ClassRows
from .decisions import DECISIONS, Line, Subject
from .rows import Mark, Student
from .summary import titled


def give_marks(rows: ClassRows, lines: Sequence[Line]) -> list[list[str]]:
    """Give every row its mark, and return the paragraphs on the decisions and the changes."""
    most = rows.scale
    members = rows.members()
    name_students(rows.students, members)
    names = decisions.Names(rows.students, members)
    decided, faults = decisions.decide(lines, names, most)
    for student in rows.students:
        own = members.get(student, [])
        decision = decided.get(Subject(student))
        apart = {one.name: decided[key] for one in own if (key := Subject(student, one)) in decided}
        grade = scaled(student, most) if not decision or decision.score is None else decision.score
        before = rows.before.get(student)
        given = [*before.mark.past, grade_before(before, most)] if before else []
        past = sorted({one for one in given if one is not None and one != grade})
        is_excused = len(own) == 1 and own[0].is_excused
        mark = Mark(grade, most, decision, apart, len(own) > 1, past, is_excused)
        decision_name = names.name_for(student)
        on_roster = [text for one in own for text in (one.name, one.id, *one.other_ids)]
        for row in student.rows.values():
            row.mark, row.decision_name = mark, decision_name
            row.other_names = [*student.aliases, *on_roster]
    pairs = [(rows.before[one], one) for one in rows.students if one in rows.before]
    reworked = [
        f"{new.shown}: the decision stands, and the checks now give {spell(scaled(new, most))}"
        for old, new in pairs
        if new.mark.decisions and has_other_work(old, new)
    ]
    return [
        titled(f"Scores that changed, out of {most:g}", list_changes(pairs, most)),
        [f"Applied {count(len(decided), 'decision')} from {DECISIONS}"] if decided else [],
        titled("Warning: the work has changed since you decided", reworked),
        titled(f"Warning: these rows of {DECISIONS} were not applied", faults),
    ]


def name_students(students: Sequence[Student], members: dict[Student, list[Member]]) -> None:
    """Give each row the roster's name. Namesakes get their ids too, and a group its own."""
    alone = {student: own[0] for student, own in members.items() if len(own) == 1}
    uses = Counter(member.name for member in alone.values())
    for student in students:
        name = ""
        if member := alone.get(student):
            name = member.name if uses[member.name] == 1 else f"{member.name} ({member.id})"
        elif group := members.get(student):
            name = group[0].group
        for row in student.rows.values():
            row.roster_name = visible(" ".join(name.split()))


def scaled(student: Student, most: float) -> float | None:
    """Return the checks' score on a scale that ends at most."""
    return student.total.scaled(most) if student.total else None


def grade_before(old: Student, most: float) -> float | None:
    """Return the grade that the last run gave. The releases stored none."""
    return old.mark.grade if old.mark.most else scaled(old, most)


def has_other_work(old: Student, new: Student) -> bool:
    return any(
        row.code != old.rows[name].code or old.rows[name].files not in ("", row.files)
        for name, row in new.rows.items()
    )


def list_changes(pairs: Sequence[tuple[Student, Student]], most: float) -> list[str]:
    lines = []
    for old, new in pairs:
        was, now = grade_before(old, most), new.mark.grade
        checked = scaled(old, most), scaled(new, most)
        if was != now:
            scale = f" of {old.mark.most:g}" if old.mark.most not in (0, most) else ""
            reason = ", as you decided" if new.mark.is_decided else ""
            lines.append(f"{new.shown}: {spell(was)}{scale} -> {spell(now)}{reason}")
        elif checked[0] != checked[1]:
            change = " -> ".join(map(spell, checked))
            lines.append(f"{new.shown}: {change} by the checks, and your {spell(now)} stands")
        for name in {**old.mark.apart, **new.mark.apart}:
            grades = old.mark.grade_of(name) if old.mark.most else was, new.mark.grade_of(name)
            if grades[0] != grades[1]:
                lines.append(f"{name}: {' -> '.join(map(spell, grades))}")
    return lines


def spell(grade: float | None) -> str:
    return "no score" if grade is None else f"{grade:g}"
