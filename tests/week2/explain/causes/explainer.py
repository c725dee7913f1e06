"""Weigh the evidence on a failure, and name its cause."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from ...engine.judging.judge import Miss
from ...engine.judging.trial import Trial, subject_of
from ...model import Case, Check, Failure, Refusal, kind_of
from ..evidence.script import TOP, Gap, Script
from ..evidence.trace import make_probes
from ..evidence.watched_run import Cause, Evidence, watch
from ..showing.hints import write_hint
from ..showing.shrinking import inputs_of, shrink, smallest_public
from ..showing.values import tell_run
from . import crashes, folder, helpers, runs
from .classics import find_classic
from .known_mistakes import answers_alike, known_mistake

MOST_BYTES = 200_000  # A longer script is not read
NO_CS50 = Cause("no_cs50", "lack cs50", "Install it with: python -m pip install cs50")

# What a watched run shows for certain. The first that finds a cause is told.
FINDERS: list[Callable[[Evidence], Cause | None]] = [
    runs.main_never_runs,
    runs.main_runs_twice,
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
    helpers.wrong_argument,
    helpers.wrong_return,
    runs.second_answer,
    runs.not_rounded,
    runs.prints_collection,
    runs.miscount,
]


class Explainer:
    """Finds the causes of one submission's failures. It has no say in what they earn."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.accidents: dict[str, Cause] = {}  # By what hung, or by the crash's rationale
        self.traced: set[tuple[int, str]] = set()  # The steps and helpers that were followed

    @cached_property
    def script(self) -> Script:
        return Script(self.trial.files[self.trial.problem.script], self.trial.problem)

    @cached_property
    def probes(self) -> dict[int, list[str]]:
        return make_probes(self.script)

    @cached_property
    def untouched(self) -> list[tuple[Gap, int]]:
        """Return each TODO for which nothing is written, with its line."""
        lines = [(gap, self.script.untouched_line(gap)) for gap in self.script.gaps]
        return [(gap, line) for gap, line in lines if line]

    def explain(self, failure: Failure, check: Check, case: Case, step: int) -> Cause | None:
        """Return the cause of failure, which case shows in that step."""
        trial = self.trial
        miss = trial.miss(case)
        if miss is None or len(trial.files[trial.problem.script]) > MOST_BYTES:
            return None
        if failure.id == "no_cs50":
            return NO_CS50
        if failure.id == "knock_on":
            return None
        if named := self.not_started(case, step) or folder.hidden_module(trial, case, miss):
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
        is_followed = (step, subject) not in self.traced and not miss.slip
        is_first = all(subject != other for _, other in self.traced)
        evidence = self.observe(case, miss, is_followed or failure.id == "crash")
        if waiting := self.waits_for(evidence):
            return Cause("knock_on", "", waiting)
        if is_followed:
            self.traced.add((step, subject))
        if cause := next(filter(None, (find(evidence) for find in FINDERS)), None):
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
        untouched = {gap.todo.text: line for gap, line in self.untouched}
        lines = [untouched.get(gap.todo.text) or self.left(gap, case, step) for gap in gaps]
        if not lines or not all(lines):
            return None
        is_starter = len(self.untouched) == len(self.script.gaps)
        copy = folder.work_in_copy(self.trial, self.script) if is_starter else None
        return copy or Cause("not_started", "", "", lines[0])

    def left(self, gap: Gap, case: Case, step: int) -> int:
        """Return the line of a TODO that stands as it was, with no sign of its work elsewhere."""
        script, checks = self.script, self.trial.problem.steps[step - 1].checks
        line = script.todo_line(gap)
        function = subject_of(case) or script.part_of(gap)
        runs_elsewhere = function == "main" and any(self.trial.outcome(case).exchanges[0].said)
        if not runs_elsewhere and (stub := script.stub_line(function)):
            return line or stub
        if not line or gap.todo.steps[0] != step or not all(map(self.trial.failing_case, checks)):
            return 0
        own = [n for n in script.own if script.function_at(n) == gap.function]
        if own and all(
            map(script.is_placeholder, own)
        ):  # Its function is untouched. Is it still in use?
            ran = watch(self.trial, case).seen.get("counts", {})
            return line if any(n in ran for n in own) else 0
        outcome = self.trial.outcome(case)
        is_silent = not any(text for one in outcome.exchanges for text in one.said)
        is_first = gap is next(one for one in script.gaps if one.function == gap.function)
        has_work_above = case.calls and is_first  # Nothing else explains its function's own lines
        return 0 if has_work_above or outcome.accident or outcome.status or not is_silent else line

    def waits_for(self, evidence: Evidence) -> str:
        """Return what to say if the run shows that the fault lies in another step."""
        script, subject = self.script, subject_of(evidence.case)
        if kind_of(evidence.case) is Refusal or evidence.miss.slip or self.trial.mended:
            return ""
        for step, _ in evidence.sources:
            for gap, line in self.untouched:
                is_there = gap.function == script.function_at(step.line) and step.line >= line
                if is_there and script.code(step.line) in gap.placeholder and evidence.stack:
                    return f"This uses a value from the TODO on line {line}, which is not started."

        # With no other code of the student's in the run, only a faulty helper is left
        suspects = filter(evidence.is_suspect, evidence.counts)
        used = sorted(set(map(script.function_at, suspects)) - {TOP})
        if used and subject not in used and all(map(self.trial.helper_cases, used)):
            return f"This uses {' and '.join(used)}, whose own checks do not pass yet."
        return ""
