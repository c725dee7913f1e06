"""A hint that crashes costs a student nothing but the hint, and fails the test suite."""

from support import ROOT, edit, failed, python, verdicts, write
from week2.authoring.handout import assemble
from week2.authoring.packing import checking_code
from week2.catalog import ASSIGNMENTS
from week2.engine.shared.zips import to_zip
from week2.explain import verdicts as verdicts_module

EXPLAINER = "week2/explain/causes/explainer.py"
TESTS = """
from support import python, verdicts
from week2.explain.causes.explainer import Explainer

def test_in_a_handout():
    python("checks", cwd={handout!r})

def test_in_this_process(monkeypatch):
    monkeypatch.setattr(Explainer, "explain", lambda *_: [][0])
    verdicts("no-vowels", "")

def test_afterwards():
    assert verdicts("no-vowels", "(")
"""


def write_broken_handout(folder):
    files = assemble(ASSIGNMENTS["no-vowels"])
    code = checking_code()
    code[EXPLAINER] += b"\nExplainer.explain = lambda *_: 1 / 0\n"
    files["checks/week2.zip"] = to_zip(code.items())
    return write(folder, files | {"no-vowels.py": edit("no-vowels", '"6"', '"5"')})


def test_a_student_gets_the_verdict_and_sees_no_traceback(tmp_path):
    stdout, stderr, status = python("checks", cwd=write_broken_handout(tmp_path), WEEK2_HINT_LOG="")
    assert (stderr, status) == ("", 1)
    assert ":( " in stdout
    assert "Score: " in stdout
    assert "ZeroDivisionError" not in stdout


def test_the_suite_fails_even_a_test_that_looks_at_nothing(tmp_path):
    handout = write_broken_handout(tmp_path / "handout")
    write(tmp_path, {"test_it.py": TESTS.format(handout=str(handout))})
    settings = ["-c", ROOT / "pyproject.toml", "-p", "no:cacheprovider", "-p", "hint_crashes"]
    stdout, _, status = python("-m", "pytest", *settings, "test_it.py", cwd=tmp_path)
    assert status == 1
    assert "3 passed, 2 errors" in stdout
    assert "ZeroDivisionError" in stdout
    assert "IndexError" in stdout


def test_a_crash_in_the_hint_for_a_syntax_error_is_logged_too(tmp_path, monkeypatch):
    monkeypatch.setenv("WEEK2_HINT_LOG", str(tmp_path / "log"))
    monkeypatch.setattr(verdicts_module, "compile_cause", lambda *_: 1 / 0)
    assert failed(verdicts("no-vowels", "(")) == ["compiles"]
    assert "ZeroDivisionError" in (tmp_path / "log").read_text()
