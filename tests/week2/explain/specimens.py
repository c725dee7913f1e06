"""Know a mistake by its answers, and carry those in a handout without its program."""

import json
from dataclasses import replace

from ..model import Problem


def record(problem: Problem) -> str:
    """Return, as JSON, what restore needs."""
    return json.dumps({"starter": problem.starter}, indent=1) + "\n"


def restore(problem: Problem, text: str) -> Problem:
    """Return problem with what record wrote of it."""
    return replace(problem, starter=json.loads(text)["starter"])
