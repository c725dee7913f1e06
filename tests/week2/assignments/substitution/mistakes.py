"""Known mistakes in substitution, and what to tell their authors."""

from week2.model import Mistake

CAPITAL = 'key[ord(character) - ord("A")].upper()'
LOWERCASE = 'key[ord(character) - ord("a")].lower()'
SWAPS_IN_TURN = """\
    for old, new in zip(string.ascii_uppercase, key.upper()):
        plaintext = plaintext.replace(old, new).replace(old.lower(), new.lower())
    return plaintext"""

MISTAKES = [
    Mistake(
        "extra_arguments",
        "accept extra arguments",
        "Your program accepts more than one argument.",
        {"len(sys.argv) != 2": "len(sys.argv) < 2"},
        check="arguments",
    ),
    Mistake(
        "short_keys",
        "accept a short key",
        "Your program accepts a key of fewer than 26 characters.",
        {"len(key) != 26": "len(key) > 26"},
        check="length",
    ),
    Mistake(
        "long_keys",
        "accept a long key",
        "A key of more than 26 characters gets through if it has all 26 letters.",
        {
            "len(key) != 26": "len(key) < 26",
            "capitals.count(letter) > 1": "len(set(capitals)) != 26",
        },
        check="length",
    ),
    Mistake(
        "digits_in_key",
        "accept digits in a key",
        "Your program accepts a key with a digit in it.",
        {"character not in string.ascii_letters": "not character.isalnum()"},
        check="non_letters",
    ),
    Mistake(
        "symbols_in_key",
        "accept symbols in a key",
        "A symbol in the key is accepted.",
        {"character not in string.ascii_letters": "character.isdigit()"},
        check="non_letters",
    ),
    Mistake(
        "symbols_between_cases",
        "accept the symbols between Z and a",
        "Symbols such as [ and `, which come between Z and a in ASCII, count as letters.",
        {"character not in string.ascii_letters": 'not "A" <= character <= "z"'},
        check="non_letters",
    ),
    Mistake(
        "anything_in_key",
        "never refuse a key for its characters",
        "A key with a digit or a symbol in it is accepted.",
        {"character not in string.ascii_letters": "False"},
        check="non_letters",
    ),
    Mistake(
        "repeats_accepted",
        "never refuse a repeated letter",
        "Your program accepts a key with a repeated letter.",
        {"capitals.count(letter) > 1": "False"},
        check="repeats",
    ),
    Mistake(
        "only_neighbors",
        "find only repeats that stand side by side",
        "A repeated letter is found only if its two copies are next to each other.",
        {"capitals.count(letter) > 1": "letter * 2 in capitals"},
        check="repeats",
    ),
    Mistake(
        "repeats_by_sum",
        "look for repeats by adding up letters",
        "A key with repeats is accepted if its ASCII codes have the same total as A to Z.",
        {"capitals.count(letter) > 1": "sum(map(ord, capitals)) != 2015"},
        check="repeats",
    ),
    Mistake(
        "repeats_by_case",
        "treat A and a as different letters",
        "Your program does not see a capital and its lowercase letter as a repeat.",
        {"capitals = key.upper()": "capitals = key"},
        check="repeats_across_cases",
    ),
    Mistake(
        "decrypts",
        "decrypt instead of encrypting",
        "The key is used backwards, so the text is decrypted instead of encrypted.",
        {
            CAPITAL: "string.ascii_uppercase[key.upper().index(character)]",
            LOWERCASE: "string.ascii_lowercase[key.lower().index(character)]",
        },
        check="capitals",
    ),
    Mistake(
        "all_capitals",
        "turn every letter into a capital",
        "Lowercase letters come out as capitals.",
        {'ord("a")].lower()': 'ord("a")].upper()'},
        check="lowercase",
    ),
    Mistake(
        "all_lowercase",
        "turn every letter into lowercase",
        "Capitals come out in lowercase.",
        {'ord("A")].upper()': 'ord("A")].lower()'},
        check="capitals",
    ),
    Mistake(
        "case_from_key",
        "take a letter's case from the key",
        "The key decides whether a letter comes out as a capital. The plaintext should decide.",
        {'ord("A")].upper()': 'ord("A")]', 'ord("a")].lower()': 'ord("a")]'},
        check="key_case",
    ),
    Mistake(
        "capitals_from_key",
        "take a capital's case from the key",
        "A capital comes out in lowercase if the key has it in lowercase.",
        {'ord("A")].upper()': 'ord("A")]'},
        check="key_case",
    ),
    Mistake(
        "lowercase_from_key",
        "take a lowercase letter's case from the key",
        "A lowercase letter comes out as a capital if the key has a capital there.",
        {'ord("a")].lower()': 'ord("a")]'},
        check="lowercase",
    ),
    Mistake(
        "lowercase_unchanged",
        "leave lowercase letters as they are",
        "Lowercase letters are copied, not encrypted.",
        {LOWERCASE: "character"},
        check="lowercase",
    ),
    Mistake(
        "capitals_unchanged",
        "leave capitals as they are",
        "Capitals are copied, not encrypted.",
        {CAPITAL: "character"},
        check="capitals",
    ),
    Mistake(
        "swaps_again",
        "swap letters that were swapped already",
        "Some letters are encrypted more than once.",
        {"    return ciphertext": SWAPS_IN_TURN},
        check="capitals",
    ),
    Mistake(
        "squeezes_spaces",
        "lose doubled and outer spaces",
        "Spaces are lost when there are several in a row, or at either end of the text.",
        {"character in plaintext:": 'character in " ".join(plaintext.split()):'},
        check="other_characters",
    ),
    Mistake(
        "drops_others",
        "drop characters that are not letters",
        "Characters that are not letters are left out of the ciphertext.",
        {"ciphertext += character": "pass"},
        check="other_characters",
    ),
    Mistake(
        "keeps_only_spaces",
        "keep spaces but drop other characters",
        "Spaces are kept, but digits and symbols are left out.",
        {"ciphertext += character": 'ciphertext += " " if character == " " else ""'},
        check="other_characters",
    ),
]
