"""The public cases of scrabble."""

from week2.model import Answer, Call, Calls, Case, Check, Problem, Run, Step, Todo, Typed

ONE, TWO, TIE = "Player 1 wins!\n", "Player 2 wins!\n", "Tie!\n"
LETTERS_WORTH = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
VALUES = {letter: value for value, letters in LETTERS_WORTH.items() for letter in letters}
NOT_LETTERS = "0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"


def scores(words: dict[str, int]) -> Case:
    return Calls([Call("compute_score", (word,), points) for word, points in words.items()])


def game(first: str, first_score: int, second: str, second_score: int, result: str) -> Case:
    return Run(
        ["Player 1: ", Typed(first), "Player 2: ", Typed(second), Answer(result)],
        working=f"the words score {first_score} and {second_score}",
        helpers=scores({first: first_score, second: second_score}).calls,
    )


SCORING = [
    Check(
        "capitals",
        "compute_score knows all 26 capitals",
        12,
        [scores(VALUES)],
    ),
    Check(
        "lowercase",
        "compute_score knows all 26 lowercase letters",
        12,
        [scores({letter.lower(): value for letter, value in VALUES.items()})],
    ),
    Check(
        "words",
        "compute_score adds up whole words",
        15,
        [scores({"code": 7, "pizzazz": 45, "banana": 8, "strengthening": 18, "": 0})],
    ),
    Check(
        "mixed_case",
        "compute_score scores a mix of capitals and lowercase",
        6,
        [scores({"Code": 7, "QuIrK": 18})],
    ),
    Check(
        "other_characters",
        "compute_score gives 0 points for anything but a letter",
        15,
        [scores({f"K{character}D": 7 for character in NOT_LETTERS} | {"?!": 0, "4X4": 8})],
    ),
]
WINNER = [
    Check(
        "player_1",
        "player 1 wins with the higher score",
        14,
        [
            game("COMPUTER", 14, "science", 11, ONE),
            game("Scrabble", 14, "wiNNeR", 9, ONE),
            game("q", 10, "letters", 7, ONE),
            game("a", 1, "", 0, ONE),
        ],
    ),
    Check(
        "player_2",
        "player 2 wins with the higher score",
        14,
        [
            game("Oh,", 5, "hai!", 6, TWO),
            game("rotation", 8, "zx", 18, TWO),
            game("go", 3, "a fox", 14, TWO),
        ],
    ),
    Check(
        "tie",
        "equal scores are a tie",
        12,
        [
            game("Question?", 17, "Question!", 17, TIE),
            game("k", 5, "stare", 5, TIE),
            game("123", 0, "", 0, TIE),
            game("abcdefghijklmkka", 49, "nopqrstuvwxyz_", 49, TIE),  # Any one wrong value shows
        ],
    ),
]
TODOS = {
    "winner": Todo([2], "Compare score1 with score2 and print the result."),
    "score": Todo([1], "Add up the POINTS of the letters in word.", "return 0"),
}
PROBLEM = Problem(
    "scrabble.py",
    [Step("Score a word", SCORING), Step("Name the winner", WINNER)],
    todos=TODOS,
)
