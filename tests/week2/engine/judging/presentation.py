"""Tell a right answer that is badly presented from a wrong one."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher

from ...model import Answer, Free, Talk, Typed, text_of

CREDIT = 0.9
MOST_LINES = 300  # A program that prints more than these between two inputs earns no credit
NUMBER = re.compile(r"[-+]?\d+(\.(?P<decimals>\d+))?\+?")
# A number with its sign and its point. After a letter or a digit, those marks are punctuation.
FIGURE = re.compile(r"(?:(?<!\w)[-+]?\.?)?\d+(?:\.\d+)?(?: ?\+(?! ?\d))?")

# Turns output into the form in which it is compared and shown
View = Callable[[str], str]


@dataclass(frozen=True)
class Difference:
    """What costs the most in some output, and the row that shows it.

    Kind is "wrong" or "rival" for a wrong answer, and "prompt", "extra", "layout" or "wording" for
    a slip. Matched is how many lines before it were as they should be.
    """

    kind: str
    row: int
    matched: int


@dataclass(frozen=True)
class Line:
    """A line that must be there: core exactly, with the words of before and after around it."""

    before: str
    core: str
    after: str
    is_marked: bool = True

    @property
    def text(self) -> str:
        return (self.before + self.core + self.after).removesuffix("\n")

    def is_shown_by(self, line: str) -> bool:
        if not self.is_marked:
            return line.rstrip() == self.core.rstrip()
        if figures(line) != figures(self.text):
            return False
        if not self.core:
            return words(line) == words(self.before + self.after)
        for found in re.finditer(f"(?={re.escape(self.core)})", line[:2000]):
            before, after = line[: found.start()], line[found.start() + len(self.core) :]
            if (words(before), words(after)) == (words(self.before), words(self.after)):
                return True
        return False

    def is_mentioned_in(self, line: str) -> bool:
        """Return whether line gives this answer, alone or among other words."""
        is_one_word = not self.core and " " not in self.before  # Any remark might have that in it
        if is_one_word or not words(self.before + self.after):
            return self.is_shown_by(line)
        pattern = f"(?i:{loosely(self.before)}){re.escape(self.core)}(?i:{loosely(self.after)})"
        return bool(re.search(rf"(?<!\w){pattern}(?!\w|\.\d)", line[:300]))

    def relabelled_in(self, line: str) -> "Line | None":
        """Return line as a Line, if it has this core and these numbers among other words."""
        if not self.core and self.before.rstrip().endswith(":"):  # A label, and an empty answer
            return Line(line, "", "") if line.rstrip()[-1:] in ("", ":") else None
        if not (self.is_marked and self.core) or figures(line) != figures(self.text):
            return None
        found = re.search(rf"(?<![^\s:=\"'(]){re.escape(self.core)}(?=[.!\"')]?(\s|$))", line)
        return Line(line[: found.start()], self.core, line[found.end() :]) if found else None

    def is_rivalled_by(self, line: str) -> bool:
        """Return whether line has this form, with another answer in it."""
        if not self.core:
            return False
        found = re.fullmatch(f"(?i){loosely(self.before)}(.+?){loosely(self.after)}", line[:300])
        if not found:
            return False
        if number := NUMBER.fullmatch(self.core):
            other = NUMBER.fullmatch(found[1])
            return bool(other and len(other["decimals"] or "") == len(number["decimals"] or ""))
        return bool(words(self.before + self.after)) or len(line) == len(self.core)


@dataclass(frozen=True)
class Passage:
    """Output that is due between two inputs: its lines or patterns in order, then any prompt."""

    due: list[Line | re.Pattern[str]]
    prompt: str | None
    rivals: str


def words(text: str) -> str:
    """Return text without its spaces, capitals and punctuation."""
    return "".join(filter(str.isalnum, text)).lower()


def figures(text: str) -> list[str]:
    """Return the numbers in text. A sign, a decimal point and the + of 16+ belong to them."""
    text = re.sub(r"[$£€]|(?<=\d),(?=\d{3}\b)", "", text[:2000]).replace("\N{MINUS SIGN}", "-")
    return [figure.replace(" ", "") for figure in FIGURE.findall(text)]


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).lower()


def loosely(text: str) -> str:
    """Return the pattern for text with any spaces and punctuation."""
    return r"\W*" + "".join(re.escape(character) + r"\W*" for character in words(text))


def split_talk(talk: Talk) -> list[list[str | Free]]:
    """Return the output before, between and after the typed lines."""
    parts: list[list[str | Free]] = [[]]
    for piece in talk:
        if isinstance(piece, Typed):
            parts.append([])
        else:
            parts[-1].append(piece)
    return parts


def last_words(talk: Talk) -> str:
    """Return what the finished script prints after the last typed line."""
    return "".join(map(text_of, split_talk(talk)[-1]))


def fitted(pieces: list[str | Free], said: str, view: View, may_lack_newline: bool) -> str:
    """Return said if it passes, or else what is due, with said's own lines where they may vary."""
    patterns = (one.pattern if isinstance(one, Free) else re.escape(view(one)) for one in pieces)
    pattern = re.compile("".join(patterns))
    if pattern.fullmatch(said) or (may_lack_newline and pattern.fullmatch(said + "\n")):
        return said
    expected = ""
    for piece in pieces:
        text = view(text_of(piece))
        if isinstance(piece, Free) and text.endswith("\n") and said.startswith(expected):
            lines = said.removeprefix(expected).split("\n")[: text.count("\n")]
            own = "\n".join(lines) + "\n"
            text = own if re.fullmatch(piece.pattern, own) else text
        expected += text
    return expected


def read_passage(
    pieces: list[str | Free], view: View, ends_in_prompt: bool, rivals: str = ""
) -> Passage:
    due: list[Line | re.Pattern[str]] = []
    begun = ""  # The start of a line that a later piece ends
    for piece in pieces:
        text = text_of(piece)
        core = piece.core if isinstance(piece, Free | Answer) else None
        if core is not None:
            before, _, after = text.rpartition(core) if core else (text, "", "")
            due.append(Line(view(begun + before), view(core).strip(" "), view(after)))
            begun = ""
        elif isinstance(piece, Free) and (text.endswith("\n") or not ends_in_prompt):
            due.append(re.compile(piece.pattern if not begun else re.escape(begun) + piece.pattern))
            begun = ""
        else:
            *whole, begun = (begun + text).split("\n")
            if not isinstance(piece, Free):
                due += [Line("", view(line), "", False) for line in whole if line.strip()]
    if begun and not ends_in_prompt:
        due.append(Line("", view(begun), "", False))
    return Passage(due, view(begun) if ends_in_prompt else None, rivals)


def find_difference(
    passage: Passage, said: str, others: Callable[[], Iterable[Line]], given: list[str]
) -> Difference:
    """Return the first wrong or missing answer, or else a rival answer, or else the worst slip.

    Others yields the answers of other cases. Given are the inputs, which are no answers.
    """
    lines = said.split("\n")
    if passage.prompt is not None or not lines[-1]:
        lines.pop()
    if len(lines) > MOST_LINES:
        return Difference("wrong", 0, 0)

    extras: list[int] = []
    slips = []
    start = 0
    own = [due for due in passage.due if isinstance(due, Line)]
    for due in passage.due:
        matched = start - len(extras)
        span = find_span(due, lines, start)
        if span is None:
            found = find_relabelled(due, lines, start, others) if isinstance(due, Line) else None
            if not found:
                return Difference("wrong", find_likest(due, lines, start, others), matched)
            row, relabelled = found
            span = range(row, row + 1)
            own.append(relabelled)
            slips.append(Difference("wording", row, matched))
        extras += range(start, span.start)
        if isinstance(due, Line) and lines[span.start] != due.text:
            slips.append(Difference("layout", span.start, matched))
        start = span.stop
    extras += range(start, len(lines))

    drawing = "".join(due.core for due in own if not words(due.core + due.before))

    def is_rival(line: str) -> bool:
        if line in given or (not drawing and any(due.is_shown_by(line) for due in own)):
            return False
        return (
            any(due.is_rivalled_by(line) for due in own)
            or bool(drawing and set(line) <= {" ", *drawing})
            or any(other.is_mentioned_in(line) for other in others() if other not in own)
            or bool(passage.rivals and re.search(passage.rivals, line))
        )

    rivals = set(filter(is_rival, {lines[row] for row in extras if lines[row].strip()}))
    for number, row in enumerate(extras):
        if lines[row] in rivals:
            return Difference("wrong" if drawing else "rival", row, row - number)
        is_prompt = passage.prompt and words(passage.prompt) == words(lines[row])
        slips.append(Difference("prompt" if is_prompt else "extra", row, row - number))
    otherwise = Difference("layout", max(0, len(lines) - 1), max(0, len(lines) - 1))
    if passage.prompt is not None:
        otherwise = Difference("prompt", len(lines), len(lines))
    return min(slips, key=lambda slip: (slip.kind != "wording", slip.row), default=otherwise)


def find_likest(
    due: Line | re.Pattern[str], lines: list[str], start: int, others: Callable[[], Iterable[Line]]
) -> int:
    """Return the row from start on that was most likely meant as due, and not as a remark."""
    rows = [row for row in range(start, len(lines)) if lines[row].strip()]
    if len(rows) < 2 or not isinstance(due, Line):
        return rows[-1] if rows else start
    if not words(due.text):  # In a drawing, the next row is the wrong one
        return next((row for row in rows if not words(lines[row])), start)
    answers = {due, *others()} if due.is_marked else {due}

    def likeness(row: int) -> tuple[bool, float]:
        line = lines[row][:200]
        is_answer = due.is_rivalled_by(line) or any(one.is_shown_by(line) for one in answers)
        return is_answer, SequenceMatcher(None, due.text[:200], line).ratio()

    return max(rows, key=likeness)


def find_relabelled(
    due: Line, lines: list[str], start: int, others: Callable[[], Iterable[Line]]
) -> tuple[int, Line] | None:
    """Return the first row from start on with the core of due, unless under another's label."""
    for row in range(start, len(lines)):
        if found := due.relabelled_in(lines[row][:2000]):
            labels = {letters(other.text) for other in others()} - {"", letters(due.text)}
            if letters(found.text) not in labels:
                return row, found
    return None


def find_span(due: Line | re.Pattern[str], lines: list[str], start: int) -> range | None:
    """Return the first rows from start on that show what is due."""
    for first in range(start, len(lines)):
        if isinstance(due, Line):
            if due.is_shown_by(lines[first]):
                return range(first, first + 1)
            continue
        for stop in range(first + 1, min(first + 20, len(lines)) + 1):
            text = "\n".join(lines[first:stop])
            if due.fullmatch(text + "\n") or due.fullmatch(text):
                return range(first, stop)
    return None
