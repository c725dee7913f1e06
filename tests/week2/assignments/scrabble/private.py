"""Fresh cases of scrabble, a list for each step."""

import string

from week2.authoring.drawing import KINDS, Source
from week2.model import Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
    def game(first: str, second: str) -> Case:
        first_score, second_score = (source.ask("compute_score", word) for word in (first, second))
        result = source.last_line(public.game(first, first_score, second, second_score, ""))
        return public.game(first, first_score, second, second_score, result + "\n")

    words = [source.text(string.ascii_letters * 3 + "".join(KINDS), 1, 12) for _ in range(30)]
    pairs = [(words[0], words[0][::-1].swapcase())]
    for one, other in zip(words[1:4], words[4:7], strict=True):
        pairs += [(one, other), (other, one)]
    games = [game(first, second) for first, second in pairs]
    return [[source.answer("compute_score", [(word,) for word in words])], games]
