"""Ways to read what users stored with each release.

A release wrote or accepted all that is in its folder. Never write one again with a later release.
The zips that a release wrote were compressed afterwards.

    handout.zip      week2 starter hours --zip
    autograder.zip   week2 autograder hours --private stored
    assignment.zip   a teacher's folder, initials/, which passed week2 verify
    starters.zip     the nine starters, in untouched/ and, with the TODOs done, in solved/
    1.0/work.zip     the nine starters, with the TODOs done
    1.0/check.json, 1.0/gradescope.json    week2 check hours, on Bo's work in class.zip

The tests of the grading folders say how those were made.
"""

import csv
import json
import shutil
import zipfile
from pathlib import Path

from support import week2

STORED = Path(__file__).parent
RELEASES = ["1.0", "1.1", "1.2"]
LATER_RELEASES = RELEASES[1:]


def unpacked(name, folder):
    shutil.unpack_archive(STORED / name, folder)
    return folder


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def scripts(name, folder):
    """Return the files that a stored zip has in folder, by their names there."""
    files = members(STORED / name).items()
    return {Path(path).name: data for path, data in files if Path(path).parent == Path(folder)}


def solved(release, problem):
    """Return right work, written on that release's starter."""
    if release == "1.0":
        return scripts("1.0/work.zip", problem)
    return scripts(f"{release}/starters.zip", f"solved/{problem}")


def succeed(*args, **options):
    stdout, stderr, status = week2(*args, **options)
    assert status == 0, stdout + stderr
    return stdout


def sheet(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(folder, column="score"):
    """Return a column of grades.csv, by student."""
    return {row["student"]: row[column] for row in sheet(folder / "grades.csv")}


def results(folder):
    """Return the rows of results.json, by student."""
    stored = json.loads((folder / "results.json").read_bytes())
    return {row["student"]: row for row in stored["students"]}
