"""Take a submission through an assignment's checks, and decide what each one earns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...model import Case, Check, Failure, Opening, Refusal, Run, Verdict, kind_of, typed_lines
from .credit import Credit, Marker
from .judge import find_miss
from .presentation import last_words, split_talk
from .trial import LOADING, MOST_TIMEOUTS, Trial, subject_of

SKIPPED = Failure("skipped after three time-outs in a row", id="skipped")

# A check's failure, if any, after the trial and the case that show it
Finding = tuple[Trial, Case | None, Failure | None]


@dataclass(frozen=True)
class Result:
    """A verdict, and the case that shows why it failed, in the trial that shows it."""

    verdict: Verdict
    trial: Trial
    case: Case | None = None
    step: int = 0


def numbered_checks(trial: Trial, only: int | None) -> Iterator[tuple[int, str, Check]]:
    """Yield each check, or each of one step, with its step's number and heading."""
    for number, step in enumerate(trial.problem.steps, start=1):
        if only in (None, number):
            for check in step.checks:
                yield number, f"{number}. {step.title}", check


def score(trial: Trial, only: int | None = None) -> Iterator[Result]:
    """Yield the result of each check. Time-outs in a row skip the checks that would hang too."""
    timeouts: Counter[str] = Counter()
    blockers: dict[str, str] = {}
    marker = Marker(trial)
    for number, title, check in numbered_checks(trial, only):
        subject = subject_of(check.cases[0]) if check.cases else ""
        if blocker := blockers.get(subject) or (subject and blockers.get(LOADING)):
            yield Result(Verdict(check, title, SKIPPED, blocker), trial, step=number)
            continue

        shown, case, failure = judge_check(marker, check, number)
        if case and failure and failure.timed_out:
            place = shown.hung_in(case)
            timeouts[place] += 1
            if timeouts[place] == MOST_TIMEOUTS:
                blockers[place] = check.name
                notice = "after three time-outs in a row, checks like this one are skipped"
                rationale, seen = f"{failure.rationale}; {notice}", f"{failure.seen}; {notice}"
                failure = replace(failure, rationale=rationale, seen=seen)
        else:
            timeouts[subject] = 0
        yield Result(Verdict(check, title, failure), shown, case, number)


def judge_check(marker: Marker, check: Check, number: int) -> Finding:
    trial = marker.trial
    case = trial.failing_case(check)
    miss = trial.miss(case) if case else None
    if not miss or miss.failure.credit:
        finding = refused_though_good(trial, check) or answered_alike(trial, check)
        if finding:
            return finding
    if not (case and miss):
        return trial, None, None
    failure = credited(miss.failure, marker.credit(check))
    return follow_through(marker, check, number, case, failure)


def credited(failure: Failure, credit: Credit) -> Failure:
    reason = credit.reason if credit.share else ""
    return replace(failure, credit=credit.share, credit_reason=reason)


def refused_though_good(trial: Trial, check: Check) -> Finding | None:
    """Return why the refusals of check do not count, if good arguments are refused alike.

    If other lines refuse those, the fault is charged at the checks of those lines.
    """
    if any(kind_of(case) is not Refusal for case in check.cases):
        return None

    def is_refused(case: Case) -> bool:
        outcome = trial.outcome(case)
        has_read = len(outcome.exchanges[0].said) > 1
        is_like_refusal = any(outcome.status == bad.status for bad in check.cases)
        return is_like_refusal and not outcome.accident and not has_read

    good = trial.cases(Run, Opening)
    if not good or not all(map(is_refused, good)):
        return None
    if trial.lines_run(good[0]) not in map(trial.lines_run, check.cases):
        return None
    rationale = "stops for good arguments too, so stopping for bad ones does not count"
    return shown_by(trial, good[0], rationale, "refuses_all")


def answered_alike(trial: Trial, check: Check) -> Finding | None:
    """Return why check does not count, if its one answer is given whatever the input."""
    answers = {last_words(case.talk) for case in check.cases}
    if len(answers) != 1 or any(kind_of(case) is not Run for case in check.cases):
        return None
    ending = split_talk(check.cases[0].talk)[-1]

    def gives_this_answer(case: Case) -> bool:
        opening = case.talk[: len(case.talk) - len(split_talk(case.talk)[-1])]
        twin = replace(case, talk=[*opening, *ending])
        miss = find_miss(trial.problem, twin, trial.outcome(case))
        own = trial.miss(case)
        return bool(own and not own.slip) and (not miss or miss.failure.credit > 0)

    inputs = [input_of(case) for case in check.cases]
    others = [one for one in trial.cases(Run) if last_words(one.talk) not in answers]
    others = [one for one in others if input_of(one) not in inputs]
    if not others or not all(map(gives_this_answer, others)):
        return None
    rationale = "gives this same answer for every input, so it does not count"
    return shown_by(trial, others[0], rationale, "constant_answer")


def input_of(case: Case) -> object:
    return case.args, typed_lines(case.talk), case.files


def shown_by(trial: Trial, case: Case, rationale: str, kind: str) -> Finding | None:
    miss = trial.miss(case)
    if not miss:
        return None
    failure = replace(miss.failure, rationale=rationale, seen="", id=kind)
    return trial, case, credited(failure, Credit(0))


def follow_through(
    marker: Marker, check: Check, number: int, case: Case, failure: Failure
) -> Finding:
    """Return what is left of failure, in that step, if faulty helpers give the right answers.

    Their own checks charge their faults. If those are all in later steps, this check passes.
    """
    trial = marker.trial
    used = sorted({call.function for case in check.cases for call in case.helpers})
    so_far = [one for step in trial.problem.steps[:number] for one in step.checks]
    earlier = {subject_of(case) for one in so_far for case in one.cases}
    faulty = [one for one in used if needs_stand_in(trial, one, is_later=one not in earlier)]
    if not faulty:
        return trial, case, failure

    mended = marker.with_mended(frozenset(faulty))
    still_failing = mended.trial.failing_case(check)
    left = mended.trial.miss(still_failing) if still_failing else None
    if not left and earlier.isdisjoint(faulty):
        return trial, None, None
    mending = f"with a right {' and '.join(faulty)}"
    credit = mended.credit(check) if left else Credit(1, "these checks pass")
    credit = Credit(credit.share, f"{mending}, {credit.reason}")
    if failure.credit >= credit.share:
        credit = Credit(failure.credit, failure.credit_reason)

    if not (still_failing and left):
        culprits = " and ".join(f'{one} (see "{first_failed(trial, one)}")' for one in faulty)
        rationale = f"fails only because of {culprits}"
        failure = Failure(rationale, context=failure.context, id="knock_on")
        return trial, case, credited(failure, credit)

    # What is still wrong costs the points. Show the student's own run, if that is wrong alike.
    own = trial.miss(still_failing)
    if own and (own.failure.rationale, own.got) == (left.failure.rationale, left.got):
        shown = trial if earlier.issuperset(faulty) else mended.trial
        return shown, still_failing, credited(own.failure, credit)
    context = (*left.failure.context, f"tried {mending}, so the fault is elsewhere")
    return mended.trial, still_failing, credited(replace(left.failure, context=context), credit)


def first_failed(trial: Trial, helper: str) -> str:
    """Return the description of the first check that a faulty helper fails."""
    return next(
        check.description
        for _, _, check in numbered_checks(trial, None)
        if any(subject_of(case) == helper and trial.miss(case) for case in check.cases)
    )


def needs_stand_in(trial: Trial, helper: str, is_later: bool) -> bool:
    """Return whether helper fails a check of its own, and yet tells some of its calls apart.

    In a later step than the one that uses it, failing is enough: it need not be started yet.
    """
    is_faulty = LOADING not in trial.hung and trial.is_faulty(helper)
    if not is_faulty or LOADING in trial.hung:  # A script that hangs on loading shows no helper
        return False
    results = {
        repr((exchange.value, exchange.said, call.fills and exchange.args[call.fills[0]]))
        for case in trial.helper_cases(helper)
        for call, exchange in zip(case.calls, trial.outcome(case).exchanges[1:], strict=False)
        if exchange.returned
    }
    return is_later or len(results) > 1
