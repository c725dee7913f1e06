"""Fresh cases of hours, a list for each step."""

from week2.authoring.drawing import Source
from week2.model import Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
    def draw(letter: str) -> list[Case]:
        # Printed averages of 3, 7 or 9 weeks are no halves, which right programs round differently
        weeks = [source.choices(range(41), k=count) for count in (1, 2, 5, 10, 3, 7, 9)]
        cases = [source.answer("calc_hours", [(one, len(one), letter) for one in weeks])]
        for one in weeks[4:]:
            typed = [source.choice([letter, letter.lower()])]
            answer = source.last_line(public.session(one, typed, ""))
            cases.append(public.session(one, typed, answer))
        return cases

    return [draw("T"), draw("A")]
