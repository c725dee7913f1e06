"""Write a class's grades, feedback and summary."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..engine.atomic import write_all
from ..engine.excerpts import visible
from ..explain.report import possible, to_json, to_text, total
from .grading import Row

BAR_WIDTH = 40
MOST_FAILED = 5


def write_results(name: str, rows: list[Row], out: Path) -> None:
    def contents() -> Iterator[tuple[Path, bytes]]:
        filenames = feedback_names(rows)
        for row, filename in zip(rows, filenames, strict=True):
            yield out / "feedback" / filename, to_feedback(name, row).encode()
        yield out / "results.json", to_class_json(name, rows, filenames)
        yield out / "grades.csv", to_csv(rows)

    write_all(contents(), out)


def to_feedback(name: str, row: Row) -> str:
    note = f"Note: {row.note}\n" if row.note else ""
    return f"{name}: feedback for {visible(row.student)}\n{note}\n{to_text(row.verdicts)}"


def feedback_names(rows: list[Row]) -> list[str]:
    """Return a file name for each row, valid and distinct on Windows and macOS too."""
    names = []
    taken = set()
    for row in rows:
        stem = re.sub(r'[<>:"/\\|?*]', "_", visible(row.student))
        stem = stem.encode()[:200].decode(errors="ignore")
        stem = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", stem)
        name, copy = stem, 1
        while name.casefold() in taken:
            copy += 1
            name = f"{stem} ({copy})"
        taken.add(name.casefold())
        names.append(name + ".txt")
    return names


def to_class_json(name: str, rows: list[Row], filenames: list[str]) -> bytes:
    """Return the results with a student to a line, so that only one is unfolded at a time."""
    lines = (
        json.dumps(
            {"student": visible(row.student), "id": row.id, "status": row.status, "note": row.note}
            | {"feedback": f"feedback/{filename}", **to_json(row.verdicts)},
            ensure_ascii=False,
        ).encode()
        for row, filename in zip(rows, filenames, strict=True)
    )
    head = b'{"format": 1, "problem": "%s", "students": [\n' % name.encode()
    return b"".join([head, b",\n".join(lines), b"\n]}\n"])


def to_csv(rows: list[Row]) -> bytes:
    """Return the grades. The byte-order mark tells Excel that they are UTF-8."""
    steps = list(dict.fromkeys(verdict.step for verdict in rows[0].verdicts if verdict.step))
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    writer.writerow(["student", "score", "max_score", "status", "note", *steps])
    for row in rows:
        by_step = [total([one for one in row.verdicts if one.step == step]) for step in steps]
        score, most, *parts = (
            f"{points:g}" for points in (total(row.verdicts), possible(row.verdicts), *by_step)
        )
        writer.writerow([as_text(row.student), score, most, row.status, as_text(row.note), *parts])
    return buffer.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    """Return cell so that a spreadsheet does not take it for a formula."""
    cell = visible(cell)
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def summarize(rows: list[Row]) -> str:
    """Return a histogram of the scores, the most failed checks and the ungraded students."""
    bands = Counter(int(total(row.verdicts) // 10) for row in rows)
    scale = min(1, BAR_WIDTH / max(bands.values()))
    lines = ["Scores"]
    for band in range(10, -1, -1):
        label = "100" if band == 10 else f"{10 * band}-{10 * band + 9}"
        bar = "#" * max(round(bands[band] * scale), bool(bands[band]))
        lines.append(f"  {label:>5} {bands[band]:4} {bar}".rstrip())

    graded = [row for row in rows if row.status == "graded"]
    failed = Counter(
        f"{verdict.check.description}" + f" (step {verdict.step})" * bool(verdict.step)
        for row in graded
        for verdict in row.verdicts
        if verdict.passed is False
    )
    if failed:
        lines += ["", "Most failed checks"]
        for check, count in failed.most_common(MOST_FAILED):
            lines.append(f"  {count:4} of {len(graded)}  {check}")
    if ungraded := [row for row in rows if row.status != "graded"]:
        lines += ["", "Not graded"]
        lines += [f"  {visible(row.student)}: {row.note}" for row in ungraded]
    return "\n".join(lines)
