"""A program that reads the reports of week2 check, as 1.0 wrote them, can read today's."""

import json

import pytest

from released.stored import STORED, unpacked
from support import week2

# The keys whose values are wording, which may change
REWORDED = {"version", "log", "rationale", "help", "expected", "actual", "output", "description"}


def assert_kept(old, new):
    """Assert that new has every key of old, with the same value unless that is wording."""
    if isinstance(old, dict):
        assert set(old) <= set(new)
        for key in set(old) - REWORDED:
            assert_kept(old[key], new[key])
    elif isinstance(old, list):
        for before, after in zip(old, new, strict=True):
            assert_kept(before, after)
    else:
        assert new == old


@pytest.mark.parametrize(
    ("style", "stored"), [("json", "check.json"), ("gradescope", "gradescope.json")]
)
def test_a_report_keeps_its_keys_and_values(style, stored, tmp_path):
    work = unpacked("1.0/class.zip", tmp_path) / "bo"

    # 1.0 gave no partial credit
    stdout, _, _ = week2("check", "hours", work, "--strict", "--format", style)
    # Gradescope names a test by its description, and this one has been reworded
    old = (STORED / "1.0" / stored).read_bytes()
    old = old.replace(b"an answer that will not do", b"an invalid answer")
    assert_kept(json.loads(old), json.loads(stdout))
