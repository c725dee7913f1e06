"""Say how a wrong result differs from the right one."""

from collections import Counter
from collections.abc import Sequence

from ...engine.judging.values import is_set
from ...engine.process.tracer import Stranger, spell
from ...engine.shared.text import count

SEEN_AT_A_GLANCE = 12  # Characters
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
        return between_numbers(wanted, got)
    if isinstance(wanted, str) and isinstance(got, str):
        return between_texts(wanted, got)
    if isinstance(wanted, list | tuple) and isinstance(got, list | tuple):
        return between_sequences(wanted, got, "item")
    if is_set(wanted) and is_set(got):
        lacking, extra = (sorted(map(spell, one)) for one in (wanted - got, got - wanted))
        return f"is missing {lacking[0]}" if lacking else f"has the extra item {extra[0]}"
    if isinstance(wanted, dict) and isinstance(got, dict):
        key = next(key for key in {**wanted, **got} if (key, wanted.get(key)) not in got.items())
        if key in wanted and key in got:
            return f"has {spell(got[key])} for the key {spell(key)}, not {spell(wanted[key])}"
        return f"{'is missing the' if key in wanted else 'has the extra'} key {spell(key)}"
    return ""


def between_numbers(wanted: float, got: float) -> str:
    if got == -wanted:
        return "has the wrong sign"
    if wanted % 1 and got == wanted // 1:
        return "has lost its fraction"
    for factor in (10, 60, 100):
        if wanted and abs(got - wanted) > 1 and got == wanted * factor:
            return f"is {factor} times too high"
    return f"is {abs(got - wanted):.4g} too {'high' if got > wanted else 'low'}"


def between_texts(wanted: str, got: str) -> str:
    if not got:
        return "is empty"
    if wanted.lower() == got.lower():
        return "differs only in capitals and lowercase"
    if wanted.split() == got.split():
        return "differs only in its spaces"
    if wanted and (got.startswith(wanted) or got.endswith(wanted)):
        return f"has the right text, with {spell(got.replace(wanted, '', 1))} added"
    if wanted.startswith(got):
        return f"is missing {spell(wanted.removeprefix(got))} at its end"
    if wanted.endswith(got):
        return f"is missing {spell(wanted.removesuffix(got))} at its start"
    missing = [word for word in wanted.split() if word not in got.split()]
    if missing and [word for word in wanted.split() if word not in missing] == got.split():
        return f"is missing {spell(' '.join(missing))}"
    is_hard_to_see = len(wanted) == len(got) > SEEN_AT_A_GLANCE
    return between_sequences(wanted, got, "character") if is_hard_to_see else ""


def between_sequences(wanted: Sequence[object], got: Sequence[object], noun: str) -> str:
    due, own = list(map(spell, wanted)), list(map(spell, got))
    lacking, extra = list(Counter(due) - Counter(own)), list(Counter(own) - Counter(due))
    if not own:
        return "is empty"
    if due == own[::-1]:
        return f"has the right {noun}s, in reverse order"
    if not lacking and not extra and due != own:
        return f"has the right {noun}s, in the wrong order"
    if len(own) > len(due) and list(dict.fromkeys(own)) == list(dict.fromkeys(due)):
        return f"has {extra[0]} too many times"
    if len(own) != len(due):
        amount = count(abs(len(own) - len(due)), noun)
        if len(own) < len(due):
            return f"has {amount} too few: {lacking[0]} is missing"
        return f"has {amount} too many, such as {extra[0]}"
    for index, pair in enumerate(zip(wanted, got, strict=True)):
        if pair[0] != pair[1] or kind_of_value(pair[0]) != kind_of_value(pair[1]):
            return f"has {own[index]} instead of {due[index]} at index {index}"
    return ""
