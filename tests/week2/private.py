"""Draw fresh cases from a seed, and let the finished scripts answer them."""

import random
import string
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .cases import hours_cases as hours
from .cases import no_vowels_cases as no_vowels
from .cases import password_cases as password
from .cases import readability_cases as readability
from .cases import scrabble_cases as scrabble
from .cases import substitution_cases as substitution
from .cases import typing_cases as typing_game
from .cases import wordle_cases as wordle
from .catalog import Assignment
from .model import Call, CannotCheck, Case, Check, Problem, Step, refusal, visit
from .runner import Exchange, Runner

LOWER, UPPER = string.ascii_lowercase, string.ascii_uppercase
KINDS = (LOWER, UPPER, string.digits, string.punctuation)


class Source(random.Random):
    """Seeded inputs, and the finished script's answers to them."""

    def __init__(self, assignment: Assignment, seed: str, runner: Runner) -> None:
        super().__init__(f"{assignment.name} {seed}")
        self.script, self.runner = assignment.script, runner
        self.files = {assignment.script: assignment.path.read_bytes()}

    def text(self, alphabet: str, shortest: int, longest: int = 0) -> str:
        return "".join(self.choices(alphabet, k=self.randint(shortest, longest or shortest)))

    def exchanges(self, case: Case) -> list[Exchange]:
        outcome = self.runner.run(self.script, self.files, case)
        if outcome.accident:
            raise CannotCheck(f"the finished {self.script} failed: {outcome.accident}")
        return outcome.exchanges

    def last_line(self, case: Case) -> str:
        """Return what the finished script prints after the last input of case."""
        return self.exchanges(case)[0].said[-1].removesuffix("\n")

    def ask(self, function: str, *args: object) -> Any:
        return self.exchanges(visit(Call(function, args)))[1].value

    def answer(self, function: str, inputs: list[tuple[object, ...]], fills: int = -1) -> Case:
        """Return calls of function that expect what the finished one returns, or fills in."""
        calls = [Call(function, args) for args in inputs]
        return visit(
            *(
                replace(call, returns=got.value, fills=(fills, got.args[fills]))
                if fills >= 0
                else replace(call, returns=got.value)
                for call, got in zip(calls, self.exchanges(visit(*calls))[1:], strict=True)
            )
        )


def add_private(assignment: Assignment, seed: str) -> Problem:
    """Return the problem with a private check in each step, worth half of the step's points."""
    with Runner(timeout=30) as runner:
        drawn = GENERATORS[assignment.name](Source(assignment, seed, runner))

    steps = []
    for number, (step, cases) in enumerate(zip(assignment.problem.steps, drawn, strict=True), 1):
        public = [replace(check, points=check.points / 2) for check in step.checks]
        points = sum(check.points for check in public)
        description = f"passes fresh cases for step {number}"
        private = Check(f"private_{number}", description, points, cases, private=True)
        steps.append(Step(step.title, [*public, private]))
    return replace(assignment.problem, steps=steps)


def draw_scrabble(source: Source) -> list[list[Case]]:
    words = [source.text(string.ascii_letters * 3 + "".join(KINDS), 1, 12) for _ in range(30)]
    pairs = [(words[0], words[0][::-1].swapcase())]
    for one, other in zip(words[1:4], words[4:7], strict=True):
        pairs += [(one, other), (other, one)]
    games = [
        scrabble.game(*pair, source.last_line(scrabble.game(*pair, "")) + "\n") for pair in pairs
    ]
    return [[source.answer("compute_score", [(word,) for word in words])], games]


def draw_readability(source: Source) -> list[list[Case]]:
    def draw(endings: list[str], lowest: float, highest: float) -> Case:
        """Return a text whose index is in the range, and clear of all that is free."""
        while True:
            longest = source.randint(3, 12)
            words = [
                source.text(LOWER, 1, longest) + source.choice([""] * 12 + endings)
                for _ in range(source.randint(6, 30))
            ]
            text = " ".join(words).capitalize() + "."
            letters, marks = sum(map(str.isalpha, text)), sum(map(text.count, ".!?"))
            index = (5.88 * letters - 29.6 * marks) / len(words) - 15.8
            if lowest < index < highest and abs(index % 1 - 0.5) > 0.02:
                return readability.text(text, source.last_line(readability.text(text, "")))

    tricky = ["...", "?!", ",", ";", "'s", "-ish", "42", "!", "?"]
    ends = ((-9, 0.48), (1.02, 1.48), (14.52, 15.48), (16.02, 16.48), (17, 30))
    return [
        [draw([".", "!", "?"], 1.02, 15.48) for _ in range(5)],
        [draw(tricky, 1.02, 15.48) for _ in range(5)],
        [draw(["."], *end) for end in ends],
    ]


def draw_substitution(source: Source) -> list[list[Case]]:
    def key() -> str:
        return "".join(source.choice([one, one.upper()]) for one in source.sample(LOWER, 26))

    def spoil(message: str, intruder: Callable[[str], str]) -> Case:
        letters = list(key())
        target, twin = source.sample(range(26), 2)
        letters[target] = intruder(letters[twin])
        return refusal(message, "".join(letters))

    def cipher(key: str) -> Case:
        text = source.text(LOWER, 1) + source.text("".join(KINDS) + " " * 9, 20, 60) + "."
        line = source.last_line(substitution.cipher(key, text, ""))
        return substitution.cipher(key, text, line.removeprefix("ciphertext: "))

    return [
        [refusal(substitution.USAGE, *(key() for _ in range(source.randint(2, 5))))],
        [
            refusal(substitution.LENGTH, key()[: source.randint(1, 25)]),
            refusal(substitution.LENGTH, key() + source.text(LOWER, 1, 9)),
            spoil(substitution.NON_LETTER, lambda _: source.choice(string.digits)),
            spoil(substitution.NON_LETTER, lambda _: source.choice(string.punctuation)),
            spoil(substitution.REPEAT, str),
            spoil(substitution.REPEAT, str.swapcase),
        ],
        [cipher(key()) for _ in range(4)],
    ]


def draw_hours(source: Source) -> list[list[Case]]:
    def draw(letter: str) -> list[Case]:
        # Averages of 1, 2, 5 or 10 weeks need no rounding, and those of 3, 7 or 9 are no halves
        weeks = [source.choices(range(41), k=count) for count in (1, 2, 5, 10, 3, 7, 9)]
        cases = [source.answer("calc_hours", [(one, len(one), letter) for one in weeks[:4]])]
        for one in weeks[4:]:
            typed = [source.choice([letter, letter.lower()])]
            cases.append(hours.session(one, typed, source.last_line(hours.session(one, typed, ""))))
        return cases

    return [draw("T"), draw("A")]


def draw_no_vowels(source: Source) -> list[list[Case]]:
    words = [source.text(LOWER + "aeiou" * 3 + "BKRZ09.!", 1, 14) for _ in range(24)]
    return [
        [refusal(no_vowels.USAGE, *words[: source.randint(2, 5)])],
        [source.answer("replace", [(word,) for word in words[3:]])],
        [no_vowels.prints(word, source.ask("replace", word)) for word in words[:3]],
    ]


def draw_password(source: Source) -> list[list[Case]]:
    def draw(number: int) -> str:
        """Return a password of all four kinds or, for half of the numbers, of three."""
        kinds = [kind for index, kind in enumerate(KINDS) if index != number % 8]
        characters = "".join(source.text(kind, 1, 3) for kind in kinds)
        return "".join(source.sample(characters, len(characters)))

    return [
        [source.answer("valid", [(draw(number),) for number in range(40)])],
        [password.prints(text, source.ask("valid", text)) for text in map(draw, range(6))],
    ]


def draw_wordle(source: Source) -> list[list[Case]]:
    sizes = range(5, 9)
    alphabet = "".join(source.sample(LOWER, 9))

    def turn(secret: str, guess: str = "") -> str:
        while not guess:
            guess = source.text(alphabet, len(secret)).replace(secret, "")
        call = Call("check_word", (guess, len(guess), [0] * len(guess), secret))
        status: Any = source.exchanges(visit(call))[1].args[2]
        return f"{guess} {''.join('-YG'[earned] for earned in status)}"

    def game(size: int, misses: int, wins: bool = False) -> Case:
        secret = source.text(alphabet, size)
        turns = [turn(secret) for _ in range(misses)]
        return wordle.game(secret, *turns, *([turn(secret, secret)] if wins else []))

    secrets = [source.text(alphabet, size) for size in [*sizes] * 3]
    bad_sizes = (str(source.randint(10, 99)), source.text("5678", 1) + source.text(LOWER, 1))
    gets = [
        wordle.gets(size, source.text(LOWER, 1, 4), source.text(LOWER + UPPER, size))
        for size in sizes
    ]
    return [
        [wordle.refused(wordle.USAGE, *source.text("5678", 2, 5))],
        [wordle.refused(wordle.BAD_SIZE, size) for size in bad_sizes],
        [visit(*gets)],
        [game(source.choice(sizes), 4)],
        [visit(*(wordle.marks_as(secret, turn(secret)) for secret in secrets))],
        [visit(*(wordle.prints(turn(secret)) for secret in secrets[:4]))],
        [game(size, source.randint(0, size), True) for size in source.sample(sizes, 2)]
        + [game(size, size + 1) for size in source.sample(sizes, 2)],
    ]


def draw_classic(source: Source) -> list[list[Case]]:
    alphabet = "".join(source.sample(LOWER, 7))

    def words(count: int) -> list[str]:
        return [source.text(alphabet, 5) for _ in range(count)]

    def keys() -> dict[str, int]:
        return {key: source.randint(0, 2) for key in source.sample(LOWER, 12)}

    def colors() -> list[int]:
        return source.choices(range(3), k=5)

    boards = [(words(count), source.text(LOWER, 0, 5)) for count in range(6)]
    ends = [([*words(5), word], secret) for word, secret in [words(2), words(1) * 2]]
    return [
        [source.answer("draw_keyboard", [(keys(),) for _ in range(4)])],
        [source.answer("make_board", [*boards, (words(6), "")])],
        [source.answer("draw_row", [(word, colors()) for word in words(6)] + [(*words(1), [])])],
        [source.answer("color_guess", [tuple(words(2)) for _ in range(40)])],
        [source.answer("update_keys", [(keys(), word, colors()) for word in words(12)], fills=0)],
        [source.answer("get_result", [end for end in ends if end[1] not in end[0][:-1]])],
    ]


def draw_typing(source: Source) -> list[list[Case]]:
    def words(alphabet: str = LOWER + "AB,.'") -> list[str]:
        return [source.text(alphabet, 1, 7) for _ in range(source.randint(1, 8))]

    def attempt() -> tuple[object, ...]:
        quote = words()
        typed = [source.choice([word, word, word[::-1], word + "s"]) for word in quote] + words()
        return " ".join(quote), " ".join(typed[: source.randint(1, len(quote) + 2)])

    def errors() -> tuple[object, ...]:
        return (
            [(number, word, source.text("abc", 8)) for number, word in enumerate(words("abc"), 1)],
        )

    # These totals and times give answers with one decimal at most, rounded or not
    shares = [(source.randint(0, total), total) for total in (8, 10, 20, 25, 40, 50)]
    speeds = [(words(), seconds) for seconds in (1.5, 2.0, 4.0, 12.0, 24.0, 60.0)]
    rounds = [(source.randint(0, 30), source.randint(0, 900) / 10) for _ in range(3)]
    return [
        [source.answer("split_string_into_list", [(" ".join(words()),) for _ in range(6)])],
        [source.answer("compare_quote_to_user_string", [attempt() for _ in range(10)])],
        [source.answer("calculate_percentages", [*shares])],
        [source.answer("calculate_speed", [*speeds])],
        [
            source.answer("count_characters_missed", [errors() for _ in range(6)]),
            visit(*(typing_game.scores(*one, source.ask("display_score", *one)) for one in rounds)),
        ],
    ]


# Each returns a list of cases for each step of its assignment
GENERATORS: dict[str, Callable[[Source], list[list[Case]]]] = {
    "scrabble": draw_scrabble,
    "readability": draw_readability,
    "substitution": draw_substitution,
    "wordle": draw_wordle,
    "wordle-classic": draw_classic,
    "hours": draw_hours,
    "no-vowels": draw_no_vowels,
    "password": draw_password,
    "typing": draw_typing,
}
