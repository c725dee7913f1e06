"""Fresh cases of no-vowels, a list for each step."""

from week2.authoring.drawing import LOWER, Source
from week2.model import Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
    words = [source.text(LOWER + "aeiou" * 3 + "BKRZ09.!", 1, 14) for _ in range(24)]
    return [
        [public.refused(*words[: source.randint(2, 5)])],
        [source.answer("replace", [(word,) for word in words[3:]])],
        [public.prints(word, source.ask("replace", word)) for word in words[:3]],
    ]
