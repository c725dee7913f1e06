"""Write report.html: one page that shows a teacher the class."""

import base64
import functools
import hashlib
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ....catalog import Assignment
from ....engine.shared.text import count, visible
from ...grading.decisions import Refusal
from ...grading.rows import Report
from ...grading.scores import BANDS, count_bands
from ...sheets.decisions import example_line
from ..commands import Commands
from ..feedback import comments_of, sum_of
from .outputs import compared, notes_of, paint, unpainted, with_code
from .overview import ClassView
from .storing import store

TEMPLATES = Path(__file__).with_name("templates")
PAGE_BYTES = 14_000_000
SLOT = "<!-- slot -->"


def render_page(
    assignments: Sequence[Assignment],
    reports: Sequence[Report],
    notices: Sequence[str],
    titles: Sequence[str],
    refused: Sequence[Refusal],
    commands: Commands,
) -> bytes:
    """Return the page for a problem, or for all problems of a set.

    Notices are the gradebook's. The titles and the refused rows are those of decisions.csv.
    """
    everyone = ClassView(assignments, reports)
    environment = make_environment()
    script = (TEMPLATES / "report.js").read_text(encoding="utf-8")
    frame = environment.get_template("report.html").render(
        everyone=everyone,
        is_set=len(assignments) > 1,
        problems=everyone.problems,
        students=everyone.students,
        notices=notices,
        titles=titles,
        refused=refused,
        commands=commands,
        style=Markup((TEMPLATES / "report.css").read_text(encoding="utf-8")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )

    # The frame has a slot for each work, and a last one for the lines that they share
    template = environment.get_template("work.html")
    views = (template.render(work=work) for one in everyone.students for work in one.works)
    stored, shared = store(views, room=PAGE_BYTES - len(frame.encode()))
    pairs = zip(frame.split(SLOT), [*stored, shared, ""], strict=True)
    return b"".join(piece.encode() for pair in pairs for piece in pair)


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
    environment.globals.update(BANDS=BANDS, compared=compared, example_line=example_line)
    environment.filters.update(bands=count_bands, count=count, figure=figure, link=link)
    environment.filters.update(notes=notes_of, paint=paint, unpainted=unpainted)
    environment.filters.update(with_code=with_code, comments=comments_of, parts_of_sum=sum_of)
    return environment


def spell_out(value: object) -> object:
    """Return a value for the page, with any invisible character in it as an escape."""
    if isinstance(value, str) and not isinstance(value, Markup) and not value.isprintable():
        return "\n".join(map(visible, value.split("\n")))
    return value


def figure(points: float) -> str:
    return f"{points:.3f}".rstrip("0").removesuffix(".")


def link(path: str) -> str:
    """Return the address of a file beside the page. No name can make it lead to a host."""
    return "./" + quote(path, errors="backslashreplace")
