"""Canvas: NAME[_LATE]_USERID_FILEID_FILE, and its forms for groups, anonymity and text."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import median

from ...engine.finding.names import TWIN, plain_name
from ...engine.shared.files import File, Folder
from ..records import ANONYMOUS, Person
from ..sheets.exports import Export, find_columns
from ..sheets.roster import Member, Roster
from ..sheets.tables import BadSheet, heading, read_maximum
from .names import portable_name
from .submissions import Reading, Submission

TITLE = "Canvas"

NUMBER = "[0-9]{1,20}"
TEXT = r"(text|link)\.html$"  # A text entry has no FILEID, so its last number is the USERID
UPLOAD = rf"((?P<upload>{NUMBER})_|(?={TEXT}))(?P<file>.+)"
USER = rf"(?P<late>_LATE|_late)?_(?P<user>{NUMBER})_"
NAMELESS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_(?P<user>[A-Za-z0-9]+))_{UPLOAD}")
PERSON = re.compile(rf"(?P<name>.*?){USER}(?!{NUMBER}_{TEXT}){UPLOAD}")
NUMBERED_GROUP = re.compile(rf"(?P<name>.*?_{NUMBER}){USER}{UPLOAD}")
YEAR_AND_MONTH = re.compile(r"20[0-9]{2}_(0[1-9]|1[0-2])")
CLASH = re.compile(r"-([0-9]+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)?$)")

NAME_COLUMNS = ["Student", "LastName", "FirstName"]
OTHER_IDS = ["SIS User ID", "SIS Login ID", "Integration ID"]
ASSIGNMENT = re.compile(r"(?s)(?P<name>.*?) *[(（][0-9]+[)）]")
TOTAL = re.compile(r"[(（].*[)）]")  # Its points are "(read only)", in the teacher's language
NEW_HEADER = ["Student", "ID", "Section"]
POINTS_POSSIBLE = "    Points Possible"


@dataclass(frozen=True)
class Upload:
    """A reading of a file's name. Number is the FILEID, which grows with time; text has 0."""

    name: str
    user: str
    number: int
    file: str
    late: bool
    anonymous: bool


def claim(entries: Folder) -> set[str]:
    """Return the names in Canvas's form, but for those whose numbers cannot be ids."""
    uploads = parse_all(
        name
        for name, node in entries.items()
        if isinstance(node, File) or f"{name}.zip" in entries  # A zip, unpacked beside itself
    )
    shared = shared_users(uploads.values())
    return {
        entry
        for entry, upload in uploads.items()
        if upload.user not in shared and not any(map(is_date, readings_of(entry)))
    }


def is_date(upload: Upload) -> bool:
    return bool(YEAR_AND_MONTH.fullmatch(f"{upload.user}_{upload.number:02}"))


def shared_users(uploads: Iterable[Upload]) -> set[str]:
    """Return the ids that stand beside more than one name."""
    people = {(upload.user, upload.name) for upload in uploads}
    return {user for user, count in Counter(user for user, _ in people).items() if count > 1}


def read(entries: Folder) -> Reading:
    reading = Reading()
    by_student: dict[tuple[str, str], dict[str, Upload]] = defaultdict(dict)
    for entry, upload in parse_all(entries).items():
        by_student[upload.name, upload.user][entry] = upload

    for (name, user), uploads in by_student.items():
        work: Folder = {}
        site = ANONYMOUS if any(upload.anonymous for upload in uploads.values()) else "canvas"
        time = max(upload.number for upload in uploads.values())
        person = Person(name or user, user, site)
        submission = Submission(person, {f"{time:020}" if time else "": work})
        latest: dict[str, Upload] = {}
        for entry, upload in sorted(uploads.items(), key=lambda item: -item[1].number):
            file = CLASH.sub("", TWIN.sub("", upload.file))
            if latest.setdefault(plain_name(file), upload).number > upload.number:
                reading.passed_over[entry] = "a later upload replaces it"
                continue
            key = upload.file if file in work else file
            work[key], submission.uploaded[key] = entries[entry], upload.number
            submission.late = submission.late or upload.late
            if upload.number:
                submission.uploads.append(entry)
        reading.submissions.append(submission)
    return reading


def parse_all(names: Iterable[str]) -> dict[str, Upload]:
    """Return the reading of each name that has one.

    In team_1_106_9006_x.py and in ada_106_9006_1_x.py, either pair of numbers may be the ids.
    Ids are not shared, and the names that can be read in one way only show how large they are.
    """
    options = {name: found for name in names if (found := readings_of(name))}
    every = [upload for found in options.values() for upload in found]
    shared, numbers = shared_users(every), Counter(upload.number for upload in every)
    sure = [first for first, *rest in options.values() if not rest and first.number]
    usual_digits = median(len(upload.user) for upload in sure) if sure else 0
    usual_number = median(upload.number for upload in sure) if sure else 0

    def oddness(upload: Upload) -> tuple[bool, bool, float]:
        distance = 0.0
        if sure:
            distance += abs(len(upload.user) - usual_digits)
            distance += abs(math.log10((upload.number + 1) / usual_number))
        return upload.user in shared, numbers[upload.number] > 1, distance

    return {name: min(found, key=oddness) for name, found in options.items()}


def readings_of(name: str) -> list[Upload]:
    """Return the ways to read name, the likelier first."""
    match = NAMELESS.fullmatch(name) or PERSON.fullmatch(name)
    if not match:
        return []
    person = to_upload(match)
    match = NUMBERED_GROUP.fullmatch(name)
    if not match or match["name"] != f"{person.name}_{person.user}" or match["late"]:
        return [person]
    group = to_upload(match)
    if len(person.user) <= 2 and group.number > person.number:
        return [group, person]
    return [person, group]


def to_upload(match: re.Match[str]) -> Upload:
    number = int(match["upload"] or 0)
    is_anonymous = match.re is NAMELESS
    late = bool(match["late"])
    return Upload(match["name"], match["user"], number, match["file"], late, is_anonymous)


def name_to_return(entry: str, user: str) -> str | None:
    """Return the name under which Canvas gives a file back, or None for a text entry.

    Its first two fields of digits must be the ids, so a group's number joins the group's name.
    """
    for upload in readings_of(entry):
        if upload.user == user and upload.number:
            if upload.anonymous:
                return portable_name(entry, most_bytes=200)
            name = re.sub(r"_(?=[0-9]+$)", "", upload.name)
            if name.partition("_")[0].isdigit():
                name = f"group{name}"
            late = "_LATE" if upload.late else ""
            file = portable_name(TWIN.sub("", upload.file)[-60:], most_bytes=240)
            return f"{portable_name(name)}{late}_{user}_{upload.number}_{file}"
    return None


def is_header(row: list[str]) -> bool:
    if not any(map(ASSIGNMENT.fullmatch, row)):
        return row[:-1] == NEW_HEADER
    has_name = find_columns(row, *NAME_COLUMNS, "SIS Login ID")
    return bool(has_name and find_columns(row, "ID", "SIS Login ID"))


def read_roster(export: Export) -> Roster | None:
    points = next((row for row in export.rows if "pointspossible" in heading("".join(row))), None)
    names = export.assignments(ASSIGNMENT)
    if not names:  # The assignment in make_roster's sheet has no number yet
        if not points:
            return None
        names = {len(NEW_HEADER): export.header[-1]}
    totals = [index for index in names if any(map(TOTAL.fullmatch, export.cells(index)))]
    chosen = export.choose({index: names[index] for index in names if index not in totals})
    imported = [*NAME_COLUMNS, "ID", *OTHER_IDS, "Root Account", "Section"]
    roster = export.narrow("canvas", chosen, keys=["ID"], ids=OTHER_IDS, imported=imported)
    if not points or not points[chosen]:
        raise BadSheet(
            f'no "Points Possible" row gives the maximum of "{roster.title}"; '
            "export the gradebook again"
        )
    most = read_maximum(points[chosen])
    exact = f"{most:.2f}" if round(most, 2) == most else f"{most:.10g}"
    roster.head.append([POINTS_POSSIBLE, *[""] * (roster.column - 1), exact])
    return replace(roster, most=most, takes_excuse=True)


def make_roster(people: Sequence[Person], title: str, most: float) -> Roster:
    """Return a sheet that Canvas imports as a new assignment."""
    head = [[*NEW_HEADER, title], [POINTS_POSSIBLE, "", "", f"{most:g}"]]
    members = []
    for person in people:
        user = person.id if person.site == "canvas" else ""
        obstacle = "" if user else "the site's id for them is not known; give --roster"
        members.append(Member(person.name, user, [person.name, user, "", ""], obstacle=obstacle))
    return Roster("canvas", head, members, column=3, most=most)
