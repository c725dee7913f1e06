"""Known mistakes in scrabble, and what to tell their authors."""

from week2.model import Mistake

ADDS = "score += POINTS[index]"
OTHERWISE = "\n        else:\n            "

MISTAKES = [
    Mistake(
        "next_letter",
        "score each letter as the next one",
        "Each letter gets the points of the letter after it.",
        {'- ord("A")': '- ord("A") + 1'},
        check="capitals",
    ),
    Mistake(
        "previous_letter",
        "score each letter as the one before",
        "Each letter gets the points of the letter before it.",
        {'- ord("A")': '- ord("A") - 1'},
        check="capitals",
    ),
    Mistake(
        "counts_letters",
        "count letters instead of points",
        "Every letter scores 1, whatever it is worth.",
        {"POINTS[index]": "1"},
        check="capitals",
    ),
    Mistake(
        "adds_positions",
        "add up places in the alphabet",
        "A letter scores its place in the alphabet, not the points at that place.",
        {"POINTS[index]": "index"},
        check="capitals",
    ),
    Mistake(
        "place_in_word",
        "score by the place in the word",
        "Points are looked up by a letter's place in the word, not in the alphabet.",
        {
            "POINTS[index]": "POINTS[word.index(character)]",
            "character in word:": "character in word[:26]:",
        },
        check="capitals",
    ),
    Mistake(
        "only_capitals",
        "score only capitals",
        "Your program gives lowercase letters no points.",
        {"string.ascii_letters": "string.ascii_uppercase"},
        check="lowercase",
    ),
    Mistake(
        "only_lowercase",
        "score only lowercase letters",
        "Your program gives capitals no points.",
        {"string.ascii_letters": "string.ascii_lowercase"},
        check="capitals",
    ),
    Mistake(
        "each_letter_once",
        "score a repeated letter only once",
        "A letter that appears several times scores only once.",
        {"character in word:": "character in set(word):"},
        check="words",
    ),
    Mistake(
        "skips_first",
        "skip the first letter",
        "The first character of a word is never scored.",
        {"character in word:": "character in word[1:]:"},
        check="words",
    ),
    Mistake(
        "skips_last",
        "skip the last letter",
        "The last character of a word is never scored.",
        {"character in word:": "character in word[:-1]:"},
        check="words",
    ),
    Mistake(
        "scores_anything",
        "score characters that are not letters",
        "Characters that are not letters are treated as if they were letters.",
        {"character in string.ascii_letters": "True"},
        check="other_characters",
    ),
    Mistake(
        "scores_digits",
        "score digits",
        "Digits are treated as if they were letters.",
        {"character in string.ascii_letters": "character.isalnum()"},
        check="other_characters",
    ),
    Mistake(
        "symbols_score_one",
        "give other characters a point",
        "A character that is not a letter scores 1.",
        {ADDS: ADDS + OTHERWISE + "score += 1"},
        check="other_characters",
    ),
    Mistake(
        "symbols_as_z",
        "score other characters as Z",
        "A character that is not a letter scores 10 points, the same as Z.",
        {ADDS: ADDS + OTHERWISE + "score += POINTS[-1]"},
        check="other_characters",
    ),
    Mistake(
        "symbols_repeat_letter",
        "score the last letter again for a symbol",
        "A character that is not a letter gets the points of the letter before it.",
        {
            "    score = 0": "    score = points = 0",
            "    score += POINTS[index]": "    points = POINTS[index]\n        score += points",
        },
        check="other_characters",
    ),
    Mistake(
        "stops_at_symbol",
        "stop at the first symbol",
        "Nothing after a character that is not a letter is scored.",
        {ADDS: ADDS + OTHERWISE + "break"},
        check="other_characters",
    ),
    Mistake(
        "whole_word_test",
        "give a word with a symbol nothing",
        "One character that is not a letter makes the whole word score 0.",
        {"character in string.ascii_letters": "word.isalpha()"},
        check="other_characters",
    ),
    Mistake(
        "lower_score_wins",
        "let the lower score win",
        "The player with the lower score is named the winner.",
        {"score1 > score2": "score1 < score2", "score2 > score1": "score2 < score1"},
        check="player_1",
    ),
    Mistake(
        "compares_words",
        "compare the words, not their scores",
        "The winner is chosen by the order of the words in the alphabet, not by their scores.",
        {"score1 > score2": "word1 > word2", "score2 > score1": "word2 > word1"},
        check="player_1",
    ),
    Mistake(
        "compares_as_text",
        "compare the scores as strings",
        'The scores are compared as strings, so "9" beats "14".',
        {"score1 > score2": "str(score1) > str(score2)", "score2 > score1": "score1 != score2"},
        check="player_1",
    ),
    Mistake(
        "compares_lengths",
        "let the longer word win",
        "The longer word wins, whatever it scores.",
        {
            "score1 > score2": "len(word1) > len(word2)",
            "score2 > score1": "len(word2) > len(word1)",
        },
        check="player_1",
    ),
    Mistake(
        "tie_to_player_1",
        "give a tie to player 1",
        "Your program names Player 1 when the scores are equal.",
        {"score1 > score2": "score1 >= score2"},
        check="tie",
    ),
    Mistake(
        "tie_to_player_2",
        "give a tie to player 2",
        "Your program names Player 2 when the scores are equal.",
        {"score2 > score1": "score2 >= score1"},
        check="tie",
    ),
]
