"""Write report.html: one page that shows a teacher the class."""

import base64
import functools
import hashlib
from collections.abc import Callable, Sequence
from enum import IntEnum
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...engine.shared.text import visible
from ..results.scores import count_bands
from .listings import Fold
from .overview import GradedProblem, ProblemView, WorkView, gather_students

__all__ = ["GradedProblem", "render_page"]

TEMPLATES = Path(__file__).with_name("templates")
PAGE_BYTES = 14_000_000
WORK_SLOT = b"<!-- work -->"


class Detail(IntEnum):
    """How much of a student's work is written out. Each level saves more than the last."""

    WHOLE = 0
    FOLDED = 1  # Lines that our own scripts have are stored once
    FIRST_OUTPUT = 2  # Only the first failure shows its input and output
    MARKED_LINES = 3  # Of the code, only the lines that feedback points at
    LINKS = 4  # Only the links to the feedback and the code


def render_page(all_graded: Sequence[GradedProblem]) -> bytes:
    """Return the page for a problem, or for all problems of a set."""
    is_set = len(all_graded) > 1
    problems = [
        ProblemView(number, graded, is_set) for number, graded in enumerate(all_graded, start=1)
    ]
    students = gather_students(problems)
    environment = make_environment()
    script = (TEMPLATES / "report.js").read_text(encoding="utf-8")
    frame = environment.get_template("report.html").render(
        is_set=is_set,
        problems=problems,
        students=students,
        style=Markup((TEMPLATES / "report.css").read_text(encoding="utf-8")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    template = environment.get_template("work.html")

    def render_work(work: WorkView, detail: Detail) -> bytes:
        return template.render(work=work, detail=detail).encode()

    # The frame has a slot for each work, which gets what room the frame leaves
    first, *rest = frame.encode().split(WORK_SLOT)
    works = [work for student in students for work in student.works]
    pieces = [first]
    fitted = fit(works, render_work, room=PAGE_BYTES - len(first) - sum(map(len, rest)))
    for work, after in zip(works, rest, strict=True):
        pieces += [fitted[work], after]
    return b"".join(pieces)


def fit(
    works: list[WorkView], render: Callable[[WorkView, Detail], bytes], room: int
) -> dict[WorkView, bytes]:
    """Return the HTML of each work. While they lack room, the largest lose a level of detail."""
    rendered, sizes = {}, {}
    for work in works:
        whole = render(work, Detail.WHOLE)
        sizes[work] = len(whole)
        room -= len(whole)
        if room >= 0:  # Whole, a large class would take several times the page's size
            rendered[work] = whole

    for detail in list(Detail)[1:]:
        for work in sorted(works, key=lambda work: sizes[work], reverse=True):
            if room >= 0:
                break
            rendered[work] = render(work, detail)
            room += sizes[work] - len(rendered[work])
            sizes[work] = len(rendered[work])
    return {work: rendered.get(work) or render(work, Detail.WHOLE) for work in works}


@functools.cache
def make_environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=spell_out,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(Detail=Detail)
    environment.filters.update(bands=count_bands, figure=figure, link=link)
    environment.tests.update(fold=lambda part: isinstance(part, Fold))
    return environment


def spell_out(value: object) -> object:
    """Return a value for the page, with any invisible character in it as an escape."""
    if isinstance(value, str) and not isinstance(value, Markup) and not value.isprintable():
        return "\n".join(map(visible, value.split("\n")))
    return value


def figure(points: float) -> str:
    return f"{points:.6f}".rstrip("0").removesuffix(".")


def link(path: str) -> str:
    """Return the address of a file beside the page. No name can make it lead to a host."""
    return "./" + quote(path, errors="backslashreplace")
