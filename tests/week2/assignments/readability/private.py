"""Fresh cases of readability, a list for each step."""

from week2.authoring.drawing import LOWER, Source
from week2.model import Case

from . import public


def draw_cases(source: Source) -> list[list[Case]]:
    def draw(endings: list[str], lowest: float, highest: float, quote: str = "") -> Case:
        """Return a text whose index is in the range, and clear of all that is not checked."""
        while True:
            longest = source.randint(3, 12)
            words = [
                source.text(LOWER, 1, longest) + source.choice([""] * 12 + endings)
                for _ in range(source.randint(5, 8 if quote else 30))
            ]
            if quote:
                words[0] = quote + words[0] + quote
            elif "42" in endings and source.random() < 0.5:
                words.insert(0, str(source.randint(2, 99)))
            text = " ".join(words).capitalize() + "."
            letters, marks = sum(map(str.isalpha, text)), sum(map(text.count, ".!?"))
            index = (5.88 * letters - 29.6 * marks) / len(words) - 15.8
            if lowest < index < highest and abs(index % 1 - 0.5) > 0.02:
                counts = (letters, len(words), marks)
                return public.text(text, source.last_line(public.text(text, "", counts)), counts)

    tricky = ["...", "?!", ",", ";", "'s", "-ish", "42", "!", "?"]
    ends = ((-9, 0.48), (1.02, 1.48), (14.52, 15.48), (16.02, 16.48), (17, 30))
    return [
        [draw([".", "!", "?"], 1.02, 15.48) for _ in range(5)],
        [draw(tricky, 1.02, 15.48, quote) for quote in ("", "", "", "", "'", '"')],
        [draw(["."], *end) for end in ends],
    ]
