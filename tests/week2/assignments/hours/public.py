"""The public cases of hours."""

from week2.model import Answer, Call, Calls, Case, Check, Problem, Run, Step, Todo, asks

WEEKS = "Number of weeks taking CS50: "
CHOICE = "Enter T for total hours, A for average hours per week: "


def calculates(numbers: list[int], letter: str, answer: float) -> Call:
    return Call("calc_hours", (numbers, len(numbers), letter), answer)


def session(numbers: list[int], letters: list[str], answer: str) -> Case:
    talk = asks(WEEKS, len(numbers))
    for week, number in enumerate(numbers):
        talk += asks(f"Week {week} HW Hours: ", number)
    return Run(
        [*talk, *asks(CHOICE, *letters), Answer(answer + "\n", answer.removesuffix(" hours"))]
    )


TOTAL = [
    Check(
        "total",
        "calc_hours returns the total",
        25,
        [
            Calls(
                [
                    calculates([2, 8], "T", 10.0),
                    calculates([7], "T", 7.0),
                    calculates([5, 0, 5, 168, 1], "T", 179.0),
                    calculates([0, 0], "T", 0.0),
                ]
            )
        ],
    ),
    Check(
        "prints_total",
        "prints the total for T and t",
        15,
        [session([2, 8], ["T"], "10.0 hours"), session([1] * 11 + [40], ["t"], "51.0 hours")],
    ),
]
AVERAGE = [
    Check(
        "average",
        "calc_hours returns the average",
        25,
        [
            Calls(
                [
                    calculates([4, 8], "A", 6.0),
                    calculates([2, 3], "A", 2.5),
                    calculates([9], "A", 9.0),
                    calculates([0, 4, 0, 4, 13], "A", 4.2),
                    calculates([3, 7, 10], "A", 20 / 3),
                    calculates([0, 0, 0], "A", 0.0),
                ]
            )
        ],
    ),
    Check(
        "prints_average",
        "prints the average for A and a",
        20,
        [session([3, 7, 10], ["A"], "6.7 hours"), session([0, 0, 1], ["a"], "0.3 hours")],
    ),
    Check(
        "asks_again",
        "asks again after an invalid answer",
        15,
        [
            session([1, 3], ["x", "", "TA", "7", "a"], "2.0 hours"),
            Run(
                [
                    *asks(WEEKS, "two", "", 1),
                    *asks("Week 0 HW Hours: ", "2.5", "lots", 4),
                    *asks(CHOICE, "T"),
                    Answer("4.0 hours\n", "4.0"),
                ]
            ),
        ],
    ),
]
TODOS = {
    "total": Todo([1], 'If output is "T", return the total.'),
    "average": Todo([2], "Otherwise, return the average.", "return 0.0"),
}
PROBLEM = Problem(
    "hours.py",
    [Step("Total", TOTAL), Step("Average", AVERAGE)],
    todos=TODOS,
)
