"""Compare a value with the one that is due: in content, in type, and part by part."""

import math
from collections.abc import Set
from difflib import SequenceMatcher
from typing import TypeGuard

from ...model import Near, stable_repr
from ..process.child import EMPTY, plain
from ..shared.text import brief

LEAST_PARTS = 0.3  # The share of its parts that any wrong answer may have right by chance
LEAST_RATIO = 0.4  # A number that is less than this share of another has nothing of it


def as_due(value: object) -> object:
    """Return a case's value cut down as a program's is, but with its tolerances."""
    return plain(value, kept=Near)


def same(wanted: object, got: object) -> bool:
    """Return whether got says what wanted does, whatever its type."""
    if isinstance(wanted, bool):
        return wanted == (bool(got) and not str(got).startswith(EMPTY))
    if isinstance(wanted, int | float) and isinstance(got, str):
        return got == str(plain(wanted))
    if isinstance(wanted, Near) and isinstance(got, int | float):
        distance = abs(wanted - got)
        return distance <= wanted.tolerance or math.isclose(distance, wanted.tolerance)
    if isinstance(wanted, float) and isinstance(got, int | float):
        return math.isclose(wanted, got)
    if isinstance(wanted, list | tuple) and isinstance(got, list | tuple):
        return len(wanted) == len(got) and all(map(same, wanted, got))
    if is_set(wanted) and isinstance(got, list | tuple):
        return len(wanted) == len(got) and all(item in got for item in wanted)
    if isinstance(wanted, dict) and isinstance(got, dict):
        return wanted.keys() == got.keys() and all(same(wanted[key], got[key]) for key in wanted)
    return wanted == got


def find_wrong_type(wanted: object, got: object) -> str:
    """Say where two values that are the same differ in type, as in "None instead of False"."""
    is_alike = any(is_kind(wanted) and is_kind(got) for is_kind in (is_number, is_set))
    if type(wanted) is not type(got) and not is_alike:
        return f"{describe(got)} instead of {describe(wanted)}"
    pairs = []
    if isinstance(wanted, list | tuple) and isinstance(got, list | tuple):
        pairs = list(zip(wanted, got, strict=True))
    elif isinstance(wanted, dict) and isinstance(got, dict):
        keys = {key: key for key in got}
        pairs = [pair for key in wanted for pair in ((key, keys[key]), (wanted[key], got[key]))]
    inner = next(filter(None, (find_wrong_type(*pair) for pair in pairs)), "")
    return inner and f"{describe(got)} that holds {inner}"


def is_number(value: object) -> TypeGuard[float]:
    return type(value) in (int, float, Near)


def is_set(value: object) -> TypeGuard[Set[object]]:
    return isinstance(value, set | frozenset)


def describe(value: object) -> str:
    if isinstance(value, list | tuple | dict | set):
        return f"a {type(value).__name__}"
    return brief(stable_repr(value))


def likeness(wanted: object, got: object) -> float:
    """Return how much of wanted got has, from 0 to 1: of its size, characters or items."""
    if same(wanted, got):
        return 1
    if isinstance(wanted, bool) or isinstance(got, bool):
        return 0
    if isinstance(wanted, int | float) and isinstance(got, int | float):
        small, large = sorted([abs(wanted), abs(got)])
        return beyond(small / large, LEAST_RATIO) if wanted * got > 0 else 0
    if isinstance(wanted, str) and isinstance(got, str):
        texts = [(wanted[:200], got[:200]), (wanted[:200].lower(), got[:200].lower())]
        shares = [SequenceMatcher(None, *pair, autojunk=False).ratio() for pair in texts]
        return beyond(sum(shares) / 2, LEAST_PARTS)
    if isinstance(wanted, list | tuple) and isinstance(got, list | tuple):
        parts = sum(map(likeness, wanted, got))
        return beyond(parts / max(len(wanted), len(got)), LEAST_PARTS)
    if isinstance(wanted, dict) and isinstance(got, dict):
        parts = sum(likeness(wanted[key], got[key]) for key in wanted if key in got)
        return beyond(parts / len(wanted.keys() | got.keys()), LEAST_PARTS)
    if is_set(wanted) and is_set(got):
        return beyond(len(wanted & got) / len(wanted | got), LEAST_PARTS)
    return 0


def beyond(share: float, base: float) -> float:
    """Return how far share has come on the way from base to 1."""
    return (share - base) / (1 - base) if share > base + 1e-9 and base < 1 else 0
