"""Say why a script does not compile."""

import re
import sys
from importlib.util import decode_source

from ...engine.process.outcome import Outcome
from ..evidence.script import STRING_OR_COMMENT
from ..evidence.watched_run import Cause

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"

# What the faulty line has, once its strings and comments are gone, and what to say of it
HABITS = {
    r"^[!%]\w": "This line is a command for a notebook, and a script cannot have it.",
    r"\b(else\s+if|elseif|elsif)\b": 'Python has one word for "else if".',
    r"&&|\|\||!(?!=)": "Python spells &&, || and ! as words.",
    r"\w\s*(\+\+|--)\s*($|[;)])": "Python has no ++ and no --.",
    r"=>|=<|<>": "In a comparison such as >= or !=, the = comes last.",
    r"\{$|^\}|^for\s*\(.*;|^(int|float|string|char|bool)\s+\w|^/[/*]": "This is C, not Python.",
    r"^(if|elif|while)\b.*(?<![=<>!:])=(?!=)": "A single = stores a value. It does not compare.",
    r"^else\s+[^:\s].*:$": '"else" takes no condition.',
}
# What Python's message has
MESSAGES = {
    r"character '[“”‘’]": "Curly quotes, as a word processor makes them, are not Python's.",
    r"expected ':'": "A line with if, elif, else, for, while or def must end with a colon.",
    r"TabError": "This line is indented with tabs where others have spaces, or the reverse.",
    r"expected an indented block": "The lines under a colon must be indented.",
    r"IndentationError": "This line does not line up with the lines that it belongs with.",
    r"outside (function|loop)|not properly in loop": (
        "By its indentation, this line is outside the function or loop that it needs."
    ),
}
# Each form, and the first Python that takes it
NEWER_FORMS = {
    r"""\b[fF][rR]?(["'])(?:(?!\1).)*\{[^}]*(\1|\\)[^}]*\}""": (3, 12),
    r"""\b[fF]["'].*\{$""": (3, 12),
    r"^type \w+(\[.*\])? =|^(def|class) \w+\[": (3, 12),
    r"^except\s*\*": (3, 11),
    r"^except [\w.]+\s*,": (3, 14),
    r"""[\s(=,]t["'].*\{""": (3, 14),
}


def compile_cause(kind: str, outcome: Outcome, script: str, data: bytes) -> Cause:
    """Return why a script does not compile, or else only the kind of failure and its line."""
    try:
        decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        hint = "Python cannot read the file's encoding. In your editor, save it as UTF-8."
        return Cause("not_utf8", "save the script in another encoding than UTF-8", hint)
    if not outcome.where or outcome.where[0] != script:
        return Cause(kind, "", "")
    line, message = outcome.where[1], outcome.message
    text = line_of(data, line)[:500]
    for form, version in NEWER_FORMS.items():
        if sys.version_info < version and re.search(form, text):
            hint = (
                f"This was checked with Python {PYTHON}. A newer Python "
                f"({version[0]}.{version[1]} or later) may accept line {line}."
            )
            return Cause("newer_python", "use syntax of a newer Python", hint, line)

    code = STRING_OR_COMMENT.sub(lambda found: '""' if found[1] else "", text).strip()
    hints = [hint for pattern, hint in MESSAGES.items() if re.search(pattern, message)]
    if re.search("invalid syntax|expected ':'|cannot assign", message):  # It says little
        hints = [hint for pattern, hint in HABITS.items() if re.search(pattern, code)] or hints
    return Cause(kind, "have a syntax error", "".join(hints[:1]), line)


def line_of(data: bytes, line: int) -> str:
    return b"".join(data.splitlines()[line - 1 : line]).decode("utf-8-sig", "replace").strip()
