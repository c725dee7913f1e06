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

    def balanced() -> Case:
        """Return a key with two repeats, whose letters add up as those of a good key do."""
        low, high = sorted(source.sample(range(0, 25, 4), 2))
        letters = key().lower().replace(LOWER[low], LOWER[low + 1])
        return public.refusal(public.REPEAT, letters.replace(LOWER[high], LOWER[high - 1]))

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
            balanced(),
        ],
        [cipher(key()) for _ in range(4)],
    ]
