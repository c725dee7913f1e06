"""Sum up the marks of many calls or runs."""

import math
from collections import defaultdict
from statistics import fmean

from .marks import NEARLY, Mark
from .values import is_number, likeness

FEW_ANSWERS = 3  # Among so few, a program may as well guess


def average(marks: list[Mark]) -> float:
    """Return the mean worth. Of a yes or no, both count alike, however often each is due."""
    if all(isinstance(mark.due, bool) for mark in marks):
        return by_answer(marks)
    return fmean(mark.worth for mark in marks)


def by_answer(marks: list[Mark]) -> float:
    """Return the mean worth, where each answer that is due counts once."""
    worths = defaultdict(list)
    for mark in marks:
        worths[repr(mark.due)].append(mark.worth)
    return fmean(map(fmean, worths.values()))


def in_order(marks: list[Mark]) -> float:
    """Return how often, of two numbers that are due, the program keeps the higher one higher.

    An answer is given no benefit from its error, so that a right one always does at least as well.
    A wrong 0, or a number of the wrong sign, is in order with no other.
    """
    spans = []
    for mark in marks[:200]:
        if is_number(mark.due):
            ends = [-math.inf, math.inf]
            if is_number(mark.value) and (mark.is_right or mark.value * mark.due > 0):
                ends = [mark.due, mark.value]
            spans.append((mark.due, min(ends), max(ends)))
    if len({due for due, _, _ in spans}) <= FEW_ANSWERS:
        return 0
    pairs = [(low, high) for low in spans for high in spans if low[0] < high[0]]
    return fmean(low[2] < high[1] for low, high in pairs)


def best_constant(marks: list[Mark]) -> float:
    """Return by_answer for a program that always gives the best of the answers that are due."""
    dues = list({repr(mark.due): mark.due for mark in marks}.values())
    return max(
        fmean(1 if due is guess else NEARLY * likeness(due, guess) for due in dues)
        for guess in dues[:: len(dues) // 4 + 1]
    )


def tell(marks: list[Mark], name: str) -> str:
    """Say how many of marks are right, and how many in part, as in "3 of 4 runs are right"."""
    right = sum(mark.is_right for mark in marks)
    partly = sum(mark.worth > 0 for mark in marks) - right
    first = right or partly
    told = f"{first} of {len(marks)} {name} {'is' if first == 1 else 'are'}"
    if not right:
        return f"{told} partly right"
    return f"{told} right" + (f" and {partly} partly right" if partly else "")
