"""Known mistakes in typing, and what to tell their authors."""

from week2.model import Mistake

SHARES = "100 * correct / total, 100 * errors / total"

MISTAKES = [
    Mistake(
        "empty_words",
        "keep empty words",
        "Your list can hold empty words, as when the text starts or ends with a space.",
        {"return text.split()": 'return text.split(" ")'},
        check="splitting",
    ),
    Mistake(
        "loses_last_word",
        "lose the last word",
        "The last word is lost, unless a space follows it.",
        {"return text.split()": 'return (text + ".").split()[:-1]'},
        check="splitting",
    ),
    Mistake(
        "lowercases_words",
        "turn words into lowercase",
        "The words lose their capitals.",
        {"return text.split()": "return text.lower().split()"},
        check="splitting",
    ),
    Mistake(
        "numbers_from_zero",
        "number the words from 0",
        "Your errors number the words from 0, not from 1.",
        {"(i + 1, typed": "(i, typed"},
        check="positions",
    ),
    Mistake(
        "expected_before_typed",
        "swap typed and expected",
        "Each error has the expected word before the typed one.",
        {"typed[i], expected[i]))": "expected[i], typed[i]))"},
        check="positions",
    ),
    Mistake(
        "ignores_case",
        "ignore capitals when they compare",
        "Words such as Tea and tea are treated as the same word.",
        {
            "typed[i] != expected[i]:\n            errors": (
                "typed[i].lower() != expected[i].lower():\n            errors"
            )
        },
        check="positions",
    ),
    Mistake(
        "stops_at_shorter",
        "stop at the shorter text",
        "The comparison stops where the shorter of the two texts ends.",
        {"range(len(expected))": "range(min(len(quote.split()), len(user_string.split())))"},
        check="lengths",
    ),
    Mistake(
        "ignores_extra_words",
        "ignore words typed after the quote's end",
        "Words that are typed after the end of the quote are not reported.",
        {"range(len(expected))": "range(len(quote.split()))"},
        check="lengths",
    ),
    Mistake(
        "ignores_untyped_words",
        "ignore untyped words",
        "Words of the quote that were never typed are not reported.",
        {"range(len(expected))": "range(len(user_string.split()))"},
        check="lengths",
    ),
    Mistake(
        "none_for_missing",
        "write None for a missing word",
        'A word that is not there comes back as None, not as "".',
        {'.append("")': ".append(None)"},
        check="lengths",
    ),
    Mistake(
        "shares_of_one",
        "return fractions instead of percentages",
        "Both results are out of 1, not out of 100.",
        {SHARES: "correct / total, errors / total"},
        check="percentages",
    ),
    Mistake(
        "errors_first",
        "return the percentages in the wrong order",
        "The two percentages are in the wrong order.",
        {SHARES: "100 * errors / total, 100 * correct / total"},
        check="percentages",
    ),
    Mistake(
        "floors_percentages",
        "drop the percentages' fractions",
        "The percentages lose the part after the decimal point.",
        {SHARES: "100 * correct // total, 100 * errors // total"},
        check="percentages",
    ),
    Mistake(
        "per_second",
        "measure speed per second",
        "Both speeds are per second, not per minute.",
        {"60 / seconds": "1 / seconds"},
        check="speed",
    ),
    Mistake(
        "spaces_not_counted",
        "leave the spaces out of the standard speed",
        "The spaces between the words are not counted as characters.",
        {'" ".join(correct_words)': '"".join(correct_words)'},
        check="speed",
    ),
    Mistake(
        "space_after_last",
        "count a space after the last word",
        "A space is counted after the last word too.",
        {'len(" ".join(correct_words))': '(len("".join(correct_words)) + words)'},
        check="speed",
    ),
    Mistake(
        "minus_one_space",
        "count -1 spaces for no words",
        "With no words at all, the number of spaces comes out as -1.",
        {'len(" ".join(correct_words))': '(len("".join(correct_words)) + words - 1)'},
        check="speed",
    ),
    Mistake(
        "floors_standard_words",
        "drop the fraction of the standard words",
        "The number of standard words loses the part after the decimal point.",
        {"correct_words)) / 5": "correct_words)) // 5"},
        check="speed",
    ),
    Mistake(
        "no_minimum_time",
        "ignore MIN_SECONDS",
        "A time under MIN_SECONDS is used as it is.",
        {"seconds < MIN_SECONDS": "False"},
        check="no_time",
    ),
    Mistake(
        "minimum_only_for_zero",
        "use MIN_SECONDS only for a time of 0",
        "Only a time of exactly 0 is raised to MIN_SECONDS.",
        {"seconds < MIN_SECONDS": "seconds == 0"},
        check="no_time",
    ),
    Mistake(
        "ignores_lengths",
        "ignore a difference in length",
        "Characters that are left out, or typed past a word's end, are not counted.",
        {"longer - shorter": "0"},
        check="characters",
    ),
    Mistake(
        "signed_difference",
        "let a short word lower the count",
        "A word that is typed too short lowers the count.",
        {"longer - shorter": "len(typed) - len(expected)"},
        check="characters",
    ),
    Mistake(
        "length_or_letters",
        "count either lengths or characters",
        "When two words differ in length, their wrong characters are not counted as well.",
        {"range(shorter)": "range(shorter if len(typed) == len(expected) else 0)"},
        check="characters",
    ),
    Mistake(
        "only_lengths",
        "count only the difference in length",
        "Wrong characters are not counted, only the difference in length.",
        {"missed += 1": "pass"},
        check="characters",
    ),
    Mistake(
        "rounds_seconds",
        "round the seconds",
        "The seconds are rounded to the nearest whole number, so 7.9 counts as 8.",
        {"int(time_taken)": "round(time_taken)"},
        check="score",
    ),
    Mistake(
        "keeps_fraction",
        "keep the seconds' fraction",
        "The score includes the part of the seconds after the decimal point.",
        {"int(time_taken)": "time_taken"},
        check="score",
    ),
]
