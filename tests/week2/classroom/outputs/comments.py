"""Write a report as a comment that cannot spoil a file, whatever the report holds."""

import re
from typing import NamedTuple

from ...engine.shared.text import visible


class Form(NamedTuple):
    """How a language marks a comment. A space goes after each match of unsafe."""

    margin: str
    start: str = ""
    end: str = ""
    unsafe: str = "(?!)"


# After //, a backslash would join lines. C also reads ??/ as one, and Java reads \u anywhere.
BLOCK = Form(" * ", "/*\n", " */\n", r"\*(?=/)|/(?=\*)|\?(?=\?/)|\\(?=u)")
# A page may be a template, in which {{, {% and {# count even inside a comment
MARKUP = Form("", "<!--\n", "-->\n", r"-(?=-)|\{(?=[{%#])")
FORMS = {
    **dict.fromkeys([".py", ".sh", ".r"], Form("# ")),
    **dict.fromkeys([".c", ".h", ".cpp", ".java", ".js", ".css"], BLOCK),
    **dict.fromkeys([".html", ".htm"], MARKUP),
    ".sql": Form("-- "),
}


def as_comment(text: str, form: Form) -> str:
    lines = [re.sub(form.unsafe, r"\g<0> ", visible(line)) for line in text.splitlines()]
    return form.start + "".join(f"{form.margin}{line}".rstrip() + "\n" for line in lines) + form.end
