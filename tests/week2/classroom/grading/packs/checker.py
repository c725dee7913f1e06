"""Grade with a pack: check50 gives the verdicts, and all else is as for any assignment."""

import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ....catalog import Assignment, Pack
from ....engine.finding.search import Candidate, Work
from ....engine.judging.excerpts import contrast_texts
from ....engine.runner import Runner, turns
from ....engine.shared.text import brief
from ....model import CannotCheck, Check, Failure, Verdict, checks_of
from ...intake.pack_search import take_files
from ...records import NOT_CHECKED, Imports, Result
from ...sites.names import with_portable_names
from ..checker import Checker, Files, Unfit
from ..imports import module_names, read_imports
from .probes import Needs, is_busy
from .running import Check50

# A run's time, in units of --timeout: check50's own minute for one check, and more for each
FIRST_TIMEOUTS, TIMEOUTS_PER_CHECK = 30, 5
LOG_LINES = 12

# What CS50's courses have students install. Their packs do not declare these.
COURSE_MODULES = """
    PIL cowsay cs50 emoji flask flask_session fpdf inflect pyfiglet pytest requests tabulate
    validator_collection validators
"""
ESCAPE_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


@dataclass
class PackChecker(Checker):
    assignment: Pack
    servers: dict[Runner, Check50] = field(default_factory=dict)

    @property
    def secrets(self) -> list[Path]:
        return []  # The program runs with check50's rights, and check50 must read the pack

    def close(self) -> None:
        while self.servers:
            self.servers.popitem()[1].close()

    def gather(self, candidate: Candidate) -> dict[str, bytes]:
        return take_files(candidate.folder, self.assignment)

    def to_show(self, files: Files) -> Files:
        return with_portable_names(files)

    @cached_property
    def needs(self) -> Needs:
        return Needs(self.assignment)

    @cached_property
    def expected_modules(self) -> set[str]:
        return self.needs.modules | set(COURSE_MODULES.split())

    def imports_of(self, files: Files, beside: Collection[str] = ()) -> Imports:
        pack, text = self.assignment, self.needs.text
        named = [path for path in files if pack.asks_for(path) or Path(path).name in text]
        own = module_names([*files, *beside, *pack.file_names])
        own |= module_names(os.listdir(pack.folder))
        return read_imports(files, [path for path in named if path.endswith(".py")], own)

    def judge(self, work: Work, check: Callable[[Files], list[Verdict]]) -> Result:
        """Return the result. A check that crashes may do so through the work, or by itself."""
        result = super().judge(work, check)
        for verdict in result.verdicts:
            if verdict.failure and verdict.failure.id == "check50_error":
                note = f'in "{verdict.check.description}", {verdict.failure.rationale}'
                has_passed = any(one.passed for one in result.verdicts)
                status = result.status if has_passed else NOT_CHECKED
                return replace(result, status=status, notes=(*result.notes, note))
        return result

    def run(self, files: Files, runner: Runner) -> list[Verdict]:
        """Return the verdicts. Raise Unfit if a failure may be the machine's."""
        with turns.together():
            verdicts = self.attempt(files, runner)
        if has_timed_out(verdicts):
            with turns.alone():
                verdicts = self.attempt(files, runner)
                if has_timed_out(verdicts) and is_busy():
                    raise Unfit("a check ran out of time on a busy machine; run this again later")
        return verdicts

    def attempt(self, files: Files, runner: Runner) -> list[Verdict]:
        checks = {check.name: check for check in checks_of(self.problem)}
        seconds = runner.timeout * (FIRST_TIMEOUTS + TIMEOUTS_PER_CHECK * len(checks))
        if runner not in self.servers:
            self.servers[runner] = Check50(self.assignment, runner)
        check50 = self.servers[runner]
        try:
            results = check50.run(files, seconds)
            failed = [result for result in results if not result["passed"]]
            lack = next(self.needs.lacks(failed, check50.succeeds), "") if failed else ""
        except BaseException:
            self.servers.pop(runner).close()
            raise
        if lack:
            raise Unfit(lack)
        if [result["name"] for result in results] != list(checks):
            raise CannotCheck("check50 reported other checks than the pack had when it was loaded")
        return to_verdicts(results, checks, self.needs.shortest_timeout)


def has_timed_out(verdicts: Sequence[Verdict]) -> bool:
    return any(verdict.failure and verdict.failure.timed_out for verdict in verdicts)


def checker_for(assignment: Assignment) -> type[Checker]:
    return PackChecker if isinstance(assignment, Pack) else Checker


def to_verdicts(
    results: list[dict[str, Any]], checks: Mapping[str, Check], timeout: float
) -> list[Verdict]:
    """Return the verdicts. A failure that took so long is a time-out, whatever its message."""
    ran = {one["name"] for one in results if one["passed"] is not None or "error" in one["cause"]}
    verdicts = []
    for result in results:
        check = checks[result["name"]]
        is_slow = result["seconds"] >= timeout
        if result["passed"]:
            verdicts.append(Verdict(check))
        elif result["passed"] is False:
            failure = to_failure(result["cause"], result["log"])
            verdicts.append(Verdict(check, failure=replace(failure, timed_out=is_slow)))
        elif error := result["cause"].get("error"):
            rationale = one_line(f"the check itself crashed with {error['type']}: {error['value']}")
            failure = Failure(rationale, context=last_lines(result["log"]), id="check50_error")
            verdicts.append(Verdict(check, "", replace(failure, timed_out=is_slow), check.name))
        else:
            blocker = check
            while blocker.name not in ran and blocker.after:
                blocker = checks[blocker.after]
            failure = Failure(
                f'not run, because "{blocker.description}" did not pass', id="skipped"
            )
            verdicts.append(Verdict(check, "", failure, blocker.name))
    return verdicts


def to_failure(cause: Mapping[str, Any], log: list[str]) -> Failure:
    sides: tuple[tuple[str, ...], ...] = (), ()
    if "expected" in cause and "actual" in cause:
        texts = (str(cause[side]).replace("\r\n", "\n") for side in ("expected", "actual"))
        sides = contrast_texts(*texts)
    rationale, hint = (one_line(cause.get(key) or "") for key in ("rationale", "help"))
    return Failure(rationale, hint, last_lines(log), sides[0], sides[1], id="check50")


def last_lines(log: list[str]) -> tuple[str, ...]:
    lines = ESCAPE_CODE.sub("", "\n".join(map(str, log))).splitlines()
    return tuple(brief(line.expandtabs()) for line in lines[-LOG_LINES:])


def one_line(text: object) -> str:
    return brief(re.sub(r"\s*\n\s*", " ", str(text).strip()))
