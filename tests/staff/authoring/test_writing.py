"""Writing a handout's files where something is in the way."""

import pytest

from support import snapshot, write
from week2.authoring.packing import write_files
from week2.model import CannotCheck


@pytest.mark.parametrize(
    ("obstacle", "cause"), [("b/c/notes.txt", "c is a folder"), ("b", "cannot write to")]
)
def test_an_obstacle_leaves_every_file_as_it_was(tmp_path, obstacle, cause):
    before = snapshot(write(tmp_path, {"a": "old", obstacle: "mine"}))
    with pytest.raises(CannotCheck, match=cause):
        write_files(tmp_path, {"a": b"new", "b/c": b"new"})
    assert snapshot(tmp_path) == before
