"""Say why a script does not compile."""

import re
import sys

from ...engine.process.outcome import Outcome
from ..evidence.script import STRING_OR_COMMENT
from ..evidence.watched_run import Cause

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"

# What the faulty line has, once its strings and comments are gone: an id, and what to say of it
HABITS = {
    r"\b(else\s+if|elseif|elsif)\b": ("else_if", 'Python has one word for "else if".'),
    r"&&|\|\|": ("c_operator", "Python spells && and || as words."),
    r"!(?!=)": ("c_operator", "Python spells ! as a word."),
    r"\w\s*(\+\+|--)\s*($|[;)])": ("c_operator", "Python has no ++ and no --."),
    r"=>|=<|=!|<>": ("operator_order", "In a comparison such as >= or !=, the = comes last."),
    r"^(if|elif|while|for|else|def)\b.*\{$|^\}": (
        "c_braces",
        "Python marks a block with a colon and indentation, not with braces.",
    ),
    r"^for\s*\(.*;": ("c_loop", "Python's for goes over a list, a string or a range."),
    r"^(int|float|string|str|char|bool)\s+\w+\s*[=;(]": (
        "c_declaration",
        "A variable needs no type before its name in Python.",
    ),
    r"^(//|/\*)|;\s*//": ("c_comment", "A comment starts with # in Python."),
    r"^(if|elif|while)\b[^(]*(?<![=<>!:])=(?!=)": (
        "assignment_in_condition",
        "A single = stores a value. A condition needs a comparison.",
    ),
    r"^else\s+[^:\s].*:$": ("else_condition", '"else" takes no condition.'),
    r"^print\s+[^(\s=]": ("print_statement", "print needs parentheses around what it prints."),
}
# What Python's message has
MESSAGES = {
    r"character '[“”‘’]": (
        "curly_quotes",
        "Curly quotes, as a word processor makes them, are not Python's.",
    ),
    r"invalid (non-printable )?character": (
        "strange_character",
        "This line has a character that only looks like one of Python's. Type it again.",
    ),
    r"expected ':'": ("missing_colon", "A line that starts a block must end with a colon."),
    r"Maybe you meant '=='": HABITS[r"^(if|elif|while)\b[^(]*(?<![=<>!:])=(?!=)"],
    r"TabError": (
        "tabs",
        "This line is indented with tabs where others have spaces, or the reverse.",
    ),
    r"expected an indented block": ("indentation", "The lines of a block must be indented."),
    r"IndentationError": (
        "indentation",
        "This line does not line up with the others of its block.",
    ),
    r"was never closed|unmatched|does not match": ("brackets", "The brackets do not pair up."),
    r"unterminated": ("open_string", "A string is not closed with the quote that opened it."),
    r"outside (function|loop)|not properly in loop": (
        "indentation",
        "By its indentation, this line is outside the function or loop that it needs.",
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
    if cause := encoding_cause(data):
        return cause
    if not outcome.where or outcome.where[0] != script:
        return Cause(kind, "", "")
    line = outcome.where[1]
    return syntax_cause(line_of(data, line), line, outcome.message) or Cause(kind, "", "", line)


def line_of(data: bytes, line: int) -> str:
    return b"".join(data.splitlines()[line - 1 : line]).decode("utf-8-sig", "replace").strip()


def encoding_cause(data: bytes) -> Cause | None:
    advice = "In your editor, save it as UTF-8."
    summary = "save the script in another encoding than UTF-8"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in data[:4]:
        return Cause("not_utf8", summary, f"The file is saved as UTF-16. {advice}")
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if not re.match(rb"(.*\n)?[ \t]*#.*coding[:=]", data):
            line = data[: error.start].count(b"\n") + 1
            hint = f"Line {line} has a character in an encoding that Python does not read. {advice}"
            return Cause("not_utf8", summary, hint, line)
    return None


def syntax_cause(text: str, line: int, message: str) -> Cause | None:
    """Return the cause of the syntax error with that message, in a line with that text."""
    text = text[:500]
    for form, version in NEWER_FORMS.items():
        if sys.version_info < version and re.search(form, text):
            hint = (
                f"This was checked with Python {PYTHON}. A newer Python "
                f"({version[0]}.{version[1]} or later) may accept line {line}."
            )
            return Cause("newer_python", "use syntax of a newer Python", hint, line)

    code = STRING_OR_COMMENT.sub(lambda found: '""' if found[1] else "", text).strip()
    tables = [(HABITS, code), (MESSAGES, message)]
    if re.search("Indentation|TabError|unterminated|outside|character", message):
        tables.pop(0)
    for table, subject in tables:
        for pattern, (kind, hint) in table.items():
            if re.search(pattern, subject):
                summary = "write C in Python" if kind.startswith("c_") else "have a syntax error"
                return Cause(kind, summary, hint, line)
    return None
