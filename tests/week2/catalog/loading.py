"""Read and run the files of an assignment's folder, and say where a mistake in one lies."""

import dataclasses
import itertools
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import FrameType, ModuleType

from ..model import CannotCheck

_package_numbers = itertools.count(1)


class Flaw(Exception):
    """A mistake in a definition. Subjects are the objects that hold it, the innermost first."""

    def __init__(self, cause: str, *subjects: object) -> None:
        super().__init__(cause)
        self.subjects = subjects


class Origins:
    """The line of a file at which each Check, Run, Todo and the like was made."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.made: dict[int, tuple[object, int | None]] = {}  # An object that is held keeps its id

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Note what is made meanwhile, and put the file and line to an exception."""
        before = sys.getprofile()
        sys.setprofile(self.note)
        try:
            with redirect_stdout(sys.stderr):  # A stray print must not spoil a report in JSON
                yield
        except (Exception, SystemExit) as error:
            cause = str(error)
            if not isinstance(error, CannotCheck | Flaw):
                cause = f"{type(error).__name__}: {cause.replace('.__init__()', '()')}"
            innermost_first = reversed(list(traceback.walk_tb(error.__traceback__)))
            raise located(self.path, self.line_in(innermost_first), cause) from error
        finally:
            sys.setprofile(before)

    def note(self, frame: FrameType, event: str, _value: object) -> None:
        if event == "call" and frame.f_code.co_name == "__init__":
            made = frame.f_locals.get("self")
            if dataclasses.is_dataclass(made):
                self.made[id(made)] = made, self.line_in(traceback.walk_stack(frame))

    def line_in(self, stack: Iterable[tuple[FrameType, int]]) -> int | None:
        """Return the line of the first frame that is in this file."""
        lines = (line for frame, line in stack if frame.f_code.co_filename == str(self.path))
        return next(lines, None)

    @contextmanager
    def placing_flaws(self) -> Iterator[None]:
        """Put the file and line to a flaw."""
        try:
            yield
        except Flaw as flaw:
            lines = [self.made[id(one)][1] for one in flaw.subjects if id(one) in self.made]
            raise located(self.path, next(filter(None, lines), None), str(flaw)) from flaw


def located(path: Path, line: int | None, cause: str) -> CannotCheck:
    return CannotCheck(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


def read_text(path: Path) -> str:
    """Return the text of a file, with a plain newline at the end of each line."""
    try:
        data = path.read_bytes()
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise located(path, None, f"cannot be read ({error.strerror})") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise located(path, line, "this is not UTF-8; save the file as UTF-8") from error
    if "\0" in text:  # UTF-16 without the mark that editors put first
        raise located(path, None, "this holds NUL characters; save the file as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_python(path: Path) -> str:
    """Return the text of a Python file that compiles."""
    source = read_text(path)
    try:
        compile(source, str(path), "exec")
    except SyntaxError as error:
        raise located(path, error.lineno, f"{type(error).__name__}: {error.msg}") from error
    return source


def run_module(origins: Origins, siblings: Mapping[str, ModuleType]) -> ModuleType:
    """Run a file as a module, writing no bytecode. It can import siblings, with a dot or not."""
    path = origins.path
    code = compile(read_python(path), str(path), "exec")
    package = f"week2_folder_{next(_package_numbers)}"
    module = ModuleType(f"{package}.{path.stem}")
    vars(module).update(__file__=str(path), __package__=package)

    sys.modules[module.__name__] = module
    sys.modules[package] = ModuleType(package)
    vars(sys.modules[package]).update(siblings, __path__=[])
    sys.modules.update({f"{package}.{name}": sibling for name, sibling in siblings.items()})
    sys.modules.update(siblings)
    try:
        with origins.noting():
            exec(code, vars(module))
    finally:
        for name in siblings:
            del sys.modules[name]
    return module
