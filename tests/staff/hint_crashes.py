"""Fail any test during which a hint crashed, in this process or in one that it started.

The checker gives its verdict all the same, and writes the traceback to WEEK2_HINT_LOG.
conftest.py imports this before any test, so that every copy of the environment has that name.
"""

import os
import tempfile
import uuid
from pathlib import Path

import pytest

LOG = Path(tempfile.gettempdir(), f"hint-crashes-{uuid.uuid4()}.log")
os.environ["WEEK2_HINT_LOG"] = str(LOG)


@pytest.fixture(autouse=True)
def no_hint_crashes():
    yield
    if LOG.exists():
        crashes = LOG.read_text(encoding="utf-8")
        LOG.unlink()
        pytest.fail(f"A hint crashed:\n{crashes}", pytrace=False)
