"""Brightspace: N-N - First Last - Dec 5, 2024 1149 AM - FILE, or that start as a folder."""

import re
from collections import Counter, defaultdict

from ...engine.shared.files import Folder
from ..records import Person
from ..sheets.exports import Export, find_columns
from ..sheets.roster import Roster
from ..sheets.tables import BadSheet, read_maximum
from .submissions import Reading, Submission

TITLE = "Brightspace"

ENTRY = re.compile(
    r"(?P<ids>[0-9]+-[0-9]+) - (?P<who>.+?(?= ?- ) ?)- "
    r"(?P<date>((?!- ).)*?) (?P<year>[0-9]{4}),? "
    r"(?P<hour>[0-9]{1,2})[:_.]?(?P<minute>[0-9]{2})\s?(?P<half>[AaPp][Mm])?( - (?P<file>.+))?"
)
# Some schools put an id before the name, and then no space after it
WITH_ID = re.compile(r"(?=\S*[0-9@]|.*\S$)(?P<id>\S+) - (?P<name>.+)")
MONTH = re.compile(
    r"\b(?:(jan)(?:uary)?|(feb)(?:ruary)?|(mar)(?:ch)?|(apr)(?:il)?|(may)|(jun)e?|(jul)y?"
    r"|(aug)(?:ust)?|(sep)(?:t|tember)?|(oct)(?:ober)?|(nov)(?:ember)?|(dec)(?:ember)?)\b"
)

ASSIGNMENT = re.compile(r"(?si)(?P<name>.+) Points Grade( *<.*>)?")
KEYS = ["OrgDefinedId", "Username"]
LAST_COLUMN = "End-of-Line Indicator"


def claim(entries: Folder) -> set[str]:
    return set(filter(ENTRY.fullmatch, entries))


def read(entries: Folder) -> Reading:
    by_student: dict[tuple[str, str], list[re.Match[str]]] = defaultdict(list)
    for match in filter(None, map(ENTRY.fullmatch, entries)):
        by_student[match["ids"], match["who"]].append(match)

    reading = Reading()
    first_numbers = Counter(ids.partition("-")[0] for ids, _ in by_student)
    for (ids, who), matches in by_student.items():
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
        with_id = WITH_ID.fullmatch(who)
        name, aliases = (with_id["name"], (with_id["id"],)) if with_id else (who, ())
        person = Person(name.strip(), number, "brightspace", aliases=aliases)
        reading.submissions.append(Submission(person, dict(attempts)))
    return reading


def time_of(match: re.Match[str]) -> str:
    """Return an entry's time as text that sorts, or nothing if its month is not in English."""
    day = re.search("[0-9]{1,2}", match["date"])
    month = MONTH.search(match["date"].lower())
    if not day or not month:
        return ""
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"].upper() == "PM" else 0)
    date = f"{match['year']}-{month.lastindex:02}-{int(day[0]):02}"
    return f"{date} {hour:02}:{match['minute']}"


def is_header(row: list[str]) -> bool:
    return bool(find_columns(row, LAST_COLUMN)) or any(map(ASSIGNMENT.fullmatch, row[1:]))


def read_roster(export: Export) -> Roster:
    chosen = export.choose(export.assignments(ASSIGNMENT))
    roster = export.narrow("brightspace", chosen, keys=KEYS, ids=["Email"], imported=KEYS)
    roster.most = find_maximum(roster.title)
    roster.head[0].append(LAST_COLUMN)
    for member in roster.members:
        member.cells.append("#")
    return roster


def find_maximum(title: str) -> float:
    match = re.search(r"(?i)<(?P<kind>\w+) .*?Max ?Points: ?(?P<most>[^\s>]+)", title)
    if not match:
        raise BadSheet(f'the title "{title}" has no "MaxPoints"; export the gradebook again')
    if match["kind"].lower() != "numeric":
        raise BadSheet(f'the column "{title}" is a {match["kind"]} item, and takes no points')
    return read_maximum(match["most"])
