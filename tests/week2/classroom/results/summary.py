"""Tell the teacher, on the terminal, how the class did and what needs a decision."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence

from ...engine.shared.text import brief, count
from .causes import group_by_cause
from .class_rows import ClassRows
from .rows import GRADED, MISSING, Row
from .scores import count_bands

BAR_WIDTH = 40
LINE_WIDTH = 76
MOST_FAILED = 5
MOST_NAMES = 10
TOP_CAUSES = 5


def summarize(rows: Sequence[Row], in_set: bool) -> list[list[str]]:
    """Return the paragraphs on one problem. Those with nothing to say are empty."""
    graded = [row for row in rows if row.status == GRADED]
    ungraded = [row for row in rows if row.status not in (GRADED, MISSING)]
    left_out = [row.student for row in ungraded if in_set and row.left_out]
    ungraded = [row for row in ungraded if row.student not in left_out]
    renamed = [row for row in graded if row.renamed]
    return [
        draw_histogram(graded),
        list_most_failed(graded),
        summarize_causes(rows),
        list_notes("Graded under another name", renamed),
        list_notes("Not graded", ungraded),
        titled("Left out of the set", textwrap.wrap(", ".join(left_out), LINE_WIDTH)),
    ]


def summarize_class(rows: ClassRows) -> list[list[str]]:
    """Return the paragraphs on who has no work, whose work has no owner, and mixed rules."""
    firsts = [next(iter(student.rows.values())) for student in rows.students]
    unmatched = [f"{one.name} (id {one.id})" if one.id else one.name for one in rows.unmatched()]
    warning = f"Warning: the rows that were kept had another {' and '.join(rows.other_flags)}"
    outdated = (
        f"Warning: the kept rows of {count(len(rows.outdated), 'student')} "
        "were scored by an older rule."
    )
    return [
        list_notes("Missing", [row for row in firsts if row.status == MISSING]),
        titled("Matches nobody on the roster, so is not in the gradebook", unmatched),
        titled("In the download, but not graded yet", [one.name for one in rows.waiting]),
        [warning] if rows.other_flags else [],
        [outdated, "To score everyone alike, grade again without --only."] if rows.outdated else [],
    ]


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
    return titled(title, [f"{row.student}: {row.note}" for row in rows])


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
