"""Call the functions of Linux's C library that Python does not offer."""

import os
from collections.abc import Callable
from functools import cache


@cache
def find(name: str) -> Callable[..., int]:
    """Return a function that raises OSError when it fails, as does finding one that is missing."""
    try:
        import ctypes  # A Python that was built without libffi has none

        function = getattr(ctypes.PyDLL(None, use_errno=True), name)
    except (ImportError, AttributeError) as error:
        raise OSError(f"this Python cannot call {name}") from error

    def checked(*args: int | bytes | None) -> int:
        result: int = function(*args)
        if result < 0:
            number = ctypes.get_errno()
            raise OSError(number, f"{name}: {os.strerror(number)}")
        return result

    return checked
