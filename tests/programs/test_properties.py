"""Seeded properties of the programs' rules."""

import string

from hypothesis import given, settings
from hypothesis import strategies as st

from support import load

quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)
texts = st.text(st.sampled_from(string.printable) | st.characters(), max_size=30)
keys = st.permutations(string.ascii_uppercase).map("".join)
words = st.text("abc", min_size=5, max_size=5)
sentences = st.lists(st.text("abC.'", min_size=1, max_size=4), max_size=6)


@quick
@given(texts, texts)
def test_scrabble_scores_add_up_and_only_ascii_counts(one, other):
    score = load("scrabble").compute_score
    assert score(one + other) == score(other) + score(one)
    assert score(one) == score(one.encode("ascii", "ignore").decode().swapcase())


@quick
@given(texts)
def test_readability_counts_double_with_the_text(text):
    module = load("readability")
    for count in (module.count_letters, module.count_words, module.count_sentences):
        assert count(f"{text} \t{text}") == 2 * count(text)


@quick
@given(texts, keys)
def test_the_inverse_key_decrypts(text, key):
    encrypt = load("substitution").encrypt
    inverse = "".join(string.ascii_lowercase[key.index(one)] for one in string.ascii_uppercase)
    assert encrypt(encrypt(text, key), inverse) == text


@quick
@given(texts)
def test_no_vowels_changes_only_its_four(text):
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
@given(sentences, sentences)
def test_typing_errors_are_symmetric(quote, typed):
    compare = load("typing").compare_quote_to_user_string
    errors = compare(" ".join(quote), " ".join(typed))
    assert (errors == []) == (quote == typed)
    assert [(n, b, a) for n, a, b in errors] == compare(" ".join(typed), " ".join(quote))


@quick
@given(texts)
def test_folded_text_is_printable(text):
    assert load("typing").fold(text).isprintable()
