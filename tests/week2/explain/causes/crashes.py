"""Say what an exception means for the line that raised it."""

import difflib
import re
import sys

from ..evidence.script import TOP, assigned_in
from ..evidence.trace import operands
from ..evidence.watched_run import Cause, Evidence
from ..showing.choosing import changes, tell_skipped
from ..showing.values import listed, variables_at

C_WORDS = {"true": "True", "false": "False", "null": "None", "NULL": "None", "none": "None"}
IMPORTED = {"get_string": "cs50", "get_int": "cs50", "argv": "sys", "zip_longest": "itertools"}
MIXES = "has a string where a number is needed, or a number where a string is."

# The messages of Python's that a beginner cannot read, and what goes on from "Line 12"
MEANINGS = {
    r"'str' object does not support item assignment": (
        "tries to change a character of a string. A string cannot be changed, only built anew."
    ),
    r"concatenate str \(not \"(int|float)|'(int|float)' and 'str'|'str' and '(int|float)'": MIXES,
    r"'str' object cannot be interpreted|non-int of type 'str'|expected str instance, int": MIXES,
    r"Unknown format code|for -=?: 'str' and 'str'": MIXES,
    r"'(int|float)' object is not iterable": "goes over a number as if it were a list.",
    r"indices must be integers": "uses an index that is not a whole number.",
    r"^IndexError": "asks for a position that its list or string does not have.",
    r"^KeyError": "looks up a key that the dictionary does not have.",
    r"invalid literal for int": "tries to turn text into a whole number, but it is not one.",
}


def crash_cause(evidence: Evidence) -> Cause | None:
    """Return what the exception means, and the values that it met in the student's line."""
    if evidence.id != "crash" or not evidence.stack:
        return None
    message, line = evidence.outcome.message, evidence.stack[0]
    error, names = message.partition(":")[0], re.findall(r"'(\w+)'", message)
    if error in ("NameError", "UnboundLocalError") and names:
        return undefined_name(evidence, line, names[0])
    if error == "ModuleNotFoundError":
        hint = f"Line {line} imports a module that the checks' Python does not have."
        return Cause("unknown_module", "import a module that is not installed", hint, line)
    if line != evidence.stopped_at:
        return None  # The lines that made its values tell more
    values = ""
    if step := evidence.last_step:
        values = listed(operands(step.failed), step) if step.failed else variables_at(step)
    meaning = next((MEANINGS[one] for one in MEANINGS if re.search(one, message)), "crashed.")
    hint = f"Line {line} {meaning}" + (f" There, {values}." if values else "")
    return Cause("crash", f"crash with {error}", hint, line)


def undefined_name(evidence: Evidence, line: int, name: str) -> Cause:
    script = evidence.script
    function = script.function_at(line)
    stored = assigned_in(script.tree)
    known = [one.id for one in stored if script.function_at(one.lineno) == function]
    if name in C_WORDS:
        hint = f"Line {line} has `{name}`, which Python writes as `{C_WORDS[name]}`."
        return Cause("c_word", "write C in Python", hint, line)
    if (name in sys.stdlib_module_names and f"{name}." in script.text(line)) or name in IMPORTED:
        hint = f"Line {line} uses `{name}`, which the script never imports."
        return Cause("not_imported", "use a module without importing it", hint, line)
    if name in known:
        where = "" if function == TOP else f" in {function}"
        hint = f"Line {line} needs `{name}`, but no line that ran{where} has given it a value."
        hint = "\n".join([*tell_skipped(evidence, changes(name)), hint])
        return Cause("unset_variable", "use a variable before it has a value", hint, line)

    # Python's own "Did you mean" offers its built-in names too, which are seldom what was meant
    known += [*script.parameters(function), *script.functions]
    hint = f"Nothing named `{name}` has a value when line {line} runs."
    for near in difflib.get_close_matches(name, set(known) - {name}, n=1, cutoff=0.8):
        hint += f" The script does have `{near}`."
    return Cause("misspelt_name", "use a name that is not defined", hint, line)
