"""Tell the teacher, on the terminal, how the class did and what needs a decision."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...engine.judging.credit import RULE
from ...engine.shared.text import brief, count
from ...model import checks_of
from . import fingerprints
from .causes import group_by_cause
from .class_rows import ClassRows, differing_flags
from .rows import GRADED, MISSING, Row, Student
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
    left_out = [row for row in ungraded if in_set and row.left_out]
    ungraded = [row for row in ungraded if row not in left_out]
    renamed = [row for row in graded if row.renamed]
    return [
        draw_histogram(graded),
        list_most_failed(graded),
        summarize_causes(rows),
        list_notes("Graded under another name", renamed),
        list_notes("Graded, but a check crashed", [row for row in graded if row.crashed]),
        list_notes("Not graded", ungraded),
        titled("Left out of the set", wrap_names([row.shown for row in left_out])),
    ]


def summarize_class(rows: ClassRows, is_only: bool) -> list[list[str]]:
    """Return the paragraphs on who has no work, whose work has no owner, and whose is older."""
    missing = [one.first for one in rows.students if one.has(MISSING)]
    unmatched = [f"{one.name} (id {one.id})" if one.id else one.name for one in rows.unmatched()]
    kept = [] if is_only else [one for one in rows.students if one.is_kept]
    return [
        list_notes("Missing", missing),
        titled("Matches nobody on the roster, so is not in the gradebook", unmatched),
        titled(
            "In the download, but not graded yet",
            [rows.waiting_as.get(one, one.name) for one in rows.waiting],
        ),
        list_names("Not in this download, and kept from an earlier run", kept),
        list_names("Work graded earlier still counts, in place of this download's", rows.standing),
    ]


def warn_of_mixed_rules(rows: ClassRows, is_only: bool) -> list[str]:
    """Return the lines on the rows that other flags, rules or cases scored than this run's."""
    flags: set[str] = set()
    outdated, stale, unlike = {}, {}, {}
    for name, problem in rows.problems.items():
        cases = fingerprints.of_cases(problem)
        worth = [(check.name, check.points) for check in checks_of(problem)]
        for student in rows.students:
            row = student.rows[name]
            if row.status != GRADED:
                continue
            own = differing_flags(row, rows.settings)
            flags.update(own)
            had = [(one.check.name, one.check.points) for one in row.verdicts if one.step]
            if "--private" not in own and (row.cases != cases if row.cases else had != worth):
                stale[student] = row
            if row.rule < RULE:
                outdated[student] = row
            if own or student in stale or student in outdated:
                unlike[student] = row
    lines = []
    if flags:
        lines.append(f"Warning: the rows that were kept had another {' and '.join(sorted(flags))}")
    if outdated:
        students = count(len(outdated), "student")
        lines.append(f"Warning: the kept rows of {students} were scored by an older rule.")
    if stale:
        students = count(len(stale), "student")
        lines.append(
            f"Warning: the cases have changed since the kept rows of {students} were graded."
        )
    if lines and is_only:
        return [*lines, "To score everyone alike, grade again without --only."]
    return lines + list_names(
        "code/ does not hold all their files, so grade their download again", [*unlike]
    )


def warn_of_new_flags(rows: ClassRows) -> list[str]:
    """Return a line if a full run has other flags than the last, as when one is forgotten."""
    olds = [old.first for old in rows.before.values() if old.has(GRADED)]
    flags = " and ".join(
        sorted({flag for row in olds for flag in differing_flags(row, rows.settings)})
    )
    return [f"Warning: the earlier run had another {flags}"] if flags else []


def list_names(title: str, students: Sequence[Student]) -> list[str]:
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
