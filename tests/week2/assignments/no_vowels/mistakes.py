"""Known mistakes in no-vowels, and what to tell their authors."""

from week2.model import Mistake

MISTAKES = [
    Mistake(
        "extra_arguments",
        "accept extra arguments",
        "More than one argument is accepted.",
        {"!= 2": "< 2"},
        check="arguments",
    ),
    Mistake(
        "keeps_a",
        "leave a as it is",
        "The vowel a is never replaced.",
        {'"a": "6"': '"a": "a"'},
        check="vowels",
    ),
    Mistake(
        "keeps_e",
        "leave e as it is",
        "The vowel e is never replaced.",
        {'"e": "3"': '"e": "e"'},
        check="vowels",
    ),
    Mistake(
        "keeps_i",
        "leave i as it is",
        "The vowel i is never replaced.",
        {'"i": "1"': '"i": "i"'},
        check="vowels",
    ),
    Mistake(
        "keeps_o",
        "leave o as it is",
        "The vowel o is never replaced.",
        {'"o": "0"': '"o": "o"'},
        check="vowels",
    ),
    Mistake(
        "letter_for_zero",
        "write the letter O for zero",
        "o becomes the capital letter O, not the digit.",
        {'"o": "0"': '"o": "O"'},
        check="vowels",
    ),
    Mistake(
        "replaces_u",
        "replace u too",
        "u is changed or dropped, though it should stay.",
        {'"o": "0"': '"o": "0", "u": ""'},
        check="the_rest",
    ),
    Mistake(
        "first_of_each",
        "replace only the first of each vowel",
        "Only the first of each vowel is replaced.",
        {"replaced += digits[character]": "replaced += digits.pop(character)"},
        check="everywhere",
    ),
    Mistake(
        "lowercases_word",
        "turn the word into lowercase",
        "Capital consonants come out in lowercase.",
        {"character in word:": "character in word.lower():"},
        check="the_rest",
    ),
    Mistake(
        "drops_others",
        "drop all but the vowels",
        "Every character that is not replaced is left out.",
        {"replaced += character": "pass"},
        check="the_rest",
    ),
    Mistake(
        "keeps_vowel_too",
        "keep the vowel beside its digit",
        "Each vowel is copied as well as replaced.",
        {"replaced += digits[character]": "replaced += digits[character] + character"},
        check="vowels",
    ),
    Mistake(
        "skips_last",
        "lose the last character",
        "The last character of the word is lost.",
        {"character in word:": "character in word[:-1]:"},
        check="everywhere",
    ),
    Mistake(
        "prints_original",
        "print the word unchanged",
        "The word is printed as it came, not as replace returns it.",
        {"print(replace(sys.argv[1]))": "print(sys.argv[1])"},
        check="prints",
    ),
    Mistake(
        "converts_script_name",
        "convert the script's name",
        "The script's own name is converted, not the word after it.",
        {"sys.argv[1]": "sys.argv[0]"},
        check="prints",
    ),
]
