"""Right programs in other styles than the finished scripts."""

from support import edit, solve, source

RIGHT = {"scrabble": [], "readability": [], "substitution": [], "wordle": []}

RIGHT["scrabble"].append("""
# No guard, input(), and the helper defined after the prompts
first = input("Player 1: ")
second = input("Player 2: ")
VALUES = {}
for letters, points in zip(
    ["aeilnorstu", "dg", "bcmp", "fhvwy", "k", "jx", "qz"], [1, 2, 3, 4, 5, 8, 10]
):
    VALUES.update(dict.fromkeys(letters, points))
def compute_score(word):
    return sum(VALUES.get(c, 0) for c in word.lower())
gap = compute_score(first) - compute_score(second)
print("Tie!" if gap == 0 else f"Player {1 if gap > 0 else 2} wins!", end="")
exit()
""")
RIGHT["scrabble"].append("\ufeff" + source("scrabble").replace("    ", "\t").replace("\n", "\r\n"))
RIGHT["scrabble"].append(
    edit(
        "scrabble",
        *("import string\n", ""),
        *("import sys", "from __future__ import annotations\nimport sys"),
        *("    main()", "    import string\n    sys.exit(main())"),
    )
)

RIGHT["readability"].append("""
# Spaces counted, thresholds before rounding, Python's round, a prompt of two lines
print("Your text, please.")
text = input("> ")
words = text.count(" ") + 1
L = len([c for c in text if c.isalpha()]) / words * 100
S = len([c for c in text if c in ".?!"]) / words * 100
index = 0.0588 * L - 0.296 * S - 15.8
print("Before Grade 1" if index < 1 else "Grade 16+" if index > 16 else f"Grade {round(index)}")
""")
RIGHT["readability"].append("""
import re, sys
text = sys.stdin.readline()
count = lambda pattern: len(re.findall(pattern, text))
total = 5.88 * count("[A-Za-z]") - 29.6 * count("[.!\\?]")
grade = int(total / count(r"\\S+") - 15.3 + 100) - 100
print("debugging:", grade, file=sys.stderr)
sys.stdout.write("Before Grade 1" if grade <= 0 else f"Grade {min(grade, 16)}" + "+" * (grade > 15))
""")

RIGHT["substitution"].append("""
from string import ascii_lowercase as abc
from sys import argv
if len(argv) != 2 or sorted(argv[1].lower()) != list(abc):
    raise SystemExit("That is no key.")
key = argv[1]
table = str.maketrans(abc + abc.upper(), key.lower() + key.upper())
print("ciphertext:", input("plaintext: ").translate(table), sep="")
""")
RIGHT["substitution"].append(
    edit("substitution", "plaintext:  ", "plaintext:", "text: {", "text:   {")
)

RIGHT["wordle"].append("""
# As in C: no guard, 1,000 words read from the working directory, its own escape codes
import random, sys
def get_guess(size):
    while True:
        try:
            guess = input("Input a %d-letter word: " % size)
            assert len(guess) == size
            return guess.lower()
        except:
            pass
def check_word(guess, size, status, choice):
    status[:] = [2 if g == c else int(g in choice) for g, c in zip(guess, choice)]
    return sum(status)
def print_word(guess, size, status):
    for letter, earned in zip(guess, status):
        print(f"\\033[1;97;{(41, 43, 42)[earned]}m{letter}\\033[m", end="")
    print()
def main():
    if sys.argv[1:] not in [[size] for size in "5678"]:
        sys.exit("Give me 5 to 8")
    size = int(sys.argv[1])
    with open(f"{size}.txt") as file:
        choice = [file.readline().strip() for _ in range(1000)][random.randrange(1000)]
    print("\\033[48;5;34mThis is WORDLE50\\n\\033[0m", end="")
    print(f"You have {size + 1} tries to guess the {size}-letter word I'm thinking of")
    for turn in range(size + 1):
        guess, status = get_guess(size), [0] * size
        score = check_word(guess, size, status, choice)
        print(f"Guess {turn + 1}:", end=" ")
        print_word(guess, size, status)
        if score == 2 * size:
            return print("You won!")
    print(f"Bad luck!\\nIt was \\033[32m{choice.upper()}\\033[0m")
main()
""")
RIGHT["wordle"].append(
    edit(
        "wordle",
        *("    print(RESET)\n", '    print("\\n" + RESET, end="")\n'),
        *('print("You won!")', 'print(GREEN + "You won!" + RESET)'),
    )
)

RIGHT["wordle-classic"] = [
    solve(
        "wordle-classic",
        draw_keyboard="""
            rows = [" ".join(draw_tile(key, keys.get(key)) for key in row) for row in KEYBOARD]
            return [rows[0], rows[1], "Enter %s Backspace" % rows[2]]""",
        make_board="""
            return [f"{row:_<5}" for row in [*guesses, current, *[""] * 6][:6]]""",
        draw_row="""
            return " ".join(map(draw_tile, row, colors or [None] * 5))""",
        color_guess="""
            spare = [s for g, s in zip(guess, solution) if g != s]
            colors = []
            for g, s in zip(guess, solution):
                colors.append(EXACT if g == s else CLOSE if g in spare else WRONG)
                if colors[-1] == CLOSE:
                    spare.remove(g)
            return colors""",
        update_keys="""
            for color, letter in sorted(zip(colors, guess)):
                keys[letter] = max(color, keys.setdefault(letter, color))
            return keys""",
        get_result="""
            lost = "You lose!!!! The answer is " + solution + "."
            return "You win!!!!" if solution in guesses else lost""",
    )
]

RIGHT["hours"] = [
    """
def calc_hours(hours, weeks, output):
    return sum(hours) if output == "T" else sum(hours) / len(hours)
while True:
    try:
        weeks = int(input("Number of weeks taking CS50: "))
        break
    except:
        continue
from cs50 import get_int
hours = [get_int(f"Week {i} HW Hours: ") for i in range(weeks)]
while (output := input("Enter T for total hours, A for average hours per week: ")) not in [*"TtAa"]:
    pass
print("%.1f hours" % calc_hours(hours, weeks, output.upper()))
"""
]

RIGHT["no-vowels"] = [
    """
import sys
if len(sys.argv) != 2:
    print("one word, please", file=sys.stderr)
    exit(1)
def replace(word):
    return word.translate(str.maketrans("aeioAEIO", "63106310"))
replace = replace(sys.argv[1])
print(replace)
"""
]

RIGHT["password"] = [
    """
import re
def valid(text):
    return bool(re.search("[a-z]", text) and re.search("[A-Z]", text) and re.search("[0-9]", text)
                and re.search("[^A-Za-z0-9]", text))
if valid(input("Enter your password: ")):
    print("Your password is valid!")
else:
    print("Your password needs at least one uppercase letter, lowercase letter, number and symbol")
"""
]

RIGHT["typing"] = [
    solve(
        "typing",
        split='return [word for word in text.split(" ") if word]',
        compare="""
            from itertools import zip_longest
            pairs = zip_longest(user_string.split(), quote.split(), fillvalue="")
            return [(n, *pair) for n, pair in enumerate(pairs, 1) if len(set(pair)) == 2]""",
        percentages="""
            wrong = errors / total * 100
            return 100 - wrong, wrong""",
        speed="""
            minutes = max(seconds, 0.1) / 60
            size = max(0, sum(len(word) + 1 for word in correct_words) - 1)
            return len(correct_words) / minutes, size * 0.2 / minutes""",
        characters="""
            return sum(
                a[i : i + 1] != b[i : i + 1] for _, a, b in errors for i in range(len(a + b))
            )""",
        score="""
            print("Score: %d (lower is better)" % (time_taken // 1 + characters_missed))
            return time_taken // 1 + characters_missed""",
    )
]
