"""Turn each old row into a hand-in whose results stand for the files that were not kept."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ....engine.shared.files import File, Folder
from ....model import Check, Failure, Verdict
from ...intake.download import SITES
from ...records import ANONYMOUS, MISSING, Basis, Flags, HandIn, Person, Result, Trace
from .results import Entry, OldResults

UNMATCHED = "matches nobody on the roster"
NAMELESS = "does not say whose work it is"
SUBMISSION = re.compile("submission_([0-9]+)")

# Where an entry has no "facts", these are only in its English
CALL = re.compile(r"call: (\w+)\(")
NOTE = re.compile(r"(?:[a-z]+ )*line (\d+)\b")
PLACE = re.compile(r"( in given code)?,? (at |on |reached from )?line \d+( of \S+\.py)?")


def to_downloads(old: OldResults) -> dict[str, list[HandIn]]:
    """Return the hand-ins by source. Only a nameless one has any, as that tells whose it is."""
    sources = sorted({one for own in old.students for one in own.first.get("sources", [])})
    downloads = defaultdict(list)
    for student in (one for one in old.students if one.first["status"] != MISSING):
        person, upload = to_person(student.first), student.first.get("upload")
        results = {
            problem: to_result(old, problem, entry, sources)
            for problem, entry in student.entries.items()
        }
        source = next(iter(student.first.get("sources", [])), "") if person.is_nameless else ""
        hand_in = HandIn(person, {}, uploads=(upload,) if upload else (), results=results)
        downloads[source].append(hand_in)
    return downloads


def to_person(entry: Entry) -> Person:
    """Return the person as a download has them, without the mark that told namesakes apart."""
    site, number, aliases = entry.get("site", ""), entry["id"], entry.get("aliases", [])
    email = next((one for one in aliases if "@" in one and site == "gradescope"), "")
    name = entry["student"]
    if (number or email) and site != ANONYMOUS:
        name = name.removesuffix(f"_{number or email}")
    others = tuple(one for one in aliases if one != email)
    is_nameless = not site and NAMELESS in entry["note"]
    return Person(name, number, site, email, others, is_nameless=is_nameless)


def to_result(old: OldResults, problem: str, entry: Entry, sources: Sequence[str]) -> Result:
    files = {name: old.file(path) for name, path in old.code_paths(problem, entry)}
    return Result(
        entry["status"],
        tuple(note for note in entry["note"].split("; ") if note not in ("", UNMATCHED)),
        [to_verdict(result, entry.get("facts", {})) for result in entry["results"]],
        Basis("", read_flags(entry), entry.get("python", ""), entry.get("scoring_rule", 1)),
        entry.get("path"),
        {name: file for name, file in files.items() if file},
        renamed=entry.get("renamed", False),
        left_out=entry.get("left_out", False),
        late=entry.get("late", False),
        trace=to_trace(entry, sources),
    )


def read_flags(about: Entry) -> Flags | None:
    flags = about.get("settings")
    return Flags(flags["private"], flags["strict"], flags["timeout"]) if flags else None


def to_trace(entry: Entry, sources: Sequence[str]) -> Trace:
    site, path = entry.get("site", ""), entry.get("path") or ""
    own_time = find_time(site, path.split("/"))
    prints = entry.get("fingerprints", {})
    return Trace(
        time=own_time or find_time(site, [entry.get("upload", "")]) or "",
        is_apart=bool(site and path) and own_time is None,
        files=prints.get("files", ""),
        replaces=tuple(prints.get("replaces", [])),
        sources=tuple(sources),
        is_complete=bool(prints.get("files")) and "in both " not in entry["note"],
    )


def find_time(site: str, names: Sequence[str]) -> str | None:
    """Return the time in the name that the site gave, or None if it gave none of the names."""
    if site == "gradescope":
        matches = filter(None, map(SUBMISSION.fullmatch, names))
        return next((match[1].zfill(20) for match in matches), None)
    reader = SITES.get("canvas" if site == ANONYMOUS else site)
    for name in names:
        entries: Folder = {name: File()}
        if reader and reader.claim(entries):
            return max(reader.read(entries).submissions[0].attempts)
    return None


def to_verdict(result: Entry, facts: Entry) -> Verdict:
    after = result["dependency"] or ""
    check = Check(result["name"], result["description"], result["max_points"], [], after=after)
    if result["passed"]:
        return Verdict(check, result["step"])
    credit = result["points"] / check.points if check.points else 0
    blocker = (after or "exists") if result["passed"] is None else None
    failure = to_failure(result["cause"], tuple(result["log"]), facts.get(check.name))
    return Verdict(check, result["step"], replace(failure, credit=credit), blocker)


def to_failure(cause: Entry, log: tuple[str, ...], facts: Entry | None) -> Failure:
    facts = facts or recover_facts(cause["rationale"], log)
    failure = Failure(
        cause["rationale"],
        hint=cause["help"] or "",
        context=log[: facts["context_lines"]],
        expected=tuple(cause.get("expected", "").splitlines()),
        actual=tuple(cause.get("actual", "").splitlines()),
        id=cause.get("id", "failed"),
        summary=cause.get("summary") or "",
        line=cause.get("line"),
        function=facts["function"],
        noted_lines=tuple(facts["noted_lines"]),
        seen=facts["seen"],
        credit_reason=facts.get("credit_reason", ""),
    )
    return replace(failure, notes=log[len(failure.details) :])


def recover_facts(rationale: str, log: Sequence[str]) -> Entry:
    context = list(takewhile(lambda line: line != "expected:" and not NOTE.match(line), log))
    return {
        "function": next((call[1] for call in map(CALL.match, context) if call), ""),
        "noted_lines": [int(note[1]) for note in map(NOTE.match, log) if note],
        "seen": PLACE.sub("", rationale),
        "context_lines": len(context),
    }
