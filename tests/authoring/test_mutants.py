"""Every mutant of a finished script fails the checks, unless it is equivalent or free."""

import re

import pytest

from mutants import mutants
from support import NAMES, ROOT, in_parallel
from week2.catalog import ASSIGNMENTS
from week2.engine.judge import judge
from week2.engine.runner import Runner

EQUIVALENT = {
    "if len(key) < 26:",  # A longer key has a repeat or a non-letter, and is refused for that
    "if len(set(key.upper())) < len(key):",  # A set is never longer than its source
    "if len(set(key.lower())) != len(key):",  # Either case finds the repeats
    "elif character in string.ascii_letters:",  # The capitals took the branch above
    "guess = 'X'",  # One letter is as wrong a length as none
    "rows = [*guesses, current] + [''] * LETTERS",  # With current, five empty rows are enough
    "for letter, color in zip(guess, colors, strict=False):",  # Both have five items
    "return (len(correct_words) * per_minute, len('X'.join(correct_words)) / 5 * per_minute)",
}
FREE = {
    "wording": r"print\('X(sage|rror|ey must).*|text = get_string\('Xext.*|print\(f'.he word was.*",
    "end of input, and bytes that are not UTF-8": r"if (plain)?text is 0:|sys.exit\('Xrror.*",
    "NO_COLOR": r"marks = .*|print\(marks.*|print\('X' if NO_COLOR.*",
}
EMPTY_TEXT = {"if words == -1:", "sys.exit(2)", "sys.exit(0)"}  # Free, in readability alone


def first_failure(problem, text, forked, plain):
    """Return the first check that text fails; the case that decides must do so in both modes."""
    files = {problem.script: text.encode()}
    for check in (check for step in problem.steps for check in step.checks):
        for case in check.cases:
            if judge(problem, case, forked.run(problem.script, files, case)):
                assert judge(problem, case, plain.run(problem.script, files, case)), text
                return check
    return None


def killers_of(batch):
    with Runner(timeout=1) as forked, Runner(timeout=1, fork=False) as plain:
        return [
            first_failure(ASSIGNMENTS[name].problem, text, forked, plain) for name, _, text in batch
        ]


def test_mutants_die_as_the_manual_says():
    everything = [(name, line, text) for name in NAMES for line, text in mutants(name)]
    batches = [everything[start : start + 40] for start in range(0, len(everything), 40)]
    killers = [killer for batch in in_parallel(killers_of, batches) for killer in batch]
    survivors = [
        mutant[:2] for mutant, killer in zip(everything, killers, strict=True) if not killer
    ]

    equivalent = [one for one in survivors if one[1] in EQUIVALENT]
    free = [
        (name, line)
        for name, line in survivors
        if re.fullmatch("|".join(FREE.values()), line)
        or (name == "readability" and line in EMPTY_TEXT)
    ]
    assert [one for one in survivors if one not in equivalent + free] == []
    assert {line for _, line in equivalent} == EQUIVALENT

    counts = (len(everything), len(everything) - len(survivors), len(equivalent), len(free))
    row = "| {} | {} fail; {} are equivalent; {} change only what is free |".format(*counts)
    assert row in (ROOT / "tests/README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", NAMES)
def test_every_assignment_has_mutants(name):
    assert len(list(mutants(name))) >= 5
