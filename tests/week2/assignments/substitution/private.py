"""Fresh cases of substitution, a list for each step."""

import string
from collections.abc import Callable

from week2.authoring.drawing import KINDS, LOWER, Source
from week2.model import Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
    def key() -> str:
        return "".join(source.choice([one, one.upper()]) for one in source.sample(LOWER, 26))

    def spoil(message: str, intruder: Callable[[str], str]) -> Case:
        letters = list(key())
        target, twin = source.sample(range(26), 2)
        letters[target] = intruder(letters[twin])
        return public.refusal(message, "".join(letters))

    def balanced(sides: tuple[str, str]) -> Case:
        return public.swapped(key().upper(), *source.sample(sides, 2))

    def cipher(key: str) -> Case:
        text = source.text(LOWER, 1) + source.text("".join(KINDS) + " " * 9, 20, 60) + "."
        line = source.last_line(public.cipher(key, text, ""))
        return public.cipher(key, text, line.removeprefix("ciphertext: "))

    return [
        [public.refusal(public.USAGE, *(key() for _ in range(source.randint(2, 5))))],
        [
            public.refusal(public.LENGTH, key()[: source.randint(1, 25)]),
            public.refusal(public.LENGTH, key() + source.text(LOWER, 1, 9)),
            spoil(public.NON_LETTER, lambda _: source.choice(string.digits)),
            spoil(public.NON_LETTER, lambda _: source.choice(string.punctuation)),
            spoil(public.REPEAT, str),
            spoil(public.REPEAT, str.swapcase),
            *map(balanced, public.SWAPS.items()),
        ],
        [cipher(key()) for _ in range(4)],
    ]
