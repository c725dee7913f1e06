"""The names that release 905ed7d offers keep working.

stored/names.json lists them. Beside a function or a dataclass stand its parameters, as in
"word size= * strict=": one with "=" has a default, and those after "*" go by keyword.
"""

import dataclasses
import importlib
import inspect
import json
import re
from pathlib import Path

import pytest

from support import ROOT, load, week2
from week2 import model
from week2.catalog import ASSIGNMENTS

RELEASED = json.loads((Path(__file__).parent / "stored/names.json").read_text())
PROBLEMS = list(RELEASED["checks"])


def assert_takes(function, parameters):
    """Assert that each call which these parameters allowed still means the same."""
    signature = inspect.signature(function)
    before, star, after = parameters.partition("*")
    positional = before.replace("=", "").split()
    if star and not after.startswith(" "):  # As in "prompt *answers"
        signature.bind(*positional, "any", "number", "more")
        return
    by_place = signature.bind_partial(*positional).arguments
    assert by_place == {name: name for name in positional}, function
    names = (before + after).split()
    signature.bind(**{name.removesuffix("="): None for name in names})
    signature.bind(**{name: None for name in names if not name.endswith("=")})


def assert_offers(module, members):
    assert [name for name in members if not hasattr(module, name)] == []
    for name, parameters in members.items():
        if parameters is not None:
            assert_takes(getattr(module, name), parameters)


@pytest.mark.parametrize(
    "changed",
    [
        lambda b, a=0, *, c=0: None,
        lambda a, b, *, c=0: None,
        lambda a, b=0: None,
        lambda a, b=0, *, c=0, d: None,
    ],
    ids=["order", "default", "dropped", "added"],
)
def test_a_changed_signature_is_noticed(changed):
    assert_takes(lambda a, b=0, new=0, *, c=0: None, "a b= * c=")
    with pytest.raises((AssertionError, TypeError)):
        assert_takes(changed, "a b= * c=")


@pytest.mark.parametrize("module", RELEASED["public"])
def test_the_public_names(module):
    assert_offers(importlib.import_module(module), RELEASED["public"][module])


def test_the_records_of_the_model_keep_their_fields():
    functions = ("kind_of", "cases_of", "text_of", "typed_lines", "asks", "visit", "refusal")
    for name, parameters in RELEASED["public"]["week2.model"].items():
        if parameters and name not in ("Answer", *functions):
            fields = {field.name for field in dataclasses.fields(getattr(model, name))}
            assert set(re.findall(r"\w+", parameters)) <= fields, name


def test_the_records_of_the_model_keep_their_properties():
    failure = model.Failure("why", context=("seen",), credit=0.5)
    verdict = model.Verdict(model.Check("name", "description", 8, []), failure=failure)
    assert (verdict.passed, verdict.points, failure.details) == (False, 4, ["seen"])
    assert model.Answer("Grade 3\n", "3").core == "3"


def test_every_module_path_imports():
    for module in RELEASED["modules"]:
        assert importlib.import_module(module).__name__.startswith("week2.")


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_script_keeps_its_path_functions_and_constants(name):
    path = ASSIGNMENTS[name].path.relative_to(ROOT).as_posix()
    assert_offers(load(name), RELEASED["scripts"][path])
    numbers = RELEASED["constants"].get(path, {})
    assert {constant: getattr(load(name), constant) for constant in numbers} == numbers


@pytest.mark.parametrize("name", PROBLEMS)
def test_checks_and_steps_keep_their_names(name):
    steps = ASSIGNMENTS[name].problem.steps
    assert [step.title for step in steps] == RELEASED["steps"][name]
    names = {check.name for step in steps for check in step.checks}
    assert set(RELEASED["checks"][name].split()) <= names


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_keeps_its_flags(command):
    stdout, _, status = week2(command, "--help")
    assert set(RELEASED["flags"][command].split()) <= set(re.findall(r"--[\w-]+", stdout))
    assert status == 0
