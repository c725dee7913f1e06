"""Take a grading folder of an earlier version into the store."""

from pathlib import Path

from .database import Store


def upgrade(out: Path, store: Store) -> list[str]:
    return []
