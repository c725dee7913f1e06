"""Fresh cases of scrabble, a list for each step."""

import string

from week2.authoring.drawing import KINDS, Source
from week2.model import Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
    words = [source.text(string.ascii_letters * 3 + "".join(KINDS), 1, 12) for _ in range(30)]
    pairs = [(words[0], words[0][::-1].swapcase())]
    for one, other in zip(words[1:4], words[4:7], strict=True):
        pairs += [(one, other), (other, one)]
    games = []
    for first, second in pairs:
        turns = (
            first,
            source.ask("compute_score", first),
            second,
            source.ask("compute_score", second),
        )
        games.append(public.game(*turns, source.last_line(public.game(*turns, "")) + "\n"))
    return [[source.answer("compute_score", [(word,) for word in words])], games]
