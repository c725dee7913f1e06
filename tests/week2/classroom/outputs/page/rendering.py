"""Write report.html: one page that shows a teacher the class."""

import base64
import hashlib
import zlib
from collections.abc import Sequence
from pathlib import Path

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
from .outputs import NEEDLESS_NOTES, compared, paint, with_code
from .overview import ClassView

TEMPLATES = Path(__file__).with_name("templates")
PAGE_BYTES = 14_000_000
SLOT = b"<!-- slot -->"
PACKED = b'<p class="aside" data-view="%d">In so large a class, this view needs JavaScript.</p>'
LEFT_OUT = b'<p class="aside">The page has no room for this view. The files above have it all.</p>'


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
    script = (TEMPLATES / "report.js").read_text(encoding="utf-8")
    frame = render(
        "report.html",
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

    # The frame has a slot for each work, and a last one for the views that are packed
    views = [render("work.html", work=work) for one in everyone.students for work in one.works]
    room, packed = PAGE_BYTES - len(frame), b""
    if sum(map(len, views)) > room:
        views, packed = pack(views, room)
    pairs = zip(frame.split(SLOT), [*views, packed, b""], strict=True)
    return b"".join(piece for pair in pairs for piece in pair)


def pack(views: Sequence[bytes], room: int) -> tuple[list[bytes], bytes]:
    """Return what stands for each view, and all that room allows, compressed for report.js.

    The smallest go first. They share most lines, so they are compressed as one, parted by <hr>.
    """
    stand_ins = [LEFT_OUT] * len(views)
    room = (room - len(PACKED % len(views)) * len(views)) * 3 // 4  # Base64 adds a third
    packer, packed = zlib.compressobj(), bytearray()
    for number, place in enumerate(sorted(range(len(views)), key=lambda place: len(views[place]))):
        if len(packed) + len(views[place]) > room:
            break
        packed += packer.compress(views[place] + b"<hr>") + packer.flush(zlib.Z_SYNC_FLUSH)
        stand_ins[place] = PACKED % number
    return stand_ins, base64.b64encode(packed + packer.flush())


def render(template: str, **values: object) -> bytes:
    return ENVIRONMENT.get_template(template).render(values).encode()


def spell_out(value: object) -> object:
    """Return a value for the page, with any invisible character in it as an escape."""
    if isinstance(value, str) and not isinstance(value, Markup) and not value.isprintable():
        return "\n".join(map(visible, value.split("\n")))
    return value


def figure(points: float) -> str:
    return f"{points:.3f}".rstrip("0").removesuffix(".")


ENVIRONMENT = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=spell_out,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
ENVIRONMENT.globals.update(BANDS=BANDS, NEEDLESS_NOTES=NEEDLESS_NOTES)
ENVIRONMENT.globals.update(compared=compared, example_line=example_line)
ENVIRONMENT.filters.update(bands=count_bands, count=count, figure=figure, paint=paint)
ENVIRONMENT.filters.update(with_code=with_code, comments=comments_of, parts_of_sum=sum_of)
