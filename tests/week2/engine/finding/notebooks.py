"""See a Jupyter notebook as the script that its code cells make."""

import ast
import io
import json
import re
import warnings
from functools import partial

from ..shared.files import MOST_BYTES, File, Folder

SUFFIX = ".ipynb"
NOTEBOOK_COMMAND = re.compile(r"(?m)^([ \t]*)([%!].*|pip install .*)")
AROUND_PYTHON = ("%%writefile", "%%file", "%%time", "%%capture")  # Other %% cells are not Python


def as_scripts(folder: Folder) -> Folder:
    """Return folder with NAME.py in place of each NAME.ipynb that has code."""
    converted: Folder = {}
    for name, node in sorted(folder.items(), key=lambda item: is_notebook(item[0])):
        if isinstance(node, dict):
            converted[name] = as_scripts(node)
        elif is_notebook(name) and (code := code_of(node)):
            script = File(node.path, len(code), partial(io.BytesIO, code))
            converted[name[: -len(SUFFIX)] + ".py"] = script
        else:
            converted[name] = node
    return converted


def is_notebook(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def code_of(notebook: File) -> bytes:
    """Return the code cells in order, or nothing if this is no notebook that can be read."""
    if notebook.trouble or notebook.size > MOST_BYTES:
        return b""
    try:
        cells = json.loads(notebook.read())["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        return "\n".join(filter(str.strip, map(to_python, sources))).encode()
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return b""


def to_python(cell: str) -> str:
    """Return a cell without the commands that only a notebook knows, such as !pip install."""
    if cell.startswith("%%") and not cell.startswith(AROUND_PYTHON):
        return ""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse(cell)
    except SyntaxError:  # In a cell that parses, a line that starts with % is Python
        cell = NOTEBOOK_COMMAND.sub(r"\1pass  # \2", cell)
    return cell.rstrip() + "\n"
