"""Turn a student's files and a case into what its process is given."""

import marshal
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ...model import Call, CannotCheck, Case, Talk, Typed, text_of, typed_lines
from ..shared.tolerances import with_tolerance
from .child import Request
from .stand_ins import StandIn

COLOR_CODE = "\033["
MULTIPROCESSING = re.compile(rb"multiprocessing|ProcessPool")  # Its locks are files in /dev/shm


@dataclass
class Order:
    """What a runner is asked to do. With no case, the script is only compiled."""

    case: Case | None
    seconds: float
    stand_ins: Sequence[Call]
    probes: dict[int, list[str]] | None  # None if the run is not watched

    @property
    def calls(self) -> Sequence[Call]:
        return self.case.calls if self.case else ()

    @property
    def helpers(self) -> frozenset[str]:
        return frozenset(call.function for call in self.calls)

    @property
    def talk(self) -> Talk:
        own = self.case.talk if self.case else ()
        return (*own, *(piece for call in self.calls for piece in call.talk))

    def typed(self) -> bytes:
        return "".join(f"{line}\n" for line in typed_lines(self.talk)).encode()

    def shows_colors(self) -> bool:
        """Return whether a right program prints or returns colors."""
        if any(COLOR_CODE in text for text in cut_at_input(self.talk)):
            return True
        escaped = repr(COLOR_CODE).strip("'")
        return any(escaped in repr(call.returns) for call in self.calls)


class Submission:
    """A student's files, and what is worked out once for all of their cases."""

    def __init__(self, script: str, files: Mapping[str, bytes]) -> None:
        self.script, self.files = script, dict(files)
        self.modules = module_names(files)
        self.opens_with_cs50 = opens_with_cs50(script, files)
        code = [data for name, data in files.items() if name.endswith(".py")]
        self.shares_memory = any(map(MULTIPROCESSING.search, code))
        self.codes: dict[frozenset[str], bytes] = {}  # By the helpers that it is compiled for

    def files_for(self, order: Order) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """Return the files that the case cannot do without, and the student's others."""
        needed = {self.script: self.files[self.script]}
        if order.case:
            needed |= {name: text.encode() for name, text in order.case.files.items()}
        due = order.case.writes if order.case else {}  # A copy from an earlier run proves nothing
        taken = {*needed, *due}
        return needed, {name: data for name, data in self.files.items() if name not in taken}

    def request(self, order: Order) -> bytes:
        calls = [(call.function, call.args, exception_of(call)) for call in order.calls]
        request = Request(
            script=self.script,
            args=list(order.case.args) if order.case else [],
            seconds=order.seconds,
            calls=calls if order.case else None,
            stand_ins=[*map(to_stand_in, order.stand_ins)],
            probes=order.probes,
            modules=self.modules + module_names(order.case.files if order.case else {}),
            shows_colors=order.shows_colors(),
            code=self.codes.get(order.helpers, b""),
        )
        try:
            return marshal.dumps(tuple(request))
        except ValueError as error:
            raise CannotCheck("a case holds a value that is not plain data") from error

    def keep_code(self, order: Order, notes: list[object]) -> None:
        """Keep the compiled script, if it was noted before the program had a say."""
        match notes:
            case [_, ("code", bytes(code)), *_]:
                self.codes.setdefault(order.helpers, code)


def module_names(paths: Iterable[str]) -> list[str]:
    return [path.partition("/")[0].removesuffix(".py") for path in paths]


def exception_of(call: Call) -> str:
    return call.raises.__name__ if call.raises else ""


def to_stand_in(call: Call) -> StandIn:
    returns, fills = (with_tolerance(one, None) for one in (call.returns, call.fills))
    return call.function, call.args, returns, fills, cut_at_input(call.talk), exception_of(call)


def cut_at_input(talk: Talk) -> list[str]:
    """Return what is printed before, between and after the lines that are typed."""
    printed = [""]
    for piece in talk:
        if isinstance(piece, Typed):
            printed.append("")
        else:
            printed[-1] += text_of(piece)
    return printed


def opens_with_cs50(script: str, files: Mapping[str, bytes]) -> bool:
    """Return whether the script imports the real cs50 before it does anything else.

    Importing cs50 changes buffering and logging, so only such a script can be given an
    interpreter that has done so already. That saves a third of a case's time.
    """
    if any(name.endswith(".py") and name != script for name in files):
        return False
    for line in re.sub(rb'(?ms)^""".*?"""', b"", files[script], count=1).splitlines():
        if re.match(rb"(import|from) cs50\b", line):
            return True
        if not re.fullmatch(rb"|#.*|(import|from) [\w., ]+", line):
            break
    return False
