"""Packs in the styles that courses use, each with students' work and the verdicts it is due."""

PROMPTS = {
    ".cs50.yml": 'check50:\n  files:\n    - !exclude "*"\n    - !require double.py\n',
    "__init__.py": '''
import check50

@check50.check()
def exists():
    """double.py exists"""
    check50.exists("double.py")

@check50.check(exists)
def doubles():
    """doubles 21"""
    check50.run("python3 double.py").stdin("21").stdout(r"\\b42\\b", "42").exit(0)

@check50.check(doubles)
def negative():
    """doubles -4"""
    check50.run("python3 double.py").stdin("-4").stdout(r"-8\\b", "-8").exit(0)

@check50.check(exists)
def exits_cleanly():
    check50.run("python3 double.py").stdin("0").exit(0)
''',
}
DOUBLE = 'print(2 * int(input("Number: ")))\n'
PROMPTS_WORK = {
    "ada": ({"double.py": DOUBLE, "notes.txt": "mine"}, [True, True, True, True]),
    "bob": ({"double.py": DOUBLE.replace("2 *", "3 *")}, [True, False, None, True]),
    "cyd": ({"double.py": "print(abs(2 * int(input('n: '))))"}, [True, True, False, True]),
}

FILES = {
    ".cs50.yaml": 'check50:\n  files:\n    - !exclude "*"\n    - !include "*.sh"\n',
    "names.txt": "cyd\nada\n",
    "sorted.txt": "ada\ncyd\n",
    "__init__.py": '''
import check50

@check50.check()
def exists():
    """order.sh exists"""
    check50.exists("order.sh")
    check50.include("names.txt", "sorted.txt")

@check50.check(exists)
def sorts():
    """writes the names in order"""
    check50.run("bash order.sh names.txt out.txt").exit(0)
    wanted, got = open("sorted.txt").read(), open("out.txt").read()
    if wanted != got:
        raise check50.Mismatch(wanted, got, help="see the manual of sort")
''',
}
FILES_WORK = {
    "ada": ({"order.sh": 'sort "$1" > "$2"\n'}, [True, True]),
    "bob": ({"order.sh": 'cp "$1" "$2"\n'}, [True, False]),
    "cyd": ({"order.sh": "true\n"}, [True, None]),  # The check crashes, as there is no out.txt
    "dee": ({"other.sh": "true\n"}, [False, None]),
}

PYTEST = {
    ".cs50.yml": """check50:
  dependencies: [pytest]
  files:
    - !exclude "*"
    - !require tally.py
    - !require test_tally.py
""",
    "test_staff.py": """
from tally import Tally

def test_adds():
    tally = Tally()
    tally.add(2)
    tally.add(3)
    assert tally.total == 5
""",
    "__init__.py": '''
import check50

@check50.check()
def adds():
    """Tally adds up"""
    check50.include("test_staff.py")
    check50.run("pytest test_staff.py -k test_adds").exit(0, timeout=30)

@check50.check()
def own_tests():
    """the student's own tests pass"""
    check50.run("python3 -m pytest test_tally.py").exit(0, timeout=30)
''',
}
TALLY = "class Tally:\n    total = 0\n\n    def add(self, n):\n        self.total += n\n"
OWN_TEST = "from tally import Tally\n\ndef test_starts_empty():\n    assert Tally().total == 0\n"
PYTEST_WORK = {
    "ada": ({"tally.py": TALLY, "test_tally.py": OWN_TEST}, [True, True]),
    "bob": ({"tally.py": TALLY.replace("+=", "="), "test_tally.py": OWN_TEST}, [False, True]),
}

YAML = {
    ".cs50.yml": """check50:
  checks:
    greets:
      - run: python3 greet.py
        stdout: hello
        exit: 0
    refuses:
      - run: python3 greet.py extra
        exit: 1
"""
}
GREET = "import sys\nprint('hello')\nsys.exit(len(sys.argv) > 1)\n"
YAML_WORK = {
    "ada": ({"greet.py": GREET}, [True, True]),
    "bob": ({"greet.py": "print('hello')"}, [True, False]),
}

STYLES = {
    "prompts": (PROMPTS, PROMPTS_WORK),
    "files": (FILES, FILES_WORK),
    "pytest": (PYTEST, PYTEST_WORK),
    "yaml": (YAML, YAML_WORK),
}
