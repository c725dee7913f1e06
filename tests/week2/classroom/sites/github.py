"""GitHub Classroom and submit.cs50.io: folders LOGIN, ASSIGNMENT-LOGIN or LOGIN-COMMIT."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from ..sheets.class_list import start_roster
from ..sheets.exports import Export, find_columns
from ..sheets.roster import Member, Roster
from ..sheets.tables import heading

SITE, LOGIN = "github", "github_username"
COMMIT = "[0-9a-f]{7,40}"
OTHER_TITLES = ["identifier", "name", "github_id", "checks_passed", "checks_run", "style50_score"]


def is_header(row: list[str]) -> bool:
    return len(find_columns(row, LOGIN, "github_id")) == 2


def read_roster(export: Export) -> Roster:
    """Return the list with each student's latest row."""
    roster = start_roster(SITE, export, taken=find_columns(export.header, LOGIN, *OTHER_TITLES))
    added = [""] * (len(roster.head[0]) - len(export.header))
    members: dict[str, Member] = {}
    for row in export.rows:
        cells = dict(zip(map(heading, export.header), row, strict=True))
        login, name = cells[heading(LOGIN)], cells.get("identifier") or cells.get("name", "")
        member = members.setdefault(login.casefold() or " ".join(row), Member("", login, []))
        member.name = name or member.name or login
        time = read_time(cells.get("timestamp", ""))
        if time >= max(member.commits.values(), default=""):
            member.cells = row + added
        links = f"{cells.get('githuburl')} {cells.get('archive')}"
        member.commits |= dict.fromkeys(re.findall(rf"/({COMMIT})\b", links), time)
    roster.members = [member for member in members.values() if member.name]
    return roster


def read_time(cell: str) -> str:
    """Return a time as text that sorts, or nothing if its form is not known."""
    with suppress(ValueError):
        time = datetime.fromisoformat(cell.removesuffix(" UTC"))
        return (time.astimezone(UTC) if time.tzinfo else time).isoformat()
    with suppress(ValueError):
        return datetime.strptime(cell.rpartition(" ")[0], "%a, %d %b %Y %I:%M:%S%p").isoformat()
    return ""


def find_owners(
    folders: Collection[str], roster: Roster, problems: Sequence[str]
) -> dict[str, tuple[str, str]]:
    """Return the login in each folder's name that has one, and the time of its commit, if listed.

    Logins have hyphens too, so hours-bo-king is not king's. The assignment is the start that
    leaves a login in the most names, or else the problem's name.
    """
    members = {member.id.casefold(): member for member in roster.members if member.id}
    named = {f"{problem.casefold()}-" for problem in problems}
    votes = Counter(named)
    for name in map(str.casefold, folders):
        votes.update(start for start in starts_of(name) if name.removeprefix(start) in members)

    owners = {}
    for folder in folders:
        name, commit = folder.casefold(), ""
        if name not in members:
            match = re.fullmatch(rf"(.+)-({COMMIT})", name)
            if match and match[1] in members:
                name, commit = match.groups()
            else:
                starts = starts_of(name)[1:] if name.startswith(tuple(named)) else starts_of(name)
                name = name.removeprefix(max(starts, key=votes.__getitem__))
        if member := members.get(name):
            times = [time for one, time in member.commits.items() if one.startswith(commit)]
            owners[folder] = member.id, times[0] if commit and times else ""
    return owners


def starts_of(name: str) -> list[str]:
    """Return nothing, a- and a-b- for a-b-c."""
    return ["", *(name[: hyphen.end()] for hyphen in re.finditer("-", name))]
