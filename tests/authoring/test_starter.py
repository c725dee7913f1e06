"""Handouts: they run, fail where there is work to do, and give nothing away."""

import ast
import json
import re
import shutil
import zipfile

import pytest

from support import (
    NAMES,
    ROOT,
    check50,
    in_parallel,
    python,
    snapshot,
    source,
    verdicts,
    week2,
    write,
)
from week2.authoring.starter import make_starter
from week2.catalog import ASSIGNMENTS
from week2.markers import find_regions
from week2.model import CannotCheck

# Lines that any program might have
COMMONPLACE = {
    "else:",
    "try:",
    ")",
    "lines = []",
    "return lines",
    "sys.exit(1)",
    'sys.exit("Error: no input")',
}


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    out = tmp_path_factory.mktemp("handouts")
    blocker = write(tmp_path_factory.mktemp("path"), {"check50.py": "raise ImportError"})
    assert week2("starter", "all", "--out", out, PYTHONPATH=str(blocker))[1:] == ("", 0)
    assert sorted(path.name for path in out.iterdir()) == sorted(NAMES)
    return out


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_runs_and_earns_nothing(name, handouts):
    assignment = ASSIGNMENTS[name]
    stdin = "1\n1\nt\n" + "b\nsome words\n" + "crane\n" * 6 + "q\n"
    assert python(handouts / name / assignment.script, *assignment.args, stdin=stdin)[1:] == ("", 0)
    results = verdicts(name, make_starter(assignment))
    assert [verdict.passed for verdict in results] == [True] * 2 + [False] * (len(results) - 2)
    assert not [one for one in results[2:] if re.match("crashed|timed out", one.failure.rationale)]


@pytest.mark.parametrize("name", NAMES)
def test_each_todo_left_open_fails_a_check_of_its_step(name):
    assignment = ASSIGNMENTS[name]
    steps = set(range(1, len(assignment.problem.steps) + 1))
    assert {step for gap in assignment.problem.todos.values() for step in gap.steps} == steps

    starters = [
        make_starter(assignment, steps - set(gap.steps))
        for gap in assignment.problem.todos.values()
    ]
    everything = in_parallel(lambda text: verdicts(name, text), starters)
    for gap, results in zip(assignment.problem.todos.values(), everything, strict=True):
        assert {int(one.step[0]) for one in results if one.passed is False} >= set(gap.steps)


@pytest.mark.parametrize(("name", "count"), [("wordle", 7), ("wordle-classic", 6)])
def test_filling_in_the_todos_in_order_never_lowers_the_score(name, count):
    numbers = re.findall(r"# TODO #(\d)", make_starter(ASSIGNMENTS[name]))
    assert sorted(map(int, numbers)) == list(range(1, count + 1))
    stages = [make_starter(ASSIGNMENTS[name], range(1, done + 1)) for done in range(count + 1)]
    results = in_parallel(lambda text: verdicts(name, text), stages)
    scores = [sum(verdict.points for verdict in result) for result in results]
    assert scores == sorted(scores)
    assert scores[-1] == 100


@pytest.mark.parametrize("name", NAMES)
def test_no_solution_line_is_left(name, handouts):
    solution = set()
    for other in NAMES:
        lines = source(other).splitlines()
        blocks = find_regions(source(other), "SOLUTION", other)
        solution |= {lines[index].strip() for block in blocks for index in block.span}
    # The given parts of the same script may repeat a line, such as a loop's head
    own = source(name).splitlines()
    marked = {
        index for block in find_regions(source(name), "SOLUTION", name) for index in block.span
    }
    given = {line.strip() for index, line in enumerate(own) if index not in marked}
    solution -= COMMONPLACE | given | {""}
    for path, data in snapshot(handouts / name).items():
        assert solution & {line.strip() for line in data.decode().splitlines()} == set(), path


@pytest.mark.parametrize("name", NAMES)
def test_a_handout_holds_its_own_assignment_only(name, handouts):
    files = snapshot(handouts / name)
    definitions = [path for path in files if path.endswith(("public.py", "private.py"))]
    assert definitions == ["checks/public.py"]

    readme = files["README.md"].decode()
    assert len(re.findall(r"(?m)^# ", readme)) == 1
    assert re.findall(r"week2 check ([\w-]+)", readme) == [name]
    assert set(re.findall(r"\]\((.*?)\)", readme)) <= set(files)


def test_the_two_wordles_are_kept_apart(handouts):
    def functions(name):
        tree = ast.parse((handouts / name / "wordle.py").read_text())
        return {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}

    assert functions("wordle") & functions("wordle-classic") == {"ask", "load_words"}
    assert functions("wordle") - {"ask", "load_words"} == {
        "main",
        "get_guess",
        "check_word",
        "print_word",
    }
    for name, other in (("wordle", "classic"), ("wordle-classic", "wordle50")):
        for file in ("wordle.py", "README.md"):
            assert other not in (handouts / name / file).read_text().lower()


def test_the_finished_script_passes_inside_each_handout(handouts, tmp_path):
    def run(name):
        folder = shutil.copytree(handouts / name, tmp_path / name)
        shutil.copy(ASSIGNMENTS[name].path, folder)
        blockers = {f"{module}.py": "raise ImportError" for module in ("click", "check50", "week2")}
        return python(
            "checks", cwd=folder, PYTHONPATH=str(write(tmp_path / f"{name}-path", blockers))
        )

    for stdout, stderr, status in in_parallel(run, NAMES):
        assert (stdout.splitlines()[-1], stderr, status) == ("Score: 100/100", "", 0)


def test_a_handouts_checks_give_the_verdicts_of_week2(handouts, tmp_path):
    folder = shutil.copytree(handouts / "typing", tmp_path / "my typing")
    write(folder, {"typing_game.py": make_starter(ASSIGNMENTS["typing"], [1, 3])})
    report = python("checks", cwd=folder)
    assert report == week2("check", "typing", cwd=folder)
    assert report[0].endswith("Score: 30/100\n")
    results = json.loads(check50("checks", folder, "-o", "json")[0])["results"]
    assert sum(result["data"]["points"] for result in results) == 30


def test_nothing_is_overwritten_without_force(tmp_path):
    mine = {"hours/hours.py": b"mine", "hours/notes.txt": b"keep"}
    write(tmp_path, mine)
    _, stderr, status = week2("starter", "scrabble", "hours", "--out", tmp_path)
    assert (str(tmp_path / "hours") in stderr, status, snapshot(tmp_path)) == (True, 2, mine)

    assert week2("starter", "hours", "--out", tmp_path, "--force")[2] == 0
    assert b"TODO" in snapshot(tmp_path)["hours/hours.py"]
    assert snapshot(tmp_path)["hours/notes.txt"] == b"keep"


def test_force_spares_the_finished_scripts(tmp_path):
    shutil.copytree(ROOT / "tests/week2", tmp_path / "tests/week2")
    before = snapshot(shutil.copytree(ROOT / "hours", tmp_path / "hours"))
    _, stderr, status = week2("starter", "hours", "--out", "..", "--force", cwd=tmp_path / "tests")
    assert ("finished script" in stderr, status, snapshot(tmp_path / "hours")) == (True, 2, before)


def test_zips_are_reproducible_and_hold_the_handout(handouts, tmp_path):
    for out, zone in (("one", "UTC"), ("two", "JST-9")):
        assert week2("starter", "wordle", "--zip", "--out", tmp_path / out, TZ=zone)[2] == 0
    assert snapshot(tmp_path / "one") == snapshot(tmp_path / "two")
    with zipfile.ZipFile(tmp_path / "one/wordle.zip") as archive:
        assert {member.date_time for member in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        archive.extractall(tmp_path)
    assert snapshot(tmp_path / "wordle") == snapshot(handouts / "wordle")


@pytest.mark.parametrize(
    ("markers", "line"), [("BEGIN", 2), ("END", 2), ("BEGIN BEGIN END", 3), ("BEGIN END END", 4)]
)
def test_unbalanced_markers_name_the_line(markers, line):
    text = "x = 1\n" + "".join(f"    # {marker} SOLUTION x\n" for marker in markers.split())
    with pytest.raises(CannotCheck, match=f"script.py, line {line}: "):
        find_regions(text, "SOLUTION", "script.py")
