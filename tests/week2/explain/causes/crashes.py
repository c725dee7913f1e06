"""Say what an exception means for the line that raised it."""

import difflib
import re
import sys

from ...engine.shared.text import count
from ..evidence.script import TOP, assigned_in
from ..evidence.watched_run import Cause, Evidence
from ..showing.choosing import changes, tell_skipped
from ..showing.values import tell_failed, tell_origin

C_WORDS = {"true": "True", "false": "False", "null": "None", "NULL": "None", "none": "None"}
IMPORTED = {"get_string": "cs50", "get_int": "cs50", "argv": "sys", "zip_longest": "itertools"}

# What Python's message has, then an id, a summary, and what goes on from "line 12"
MEANINGS = [
    (
        r"'str' object does not support item assignment",
        "changes_string",
        "try to change a string in place",
        "tries to change a character of a string. A string cannot be changed, only built anew.",
    ),
    (
        r"for -=?: 'str' and '(str|int)'|for -=?: 'int' and 'str'",
        "character_arithmetic",
        "calculate with strings",
        "subtracts with a string. In Python a character is not a number.",
    ),
    (
        r"concatenate str \(not \"(int|float)\"\)|for .*: '(int|float)' and 'str'"
        r"|for .*: 'str' and '(int|float)'|instances of '(str' and 'int|int' and 'str)'"
        r"|'str' object cannot be interpreted|non-int of type 'str'|expected str instance, int"
        r"|Unknown format code",
        "string_for_number",
        "mix strings and numbers",
        "has a string where a number is needed, or a number where a string is.",
    ),
    (
        r"'(int|float)' object is not iterable",
        "loop_over_number",
        "loop over a number",
        "goes over a number as if it were a list.",
    ),
    (
        r"indices must be integers",
        "item_for_index",
        "use an item as an index",
        "uses an index that is not a whole number.",
    ),
    (
        r"takes (exactly )?\w+ (positional )?arguments?|required positional|expected .*arguments?",
        "argument_count",
        "call a function with the wrong number of arguments",
        "calls a function with more or fewer arguments than it takes.",
    ),
    (r"NoneType", "uses_none", "use a value that is None", "uses a value that is None."),
    (
        r"^AttributeError",
        "unknown_method",
        "use a method that does not exist",
        "asks for a method or a name that its value does not have.",
    ),
    (
        r"not callable",
        "calls_variable",
        "call a variable",
        "calls something that is not a function.",
    ),
    (
        r"^ModuleNotFoundError",
        "unknown_module",
        "import a module that is not installed",
        "imports a module that the checks' Python does not have.",
    ),
    (
        r"^TypeError",
        "type_error",
        "use a value of the wrong type",
        "has a value of the wrong type.",
    ),
    (
        r"^IndexError",
        "past_the_end",
        "look past the end of a list or string",
        "asks for a position that its list or string does not have.",
    ),
    (
        r"^KeyError",
        "missing_key",
        "look up a key that is not there",
        "looks up a key that the dictionary does not have.",
    ),
    (
        r"invalid literal for int|could not convert",
        "not_a_number",
        "convert text that is no number",
        "tries to turn text into a number, but the text is not that kind of number.",
    ),
    (
        r"substring not found|not in list",
        "not_found",
        "search for what is not there",
        "searches for something that is not there.",
    ),
    (r"^ZeroDivisionError", "divides_by_zero", "divide by zero", "divides by 0."),
    (
        r"^RecursionError",
        "endless_recursion",
        "let a function call itself for ever",
        "calls a function that calls itself, again and again.",
    ),
]


def crash_cause(evidence: Evidence) -> Cause | None:
    """Return what the exception means, at the student's line that raised it or led to it."""
    if evidence.id != "crash" or not evidence.is_repeated:
        return None
    script, message, line = evidence.script, evidence.outcome.message, evidence.stopped_at
    if not evidence.stack and evidence.call and "argument" in message:
        function, values = evidence.call.function, count(len(evidence.call.args), "value")
        hint = f"The checks give {function} {values}, as the assignment says."
        summary = "change a function's parameters"
        return Cause("wrong_parameters", summary, hint, script.defined.get(function))
    if not evidence.stack:
        return None

    crashed, names = evidence.stack[0], re.findall(r"'(\w+)'", message)
    if message.startswith(("NameError", "UnboundLocalError")) and names:
        return undefined_name(evidence, crashed, names[0])
    for pattern, kind, summary, meaning in MEANINGS:
        if re.search(pattern, message):
            values = tell_failed(evidence.last_step)
            hint = f"Line {crashed} {meaning}{values}"
            if line != crashed:
                made = [
                    tell_origin(evidence, *one) for one in evidence.sources if one[0].line == line
                ]
                hint = f"Line {crashed} is not at fault, but gets a value that it cannot use."
                hint = "\n".join([*filter(None, made[:1]), hint + values])
            return Cause(kind, summary, hint, line) if line else None
    return None


def undefined_name(evidence: Evidence, line: int, name: str) -> Cause:
    script = evidence.script
    function = script.function_at(line)
    owners = {script.function_at(one.lineno) for one in assigned_in(script.tree) if one.id == name}
    if name in C_WORDS:
        hint = f"Line {line} has `{name}`, which Python writes as `{C_WORDS[name]}`."
        return Cause("c_word", "write C in Python", hint, line)
    if name in script.functions:
        defined = script.defined[name]
        hint = f"{name} is called before Python has come to its def, on line {defined}."
        return Cause("defined_too_late", "call a function before its def", hint, defined)
    if (name in sys.stdlib_module_names and f"{name}." in script.text(line)) or name in IMPORTED:
        hint = f"Line {line} uses `{name}`, which the script never imports."
        return Cause("not_imported", "use a module without importing it", hint, line)
    if function in owners:
        hint = f"Line {line} needs `{name}`, but no line that ran has given it a value."
        if function != TOP and TOP in owners:
            hint += f" Inside {function}, it is not the `{name}` from outside."
        hint = "\n".join([*tell_skipped(evidence, changes(name)), hint])
        return Cause("unset_variable", "use a variable before it has a value", hint, line)
    if owners - {TOP}:
        owner = min(owners - {TOP})
        hint = f"`{name}` on line {line} is a variable of {owner}, which only {owner} can see."
        return Cause("out_of_scope", "use another function's variable", hint, line)

    # Python's own "Did you mean" offers its built-in names too, which are seldom what was meant
    known = [one.id for one in assigned_in(script.functions.get(function, script.tree))]
    known += [*script.parameters(function), *script.functions]
    hint = f"Nothing named `{name}` has a value when line {line} runs."
    for near in difflib.get_close_matches(name, known, n=1, cutoff=0.8):
        hint += f" The script does have `{near}`."
    return Cause("misspelt_name", "use a name that is not defined", hint, line)
