import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from week2.cases.scrabble_cases import PROBLEM
from week2.pack import define_checks

globals().update(define_checks(PROBLEM))
