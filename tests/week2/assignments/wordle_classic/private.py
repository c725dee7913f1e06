"""Fresh cases of wordle-classic, a list for each step."""

from week2.authoring.drawing import LOWER, Source
from week2.model import Case


def draw_cases(source: Source) -> list[list[Case]]:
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
