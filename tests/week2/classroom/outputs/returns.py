"""Pack feedback.zip, named so that Canvas or Moodle gives each report to its student."""

import gzip
import io
import json
import tarfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os.path import splitext

from ...engine.finding.notebooks import is_notebook
from ...engine.shared.text import decode
from ...engine.shared.zips import to_zip
from ..grading.rows import Report
from ..records import ANONYMOUS
from ..sheets.roster import Roster
from ..sites import canvas, moodle
from ..sites.names import ARCHIVE
from ..sites.rosters import main_site
from .comments import FORMS, as_comment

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
            own = files_for(report, text, site) if text else {}
            if text and not own:
                left_out.append(report)
            yield from own.items()

    return Returns(to_zip(files()), left_out)


def files_for(report: Report, text: str, site: str) -> dict[str, bytes]:
    """Return the files, by their names, as which the site gives the text to the student."""
    person = report.student.person
    if site in CANVAS_SITES:
        # It takes the place of a file that was graded, if any was
        rows = sorted(report.rows.values(), key=lambda row: row.path is None)
        upload = next((row.upload for row in rows if row.upload), "")
        name, data = canvas.name_to_return(upload, person.id), as_upload(report, upload, text)
        return {name: data} if name and data else {}
    if site == "worksheet":
        names = [moodle.name_to_return(one.name, one.id) for one in report.student.members]
    elif site == "moodle":
        has_number = person.id and person.site == site
        names = [moodle.name_to_return(person.name, person.id)] if has_number else []
    else:
        names = [f"{report.student.stem}.txt"]
    return dict.fromkeys(names, text.encode())


def as_upload(report: Report, upload: str, text: str) -> bytes:
    """Return the feedback in the form of the student's own file, under whose name they get it.

    For a script, that is the script with the text as comments at its end, which moves no line.
    A file that has no place for comments gets nothing.
    """
    if upload.lower().endswith(".zip"):
        return to_zip([("feedback.txt", text.encode())])
    if ARCHIVE.search(upload):
        return to_tar("feedback.txt", text.encode())
    if is_notebook(upload):
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook).encode()
    name, code = code_of(report, upload)
    suffix = splitext(name.lower())[1]
    if suffix not in FORMS:
        return text.encode() if suffix == ".txt" and not code else b""
    if b"\0" in code:  # UTF-16
        code = decode(code).encode()
    is_utf8 = code.decode(errors="replace").encode() == code
    comment = as_comment(text, FORMS[suffix])
    ending = comment.encode("utf-8" if is_utf8 else "ascii", "backslashreplace")
    return code.rstrip() + b"\n\n\n" + ending if code else ending


def code_of(report: Report, upload: str) -> tuple[str, bytes]:
    """Return the name and the bytes of the graded file that upload stands for, if there is one."""
    for row in report.rows.values():
        names = [name for name in row.code if upload.endswith(f"_{name}")]
        is_alike = not report.is_set and splitext(upload.lower())[1] == splitext(row.script)[1]
        if row.code_path and (is_alike or (row.path or "").endswith(upload)):
            names.append(row.script)
        if names:
            return names[0], row.code[names[0]].read()
    return upload, b""


def to_tar(name: str, data: bytes) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return gzip.compress(buffer.getvalue(), mtime=0)  # The same bytes in every run
