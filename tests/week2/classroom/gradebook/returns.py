"""Pack feedback.zip, named so that Canvas or Moodle gives each report to its student."""

import io
import json
import tarfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ...engine.finding.notebooks import is_notebook
from ...engine.finding.search import foreign_format
from ...engine.shared.text import decode
from ...engine.shared.zips import to_zip
from ..intake.archives import ARCHIVE
from ..intake.submissions import ANONYMOUS
from ..results.rows import MISSING, NOT_CHECKED, Student
from ..sites import canvas, moodle
from .filling import main_site
from .roster import Member, Roster

CANVAS_SITES = ("canvas", ANONYMOUS)


@dataclass(frozen=True)
class Returns:
    data: bytes
    left_out: list[Student]  # Those to whom the site cannot give a file


def pack_feedback(
    students: Sequence[Student], roster: Roster | None, owners: Mapping[Member, Student]
) -> Returns:
    site = main_site(students)
    members: dict[Student, list[Member]] = {}
    if roster and roster.site == "moodle" and site not in CANVAS_SITES:
        site = "worksheet"  # It also knows the members of a group, whose own number is no one's
        for member, student in owners.items():
            members.setdefault(student, []).append(member)

    left_out = []

    def files() -> Iterable[tuple[str, bytes]]:
        for student in students:
            is_silent = student.has(MISSING) or student.has(NOT_CHECKED)
            if is_silent and not student.mark.decisions:
                continue
            names = names_for(student, site, members.get(student, []))
            report = report_for(student)
            is_document = site in CANVAS_SITES and foreign_format(student.upload)
            if not names or not report or (is_document and not is_notebook(student.upload)):
                left_out.append(student)  # Text under a document's name may not open
            for name in names if report else []:
                yield name, as_upload(student, report) if site in CANVAS_SITES else report.encode()

    return Returns(to_zip(files()), left_out)


def names_for(student: Student, site: str, members: list[Member]) -> list[str]:
    if site == "worksheet":
        return [moodle.name_to_return(member.name, member.id) for member in members]
    if site == "moodle":
        has_number = student.id and student.site == site
        return [moodle.name_to_return(student.name, student.id)] if has_number else []
    if site in CANVAS_SITES:
        name = canvas.name_to_return(student.upload, student.id)
        return [name] if name else []
    return [f"{student.stem}.txt"]


def report_for(student: Student) -> str:
    reports = [
        row.feedback.decode(errors="replace") for row in student.rows.values() if row.feedback
    ]
    if len(reports) > 1 and student.total:
        reports.append(f"Total: {student.total.points:g}/{student.most:g}\n")
    return "\n".join(reports)


def as_upload(student: Student, report: str) -> bytes:
    """Return the report in the form of the student's own file, under whose name they get it.

    For a script, that is the script with the report as comments at its end, which moves no line.
    """
    if student.upload.lower().endswith(".zip"):
        return to_zip([("feedback.txt", report.encode())])
    if ARCHIVE.search(student.upload):
        return to_tar("feedback.txt", report.encode())
    if is_notebook(student.upload):
        cell = {"cell_type": "raw", "metadata": {}, "source": report}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook).encode()
    comments = "".join(f"# {line}".rstrip() + "\n" for line in report.splitlines())
    for row in student.rows.values():
        is_only_script = len(student.rows) == 1 and student.upload.lower().endswith(".py")
        if row.code is not None and (is_only_script or (row.path or "").endswith(student.upload)):
            return f"{decode(row.code).rstrip()}\n\n\n{comments}".encode(errors="backslashreplace")
    return comments.encode()


def to_tar(name: str, data: bytes) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()
