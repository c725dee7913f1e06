"""Tell the teacher, on the terminal, how the class did and what needs a decision."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ...engine.shared.text import brief, count
from ..grading.amounts import EX
from ..grading.causes import group_by_cause
from ..grading.course import Course
from ..grading.index import Student
from ..grading.receiving import Receipt
from ..grading.rows import Report, Row, rows_of
from ..grading.scores import count_bands
from ..records import GRADED, MISSING, Grade, Source
from ..sheets.decisions import DECISIONS
from ..sheets.filling import Gradebook
from ..sheets.roster import Roster
from .commands import Commands
from .files import GRADEBOOK, GRADES, PAGE, RETURNS, Outputs

BAR_WIDTH = 40
LINE_WIDTH = 76
MOST_FAILED = 5
MOST_NAMES = 10
TOP_CAUSES = 5


def summarize_problem(reports: Sequence[Report], problem: str, in_set: bool) -> list[list[str]]:
    """Return the paragraphs on one problem. Those with nothing to say are empty."""
    rows = rows_of(reports, problem)
    graded = [row for row in rows if row.status == GRADED]
    ungraded = [row for row in rows if row.status not in (GRADED, MISSING)]
    left_out = [row for row in ungraded if in_set and row.left_out]
    return [
        [f"== {problem} =="] if in_set else [],
        draw_histogram(graded),
        list_most_failed(graded),
        summarize_causes(rows),
        list_notes("Graded under another name", [row for row in graded if row.renamed]),
        list_notes("Graded, but a check crashed", [row for row in graded if row.crashed]),
        list_notes("Not graded", [row for row in ungraded if row not in left_out]),
        list_names("Left out of the set", [row.student for row in left_out]),
    ]


def summarize_class(reports: Sequence[Report], absent: Sequence[Student]) -> list[list[str]]:
    """Return the paragraphs on who has no work, and whose work has no owner."""
    firsts = [next(iter(report.rows.values())) for report in reports]
    strangers = [row.student.person for row in firsts if row.unmatched]
    return [
        list_notes("Missing", [row for row in firsts if row.status == MISSING]),
        titled(
            "Matches nobody on the roster, so is not in the gradebook",
            [f"{one.name} (id {one.id})" if one.id else one.name for one in strangers],
        ),
        list_names("Not in this download, and kept from an earlier run", absent),
    ]


def list_older(reports: Sequence[Report], commands: Commands, given: Sequence[Path]) -> list[str]:
    """Return the lines on those whose work in the given downloads was passed over as older."""
    standing = [one for one in reports if any(row.passes_over for row in one.rows.values())]
    if not standing:
        return []
    title = "Work graded earlier still counts, in place of this download's"
    example = commands.again(*map(str, given), "--only", standing[0].decision_name)
    return [
        *list_names(title, [report.student for report in standing]),
        *titled("To make this download's work count, name the student:", [example]),
    ]


def summarize_receipt(receipt: Receipt) -> list[list[str]]:
    withdrawn = titled("In the download, but withdrawn", wrap_names(receipt.withdrawn))
    return [
        titled("In the download, but not graded yet", receipt.waiting),
        titled(
            "Now under another name in the download, so this work no longer counts", receipt.renamed
        ),
        withdrawn and [*withdrawn, "To take that work back in, give the download to --restore"],
    ]


def list_written(outputs: Outputs, out: Path, kept: Sequence[str]) -> list[str]:
    """Return the closing lines. Kept has those on the files that were set aside."""
    gradebook, rows = outputs.gradebook, count(len(outputs.grades.reports), "row")
    folder = out / ("PROBLEM" if len(outputs.course.assignments) > 1 else "")
    lines = [
        f"Wrote {rows} to {folder / GRADES}, with feedback/, code/ and results.json",
        f"Wrote {count(gradebook.filled, 'score')} to {out / GRADEBOOK}",
        *(f"  {line}" for line in describe_gradebook(gradebook, outputs.course.roster)),
        *(f"  {line}" for line in gradebook.notices),
        f"Wrote {out / RETURNS} and {out / PAGE}",
    ]
    if outputs.returns.left_out:
        names = " ".join(wrap_names([one.student.shown for one in outputs.returns.left_out]))
        lines.append(f"  The site cannot give feedback back to {names}; see {folder / 'feedback'}")
    if others := len(outputs.grades.reports) - len(outputs.grades.listed):
        left_out = f"{count(others, 'row')} of other sections"
        lines.append(f"{GRADEBOOK} and {RETURNS} lack {left_out}; give each roster in turn")
    advice = f"To change a score or add a comment, fill in {out / DECISIONS} and run this again"
    return [*lines, *kept, advice]


def describe_gradebook(gradebook: Gradebook, roster: Roster | None) -> list[str]:
    if roster is None:
        return ["With --roster, this is the course site's own sheet, filled in"]
    if roster.most:
        lines = [f'The column is "{roster.title}", out of {roster.most:g}']
    else:
        lines = [f'The column is "{roster.title}"; the sheet has no maximum to scale to']
    if gradebook.replaced:
        lines.append(f"They replace {count(gradebook.replaced, 'grade')} that the sheet had")
    if gradebook.kept:
        lines.append(f"It keeps {count(gradebook.kept, 'grade')} that the sheet had")
    return lines


def list_site_grades(reports: Sequence[Report]) -> list[str]:
    """Return the lines on the cells of the site that keep a score out of the gradebook."""
    lines = [
        f"{member.name}: {grade.cell} stays, in place of {ours}"
        for report in reports
        for member, grade in report.members.items()
        if grade.source == Source.SITE and (ours := displaced_by_site(grade))
    ]
    return titled("Entered on the site, and not overwritten", lines)


def displaced_by_site(grade: Grade) -> str:
    if grade.instead_of is not None:
        return f"{grade.instead_of:g}"
    return EX if grade.decision and grade.decision.word == EX and not grade.is_excused else ""


def warn_of_kept_verdicts(reports: Sequence[Report], course: Course) -> list[str]:
    """Return the lines on those whom other cases, flags or versions scored than this run's."""
    bases = {grader.name: grader.basis for grader in course.graders}
    kept = [
        report.student
        for report in reports
        if any(
            row.status == GRADED and row.basis != bases[name] for name, row in report.rows.items()
        )
    ]
    lines = list_names("Warning: these keep scores from other cases, flags or versions", kept)
    return lines and [*lines, "To score everyone alike, give all their work again, without --only."]


def list_names(title: str, students: Iterable[Student]) -> list[str]:
    return titled(title, wrap_names([one.shown for one in students]))


def wrap_names(names: Sequence[str]) -> list[str]:
    """Return lines of whole names. A roster's may hold commas, and then semicolons part them."""
    separator = ";" if any("," in name for name in names) else ","
    lines: list[str] = []
    for name in names:
        if lines:
            lines[-1] += separator
        if lines and len(lines[-1]) + len(name) < LINE_WIDTH:
            lines[-1] += f" {name}"
        else:
            lines.append(name)
    return lines


def titled(title: str, lines: Sequence[str]) -> list[str]:
    return [title, *(f"  {line}" for line in lines)] if lines else []


def draw_histogram(graded: Sequence[Row]) -> list[str]:
    if not graded:
        return []
    bands = count_bands(row.score for row in graded)
    scale = min(1, BAR_WIDTH / max(bands.values()))
    lines = []
    for band, size in reversed(bands.items()):
        bar = "#" * max(round(size * scale), min(size, 1))
        lines.append(f"{band.replace('–', '-'):>5} {size:4} {bar}".rstrip())
    return titled("Scores, in percent", lines)


def list_most_failed(graded: Sequence[Row]) -> list[str]:
    failed = Counter(
        verdict.check.description + (f" (step {verdict.step})" if verdict.step else "")
        for row in graded
        for verdict, _ in row.failed
    )
    lines = [
        f"{count:4} of {len(graded)}  {check}" for check, count in failed.most_common(MOST_FAILED)
    ]
    return titled("Most failed checks", lines)


def summarize_causes(rows: Sequence[Row]) -> list[str]:
    return titled("Top causes", [brief(group.title) for group in group_by_cause(rows)[:TOP_CAUSES]])


def list_notes(title: str, rows: Sequence[Row]) -> list[str]:
    return titled(title, [f"{row.shown}: {row.note}" for row in rows])


def list_passed_over(reasons: Mapping[str, str]) -> list[str]:
    """Return a line for each reason. Results.json has the paths that are not shown."""
    by_reason: dict[str, list[str]] = {}
    for path, reason in reasons.items():
        by_reason.setdefault(reason, []).append(brief(path))
    lines = []
    for reason, paths in by_reason.items():
        shown = ", ".join(paths[:MOST_NAMES])
        if len(paths) > MOST_NAMES:
            shown += f" and {len(paths) - MOST_NAMES} more in results.json"
        lines.append(f"Passed over: {shown} ({reason})")
    return lines
