"""The public cases of wordle.

A guess is written with what it earns, as in "grass ---GY": G exact, Y close, - wrong.
"""

from week2.model import (
    Answer,
    Call,
    Calls,
    Case,
    Check,
    Free,
    Opening,
    Problem,
    Refusal,
    Run,
    Step,
    Talk,
    Todo,
    Typed,
    asks,
)

STATUS = {"G": 2, "Y": 1, "-": 0}
CODES = {
    mark: f"\033[38;2;255;255;255;1m\033[48;2;{rgb};1m"
    for mark, rgb in {"G": "106;170;100", "Y": "201;180;88", "-": "220;20;60"}.items()
}
PLAIN = "\033[0;39m"
USAGE = "Usage: ./wordle wordsize"
BAD_SIZE = "Error: wordsize must be either 5, 6, 7, or 8"

# The winning line may be in any colors, which the judge sees as tags
TAGS = "(</?[a-z ]+>)*"
WON = Free("You won!\n", TAGS.join(["", *"You won!\n", ""]), core="")


def word_lists(secret: str) -> dict[str, str]:
    """Return four full lists, each of one word over and over, the secret's first."""
    others = {f"{size}.txt": "q" * size for size in range(5, 9) if size != len(secret)}
    words = {f"{len(secret)}.txt": secret, **others}
    return {name: f"{word}\n" * 1000 for name, word in words.items()}


def welcome(size: int) -> Talk:
    return (
        f"{CODES['G']}This is WORDLE50{PLAIN}\n",
        f"You have {size + 1} tries to guess the {size}-letter word I'm thinking of\n",
    )


def prompt(size: int) -> str:
    return f"Input a {size}-letter word: "


def shown(word: str, marks: str, before: str = "") -> str:
    colored = "".join(CODES[mark] + one for one, mark in zip(word, marks, strict=True)) + PLAIN
    return Answer(f"{before}{colored}\n", colored)


def game(secret: str, *turns: str) -> Case:
    """Return a game, which may stop short. A turn without marks has the wrong length."""
    size, count, marks = len(secret), 0, ""
    talk = [*welcome(size)]
    helpers: list[Call] = []
    typed: list[str] = []
    for turn in turns:
        word, _, marks = turn.partition(" ")
        talk += [prompt(size), Typed(word)]
        typed.append(word)
        if marks:
            count += 1
            talk.append(shown(word.lower(), marks, f"Guess {count}: "))
            lowered = f"{word.lower()} {marks}"
            helpers += [gets(size, *typed), marks_as(secret, lowered), prints(lowered)]
            typed = []

    args, files = [str(size)], word_lists(secret)
    if marks == "G" * size:
        losing = rf"(?i)\blos[et]|\w\W.*{secret}"
        return Run([*talk, WON], args, files=files, helpers=helpers, rivals=losing)
    if count > size:
        lost = Free(f"The word was {secret}.\n", f"(?is:(?!.*You won!).*{secret}.*)")
        working = f"the game is lost, and the last line must have {secret} in it"
        return Run([*talk, lost], args, files=files, helpers=helpers, working=working)
    return Opening([*talk, prompt(size)], args, files, helpers=[*helpers, gets(size, "")])


def starts(size: int) -> Case:
    talk: Talk = [*welcome(size), Free(prompt(size), "(?s:.*)")]
    return Opening(talk, [str(size)], word_lists("z" * size), helpers=[gets(size, "")])


def gets(size: int, *lines: str) -> Call:
    return Call("get_guess", (size,), lines[-1].lower(), talk=asks(prompt(size), *lines))


def marks_as(secret: str, turn: str) -> Call:
    word, marks = turn.split()
    wanted = [STATUS[mark] for mark in marks]
    return Call("check_word", (word, len(word), [0] * len(word), secret), sum(wanted), (2, wanted))


def prints(turn: str) -> Call:
    word, marks = turn.split()
    args = (word, len(word), [STATUS[mark] for mark in marks])
    return Call("print_word", args, talk=(shown(word, marks),))


def refused(message: str, *args: str) -> Case:
    return Refusal(args, word_lists("joust"), talk=[message + "\n"])


ARGUMENT = [
    Check(
        "arguments",
        "needs exactly one argument",
        8,
        [refused(USAGE), refused(USAGE, "5", "6"), refused(USAGE, "5", "6", "7")],
    ),
]
SIZE = [
    Check(
        "bad_sizes",
        "refuses a size that is not 5, 6, 7 or 8",
        7,
        [refused(BAD_SIZE, size) for size in ("4", "9", "five", "5x", "05", "+5", "56", "")],
    ),
    Check(
        "good_sizes",
        "starts a game of each size",
        7,
        [starts(size) for size in range(5, 9)],
    ),
]
GUESS = [
    Check(
        "guess_length",
        "get_guess asks until the length is right",
        8,
        [
            Calls(
                [
                    gets(5, "crane"),
                    gets(5, "four", "sixsix", "", "zzzzz"),
                    gets(6, "crane", "planet"),
                    gets(7, "notebook", "kitchen"),
                    gets(8, "kitchen", "notebooks", "notebook"),
                    gets(5, "r2-d2"),
                    gets(6, "it's 5"),
                ]
            )
        ],
    ),
    Check(
        "guess_case",
        "get_guess returns lowercase",
        5,
        [Calls([gets(5, "PIZZA"), gets(6, "Az", "BaNaNa")])],
    ),
]
FRESH = [
    Check(
        "fresh_status",
        "each guess starts as all WRONG",
        8,
        [
            game("joust", "joist GG-GG", "blank -----", "outer YYY--", "crime -----"),
            game("notebook", "textbook YY-YGGGG", "physical --------"),
        ],
    ),
]
MARKING = [
    Check(
        "statuses",
        "check_word fills in status and returns the score",
        12,
        [
            Calls(
                [
                    marks_as("joust", "joust GGGGG"),
                    marks_as("joust", "blank -----"),
                    marks_as("joust", "tempo Y---Y"),
                    marks_as("joust", "ninja ---Y-"),
                    marks_as("planet", "shrimp -----Y"),
                    marks_as("kitchen", "kingdom GGY----"),
                    marks_as("triangle", "relating YYYGYYYY"),
                ]
            )
        ],
    ),
    Check(
        "repeated_letters",
        "check_word handles repeated letters",
        12,
        [
            Calls(
                [
                    marks_as("joust", "grass ---GY"),
                    marks_as("three", "there GGYYG"),
                    marks_as("three", "three GGGGG"),
                    marks_as("planet", "banana -YYYYY"),
                    marks_as("balloon", "lobster YYY----"),
                    marks_as("balloon", "balloon GGGGGGG"),
                ]
            )
        ],
    ),
]
PRINTING = [
    Check(
        "colors",
        "print_word shows each letter in its color",
        13,
        [
            Calls(
                [
                    prints("grass ---GY"),
                    prints("joust GGGGG"),
                    prints("tunnel Y-YGGY"),
                    prints("kingdom GGY----"),
                    prints("tortilla G-YYYYGY"),
                ]
            )
        ],
    ),
]
ENDING = [
    Check(
        "wins",
        "whole games are won at each size",
        10,
        [
            game("joust", "grass ---GY", "jo", "STOUT YYYYG", *["joist GG-GG"] * 3, "joust GGGGG"),
            game("letter", "settle -GGGYY", "letters", "r2-d2! Y-----", "letter GGGGGG"),
            game("balloon", "lobster YYY----", "balcony GGG-GY-", "Balloon GGGGGGG"),
            game("notebook", "notebook GGGGGGGG"),
        ],
    ),
    Check(
        "losses",
        "whole games are lost at each size",
        10,
        [
            game(
                "three",
                *("there GGYYG", "eerie YYG-G", "blank -----", "ether YYYGY", "sheet -GYGY"),
                "threw GGGG-",
            ),
            game(
                "planet",
                *("plates GGGYG-", "pellet GYYYGG", "banana -YYYYY", "shrimp -----Y"),
                *("tunnel Y-YGGY", "switch ---Y--", "planes GGGGG-"),
            ),
            game(
                "kitchen",
                *("chicken YYYGYGG", "thicken YYYGYGG", "pitcher -GGGGG-", "balloon ------G"),
                *("kingdom GGY----", "nothing Y-GYYY-", "sawdust ------Y", "ketchup GYGGG--"),
            ),
            game(
                "triangle",
                *("integral YYYYYYYY", "relating YYYGYYYY", "mushroom ----Y---"),
                *("treasure GGYG--YG", "strangle -YYGGGGG", "bookshop --------"),
                *("tortilla G-YYYYGY", "airplane YYY-YYYG", "training GGYYGYYY"),
            ),
        ],
    ),
]
TODOS = {
    "argument": Todo([1], "Unless sys.argv holds one argument, print the usage and exit with 1."),
    "wordsize": Todo(
        [2], "Set wordsize from the argument, or print an error and exit with 1.", "wordsize = 5"
    ),
    "status": Todo([4], "Make status a list with one WRONG for each letter.", "status = []"),
    "ending": Todo([7], "Print the winning line if won is true, or else tell the word."),
    "get_guess": Todo([3], "Call ask until the length is right.", 'return ""'),
    "check_word": Todo(
        [5], "Set each entry of status to EXACT or CLOSE where it is earned.", "return 0"
    ),
    "print_word": Todo(
        [6], "Print each letter in GREEN, YELLOW or RED, then RESET.", "print(guess)"
    ),
}
PROBLEM = Problem(
    "wordle.py",
    [
        Step("Take one argument", ARGUMENT),
        Step("Read the word size", SIZE),
        Step("Get a guess", GUESS),
        Step("Start each guess afresh", FRESH),
        Step("Check the guess", MARKING),
        Step("Print the guess", PRINTING),
        Step("End the game", ENDING),
    ],
    colored=True,
    todos=TODOS,
    data=["5.txt", "6.txt", "7.txt", "8.txt", "SCOWL-NOTICE.txt"],
    parts={"classic": "", "choice": "main()"},
)
