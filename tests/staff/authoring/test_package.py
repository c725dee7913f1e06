"""The wheel, away from the checkout, and the manual's page followed with it."""

import re
import subprocess
import sys
import zipfile

import pytest

from support import ENV, ROOT, python, snapshot, week2, write
from week2.authoring.handout import write_handouts
from week2.catalog import ASSIGNMENTS

# A fence that holds a session, or the file that is named above it
FENCE = re.compile(r"^(?:`(\S+)`:\n\n```\w+|```console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    assert python("-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)[2] == 0
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def test_week2_is_the_only_top_level_module(site):
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["week2"]
    code = "from week2.catalog import ASSIGNMENTS; print(ASSIGNMENTS['typing'].path)"
    assert python("-c", code, cwd=site)[0] == f"{site / 'week2/programs/typing/typing_game.py'}\n"


@pytest.mark.parametrize(
    ("args", "stdout", "status"),
    [
        (["no-vowels", "--help"], "--h3lp\n", 0),
        (["no-vowels", "--"], "--\n", 0),
        (["no-vowels", "--", "a"], "Usage: ./no-vowels word\n", 1),
        (["wordle", "8"], "Input a 8-letter word: ", 1),
        (["wordle-classic"], "Backspace\nGuess: ", 1),
        (["typing", "--quiet"], "[Q]uit: ", 0),
    ],
)
def test_run_leaves_arguments_and_status_untouched(args, stdout, status, site):
    result = week2("run", *args, cwd=site)
    assert (result[0].endswith(stdout), result[2]) == (True, status)


def test_the_wheel_writes_the_same_zip_in_any_zone_and_without_check50(site, tmp_path):
    blocker = write(tmp_path / "path", {"check50.py": "raise ImportError"})
    options = {"cwd": site, "TZ": "JST-9", "PYTHONPATH": str(blocker)}
    assert week2("starter", "hours", "--zip", "--out", tmp_path / "wheel", **options)[2] == 0
    write_handouts([ASSIGNMENTS["hours"]], tmp_path / "checkout", zipped=True, force=False)
    assert snapshot(tmp_path / "wheel") == snapshot(tmp_path / "checkout")


def test_a_teacher_follows_the_manual(site, tmp_path):
    def installed():
        return {path: data for path, data in snapshot(site).items() if "__pycache__" not in path}

    def type_in(command):
        aliases = f'python() {{ "{sys.executable}" "$@"; }}; week2() {{ python -m week2 "$@"; }}'
        env = ENV | {"PYTHONPATH": str(site)}
        script = ["bash", "-c", f"{aliases}; {command}"]
        return subprocess.run(script, cwd=tmp_path, env=env, capture_output=True, text=True)

    before = installed()
    page = (ROOT / "tests/manual/write-an-assignment.md").read_text(encoding="utf-8")
    for file, text in FENCE.findall(page):
        if file:
            write(tmp_path, {file: text})
            continue
        for exchange in re.split(r"(?m)^\$ ", text)[1:]:
            command, _, shown = exchange.partition("\n")
            done = type_in(command)
            assert done.returncode == 0, (command, done.stdout, done.stderr)
            pattern = ".*".join(map(re.escape, shown.split("...\n")))
            assert not shown or re.fullmatch(pattern, done.stdout, re.DOTALL), done.stdout

    assert sorted(path.stem for path in (tmp_path / "grades/feedback").iterdir()) == ["ada", "bo"]
    assert installed() == before
