"""Blackboard: TITLE_USER_attempt_DATETIME_FILE, and a receipt for each attempt."""

import re
from collections import defaultdict
from collections.abc import Collection, Set
from dataclasses import replace
from itertools import takewhile

from ...engine.finding.recognition import text_of
from ...engine.shared.files import File, Folder
from ..records import Person
from ..sheets.exports import Export, find_columns
from ..sheets.roster import Roster
from ..sheets.tables import BadSheet, read_maximum
from .submissions import Reading, Submission

TITLE = "Blackboard"

ENTRY = re.compile(
    r"(?P<owner>.+?_.+?)_attempt_(?P<time>[0-9]{4}(-?[0-9]{2}){2,5})(_(?P<file>.+)|\.txt)"
)
RECEIPT_NAME = re.compile(r"Name: *(?P<name>.+?) *\((?P<user>[^()]+)\)\s*")

# TITLE [Total Pts: 25 Score] |40417, of which a teacher may have cut either part
ASSIGNMENT = re.compile(
    r"(?si)(?=.*(\[Total Pts:|\|[0-9]+$))(?P<name>.+?)"
    r"( *\[(?P<label>[^][:]*):[^][0-9]*(?P<most>[0-9][0-9.,]*)? *(?P<kind>[^][]*)\])?"
    r"( *\|(?P<number>[0-9]+))?"
)
IDENTITY = ["Last Name", "First Name", "Username", "Student ID"]
PENDING = ("Needs Grading", "In Progress")


def claim(entries: Folder) -> set[str]:
    return set(filter(ENTRY.fullmatch, entries))


def read(entries: Folder) -> Reading:
    reading = Reading()
    attempts: dict[str, dict[str, Folder]] = defaultdict(lambda: defaultdict(dict))
    receipts = {}
    for match in filter(None, map(ENTRY.fullmatch, entries)):
        entry = match[0]
        attempt = attempts[match["owner"]][match["time"]]
        if match["file"]:
            attempt[match["file"]] = entries[entry]
        else:
            receipts[match["owner"]] = entries[entry]
            reading.passed_over[entry] = "a receipt"

    # The title may hold underscores, and so may a user's name. The title is what all share.
    fields = zip(*(owner.split("_")[:-1] for owner in attempts), strict=False)
    shared = list(takewhile(lambda field: len(set(field)) == 1, fields))
    for owner, by_time in attempts.items():
        user = "_".join(owner.split("_")[len(shared) or -1 :])
        aliases: tuple[str, ...] = ()
        signature = read_signature(receipts.get(owner))
        if signature and owner.endswith(f"_{signature['user']}"):
            user, aliases = signature["user"], (signature["name"],)
        title = owner.removesuffix(f"_{user}")
        person = Person(user, user, "blackboard", aliases=aliases, title=title)
        reading.submissions.append(Submission(person, dict(by_time)))
    return reading


def settle_users(people: Collection[Person], listed: Set[str]) -> dict[Person, Person]:
    """Return each person as all downloads and the roster's ids together show them.

    Alone in a download, Hours_ana_gil is read as gil's work on Hours_ana. Another download with
    the title Hours, or a roster that lists ana_gil, shows that the title is shorter.
    """
    by_title = defaultdict(list)
    for person in people:
        if person.title:
            by_title[person.title].append(person)

    settled: dict[Person, Person] = {}
    for title, own in by_title.items():
        if any(person.aliases for person in own):  # A receipt has told where the title ends
            continue
        known = listed | {person.id.casefold() for person in people if person.title != title}
        evidence = {title: sum(person.id.casefold() in known for person in own)}
        for shorter in (title[: mark.start()] for mark in re.finditer("_", title)):
            users = [with_title(person, shorter).id.casefold() for person in own]
            if weight := sum(user in known for user in users) + (shorter in by_title):
                evidence[shorter] = weight
        best = max(evidence, key=lambda one: (evidence[one], -len(one)))
        settled |= {person: with_title(person, best) for person in own}
    return settled


def with_title(person: Person, title: str) -> Person:
    user = f"{person.title}_{person.id}".removeprefix(f"{title}_")
    return replace(person, name=user, id=user, title=title)


def read_signature(receipt: File | Folder | None) -> re.Match[str] | None:
    """Return the name and the user in a receipt's first line, if it tells them."""
    text = text_of(receipt) if isinstance(receipt, File) else ""
    return RECEIPT_NAME.fullmatch(text.partition("\n")[0])


def is_header(row: list[str]) -> bool:
    return len(row) > 1 and any(map(ASSIGNMENT.fullmatch, row))


def read_roster(export: Export) -> Roster:
    # In another language, the first three columns are still the names and the user
    own_titles, rest = export.header[:3], export.header[3:]
    is_translated = not find_columns(export.header, *IDENTITY) and not is_header(own_titles)
    if is_translated:
        export = replace(export, header=IDENTITY[:3] + rest)
    chosen = export.choose(export.assignments(ASSIGNMENT))
    roster = export.narrow(
        "blackboard", chosen, keys=["Username"], ids=["Student ID"], imported=IDENTITY
    )
    if is_translated:
        roster.head[0][:3] = own_titles
    for cells in (member.cells for member in roster.members):
        cells[-1] = "" if cells[-1].startswith(PENDING) else without_thousands(cells[-1])
    return replace(roster, most=find_maximum(roster.title), quote_all=True)


def find_maximum(title: str) -> float:
    match = ASSIGNMENT.fullmatch(title)
    if not match or not match["most"]:
        raise BadSheet(f'the title "{title}" has no "Total Pts"; export the gradebook again')
    if not match["number"]:
        raise BadSheet(
            f'the title "{title}" has lost the |number by which Blackboard knows the column; '
            "export the gradebook again"
        )
    if match["label"].lower() == "total pts" and match["kind"].lower() not in ("", "score"):
        raise BadSheet(
            f'the column "{title}" takes {match["kind"]}, not points; '
            "set its display to Score, and export the gradebook again"
        )
    return read_maximum(without_thousands(match["most"]))


def without_thousands(cell: str) -> str:
    """Return 1500 for 1,500."""
    is_grouped = re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", cell)
    return cell.replace(",", "") if is_grouped else cell
