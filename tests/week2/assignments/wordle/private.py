"""Fresh cases of wordle, a list for each step."""

from typing import Any

from week2.authoring.drawing import LOWER, UPPER, Source
from week2.model import Call, Calls, Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
    sizes = range(5, 9)
    alphabet = "".join(source.sample(LOWER, 9))

    def turn(secret: str, guess: str = "") -> str:
        while not guess:
            guess = source.text(alphabet, len(secret)).replace(secret, "")
        call = Call("check_word", (guess, len(guess), [0] * len(guess), secret))
        status: Any = source.exchanges(Calls([call]))[1].args[2]
        return f"{guess} {''.join('-YG'[earned] for earned in status)}"

    def game(size: int, misses: int, wins: bool = False) -> Case:
        secret = source.text(alphabet, size)
        turns = [turn(secret) for _ in range(misses)]
        return public.game(secret, *turns, *([turn(secret, secret)] if wins else []))

    secrets = [source.text(alphabet, size) for size in [*sizes] * 3]
    bad_sizes = (str(source.randint(10, 99)), source.text("5678", 1) + source.text(LOWER, 1))
    gets = [
        public.gets(size, source.text(LOWER, 1, 4), source.text(LOWER + UPPER, size))
        for size in sizes
    ]
    return [
        [public.refused(public.USAGE, *source.text("5678", 2, 5))],
        [public.refused(public.BAD_SIZE, size) for size in bad_sizes],
        [Calls(gets)],
        [game(source.choice(sizes), 4)],
        [Calls([public.marks_as(secret, turn(secret)) for secret in secrets])],
        [Calls([public.prints(turn(secret)) for secret in secrets[:4]])],
        [game(size, source.randint(0, size), True) for size in source.sample(sizes, 2)]
        + [game(size, size + 1) for size in source.sample(sizes, 2)],
    ]
