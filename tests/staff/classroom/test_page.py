"""What the class page holds. test_page_browser.py has how it behaves."""

import base64
import html
import re
import zlib
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from records import FINISHED, STARTER, check, failure, open_released, page, record, student
from support import source
from week2.classroom.grading.audiences import Audiences
from week2.classroom.grading.scores import Score, count_bands
from week2.classroom.outputs.page import rendering
from week2.classroom.outputs.page.listings import Listing, highlight, highlight_piece
from week2.classroom.outputs.page.outputs import compared
from week2.classroom.records import Comment, Decision, Grade, Source
from week2.engine.shared.text import decode


def render(*students):
    return page(count=students).decode()


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def section(markup, address):
    """Return a section's text, with single spaces."""
    inside = re.search(
        rf'(?s)<section[^>]* id="{re.escape(address)}"[^>]*>(.*?)</section>', markup
    )[1]
    return " ".join(text_of(re.sub(r"<(li|dd|td|th)\b", r" \g<0>", inside)).split())


def test_the_summary_leads_and_each_open_entry_says_what_to_do():
    rows = [
        record("Ada", check("one")),
        record(student("Bo", "Ek, Bo"), status="bad zip", note="it is broken"),
        record("Cy", status="missing", note="nothing handed in"),
        record("Di", check("one"), renamed=True, path="Di/final.py"),
        record("Ed", status="not checked", note="the disk was full"),
        record("Ghost", check("one"), unmatched=True),
        record("Flo", status="missing"),
    ]
    grades = dict.fromkeys(["Ada", "Di", "Ghost"], Grade(20, 20))
    decision = Decision(5, comments=(Comment("As agreed."),))
    grades["Flo"] = Grade(5, 20, Source.DECISION, decision=decision)
    markup = page(grades, count=rows).decode()
    assert section(markup, "summary").startswith(
        "3 of 7 graded 20/20 is the median 4 need a decision 1 scored with a note 1 decided by you"
    )
    decide, settled = section(markup, "decide"), section(markup, "settled")
    assert re.search(r'Ek, Bo bad zip: it is broken .*--only .Ek, Bo.*"Ek, Bo",SC', decide)
    assert re.search(
        r"No score yet \(2\) Ed not checked: the disk was full Mend .*Missing \(1\) Cy .*Cy,SCORE",
        decide,
    )
    assert not re.search("Di|Flo", decide)
    assert re.search("Di .*Di/final.py.* Flo Your decision: 5/20 As agreed.", settled)
    assert markup.index('id="summary"') < markup.index('id="decide"') < markup.index("<table")


def test_a_view_explains_the_gradebooks_number():
    results = (
        check("one"),
        failure("two", points=4, credit_reason="3 of its 4 runs are right"),
        failure("three", 2, points=10, credit_reason="with a right count, it passes"),
        replace(failure("four", 2, rationale="until a frown turns upside down"), blocker="two"),
    )
    row = record(student("ameskai", "Ames, Kai"), *results, script="")
    view = section(page({"ameskai": Grade(12, 20)}, count=[row]).decode(), "student-ameskai")
    for expected in (
        "Ames, Kai 12/20 ameskai The checks give 24/40, which is 12/20 on the gradebook's scale.",
        "1. Part 14/20 6 2. Part 10/20 10 Total 24/40 16",
        "10 for the checks that pass 4 of 10 because 3 of its 4 runs are right",
        "does two 6 of 10 lost",
        "does three No points lost",
        "1 check did not run, because “does two” did not pass: 10 lost",
    ):
        assert expected in view
    assert view.index("does two") < view.index("1 of 4 checks passed does one")
    assert "frown" not in view


@pytest.mark.parametrize(
    ("own", "other", "colored", "shown"),
    [
        ("Grade 12", "Grade 13", False, "Grade 1<mark>2</mark>"),
        ("a big cat", "a cat", False, "a <mark>big </mark>cat"),
        ("<green>a", "<green>a", False, "&lt;green&gt;a"),
        ("<red>a</red>b", "ab", True, '<mark><span class="red" title="red">a</span></mark>b'),
        ("\\<red>", "\\<red>", True, "&lt;red&gt;"),
    ],
)
def test_differences_are_marked_and_colors_are_colors(own, other, colored, shown):
    assert compared((f"> {own}",), (f"> {other}",), colored) == f"<b>{shown}</b>"


def test_a_hint_shows_its_code_as_code():
    markup = render(record("Ada", failure("one", hint="Here `a < 1`\nand <b>")))
    assert "Here <code>a &lt; 1</code>\nand &lt;b&gt;</p>" in markup


def test_an_example_marks_no_line_of_another_cause():
    results = failure("one", line=3, summary="miscount"), failure("two", line=2, summary="loop")
    markup = render(record("Ada", *results, failure("three"), script="a\nb\nc\nd\n"))
    cards = markup.partition('id="class"')[0].split('class="cause"')[1:]
    assert [re.findall(r"<li><mark>(\w)", card) for card in cards] == [["c"], ["b"], []]


def test_each_file_that_a_pack_took_is_shown_in_its_language():
    others = {"a.c": b"int x; // if\n", "picture.bmp": b"BM\0"}
    markup = render(record("Ada", check("one"), other_code=others))
    assert "<h4>a.c</h4>" in markup
    assert "<b>int</b> x; <i>// if</i>" in markup
    assert "BM" not in section(markup, "student-Ada")


def test_a_group_shows_its_names_and_the_lines_of_its_clearest_example():
    cause = {"summary": "count digits as letters"}
    markup = render(
        record("Ada", failure("one", **cause), script="vague\n"),
        record("Bo", failure("one", line=20, **cause), script=STARTER),
    )
    teach = section(markup, "teach")
    assert "2 students count digits as letters Ada Bo" in teach
    assert re.findall(r"given_(\d+)", teach) == [str(number) for number in range(6, 21)]


def test_an_example_with_no_line_shows_the_function_that_was_called():
    script = "def other():\n    return 1\n\ndef count():\n    return 2\n\nprint(3)\n"
    wrong = failure("one", function="count")
    teach = section(render(record("Ada", wrong, script=script)), "teach")
    assert "wrong output def count(): return 2 Input" in teach


def test_an_empty_script_is_the_last_choice_for_an_example():
    rows = record("Ada", failure("one"), script=""), record("Bo", failure("one"), script="mine\n")
    assert "For example Bo: printed the wrong output mine" in section(render(*rows), "teach")


@pytest.mark.parametrize("cause", ["late", "Late"])
def test_the_line_for_a_cause_never_names_those_who_were_late(cause):
    ada, bo = record("Ada", failure("one", id=cause, summary="dawdle")), record("Bo", late=True)
    [name] = re.findall(r"(all \w+),SCORE", section(render(ada, bo), "teach"))
    audiences = Audiences({row.student: {"count": row} for row in (ada, bo)})
    assert list(audiences.find(name).students) == [ada.student]
    assert list(audiences.find("all late").students) == [bo.student]


def test_the_lines_that_the_cause_and_its_notes_name_are_marked():
    wrong = failure("one", line=2, actual="line 3", noted_lines=(4, 99))
    markup = render(record("Ada", wrong, script="a\nb\nc\nd\ne\n"))
    assert re.findall(r'<li id="student-Ada/1/(\d+)"><mark>(\w)', markup) == [
        ("2", "b"),
        ("4", "d"),
    ]


def test_the_table_adds_up_fractions_by_step():
    thirds = [check(name, 1, 1 / 3) for name in "abc"]
    markup = render(record("Ada", *thirds, failure("d", 2, points=2.5), late=True))
    assert section(markup, "class").endswith(
        "Total of 11 1. Part of 1 2. Part of 10 Status Ada 3.5 1 2.5 graded, late"
    )
    assert re.findall(r'<td class="(\w+)"', markup)[:3] == ["some", "full", "some"]


def test_the_histogram_counts_percentages():
    scores = [Score(0, 7), Score(2.1, 7), Score(6.99, 7), Score(sum([0.1] * 10), 1)]
    filled = {band: count for band, count in count_bands(scores).items() if count}
    assert filled == {"0–9": 1, "30–39": 1, "90–99": 1, "100": 1}


def test_identical_work():
    work = "print('é')  # Mine\n"
    scripts = {
        "Ada": work,
        "Bo": work.replace("\n", "\r\n").encode("utf-8-sig"),
        "Comment": work.replace("Mine", "My own"),
        "Copy": FINISHED,
        "Tidy": STARTER.replace("pass", "print(1)"),
        "Starter1": STARTER,
        "Starter2": STARTER.replace("\n", "\r\n"),
        "Empty1": "",
        "Empty2": "",
        "Long1": "#\n" * 100_000 + "1",
        "Long2": "#\n" * 100_000 + "2",
    }
    students = [record(name, check("one"), script=text) for name, text in scripts.items()]
    older = [record(name, failure("one", id="not_started"), script="# Old") for name in "XY"]
    assert section(render(*students, *older), "identical").endswith(
        "nature. The same as the finished script (2) Copy Tidy The same as each other (2) Ada Bo"
    )


def test_released_rows_show_without_their_code(tmp_path):
    _, markup = open_released(tmp_path)
    assert "cy no script: hours.py is missing" in section(markup, "decide")
    for expected in ("bo 40/100", "calc_hours returned the wrong value", "No code was kept"):
        assert expected in section(markup, "student-bo")
    assert "no code was kept: 2 of" in section(markup, "identical")


def test_a_set_links_to_the_files_in_each_problems_folder():
    row = record("A #1", check("one"), script="")
    markup = page(one=[row], two=[row]).decode()
    assert re.findall(r'href="\./(.*?)"', markup) == [
        "one/feedback/A%20%231.txt",
        "one/code/A%20%231/count.py",
        "two/feedback/A%20%231.txt",
        "two/code/A%20%231/count.py",
    ]


def test_a_set_has_no_total_while_a_problem_awaits_a_decision():
    first = [record("Ada", check("one")), record("Bo", check("one"))]
    second = (
        record("Ada", failure("exists"), status="no script", left_out=True),
        record("Bo", failure("exists"), status="several scripts"),
    )
    table = section(page(first=first, second=second).decode(), "class")
    assert "Ada 10 10 – graded, left out Bo – 10 – graded, several scripts" in table


def test_every_student_has_an_address_of_their_own():
    names = ["A B", "A+B", "A/B", "A,1", "a b", "李", "\udcff"]
    markup = render(*map(record, names), record(student("A", id="1")), record(student("A", id="2")))
    assert len(set(re.findall(r'id="(student-[\w%+,]+)"', markup, re.ASCII))) == 9


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("é\r\nb\rc\fd".encode("utf-8-sig"), "é\nb\nc\fd"),
        ("é\r\n".encode("utf-16"), "é\n"),
        ("# coding: cp1251\nя".encode("cp1251"), "# coding: cp1251\nя"),
        (b"caf\xe9", "caf\\xe9"),
        (b"# coding: nonsense\n", "# coding: nonsense\n"),
        (b"# coding: hex\n", "# coding: hex\n"),
    ],
)
def test_scripts_are_read_in_any_encoding(script, text):
    assert decode(script) == text


def test_highlighting():
    assert highlight(['if a < 1:  # "<b>', '    """if', '\u202e&"""']) == [
        '<b>if</b> a &lt; <var>1</var>:  <i># "&lt;b&gt;</i>',
        '    <q>"""if</q>',
        '<q>\\u202e&amp;"""</q>',
    ]


def test_highlighting_in_pieces_is_the_same_as_all_at_once():
    text = source("typing")
    assert highlight(text.splitlines()) == highlight_piece(text, ".py").splitlines()


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(["'", '"', '"""', "'''", "\\", "\n", "#", "f", "{", "<", " "])))
def test_highlighting_keeps_every_line_of_broken_code(pieces):
    lines = "".join(pieces).split("\n")
    assert list(map(text_of, highlight(lines))) == lines


def test_a_huge_script_is_cut_short_with_a_link():
    markup = render(record("Ada", failure("one", line=10**6), script="x = 1\n" * 1_700_000))
    assert len(markup) < 200_000
    assert '<a href="./code/Ada/count.py">Cut short' in markup


def test_a_page_without_room_packs_the_views_and_then_leaves_out_the_largest(monkeypatch):
    own = "".join(f"own_{number} = 0\n" for number in range(1000))
    students = [record(f"S{n}", failure("one"), script=STARTER + own * (n == 0)) for n in range(9)]

    def counts(room):
        """Return how many views are written out, packed and left out, and whether S0's is there."""
        monkeypatch.setattr(rendering, "PAGE_BYTES", room)
        markup = render(*students)
        assert len(markup.encode()) <= room
        assert 'href="./code/S0/count.py"' in markup
        written = markup.partition('class="student"')[2]
        data = base64.b64decode(re.search(r'id="packed">(.*)</script>', markup)[1])
        packed = zlib.decompress(data).decode() if data else ""
        sizes = written.count("given_39"), packed.count("given_39"), written.count("no room")
        return *sizes, "own_999" in written + packed

    whole = len(page(count=students))
    assert counts(whole + 1000) == (9, 0, 0, True)
    assert counts(whole - 1) == (0, 9, 0, True)
    assert counts(whole - 30_000) == (0, 8, 1, False)


def test_students_share_the_memory_of_lines_that_they_share():
    ada, bo = Listing(STARTER + "a = 1\n"), Listing("b = 2\n" + STARTER)
    assert ada.lines[5] is bo.lines[6]
