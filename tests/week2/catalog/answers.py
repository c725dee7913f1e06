"""Keep the known mistakes' answers in an assignment's folder, as they are slow to work out."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

ANSWERS_FILE = "week2-answers.json"

Answers = dict[str, dict[str, str]]  # By the id of the mistake, then by the key of the case


def fingerprint(parts: Iterable[bytes]) -> str:
    """Return a name for parts that any change alters, except one of line endings."""
    digests = [hashlib.sha256(part.replace(b"\r\n", b"\n")).digest() for part in parts]
    return hashlib.sha256(b"".join(digests)).hexdigest()


def to_text(answers: Answers, sources: list[bytes]) -> str:
    """Return the file for answers. Its fingerprint covers them too, so that damage shows."""
    keys = sorted({key for row in answers.values() for key in row})
    rows = {name: ",".join(row.get(key, "?") for key in keys) for name, row in answers.items()}
    table = {"cases": ",".join(keys), "mistakes": rows}
    mark = fingerprint([*sources, json.dumps(table, sort_keys=True).encode()])
    return json.dumps({"fingerprint": mark, **table}, indent=1, sort_keys=True) + "\n"


def read_answers(path: Path, sources: list[bytes]) -> Answers:
    """Return the answers in path, or none unless it is whole and was made from sources."""
    try:
        kept = json.loads(path.read_bytes())
        keys = kept["cases"].split(",")
        answers = {
            name: {key: one for key, one in zip(keys, row.split(","), strict=True) if one != "?"}
            for name, row in kept["mistakes"].items()
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}
    return answers if json.loads(to_text(answers, sources)) == kept else {}
