"""Say how a wrong result differs from the right one."""

from collections import Counter
from collections.abc import Sequence

from ...engine.process.tracer import Stranger, spell
from ...engine.shared.text import count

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
