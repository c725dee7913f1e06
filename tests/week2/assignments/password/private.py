"""Fresh cases of password, a list for each step."""

from week2.authoring.drawing import KINDS, Source
from week2.model import Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
    def draw(kinds: list[str]) -> str:
        characters = "".join(source.text(kind, 1, 3) for kind in kinds)
        return "".join(source.sample(characters, len(characters)))

    whole = [draw(list(KINDS)) for _ in range(20)]
    lacking = [draw([kind for kind in KINDS if kind != left_out]) for left_out in KINDS * 5]
    typed = [draw(source.sample(KINDS, count)) for count in (4, 2, 4, 2, 4, 1)]
    return [
        [source.answer("valid", [(text,) for text in whole + lacking])],
        [public.prints(text, source.ask("valid", text)) for text in typed],
    ]
