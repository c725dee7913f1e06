"""Right programs in other styles, and wrong ones with the check that must catch each."""

from support import edit, source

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
    edit("wordle", 'print("" if NO_COLOR else RESET)', 'print("\\n" + RESET, end="")')
)

RIGHT["wordle-classic"] = [
    edit(
        "wordle-classic",
        'if __name__ == "__main__":',
        """
def color_guess(guess, solution):
    spare = [s for g, s in zip(guess, solution) if g != s]
    colors = []
    for g, s in zip(guess, solution):
        colors.append(EXACT if g == s else CLOSE if g in spare else WRONG)
        if colors[-1] == CLOSE:
            spare.remove(g)
    return tuple(colors)
def update_keys(keys, guess, colors):
    for color, letter in sorted(zip(colors, guess)):
        if letter not in keys or keys[letter] < color:
            keys[letter] = color
    return keys
if True:""",
    )
]

RIGHT["hours"] = [
    """
def calc_hours(hours, weeks, output):
    return sum(hours) if output == "T" else round(sum(hours) / len(hours), 1)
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
    return (re.search("[a-z]", text) and re.search("[A-Z]", text) and re.search("[0-9]", text)
            and re.search("[^A-Za-z0-9]", text))
if valid(input("Enter your password: ")):
    print("Your password is valid!")
else:
    print("Your password needs at least one uppercase letter, lowercase letter, number and symbol")
"""
]

RIGHT["typing"] = [
    edit(
        "typing",
        *("return text.split()", 'return [word for word in text.split(" ") if word]'),
        *("errors.append((number, typed, expected))", "errors += [[number, typed, expected]]"),
        *("100 * errors / total", "100 - (1 - errors / total) * 100"),
        *('say(f"Score', 'print(f"Score'),
    )
]

MARKS = 'text.count(".") + text.count("!") + text.count("?")'
REPEATS = "len(set(key.upper())) != len(key)"
CLOSE = "        elif guess[i] in choice:\n            status[i] = CLOSE\n    return sum(status)"
SIZES = 'sys.argv[1] not in ("5", "6", "7", "8")'
LOSS = 'print(f"The word was {choice}.")'

# The check that must fail, then the edits that make the mistake
WRONG = {
    "scrabble": [
        ("tie", 'print("Tie!")', 'print("Player 1 wins!\\nPlayer 2 wins!\\nTie!")'),
        ("other_characters", "in string.ascii_letters", '>= "A" and character <= "z"'),
        ("other_characters", "in string.ascii_letters", ".isalnum()"),
        ("lowercase", "string.ascii_letters", "string.ascii_uppercase"),
        ("words", "character in word:", "character in set(word):"),
        ("player_1", '"Player 1: "', '"Player 1:"'),
        ("player_2", 'print("Player 2 wins!")', 'print("Player 2 wins!"); sys.exit(1)'),
        ("capitals", "    return score", "    print(score)"),
        ("capitals", "compute_score", "score_of"),
    ],
    "readability": [
        ("highest", "Grade 16+", "Grade 16"),
        ("not_letters", "character in string.ascii_letters", "character.isalnum()"),
        ("runs_of_marks", MARKS, 'len(__import__("re").findall("[.!?]+", text))'),
        (
            "one_word",
            "count_letters(text), words",
            'count_letters(text), text.count(" ") and words',
        ),
        (
            "precision",
            "Fraction(100 * count_letters(text), words)",
            "100 * count_letters(text) // words",
        ),
        (
            "precision",
            "Fraction(100 * count_sentences(text), words)",
            "100 * count_sentences(text) // words",
        ),
        ("words", "text.split()", 'text.replace("-", " ").split()'),
        ("one_word", MARKS, f"max(1, {MARKS})"),
        ("plain_texts", 'print(f"Grade {grade}")', 'for n in range(17): print(f"Grade {n}")'),
    ],
    "substitution": [
        ("repeats_across_cases", REPEATS, "len(set(key)) != len(key)"),
        ("repeats", REPEATS, "any(a == b for a, b in zip(key.upper(), key.upper()[1:]))"),
        ("non_letters", 'print("Key must contain only letters.")', "pass"),
        ("non_letters", "key.isalpha()", "key.isalnum()"),
        ("arguments", "len(sys.argv) != 2", "len(sys.argv) > 2"),
        ("length", 'print("Key must contain 26 characters.")', 'raise ValueError("Bad length")'),
        ("key_case", 'ord("A")].upper()', 'ord("A")]'),
    ],
    "wordle": [
        ("statuses", "status[i] = CLOSE", "status[choice.index(guess[i])] = CLOSE"),
        (
            "repeated_letters",
            CLOSE,
            CLOSE.replace("sum(status)", "sum(map(choice.count, guess)) + status.count(EXACT)"),
        ),
        (
            "repeated_letters",
            "guess[i] in choice:",
            "guess[i] in choice and guess[i] not in guess[:i]:",
        ),
        (
            "bad_sizes",
            SIZES,
            SIZES.replace("[1]", "[1][:1]"),
            "int(sys.argv[1])",
            "int(sys.argv[1][0])",
        ),
        ("bad_sizes", SIZES, "not sys.argv[1].isdigit() or not 5 <= int(sys.argv[1]) <= 8"),
        ("fresh_status", "[WRONG] * wordsize", "[WRONG] * wordsize if turn == 1 else status"),
        ("colors", 'print("" if NO_COLOR else RESET)', "print()"),
        ("losses", LOSS, 'print("You lost.")'),
        ("losses", LOSS, 'print("You won!", choice)'),
        ("losses", "range(1, tries + 1)", "range(1, 7)"),
    ],
    "wordle-classic": [
        (
            "repeated_letters",
            "and letter in unused:",
            "and letter in solution:",
            "unused.remove(letter)",
            "pass",
        ),
        ("no_downgrade", "max(color, keys.get(letter, WRONG))", "color"),
        ("keyboard_colors", "keys.get(letter))", "keys.get(letter) or None)"),
        ("full_board", "rows[:TRIES]", "rows[: max(TRIES, len(guesses) + 1)]"),
        ("colored_row", "colors[i] if colors", "colors[row.index(row[i])] if colors"),
        ("result", "guesses[-1] == solution", "len(guesses) < TRIES"),
    ],
    "hours": [
        ("average", "total / weeks", "total // weeks"),
        ("total", "sum(hours)", "sum(set(hours))"),
        ("prints_average", ":.1f}", "}"),
        ("asks_again", 'not in ("T", "A")', 'not in "TA" or not output'),
    ],
    "no-vowels": [
        ("vowels", ', "o": "0"', ""),
        ("the_rest", '"o": "0"', '"o": "0", "u": "v"'),
        ("the_rest", "character in word:", "character in word.lower():"),
        ("arguments", "!= 2", "< 2"),
    ],
    "password": [
        ("symbol", "string.punctuation", '"!@#$%^&*()-_=+[]{};:,.<>?/"'),
        ("digit", "string.digits", '"123456789"'),
        ("lowercase", "string.ascii_lowercase", "string.ascii_letters"),
        ("any_order", "return has_lower", 'return password[:1] != "#" and has_lower'),
    ],
    "typing": [
        ("splitting", "text.split()", 'text.split(" ")'),
        ("lengths", "pairs = zip_longest(", "pairs = zip(", '(quote), fillvalue=""', "(quote)"),
        ("speed", "60 / max", "1 / max"),
        ("no_time", "max(seconds, MIN_SECONDS)", "seconds"),
        ("score", "int(time_taken)", "round(time_taken)"),
    ],
}
