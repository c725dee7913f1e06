"""Weigh the evidence on a failure, and name its cause."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from ...engine.judging.judge import Miss
from ...engine.judging.trial import Trial, subject_of
from ...model import Case, Check, Failure
from ..evidence.script import Gap, Script
from ..evidence.trace import make_probes
from ..evidence.watched_run import Cause, Evidence
from ..showing.hints import write_hint
from ..showing.shrinking import inputs_of, shrink, smallest_public
from ..showing.values import tell_run
from . import crashes, helpers, runs
from .classics import find_classic
from .known_mistakes import answers_alike, known_mistake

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
    runs.prints_collection,
    runs.miscount,
]


class Explainer:
    """Finds the causes of one submission's failures. It has no say in what they earn."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.data = trial, trial.files[trial.problem.script]
        self.accidents: dict[str, Cause] = {}  # By what hung, or by the crash's rationale
        self.traced: dict[tuple[int, str], bool] = {}  # By step and helper: was a cause found?

    @cached_property
    def script(self) -> Script:
        return Script(self.data, self.trial.problem)

    @cached_property
    def probes(self) -> dict[int, list[str]]:
        return make_probes(self.script)

    def explain(self, failure: Failure, check: Check, case: Case, step: int) -> Cause | None:
        """Return the cause of failure, which case shows in that step."""
        trial = self.trial
        miss = trial.miss(case)
        if not miss or failure.id == "knock_on" or len(self.data) > MOST_BYTES:
            return None
        if failure.id == "no_cs50":
            return NO_CS50
        if named := self.not_started(case, step):
            return named
        if known := known_mistake(trial, case, step):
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
                smaller = Evidence(self.trial, self.script, small, small_miss, self.probes)
                evidence = smaller if smaller.steps else evidence
        hint = write_hint(evidence, shown, check.hint if is_wrong else "")
        is_handed_on = evidence.stopped_at not in evidence.stack and not evidence.outcome.accident
        line = evidence.stopped_at if evidence.id == "crash" or is_handed_on else None
        return Cause(failure.id, "", hint, line, tell_run(evidence))

    def observe(self, case: Case, miss: Miss, is_followed: bool) -> Evidence:
        """Watch case. Of its calls, watch only the one that fails, unless that passes alone."""
        probes = self.probes if is_followed else {}
        calls = case.calls[: (miss.call or 0) + 1]
        alone = Evidence(self.trial, self.script, replace(case, calls=calls[-1:]), miss, probes)
        if calls[1:] and alone.again is None:
            return Evidence(self.trial, self.script, replace(case, calls=calls), miss, probes)
        return alone

    def not_started(self, case: Case, step: int) -> Cause | None:
        """Return the TODO of a case whose helper, or whose whole step, has nothing written."""
        gaps = [gap for gap in self.script.gaps if step in gap.todo.steps]
        gaps = [gap for gap in gaps if gap.function == subject_of(case)] or gaps
        lines = [self.untouched_line(gap, case, step) for gap in gaps]
        return Cause("not_started", "", "", lines[0]) if lines and all(lines) else None

    def untouched_line(self, gap: Gap, case: Case, step: int) -> int:
        """Return the line of a TODO that stands as it was, with no sign of its work elsewhere."""
        script, outcome = self.script, self.trial.outcome(case)
        is_silent = not (outcome.accident or outcome.status or any(outcome.exchanges[-1].said))
        if outcome.accident == "undefined":  # Unless it is written under another name
            is_silent = script.defined.keys() <= {"main", *script.called, *script.starter.defined}
        line = script.todo_line(gap)
        helper = subject_of(case) or gap.function  # One that no check calls shows only in main
        stub = script.stub_line(helper if helper in script.called else "main")
        if stub and (helper in script.called or is_silent):
            return line or stub
        if not line or line - 1 in script.written:
            return 0
        if script.is_fenced(gap):
            return line
        if not all(map(self.trial.failing_case, self.trial.problem.steps[step - 1].checks)):
            return 0
        own = {n for n in script.own if script.function_at(n) == gap.function}
        if not is_silent and gap.function != "main" and all(map(script.is_placeholder, own)):
            return line if own & self.trial.lines_run(case) else 0  # If it is still in use
        return line if is_silent else 0
