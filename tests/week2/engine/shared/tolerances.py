"""Find the tolerance of the Nears in a value, and give it to the numbers in another."""

from typing import Any

from ...model import Near


def tolerance_in(value: object) -> float | None:
    """Return the widest tolerance in value, or None if it holds no Near."""
    if isinstance(value, Near):
        return value.tolerance
    if isinstance(value, dict):
        return tolerance_in(list(value.values()))
    found = map(tolerance_in, value if isinstance(value, list | tuple) else ())
    return max((one for one in found if one is not None), default=None)


def with_tolerance(value: Any, tolerance: float | None) -> Any:
    """Return value with a Near for each float or, for None, a float for each Near."""
    if isinstance(value, float):
        return float(value) if tolerance is None else Near(float(value), tolerance)
    if isinstance(value, list | tuple):
        return type(value)(with_tolerance(item, tolerance) for item in value)
    if isinstance(value, dict):
        return {key: with_tolerance(item, tolerance) for key, item in value.items()}
    return value
