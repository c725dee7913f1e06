import tempfile

import pytest

from week2.engine.process import confinement
from week2.engine.runner import Runner
from week2.model import Case


class Bench(Runner):
    """A runner that takes a program as text."""

    def play(self, text, case=None, files=None, **options):
        source = text if isinstance(text, bytes) else text.encode()
        return self.run("main.py", {"main.py": source, **(files or {})}, case or Case(), **options)

    def output(self, text, *args, **options):
        """Return what a program prints. It must run without accident."""
        outcome = self.play(text, *args, **options)
        assert (outcome.accident, outcome.message) == ("", "")
        return "".join(outcome.exchanges[0].said)


@pytest.fixture(scope="session")
def new_runner():
    return Bench


@pytest.fixture(scope="session")
def forked():
    with Bench(timeout=10) as runner:
        yield runner


@pytest.fixture(scope="session", params=["forked", "plain"])
def runner(request, forked):
    if request.param == "forked":
        yield forked
    else:
        with Bench(timeout=10, fork=False) as plain:
            yield plain


@pytest.fixture(autouse=True)
def retry_at_once(monkeypatch):
    monkeypatch.setattr("week2.engine.runner.RETRY_PAUSES", (0, 0))


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """A folder of the test's own, in which new runners make their scratch folders."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def unconfined(temporary, monkeypatch):
    monkeypatch.setattr(confinement, "landlock_version", lambda: 0)
