"""Give the work of a Moodle group to its members, whom only the worksheet knows."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..records import Person
from ..sheets.roster import Member, id_key
from ..sheets.tables import heading
from .index import DROPPED, Section, Sender, Student, shares_name


def form_groups(
    sections: Sequence[Section], senders: Sequence[Sender], homes: Mapping[int, Section]
) -> list[Student]:
    """Return a student for each group with work, and one for each other member of a section."""
    section_of = {member: section for section in sections for member in section.members}
    by_group: dict[str, list[Member]] = defaultdict(list)
    for member in section_of:
        for key in {heading(member.group), heading(html.unescape(member.group))} - {""}:
            by_group[key].append(member)
    by_id = {id_key(member.id): member for member in section_of}

    sites = {section.roster.site for section in sections}
    claims: dict[Member, list[Sender]] = defaultdict(list)
    copies: dict[Sender, Member] = {}  # Some downloads have the work once for each member
    unclear: set[Sender] = set()
    for sender in (one for one in senders if one.person.site in sites):
        person = sender.person
        holder = by_id.get(id_key(person.id))
        if holder and is_copy_for(holder, person):
            copies[sender] = holder
            members = [one for one in by_group[heading(holder.group)] if one.group == holder.group]
            own = {section_of[holder]}
        else:
            alike = by_group.get(heading(person.name), [])
            members = [one for one in alike if cleaned(one.group) == cleaned(person.name)] or alike
            own = sender.sections(homes)

        # Each section may have its own Team 1
        members = [one for one in members if section_of[one].roster.site == person.site]
        members = [one for one in members if section_of[one] in own] or members
        if len({(section_of[member], member.group) for member in members}) > 1:
            unclear.add(sender)
        for member in members:
            claims[member].append(sender)

    students: dict[object, Student] = {}
    for member, section in section_of.items():
        found = [sender for sender in claims[member] if sender not in unclear] or claims[member]
        if held := [sender for sender in found if sender in copies]:
            holder = member if member in map(copies.get, held) else copies[held[0]]
            found = [sender for sender in held if copies[sender] is holder]
        elif len({sender.person.id for sender in found}) != 1 or unclear.intersection(found):
            students[member] = Student([member], doubts=found, section=section)
            continue
        students.setdefault(found[0], Student(senders=found, section=section)).members.append(
            member
        )
    return list(students.values())


def share_emailed_work(students: Sequence[Student]) -> None:
    """Let work that a member sent apart count for those of the group who have rows of their own.

    If the site has no work of theirs, the group may only be that of all who are in none.
    """
    mates: dict[object, list[Student]] = defaultdict(list)
    for student in students:
        if len(student.members) == 1 and student.members[0].group:
            mates[student.section, student.members[0].group].append(student)
    for group in mates.values():
        emailed = {one: [own for own in one.senders if not own.person.site] for one in group}
        for student in (one for one in group if not emailed[one]):
            for sender in (sender for own in emailed.values() for sender in own):
                if student.senders:
                    student.senders.append(replace(sender, person=student.senders[0].person))
                else:
                    student.doubts.append(sender)


def is_copy_for(member: Member, person: Person) -> bool:
    """Return whether person is Group-Full Name, for this member and their group."""
    group = heading(html.unescape(member.group))
    starts = [heading(person.name[: dash.end()]) for dash in re.finditer("-", person.name)]
    return bool(group) and group in starts and shares_name(person, member)


def cleaned(group: str) -> list[str]:
    return DROPPED.sub("", html.unescape(group)).replace("_", " ").split()
