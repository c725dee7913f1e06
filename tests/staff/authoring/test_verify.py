"""Each proof of week2 verify fails on an assignment that has its fault."""

import pytest

from support import failed, verdicts, write
from week2.authoring.proving import proofs
from week2.authoring.proving.bench import Bench
from week2.authoring.proving.constants import score_constants, with_constants
from week2.authoring.proving.verify import verify_assignment
from week2.model import Answer, Check, Mistake, Problem, Run, Step

PUBLIC, SCRIPT, README = "public.py", "letters.py", "README.md"
LOWERCASE = 'counts("banana", "a", 3), counts("banana", "b", 1), counts("", "z", 0)'


def objections(proof, folder):
    return "\n".join(proof(Bench(folder.load(), 5)))


@pytest.mark.slow
def test_the_example_is_proved_and_a_missing_case_is_advice(folder, capsys):
    folder.edit(PUBLIC, 'Refusal(["ab"]), Refusal([""])', 'Refusal(["ab"])')
    assert verify_assignment(folder.load(), 5)
    report = capsys.readouterr().out
    assert report.count(":) ") == 9
    line = folder.line_of(SCRIPT, "if len(sys.argv)")
    assert f"letters.py, line {line}: if len(sys.argv) != 2 or len(sys.argv[1]) != 1:\n" in report
    assert "changed to: if len(sys.argv) != 2 or len(sys.argv[1]) > 1:\n" in report
    assert "count -= 1" not in report


def test_a_finished_script_that_fails_ends_the_proofs(folder, capsys):
    folder.edit(PUBLIC, '"good food", 4', '"good food", 5')
    assert not verify_assignment(folder.load(), 5)
    report = capsys.readouterr().out
    assert report.startswith(":( the finished script passes every case\n    it fails prints:")
    assert ":)" not in report


def test_one_failed_proof_fails_the_whole(folder, capsys, monkeypatch):
    for slow in ("constants_earn_little", "private_cases_pass", "handout_checks_work"):
        monkeypatch.setattr(proofs, slow, lambda _: [])
    monkeypatch.setattr("week2.authoring.proving.verify.advise", lambda _: None)
    (folder.path / "mistakes.py").unlink()
    folder.edit(README, "(50 points)", "(40 points)")
    assert not verify_assignment(folder.load(), 5)
    assert ":( the README's points match\n    step 2 has 40" in capsys.readouterr().out


@pytest.mark.parametrize(("status", "passes"), [(2, True), (0, False), (7, False)])
def test_a_case_holds_a_program_to_its_exit_status(folder, status, passes):
    folder.edit(PUBLIC, "import Answer,", "import Answer, Case,")
    usage = r'"Usage: python letters.py letter\n"'
    folder.edit(PUBLIC, 'Refusal([]), Refusal(["a", "b"])', f"Case([{usage}], status=2)")
    folder.edit(PUBLIC, 'Refusal(["ab"]), Refusal([""])', 'Refusal(["ab"], status=2)')
    folder.edit(SCRIPT, "sys.exit(1)", f"sys.exit({status})")
    said = objections(proofs.finished_script_passes, folder)
    assert ["it fails arguments" in said, "it fails length" in said] == [not passes] * 2


@pytest.mark.parametrize(("drawn", "points"), [(" #\n##", 1), ("#\n##", 0), (" #\n##\n###", 0)])
def test_a_drawing_as_the_manual_writes_it_earns_all_or_nothing(drawn, points):
    drawing = " #\n##\n"
    check = Check("draws", "draws", 1, [Run([Answer(drawing, drawing)])])
    problem = Problem("pyramid.py", [Step("Draw", [check])])
    assert sum(one.points for one in verdicts("", f"print({drawn!r})", problem)) == points


def test_a_wrong_private_case(folder, monkeypatch):
    monkeypatch.setattr(proofs, "SEEDS", ["one"])
    folder.edit("private.py", "letter, text, count)", "letter, text, count + 1)")
    assert "'one', it fails private_3" in objections(proofs.private_cases_pass, folder)


def test_a_starter_that_earns_points(folder):
    folder.edit(PUBLIC, LOWERCASE, 'counts("", "z", 0)')
    assert "it earns 30 for lowercase" in objections(proofs.starter_earns_nothing, folder)


def test_a_starter_that_crashes(folder):
    folder.edit(PUBLIC, '"return 0"', '"return count"')
    assert "breaks down in lowercase (NameError" in objections(proofs.starter_earns_nothing, folder)


@pytest.mark.parametrize(
    ("readme", "said"),
    [
        ("1. A (20 points)\n1. B (50 points)\n1. C (30 points)", ""),
        ("## Step 1: A (20 pts)\n## Step 2: B (50 pts)\n## Step 3: C (30.0 pts)", ""),
        ("1. Rule\n2. Rule\n\n1) A (20 points)\n2) B\n  wraps (50\n  points)\n3) (30 points)", ""),
        ("```\n1. Q (10 points)\n```\n1. (20 points)\n2. (50 points)\n3. (30 points)", ""),
        ("1. A (20 points)\n2. B (30 points)\n3. C (50 points)", "step 2 has 30 points"),
        ("1. A (20 points)\n2. B (50 points)", "3. **Print the count** (30 points)"),
        ("1. (20 points)\n2. (50 points)\n3. (30 points)\n4. (5 points)", "the points of 4 steps"),
    ],
)
def test_the_points_of_a_readme(folder, readme, said):
    write(folder.path, {README: readme})
    found = objections(proofs.readme_has_the_points, folder)
    assert said in found if said else found == ""


@pytest.mark.parametrize(
    ("file", "old", "shipped"),
    [
        (README, "Keep the function's", README),
        (PUBLIC, "Go through text", SCRIPT),
        (PUBLIC, "Each step's points", "checks/public.py"),
        ("mistakes.py", "The count never goes", "checks/answers.json"),
        ("old.txt", "notes", "old.txt"),
    ],
)
def test_a_solution_line_in_the_handout(folder, file, old, shipped):
    write(folder.path, {"old.txt": "notes"})
    folder.edit(PUBLIC, "data=[]", 'data=["old.txt"]')
    leak = "if character.lower() == letter.lower():"
    folder.edit(file, old, f"Try `{leak}`")
    said = objections(proofs.handout_hides_the_solution, folder).splitlines()
    ending = f"holds line {folder.line_of(SCRIPT, leak)} of letters.py: {leak}"
    assert [line for line in said if line.startswith(shipped) and line.endswith(ending)]


def test_a_public_py_that_cannot_work_in_a_handout(folder):
    reading = 'open(__file__.replace("public.py", "README.md")).close()\nPRINTING = ['
    folder.edit(PUBLIC, "PRINTING = [", reading)
    assert "FileNotFoundError" in objections(proofs.handout_checks_work, folder)


def test_checks_that_a_constant_passes(folder):
    folder.edit(PUBLIC, LOWERCASE, 'counts("banana", "a", 3), counts("aaa", "a", 3)')
    folder.edit(PUBLIC, 'session("x", "no", 0)', 'session("a", "aaaa", 4)')
    scores = score_constants(Bench(folder.load(), 5))
    assert scores["a program that always refuses"] == 0
    assert scores["a program that always answers as in case 1 of prints"] == 30
    assert scores["the starter, if count_letter always returns 3,"] == 30
    assert scores["the starter, if count_letter always returns None,"] == 0
    in_script = "the finished script, beyond what its other code earns, if count_letter always"
    assert scores[f"{in_script} returns 4,"] == 30
    assert scores[f"{in_script} returns None,"] == 0


def test_a_constant_helper_is_added_where_students_must_define_it():
    names = {}
    starter = "def given(n):\n    return n\nresult = given(1), theirs(2)\n"
    exec(with_constants(starter, {"given": "'a'", "theirs": "[7]"}), names)
    assert names["result"] == ("a", [7])


@pytest.mark.parametrize(("points", "holds"), [(10, True), (10.5, False)])
def test_a_constant_may_earn_a_tenth(folder, monkeypatch, points, holds):
    monkeypatch.setattr(proofs, "score_constants", lambda _: {"a constant": points})
    assert (objections(proofs.constants_earn_little, folder) == "") == holds


@pytest.mark.parametrize(
    ("edits", "check", "said"),
    [
        ([{"count += 1": "count = count + 1"}], "", "m1 passes every check"),
        ([{"exit(1)": "exit(3)"}], "prints", "m1 does not fail prints, only arguments, length"),
        ([{"exit(1)": "exit(3)"}, {"exit(1)": "exit(1 + 2)"}], "", "m1 and m2 give the same"),
        ([{"count += 1": "count +="}], "", "the author of m1 is not told its message"),
    ],
)
def test_a_known_mistake_that_does_not_work(folder, edits, check, said):
    mistakes = [Mistake(f"m{n}", "err", "No.", one, check) for n, one in enumerate(edits, 1)]
    write(folder.path, {"mistakes.py": f"from week2.model import *\nMISTAKES = {mistakes}"})
    assert said in objections(proofs.mistakes_are_told, folder)


def test_data_reaches_the_finished_script_the_mistakes_and_a_script_handed_in_alone(folder):
    write(folder.path, {"label.txt": "Count:"})
    folder.edit(SCRIPT, '"Count:"', 'open("label.txt").read()')
    assert "mentions label.txt, but" in objections(proofs.finished_script_passes, folder)
    folder.edit(PUBLIC, "data=[]", 'data=["label.txt"]')
    assert objections(proofs.finished_script_passes, folder) == ""
    assert objections(proofs.mistakes_are_told, folder) == ""
    assignment = folder.load()
    assert failed(verdicts("", assignment.source, assignment.problem)) == []


def test_a_constant_helper_is_added_to_a_starter_without_a_statement():
    names = {}
    exec(with_constants("# TODO #1: Write it all.\n", {"theirs": "7"}), names)
    assert names["theirs"](1) == 7
