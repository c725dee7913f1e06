"""Write the hint for a failure with no known cause: what is wrong, and the lines that made it."""

import re
from collections import Counter
from collections.abc import Sequence

from ...engine.judging.trial import subject_of
from ...engine.process.tracer import Stranger, spell
from ...engine.shared.text import count
from ...model import Case
from ..evidence.watched_run import Evidence
from .choosing import telling_lines
from .shrinking import inputs_of

MOST_LINES = 4
KINDS = {
    bool: "True or False",
    int: "a number",
    float: "a number",
    str: "a string",
    list: "a list",
    tuple: "a tuple",
    set: "a set",
    frozenset: "a set",
    dict: "a dictionary",
    type(None): "None",
}


def write_hint(evidence: Evidence, shown: Case, advice: str) -> str:
    """Return the hint, a sentence to a line. Shown is the case that the failure shows."""
    miss = evidence.miss
    is_smaller = inputs_of(evidence.case) != inputs_of(shown)
    opening = [advice, tell_smaller(evidence, shown) if is_smaller else ""]
    if evidence.has_result and (differs := difference(miss.wanted, miss.got)):
        subject = f"`{evidence.parameter}`" if evidence.parameter else "The result"
        opening.append(f"{'The output' if miss.place else subject} {differs}.")
    lines = telling_lines(evidence)
    return "\n".join([*filter(None, opening)][: MOST_LINES - len(lines)] + lines)


def tell_smaller(evidence: Evidence, larger: Case) -> str:
    case, miss = evidence.case, evidence.miss
    inputs = list(map(spell, inputs_of(case)))
    shown = f"`{subject_of(case)}({', '.join(inputs)})`"
    if not case.calls:
        shown = " with ".join(inputs if case.args == larger.args else [*case.args, *inputs])
    if not evidence.has_result:
        return f"A smaller input fails too: {shown}."
    verb = f"leaves `{evidence.parameter}` as" if evidence.parameter else "gives"
    got, wanted = spell(miss.got), spell(miss.wanted)
    return f"A smaller input fails too: {shown} {verb} {got} instead of {wanted}."


def kind_of_value(value: object) -> str:
    """Return the words for a value's type."""
    if isinstance(value, Stranger):
        return value[1:-1]
    return next((words for kind, words in KINDS.items() if isinstance(value, kind)), "another kind")


def difference(wanted: object, got: object) -> str:
    """Return what completes "The result ...", or nothing if the two values say it all."""
    if kind_of_value(wanted) != kind_of_value(got):
        return f"is {kind_of_value(got)}, but it should be {kind_of_value(wanted)}"
    if isinstance(wanted, bool) or wanted == got:
        return ""
    if isinstance(wanted, int | float) and isinstance(got, int | float):
        return f"is {abs(got - wanted):.4g} too {'high' if got > wanted else 'low'}"
    if isinstance(wanted, str) and isinstance(got, str):
        return between_texts(wanted, got)
    if isinstance(wanted, list | tuple) and isinstance(got, list | tuple):
        return between_sequences(wanted, got)
    return ""


def between_texts(wanted: str, got: str) -> str:
    if wanted.lower() == got.lower():
        return "differs only in capitals and lowercase"
    if wanted.split() == got.split():
        return "differs only in its spaces"
    if (opening := re.search(r"([\[(])('|\d+, )", got)) and opening[1] not in wanted:
        return f"has a {'list' if opening[1] == '[' else 'tuple'}, with brackets, in place of text"
    missing = [word for word in wanted.split() if word not in got.split()]
    if missing and [word for word in wanted.split() if word not in missing] == got.split():
        return f"is missing {spell(' '.join(missing))}" if got else "is empty"
    return ""


def between_sequences(wanted: Sequence[object], got: Sequence[object]) -> str:
    due, own = list(map(spell, wanted)), list(map(spell, got))
    lacking, extra = list(Counter(due) - Counter(own)), list(Counter(own) - Counter(due))
    if not lacking and not extra and due != own:
        return f"has the right items, in {'reverse' if due == own[::-1] else 'the wrong'} order"
    if len(own) != len(due):
        amount = count(abs(len(own) - len(due)), "item")
        if len(own) < len(due):
            return f"has {amount} too few: {lacking[0]} is missing"
        return f"has {amount} too many, such as {extra[0]}"
    for index, pair in enumerate(zip(wanted, got, strict=True)):
        if pair[0] != pair[1] or kind_of_value(pair[0]) != kind_of_value(pair[1]):
            return f"has {own[index]} instead of {due[index]} at index {index}"
    return ""
