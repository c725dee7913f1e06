"""The known mistakes' kept answers are used while they are fresh, and never after."""

import pytest

from support import write
from week2 import catalog
from week2.authoring.answers import renew, work_out
from week2.authoring.handout import assemble
from week2.authoring.proving.verify import keep_answers
from week2.catalog import ASSIGNMENTS
from week2.catalog.answers import ANSWERS_FILE, read_answers, to_text
from week2.engine.runner import Runner
from week2.model import CannotCheck

RENEW = "run: python -m week2.authoring.answers"


def kept(assignment):
    return read_answers(assignment.answers_path, assignment.answer_sources)


@pytest.fixture
def verified(folder):
    write(folder.path, {"words.txt": "one\ntwo\n"})
    folder.edit("public.py", "data=[]", 'data=["words.txt"]')
    assert renew(folder.load())
    return folder


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_our_fingerprints_are_fresh(name):
    assignment = ASSIGNMENTS[name]
    assert set(kept(assignment)) == {mistake.id for mistake in assignment.mistakes}, RENEW


@pytest.mark.slow
@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_our_answers_are_fresh(name):
    assert kept(ASSIGNMENTS[name]) == work_out(ASSIGNMENTS[name]), RENEW


def test_kept_answers_give_the_same_handout_without_a_run(verified, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(Runner, "run")
        quick = assemble(verified.load())
    (verified.path / ANSWERS_FILE).unlink()
    assert assemble(verified.load()) == quick


def test_each_edit_outdates_them_but_line_endings_do_not(verified, monkeypatch):
    for name, old, new in [
        ("letters.py", b"import sys", b"import sys, os"),
        ("public.py", b"banana", b"bandana"),
        ("mistakes.py", b'": "', b'": " '),
        ("words.txt", b"one", b"three"),
        (ANSWERS_FILE, b'"cases": "', b'"cases": "0'),
        (ANSWERS_FILE, b"}", b""),
        (ANSWERS_FILE, b'"cases"', b'"other"'),
    ]:
        path = verified.path / name
        before = path.read_bytes()
        path.write_bytes(before.replace(old, new))
        assert not any(known.answers for known in verified.load().problem.known_mistakes), name
        path.write_bytes(before.replace(b"\n", b"\r\n"))
        assert all(known.answers for known in verified.load().problem.known_mistakes), name
        path.write_bytes(before)
    monkeypatch.setattr(catalog.assignment, "checking_paths", list)
    assert not kept(verified.load())


def test_verify_trusts_no_fingerprint(verified):
    assignment = verified.load()
    right = kept(assignment)
    wrong = {name: dict.fromkeys(row, "0123456789") for name, row in right.items()}
    assignment.answers_path.write_text(to_text(wrong, assignment.answer_sources))
    assert "now saved" in keep_answers(verified.load())
    assert kept(assignment) == right
    assert "are fresh" in keep_answers(verified.load())


def test_answers_that_cannot_be_saved_are_worked_out(folder):
    (folder.path / ANSWERS_FILE).mkdir()
    assignment = folder.load()
    assert "could not be saved" in keep_answers(assignment)
    assert all(known.answers for known in assignment.problem.known_mistakes)


def test_the_file_is_not_data(verified):
    verified.edit("public.py", "words.txt", ANSWERS_FILE)
    with pytest.raises(CannotCheck, match="students must not get"):
        verified.load()
