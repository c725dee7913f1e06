import pytest

from week2.catalog import ASSIGNMENTS
from week2.engine.runner import Runner
from week2.explain.causes.explainer import Explainer
from week2.explain.verdicts import check_files


@pytest.fixture(scope="package")
def runner():
    with Runner() as shared:
        yield shared


@pytest.fixture
def check(runner):
    """Return a function that gives the verdicts on a script, with any files beside it."""

    def verdicts_on(name, text, beside=(), problem=None, lazily=False, **options):
        problem = problem or ASSIGNMENTS[name].problem
        files = {problem.script: text, **dict(beside)}
        files = {
            path: one if isinstance(one, bytes) else one.encode() for path, one in files.items()
        }
        results = check_files(problem, files, runner, **options)
        return results if lazily else list(results)

    return verdicts_on


@pytest.fixture
def no_causes(monkeypatch):
    """Spare a test of verdicts and scores the whole search for causes."""
    monkeypatch.setattr(Explainer, "explain", lambda *_: None)
