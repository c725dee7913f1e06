"""Find the lines of a solution in the files that students get."""

import io
import json
import re
import tokenize
from collections.abc import Iterator, Mapping

from ...catalog.markers import find_regions, split_lines

# A line tells nothing if it has fewer names and values than this, or only frames other code
FEWEST_WORDS = 3
FRAME = re.compile(r"(def|class|import|from) .*|if __name__ .*|sys\.exit\(\d*\)")
WORDS = (tokenize.NAME, tokenize.NUMBER, tokenize.STRING)


def find_leaks(source: str, script: str, files: Mapping[str, bytes]) -> Iterator[str]:
    """Say where files hold a telling line of the solutions in source."""
    lines = telling_lines(source, script)
    for name, data in files.items():
        text = data.decode(errors="replace")
        for number, line in lines.items():
            spelled = json.dumps(line)[1:-1] if name.endswith(".json") else line
            if found := re.search(whole(spelled), text):
                place = text.count("\n", 0, found.start()) + 1
                yield f"{name}, line {place}, holds line {number} of {script}: {line}"


def whole(line: str) -> str:
    """Return the pattern that finds line, but not as a part of longer names."""
    start = r"\b" if re.match(r"\w", line) else ""
    end = r"\b" if re.search(r"\w\Z", line) else ""
    return start + re.escape(line) + end


def telling_lines(source: str, script: str) -> dict[int, str]:
    """Return the lines of solutions by number, but for trivial ones and those given too."""
    regions = find_regions(source, "SOLUTION", script)
    marked = {index + 1 for region in regions for index in region.span}
    lines = dict(enumerate(split_lines(source), start=1))
    words = dict.fromkeys(lines, 0)
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        number, column = token.start
        if token.type == tokenize.COMMENT:
            lines[number] = lines[number][:column]
        elif token.type in WORDS:
            words[number] += 1

    given = "\n".join(line for number, line in lines.items() if number not in marked)
    telling = {}
    for number in sorted(marked):
        line = lines[number].strip()
        if words[number] >= FEWEST_WORDS and not FRAME.fullmatch(line) and line not in given:
            telling[number] = line
    return telling
