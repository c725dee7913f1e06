"""Brightspace: N-N - First Last - Dec 5, 2024 1149 AM - FILE, or that start as a folder."""

import re
from collections import Counter, defaultdict

from ...engine.shared.files import Folder
from ..intake.submissions import Reading, Submission, latest_first

TITLE = "Brightspace"

ENTRY = re.compile(
    r"(?P<ids>[0-9]+-[0-9]+) - (?P<name>.+?) - "
    r"(?P<date>((?! - ).)*?) (?P<year>[0-9]{4}),? "
    r"(?P<hour>[0-9]{1,2})[:_.]?(?P<minute>[0-9]{2})\s?(?P<half>[AaPp][Mm])?( - (?P<file>.+))?"
)
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def claim(entries: Folder) -> set[str]:
    return set(filter(ENTRY.fullmatch, entries))


def read(entries: Folder) -> Reading:
    by_student: dict[tuple[str, str], list[re.Match[str]]] = defaultdict(list)
    for match in filter(None, map(ENTRY.fullmatch, entries)):
        by_student[match["ids"], match["name"]].append(match)

    reading = Reading()
    first_numbers = Counter(ids.partition("-")[0] for ids, _ in by_student)
    for (ids, name), matches in by_student.items():
        times = [time_of(match) for match in matches]
        attempts: dict[str, Folder] = defaultdict(dict)
        for match, time in zip(matches, times, strict=True):
            entry = match[0]
            if all(times):
                attempts[time][match["file"] or entry] = entries[entry]
            else:  # With dates in another language, no attempt is known to be the latest
                attempts[""][entry] = {match["file"] or entry: entries[entry]}
        user = ids.partition("-")[0]
        number = user if first_numbers[user] == 1 else ids
        submission = Submission(name, number, "brightspace", attempts=latest_first(attempts))
        reading.submissions.append(submission)
    return reading


def time_of(match: re.Match[str]) -> str:
    """Return an entry's time as text that sorts, or nothing if its month is not in English."""
    day = re.search("[0-9]{1,2}", match["date"])
    month = re.search("|".join(MONTHS), match["date"].lower())
    if not day or not month:
        return ""
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].upper() == "PM" else 0)
    date = f"{match['year']}-{MONTHS.index(month[0]) + 1:02}-{int(day[0]):02}"
    return f"{date} {hour:02}:{match['minute']}"
