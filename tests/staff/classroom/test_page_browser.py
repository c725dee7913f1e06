"""The class page in a real browser."""

import os

import pytest

from browser import CHROMIUM, open_browser
from records import STARTER, check, failure, page, record, student
from week2.classroom.outputs.page import rendering
from week2.classroom.sheets.roster import Member

pytestmark = pytest.mark.skipif(
    not CHROMIUM or os.name != "posix", reason="needs chromium on PATH, and Linux or macOS"
)

DIGITS = {"summary": "count digits as letters", "line": 43}
SCRIPT = STARTER + "if digit:\n    letters += 1\n"
CLASS = [
    record("Ada", check("one"), check("two", 2), script="print(1)\n"),
    record("Bo", failure("one", points=9, **DIGITS), failure("two", 2, **DIGITS), script=SCRIPT),
    record("Cy", status="missing"),
    record("Zoë Z", check("one"), failure("two", 2, **DIGITS), script=SCRIPT, late=True),
]
HOSTILE = "</noscript></script></pre>\"'><img src=x onerror=alert(1)><!-- work -->{{1}}" + "w" * 150
NAMES = ".board tbody th"
FITS = "document.documentElement.scrollWidth <= document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def shared_browser():
    with open_browser() as browser:
        yield browser


@pytest.fixture
def browser(shared_browser):
    """The browser. A test fails if its last page raises, logs an error or fetches anything."""
    yield shared_browser
    assert shared_browser.reported("Runtime.exceptionThrown") == []
    assert shared_browser.reported("Log.entryAdded") == []
    assert len(shared_browser.reported("Network.requestWillBeSent")) == 1


@pytest.fixture
def publish(tmp_path):
    def write(**problems):
        (tmp_path / "report.html").write_bytes(page(**problems))
        return (tmp_path / "report.html").as_uri()

    return write


def test_sorting_and_filtering_by_keyboard(browser, publish):
    browser.visit(publish(count=CLASS))
    browser.focus("thead button")
    browser.press("Tab", "Enter")
    assert browser.seen(NAMES) == ["Cy", "Bo", "Zoë Z", "Ada"]
    browser.press("Enter")
    assert browser.seen(NAMES) == ["Ada", "Zoë Z", "Bo", "Cy"]

    browser.focus("#by-name")
    browser.press(*"zoe")
    assert browser.seen(NAMES) == ["Zoë Z"]
    browser.focus(".cause [data-filters]")
    browser.press("Enter")
    assert browser.seen(NAMES) == ["Bo", "Zoë Z"]
    browser.focus("#by-status")
    browser.press("l")
    assert browser.seen(f"#count, {NAMES}") == ["1 of 4 shown", "Zoë Z"]


def test_keys_walk_through_the_filtered_students_and_back(browser, publish):
    browser.visit(publish(count=CLASS))
    browser.focus(".cause [data-filters]")
    browser.press("Enter")
    browser.focus("tbody tr:not([hidden]) a")
    browser.press("Enter")
    assert browser.seen(".student h2") == ["Bo 9/20"]
    browser.press("ArrowRight", "ArrowRight")
    assert browser.seen(".student h2") == ["Zoë Z 10/20"]
    assert browser.evaluate("location.hash").startswith("#student-Zo%C3%AB+Z?cause=")
    browser.press("ArrowLeft", "Escape")
    assert browser.seen(NAMES) == ["Bo", "Zoë Z"]
    assert browser.seen(":focus") == ["Bo"]


@pytest.mark.parametrize("is_large", [False, True])
def test_an_address_opens_the_code_beside_the_failures(browser, publish, monkeypatch, is_large):
    if is_large:
        monkeypatch.setattr(rendering, "PAGE_BYTES", len(page(count=CLASS)) - 1)
    assert (b"data-view=" in page(count=CLASS)) == is_large
    browser.visit(publish(count=CLASS) + "#student-Bo", height=500)
    browser.wait_for(".student.open")
    assert browser.seen(".code li") == [line.strip() for line in SCRIPT.splitlines()]
    assert browser.seen(".code mark") == ["if digit:"]
    heading, message, mark = (
        browser.evaluate(f"document.querySelector('.open {name}').getBoundingClientRect().toJSON()")
        for name in ("h2", ".failure", ".code mark")
    )
    assert 0 < heading["top"] < mark["top"] < 500
    assert message["right"] < mark["left"]


def test_packed_views_are_those_that_would_be_written_out(browser, publish, monkeypatch):
    odd = [record(row.student, failure("one"), script=f"# {row.shown} 李 <hr>") for row in CLASS]

    def views():
        browser.visit(publish(first=odd, second=CLASS) + "#student-Ada")
        browser.wait_for(".student.open")
        browser.press(*["ArrowRight"] * 3)
        return browser.evaluate("[...document.querySelectorAll('.beside')].map(v => v.outerHTML)")

    written = views()
    monkeypatch.setattr(rendering, "PAGE_BYTES", len(page(first=odd, second=CLASS)) - 1)
    assert page(first=odd, second=CLASS).count(b"data-view=") == 8
    assert len(written) == 7
    assert views() == written


def test_a_set_has_a_table_for_each_problem_and_one_view_of_each_student(browser, publish):
    other = [record(row.student, check("one")) for row in CLASS]
    browser.visit(publish(first=other, second=CLASS))
    assert browser.seen(".board tbody tr:nth-child(2) td") == ["19", "10", "9", "graded"]
    browser.focus(".cause [data-filters]")
    browser.press("Enter")
    assert browser.seen(".board tbody tr:nth-child(2) td") == ["9", "9", "0", "graded"]
    browser.focus("tbody tr:not([hidden]) a[href$='/2']")
    browser.press("Enter")
    browser.press("ArrowRight")
    assert browser.seen("h2, .switch a") == ["Zoë Z 20/30", "first 10/10", "second 10/20"]
    assert browser.seen(".failure b:first-child")[0] == "does two"
    click(browser, ".open .switch a")
    assert browser.seen("[aria-current], .failure") == ["first 10/10"]


def click(browser, selector):
    browser.focus(selector)
    browser.press("Enter")


def go_back(browser):
    browser.evaluate(
        "new Promise(done => { addEventListener('popstate', () => done(1)); history.back() })"
    )
    browser.settle()


def test_a_reload_and_back_keep_the_place(browser, publish):
    browser.visit(publish(count=CLASS))
    browser.focus("thead button")
    browser.press("Enter", "Enter")
    browser.focus("#by-name")
    browser.press("o")
    click(browser, ".board tr:not([hidden]) a")
    go_back(browser)
    assert (browser.seen(NAMES), browser.seen(":focus")) == (["Zoë Z", "Bo"], ["Zoë Z"])

    browser.press("Enter")
    browser.visit(browser.evaluate("location.href"))
    assert browser.seen("#position, h2") == ["1 of 2", "Zoë Z 10/20"]
    browser.press("ArrowRight", "Escape")
    assert (browser.seen(NAMES), browser.seen(":focus")) == (["Zoë Z", "Bo"], ["Bo"])
    assert browser.evaluate("document.querySelector('#by-name').value") == "o"


@pytest.mark.parametrize(("place", "second"), [("#no-score", "Ed"), (".cause", "Zoë Z 10/20")])
def test_the_keys_follow_the_list_that_a_student_was_opened_from(browser, publish, place, second):
    unread = [record(name, status="bad zip") for name in ("Al", "Ed")]
    browser.visit(publish(count=[unread[0], *CLASS, unread[1]]))
    click(browser, f"{place} a")
    browser.visit(browser.evaluate("location.href"))
    browser.press("ArrowRight", "ArrowRight")
    assert browser.seen("#position, h2") == ["2 of 2", second]
    browser.press("Escape")
    assert browser.seen(f"{place} :focus") == [second.removesuffix(" 10/20")]


@pytest.mark.parametrize("typed", ["kai ames", "Ames, K", "ames’ kai", "ameskai", "ka7@", "1100"])
def test_a_student_is_found_by_any_name(browser, publish, typed):
    kai = student("ameskai", "Ames, Kai", id="1100")
    kai.members.append(Member("Ames, Kai", "1100", [], ["ka7@example.edu"]))
    browser.visit(publish(count=[record(kai, check("one")), *CLASS]))
    click(browser, "header [href='#by-name']")
    browser.press(*typed)
    assert browser.seen(NAMES) == ["Ames, Kai"]


@pytest.mark.parametrize(
    ("link", "names"),
    [
        (".figures a", ["Ada", "Bo", "Zoë Z"]),
        (".histogram li:last-child a", ["Ada"]),
        (".top a", ["Bo", "Zoë Z"]),
    ],
)
def test_the_summary_leads_to_its_students(browser, publish, link, names):
    browser.visit(publish(count=CLASS))
    click(browser, link)
    assert browser.seen(NAMES) == names


def test_without_scripts_everything_shows_and_no_dead_control_does(browser, publish):
    browser.visit(publish(count=CLASS), scripts=False)
    assert browser.seen(NAMES) == browser.seen(".student h2 bdi") == ["Ada", "Bo", "Cy", "Zoë Z"]
    assert browser.seen(".student .code mark") == ["if digit:"] * 2
    assert browser.seen("input, select, #pager, .cause [data-filters]") == []


@pytest.mark.parametrize("scripts", [True, False])
def test_hostile_text_stays_text_and_fits_a_phone(browser, publish, scripts):
    cause = dict.fromkeys(["actual", "context", "rationale", "hint"], HOSTILE)
    keys = dict.fromkeys(["script", "note", "path"], HOSTILE)
    row = record(
        student(HOSTILE, id=HOSTILE), failure("one", line=1, **cause), renamed=True, **keys
    )
    browser.visit(publish(count=[row, *CLASS]), width=400, scripts=scripts)
    assert browser.seen(NAMES)[0] == HOSTILE
    assert browser.evaluate(FITS)
    if scripts:
        browser.focus("tbody a")
        browser.press("Enter")
    for place in ("bdi", "p.note", ".facts code", ".hint", ".code mark"):
        assert browser.seen(f".student {place}")[0] == HOSTILE
    assert (
        browser.evaluate("document.querySelectorAll('img, body script:not(#packed)').length") == 0
    )
    assert browser.evaluate(FITS)


def test_dark_screens_and_paper(browser, publish):
    url = publish(count=CLASS) + "#student-Bo"
    background = "getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)"
    browser.visit(url, scheme="dark")
    assert max(browser.evaluate(background)) < 50
    browser.visit(url, scheme="dark", media="print", height=300)
    assert browser.evaluate(background) == [255, 255, 255]
    assert len(browser.seen(".failure .sides, #pager")) == 2
    assert browser.evaluate("document.querySelector('.open .code').clientHeight") > 44 * 10


# Bo and Zoë Z fail both problems, so their views start on the first
FIRST = [record(row.student, failure("one", summary="stop early"), script=SCRIPT) for row in CLASS]
CROWD = [
    record(f"Student {number}", *(failure(f"step{step}", step, **DIGITS) for step in range(1, 9)))
    for number in range(60)
]


def box(browser, selector):
    return browser.evaluate(
        f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()"
    )


def shown_problem(browser):
    return browser.seen("[aria-current]")[0].split()[0]


def test_a_printed_student_has_every_problem_and_no_word_of_the_class(browser, publish):
    url = publish(first=FIRST, second=CLASS)
    browser.visit(url + "#student-Bo", media="print")
    assert browser.seen("h3") == ["first", "second"]
    assert len(browser.seen(".failure .sides")) == 3
    assert len(browser.seen(".code")) == 2
    assert browser.seen(".private, .switch") == []
    browser.visit(url, media="print")
    assert len(browser.seen(".private")) == 1


@pytest.mark.parametrize(
    ("column", "after"), [(1, ["Student"]), (2, ["Total"]), (3, []), (4, []), (5, ["Status"])]
)
def test_another_problem_keeps_the_sorted_column_or_none(browser, publish, column, after):
    browser.visit(publish(first=FIRST, second=CLASS))
    click(browser, f"thead th:nth-child({column}) button")
    browser.press("Enter")
    browser.focus("#by-problem")
    browser.press("f")
    assert [text.split()[0] for text in browser.seen("[aria-sort=descending]")] == after
    assert browser.seen("[aria-sort=ascending]") == []


@pytest.mark.parametrize("problem", ["first", "second"])
def test_a_cause_opens_its_students_on_its_problem(browser, publish, problem):
    browser.visit(publish(first=FIRST, second=CLASS))
    browser.focus("#by-cause")
    browser.press(problem[0])
    click(browser, ".board tr:not([hidden]) a[href='#student-Bo']")
    assert shown_problem(browser) == problem
    browser.press("ArrowRight")
    assert shown_problem(browser) == problem


@pytest.mark.parametrize("name", [".board tbody a", ".board[data-problem='1'] tbody a", ".names a"])
def test_the_keys_keep_the_problem_that_was_switched_to(browser, publish, name):
    state = "#class?problem=1" if "data-problem" in name else ""
    browser.visit(publish(first=FIRST, second=CLASS) + state)
    click(browser, name)
    click(browser, ".open .switch a:last-child")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"):
        browser.press(key)
        assert shown_problem(browser) == "second"
    browser.press("Escape", "Enter")
    assert shown_problem(browser) == "first"


@pytest.mark.parametrize("width", [390, 1280])
def test_the_focus_follows_every_jump(browser, publish, width):
    browser.visit(publish(count=CLASS), width=width, height=500)
    for link, focused in [
        ("header [href='#teach']", "What to teach again"),
        ("header [href='#class']", "The class"),
        (".figures [href='#decide']", "Needs a decision"),
        (".top [data-filters]", "Bo"),
        (".board tr:not([hidden]) a", "Bo 9/20"),
        (".open .failure a", "if digit:"),
        ("#back", "Bo"),
    ]:
        click(browser, link)
        assert browser.seen(":focus") == [focused]
        assert -1 < box(browser, ":focus")["top"] < 490


def test_a_jump_unfolds_a_list_and_tab_goes_on_into_it(browser, publish):
    rows = [record(f"Student {number}", check("one"), renamed=True) for number in range(20)]
    browser.visit(publish(count=rows))
    assert browser.seen("#noted a") == []
    click(browser, ".figures [href='#noted']")
    browser.press("Tab")
    assert browser.seen("#noted :focus") == ["Student 0"]


def test_finding_a_student_clears_the_filters(browser, publish):
    browser.visit(publish(count=CLASS) + "#class?status=late&name=zo")
    click(browser, "header [href='#by-name']")
    browser.press(*"ada")
    assert browser.seen(NAMES) == ["Ada"]


@pytest.mark.parametrize("width", [390, 1024, 1280])
def test_the_headings_stay_in_view(browser, publish, width):
    browser.visit(publish(count=CROWD), width=width, height=500)
    browser.focus(".board tbody a")
    browser.press(*["Tab"] * 40)
    assert box(browser, ".board table")["top"] < -300
    assert box(browser, ".board thead th")["top"] == pytest.approx(0, abs=2)
    assert browser.evaluate(FITS)


def test_next_stays_put_on_a_phone(browser, publish):
    browser.visit(publish(count=CROWD), width=390, height=500)
    click(browser, ".names a")
    start = box(browser, "#previous"), box(browser, "#next")
    for _ in range(11):
        browser.evaluate("scrollTo(0, 300)")
        assert (box(browser, "#previous"), box(browser, "#next")) == start
        click(browser, "#next")
        assert (box(browser, "#previous"), box(browser, "#next")) == start
    assert browser.seen("#position") == ["12 of 60"]
