"""The nine under week2 verify: its proofs hold, and each mutant that survives has a reason."""

import re

import pytest

from support import NAMES
from week2.authoring.new import write_assignment
from week2.authoring.proving import proofs
from week2.authoring.proving.bench import Bench
from week2.authoring.proving.mutants import find_survivors, make_mutants
from week2.authoring.proving.verify import further_proofs
from week2.catalog import ASSIGNMENTS, find
from week2.engine.runner import TIMEOUT

pytestmark = pytest.mark.slow

# The changed lines of mutants that are right programs
EQUIVALENT = {
    "substitution": [
        "if len(key) < 26:",  # A longer key has a repeat or a non-letter, and is refused for that
        "capitals = key.lower()",  # Either case finds the repeats
        "elif character in string.ascii_letters:",  # The capitals took the branch above
    ],
    "wordle": ["guess = 'X'"],  # One letter is as wrong a length as none
    "wordle-classic": ["if letter not in keys or colors[i] >= keys[letter]:"],  # The same color
    "password": ["elif character in string.ascii_letters:"],  # The lowercase took the branch above
    "typing": [
        "while len(typed) <= len(expected):",  # Both lists end in one more empty word
        "if seconds <= MIN_SECONDS:",  # It becomes what it is
        "standard_words = len('X'.join(correct_words)) / 5",  # Only the length counts
    ],
}
# Patterns for the changed lines of mutants that differ only in what is not checked
NOT_CHECKED = {
    "readability": [
        r"text = ask\('Xext: '\)",  # The prompt
        r"if words == -1:|sys\.exit\([02]\)",  # A text with no words
        r"return round\(.* - 15\.8, (8|10)\)",  # Which way an exact half goes
    ],
    "wordle": [r"print\(f'.he word was \{choice\}.'\)"],  # The losing line's wording
    "password": [r"elif character in string\.printable:"],  # Whether a space is a symbol
}
WORDING_OF_A_REFUSAL = r"print\('X(sage|rror|ey must).*"


@pytest.mark.parametrize("name", NAMES)
def test_the_proofs_hold_for_a_copy_under_a_new_name(name, tmp_path):
    write_assignment("copy", tmp_path, ASSIGNMENTS[name])
    bench = Bench(find(str(tmp_path / "copy")), TIMEOUT)
    everything = [proofs.finished_script_passes, *further_proofs(bench.assignment).values()]
    assert [objection for proof in everything for objection in proof(bench)] == []


@pytest.mark.parametrize("name", NAMES)
def test_each_survivor_has_a_reason(name):
    bench = Bench(ASSIGNMENTS[name], timeout=1)
    mutants = make_mutants(bench.assignment.source, bench.students_lines)
    assert len(mutants) >= 5

    survivors = {mutant.after for mutant in find_survivors(bench, mutants)}
    not_checked = "|".join([WORDING_OF_A_REFUSAL, *NOT_CHECKED.get(name, [])])
    others = {line for line in survivors if not re.fullmatch(not_checked, line)}
    assert others == set(EQUIVALENT.get(name, []))
