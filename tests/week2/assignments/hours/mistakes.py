"""Known mistakes in hours, and what to tell their authors."""

from week2.model import Mistake

MISTAKES = [
    Mistake(
        "skips_first_week",
        "skip the first week",
        "The first week is left out of the sum.",
        {"sum(hours)": "sum(hours[1:])"},
        check="total",
    ),
    Mistake(
        "skips_last_week",
        "skip the last week",
        "The last week is left out of the sum.",
        {"sum(hours)": "sum(hours[:-1])"},
        check="total",
    ),
    Mistake(
        "adds_week_numbers",
        "add up the weeks' numbers",
        "The numbers of the weeks are added up, not their hours.",
        {"sum(hours)": "sum(range(weeks))"},
        check="total",
    ),
    Mistake(
        "only_last_week",
        "keep only the last week",
        "Only the last week's hours count.",
        {"sum(hours)": "hours[-1]"},
        check="total",
    ),
    Mistake(
        "only_first_week",
        "keep only the first week",
        "Only the first week's hours count.",
        {"sum(hours)": "hours[0]"},
        check="total",
    ),
    Mistake(
        "always_average",
        "return the average for T too",
        'For "T" the result is the average, not the total.',
        {'output == "T"': "False"},
        check="total",
    ),
    Mistake(
        "always_total",
        "return the total for A too",
        'For "A" the result is the total, not the average.',
        {"total / weeks": "total"},
        check="average",
    ),
    Mistake(
        "floors_average",
        "drop the average's fraction",
        "The average loses the part after the decimal point.",
        {"total / weeks": "total // weeks"},
        check="average",
    ),
    Mistake(
        "rounds_average",
        "round the average",
        "calc_hours returns an average that is rounded to one decimal place.",
        {"total / weeks": "round(total / weeks, 1)"},
        check="average",
    ),
    Mistake(
        "whole_average",
        "round the average to whole hours",
        "The average is rounded to a whole number.",
        {"total / weeks": "round(total / weeks)"},
        check="average",
    ),
    Mistake(
        "skips_idle_weeks",
        "leave weeks of 0 hours out of the average",
        "A week of 0 hours is not counted as a week.",
        {"total / weeks": "total / max(1, weeks - hours.count(0))"},
        check="average",
    ),
    Mistake(
        "halves_total",
        "divide by 2",
        "The total is divided by 2, however many weeks there are.",
        {"total / weeks": "total / 2"},
        check="average",
    ),
]
