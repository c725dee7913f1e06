"""Have right answers stand in for a script's helpers, inside its process."""

import builtins
import sys
from collections.abc import Callable
from types import FrameType, FunctionType
from typing import Any

# A helper's name and arguments, then what the right one returns, fills in, and prints before,
# between and after the lines that it reads, and the name of any exception that it raises
StandIn = tuple[str, tuple[object, ...], object, tuple[int, Any] | None, list[str], str]


class StandIns:
    """Swaps the helpers of the script at path as soon as it has defined them."""

    def __init__(self, path: str, stand_ins: list[StandIn]) -> None:
        self.path, self.stand_ins = path, stand_ins
        self.replaced = {stand_in[0] for stand_in in stand_ins}

    def start(self) -> None:
        sys.settrace(self.enter)

    def enter(self, frame: FrameType, _event: str, _value: object) -> Any:
        if frame.f_code.co_filename != self.path:
            return None
        self.swap_helpers(frame.f_globals)
        return self.enter if frame.f_code.co_name == "<module>" else None

    def swap_helpers(self, names: dict[str, Any]) -> None:
        for name in self.replaced:
            own = names.get(name)
            if isinstance(own, FunctionType) and own.__code__.co_filename == self.path:
                names[name] = self.stand_in_for(name, own)

    def stand_in_for(self, name: str, own: FunctionType) -> Callable[..., object]:
        """Return a helper that gives the right results that it knows, and leaves own the rest."""

        def helper(*args: Any, **named: object) -> object:
            known = next((one for one in self.stand_ins if one[:2] == (name, args)), None)
            if known is None or named:
                return own(*args, **named)
            _, _, value, fills, (*prompts, ending), exception = known
            if prompts:  # The next call reads other lines
                self.stand_ins.remove(known)
            for prompt in prompts:
                input(prompt)
            print(ending, end="")
            if fills:
                fill(args[fills[0]], fills[1])
            if exception:
                raise own.__globals__.get(exception) or getattr(builtins, exception, Exception)
            return value

        return helper


def fill(target: Any, value: Any) -> None:
    target.clear()
    if isinstance(target, dict | set):
        target.update(value)
    else:
        target.extend(value)
