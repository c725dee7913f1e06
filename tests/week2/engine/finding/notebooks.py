"""See a Jupyter notebook as the script that its code cells make, and the files that they write."""

import ast
import io
import json
import re
import textwrap
import warnings
from functools import partial

from ..shared.files import MOST_BYTES, File, Folder, is_legal, walk
from .names import base_name, enter
from .recognition import text_of

SUFFIX = ".ipynb"
MOST_COMMANDS = 200  # In one cell, which is parsed again for each

CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)(.*)\n?")
AROUND_PYTHON = ("time", "capture", "prun")
APART = r"(?i)bash|sh|shell|cmd|script|html|markdown|latex|svg|javascript|js|timeit"
PROMPT = re.compile(r"(?m)^(>>>|In \[\d*\]:| *\.\.\.:|\.\.\.)( |$)")
BARE_COMMAND = re.compile(
    r"(cat|cd|clear|conda|cp|env|history|ls|mkdir|mv|pip3?|pwd|rm|run|time|timeit|whos?)"
    r"($| +(?![-+*/]?=|[(\[]))"
)
COMMAND = re.compile(rf"!(?!=)|%[a-zA-Z]|\?|%*[\w.*]+\?\??$|{BARE_COMMAND.pattern}")
ASSIGNMENT = re.compile(r"(\s*)([\w.]+(?: *, *[\w.]+)* *= *(?=[!%]))?(.*)")
NOTEBOOK_MODULE = re.compile(r"(google\.colab|IPython|ipywidgets)\b")


class UnclearError(Exception):
    """Only a running notebook could tell what this piece of it does."""


def is_notebook(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def as_scripts(folder: Folder) -> Folder:
    """Return folder with NAME.py, and what it writes, in place of each NAME.ipynb that has code."""
    converted: Folder = {}
    for name, node in sorted(folder.items(), key=lambda item: is_notebook(item[0])):
        if isinstance(node, dict):
            converted[name] = as_scripts(node)
        elif is_notebook(name) and (cells := cells_of(node)):
            notebook = Notebook(node.path, converted)
            for path, file in notebook.unpack(cells, name[: -len(SUFFIX)] + ".py").items():
                *parents, base = path.split("/")
                enter(converted, parents)[base] = file
        else:
            converted[name] = node
    return converted


def cells_of(notebook: File) -> list[str]:
    """Return the code cells in order, or none if this is no notebook that can be read."""
    if notebook.trouble or notebook.size > MOST_BYTES:
        return []
    try:
        cells = json.loads(notebook.read())["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return []
    return [re.sub(r"\r\n?", "\n", source) for source in sources if source.strip()]


class Notebook:
    """Follows a notebook's cells in order, with the files that they write."""

    def __init__(self, path: str, folder: Folder) -> None:
        self.path, self.beside = path, dict(walk(folder))
        self.written: dict[str, str] = {}

    def unpack(self, cells: list[str], script: str) -> dict[str, File]:
        """Return the files that the cells amount to. A script that they write beats their code."""
        try:
            code = without_notebook("".join(map(self.read_cell, cells)))
        except UnclearError as error:
            code = ""
            if script not in self.written:  # A helper alone must not be taken for the work
                trouble = f"needs a running notebook for {str(error)[:60]!r}: hand in a .py file"
                return {script: File(self.path, trouble=trouble)}
        started = re.findall(r"!python3? +(\S+)", "\n".join(cells))
        only_tries_a_file = self.written.keys() & started and "def " not in code
        if code.strip() and not only_tries_a_file:
            self.written.setdefault(script, code)
        return {path: self.to_file(text) for path, text in self.written.items()}

    def to_file(self, text: str) -> File:
        data = text.encode(errors="replace")
        return File(self.path, len(data), partial(io.BytesIO, data))

    def read(self, path: str) -> str:
        return self.written.get(path) or text_of(self.beside.get(path, File()))

    def read_cell(self, cell: str) -> str:
        """Return the Python that a cell runs."""
        cell = cell.rstrip() + "\n"
        if not (magic := CELL_MAGIC.match(cell)):
            return self.without_commands(unindent(cell))
        name, words, body = magic[1], magic[2].split(), cell[magic.end() :]
        argument = " ".join(word for word in words if not word.startswith("-"))
        if name in ("writefile", "file") and (path := local_path(argument)):
            appends = "-a" in words or "--append" in words
            self.written[path] = (self.read(path) if appends else "") + body
            return ""
        if name in AROUND_PYTHON:
            captured = f"{argument} = get_ipython()\n" if argument.isidentifier() else ""
            return captured + self.without_commands(unindent(body))
        if re.fullmatch(APART, name) and not writes_python(body):
            return ""
        raise UnclearError(f"%%{name}")

    def without_commands(self, cell: str) -> str:
        """Return a cell with Python in place of each line that Python refuses and is IPython's."""
        for _ in range(MOST_COMMANDS):
            try:
                parse(cell)
                return cell
            except SyntaxError as error:
                lines, index = cell.split("\n"), (error.lineno or 1) - 1
            indent, target, command = ASSIGNMENT.findall("".join(lines[index : index + 1]))[0]
            if not COMMAND.match(command.rstrip()):
                return cell  # The student's own error
            while command.endswith("\\") and index + 1 < len(lines):
                command = command[:-1] + lines.pop(index + 1)
            lines[index] = textwrap.indent(self.translate(target, command.strip()), indent)
            cell = "\n".join(lines)
        raise UnclearError("so many commands")

    def translate(self, target: str, command: str) -> str:
        """Return the Python for a command. The target, such as "files = ", takes its result."""
        name, _, rest = command.removeprefix("%").partition(" ")
        if name == "time" and rest:
            return target + rest.strip()
        if name == "run":
            path = next((word for word in rest.split() if not word.startswith("-")), "")
            module = local_path(path).removesuffix(".py")
            if code := self.read(f"{module}.py").rstrip():
                is_helper = module.isidentifier() and "__main__" not in code
                return f"from {module} import *" if is_helper else code
        if name == "run" or writes_python(command):
            raise UnclearError(command)
        return f"{target}get_ipython()"


def local_path(argument: str) -> str:
    """Return where, beside the notebook, to put the file that a command names."""
    path = argument.strip("\"'").removeprefix("/content/").removeprefix("./")  # Colab's folder
    return path if is_legal(path, "win32") else base_name(path)


def writes_python(command: str) -> bool:
    return bool(re.search(r"> *[\w./]+\.py\b", command))


def unindent(cell: str) -> str:
    """Return a cell without the indentation and the prompts that were pasted with it."""
    first = next((line for line in cell.split("\n") if line.strip()), "")
    indent = first[: len(first) - len(first.lstrip())]
    if not first.lstrip().startswith("#") or textwrap.dedent(cell).startswith("#"):
        cell = "\n".join(line.removeprefix(indent) for line in cell.split("\n"))
    return PROMPT.sub("", cell) if PROMPT.match(first.lstrip()) else cell


def parse(code: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(code)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError from error


def without_notebook(code: str) -> str:
    """Return code without the statements that only work the notebook, such as drive.mount()."""
    try:
        tree = parse(code)
    except SyntaxError:
        return code
    lines, futures = code.split("\n"), []
    for node in list_notebook_statements(tree):
        indent = lines[node.lineno - 1][: node.col_offset]
        after = lines[(node.end_lineno or 0) - 1].encode()[node.end_col_offset :].decode()
        if indent.strip() or after.strip()[:1] not in ("", "#"):
            raise UnclearError(lines[node.lineno - 1].strip())
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            futures.append(ast.unparse(node))
        for index in range(node.lineno - 1, node.end_lineno or 0):
            lines[index] = f"{indent}pass" if indent else ""
    return "\n".join(futures + lines).strip("\n") + "\n"


def list_notebook_statements(tree: ast.Module) -> list[ast.stmt]:
    """Return what a script cannot run where it stands. Refuse a program that depends on it."""
    own = names_in(tree, ast.Store)
    own |= {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    theirs = {"get_ipython", "display"} - own
    found: list[ast.stmt] = []
    pending: list[ast.AST] = [tree]
    while pending:
        match node := pending.pop():
            case ast.Try(body, [_, *_]) if NOTEBOOK_MODULE.search(ast.unparse(body[0])):
                pass  # The student has provided for a run outside a notebook
            case ast.ImportFrom("__future__"):
                found.append(node)
            case ast.Import() | ast.ImportFrom():
                module = getattr(node, "module", None) or node.names[0].name
                if NOTEBOOK_MODULE.match(module):
                    theirs |= {one.asname or one.name.partition(".")[0] for one in node.names}
                    found.append(node)
            case ast.Expr(value) if is_bare_command(value, own):
                found.append(node)
            case ast.Expr() | ast.Assign() if (
                used := names_in(node, ast.Load) - {"print", "len"}
            ) and used <= theirs:
                theirs |= names_in(node, ast.Store)
                found.append(node)
            case ast.Await() | ast.AsyncFor() | ast.AsyncWith():
                raise UnclearError("await")
            case ast.Name(name, ast.Load()) if name in theirs:
                raise UnclearError(name)
            case _:
                pending += reversed(list(ast.iter_child_nodes(node)))
    return found


def is_bare_command(value: ast.expr, own: set[str]) -> bool:
    """Return whether this is a command, such as ls -l, that Python takes for arithmetic."""
    while isinstance(value, ast.BinOp):
        value = value.left
    name = value.id if isinstance(value, ast.Name) else ""
    return name not in own and bool(BARE_COMMAND.match(name))


def names_in(tree: ast.AST, context: type[ast.expr_context]) -> set[str]:
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, context)}
