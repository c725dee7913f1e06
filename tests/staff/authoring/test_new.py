"""week2 new writes a whole assignment, and overwrites nothing."""

from dataclasses import replace

import pytest

from support import NAMES, snapshot, write
from week2.authoring.new import without_parts, write_assignment
from week2.authoring.starter import make_readme
from week2.catalog import ASSIGNMENTS, find
from week2.model import CannotCheck


@pytest.mark.parametrize("name", NAMES)
def test_a_copy_is_the_same_assignment_under_its_own_name(name, tmp_path):
    ours = ASSIGNMENTS[name]
    write_assignment("mine", tmp_path, ours)
    copy = find(str(tmp_path / "mine"))
    assert copy.definition == replace(ours.definition, parts={})
    assert (copy.problem.starter, copy.data) == (ours.problem.starter, ours.data)
    assert (copy.mistakes, copy.has("private")) == (ours.mistakes, True)
    assert make_readme(copy).replace("path/to/mine", name) == make_readme(ours)
    assert f"week2 check {name}" not in copy.readme
    assert "BEGIN PART" not in copy.source + copy.readme


def test_a_teachers_folder_can_be_copied_too(folder, tmp_path):
    write(folder.path, {"lists/words.txt": "word\n"})
    folder.edit("public.py", "data=[]", 'data=["lists/words.txt"]')
    write_assignment("second", tmp_path, folder.load())
    assert snapshot(tmp_path / "second") == snapshot(folder.path)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('Problem("é", parts={"a": ""})', 'Problem("é",)'),
        (
            'Problem(\n "x",\n parts={\n  "a": "",\n },\n data=[],\n)',
            'Problem(\n "x",\n data=[],\n)',
        ),
        ("other(parts=1)", "other(parts=1)"),
    ],
)
def test_a_copy_names_no_parts(before, after):
    assert without_parts(before) == after


def test_nothing_is_overwritten(tmp_path):
    mine = {"caesar/notes.txt": b"mine"}
    with pytest.raises(CannotCheck, match="caesar already exists"):
        write_assignment("caesar", write(tmp_path, mine), None)
    assert snapshot(tmp_path) == mine


@pytest.mark.parametrize("name", ["", "..", "a/b", "two words", "x.py", "typing", "cs50", "public"])
def test_a_name_that_cannot_work_is_refused(name, tmp_path):
    with pytest.raises(CannotCheck, match="NAME"):
        write_assignment(name, tmp_path / "out", None)
    assert list(tmp_path.iterdir()) == []


def test_the_advice_names_the_folder_by_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    here = tmp_path.relative_to(tmp_path)
    assert write_assignment("hours", here, None).endswith("week2 verify ./hours")
