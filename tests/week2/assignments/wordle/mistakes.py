"""Known mistakes in wordle, and what to tell their authors."""

from week2.model import Mistake

BAD_SIZE = 'sys.argv[1] not in ["5", "6", "7", "8"]'
SCORES_UP_TO_EXACT = """\
return sum(
        choice[:i].count(one) + 2 if one == choice[i] else choice.count(one)
        for i, one in enumerate(guess)
    )"""

MISTAKES = [
    Mistake(
        "extra_arguments",
        "accept extra arguments",
        "More than one argument is accepted.",
        {"len(sys.argv) != 2": "len(sys.argv) < 2"},
        check="arguments",
    ),
    Mistake(
        "converts_first",
        "convert the size before they check it",
        "The argument is made a number before it is checked, so 'five' crashes and '05' passes.",
        {BAD_SIZE: "int(sys.argv[1]) not in [5, 6, 7, 8]"},
        check="bad_sizes",
    ),
    Mistake(
        "leading_zero",
        "accept 05 as a size",
        "The argument is judged by its value, so 05 gets through. It must be exactly 5, 6, 7 or 8.",
        {BAD_SIZE: "not sys.argv[1].isdigit() or not 5 <= int(sys.argv[1]) <= 8"},
        check="bad_sizes",
    ),
    Mistake(
        "any_spelling_of_size",
        "accept 05 and +5 as sizes",
        "The argument is judged by its value, so 05 and +5 get through.",
        {BAD_SIZE: 'not sys.argv[1].lstrip("+").isdigit() or not 5 <= int(sys.argv[1]) <= 8'},
        check="bad_sizes",
    ),
    Mistake(
        "part_of_5678",
        "look for the size inside a string",
        '"in" on a string finds any part of it, so 56 and an empty argument get through.',
        {BAD_SIZE: 'sys.argv[1] not in "5678"'},
        check="bad_sizes",
    ),
    Mistake(
        "always_five",
        "always play with five letters",
        "wordsize is 5 whatever the argument says.",
        {"wordsize = int(sys.argv[1])": "wordsize = 5"},
        check="good_sizes",
    ),
    Mistake(
        "long_guesses",
        "accept a guess that is too long",
        "A guess that is too long is accepted.",
        {"len(guess) != wordsize": "len(guess) < wordsize"},
        check="guess_length",
    ),
    Mistake(
        "letters_only",
        "refuse a guess with other characters than letters",
        "A guess is turned down for having other characters than letters. Any text will do.",
        {"len(guess) != wordsize": "len(guess) != wordsize or not guess.isalpha()"},
        check="guess_length",
    ),
    Mistake(
        "keeps_capitals",
        "do not turn the guess into lowercase",
        "The guess comes back with its capitals.",
        {"return guess.lower()": "return guess"},
        check="guess_case",
    ),
    Mistake(
        "stale_status",
        "keep the last guess's statuses",
        "status still holds what the last guess earned.",
        {"[WRONG] * wordsize": "[WRONG] * wordsize if turn == 1 else status"},
        check="fresh_status",
    ),
    Mistake(
        "marks_secret_place",
        "store CLOSE at the secret's position",
        "CLOSE is stored at the letter's place in the secret, not at its place in the guess.",
        {"status[i] = CLOSE": "status[choice.index(guess[i])] = CLOSE"},
        check="statuses",
    ),
    Mistake(
        "looks_in_guess",
        "look for the secret's letters in the guess",
        "Each letter of the secret is looked for in the guess. It should be the other way round.",
        {"guess[i] in choice": "choice[i] in guess"},
        check="statuses",
    ),
    Mistake(
        "never_close",
        "never give CLOSE",
        "No letter ever earns CLOSE.",
        {"guess[i] in choice": "False"},
        check="statuses",
    ),
    Mistake(
        "close_over_exact",
        "overwrite EXACT with CLOSE",
        "A letter in its right place ends up CLOSE: its EXACT is never given, or is overwritten.",
        {"elif guess[i] in choice": "if guess[i] in choice"},
        check="statuses",
    ),
    Mistake(
        "later_copy_overwrites",
        "let a later copy of a letter overwrite EXACT",
        "A letter that earned EXACT becomes CLOSE when the secret has it again further on.",
        {"guess[i] == choice[i]:": "guess[i] == choice[i] and guess[i] not in choice[i + 1 :]:"},
        check="repeated_letters",
    ),
    Mistake(
        "scores_every_match",
        "score a letter for each match",
        "A letter adds to the score for each copy of it in the secret, not just once.",
        {"return sum(status)": "return sum(map(choice.count, guess)) + status.count(EXACT)"},
        check="repeated_letters",
    ),
    Mistake(
        "scores_matches_up_to_exact",
        "score a letter for each match before its own",
        "A letter adds to the score for several copies of it in the secret, not just once.",
        {"return sum(status)": SCORES_UP_TO_EXACT},
        check="repeated_letters",
    ),
    Mistake(
        "first_copy_only",
        "judge a repeated letter by its first copy",
        "A letter is EXACT only where the secret has its first copy.",
        {"guess[i] == choice[i]:": "choice.find(guess[i]) == i:"},
        check="repeated_letters",
    ),
    Mistake(
        "close_only_once",
        "give CLOSE only once for a letter",
        "A repeated letter earns CLOSE only once. In this game it earns it every time.",
        {"guess[i] in choice:": "guess[i] in choice and guess[i] not in guess[:i]:"},
        check="repeated_letters",
    ),
    Mistake(
        "counts_exact_only",
        "add up only the exact letters",
        "The score leaves out what the CLOSE letters earn.",
        {"return sum(status)": "return EXACT * status.count(EXACT)"},
        check="statuses",
    ),
    Mistake(
        "no_reset",
        "leave the color on",
        "RESET is never printed, so the last color stays on.",
        {"    print(RESET)\n": "    print()\n"},
        check="colors",
    ),
    Mistake(
        "letter_per_line",
        "print each letter on a line of its own",
        "Each letter ends its line, so the word is printed downward.",
        {' + guess[i], end="")': " + guess[i])"},
        check="colors",
    ),
    Mistake(
        "swaps_yellow_and_red",
        "swap yellow and red",
        "CLOSE letters are shown red, and WRONG ones yellow.",
        {"status[i] == CLOSE": "status[i] == WRONG"},
        check="colors",
    ),
    Mistake(
        "keeps_secret",
        "do not tell the word after a loss",
        "After a loss, what is printed does not have the secret word in it.",
        {'f"The word was {choice}."': 'f"The word was {guess}."'},
        check="losses",
    ),
]
