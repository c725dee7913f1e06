"""Decide which of a student's hand-ins counts."""

from collections.abc import Collection, Mapping, Sequence

from ..records import Choice, HandIn, Verb


def withdrawn(choices: Sequence[Choice]) -> set[int]:
    """Return the numbers of the hand-ins that the teacher has taken back."""
    last_word = {choice.hand_in: choice.verb for choice in choices}
    return {number for number, verb in last_word.items() if verb == Verb.WITHDRAWN}


def list_events(hand_ins: Sequence[HandIn], choices: Sequence[Choice]) -> list[tuple[HandIn, bool]]:
    """Return each arrival and each choice, in the order of time, and whether it is a choice."""
    by_number = {hand_in.number: hand_in for hand_in in hand_ins}
    events = [(hand_in.number, False, hand_in) for hand_in in hand_ins]
    for choice in choices:
        if choice.verb in (Verb.CHOSEN, Verb.ORDERED) and choice.hand_in in by_number:
            events.append((choice.after, True, by_number[choice.hand_in]))
    events.sort(key=lambda event: event[:2])
    return [(hand_in, is_choice) for _, is_choice, hand_in in events]


def which_counts(
    works: Mapping[HandIn, str], choices: Sequence[Choice], past: Collection[HandIn] = ()
) -> HandIn:
    """Return the hand-in that counts, given a digest of the work that each has for one problem.

    That is the last that the teacher chose, or that was new when it arrived. Those in past
    never were, as they are no newer than the first.
    """

    def is_new(hand_in: HandIn, earlier: HandIn) -> bool:
        if hand_in in past:
            return False
        has_clock = hand_in.time and earlier.time and hand_in.person.site == earlier.person.site
        if has_clock and hand_in.time != earlier.time:
            return hand_in.time > earlier.time
        return works[hand_in] != works[earlier]

    seen: list[HandIn] = []
    for hand_in, is_choice in list_events(list(works), choices):
        same_site = [one for one in seen if one.person.site == hand_in.person.site]
        timed = [one for one in same_site if one.time and hand_in.time]
        if is_choice or all(is_new(hand_in, earlier) for earlier in timed or seen):
            counts = hand_in
        seen.append(hand_in)
    return counts
