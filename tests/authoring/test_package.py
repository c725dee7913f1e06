"""The wheel, away from the checkout."""

import zipfile

import pytest

from support import ROOT, python, snapshot, week2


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


def test_the_wheel_writes_the_same_handouts(site, tmp_path):
    assert week2("starter", "all", "--out", tmp_path / "wheel", cwd=site)[2] == 0
    assert week2("starter", "all", "--out", tmp_path / "checkout", cwd=ROOT / "tests")[2] == 0
    assert snapshot(tmp_path / "wheel") == snapshot(tmp_path / "checkout")
