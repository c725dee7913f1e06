"""Decide which of a student's hand-ins counts for one problem."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from ..records import Choice, HandIn


class Finding(NamedTuple):
    """What a hand-in has for the problem, before anything is run."""

    is_gradable: bool
    is_clear: bool  # A file that looks like nothing may well be a helper, or for another problem
    left_out: bool
    digest: str
    notes: Sequence[str]
    choices: Sequence[Choice]  # Those that make it count for the problem


Findings = Mapping[HandIn, Finding]


def choose(
    found: Findings, latest: Callable[[Findings], HandIn], is_in_set: bool, given: Collection[int]
) -> tuple[HandIn, list[str], bool]:
    """Return the one that counts, a note on the others, and whether it beats given work.

    One with nothing to grade displaces none that has, nor does one that is unclear a clear one.
    """
    meant = {one: own for one, own in found.items() if not own.left_out}
    gradable = {one: own for one, own in meant.items() if own.is_gradable}
    best = {one: own for one, own in gradable.items() if own.is_clear} or gradable
    counted = latest(best or meant or found)

    notes = []
    attempts = found
    if is_in_set:
        attempts = {one: own for one, own in meant.items() if one in best or not own.is_gradable}
    if best and (last := latest(attempts)) not in best:
        lack = "; ".join(found[last].notes)
        notes.append(f"an earlier attempt counts, as the latest has nothing to grade ({lack})")
    versions = {(one.time, own.digest) for one, own in attempts.items() if not one.results}
    if len(versions) > 1 and not notes:
        notes.append(f"one of {len(versions)} attempts")

    offered = {own.digest for one, own in best.items() if one.number in given}
    return counted, notes, bool(offered) and found[counted].digest not in offered


def find_latest(found: Findings, past: Collection[HandIn] = ()) -> HandIn:
    """Return the last hand-in that the teacher chose, or that was new when it arrived.

    Those in past never were, as they are no newer than the first.
    """

    def is_new(hand_in: HandIn, earlier: HandIn) -> bool:
        has_clock = hand_in.time and earlier.time and hand_in.person.site == earlier.person.site
        if has_clock and hand_in.time != earlier.time:
            return hand_in.time > earlier.time
        return found[hand_in].digest != found[earlier].digest

    events = {(one.number, 0): one for one in found}
    events |= {(choice.after, choice.turn): one for one in found for choice in found[one].choices}
    seen: list[HandIn] = []
    for (_, is_choice), hand_in in sorted(events.items()):
        same_site = [one for one in seen if one.person.site == hand_in.person.site]
        timed = [one for one in same_site if one.time and hand_in.time]
        has_new_work = all(is_new(hand_in, earlier) for earlier in timed or seen)
        if is_choice or (has_new_work and hand_in not in past):
            counts = hand_in
        seen.append(hand_in)
    return counts
