"""Weigh the evidence on a failure, and name its cause."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from ...engine.judging.judge import Miss
from ...engine.judging.trial import Trial, subject_of
from ...model import Case, Check, Failure
from ..evidence.script import Script
from ..evidence.watched_run import Cause, Evidence
from ..showing.hints import write_hint
from ..showing.shrinking import inputs_of, shrink, smallest_public
from ..showing.values import tell_run
from . import crashes, helpers, runs
from .classics import find_classic
from .known_mistakes import answers_alike, known_mistake
from .not_started import untouched_todo

MOST_BYTES = 200_000  # A longer script is not read
NO_CS50 = Cause("no_cs50", "lack cs50", "Install it with: python -m pip install cs50")

# What a watched run shows for certain. The first that finds a cause is told.
FINDERS: list[Callable[[Evidence], Cause | None]] = [
    runs.main_never_runs,
    runs.missing_function,
    runs.ignores_arguments,
    find_classic,
    runs.wrong_exit,
    runs.bad_presentation,
    runs.endless_loop,
    runs.extra_input,
    helpers.handed_wrong_value,
    crashes.crash_cause,
    helpers.first_call_only,
    helpers.rebinds_argument,
    helpers.wrong_return,
    runs.second_answer,
    runs.not_rounded,
    runs.miscount,
]


class Explainer:
    """Finds the causes of one submission's failures. It has no say in what they earn."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.data = trial, trial.files[trial.problem.script]
        self.accidents: dict[
            str, Cause
        ] = {}  # By what hung, or by the missing function's rationale
        self.traced: dict[tuple[int, str], bool] = {}  # By step and helper: was a cause found?
        self.answers: dict[int, tuple[str, str]] = {}  # See known_mistake

    @cached_property
    def script(self) -> Script:
        return Script(self.data, self.trial.problem)

    def explain(self, failure: Failure, check: Check, case: Case, step: int) -> Cause | None:
        """Return the cause of failure, which case shows in that step."""
        trial, miss = self.trial, self.trial.miss(case)
        if not miss or failure.id == "knock_on" or len(self.data) > MOST_BYTES:
            return None
        if failure.id == "no_cs50":
            return NO_CS50
        if line := untouched_todo(trial, self.script, case, step):
            return Cause("not_started", "", "", line)
        if known := known_mistake(trial, case, step, self.answers):
            if failure.timed_out or not answers_alike(trial, case):
                return known
            # Many mistakes give one answer to everything, so the run must show which this is
            seen = self.investigate(failure, replace(check, hint=known.hint), case, miss, step)
            return replace(seen, id=known.id, summary=known.summary, hint=seen.hint or known.hint)
        if not failure.timed_out and failure.id != "undefined":
            return self.investigate(failure, check, case, miss, step)

        # A second look at a function that hangs or is missing would show the same
        subject = trial.hung_in(case) if failure.timed_out else failure.rationale
        if subject not in self.accidents:
            self.accidents[subject] = self.investigate(failure, check, case, miss, step)
        return self.accidents[subject]

    def investigate(
        self, failure: Failure, check: Check, case: Case, miss: Miss, step: int
    ) -> Cause:
        """Return the cause, or else what the run shows. Only a step's first run is followed."""
        subject = subject_of(case)
        if self.traced.get((step, subject)) is False and failure.id == "wrong_value":
            return Cause(failure.id, "", check.hint)  # Another run would hardly show more
        is_followed = (step, subject) not in self.traced and not miss.slip
        is_first = all(subject != other for _, other in self.traced)
        evidence = self.observe(case, miss, is_followed or failure.id == "crash")
        cause = next(filter(None, (find(evidence) for find in FINDERS)), None)
        if is_followed:
            self.traced[step, subject] = cause is not None
        if cause:
            return replace(cause, account=tell_run(evidence))

        shown = evidence.case
        is_wrong = failure.id.startswith("wrong")
        if is_followed and is_wrong and not (case.quantities or case.files):
            small, small_miss = smallest_public(self.trial, check.cases, case)
            if is_first:
                small, small_miss = shrink(self.trial, small, small_miss)
            if inputs_of(small) != inputs_of(shown):
                smaller = Evidence(self.trial, self.script, small, small_miss, follow=True)
                evidence = smaller if smaller.steps else evidence
        hint = write_hint(evidence, shown, check.hint if is_wrong else "")
        return Cause(failure.id, "", hint, evidence.culprit, tell_run(evidence))

    def observe(self, case: Case, miss: Miss, follow: bool) -> Evidence:
        """Watch case. Of its calls, watch only the one that fails, unless that passes alone."""
        calls = case.calls[: (miss.call or 0) + 1]
        alone = Evidence(self.trial, self.script, replace(case, calls=calls[-1:]), miss, follow)
        if calls[1:] and alone.again is None:
            return Evidence(self.trial, self.script, replace(case, calls=calls), miss, follow)
        return alone
