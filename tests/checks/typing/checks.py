"""The check50 pack of the assignment that this folder is named after."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from week2.catalog import ASSIGNMENTS
from week2.explain.pack import define_checks

globals().update(define_checks(ASSIGNMENTS[Path(__file__).resolve().parent.name].problem))
