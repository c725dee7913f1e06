"""Turn a student's files and a case into what its process is given."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ...model import Call, CannotCheck, Case, Talk, Typed, text_of, typed_lines
from ..shared.tolerances import with_tolerance
from .child import Request
from .stand_ins import StandIn
from .streams import Streams

Files = Mapping[str, bytes]
COLOR_CODE = "\033["


def make_request(
    script: str,
    files: Files,
    case: Case | None,
    seconds: float,
    stand_ins: Sequence[Call],
    probes: dict[int, list[str]] | None,
) -> Request:
    """Return the request to run case or, with none, only to compile the script."""
    if case is None:
        return Request(script, seconds)
    return Request(
        script,
        seconds,
        args=tuple(case.args),
        calls=[(call.function, call.args, exception_of(call)) for call in case.calls],
        stand_ins=tuple(map(to_stand_in, stand_ins)),
        probes=probes,
        modules=tuple(name.partition("/")[0].removesuffix(".py") for name in [*files, *case.files]),
        shows_colors=shows_colors(case),
    )


def open_streams(request: Request, case: Case) -> Streams:
    typed = "".join(f"{line}\n" for line in typed_lines(whole_talk(case)))
    try:
        data = request.to_bytes()
    except ValueError as error:
        raise CannotCheck("a case holds a value that is not plain data") from error
    return Streams(typed.encode(), data)


def files_for(script: str, files: Files, case: Case) -> tuple[Files, Files]:
    """Return the files that the case cannot do without, and the student's others."""
    needed = {script: files[script]} | {name: text.encode() for name, text in case.files.items()}
    taken = {*needed, *case.writes}  # A copy from an earlier run proves nothing
    return needed, {name: data for name, data in files.items() if name not in taken}


def whole_talk(case: Case) -> Talk:
    return (*case.talk, *(piece for call in case.calls for piece in call.talk))


def shows_colors(case: Case) -> bool:
    """Return whether a right program prints or returns colors."""
    if any(COLOR_CODE in text for text in cut_at_input(whole_talk(case))):
        return True
    escaped = repr(COLOR_CODE).strip("'")
    return any(escaped in repr(call.returns) for call in case.calls)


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


def shares_memory(files: Files) -> bool:
    """Return whether the work may use multiprocessing, whose locks are files in /dev/shm."""
    sources = [data for name, data in files.items() if name.endswith(".py")]
    return any(b"multiprocessing" in source or b"ProcessPool" in source for source in sources)


def opens_with_cs50(script: str, files: Files) -> bool:
    """Return whether the script imports the real cs50 before it does anything else.

    Importing cs50 changes buffering and logging, so only such a script can be given an
    interpreter that has done so already. That saves a third of a case's time.
    """
    has_modules = any(name.endswith(".py") and name != script for name in files)
    return not has_modules and imports_cs50_first(files[script])


@lru_cache(maxsize=16)
def imports_cs50_first(source: bytes) -> bool:
    for line in re.sub(rb'(?ms)^""".*?"""', b"", source, count=1).splitlines():
        if re.match(rb"(import|from) cs50\b", line):
            return True
        if not re.fullmatch(rb"|#.*|(import|from) [\w., ]+", line):
            break
    return False
