#!/usr/bin/env python3
"""Report the total or the average of weekly homework hours."""

import math
import re
import sys

from cs50 import get_string

HOURS_IN_A_WEEK = 168


def main() -> None:
    weeks = get_number("Number of weeks taking CS50: ", 1, math.inf)
    hours = []
    for week in range(weeks):
        hours.append(get_number(f"Week {week} HW Hours: ", 0, HOURS_IN_A_WEEK))

    output = ""
    while output not in ("T", "A"):
        output = ask("Enter T for total hours, A for average hours per week: ").upper()

    print(f"{calc_hours(hours, weeks, output):.1f} hours")


def calc_hours(hours: list[int], weeks: int, output: str) -> float:
    """Return the total of hours if output is "T", or their weekly average if "A"."""
    # BEGIN SOLUTION calc_hours
    total = sum(hours)
    if output == "T":
        return float(total)
    return total / weeks
    # END SOLUTION


def get_number(prompt: str, lowest: float, highest: float) -> int:
    """Ask until the answer is a whole number from lowest to highest."""
    while True:
        # Take up to nine digits 0 to 9; get_int would take those of any script
        answer = ask(prompt)
        if re.fullmatch("[+-]?[0-9]{1,9}", answer) and lowest <= int(answer) <= highest:
            return int(answer)


def ask(prompt: str) -> str:
    """Return the line typed at prompt, or exit if the input has ended."""
    answer = get_string(prompt)
    if answer is None:
        sys.exit("Error: no input")
    return answer.removesuffix("\r")


if __name__ == "__main__":
    main()
