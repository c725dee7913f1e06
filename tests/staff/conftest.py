import signal

import pytest

from hint_crashes import no_hint_crashes  # noqa: F401
from week2.authoring.new import write_assignment
from week2.catalog import find

# A shell's background job ignores Ctrl-C, and so would the programs that the tests interrupt
signal.signal(signal.SIGINT, signal.default_int_handler)


class Folder:
    """A teacher's folder, which starts as the example of week2 new."""

    def __init__(self, parent):
        write_assignment("letters", parent, None)
        self.path = parent / "letters"

    def read(self, file):
        return (self.path / file).read_text(encoding="utf-8")

    def edit(self, file, old, new):
        assert old in self.read(file), old
        (self.path / file).write_text(self.read(file).replace(old, new), encoding="utf-8")

    def line_of(self, file, text):
        return self.read(file).partition(text)[0].count("\n") + 1

    def load(self):
        return find(str(self.path))


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)
