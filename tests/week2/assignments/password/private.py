"""Fresh cases of password, a list for each step."""

from week2.authoring.drawing import KINDS, Source
from week2.model import Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
    def draw(number: int) -> str:
        """Return a password of all four kinds or, for half of the numbers, of three."""
        kinds = [kind for index, kind in enumerate(KINDS) if index != number % 8]
        characters = "".join(source.text(kind, 1, 3) for kind in kinds)
        return "".join(source.sample(characters, len(characters)))

    return [
        [source.answer("valid", [(draw(number),) for number in range(40)])],
        [public.prints(text, source.ask("valid", text)) for text in map(draw, range(6))],
    ]
