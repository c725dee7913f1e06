"""Tell the teacher, on the terminal, how the class did and what needs a decision."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence

from ...engine.shared.text import brief
from .causes import Record, summarize_causes
from .rows import GRADED, MISSING
from .scores import count_bands, score_of

BAR_WIDTH = 40
LINE_WIDTH = 76
MOST_FAILED = 5
MOST_NAMES = 10


def summarize(records: Sequence[Record], in_set: bool) -> list[list[str]]:
    """Return the paragraphs on one problem. Those with nothing to say are empty."""
    graded = [record for record in records if record["status"] == GRADED]
    ungraded = [record for record in records if record["status"] not in (GRADED, MISSING)]
    left_out = [record["student"] for record in ungraded if in_set and record.get("left_out")]
    ungraded = [record for record in ungraded if record["student"] not in left_out]
    renamed = [record for record in graded if record.get("renamed")]
    return [
        draw_histogram(graded),
        list_most_failed(graded),
        summarize_causes(records),
        list_notes("Graded under another name", renamed),
        list_notes("Not graded", ungraded),
        titled("Left out of the set", textwrap.wrap(", ".join(left_out), LINE_WIDTH)),
    ]


def titled(title: str, lines: Sequence[str]) -> list[str]:
    return [title, *(f"  {line}" for line in lines)] if lines else []


def draw_histogram(graded: Sequence[Record]) -> list[str]:
    if not graded:
        return []
    bands = count_bands(filter(None, map(score_of, graded)))
    scale = min(1, BAR_WIDTH / max(bands.values()))
    lines = []
    for band, count in reversed(bands.items()):
        bar = "#" * max(round(count * scale), min(count, 1))
        lines.append(f"{band.replace('–', '-'):>5} {count:4} {bar}".rstrip())
    return titled("Scores, in percent", lines)


def list_most_failed(graded: Sequence[Record]) -> list[str]:
    failed: Counter[str] = Counter()
    for result in (result for record in graded for result in record["results"]):
        if result["passed"] is False:
            step = f" (step {result['step']})" if result["step"] else ""
            failed[result["description"] + step] += 1
    lines = [
        f"{count:4} of {len(graded)}  {check}" for check, count in failed.most_common(MOST_FAILED)
    ]
    return titled("Most failed checks", lines)


def list_notes(title: str, records: Sequence[Record]) -> list[str]:
    return titled(title, [f"{record['student']}: {record['note']}" for record in records])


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
