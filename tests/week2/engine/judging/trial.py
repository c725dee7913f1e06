"""Run a submission's cases on demand, each once."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from ...model import Case, Check, Problem, Refusal, Run, Typed, cases_of, kind_of, typed_lines
from ..process.outcome import Exchange, Outcome
from ..runner import Runner
from .judge import BADLY_PRESENTED, FAILURES, Miss, find_miss, with_command, worst
from .wording import Wording, is_worded

SHORT_SECONDS = 0.25
MOST_TIMEOUTS = 3
LOADING = "<loading>"  # The subject of calls that hang before the first helper is reached
PAUSED = Miss(BADLY_PRESENTED, slip="pause").amended(
    rationale="has the right answer, but then waits for Enter instead of ending"
)


def subject_of(case: Case) -> str:
    """Return the helper that case calls, or nothing for a run of the whole program."""
    return case.calls[0].function if case.calls else ""


class Trial:
    """A submission, and what it has done so far. Right answers stand in for mended helpers."""

    def __init__(
        self,
        problem: Problem,
        files: Mapping[str, bytes],
        runner: Runner,
        mended: Collection[str] = (),
    ) -> None:
        self.problem, self.runner, self.mended = problem, runner, mended
        self.files = {**files, **problem.supplies}
        self.outcomes: dict[int, Outcome] = {}
        self.misses: dict[int, Miss | None] = {}
        self.pauses: dict[int, Outcome] = {}  # The runs that waited for a last Enter
        self.hung: set[str] = set()
        self.slowest = 0.0
        self.wording: Wording | None = None

    def cases(self, *kinds: type[Case]) -> list[Case]:
        return [case for case in cases_of(self.problem) if kind_of(case) in kinds]

    def outcome(self, case: Case) -> Outcome:
        """Return what the submission does on case, which is one of the problem's own."""
        if id(case) not in self.outcomes:
            outcome = self.run(case)
            if outcome.accident == "waiting" and (ended := self.press_enter(case, outcome)):
                self.pauses[id(case)], outcome = outcome, ended
            self.outcomes[id(case)] = outcome
            if outcome.accident == "timeout":
                self.hung.add(self.hung_in(case))
            else:
                self.slowest = max(self.slowest, outcome.seconds)
        return self.outcomes[id(case)]

    def run(self, case: Case, *, watch: bool = False) -> Outcome:
        stand_ins = [call for call in case.helpers if call.function in self.mended]
        script, limit = self.problem.script, self.limit(case)
        return self.runner.run(
            script, self.files, case, timeout=limit, stand_ins=stand_ins, watch=watch
        )

    def press_enter(self, case: Case, paused: Outcome) -> Outcome | None:
        """Return a run without its last prompt, if it has answered and Enter then ends it."""
        *earlier, last = paused.exchanges[0].said
        if kind_of(case) not in (Run, Refusal) or len(earlier) != len(typed_lines(case.talk)):
            return None
        answer = last[: last.rfind("\n") + 1]
        if not (answer.strip() or case.writes):
            return None
        ended = self.run(replace(case, talk=[*case.talk, Typed("")]))
        if ended.accident or ended.status != case.status:
            return None
        farewell = ended.exchanges[0].said[-1]
        miss = find_miss(
            self.problem, case, replace(ended, exchanges=[Exchange([*earlier, answer])])
        )
        if farewell.strip() and miss and not miss.slip:  # The answer may have waited for that input
            return None
        return replace(ended, exchanges=[Exchange([*earlier, answer + farewell])])

    def until_hung(self, cases: list[Case]) -> Iterator[tuple[Case, Outcome]]:
        """Yield the outcome of each of cases, up to the third that times out."""
        timeouts = 0
        for case in cases:
            yield case, self.outcome(case)
            timeouts += self.outcome(case).accident == "timeout"
            if timeouts == MOST_TIMEOUTS:
                return

    def with_mended(self, helpers: Collection[str]) -> "Trial":
        """Return the trial in which helpers are right. What passes here is not run again."""
        other = Trial(self.problem, self.files, self.runner, helpers)
        other.hung, other.slowest = set(self.hung), self.slowest
        for case in cases_of(self.problem):
            is_affected = any(call.function in helpers for call in case.helpers)
            if id(case) in self.outcomes and not (is_affected and self.miss(case)):
                other.outcomes[id(case)] = self.outcome(case)
                if id(case) in self.pauses:
                    other.pauses[id(case)] = self.pauses[id(case)]
        return other

    def limit(self, case: Case) -> float:
        """Return the seconds for case. What has hung before gets less, to keep the wait short."""
        if self.has_hung_like(case) or (self.hung and not case.calls):  # A run uses the helpers
            return min(self.runner.timeout, self.runner.timeout / 8 + 2 * self.slowest)
        return self.runner.timeout

    @property
    def short_limit(self) -> float:
        """Return the seconds for a run that only serves to explain a failure."""
        return min(self.runner.timeout, SHORT_SECONDS + 2 * self.slowest)

    def is_quick(self, case: Case) -> bool:
        """Return whether the outcome of case can be had without waiting for a likely time-out."""
        return id(case) in self.outcomes or not self.has_hung_like(case)

    def has_hung_like(self, case: Case) -> bool:
        return subject_of(case) in self.hung or bool(case.calls and LOADING in self.hung)

    def hung_in(self, case: Case) -> str:
        is_loading = case.calls and len(self.outcome(case).exchanges) == 1
        return LOADING if is_loading else subject_of(case)

    def miss(self, case: Case) -> Miss | None:
        if id(case) not in self.misses:
            miss = find_miss(self.problem, case, self.outcome(case))
            if miss and miss.failure.id == "wrong_output" and self.has_own_words(case):
                was = miss.failure
                miss = replace(miss, failure=FAILURES["wording"], slip="wording")
                miss = miss.amended(context=was.context, expected=was.expected, actual=was.actual)
            if not miss and id(case) in self.pauses:
                miss = with_command(PAUSED, self.problem, case, self.pauses[id(case)])
            self.misses[id(case)] = miss
        return self.misses[id(case)]

    def has_own_words(self, case: Case) -> bool:
        """Return whether a run gives the right answer in words that the other runs explain."""
        if not is_worded(self.problem, case):
            return False
        if not self.wording:
            self.wording = Wording(self.problem, list(self.until_hung(self.cases(Run))))
        return self.wording.excuses(case, self.outcome(case))

    def takes_several_paths(self, cases: list[Case], apart: list[str]) -> bool:
        """Return whether the student's lines, but for those functions, run differently by input."""
        script = self.problem.script
        own = list(own_lines(self.files[script], self.problem.starter, apart))
        singles = [replace(case, calls=(call,)) for case in cases for call in case.calls] or cases
        if not own or self.hung:
            return False
        paths = set()
        for case in singles[:: len(singles) // 3 + 1] + singles[-1:]:
            limit = self.short_limit
            outcome = self.runner.run(script, self.files, case, timeout=limit, watch=True)
            counts = outcome.seen.get("counts", {})
            if counts and outcome.accident != "undefined":
                paths.add(tuple(counts.get(number, 0) for number in own))
        return len(paths) > 1

    def lines_run(self, case: Case) -> set[int]:
        return set(self.run(case, watch=True).seen.get("counts", ()))

    def is_faulty(self, helper: str) -> bool:
        return any(map(self.miss, self.helper_cases(helper)))

    def helper_cases(self, helper: str) -> list[Case]:
        return [case for case in cases_of(self.problem) if subject_of(case) == helper]

    def failing_case(self, check: Check) -> Case | None:
        """Return the first case with a wrong answer, or else the first that is badly presented."""
        miss = worst(map(self.miss, check.cases))
        return next(case for case in check.cases if self.miss(case) is miss) if miss else None


def own_lines(script: bytes, starter: str, apart: list[str]) -> Iterator[int]:
    """Yield the lines that the starter lacks, outside apart and the helpers that it gives whole.

    An earlier starter may word those otherwise, and that is no work of the student's.
    """
    functions = re.findall(rb"(?m)^def (\w+)(.*\n(?:[ )].*\n|\n)*)", starter.encode())
    given = {name for name, body in functions if b"# TODO" not in body} - {b"main"}
    given.update(name.encode() for name in apart)
    given_lines = set(starter.encode().splitlines())
    is_given = False
    for number, line in enumerate(script.splitlines(), start=1):
        if opening := re.match(rb"(?:def )?(\w+)", line):
            is_given = line.startswith(b"def ") and opening[1] in given
        if not is_given and line not in given_lines:
            yield number
