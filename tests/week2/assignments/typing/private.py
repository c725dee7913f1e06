"""Fresh cases of typing, a list for each step."""

from week2.authoring.drawing import LOWER, Source
from week2.model import Calls, Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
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
            Calls([public.scores(*one, source.ask("display_score", *one)) for one in rounds]),
        ],
    ]
