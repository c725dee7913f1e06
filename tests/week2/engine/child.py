"""Run one case inside its own process, and note what the checker cannot see from outside.

The notes are marshalled tuples:
    ("read", offset)            a line of input was taken after offset bytes of output
    ("call", offset)            a helper was called
    ("return", value, args)     it returned value, and left its arguments as args
    ("stop", kind, text, where) the run ended early; where is (file, line) or None
    ("seen", notes)             what the witness saw, if the run was watched
"""

import ast
import atexit
import builtins
import io
import marshal
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, FrameType, ModuleType
from typing import Any

from .witness import StandIn, Witness

MEMORY_BYTES = 512 * 1024**2
FILE_BYTES = 10 * 1024**2

# Folder, script, arguments, seconds, and the helpers to call (name and arguments).
# In place of the helpers, None asks only for the script to be compiled.
# Last come the stand-ins of a watched run, or None for a run that is not watched.
Request = tuple[
    str, str, list[str], float, list[tuple[str, tuple[object, ...]]] | None, list[StandIn] | None
]


class NoInputYet(BaseException):
    """Ends a top-level statement that asks for input while helpers are being loaded."""


class Watcher(io.RawIOBase):
    """Standard input that gives a line at a time, as a terminal does, and takes the notes."""

    name = "<stdin>"

    def __init__(self, folder: str) -> None:
        self.home = os.getcwd() + os.sep
        self.notes = os.open(os.path.join(folder, "notes"), os.O_WRONLY | os.O_APPEND)
        self.output = os.dup(1)
        self.lines = io.BufferedReader(io.FileIO(0, closefd=False))
        self.loading = False
        self.witness: Witness | None = None

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        """Stay open, since exit() closes standard input and helpers may still need it."""

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if self.loading:
            raise NoInputYet
        line = self.lines.readline(len(buffer))
        if not line:
            self.stop("waiting", sys._getframe())
        self.note("read", self.offset())
        buffer[: len(line)] = line
        return len(line)

    def offset(self) -> int:
        flush()
        return os.fstat(self.output).st_size

    def note(self, *fields: Any) -> None:
        os.write(self.notes, marshal.dumps(fields))

    def testify(self, frame: FrameType | None = None, error: BaseException | None = None) -> None:
        witness, self.witness = self.witness, None
        if witness:
            self.note("seen", witness.testify(frame, error))

    def locate(self, places: list[tuple[str, int]]) -> tuple[str, int] | None:
        """Return the first of places that is in the student's own code."""
        for file, line in places:
            if file.startswith(self.home):
                return file.removeprefix(self.home), line
        return None

    def stop(self, kind: str, frame: FrameType | None) -> None:
        self.testify(frame)
        places = []
        while frame:
            places.append((frame.f_code.co_filename, frame.f_lineno))
            frame = frame.f_back
        self.note("stop", kind, "", self.locate(places))
        flush()
        os._exit(1)

    def crash(self, error: BaseException) -> None:
        self.testify(error=error)
        places: list[tuple[str, int]] = []
        trace = error.__traceback__
        while trace:
            places.insert(0, (trace.tb_frame.f_code.co_filename, trace.tb_lineno))
            trace = trace.tb_next
        text = str(error)
        if isinstance(error, SyntaxError):
            places.insert(0, (error.filename or "", error.lineno or 1))
            text = error.msg
        text = f"{type(error).__name__}: {text[:500]}".removesuffix(": ").replace(self.home, "")
        kind = "syntax" if isinstance(error, SyntaxError) else "exception"
        self.note("stop", kind, text, self.locate(places))


def run(request: Request, startup: set[str]) -> None:
    """Carry out request and end the process. Startup names a fresh interpreter's modules."""
    folder, script, args, seconds, calls, stand_ins = request
    os.chdir(os.path.join(folder, "work"))
    watcher = Watcher(folder)
    if sys.platform != "win32":
        limit(seconds)
        signal.signal(signal.SIGXCPU, lambda _, frame: watcher.stop("halted", frame))
    module = refresh(script, args, startup)
    stdin = io.TextIOWrapper(io.BufferedReader(watcher), "utf-8", "surrogateescape", "\n")
    vars(sys).update(stdin=stdin, __stdin__=stdin)

    status = 0
    try:
        path = os.path.abspath(script)
        with open(path, "rb") as file:
            source = file.read()
        if stand_ins is not None:
            watcher.witness = Witness(path, stand_ins, lambda at: watcher.stop("halted", at))
            watcher.witness.start()
        if calls:
            call_helpers(
                compile_helpers(source, path, {name for name, _ in calls}), module, calls, watcher
            )
        else:
            code = compile(source, path, "exec")
            if calls is not None:
                exec(code, vars(module))
    except SystemExit as request_to_exit:
        watcher.testify(error=request_to_exit)
        if isinstance(request_to_exit.code, int | None):
            status = request_to_exit.code or 0
        else:
            print(request_to_exit.code, file=sys.stderr)
            status = 1
    except BaseException as error:
        if isinstance(error, MemoryError):
            limit(seconds, spare=64 * 1024**2)
        watcher.crash(error)
        status = 1

    watcher.testify()

    # Do what shutting down would show, without the cost of freeing every module
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    vars(module).clear()
    flush()
    os._exit(status & 0xFF)


def limit(seconds: float, spare: int = 0) -> None:
    """Apply the POSIX caps. Spare memory leaves room to report that memory ran out."""
    if sys.platform == "win32":
        return
    import resource

    # The cap on processor time ends an endless loop that has lost its checker
    processor = int(seconds * (os.cpu_count() or 1)) + 2
    for kind, soft, hard in (
        (resource.RLIMIT_AS, MEMORY_BYTES + spare, MEMORY_BYTES + 64 * 1024**2),
        (resource.RLIMIT_FSIZE, FILE_BYTES, FILE_BYTES),
        (resource.RLIMIT_CPU, processor, processor),
        (resource.RLIMIT_CORE, 0, 0),
    ):
        with suppress(ValueError, OSError):  # Already lower, or not offered by this system
            resource.setrlimit(kind, (soft, hard))


def refresh(script: str, args: list[str], startup: set[str]) -> ModuleType:
    """Make this interpreter look as if it had just been started on script."""
    home = os.getcwd()
    os.environ.update(HOME=home, TMPDIR=home)
    sys.argv = [script, *args]
    sys.path[0] = home

    # Let a student's own random.py or string.py hide the standard one, as it would
    loaded = sys.modules.keys() - startup
    hides = any(name.removesuffix(".py") in loaded for name in os.listdir())
    for name in loaded:
        if hides or name.startswith("week2"):
            del sys.modules[name]

    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__file__=os.path.join(home, script), __builtins__=builtins)
    return module


def compile_helpers(source: bytes, path: str, helpers: set[str]) -> CodeType:
    """Compile source so that it defines its helpers whether or not it has a guard.

    Every top-level statement is tried in turn, and one that fails, exits or asks for
    input is passed over, unless it is an import or one of the helpers. Of the guarded
    block, only what defines something is kept.
    """
    tree = ast.parse(source, path)

    # Keep a bare except from catching NoInputYet, and so from asking for ever
    for node in ast.walk(tree) if b"except:" in source.replace(b" ", b"") else ():
        if isinstance(node, ast.ExceptHandler) and node.type is None:
            node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)

    imports = (ast.Import, ast.ImportFrom)
    defining = (*imports, ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.For)
    statements: list[ast.stmt] = []
    for statement in tree.body[ast.get_docstring(tree) is not None :]:
        if isinstance(statement, ast.If) and "__name__" in ast.dump(statement.test):
            statements += [inner for inner in statement.body if isinstance(inner, defining)]
        else:
            statements.append(statement)

    template = ast.parse("try: pass\nexcept BaseException: pass").body[0]
    assert isinstance(template, ast.Try)
    tree.body = [
        statement
        if isinstance(statement, imports) or getattr(statement, "name", "") in helpers
        else ast.copy_location(ast.Try([statement], template.handlers, [], []), statement)
        for statement in statements
    ]
    return compile(tree, path, "exec")


def call_helpers(
    code: CodeType,
    module: ModuleType,
    calls: list[tuple[str, tuple[object, ...]]],
    watcher: Watcher,
) -> None:
    watcher.loading = True
    exec(code, vars(module))
    watcher.loading = False
    for name, args in calls:
        watcher.note("call", watcher.offset())
        helper: Callable[..., object] | None = vars(module).get(name)
        if not callable(helper):
            watcher.note("stop", "undefined", name, None)
            return
        value = helper(*args)
        watcher.note("return", plain(value), plain(list(args)))


def plain(value: object, depth: int = 5) -> object:
    """Return value as small plain data, in which a stranger becomes its type's name."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return "".join(value[:2000])
    if isinstance(value, list | tuple) and depth:
        items = [plain(item, depth - 1) for item in value[:100]]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, dict) and depth:
        return {str(key): plain(item, depth - 1) for key, item in list(value.items())[:100]}
    if hasattr(value, "__float__") and abs(value) < 1e30:  # type: ignore[arg-type]
        return int(value) if isinstance(value, int) else float(value)
    return f"<{type(value).__name__}>" if value else False


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        with suppress(Exception):
            stream.flush()  # type: ignore[union-attr]
