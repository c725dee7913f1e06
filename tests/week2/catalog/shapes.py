"""Hold the objects of a definition to the types that model.py gives their fields."""

import dataclasses
import functools
import reprlib
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from ..model import Case
from .loading import Flaw

# What a teacher calls each type
WORDS = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    NoneType: "None",
    type[BaseException]: "an exception's class, such as ValueError,",
    Case: "a Run, an Opening, a Refusal or Calls",
}
LISTS = (list, tuple, Sequence)
field_types = functools.cache(get_type_hints)


def check_shape(value: object, wanted: Any, label: str, *holders: object) -> None:
    """Raise a Flaw unless value, and all that it holds, is of the wanted type.

    A list and a tuple stand for each other.
    """
    fitting = fitting_option(value, wanted)
    if not fitting:
        words = " or ".join(map(describe, options_of(wanted)))
        raise Flaw(f"{label} must be {words}, not {show(value)}", *holders)

    inner = get_args(fitting)
    if isinstance(value, Mapping) and inner:
        for key, item in value.items():
            check_shape(key, inner[0], f"each key of {label}", *holders)
            check_shape(item, inner[1], f"{label}[{key!r}]", *holders)
    elif isinstance(value, Sequence) and inner:
        for index, item in enumerate(value):
            kind = inner[index] if is_record(fitting) else inner[0]
            place = f"item {index + 1} of {label}"
            if is_nested(item, kind):
                advice = "write * before it, so that its items take its place"
                raise Flaw(f"{place} is a list within the list; {advice}", *holders)
            check_shape(item, kind, place, *holders)
    elif dataclasses.is_dataclass(value) and fitting is not object:
        maker: type = type(value)
        for name, kind in field_types(maker).items():
            field = f"{maker.__name__}'s {name}"
            check_shape(getattr(value, name), kind, field, value, *holders)


def options_of(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def fitting_option(value: object, kind: Any) -> Any:
    """Return the type, of those that kind allows, that value has, or else None."""
    return next((option for option in options_of(kind) if fits(value, option)), None)


def is_nested(value: object, kind: Any) -> bool:
    """Return whether value is a list of things of a kind, where one such thing is due."""
    if fitting_option(value, kind) or not isinstance(value, list | tuple):
        return False
    return bool(value) and all(fitting_option(item, kind) for item in value)


def is_record(kind: Any) -> bool:
    """Return whether kind is a tuple of fixed length."""
    return get_origin(kind) is tuple and ... not in get_args(kind)


def fits(value: object, kind: Any) -> bool:
    """Return whether value is of a kind, whatever it holds."""
    if get_origin(kind) in LISTS:
        if not isinstance(value, list | tuple | range):
            return False
        return not is_record(kind) or len(value) == len(get_args(kind))
    if kind in (int, float):
        return isinstance(value, int | kind) and not isinstance(value, bool)
    if get_origin(kind) is type:
        return isinstance(value, type) and issubclass(value, get_args(kind))
    return isinstance(value, get_origin(kind) or kind)


def describe(kind: Any) -> str:
    if is_record(kind):
        return f"a list of {len(get_args(kind))} items"
    if get_origin(kind) in LISTS:
        return "a list in [square brackets]"
    if get_origin(kind) in (Mapping, dict):
        return "a dictionary"
    return WORDS.get(kind) or f"a {kind.__name__}"


def show(value: object) -> str:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return f"a {type(value).__name__}"
    return reprlib.repr(value)
