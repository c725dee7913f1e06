"""Grouping students by the cause of their failures."""

from dataclasses import replace

import pytest

from records import check, failure, open_released, record
from week2.classroom.grading.causes import group_by_cause
from week2.classroom.outputs.summary import summarize_causes

DIGITS = {"id": "digits", "summary": "count digits as letters"}
FLOOR = {"id": "floor", "summary": "round down"}


def groups(*students):
    return [
        (group.title, "".join(row.shown for row in group.members))
        for group in group_by_cause(students)
    ]


def members(*students):
    return [names for _, names in groups(*students)]


def test_a_known_cause_counts_each_student_once_and_the_largest_group_leads():
    assert groups(
        record("a", failure("one", **FLOOR), failure("two", **DIGITS)),
        record("b", failure("one", **DIGITS), failure("two", **DIGITS)),
        record("c", check("one"), failure("two", points=9, **DIGITS)),
        record("loses nothing", failure("two", points=10, **DIGITS)),
        record("d", check("one"), check("two")),
    ) == [
        ("3 students count digits as letters", "abc"),
        ("Those who round down: 1 student", "a"),
    ]


@pytest.mark.parametrize("summary", ["have an endless loop", "forgot the colon"])
def test_a_summary_is_not_bent_to_fit_one_student(summary):
    assert groups(record("a", failure("one", summary=summary))) == [
        (f"Those who {summary}: 1 student", "a")
    ]


def test_unknown_causes_group_by_equal_answers_to_equal_questions():
    assert groups(
        record("a", failure("one", actual="7")),
        record("b", failure("one", actual="8")),
        record("c", failure("one", actual="8")),
        record("d", failure("one", actual="8", context="input: other")),
        record("e", failure("two", actual="8")),
    ) == [
        ('2 students fail "does one" in the same way: printed the wrong output (8)', "bc"),
        ('1 student fails "does one": printed the wrong output (7)', "a"),
        ('1 student fails "does one": printed the wrong output (8)', "d"),
        ('1 student fails "does two": printed the wrong output (8)', "e"),
    ]


def test_crashes_group_by_their_error_whatever_the_line():
    def crash(name, line, error):
        rationale = f"crashed with an exception at line {line} of x.py: {error}"
        seen, notes = f"crashed with an exception: {error}", (f"line {line}: {name} = 1",)
        return record(name, failure("one", rationale=rationale, seen=seen, notes=notes))

    students = crash("a", 3, "KeyError"), crash("b", 4, "TypeError"), crash("c", 15, "KeyError")
    assert members(*students) == ["ac", "b"]


def test_an_unknown_fault_that_fails_several_checks_is_one_group():
    assert members(
        record("a", failure("one"), failure("two")),
        record("b", failure("one"), failure("two")),
        record("c", check("one"), failure("two")),
    ) == ["ab", "c"]


def test_a_fault_in_a_second_function_counts_with_those_who_share_it():
    first = failure("one", function="first")
    second = failure("two", function="second")
    both = record("a", first, second)
    assert members(both) == ["a"]
    assert members(both, record("b", check("one"), second)) == ["ab", "a"]


def test_knock_ons_skipped_checks_and_ungraded_rows_make_no_group():
    skipped = replace(failure("three"), blocker="one")
    assert members(
        record("a", failure("one", **DIGITS), failure("two", id="knock_on"), skipped),
        record("b", failure("exists"), status="no script"),
        record("c", status="missing"),
    ) == ["a"]


@pytest.mark.parametrize(
    ("done", "title"),
    [
        (0, "2 students have not started"),
        (1, "2 students have not started steps 2 and 3"),
        (2, "2 students have not started step 3. Part"),
    ],
)
def test_untouched_steps_are_one_group(done, title):
    results = [
        check("it", step) if step <= done else failure("it", step, id="not_started")
        for step in (1, 2, 3)
    ]
    assert groups(record("a", *results), record("b", *results)) == [(title, "ab")]


def test_the_summary_has_the_five_largest_groups_and_is_safe_to_print():
    students = [record(f"s{size}", failure("one", actual=str(size))) for size in range(9)]
    students += [record(name, failure("one", summary="ring\a")) for name in "ab"]
    lines = summarize_causes(students)
    assert lines[:2] == ["Top causes", r"  2 students ring\x07"]
    assert len(lines) == 6
    assert summarize_causes([record("a", check("one"))]) == []


def test_released_rows_are_grouped(tmp_path):
    summary, _ = open_released(tmp_path)
    assert 'Top causes\n  1 student fails "' in summary
