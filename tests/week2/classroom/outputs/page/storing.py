"""Fit the students' views into the page.

A class that fits is written out. In a larger one, each distinct line of markup is stored once, and
report.js puts a view together from the numbers of its lines. A view that still has no room is
left out, and the links to its files remain.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence

PACKED = '<p class="aside" data-lines="{}">In so large a class, this view needs JavaScript.</p>'
LEFT_OUT = '<p class="aside">The page has no room for this view. The files above have it all.</p>'


def store(views: Iterable[str], room: int) -> tuple[list[str], str]:
    """Return what stands for each view, and the lines that they share, in at most room bytes."""
    split = [list(map(sys.intern, view.split("\n"))) for view in views]
    uses = Counter(line for lines in split for line in lines)
    sizes = {line: len(line.encode()) + 1 for line in uses}
    if sum(sizes[line] * uses[line] for line in uses) <= room:
        return ["\n".join(lines) for lines in split], ""

    def own_size(place: int) -> int:
        return sum(sizes[line] for line in split[place] if uses[line] == 1)

    stored = [LEFT_OUT] * len(split)
    room -= len(LEFT_OUT) * len(split)
    numbers: dict[str, int] = {}
    for place in sorted(range(len(split)), key=own_size):
        new = [line for line in dict.fromkeys(split[place]) if line not in numbers]
        numbers |= {line: number for number, line in enumerate(new, start=len(numbers))}
        stored[place] = PACKED.format(to_runs([numbers[line] for line in split[place]]))
        room -= sum(map(sizes.__getitem__, new)) + len(stored[place]) - len(LEFT_OUT)
        if room < 0:
            stored[place] = LEFT_OUT
            return stored, "\n".join(list(numbers)[: len(numbers) - len(new)])
    return stored, "\n".join(numbers)


def to_runs(numbers: Sequence[int]) -> str:
    """Return "4+3 9+1" for 4, 5, 6, 9: the start and the length of each run."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == sum(runs[-1]):
            runs[-1][1] += 1
        else:
            runs.append([number, 1])
    return " ".join(f"{start}+{length}" for start, length in runs)
