"""Learn what a program's own words mean, from the runs in which it prints them."""

from collections import Counter
from dataclasses import replace

from ...model import Case, Problem, Run, kind_of, typed_lines
from ..process.outcome import Exchange, Outcome
from ..shared.text import words_of
from .colors import SGR
from .judge import answer_of, answers_of, find_miss
from .presentation import figures, letters, words

NUMBER_NAMES = {"1": {"one", "first"}, "2": {"two", "second"}, "3": {"three", "third"}}


def is_worded(problem: Problem, case: Case) -> bool:
    """Return whether case is a run whose answer is a line of words, with no core marked."""
    answer = answer_of(problem, case) if kind_of(case) is Run else None
    return bool(answer and words(answer.text) and not (answer.is_marked and answer.core))


def split_ending(outcome: Outcome) -> tuple[str, str]:
    """Return what a run printed after its last input: up to its last line, and that line."""
    head, newline, line = outcome.exchanges[0].said[-1].rstrip().rpartition("\n")
    return head + newline, SGR.sub("", line)


class Wording:
    """How often a program ends in each phrase, for each answer that is due."""

    def __init__(self, problem: Problem, runs: list[tuple[Case, Outcome]]) -> None:
        self.problem = problem
        worded = [self.due(case) for case, _ in runs if is_worded(problem, case)]
        self.figures = {figure for answer in worded for figure in figures(answer)}
        self.phrases: dict[str, Counter[str]] = {}
        for case, outcome in runs:
            self.phrases.setdefault(self.due(case), Counter())[self.phrase(case, outcome)] += 1

    def due(self, case: Case) -> str:
        answer = answer_of(self.problem, case)
        return answer.text if answer else ""

    def phrase(self, case: Case, outcome: Outcome) -> str:
        """Return the last line without what changes from run to run: inputs and numbers."""
        given = {*typed_lines(case.talk), *case.args}
        kept = [
            words(word)
            for word in split_ending(outcome)[1][:300].split()
            if word not in given and self.figures.issuperset(figures(word))
        ]
        return "".join(kept)

    def excuses(self, case: Case, outcome: Outcome) -> bool:
        """Return whether all that is wrong is a last line that means the right one."""
        head, line = split_ending(outcome)
        due = self.due(case)
        if self.is_unclear(line, due) or not self.means(self.phrase(case, outcome), due):
            return False
        said = [*outcome.exchanges[0].said[:-1], f"{head}{due}\n"]
        left = find_miss(self.problem, case, replace(outcome, exchanges=[Exchange(said)]))
        return not left or bool(left.slip)

    def means(self, phrase: str, due: str) -> bool:
        """Return whether phrase is usual where due is, and rare where any other answer is."""
        shares = {answer: own[phrase] / own.total() for answer, own in self.phrases.items()}
        share = shares.pop(due, 0)
        is_usual = share >= 0.5 and self.phrases[due][phrase] > 1
        return bool(phrase and shares) and is_usual and max(shares.values()) <= share / 2

    def is_unclear(self, line: str, due: str) -> bool:
        """Return whether line gives another answer, or would do for one, as "Player wins!" does.

        An answer that is part of the right one tells nothing: "Grade 1" in "Before Grade 1".
        """
        said, numbers = set(words_of(line)), figures(due)
        if numbers and figures(line) and numbers[0] not in figures(line):
            return True
        names = {name for one in numbers for name in {*words_of(one), *NUMBER_NAMES.get(one, ())}}
        return any(
            (other.is_mentioned_in(line) and not other.is_mentioned_in(due))
            or words(other.text) in said
            or said <= set(words_of(other.text))
            or (letters(other.text) == letters(due) and not said & names)
            for other in answers_of(self.problem)
            if words(other.text) != words(due)
        )
