#!/usr/bin/env python3
"""Report the total or the average of weekly homework hours."""

import math
import sys

from cs50 import get_string

HOURS_IN_A_WEEK = 168


def main() -> None:
    # Get the hours of each week
    weeks = get_number("Number of weeks taking CS50: ", 1, math.inf)
    hours = []
    for week in range(weeks):
        hours.append(get_number(f"Week {week} HW Hours: ", 0, HOURS_IN_A_WEEK))

    # Ask what to work out
    output = ""
    while output not in ["T", "A"]:
        output = ask("Enter T for total hours, A for average hours per week: ").upper()

    # Print the result with one decimal
    result = calc_hours(hours, weeks, output)
    print(f"{result:.1f} hours")


def calc_hours(hours: list[int], weeks: int, output: str) -> float:
    """Return the total of hours if output is "T", or their weekly average if "A"."""
    # BEGIN SOLUTION total
    # Add up the weeks
    total = sum(hours)
    if output == "T":
        return float(total)
    # END SOLUTION

    # BEGIN SOLUTION average
    # Share the total out over the weeks
    return total / weeks
    # END SOLUTION


def get_number(prompt: str, lowest: float, highest: float) -> int:
    """Ask until the answer is a whole number from lowest to highest."""
    while True:
        try:
            number = int(ask(prompt))
        except ValueError:
            continue
        if lowest <= number <= highest:
            return number


def ask(prompt: str) -> str:
    """Return the line typed at prompt, or exit if no line can be read."""
    try:
        answer = get_string(prompt)
    except UnicodeDecodeError:
        sys.exit("Error: the text is not valid UTF-8")
    if answer is None:
        sys.exit("Error: no input")

    # Drop the invisible marks that Windows puts at the start of a file and the end of a line
    return answer.strip("\ufeff\r")


if __name__ == "__main__":
    main()
