"""Pack feedback.zip, named so that Canvas or Moodle gives each report to its student."""

import io
import json
import tarfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...engine.finding.notebooks import is_notebook
from ...engine.finding.search import foreign_format
from ...engine.shared.text import decode
from ...engine.shared.zips import to_zip
from ..grading.rows import Report
from ..records import ANONYMOUS
from ..sheets.roster import Roster
from ..sites import canvas, moodle
from ..sites.names import ARCHIVE
from ..sites.rosters import main_site

CANVAS_SITES = ("canvas", ANONYMOUS)


@dataclass(frozen=True)
class Returns:
    data: bytes
    left_out: list[Report]  # Those to whom the site cannot give a file


def pack_feedback(texts: Mapping[Report, str], roster: Roster | None) -> Returns:
    site = main_site([report.student.person for report in texts])
    if roster and roster.site == "moodle" and site not in CANVAS_SITES:
        site = "worksheet"  # It also knows the members of a group, whose own number is no one's
    left_out = []

    def files() -> Iterable[tuple[str, bytes]]:
        for report, text in texts.items():
            if not text:
                continue
            names, upload = names_for(report, site), upload_of(report)
            is_document = site in CANVAS_SITES and foreign_format(upload)
            if not names or (is_document and not is_notebook(upload)):
                left_out.append(report)  # Text under a document's name may not open
            for name in names:
                yield name, as_upload(report, text) if site in CANVAS_SITES else text.encode()

    return Returns(to_zip(files()), left_out)


def upload_of(report: Report) -> str:
    """Return the file as which a student gets the feedback: one that was graded, if any was."""
    rows = sorted(report.rows.values(), key=lambda row: row.path is None)
    return next((row.upload for row in rows if row.upload), "")


def names_for(report: Report, site: str) -> list[str]:
    person = report.student.person
    if site == "worksheet":
        return [moodle.name_to_return(one.name, one.id) for one in report.student.members]
    if site == "moodle":
        has_number = person.id and person.site == site
        return [moodle.name_to_return(person.name, person.id)] if has_number else []
    if site in CANVAS_SITES:
        name = canvas.name_to_return(upload_of(report), person.id)
        return [name] if name else []
    return [f"{report.student.stem}.txt"]


def as_upload(report: Report, text: str) -> bytes:
    """Return the feedback in the form of the student's own file, under whose name they get it.

    For a script, that is the script with the text as comments at its end, which moves no line.
    """
    upload = upload_of(report)
    if upload.lower().endswith(".zip"):
        return to_zip([("feedback.txt", text.encode())])
    if ARCHIVE.search(upload):
        return to_tar("feedback.txt", text.encode())
    if is_notebook(upload):
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook).encode()
    comments = "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines())
    for row in report.rows.values():
        is_only_script = not report.is_set and upload.lower().endswith(".py")
        if row.code_path and (is_only_script or (row.path or "").endswith(upload)):
            script = decode(row.code[row.script].read())
            return f"{script.rstrip()}\n\n\n{comments}".encode(errors="backslashreplace")
    return comments.encode()


def to_tar(name: str, data: bytes) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()
