"""The public cases of scrabble."""

from week2.model import Call, Case, Check, Problem, Step, Todo, Typed, visit

ONE, TWO, TIE = "Player 1 wins!\n", "Player 2 wins!\n", "Tie!\n"
LETTERS_WORTH = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
VALUES = {letter: value for value, letters in LETTERS_WORTH.items() for letter in letters}
NOT_LETTERS = "0123456789 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"


def scores(words: dict[str, int]) -> Case:
    return visit(*(Call("compute_score", (word,), points) for word, points in words.items()))


def game(first: str, second: str, result: str) -> Case:
    return Case(("Player 1: ", Typed(first), "Player 2: ", Typed(second), result))


SCORING = [
    Check(
        "capitals",
        "compute_score knows all 26 capitals",
        15,
        [scores(VALUES)],
        "POINTS starts with A at index 0 and ends with Z at index 25.",
    ),
    Check(
        "lowercase",
        "compute_score knows all 26 lowercase letters",
        15,
        [scores({letter.lower(): value for letter, value in VALUES.items()})],
        "A letter is worth the same in either case.",
    ),
    Check(
        "words",
        "compute_score adds up whole words",
        15,
        [scores({"Code": 7, "pizzazz": 45, "QuIrK": 18, "banana": 8, "strengthening": 18, "": 0})],
        "Count every letter from the first to the last, as often as it appears.",
    ),
    Check(
        "other_characters",
        "compute_score gives other characters nothing",
        15,
        [scores({f"k{character}d": 7 for character in NOT_LETTERS} | {"?!": 0, "4x4": 8})],
        "Only A to Z and a to z score. Skip anything else, and carry on after it.",
    ),
]
WINNER = [
    Check(
        "player_1",
        "player 1 wins with the higher score",
        14,
        [
            game("COMPUTER", "science", ONE),
            game("Scrabble", "wiNNeR", ONE),
            game("q", "letters", ONE),
            game("a", "", ONE),
        ],
        "Compare the scores, not the words or their lengths.",
    ),
    Check(
        "player_2",
        "player 2 wins with the higher score",
        14,
        [game("Oh,", "hai!", TWO), game("rotation", "zx", TWO), game("go", "a fox", TWO)],
        "Compare the scores, not the words or their lengths.",
    ),
    Check(
        "tie",
        "equal scores are a tie",
        12,
        [game("Question?", "Question!", TIE), game("k", "stare", TIE), game("123", "", TIE)],
        "Exactly one of the three messages is printed.",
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
