"""Known mistakes in no-vowels, and what to tell their authors."""

from week2.model import Mistake

MISTAKES = [
    Mistake(
        "extra_arguments",
        "accept extra arguments",
        "Your program accepts more than one argument.",
        {"!= 2": "< 2"},
        check="arguments",
    ),
    *(
        Mistake(
            f"keeps_{vowel}",
            f"leave {vowel} as it is",
            f"The vowel {vowel} is never replaced.",
            {f'"{vowel}": "{digit}"': f'"{vowel}": "{vowel}"'},
            check="vowels",
        )
        for vowel, digit in zip("aeio", "6310", strict=True)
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
        "Each vowel is replaced only the first time it appears.",
        {"replaced += digits[character]": "replaced += digits.pop(character)"},
        check="everywhere",
    ),
    Mistake(
        "one_kind_only",
        "replace only one kind of vowel in a word",
        "Once one kind of vowel is found in a word, the other kinds stay as they are.",
        {"if character in digits:": "if character == min(set(word) & set(digits), default=None):"},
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
        "Each vowel stays in the word, next to its digit.",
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
        "The word is printed with its vowels unchanged.",
        {"print(replace(sys.argv[1]))": "print(sys.argv[1])"},
        check="prints",
    ),
    Mistake(
        "converts_script_name",
        "convert the script's name",
        "The name of your program is converted, not the word typed after it.",
        {"sys.argv[1]": "sys.argv[0]"},
        check="prints",
    ),
]
