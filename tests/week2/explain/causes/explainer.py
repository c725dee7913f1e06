"""Weigh the evidence on a failure, and add its cause and what was seen to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from ...engine.judging.excerpts import legend
from ...engine.judging.judge import Miss
from ...engine.judging.trial import Trial, subject_of
from ...engine.runner import Outcome
from ...engine.shared.text import brief, visible
from ...model import Case, Check, Failure, Refusal, kind_of
from ..evidence.observations import with_observations
from ..evidence.script import Gap, Script
from ..evidence.watched_run import Cause, Evidence
from ..search.edit_search import EditSearch, Repair
from . import crashes, folder, helpers, runs, syntax
from .known_mistakes import known_mistake

MOST_BYTES = 200_000  # A longer script is not read
NO_CS50 = Cause("no_cs50", "lack cs50", "Install it with: python -m pip install cs50")

Finder = Callable[[Evidence], Cause | None]

# What settles a cause on its own, and what is said only if no experiment finds the faulty line
CERTAIN: list[Finder] = [
    runs.main_never_runs,
    runs.main_runs_twice,
    runs.missing_function,
    crashes.name_cause,
    helpers.first_call_only,
    helpers.wrong_argument,
    runs.wrong_exit,
]
SYMPTOMS: list[Finder] = [
    helpers.wrong_type,
    runs.bad_presentation,
    crashes.crash_cause,
    runs.endless_loop,
    runs.asks_again,
    runs.asks_before_refusing,
    helpers.unfilled_argument,
    helpers.answer_not_returned,
    helpers.one_character,
]
# The symptoms that point at the faulty line already
LOCATED = {
    "extra_output",
    "prompt_wording",
    "no_return",
    "prints_for_return",
    "color_for_number",
    "changes_string",
    "character_arithmetic",
    "argument_count",
    "missing_argument",
    "wrong_parameters",
}


def first_cause(finders: list[Finder], evidence: Evidence) -> Cause | None:
    return next(filter(None, (find(evidence) for find in finders)), None)


def with_cause(failure: Failure, cause: Cause) -> Failure:
    hint = visible(cause.hint)[:500]
    return replace(failure, id=cause.id, summary=cause.summary, hint=hint, line=cause.line)


def explain_syntax(failure: Failure, outcome: Outcome, script: str, data: bytes) -> Failure:
    """Return the failure of a script that does not compile, with its line and its cause."""
    cause = syntax.encoding_cause(data)
    if cause is None and outcome.where and outcome.where[0] == script:
        line = outcome.where[1]
        text = b"".join(data.splitlines()[line - 1 : line]).decode("utf-8-sig", "replace").strip()
        failure = replace(
            failure, line=line, notes=(f"line {line}: {brief(text)}",), noted_lines=(line,)
        )
        cause = syntax.syntax_cause(text, line, outcome.message)
    return with_cause(failure, cause) if cause else failure


class Explainer:
    """Explains the failures of one submission."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.search = EditSearch(trial)
        self.hangs: dict[str, Failure] = {}
        self.repairs: list[Repair] = []

    @cached_property
    def script(self) -> Script:
        return Script(self.trial.files[self.trial.problem.script], self.trial.problem)

    @cached_property
    def untouched(self) -> list[tuple[Gap, int]]:
        """Return each TODO for which nothing is written, with its line."""
        lines = [(gap, self.script.untouched_line(gap)) for gap in self.script.gaps]
        return [(gap, line) for gap, line in lines if line]

    def explain(self, failure: Failure, check: Check, case: Case, step: int) -> Failure:
        """Return failure, which case shows in that step, with all that is known of it."""
        miss = self.trial.miss(case)
        if miss is None or len(self.trial.files[self.trial.problem.script]) > MOST_BYTES:
            return failure
        if failure.id == "no_cs50":
            return with_cause(failure, NO_CS50)
        if failure.id == "knock_on":
            return failure
        if failure.id == "refuses_all" and (line := self.refused_elsewhere(check, case)):
            hint = f"It is line {line} that refuses them, not the line that this check is about."
            return replace(failure, id="knock_on", hint=hint, line=line)
        if failure.timed_out:  # Each look at a program that hangs costs time, so look only once
            subject = self.trial.hung_in(case)
            if subject not in self.hangs:
                self.hangs[subject] = self.investigate(failure, case, miss, step)
            first = self.hangs[subject]
            return replace(
                failure,
                id=first.id,
                summary=first.summary,
                hint=first.hint,
                line=first.line,
                notes=first.notes,
                noted_lines=first.noted_lines,
            )
        return self.investigate(failure, case, miss, step)

    def investigate(self, failure: Failure, case: Case, miss: Miss, step: int) -> Failure:
        evidence = Evidence(self.trial, self.script, case, miss, step)
        if cause := folder.hidden_module(evidence):
            return with_cause(failure, cause)
        if unstarted := self.not_started(case, step):
            return unstarted
        if waiting := self.waits_for_helper(evidence):
            return replace(failure, id="knock_on", hint=waiting)

        cause = self.find_cause(evidence)
        if cause is None and (waiting := self.waits_for_step(evidence)):
            return replace(failure, id="knock_on", hint=waiting)
        cause = cause or first_cause(SYMPTOMS, evidence)
        failure = with_cause(failure, cause) if cause else failure
        return with_observations(failure, evidence)

    def refused_elsewhere(self, check: Check, good: Case) -> int | None:
        """Return the line that refuses a good case, unless it refuses one of check's own too."""

        def exit_line(case: Case) -> int | None:
            trial = self.trial
            outcome = trial.runner.run(trial.problem.script, trial.files, case, watch=True)
            return next((line for _, line, _ in outcome.seen.get("stack", [])), None)

        line = exit_line(good)
        return None if line in map(exit_line, check.cases) else line

    def not_started(self, case: Case, step: int) -> Failure | None:
        """Return the failure of a case whose helper, or whose whole step, is still a TODO."""
        due = [gap for gap in self.script.gaps if step in gap.todo.steps]
        due = [gap for gap in due if gap.function == subject_of(case)] or due
        lines = [line for gap, line in self.untouched if gap in due]
        if not due or len(lines) < len(due):
            return None
        failure = Failure(
            f"not started: see the TODO on line {lines[0]}", id="not_started", line=lines[0]
        )
        is_starter = len(self.untouched) == len(self.script.gaps)
        cause = folder.work_in_copy(self.trial, self.script) if is_starter else None
        return with_cause(failure, cause) if cause else failure

    def waits_for_helper(self, evidence: Evidence) -> str:
        """Return what to say if the case had used another helper, a faulty one, when it failed."""
        if kind_of(evidence.case) is Refusal:
            return ""
        used = dict.fromkeys(map(self.script.function_at, sorted(evidence.ran_before)))
        for function in used:
            if function == subject_of(evidence.case) or not evidence.trial.helper_cases(function):
                continue
            if not evidence.is_cleared(function):
                return f"This uses {function}, which does not pass its own checks yet."
        return ""

    def waits_for_step(self, evidence: Evidence) -> str:
        if kind_of(evidence.case) is Refusal:
            return ""
        for gap, line in self.untouched:
            if gap.placeholder in ([], ["pass"]):
                continue
            below = [number for number in self.script.code_lines if number >= line]
            if below and below[0] in evidence.ran_before:
                return f"This runs through the TODO on line {line}, which is not started."
        return ""

    def does_nothing_yet(self, evidence: Evidence) -> bool:
        """Return whether a run ends in silence at a bare TODO. No written line is to blame then."""
        outcome = self.trial.outcome(evidence.case)
        has_spoken = any(any(exchange.said) for exchange in outcome.exchanges)
        is_idle = not (evidence.case.calls or has_spoken or outcome.status or outcome.accident)
        return is_idle and self.script.has_bare_todo(evidence.step)

    def find_cause(self, evidence: Evidence) -> Cause | None:
        """Return the surest cause. A known mistake or a symptom says what, and a repair where."""
        for earlier in self.repairs:
            if self.search.mends(earlier.program, evidence.case):
                return earlier.cause
        known = known_mistake(evidence)
        if certain := first_cause(CERTAIN, evidence):
            return joined(known, certain)

        symptom = first_cause(SYMPTOMS, evidence)
        if repair := self.search.find_classic(evidence):
            cause = joined(known, repair.cause)
        elif symptom and symptom.line and symptom.id in LOCATED:
            return joined(known, symptom)
        elif self.does_nothing_yet(evidence):
            return known
        elif repair := self.search.find_line(evidence, is_named=bool(known or symptom)):
            cause = joined(known or symptom, repair.cause)
        elif known and symptom:
            return joined(known, symptom)
        else:
            return known
        self.repairs.append(Repair(cause, repair.program))
        return cause


def joined(what: Cause | None, where: Cause) -> Cause:
    return replace(what, hint=f"{what.hint} {where.hint}", line=where.line) if what else where


def with_legend(failure: Failure) -> Failure:
    return replace(failure, notes=(*failure.notes, *legend(failure.expected + failure.actual)))
