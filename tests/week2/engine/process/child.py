"""Run one case inside its own process, and note what the checker cannot see from outside.

The file of notes begins with the request. Each note after it is MARK and a marshalled tuple:
    ("start", seconds)          the program starts, after so much of the processor's time
    ("code", data)              the script, compiled and marshalled, for the next case to use
    ("unconfined",)             the confinement is faulty here, so the program runs without it
    ("read", offset)            a line of input was taken after offset bytes of output
    ("call", offset)            a helper was called
    ("return", value, args)     it returned value, and left its arguments as args
    ("raise", None, args)       it raised the exception that was due
    ("stop", kind, text, where) the run ended early; where is (file, line) or None
    ("seen", notes)             what the tracer saw, if the run was watched
    ("end", seconds)            the process ends, after so much of the processor's time
"""

import _thread
import atexit
import builtins
import io
import marshal
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn

from .compiling import REFUSALS, compile_script
from .confinement import Place, prove_rules
from .sleeping import FastSleep
from .stand_ins import StandIn, StandIns
from .tracer import STRANGER, LineTracer, Stranger, words_for

if sys.platform == "win32":
    import msvcrt
else:
    import resource

MEMORY_BYTES = 512 * 1024**2
SPARE_BYTES = 64 * 1024**2  # Room to report that memory ran out
FILE_BYTES = 10 * 1024**2
CODE_BYTES = 512 * 1024
MARK = b"\xffnote\xfe"  # No UTF-8 text holds it
EMPTY = "(an empty "  # How the words start for a stranger that counts as false

# A helper's name, its arguments, and the name of the exception that it must raise, if any
HelperCall = tuple[str, tuple[object, ...], str]


class Request(NamedTuple):
    """What to run."""

    script: str
    seconds: float
    args: tuple[str, ...] = ()
    calls: list[HelperCall] | None = None  # None asks only for compiling
    stand_ins: tuple[StandIn, ...] = ()
    probes: dict[int, list[str]] | None = None  # None if the run is not watched
    modules: tuple[str, ...] = ()  # The names that the student's files can be imported by
    shows_colors: bool = False
    code: bytes = b""  # From an earlier "code" note

    def to_bytes(self) -> bytes:
        fields: tuple[Any, ...] = tuple(self)
        return marshal.dumps(fields)


class NoInputYet(BaseException):
    """Ends a top-level statement that asks for input while helpers are being loaded."""


class Watcher(io.RawIOBase):
    """Standard input that gives a line at a time, as a terminal does, and takes the notes."""

    name = "<stdin>"
    lines: io.BufferedIOBase
    notes: int
    output: int  # A copy of standard output, which the program may close or move

    def __init__(self, home: str) -> None:
        self.home = home + os.sep
        self.loading = False
        self.refusals: list[NoInputYet] = []
        self.tracer: LineTracer | None = None

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        """Stay open, since exit() closes standard input and helpers may still need it."""

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if self.loading:
            self.refuse()
        line = self.lines.readline(len(buffer))
        if not line:
            self.stop(sys._getframe(), "waiting")
        self.note("read", self.offset())
        buffer[: len(line)] = line
        return len(line)

    def refuse(self) -> NoReturn:
        """Raise NoInputYet. The script is compiled to let it through, but its modules are not."""
        if self.refusals:  # One of them has caught it and asks again: raise it from the handler
            sys.settrace(self.raise_again)
            for frame, _ in walk_stack(sys._getframe()):
                if frame.f_code.co_filename.startswith(self.home):
                    frame.f_trace = self.raise_again
        self.refusals[:] = [NoInputYet()]
        raise self.refusals[0]

    def raise_again(self, _frame: FrameType, event: str, _value: object) -> None:
        if event == "line" and self.refusals:
            raise self.refusals[0]

    def offset(self) -> int:
        flush()
        return os.lseek(self.output, 0, os.SEEK_END)

    def note(self, *fields: Any) -> None:
        os.write(self.notes, MARK + marshal.dumps(fields))

    def note_trace(
        self, frame: FrameType | None = None, error: BaseException | None = None
    ) -> None:
        tracer, self.tracer = self.tracer, None
        if tracer:
            self.note("seen", tracer.notes(frame, error))

    def locate(self, places: list[tuple[str, int]]) -> tuple[str, int] | None:
        """Return the first of places that is in the student's own code."""
        for file, line in places:
            if file.startswith(self.home):
                return file.removeprefix(self.home).replace(os.sep, "/"), line or 1
        return None

    def stop(self, frame: FrameType | None, kind: str = "timeout") -> None:
        self.note_trace(frame)
        places = [(one.f_code.co_filename, line) for one, line in walk_stack(frame)]
        self.note("stop", kind, "", self.locate(places))
        self.end(1)

    def crash(self, error: BaseException) -> None:
        self.note_trace(error=error)
        places = [(one.f_code.co_filename, line) for one, line in walk_tb(error.__traceback__)]
        places.reverse()
        text = str(error)
        if isinstance(error, SyntaxError):
            places.insert(0, (error.filename or "", error.lineno or 1))
            text = error.msg or ""
        text = text.replace(self.home, "")[:500]
        message = f"{type(error).__name__}: {text}".removesuffix(": ")
        kind = "syntax" if isinstance(error, SyntaxError) else "exception"
        if isinstance(error, NoInputYet):
            kind, message = "waiting", ""
        self.note("stop", kind, message, self.locate(places))

    def end(self, status: int) -> NoReturn:
        try:
            flush()
            self.note("end", time.process_time())
        finally:
            os._exit(status & 0xFF)


class Stage:
    """An interpreter made to look as if it had just been started in the student's folder.

    All that is the same for every case is done on construction, so before a fork.
    """

    def __init__(self, place: Place, startup: set[str]) -> None:
        """Startup names the modules of a fresh interpreter."""
        home = place.home
        self.ruleset = prove_rules(place)
        self.is_faulty = place.hidden is not None and not self.ruleset
        self.watcher = Watcher(home)
        self.sleeper = FastSleep(self.watcher.home, self.watcher.stop)
        self.sleeper.install()
        os.chdir(home)
        os.environ.update(HOME=home, TMPDIR=home)
        if sys.platform == "win32":
            os.environ.update(USERPROFILE=home, TEMP=home, TMP=home)
        else:
            signal.signal(signal.SIGXCPU, lambda _, frame: self.watcher.stop(frame))
        limit("AS", MEMORY_BYTES, MEMORY_BYTES + SPARE_BYTES)
        limit("FSIZE", FILE_BYTES, FILE_BYTES)
        limit("CORE", 0, 0)

        sys.path[0] = home
        forget_this_package()
        self.loaded = sys.modules.keys() - startup
        self.reset()

    def reset(self) -> None:
        """Give the interpreter a new __main__ and a new standard input."""
        self.module = sys.modules["__main__"] = ModuleType("__main__")
        vars(self.module)["__builtins__"] = builtins
        self.watcher.lines = io.BufferedReader(io.FileIO(0, closefd=False))
        stdin = io.TextIOWrapper(io.BufferedReader(self.watcher), "utf-8", "surrogateescape", "\n")
        vars(sys).update(stdin=stdin, __stdin__=stdin)

    def perform(self, notes: int, output: int) -> NoReturn:
        """Carry out the request at the head of notes, and end the process."""
        self.watcher.notes, self.watcher.output = notes, output
        size = os.lseek(notes, 0, os.SEEK_END)
        os.lseek(notes, 0, os.SEEK_SET)
        request = os.read(notes, size)
        if self.ruleset:
            self.ruleset.enforce()
        self.watcher.end(self.play(request))

    def play(self, data: bytes) -> int:
        """Carry out a marshalled request, and return the exit status."""
        watcher = self.watcher
        request = Request(*marshal.loads(data))
        sys.argv = [request.script, *request.args]
        self.sleeper.limit = request.seconds

        # Let a student's own random.py or string.py hide the standard one, as it would
        if not self.loaded.isdisjoint(request.modules):
            for name in self.loaded:
                del sys.modules[name]

        watcher.note("start", time.process_time())
        status = 1
        try:
            self.run(request)
            status = 0
        except SystemExit as request_to_exit:
            watcher.note_trace(error=request_to_exit)
            if isinstance(request_to_exit.code, int | None):
                status = request_to_exit.code or 0
            else:
                print(request_to_exit.code, file=sys.stderr)
        except BaseException as error:
            if isinstance(error, MemoryError):
                limit("AS", MEMORY_BYTES + SPARE_BYTES, MEMORY_BYTES + SPARE_BYTES)
            watcher.crash(error)
        watcher.note_trace()
        self.shut_down()
        return status

    def shut_down(self) -> None:
        """Do what shutting down would show, without the cost of freeing every module."""
        if _thread._count() and "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        if "logging.handlers" in sys.modules:  # Only these hold messages back
            sys.modules["logging"].shutdown()
        flush()
        vars(self.module).clear()

    def run(self, request: Request) -> None:
        path = self.watcher.home + request.script
        names = vars(self.module)
        names["__file__"] = path
        if request.code:
            code = marshal.loads(request.code)
        else:
            code = compile_script(path, {name for name, *_ in request.calls or []})
            if len(data := marshal.dumps(code)) <= CODE_BYTES:
                self.watcher.note("code", data)
        if self.is_faulty:
            self.watcher.note("unconfined")
        if request.calls is None:
            return

        stand_ins = StandIns(path, list(request.stand_ins))
        if request.probes is not None:
            self.watcher.tracer = LineTracer(path, request.probes, self.watcher.stop, stand_ins)
            self.watcher.tracer.start()
        elif request.stand_ins:
            stand_ins.start()
        if request.shows_colors:
            pose_as_terminal()
        if request.calls:
            call_helpers(code, names, request.calls, self.watcher)
        else:
            exec(code, names)


def main(place: Place, startup: set[str], notes: int) -> None:
    """Run a case in this fresh interpreter. Notes is a descriptor or, on Windows, a handle."""
    if sys.platform == "win32":
        notes = msvcrt.open_osfhandle(notes, os.O_BINARY | os.O_APPEND)
    Stage(place, startup).perform(notes, os.dup(1))


def limit(kind: str, soft: int, hard: int) -> None:
    """Apply a POSIX cap, unless it is lower already or this system does not offer it."""
    if sys.platform != "win32":
        with suppress(ValueError, OSError):
            resource.setrlimit(getattr(resource, f"RLIMIT_{kind}"), (soft, hard))


def forget_this_package() -> None:
    def is_ours(module: str) -> bool:
        return module.partition(".")[0] == "week2"

    sys.meta_path[:] = [finder for finder in sys.meta_path if not is_ours(finder.__module__)]
    for name in list(filter(is_ours, sys.modules)):
        del sys.modules[name]


def pose_as_terminal() -> None:
    """Have standard output claim to be a terminal, or colorama and its like drop all color."""
    is_terminal = os.isatty
    vars(os)["isatty"] = lambda descriptor: descriptor == 1 or is_terminal(descriptor)
    for stream in (sys.stdout, sys.__stdout__):
        vars(stream)["isatty"] = lambda: True


def call_helpers(
    code: CodeType, names: dict[str, Any], calls: list[HelperCall], watcher: Watcher
) -> None:
    names[REFUSALS] = watcher.refusals
    watcher.loading = True
    trace = sys.gettrace()
    exec(code, names)
    sys.settrace(trace)
    watcher.loading = False
    watcher.refusals.clear()
    for name, args, exception in calls:
        watcher.note("call", watcher.offset())
        helper: Callable[..., object] | None = names.get(name)
        if not callable(helper):
            watcher.note("stop", "undefined", name, None)
            return
        try:
            event, value = "return", helper(*args)
        except BaseException as error:
            if all(kind.__name__ != exception for kind in type(error).__mro__):
                raise
            event, value = "raise", None
        watcher.note(event, plain(value), plain(list(args)))


def plain(value: object, depth: int = 5, kept: type = bool) -> object:
    """Return value as small plain data, in which a stranger becomes the words for it.

    Once those have come from the script's process, they are marked as a Stranger.
    """
    if value is None or isinstance(value, (bool, kept)):
        return value
    if isinstance(value, str):
        return Stranger(value) if STRANGER.fullmatch(value) else "".join(value[:2000])
    if isinstance(value, list | tuple) and depth:
        items = [plain(item, depth - 1, kept) for item in value[:100]]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, dict) and depth:
        pairs = list(value.items())[:100]
        return {plain(key, depth - 1): plain(item, depth - 1, kept) for key, item in pairs}
    if isinstance(value, set | frozenset) and depth:
        members = {plain(item, depth - 1) for item in sorted(value, key=repr)[:2000]}
        return frozenset(members) if isinstance(value, frozenset) else members
    if hasattr(value, "__float__") and abs(value) < 1e30:  # type: ignore[arg-type]
        return int(value) if isinstance(value, int) else float(value)
    return words_for(value) if value else words_for(value).replace("(an ", EMPTY)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            stream.flush()  # type: ignore[union-attr]
        except Exception:
            continue
