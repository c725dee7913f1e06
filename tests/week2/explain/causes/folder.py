"""Causes that lie in the files beside the script."""

import re
import sys

from ...engine.judging.judge import find_miss
from ...engine.judging.trial import Trial
from ..evidence.script import Script
from ..evidence.watched_run import Cause, Evidence, watch


def hidden_module(evidence: Evidence) -> Cause | None:
    """Return the student's file that hides a module, if the case goes otherwise without it."""
    trial = evidence.trial
    for path in trial.files:
        module = re.sub(r"(/__init__)?\.py$", "", path)
        is_taken = module in sys.stdlib_module_names or module == "cs50"
        if module == path or not is_taken or path == trial.problem.script:
            continue
        others = {name: data for name, data in trial.files.items() if name != path}
        miss = find_miss(trial.problem, evidence.case, watch(trial, evidence.case, others))
        if miss is None or miss.failure.rationale != evidence.miss.failure.rationale:
            hint = f"Your file {path} hides the module {module}. Rename it, or move it away."
            return Cause("hidden_module", "have a file that hides a module", hint)
    return None


def work_in_copy(trial: Trial, script: Script) -> Cause | None:
    """Return the copy that holds the work, for a script that is still the starter."""
    wanted = {gap.function for gap in script.gaps}
    for path, data in trial.files.items():
        if path == trial.problem.script or ".py" not in path.lower() or len(data) > 200_000:
            continue
        try:
            copy = Script(data, trial.problem)
        except (SyntaxError, ValueError):
            continue
        if wanted <= copy.functions.keys() and not all(map(copy.untouched_line, copy.gaps)):
            hint = (
                f"{trial.problem.script} is still the starter, while {path} has work in it. "
                f"Only {trial.problem.script} is checked."
            )
            return Cause("work_in_copy", "work in a copy of the script", hint)
    return None
