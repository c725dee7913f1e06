"""Downloads to grade, and ways to read and grade them without starting week2."""

import csv
import io
import json
import tarfile
import warnings
import zipfile
from contextlib import ExitStack
from pathlib import Path

from support import source
from week2.catalog import ASSIGNMENTS, others_than
from week2.classroom.grading.checker import as_file
from week2.classroom.grading.index import Section
from week2.classroom.grading.people import People
from week2.classroom.intake.archives import expand, open_archive
from week2.classroom.intake.download import read_download
from week2.classroom.intake.work import find_work
from week2.classroom.records import HandIn
from week2.cli import week2
from week2.engine.shared.files import File

STORED = Path(__file__).resolve().parents[1] / "released/1.0"
HOURS = ASSIGNMENTS["hours"]
STARTER = HOURS.problem.starter
GOOD = source("hours")


def worth(percent, name="hours"):
    """Return a script to which the fixture pretend gives this score."""
    return f"{source(name)}# worth {percent}\n"


def to_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    """Return a zip of a mapping, or of pairs. A name in bytes is stored as it is."""
    buffer = io.BytesIO()
    raw_names = {}  # zipfile would encode these, so each is swapped in for a stand-in afterwards
    with zipfile.ZipFile(buffer, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, dict) else files:
            if isinstance(name, bytes):
                stand_in = str(len(raw_names)).rjust(len(name), "~")
                raw_names[stand_in.encode()], name = name, stand_in
            archive.writestr(name, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    data = buffer.getvalue()
    for stand_in in sorted(raw_names, key=len, reverse=True):
        data = data.replace(stand_in, raw_names[stand_in])
    return data


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(to_bytes(content))
            archive.addfile(member, io.BytesIO(to_bytes(content)))
    return buffer.getvalue()


def read(files, layout=None, problems=("hours",)):
    """Return the download that a zip of files is."""
    stack, data = ExitStack(), zipped(files)
    tree = open_archive(File(open=lambda: io.BytesIO(data)), stack)
    return read_download(tree, [ASSIGNMENTS[name] for name in problems], layout, stack)


def find(submission, problem="hours"):
    """Return the text to grade in the latest attempt, or else the status; and the notes."""
    assignment, hand_in = ASSIGNMENTS[problem], submission.hand_ins()[-1]
    with ExitStack() as stack:
        files = expand(hand_in.files, stack)
        work = find_work(files, assignment, others_than(assignment, []), hand_in.uploaded)
        found = work.candidates[0].file.read().decode() if work.status == "graded" else work.status
    return found, "; ".join(submission.notes + work.notes)


def students_of(people, roster=None):
    """Return the class that one download from these people makes. Each has a number in turn."""
    hand_ins = [HandIn(one, {}, number=place, downloads=(1,)) for place, one in enumerate(people)]
    sections = [Section(roster, as_file("", b""), [0], roster.members)] if roster else []
    return People(hand_ins, {1: ""}, sections, {}, ["hours"], lambda _: {"hours"}).students


def owners(roster, *people):
    """Return, by a member's id, the place among people of the one whose work they get."""
    students = [student for student in students_of(people, roster) if student.hand_ins]
    return {member.id: one.hand_ins[0].number for one in students for member in one.members}


def by_name(download):
    """Return each submission under the name that its row gets."""
    students = students_of([one.person for one in download.submissions])
    return {one.person.name: download.submissions[one.hand_ins[0].number] for one in students}


def found(files, layout=None):
    return {name: find(one)[0] for name, one in by_name(read(files, layout)).items()}


def grade(*args):
    week2.main(["grade", *map(str, args)], standalone_mode=False)


def table(path, delimiter=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def scores(out):
    """Return each student's score in grades.csv, or the status if they were not graded."""
    rows = table(out / "grades.csv")[1:]
    return {name: score if status == "graded" else status for name, score, _, status, *_ in rows}


def records(out):
    students = json.loads((out / "results.json").read_bytes())["students"]
    return {record["student"]: record for record in students}


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
