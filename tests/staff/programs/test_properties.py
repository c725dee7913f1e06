"""Seeded properties of the programs' rules."""

import itertools
import re
import string
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from support import load

quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)
texts = st.text(st.sampled_from(string.printable) | st.characters(), max_size=30)
keys = st.permutations(string.ascii_uppercase).map("".join)
words = st.text("abc", min_size=5, max_size=5)
parts_of_a_word = st.tuples(
    st.text(string.ascii_letters, max_size=6),
    st.text("09-'@[`{é,;", min_size=1, max_size=2),
    st.text(".!?", max_size=3),
)
sentences = st.lists(st.text("abC.'", min_size=1, max_size=4), max_size=6)


@quick
@given(texts)
def test_a_scrabble_word_scores_its_tiles_and_nothing_else(text):
    tiles = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
    wanted = 0
    for points, letters in tiles.items():
        wanted += points * len(re.findall(f"[{letters}{letters.lower()}]", text))
    assert load("scrabble").compute_score(text) == wanted


@quick
@given(st.lists(parts_of_a_word, max_size=8), st.sampled_from([" ", "  ", "\t", "\xa0"]))
def test_readability_counts_what_a_text_was_built_from(parts, space):
    text = space.join("".join(word) for word in parts)
    readability = load("readability")
    assert readability.count_words(text) == len(parts)
    assert readability.count_letters(text) == sum(len(letters) for letters, _, _ in parts)
    assert readability.count_sentences(text) == sum(len(marks) for _, _, marks in parts)


def test_the_index_is_the_formula_to_nine_decimals_so_halves_are_exact():
    halves = 0
    for count, letters, marks in itertools.product(range(1, 31), range(0, 200, 5), range(8)):
        per_100_words = Fraction(100, count)
        index = (
            Fraction("0.0588") * letters * per_100_words
            - Fraction("0.296") * marks * per_100_words
            - Fraction("15.8")
        )
        assert load("readability").coleman_liau(letters, count, marks) == float(round(index, 9))
        halves += index.denominator == 2
    assert halves > 10


@quick
@given(texts, keys)
def test_the_inverse_key_decrypts(text, key):
    encrypt = load("substitution").encrypt
    assert encrypt(string.ascii_uppercase, key) == key
    inverse = "".join(string.ascii_lowercase[key.index(one)] for one in string.ascii_uppercase)
    assert encrypt(encrypt(text, key), inverse) == text


@quick
@given(texts)
def test_no_vowels_changes_only_its_four(text):
    text += "aeiou"
    changes = set(zip(text, load("no-vowels").replace(text), strict=True))
    assert all(new == dict(zip("aeio", "6310", strict=True)).get(old, old) for old, new in changes)


@quick
@given(texts)
def test_a_valid_password_stays_valid_when_it_grows(text):
    valid = load("password").valid
    assert valid(text + "aB3!")
    assert not valid("".join(one for one in text + "aB3!" if one not in "0123456789"))


@quick
@given(st.lists(st.integers(0, 168), min_size=1, max_size=20))
def test_the_average_lies_between_the_extremes(hours):
    calc_hours = load("hours").calc_hours
    assert min(hours) <= calc_hours(hours, len(hours), "A") <= max(hours)
    assert calc_hours([*hours, 5], len(hours) + 1, "T") == calc_hours(hours, len(hours), "T") + 5


@quick
@given(words, words)
def test_only_the_secret_wins_wordle50(guess, secret):
    status = [0] * 5
    score = load("wordle").check_word(guess, 5, status, secret)
    assert score == sum(status)
    assert (score == 10) == (guess == secret)
    assert [earned > 0 for earned in status] == [letter in secret for letter in guess]


@quick
@given(words, words)
def test_classic_uses_each_letter_once(guess, secret):
    colors = load("wordle").color_guess(guess, secret)
    assert [color == 2 for color in colors] == [a == b for a, b in zip(guess, secret, strict=True)]
    for letter in "abc":
        own = [color for one, color in zip(guess, colors, strict=True) if one == letter]
        assert sum(color > 0 for color in own) == min(guess.count(letter), secret.count(letter))
        rest = [color for color in own if color != 2]
        assert rest == sorted(rest, reverse=True)


@quick
@given(st.lists(words, max_size=6), st.text("abc", max_size=5))
def test_a_board_has_six_rows_and_leaves_the_guesses_alone(guesses, current):
    given_list = guesses.copy()
    board = load("wordle").make_board(given_list, current)
    assert "".join(board) == ("".join(guesses) + current).ljust(30, "_")[:30]
    assert [len(row) for row in board] == [5] * 6
    assert given_list == guesses


@quick
@given(sentences, sentences)
def test_typing_errors_are_symmetric(quote, typed):
    compare = load("typing").compare_quote_to_user_string
    errors = compare(" ".join(quote), " ".join(typed))
    assert (errors == []) == (quote == typed)
    assert [(n, b, a) for n, a, b in errors] == compare(" ".join(typed), " ".join(quote))


@quick
@given(texts)
def test_folded_text_is_printable(text):
    folded = load("typing").fold(f"{text}|Café")
    assert folded.isprintable()
    assert folded.endswith("|Cafe")
