"""Grade with a pack: check50 gives the verdicts, and all else is as for any assignment."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ....catalog import Assignment, Pack
from ....engine.finding.search import Candidate, Work
from ....engine.judging.excerpts import contrast_texts
from ....engine.runner import Runner
from ....engine.shared.text import brief
from ....model import CannotCheck, Check, Failure, Verdict, checks_of
from ...intake.pack_search import take_files
from ...records import NOT_CHECKED, Result
from ..checker import Checker, Files
from .running import Check50

# A run's time, in units of --timeout: check50's own minute for one check, and more for each
FIRST_TIMEOUTS, TIMEOUTS_PER_CHECK = 30, 5
LOG_LINES = 12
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
        return files

    def judge(self, work: Work, check: Callable[[Files], list[Verdict]]) -> Result:
        """Return the result. A check that crashes may do so through the work, or by itself."""
        result = super().judge(work, check)
        for verdict in result.verdicts:
            if verdict.failure and verdict.failure.id == "check50_error":
                note = f'in "{verdict.check.description}", {verdict.failure.rationale}'
                status = (
                    result.status if any(one.passed for one in result.verdicts) else NOT_CHECKED
                )
                return replace(result, status=status, notes=(*result.notes, note))
        return result

    def run(self, files: Mapping[str, bytes], runner: Runner) -> list[Verdict]:
        checks = {check.name: check for check in checks_of(self.problem)}
        seconds = runner.timeout * (FIRST_TIMEOUTS + TIMEOUTS_PER_CHECK * len(checks))
        if runner not in self.servers:
            self.servers[runner] = Check50(self.assignment, runner.hidden, runner.cancelled)
        try:
            results = self.servers[runner].run(files, seconds)
        except (CannotCheck, OSError):
            self.servers.pop(runner).close()
            raise
        if [result["name"] for result in results] != list(checks):
            raise CannotCheck("check50 reported other checks than the pack had when it was loaded")
        return to_verdicts(results, checks)


def checker_for(assignment: Assignment) -> type[Checker]:
    return PackChecker if isinstance(assignment, Pack) else Checker


def to_verdicts(results: list[dict[str, Any]], checks: Mapping[str, Check]) -> list[Verdict]:
    checks = {
        one["name"]: replace(checks[one["name"]], after=one["dependency"] or "") for one in results
    }
    ran = {one["name"] for one in results if one["passed"] is not None or "error" in one["cause"]}
    verdicts = []
    for result in results:
        check = checks[result["name"]]
        if result["passed"]:
            verdicts.append(Verdict(check))
        elif result["passed"] is False:
            verdicts.append(Verdict(check, failure=to_failure(result["cause"], result["log"])))
        elif error := result["cause"].get("error"):
            rationale = one_line(f"the check itself crashed with {error['type']}: {error['value']}")
            failure = Failure(rationale, context=last_lines(result["log"]), id="check50_error")
            verdicts.append(Verdict(check, "", failure, check.name))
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
