"""Decide what a failed check earns, from the marks of its calls and runs.

A topic is one helper's calls, or all whole runs, or all refusals. Marks count in full only where
the program does clearly better on their topic than a constant program and the starter do.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from ...model import Case, Check, Refusal, Run, cases_of, checks_of, kind_of
from .marks import NEARLY, Mark, Whole, mark_cases, mark_echo, takes_good_arguments
from .presentation import CREDIT
from .trial import Trial, subject_of
from .values import beyond, is_number, likeness

RULE = 4  # Stored with each grade. Raise it when a change here or in the judge moves scores.

CLEAR_LEAD = 0.25  # How far from the best constant towards all right a program is trusted in full
ATTEMPT = 0.1  # What a topic earns at least, if the answers are worked out from the input
IN_ORDER = 0.45  # What a topic earns if its numbers follow the right ones, as after one miscount
CHANCE_ORDER = 0.2  # The share of pairs that numbers picked blindly have in order
ELSEWHERE = 0.55  # What a helper's checks earn at least, if the runs that need it are all right
FEW_ANSWERS = 3  # Among so few, a program may as well guess
RUNS, REFUSALS = "", "<refusals>"
NAMES = {RUNS: "whole runs", REFUSALS: "runs with bad arguments"}

# The starter's marks on a topic, by the starter and the topic's cases
STARTERS: dict[tuple[str, str], list[Mark]] = {}


@dataclass(frozen=True)
class Credit:
    """A share of some points, and why it is earned."""

    share: float
    reason: str = ""
    is_settled: bool = False  # The check has no wrong answer


def topic_of(case: Case) -> str:
    return REFUSALS if kind_of(case) is Refusal else subject_of(case)


def tenths(points: float) -> float:
    return math.floor(points * 10 + 1e-6) / 10


def topic_share(worth: float) -> float:
    """Return what a topic deserves whose marks average worth: 30% for a half, 70% for 0.9."""
    return 0.6 * worth + 0.3 * worth**6


def check_share(worth: float) -> float:
    """Return what a failed check earns by itself: much only if nearly all of it is right."""
    return 0.8 * worth**8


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


class Marker:
    """Gives credit for what one submission does."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial

        # These take runs, so each waits until a failure calls for it, and is then kept
        self.marked = cache(lambda topic: mark_cases(trial, self.cases(topic)))
        self.with_mended = cache(lambda helpers: Marker(trial.with_mended(helpers)))
        self.trust = cache(self.find_trust)
        self.credits = cache(self.share_out)

    def cases(self, topic: str) -> list[Case]:
        return [case for case in cases_of(self.trial.problem) if topic_of(case) == topic]

    def marks(self, cases: list[Case]) -> list[Mark]:
        return [mark for case in cases for mark in self.marked(topic_of(case))[id(case)]]

    def credit(self, check: Check) -> Credit:
        return self.credits(topic_of(check.cases[0]))[id(check)]

    def share_out(self, topic: str) -> dict[int, Credit]:
        """Return the credit of each check on topic, by its id.

        Those with wrong answers are filled up alike until the topic has what it deserves, so that
        a fault costs no more for showing in many of them.
        """
        checks = checks_of(self.trial.problem)
        checks = [one for one in checks if one.cases and topic_of(one.cases[0]) == topic]
        credits = {id(check): self.own_credit(check) for check in checks}
        wrong = [check for check in checks if check.points and not credits[id(check)].is_settled]
        if not wrong:
            return credits

        points = sum(check.points for check in checks)
        earned = sum(check.points * credits[id(check)].share for check in checks) / points
        room = sum(check.points * (CREDIT - credits[id(check)].share) for check in wrong) / points
        worth = sum(check.points * average(self.marks(check.cases)) for check in checks) / points
        deserved = self.deserved(topic, worth, earned)
        lift = min(1, max(0, deserved.share - earned) / room)
        lifted = deserved.reason
        is_one_step = any(step.checks == checks for step in self.trial.problem.steps)
        if len(wrong) < len(checks) or not is_one_step:
            lifted += f", which is worth {tenths(deserved.share * points):g} of {points:g} points"
            lifted += f", shared by all checks of {NAMES.get(topic, topic)}"
        carried = 0.0  # What rounding to tenths of a point has cut off so far
        for check in wrong:
            own = credits[id(check)]
            exact = carried + check.points * (own.share + lift * (CREDIT - own.share))
            carried = exact - tenths(exact)
            share = min(CREDIT, tenths(exact) / check.points)
            credits[id(check)] = Credit(share, lifted if lift else own.reason)
        return credits

    def own_credit(self, check: Check) -> Credit:
        """Return what check earns by its own cases."""
        marks = self.marks(check.cases)
        if not any(mark.worth for mark in marks):  # Judging it might mean one more time-out
            return Credit(0)
        case = self.trial.failing_case(check)
        miss = self.trial.miss(case) if case else None
        if not (case and miss):
            return Credit(1, is_settled=True)
        topic = topic_of(case)
        if miss.slip and (miss.slip not in ("type", "wording") or self.varies(topic)):
            return Credit(miss.failure.credit, miss.failure.credit_reason, is_settled=True)
        worth = average(marks)
        whole = f'{"calls" if case.calls else "runs"} in "{check.description}"'
        return Credit(check_share(worth) * self.trust(topic), self.tell(marks, topic, whole))

    def deserved(self, topic: str, worth: float, earned: float) -> Credit:
        """Return the share of its points that a topic deserves, whose marks average worth."""
        marks = self.marks(self.cases(topic))
        share = topic_share(worth) * self.trust(topic)
        credits = [Credit(share, self.tell(marks, topic, NAMES.get(topic, f"calls of {topic}")))]
        if order := beyond(in_order(marks), CHANCE_ORDER):
            order = min(order, beyond(in_order(marks), in_order(self.starter_marks(topic))))
            reason = "the numbers go up and down with the right ones"
            credits.append(Credit(IN_ORDER * min(1, 2 * order), reason))
        if max(earned, share) < ATTEMPT and self.is_attempt(topic):
            credits.append(Credit(ATTEMPT, "an attempt earns 10%"))
        if earned < ELSEWHERE and topic not in (RUNS, REFUSALS):
            credits.append(self.shown_by_runs(topic))
        return max(credits, key=lambda credit: credit.share)

    def is_attempt(self, topic: str) -> bool:
        """Return whether the answers, or the lines that run, depend on the input."""
        marks = self.marks(self.cases(topic))
        answers = {repr(mark.due) for mark in marks if not isinstance(mark.due, Whole)}
        is_open = len(answers) > FEW_ANSWERS
        is_like_starter = marks == self.starter_marks(topic)
        if is_open and self.varies(topic) and not is_like_starter:
            return True

        # A function counts for the runs only if they test it again, with no right one to stand in
        cases, trial = self.cases(topic), self.trial
        helpers = sorted(set(map(subject_of, cases_of(trial.problem))) - {RUNS, topic})
        if topic != RUNS or not helpers or trial.hung:
            return trial.takes_several_paths(cases, apart=[])
        prints = any(trial.outcome(case).exchanges[0].said[-1].strip() for case in cases)
        is_retest = prints and not any(case.helpers for case in cases)
        if is_retest and any(trial.is_faulty(one) and self.is_attempt(one) for one in helpers):
            return True
        return not is_like_starter and trial.takes_several_paths(cases, apart=helpers)

    def shown_by_runs(self, helper: str) -> Credit:
        """Return what right runs earn for a helper, whose work may be done elsewhere."""
        marks = self.marks(self.runs_that_need(helper))
        # Only the answer tells of the helper, and not how the run presents it or ends
        answers = [(mark.due, mark.value == mark.due) for mark in marks]
        marks = [Mark(due, worth=is_right, is_right=is_right) for due, is_right in answers]
        if not any(mark.is_right for mark in marks):
            return Credit(0)
        share = ELSEWHERE * beyond(by_answer(marks), best_constant(marks)) ** 2 * self.trust(RUNS)
        return Credit(share, self.tell(marks, RUNS, f"whole runs that need {helper}"))

    def runs_that_need(self, helper: str) -> list[Case]:
        """Return the runs that name helper, or else all, if it is the only one or is missing."""
        runs = self.trial.cases(Run)
        if named := [run for run in runs if any(call.function == helper for call in run.helpers)]:
            return named
        is_only = {subject_of(case) for case in cases_of(self.trial.problem)} <= {helper, RUNS}
        is_missing = self.trial.outcome(self.cases(helper)[0]).accident == "undefined"
        return runs if is_only or is_missing else []

    def tell(self, marks: list[Mark], topic: str, name: str) -> str:
        """Say how many of marks are right, as in "3 of 4 runs are right", and if that counts."""
        right = sum(mark.is_right for mark in marks)
        partly = sum(mark.worth > 0 for mark in marks) - right
        first = right or partly
        told = f"{first} of {len(marks)} {name} {'is' if first == 1 else 'are'}"
        told += " right" if right else " partly right"
        if right and partly:
            told += f" and {partly} partly right"
        return told + (" (little better than guessing)" if self.trust(topic) < 1 else "")

    def varies(self, topic: str) -> bool:
        """Return whether the program gives several answers on topic, or one will do but None."""
        marks = self.marks(self.cases(topic))
        given = {mark.given for mark in marks if mark.given}
        has_one_answer = len({repr(mark.due) for mark in marks}) == 1
        return len(given) > 1 or (has_one_answer and repr(None) not in given)

    def find_trust(self, topic: str) -> float:
        """Return how far the marks on topic count, from 0 to 1."""
        cases = self.cases(topic)
        marks = self.marks(cases)
        if topic == REFUSALS:
            base = 0.0 if takes_good_arguments(self.trial) else 1.0
        else:
            base = best_constant(marks) if self.varies(topic) else 1.0
            base = max(base, by_answer(mark_echo(self.trial.problem, cases)))
        if beyond(by_answer(marks), base):
            base = max(base, by_answer(self.starter_marks(topic)))
        return min(1, beyond(by_answer(marks), base) / CLEAR_LEAD)

    def starter_marks(self, topic: str) -> list[Mark]:
        problem, cases = self.trial.problem, self.cases(topic)
        key = problem.starter, repr([cases, sorted(self.trial.mended)])
        if key not in STARTERS:
            files = {problem.script: problem.starter.encode()}
            starter = Trial(problem, files, self.trial.runner, self.trial.mended)
            STARTERS[key] = Marker(starter).marks(cases)
        return STARTERS[key]
