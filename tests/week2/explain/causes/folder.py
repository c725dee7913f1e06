"""Causes that lie in the files beside the script."""

import re
import sys

from ...engine.judging.judge import Miss, find_miss
from ...engine.judging.trial import Trial
from ...model import Case
from ..evidence.script import Script
from ..evidence.watched_run import Cause, watch


def hidden_module(trial: Trial, case: Case, miss: Miss) -> Cause | None:
    """Return the student's file that hides a module, if the case goes otherwise without it."""
    for path in trial.files:
        module = re.sub(r"(/__init__)?\.py$", "", path)
        is_taken = module in sys.stdlib_module_names or module == "cs50"
        if module == path or not is_taken or path == trial.problem.script:
            continue
        others = {name: data for name, data in trial.files.items() if name != path}
        left = find_miss(trial.problem, case, watch(trial, case, others))
        if left is None or left.failure.rationale != miss.failure.rationale:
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
