"""The packs under the real check50."""

import json
from pathlib import Path

import pytest

from support import NAMES, ROOT, check50, edit, in_parallel, week2, write
from week2.catalog import ASSIGNMENTS

PACKS = ROOT / "tests/checks"


@pytest.mark.parametrize("name", NAMES)
def test_the_finished_script_passes_its_pack(name):
    stdout, _, status = check50(PACKS / name, ASSIGNMENTS[name].path.parent, "-o", "json")
    results = json.loads(stdout)["results"]
    assert all(result["passed"] for result in results), stdout
    assert (sum(result["data"]["points"] for result in results), status) == (100, 0)


@pytest.mark.slow
def test_check50_and_week2_agree(tmp_path):
    submissions = [
        {"readability.py": edit("readability", "Grade 16+", "Grade 16")},
        {"readability.py": "import time\ntime.sleep(600)"},
        {"readability.py": "print("},
    ]

    def run(job):
        number, is_check50 = job
        folder = write(tmp_path / f"{number}{is_check50}", submissions[number])
        if is_check50:
            return check50(PACKS / "readability", folder, "-o", "json")
        return week2("check", "readability", "--format", "json", cwd=folder)

    runs = in_parallel(run, [(number, flag) for number in range(3) for flag in (True, False)])
    for (theirs, _, their_status), (ours, _, our_status) in zip(runs[::2], runs[1::2], strict=True):
        assert their_status == our_status == 1
        for their, our in zip(
            json.loads(theirs)["results"], json.loads(ours)["results"], strict=True
        ):
            assert set(their) <= set(our)
            keys = ["name", "description", "passed", "dependency"]
            if their["passed"] is False:
                keys.append("log")
                assert their["cause"]["id"] == our["cause"]["id"]
                assert their["cause"]["rationale"].startswith(our["cause"]["rationale"])
            assert [their[key] for key in keys] == [our[key] for key in keys]


@pytest.mark.parametrize("style", ["ansi", "html"])
def test_a_failure_is_worded_in_full(style, tmp_path):
    write(tmp_path, {"password.py": edit("password", "number and symbol!", "number and <b>")})
    shown, _, status = check50(PACKS / "password", tmp_path, "-o", style)
    if style == "html":
        page = Path(shown.split("file://")[1].split(".html")[0] + ".html")
        shown = page.read_text()
        page.unlink()
    assert ":( prints the right message" in shown
    assert "lowercase letter, number and symbol!" in shown
    assert ("number and &lt;b&gt;" if style == "html" else "number and <b>") in shown
    assert status == 1
