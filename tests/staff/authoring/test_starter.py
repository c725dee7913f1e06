"""The nine starters: they run, fail where there is work to do, and give nothing away."""

import ast
import re

import pytest

from support import NAMES, python, write
from week2.authoring.proving import proofs
from week2.authoring.proving.bench import Bench
from week2.authoring.proving.leaks import find_leaks
from week2.authoring.starter import make_readme, make_starter
from week2.catalog import ASSIGNMENTS
from week2.engine.judging.scoring import score
from week2.engine.judging.trial import Trial
from week2.engine.runner import TIMEOUT, Runner
from week2.explain.report import total


@pytest.mark.parametrize("name", NAMES)
def test_a_starter_runs_beside_its_data(name, tmp_path):
    assignment = ASSIGNMENTS[name]
    write(tmp_path, {assignment.script: make_starter(assignment), **assignment.data})
    stdin = "1\n1\nt\n" + "b\nsome words\n" + "crane\n" * 6 + "q\n"
    assert python(tmp_path / assignment.script, *assignment.args, stdin=stdin)[1:] == ("", 0)


@pytest.mark.parametrize("name", NAMES)
def test_a_readme_is_its_own_assignments_and_has_its_points(name):
    assignment = ASSIGNMENTS[name]
    readme = make_readme(assignment)
    assert len(re.findall(r"(?m)^# ", readme)) == 1
    assert set(re.findall(r"week2 check ([\w-]+)", readme)) <= {name}
    assert set(re.findall(r"\]\((.*?)\)", readme)) <= set(assignment.data)
    assert list(proofs.readme_has_the_points(Bench(assignment, TIMEOUT))) == []


@pytest.mark.parametrize("name", NAMES)
def test_no_solution_line_is_left(name):
    assignment = ASSIGNMENTS[name]
    files = {
        "starter": make_starter(assignment).encode(),
        "README.md": make_readme(assignment).encode(),
        "public.py": (assignment.folder / "public.py").read_bytes(),
    }
    assert list(find_leaks(assignment.source, assignment.script, files)) == []


def test_the_two_wordles_are_kept_apart():
    def functions(name):
        tree = ast.parse(make_starter(ASSIGNMENTS[name]))
        return {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}

    assert {"check_word", "print_word"} <= functions("wordle") - functions("wordle-classic")
    assert {"color_guess", "draw_tile"} <= functions("wordle-classic") - functions("wordle")
    for name, other in (("wordle", "classic"), ("wordle-classic", "wordle50")):
        assert other not in make_starter(ASSIGNMENTS[name]).lower()
        assert other not in make_readme(ASSIGNMENTS[name]).lower()


@pytest.mark.parametrize("name", NAMES)
def test_the_todos_are_numbered_as_the_steps_are(name):
    assignment = ASSIGNMENTS[name]
    labels = re.findall(r"# (TODO #\d+|TODO)\b.*?:", make_starter(assignment))
    steps = range(1, len(assignment.problem.steps) + 1)
    assert sorted(set(labels)) == [f"TODO #{step}" for step in steps]


def test_no_vowels_is_written_from_scratch():
    [docstring] = ast.parse(make_starter(ASSIGNMENTS["no-vowels"])).body
    assert isinstance(docstring.value, ast.Constant)


def passes(assignment, source, step):
    problem = assignment.problem
    with Runner() as runner:
        trial = Trial(problem, {problem.script: source.encode()}, runner)
        return all(result.verdict.passed for result in score(trial, step))


@pytest.mark.parametrize("name", NAMES)
def test_each_step_passes_before_the_next_is_started(name):
    assignment = ASSIGNMENTS[name]
    for done in range(1, len(assignment.problem.steps)):
        source = make_starter(assignment, range(1, done + 1))
        assert [n for n in range(1, done + 1) if not passes(assignment, source, n)] == [], done


@pytest.mark.parametrize("later", [[], [5], [6], [5, 6]])
@pytest.mark.parametrize(
    ("outside", "inside", "is_right"),
    [
        ("pass", "status = [WRONG for letter in guess]", True),
        ("pass", "status = []", False),
        ("pass", "status = [WRONG] * (wordsize - 1)", False),
        ("pass", "status = [EXACT] * wordsize", False),
        ("status = [WRONG] * wordsize", "pass", False),
    ],
)
def test_a_step_is_judged_alike_whatever_later_helpers_do(outside, inside, is_right, later):
    wordle = ASSIGNMENTS["wordle"]
    source = make_starter(wordle, [1, 2, 3, *later])
    assert source.count("status = []") == source.count("won = False") == 1
    source = source.replace("status = []", inside).replace("won = False", f"won = False; {outside}")
    assert passes(wordle, source, 4) is is_right


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_each_todo_left_open_fails_a_check_of_its_step(name):
    assignment = ASSIGNMENTS[name]
    todos = assignment.problem.todos.values()
    steps = set(range(1, len(assignment.problem.steps) + 1))
    assert {step for todo in todos for step in todo.steps} == steps

    starters = [make_starter(assignment, steps - set(todo.steps)) for todo in todos]
    if name == "no-vowels":  # Step 3 goes on in the main that step 1 begins
        starters = [make_starter(assignment, range(1, todo.steps[0])) for todo in todos]
    everything = Bench(assignment, TIMEOUT).score(starters)
    for todo, results in zip(todos, everything, strict=True):
        assert {int(one.step[0]) for one in results if one.passed is False} >= set(todo.steps)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("wordle", 7), ("wordle-classic", 6)])
def test_filling_in_the_todos_in_order_never_lowers_the_score(name, count):
    numbers = re.findall(r"# TODO #(\d)", make_starter(ASSIGNMENTS[name]))
    assert sorted(map(int, numbers)) == list(range(1, count + 1))
    stages = [make_starter(ASSIGNMENTS[name], range(1, done + 1)) for done in range(count + 1)]
    scores = [total(results) for results in Bench(ASSIGNMENTS[name], TIMEOUT).score(stages)]
    assert scores == sorted(scores)
    assert (scores[0], scores[-1]) == (0, 100)
