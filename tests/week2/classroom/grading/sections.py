"""Sort the rosters that a folder was given into sections, each with its newest export."""

from collections.abc import Sequence

from ...engine.shared.text import words_of
from ...model import CannotCheck
from ..records import GivenRoster, Settings
from ..sheets.roster import Member, Roster, id_key
from ..sites.rosters import open_roster
from .index import Section, shares_word


def find_sections(settings: Settings) -> list[Section]:
    """Return the sections, first the one that was given last, and then the newest."""
    sections: list[Section] = []
    for place, export in reversed(list(enumerate(settings.rosters))):
        try:
            roster = open_given(export, settings.problems)
        except CannotCheck:
            if place == settings.current:
                raise
            continue  # Only an earlier version could read it
        later = next((one for one in sections if replaces(one.roster, roster)), None)
        if later:
            later.places.append(place)
            later.former += roster.members
        else:
            sections.append(Section(roster, export.file, [place]))
    sections.sort(key=lambda section: settings.current not in section.places)

    # Whoever is on two rosters belongs to the first
    listed: list[Member] = []
    for section in sections:
        moved = {member for member, _ in pair_up(section.roster.members, listed)}
        section.members = [one for one in section.roster.members if one not in moved]
        listed += section.members
    return sections


def open_given(given: GivenRoster, problems: Sequence[str]) -> Roster:
    try:
        return open_roster(given.file, problems, given.column)
    except CannotCheck:  # It may lack the column that was asked for with another export
        return open_roster(given.file, problems, None)


def replaces(later: Roster, earlier: Roster) -> bool:
    """Return whether later lists most of earlier's students, be it under mended ids or names."""
    names = {frozenset(words_of(member.name)) for member in later.members}
    shared = {one for one in earlier.members if frozenset(words_of(one.name)) in names}
    shared |= {one for one, _ in pair_up(earlier.members, later.members)}
    return 2 * len(shared) > len(earlier.members)


def pair_up(ours: Sequence[Member], theirs: Sequence[Member]) -> list[tuple[Member, Member]]:
    """Return the pairs that are one person. An id alone may be a row's number, and used again."""
    by_id = {id_key(member.id): member for member in theirs if member.id}
    pairs = [(one, by_id[id_key(one.id)]) for one in ours if id_key(one.id) in by_id]
    return [
        (one, other)
        for one, other in pairs
        if one.name == other.name or shares_word(one.name, other.name)
    ]
