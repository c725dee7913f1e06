"""Weigh the evidence on a failure, and add its cause and what was seen to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from ...engine.judging.excerpts import legend
from ...engine.judging.judge import find_miss
from ...engine.judging.trial import Trial, subject_of
from ...engine.process.outcome import Outcome
from ...engine.shared.text import brief, visible
from ...model import Case, Check, Failure, Refusal, kind_of
from ..evidence.script import TOP, Gap, Script
from ..evidence.trace import make_probes
from ..evidence.watched_run import ENDLESS, Cause, Evidence, watch
from ..search.edit_search import EditSearch
from ..showing.differences import first_miscount
from ..showing.hints import tell_smallest, write_hint
from ..showing.shrinking import shrink, smallest_public
from . import crashes, folder, helpers, runs, syntax
from .classics import find_classics
from .known_mistakes import known_mistake

MOST_BYTES = 200_000  # A longer script is not read
NO_CS50 = Cause("no_cs50", "lack cs50", "Install it with: python -m pip install cs50")

# What the watched run shows for certain
FINDERS: list[Callable[[Evidence], Cause | None]] = [
    runs.main_never_runs,
    runs.main_runs_twice,
    runs.missing_function,
    runs.wrong_exit,
    runs.bad_presentation,
    runs.endless_loop,
    crashes.crash_cause,
    helpers.first_call_only,
    helpers.wrong_argument,
    helpers.wrong_return,
]


def with_cause(failure: Failure, cause: Cause) -> Failure:
    hint = "\n".join(visible(line)[:300] for line in cause.hint.split("\n"))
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
        self.shown: set[tuple[int, str]] = set()  # The steps and helpers that got a full account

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
            return replace(failure, id="knock_on", hint=hint)
        if unstarted := self.not_started(case, step):
            return unstarted
        if not failure.timed_out:
            return self.investigate(failure, check, case, step)

        # Each look at a program that hangs costs time, so look only once
        subject = self.trial.hung_in(case)
        if subject not in self.hangs:
            self.hangs[subject] = self.investigate(failure, check, case, step)
        fields = ("id", "summary", "hint", "line", "notes", "noted_lines")
        return self.placed(copied(self.hangs[subject], failure, *fields))

    def placed(self, failure: Failure) -> Failure:
        """Return an endless run's failure at its loop. Where it was stopped is down to chance."""
        what, semicolon, rest = (failure.seen or failure.rationale).partition(";")
        place = f" at line {failure.line} of {self.trial.problem.script}" if failure.line else ""
        return replace(failure, rationale=f"{what}{place}{semicolon}{rest}")

    def investigate(self, failure: Failure, check: Check, case: Case, step: int) -> Failure:
        """Return failure with its cause. A step's first one also shows what the program did."""
        trial, subject, first = self.trial, subject_of(case), self.trial.miss(case)
        is_plain = first is not None and first.failure.rationale == failure.rationale
        public, miss = smallest_public(trial, check.cases if is_plain else [], case)
        if is_plain:
            fields = ("rationale", "seen", "context", "expected", "actual")
            failure = copied(miss.failure, failure, *fields)
        known = list(filter(None, [known_mistake(trial, case, step)]))
        if earlier := self.search.known_for(case):
            causes = [*known, earlier]
            return self.with_causes(failure, causes, "\n".join(one.hint for one in causes))

        is_full = (step, subject) not in self.shown and not miss.slip
        is_first = all(subject != other for _, other in self.shown)
        public, smallest = self.alone(public), ""
        if is_full and is_first and failure.id != "undefined":
            small, small_miss = shrink(trial, public, miss)
            smallest = "" if small is public else tell_smallest(small, small_miss, public)
            public, miss = (public, miss) if public.quantities else (small, small_miss)
        evidence = Evidence(trial, self.script, public, miss, self.probes if is_full else {})
        if hidden := folder.hidden_module(evidence):
            return with_cause(failure, hidden)
        if waiting := self.waits_for(evidence):
            return replace(failure, id="knock_on", hint=waiting)
        if is_full:
            self.shown.add((step, subject))

        causes, asides = self.find_causes(evidence, step, is_full)
        hint = write_hint(evidence, known + causes, asides, smallest)
        is_handed_on = evidence.stopped_at not in evidence.stack and not evidence.outcome.accident
        if evidence.id == "crash" or is_handed_on:  # Given code gave up on the student's value
            failure = replace(failure, line=evidence.stopped_at)
        if evidence.parameter and miss.argument is not None:
            number, name = f"argument {miss.argument + 1}", f"its argument {evidence.parameter}"
            failure = replace(failure, rationale=failure.rationale.replace(number, name))
        failure = self.with_causes(failure, known + causes, hint)
        return self.placed(failure) if evidence.id in ENDLESS else failure

    def alone(self, case: Case) -> Case:
        """Return only the last of a case's calls, if that fails without the others too."""
        last = replace(case, calls=case.calls[-1:])
        if case.calls[1:] and find_miss(self.trial.problem, last, watch(self.trial, last)):
            return last
        return case

    def find_causes(
        self, evidence: Evidence, step: int, is_full: bool
    ) -> tuple[list[Cause], list[Cause]]:
        """Return the causes, the surest first, and classics that had no part in this run."""
        classics = [] if evidence.miss.slip else list(find_classics(evidence))
        causes = [*{one.id: one for one, had_part in reversed(classics) if had_part}.values()]
        named = {cause.id for cause in causes}
        asides = [one for one, _ in classics if one.id not in named and is_full][:1]
        if seen := next(filter(None, (find(evidence) for find in FINDERS)), None):
            led_there = {seen.line, *(source.line for source, _ in evidence.sources)}
            is_apart = evidence.id == "crash" and not any(one.line in led_there for one in causes)
            causes.insert(0 if is_apart else len(causes), seen)
        if evidence.id == "wrong_output" and not evidence.is_cut:
            causes += filter(None, [first_miscount(evidence.case.quantities, evidence.steps)])
        is_located = evidence.id in ENDLESS or any(
            one.line or one.id == "miscount" for one in causes
        )
        if is_full and not is_located and (edit := self.search.find_line(evidence, step)):
            causes.append(edit)
        return causes, asides

    def with_causes(self, failure: Failure, causes: list[Cause], hint: str) -> Failure:
        """Return failure under the first of causes, at the first line that any of them blames."""
        line = next((cause.line for cause in causes if cause.line), failure.line)
        first = next(iter(causes), Cause(failure.id, "", ""))
        failure = with_cause(failure, replace(first, hint=hint, line=line))
        if line is None:
            return failure
        note = brief(f"line {line}: {self.script.text(line)}")
        return replace(failure, notes=(note,), noted_lines=(line,))

    def refused_elsewhere(self, check: Check, good: Case) -> int | None:
        """Return the own line that refuses a good case, unless it refuses one of check's too."""

        def exit_line(case: Case) -> int | None:
            return next(iter(watch(self.trial, case).seen.get("stack", [])), None)

        line = exit_line(good)
        is_apart = line in self.script.own and line not in map(exit_line, check.cases)
        return line if is_apart else None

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

    def waits_for(self, evidence: Evidence) -> str:
        """Return what to say if the run shows that the fault lies in another step."""
        script, subject = self.script, subject_of(evidence.case)
        if kind_of(evidence.case) is Refusal or evidence.miss.slip:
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


def copied(source: Failure, failure: Failure, *fields: str) -> Failure:
    return replace(failure, **{name: getattr(source, name) for name in fields})


def with_legend(failure: Failure) -> Failure:
    return replace(failure, notes=(*failure.notes, *legend(failure.expected + failure.actual)))
