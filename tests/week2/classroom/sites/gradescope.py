"""Gradescope: a folder submission_N for each submission, and their authors in a YAML file."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from ...engine.shared.files import File, Folder
from ...model import CannotCheck
from ..records import Person
from .submissions import Reading, Submission

TITLE = "Gradescope"

METADATA = "submission_metadata.yml"
FOLDER = re.compile(r"submission_([0-9]+)")
BULKY_KEYS = (":results", ":history")
NULLS = ("~", "null")


def claim(entries: Folder) -> set[str]:
    folders = set(filter(FOLDER.fullmatch, entries))
    return {METADATA, *folders} if folders and METADATA in entries else set()


def read(entries: Folder) -> Reading:
    reading = Reading(passed_over={METADATA: "the list of submitters"})
    metadata = load(entries[METADATA])
    submissions: dict[tuple[str, str, str], Submission] = {}
    for folder in sorted((entries.keys() | set(filter(FOLDER.fullmatch, metadata))) - {METADATA}):
        work: Folder = {folder: entries.get(folder, {})}
        people = submitters_of(metadata.get(folder))
        if not people:
            note = f"{METADATA} does not say whose this is"
            reading.submissions.append(Submission(Person(folder), {"": work}, notes=[note]))
        for name, sid, email in people:
            # A name alone does not show that two submissions are one student's
            key = (name, sid, email) if sid or email else (name, "", folder)
            aliases = (folder,) if len(people) == 1 or not (sid or email) else ()
            new = Submission(Person(name or email or sid, sid, "gradescope", email, aliases))
            submission = submissions.setdefault(key, new)
            submission.attempts[folder.removeprefix("submission_").zfill(20)] = work
            if len(people) > 1:
                submission.notes = [f"in a group of {len(people)}"]
    reading.submissions += submissions.values()
    return reading


def submitters_of(about: object) -> list[tuple[str, str, str]]:
    """Return the name, the student id and the email of each author."""
    people = about.get(":submitters") if isinstance(about, dict) else None
    found = []
    for person in people if isinstance(people, list) else []:
        if isinstance(person, dict):
            name, sid, email = (str(person.get(key, "")) for key in (":name", ":sid", ":email"))
            if name or sid or email:
                found.append((name, sid, email))
    return found


def load(file: File | Folder) -> dict[str, object]:
    """Return the metadata with every value as text, so that an id keeps its leading zeros."""
    advice = "--layout folders grades the folders under their own names"
    if not isinstance(file, File) or file.trouble:
        raise CannotCheck(f"{METADATA} cannot be read; {advice}")
    try:
        events = yaml.parse(file.read(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        starts = (event for event in events if isinstance(event, yaml.NodeEvent))
        metadata = build(next(starts, None), events, {})
    except (yaml.YAMLError, OSError, RecursionError) as error:
        reason = " ".join(str(error).split())
        raise CannotCheck(f"{METADATA} cannot be read ({reason}); {advice}") from error
    return metadata if isinstance(metadata, dict) else {}


def build(start: Any, events: Iterator[Any], anchors: dict[str, object]) -> object:
    """Return the value that begins at start. A whole class's results would not fit in memory."""

    def inner_values() -> Iterator[object]:
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            yield build(event, events, anchors)

    value: object = ""
    if isinstance(start, yaml.AliasEvent):
        return anchors.get(start.anchor or "", "")
    if isinstance(start, yaml.ScalarEvent) and (start.style or start.value not in NULLS):
        value = start.value.strip()
    elif isinstance(start, yaml.SequenceStartEvent):
        value = list(inner_values())
    elif isinstance(start, yaml.MappingStartEvent):
        values = inner_values()
        pairs = zip(values, values, strict=True)
        value = {str(key): inner for key, inner in pairs if key not in BULKY_KEYS}
    if start and start.anchor:
        anchors[start.anchor] = value
    return value
