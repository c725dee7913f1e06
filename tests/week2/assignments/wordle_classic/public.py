"""The public cases of wordle-classic.

Marks are G for green, Y for yellow and - for grey. The keys that have a color are
written as three groups of letters, "green/yellow/grey".
"""

import re

from week2.model import Answer, Call, Calls, Case, Check, Problem, Run, Step, Todo, Typed

STATUS = {"G": 2, "Y": 1, "-": 0}
CODES = {
    mark: f"\033[38;2;255;255;255;1m\033[48;2;{rgb};1m"
    for mark, rgb in {"G": "106;170;100", "Y": "201;180;88", "-": "120;124;126"}.items()
}
PICTURE = [
    " Q   W   E   R   T   Y   U   I   O   P ",
    " A   S   D   F   G   H   J   K   L ",
    "Enter  Z   X   C   V   B   N   M  Backspace",
]
EMPTY = "_____"


def paint(picture: str, marks: list[str]) -> str:
    """Return picture with its tiles colored by marks; an empty mark leaves one plain."""
    left = iter(marks)

    def color(tile: re.Match[str]) -> str:
        mark = next(left, "")
        return f"{CODES[mark]}{tile[0]}\033[0;39m" if mark else tile[0]

    return re.sub(" [A-Z_] ", color, picture)


def marks_of(groups: str) -> dict[str, str]:
    pairs = zip("GY-", groups.split("/"), strict=True)
    return {key: mark for mark, group in pairs for key in group}


def statuses(marks: str) -> list[int]:
    return [STATUS[mark] for mark in marks]


def key_state(groups: str) -> dict[str, int]:
    return {key: STATUS[mark] for key, mark in marks_of(groups).items()}


def keyboard(groups: str) -> list[str]:
    marks = marks_of(groups)
    return [
        paint(line, [marks.get(key.lower(), "") for key in re.findall(" ([A-Z]) ", line)])
        for line in PICTURE
    ]


def tiles(word: str, marks: str) -> str:
    return paint(" {}   {}   {}   {}   {} ".format(*word.upper()), list(marks))


def screen(played: list[tuple[str, str]], groups: str) -> str:
    board = [" " * 12 + tiles(*turn) for turn in played + [(EMPTY, "")] * (6 - len(played))]
    top, middle, bottom = keyboard(groups)
    return "\n".join(["", *board, "", "  " + top, "    " + middle, bottom, ""])


def game(secret: str, result: str, *turns: str) -> Case:
    """Return a game. A turn is "guess marks keys", or a guess alone that is too short."""
    played: list[tuple[str, str]] = []
    shown = screen(played, "//")
    talk: list[str | Typed] = [shown]
    for turn in turns:
        word, *earned = turn.split()
        talk += ["Guess: ", Typed(word)]
        if earned:
            played.append((word, earned[0]))
            shown = screen(played, earned[1])
        talk.append(shown if earned else "Not enough letters\n" + shown)
    files = {"5.txt": f"{secret}\n" * 1000}
    return Run([*talk, last_line(result + "\n", secret)], ["--classic"], files=files)


def last_line(result: str, secret: str) -> str:
    return Answer(result, secret if secret in result else "")


def draws_keys(groups: str) -> Call:
    return Call("draw_keyboard", (key_state(groups),), keyboard(groups))


def makes_board(played: list[str], typing: str, board: str) -> Call:
    return Call("make_board", (played, typing), board.split(), keeps=[0])


def draws_row(word: str, marks: str) -> Call:
    row = tiles(word, marks)
    return Call("draw_row", (word, statuses(marks)), Answer(row, row))


def colors_as(secret: str, turn: str) -> Call:
    word, marks = turn.split()
    return Call("color_guess", (word, secret), statuses(marks))


def updates(before: str, turn: str) -> Call:
    word, marks, after = turn.split()
    args = (key_state(before), word, statuses(marks))
    return Call("update_keys", args, fills=(0, key_state(after)))


def ends(played: list[str], secret: str, result: str) -> Call:
    return Call("get_result", (played, secret), last_line(result, secret))


FIVE = ["crane", "split", "mound", "fight", "lucky"]
KEYS = [
    Check(
        "keyboard",
        "draw_keyboard lays out the keys",
        7,
        [Calls([draws_keys("//")])],
    ),
    Check(
        "keyboard_colors",
        "draw_keyboard colors the keys that have been tried",
        8,
        [
            Calls(
                [
                    draws_keys("qlm/pa/ze"),
                    draws_keys("bn/e/"),
                    draws_keys("abcdefghi/jklmnopq/rstuvwxyz"),
                ]
            )
        ],
    ),
]
BOARD = [
    Check(
        "board",
        "make_board fills six rows",
        8,
        [
            Calls(
                [
                    makes_board([], "", f"{EMPTY} " * 6),
                    makes_board([], "c", "c____" + f" {EMPTY}" * 5),
                    makes_board(FIVE[:2], "mou", "crane split mou__" + f" {EMPTY}" * 3),
                    makes_board(["crane", "crane"], "crane", "crane " * 3 + f"{EMPTY} " * 3),
                ]
            )
        ],
    ),
    Check(
        "full_board",
        "make_board never has a seventh row",
        7,
        [
            Calls(
                [
                    makes_board(FIVE, "ab", " ".join(FIVE) + " ab___"),
                    makes_board([*FIVE, "abbey"], "", " ".join(FIVE) + " abbey"),
                ]
            )
        ],
    ),
]
ROWS = [
    Check(
        "plain_row",
        "draw_row draws a row without colors",
        7,
        [Calls([draws_row("crane", ""), draws_row("mo___", ""), draws_row(EMPTY, "")])],
    ),
    Check(
        "colored_row",
        "draw_row colors each tile",
        8,
        [
            Calls(
                [
                    draws_row("crane", "GY-YG"),
                    draws_row("nanan", "Y-G--"),
                    draws_row("split", "-----"),
                ]
            )
        ],
    ),
]
COLORING = [
    Check(
        "single_letters",
        "color_guess marks green, yellow and grey",
        10,
        [
            Calls(
                [
                    colors_as("crane", "crane GGGGG"),
                    colors_as("crane", "split -----"),
                    colors_as("crane", "react YYGY-"),
                    colors_as("split", "tools Y--YY"),
                ]
            )
        ],
    ),
    Check(
        "repeated_letters",
        "color_guess uses each letter of the solution once",
        15,
        [
            Calls(
                [
                    colors_as("funny", "nnaaa YY---"),
                    colors_as("funny", "aannn --GG-"),
                    colors_as("funny", "aaann ---GY"),
                    colors_as("funny", "nanan Y-G--"),
                    colors_as("crane", "eerie --Y-G"),
                    colors_as("crane", "speed --Y--"),
                    colors_as("geese", "eerie YG--G"),
                    colors_as("funny", "funny GGGGG"),
                ]
            )
        ],
    ),
]
STATE = [
    Check(
        "new_keys",
        "update_keys records and improves colors",
        10,
        [
            Calls(
                [
                    updates("//", "react YYGY- a/rec/t"),
                    updates("a/rec/t", "crimp GG--- acr/e/timp"),
                    updates("//", "eerie --Y-G e/r/i"),
                ]
            )
        ],
    ),
    Check(
        "no_downgrade",
        "update_keys never gives a key a worse color",
        10,
        [
            Calls(
                [
                    updates("c//", "occur -Y--Y c/r/ou"),
                    updates("/e/", "speed --Y-- /e/spd"),
                    updates("//", "nanan Y-G-- n//a"),
                ]
            )
        ],
    ),
]
RESULT = [
    Check(
        "result",
        "get_result returns the winning or the losing line",
        5,
        [
            Calls(
                [
                    ends(["crane"], "crane", "You win!!!!"),
                    ends(FIVE[:3], "mound", "You win!!!!"),
                    ends([*FIVE, "minus"], "minus", "You win!!!!"),
                    ends([*FIVE, "mines"], "minus", "You lose!!!! The answer is minus."),
                    ends([*FIVE, "minus"], "abbey", "You lose!!!! The answer is abbey."),
                ]
            )
        ],
    ),
    Check(
        "games",
        "whole games are won and lost",
        5,
        [
            game(
                "funny",
                "You win!!!!",
                *("nanan Y-G-- n//a", "fun", "UNIFY YY-YG ny/uf/ai", "affix -Y--- ny/uf/aix"),
                *("nnaaa YY--- ny/uf/aix", "sunny -GGGG uny/f/aixs", "funny GGGGG funy//aixs"),
            ),
            game(
                "minus",
                "You lose!!!! The answer is minus.",
                *("crane ---Y- /n/crae", "split Y--Y- /nsi/craeplt"),
                *("mound G-YY- m/nsiu/craepltod", "fight -G--- mi/nsu/craepltodfgh"),
                *("lucky -Y--- mi/nsu/craepltodfghky", "mines GGG-G mins/u/craepltodfghky"),
            ),
        ],
    ),
]
TODOS = {
    "draw_keyboard": Todo(
        [1], "Turn each string of KEYBOARD into a line of tiles, with draw_tile.", "return []"
    ),
    "make_board": Todo([2], "List the guesses, the current one and the empty rows.", "return []"),
    "draw_row": Todo([3], "Draw a tile for each character, with draw_tile.", "return row"),
    "color_guess": Todo([4], "Give out the greens, then the yellows.", "return []"),
    "update_keys": Todo([5], "Record each letter's color, but never downgrade a key."),
    "get_result": Todo([6], "Return the winning or the losing line.", 'return ""'),
}
PROBLEM = Problem(
    "wordle.py",
    [
        Step("Keyboard", KEYS),
        Step("Board", BOARD),
        Step("Rows", ROWS),
        Step("Coloring", COLORING),
        Step("Key state", STATE),
        Step("Result", RESULT),
    ],
    colored=True,
    todos=TODOS,
    data=["5.txt", "SCOWL-NOTICE.txt"],
    args=("--classic",),
    parts={"wordle50": "", "choice": "play_classic()"},
)
