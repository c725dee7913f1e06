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
        "Your program accepts more than one argument.",
        {"len(sys.argv) != 2": "len(sys.argv) < 2"},
        check="arguments",
    ),
    Mistake(
        "converts_first",
        "convert the size before they check it",
        "A size such as 'five' crashes the program, and '05' is accepted.",
        {BAD_SIZE: "int(sys.argv[1]) not in [5, 6, 7, 8]"},
        check="bad_sizes",
    ),
    Mistake(
        "leading_zero",
        "accept 05 as a size",
        "05 is accepted as a size. Only 5, 6, 7 and 8 are allowed.",
        {BAD_SIZE: "not sys.argv[1].isdigit() or not 5 <= int(sys.argv[1]) <= 8"},
        check="bad_sizes",
    ),
    Mistake(
        "any_spelling_of_size",
        "accept 05 and +5 as sizes",
        "05 and +5 are accepted as sizes. Only 5, 6, 7 and 8 are allowed.",
        {BAD_SIZE: 'not sys.argv[1].lstrip("+").isdigit() or not 5 <= int(sys.argv[1]) <= 8'},
        check="bad_sizes",
    ),
    Mistake(
        "part_of_5678",
        "look for the size inside a string",
        'Any part of "5678" is accepted as a size, even 56 or an empty argument.',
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
        "refuse a guess with a digit or a symbol",
        "A guess with a digit or a symbol is refused, but only its length matters.",
        {"len(guess) != wordsize": "len(guess) != wordsize or not guess.isalpha()"},
        check="guess_length",
    ),
    Mistake(
        "keeps_capitals",
        "do not turn the guess into lowercase",
        "The guess is returned with its capitals still in it.",
        {"return guess.lower()": "return guess"},
        check="guess_case",
    ),
    Mistake(
        "stale_status",
        "keep the last guess's statuses",
        "status still holds the results of the guess before.",
        {"[WRONG] * wordsize": "[WRONG] * wordsize if turn == 1 else status"},
        check="fresh_status",
    ),
    Mistake(
        "marks_secret_place",
        "store CLOSE at the secret's position",
        "CLOSE is stored at the letter's place in the secret word, not its place in the guess.",
        {"status[i] = CLOSE": "status[choice.index(guess[i])] = CLOSE"},
        check="statuses",
    ),
    Mistake(
        "looks_in_guess",
        "look for the secret's letters in the guess",
        "A position gets CLOSE when the secret word's letter there is somewhere in the guess.",
        {"guess[i] in choice": "choice[i] in guess"},
        check="statuses",
    ),
    Mistake(
        "never_close",
        "never give CLOSE",
        "No letter ever gets CLOSE.",
        {"guess[i] in choice": "False"},
        check="statuses",
    ),
    Mistake(
        "close_over_exact",
        "overwrite EXACT with CLOSE",
        "A letter in the right place ends up as CLOSE, not EXACT.",
        {"elif guess[i] in choice": "if guess[i] in choice"},
        check="statuses",
    ),
    Mistake(
        "later_copy_overwrites",
        "let a later copy of a letter overwrite EXACT",
        "A letter in the right place gets CLOSE if the secret word has it again later.",
        {"guess[i] == choice[i]:": "guess[i] == choice[i] and guess[i] not in choice[i + 1 :]:"},
        check="repeated_letters",
    ),
    Mistake(
        "scores_every_match",
        "score a letter for each match",
        "A letter scores for every copy of it in the secret word, not just once.",
        {"return sum(status)": "return sum(map(choice.count, guess)) + status.count(EXACT)"},
        check="repeated_letters",
    ),
    Mistake(
        "scores_matches_up_to_exact",
        "score a letter for each match before its own",
        "A letter can score more than once if the secret word has it more than once.",
        {"return sum(status)": SCORES_UP_TO_EXACT},
        check="repeated_letters",
    ),
    Mistake(
        "first_copy_only",
        "judge a repeated letter by its first copy",
        "If the secret word has a letter twice, only the first one can be EXACT.",
        {"guess[i] == choice[i]:": "choice.find(guess[i]) == i:"},
        check="repeated_letters",
    ),
    Mistake(
        "close_only_once",
        "give CLOSE only once for a letter",
        "A repeated letter gets CLOSE only once. In this game, every copy can get it.",
        {"guess[i] in choice:": "guess[i] in choice and guess[i] not in guess[:i]:"},
        check="repeated_letters",
    ),
    Mistake(
        "counts_exact_only",
        "add up only the exact letters",
        "The score leaves out the points for CLOSE letters.",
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
        "Each letter is printed on a line of its own.",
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
