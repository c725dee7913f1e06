"""Say what an exception means for the line that raised it."""

import ast
import builtins
import difflib
import re
import sys

from ..evidence.script import assigned_in, called_name
from ..evidence.watched_run import Cause, Evidence, Frame

C_WORDS = {"true": "True", "false": "False", "null": "None", "NULL": "None", "none": "None"}
C_FUNCTIONS = {"printf", "strlen", "strcmp", "atoi", "argc", "toupper", "tolower"}
C_FUNCTIONS |= {"isalpha", "isupper", "islower", "isdigit", "ispunct", "isspace", "isalnum"}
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
        "converts a text that is not a number, before anything has made sure that it is one.",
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


def name_cause(evidence: Evidence) -> Cause | None:
    """Return the cause of a crash over a name, which the message and the script tell for sure."""
    if evidence.id != "crash" or not evidence.stack:
        return None
    message, frame = evidence.outcome.message, evidence.stack[0]
    quoted = re.findall(r"'(\w+)'", message)
    if message.startswith("NameError") and quoted:
        return undefined_name(evidence, frame, quoted[0])
    if message.startswith("UnboundLocalError") and quoted:
        return unset_variable(evidence, frame, quoted[0])
    if message.startswith("AttributeError") and quoted and "NoneType" not in message:
        owner = f"The module {quoted[0]}" if "module" in message else f"A {quoted[0]}"
        hint = f"{owner} has nothing named {quoted[-1]}, which line {frame.line} asks for."
        return Cause("unknown_method", "use a method that does not exist", hint, frame.line)
    if message.endswith("object is not callable"):
        return hidden_function(evidence, frame)
    if message.startswith("ModuleNotFoundError") and quoted:
        hint = f"Line {frame.line} imports {quoted[0]}, which the checks' Python does not have."
        return Cause("unknown_module", "import a module that is not installed", hint, frame.line)
    return None


def undefined_name(evidence: Evidence, frame: Frame, name: str) -> Cause:
    script, line = evidence.script, frame.line
    others = [one.lineno for one in assigned_in(script.tree) if one.id == name]
    if name in C_WORDS:
        hint = f"Line {line} has {name}, which Python writes as {C_WORDS[name]}."
        return Cause("c_word", "write C in Python", hint, line)
    if name in script.functions:
        defined = script.functions[name].lineno
        hint = f"{name} is called before Python has come to its def, on line {defined}."
        return Cause("defined_too_late", "call a function before its def", hint, defined)
    if (name in sys.stdlib_module_names and f"{name}." in script.text(line)) or name in IMPORTED:
        hint = f"Line {line} uses {name}, which the script never imports."
        return Cause("not_imported", "use a module without importing it", hint, line)
    if name in C_FUNCTIONS:
        hint = f"Line {line} uses {name} as in C. Python has no such name on its own."
        return Cause("c_word", "write C in Python", hint, line)
    if others and all(script.function_at(other) != frame.function for other in others):
        owner = script.function_at(others[0])
        if owner in script.functions:
            hint = f"{name} on line {line} is a variable of {owner}, which only {owner} can see."
            return Cause("out_of_scope", "use another function's variable", hint, line)
    hint = f"Nothing named {name} has a value when line {line} runs."
    return Cause("misspelt_name", "misspell a name", hint, line)


def unset_variable(evidence: Evidence, frame: Frame, name: str) -> Cause:
    script = evidence.script
    outside = [
        one.lineno
        for top in script.tree.body
        if isinstance(top, ast.Assign)
        for one in assigned_in(top)
        if one.id == name
    ]
    hint = f"Line {frame.line} needs {name}, but no line that ran has given it a value."
    if outside:
        hint += f" Inside {frame.function}, it is not the {name} of line {outside[0]}."
    elif near := difflib.get_close_matches(name, frame.values, n=1, cutoff=0.85):
        hint += f" There is a variable named {near[0]}."
    elif name in dir(builtins):
        hint += f" Your variable {name} hides Python's function of that name."
    return Cause("unset_variable", "use a variable before it has a value", hint, frame.line)


def hidden_function(evidence: Evidence, frame: Frame) -> Cause | None:
    for node in evidence.script.nodes_at(frame.line):
        name = called_name(node)
        if isinstance(getattr(node, "func", None), ast.Name) and name in frame.values:
            hint = f"Line {frame.line} calls {name}, but that is a variable here, not a function."
            return Cause("calls_variable", "call a variable", hint, frame.line)
    return None


def crash_cause(evidence: Evidence) -> Cause | None:
    """Return what the exception means, at the student's line that raised it or led to it."""
    line = evidence.stopped_at
    if evidence.id != "crash":
        return None
    if not evidence.stack and evidence.call and "argument" in evidence.outcome.message:
        function = evidence.script.functions.get(evidence.call.function)
        count = len(evidence.call.args)
        hint = f"The checks give {evidence.call.function} {count} values, as the assignment says."
        return Cause(
            "wrong_parameters",
            "change a function's parameters",
            hint,
            function.lineno if function else None,
        )
    if line is None:
        return None
    crashed, message = evidence.stack[0].line, evidence.outcome.message
    if message.startswith("IndexError") and "argv[" in evidence.script.text(crashed):
        hint = f"Line {crashed} reads an argument that this command line does not have."
        if evidence.call:
            hint = f"Line {crashed} reads sys.argv, not the value that the function is given."
        return Cause("missing_argument", "read an argument that is not there", hint, line)
    for pattern, kind, summary, meaning in MEANINGS:
        if re.search(pattern, message):
            origin = "" if line == crashed else f" Your line {line} led there."
            return Cause(kind, summary, f"Line {crashed} {meaning}{origin}", line)
    return None
