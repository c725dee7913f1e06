"""The mutator makes one small change at a time, to any Python."""

import pytest

from week2.authoring.proving.mutants import make_mutants

ODD_PYTHON = '''
"""A docstring"""
import asyncio
@decorate(1)
class Box:
    size: "int" = 1 if a @ b else ~c ** -2
    async def fill(self, *args: int, key=b"x", **more) -> "Box":
        async with lock as held:
            yield [x async for x in y if (z := x) is not ...]
match point:
    case (-1, 2 + 3j) | {"a": None, "b": 1.5e300} if 0 < x <= 9: pass
    case str("\\N{BULLET}\\n") | Color.upper: pass
try: print(f"{x!r:>{width}.2f} {{}} {d['k']} {y=}", "²", "", 1e999, 7 << 1 >> 2 ^ 3 | 4 & 5)
except* ValueError: raise
lambda: not +x
'''


def changed(line, lines=(1,)):
    return [mutant.after for mutant in make_mutants(line, lines)]


@pytest.mark.parametrize(
    ("line", "mutants"),
    [
        ("a % b", ["a // b"]),
        ("a //= b", ["a /= b", "a %= b"]),
        ("a < b <= c", ["a <= b <= c", "a > b <= c", "a < b < c", "a < b > c"]),
        ("x = 26", ["x = 27", "x = 25"]),
        ("x = 0.25", ["x = 0.26", "x = 0.24"]),
        ("x = '0.296'", ["x = '0.297'", "x = '0.295'"]),
        ("x = 'Xi'", ["x = 'Yi'"]),
        ("x = max(a.upper())", ["x = min(a.upper())", "x = max(a.lower())"]),
        ("x: list['int'] = True", ["x: list['int'] = False"]),
        ("'A docstring'", []),
    ],
)
def test_the_changes_to_a_line(line, mutants):
    assert changed(line) == mutants


def test_only_the_chosen_lines_change_and_keep_their_numbers():
    source = "LOW = 1\nHIGH = 2\n# A comment\nSIZE = 3\nprint(\n    HIGH, SIZE,\n)\n"
    [mutant] = make_mutants(source, range(5, 8))
    assert (mutant.line, mutant.before) == (6, "print(HIGH, SIZE)")
    assert mutant.program == "LOW = 1\nHIGH = 2\nSIZE = 3\nprint(LOW, SIZE)"


def test_any_python_gives_mutants_that_compile_and_differ():
    mutants = make_mutants(ODD_PYTHON, range(100))
    assert {mutant.line for mutant in mutants} == {4, 6, 9, 11, 12, 13, 15}
    assert len({mutant.program for mutant in mutants}) == len(mutants)
    for mutant in mutants:
        compile(mutant.program, "mutant", "exec")
