"""The one SQLite file of a grading folder. It has no WAL, as teachers sync folders."""

import json
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...engine.shared.files import File
from ...model import CannotCheck, Verdict
from ..records import Basis, Choice, HandIn, PublishedFile, PublishedGrade, Settings, Verb
from .contents import digest
from .encoding import Encoder, Record

STORE = "week2.sqlite"
VERSION = 1


@dataclass(frozen=True)
class Checked:
    """The verdicts on some files."""

    verdicts: list[Verdict]
    basis: Basis


class Store:
    """Nothing lasts until commit is called. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.Lock()
        self.encoder = Encoder(self.put_blob, self.get_blob)
        self.connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)

    def begin(self) -> None:
        self.execute("BEGIN")
        [(version,)] = self.execute("PRAGMA user_version")
        if version > VERSION:
            raise CannotCheck(f"a later version of week2 wrote {self.path}; install that")
        if version == 0:
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            for statement in schema.split(";"):
                self.execute(statement)
            self.execute(f"PRAGMA user_version = {VERSION}")

    def commit(self) -> None:
        self.execute("COMMIT")
        self.execute("BEGIN")

    def close(self) -> None:
        """Drop all since the last commit. A run that fails leaves no empty file."""
        self.connection.close()
        if self.path.exists() and self.path.stat().st_size == 0:
            self.path.unlink()

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        """Undo whatever is stored meanwhile."""
        self.execute("SAVEPOINT trial")
        yield
        self.execute("ROLLBACK TO trial")

    def execute(self, statement: str, *values: object) -> list[Any]:
        with self.lock:
            return self.connection.execute(statement, values).fetchall()

    def dump(self, record: object) -> str:
        return json.dumps(self.encoder.encode(record))

    def load(self, kind: type[Record], text: str) -> Record:
        try:
            return self.encoder.decode(kind, json.loads(text))
        except (ValueError, TypeError, KeyError) as error:
            raise sqlite3.DatabaseError(f"a record cannot be read: {error}") from error

    def load_all(self, kind: type[Record], query: str, *values: object) -> list[Record]:
        return [self.load(kind, text) for (text,) in self.execute(query, *values)]

    # Files

    def put_blob(self, data: bytes) -> str:
        key = digest(data)
        self.execute("INSERT OR IGNORE INTO blob VALUES (?, ?)", key, data)
        return key

    def get_blob(self, key: str) -> bytes:
        for (data,) in self.execute("SELECT data FROM blob WHERE hash = ?", key):
            if digest(data) == key:
                return bytes(data)
        raise sqlite3.DatabaseError("a file in it is not as it was stored")

    def keep(self, file: File) -> File:
        """Return file as one that is read from the store, and so takes no memory."""
        return self.encoder.decode_file(self.encoder.encode_file(file))

    # Hand-ins

    def add_download(self, source: str, hand_ins: Sequence[HandIn]) -> dict[int, HandIn]:
        """Keep the hand-ins that are new, and return all by their numbers."""
        numbers = list(map(self.add_hand_in, hand_ins))
        content = digest(repr(sorted(numbers)).encode())
        [(turn,)] = self.execute("SELECT coalesce(max(turn), 0) + 1 FROM download")
        self.execute(
            "INSERT INTO download VALUES (NULL, ?, ?, ?)"
            " ON CONFLICT (source, content) DO UPDATE SET turn = excluded.turn",
            *(source, content, turn),
        )
        [(download,)] = self.execute("SELECT number FROM download WHERE turn = ?", turn)
        for number in numbers:
            self.execute("INSERT OR IGNORE INTO download_hand_in VALUES (?, ?)", download, number)
        return dict(zip(numbers, hand_ins, strict=True))

    def add_hand_in(self, hand_in: HandIn) -> int:
        files = self.encoder.encode_folder(hand_in.files)
        record = self.encoder.encode(replace(hand_in, files={})) | {"files": files}

        # The paths are left out, since a download may be wrapped in a folder of any name
        contents = [(one["names"], (one["file"] or {}).get("hash")) for one in files]
        person = hand_in.person
        who = f"{person.title}_{person.id}" if person.title else (person.name, person.id)
        facts = [who, person.site, person.email, hand_in.time, contents, record["results"]]
        identity = digest(json.dumps(facts).encode())

        # The latest word on the same hand-in counts, as a site can stop calling it late
        self.execute(
            "INSERT INTO hand_in VALUES (NULL, ?, ?)"
            " ON CONFLICT (identity) DO UPDATE SET record = excluded.record",
            *(identity, json.dumps(record)),
        )
        return int(self.execute("SELECT number FROM hand_in WHERE identity = ?", identity)[0][0])

    def last_number(self) -> int:
        return int(self.execute("SELECT coalesce(max(number), 0) FROM hand_in")[0][0])

    def hand_ins(self) -> list[HandIn]:
        """Return all that ever came, in the order of arrival."""
        downloads = defaultdict(list)
        for download, number in self.execute("SELECT * FROM download_hand_in ORDER BY download"):
            downloads[number].append(download)
        return [
            replace(self.load(HandIn, text), number=number, downloads=tuple(downloads[number]))
            for number, text in self.execute("SELECT number, record FROM hand_in ORDER BY number")
        ]

    def sources(self) -> dict[int, str]:
        """Return where each download lay, by its number. The one that was given last is last."""
        return dict(self.execute("SELECT number, source FROM download ORDER BY turn"))

    def add_choices(self, numbers: Iterable[int], verb: Verb) -> None:
        after = self.last_number()
        for number in numbers:
            record = self.dump(Choice(number, verb, after))
            self.execute("INSERT INTO choice VALUES (NULL, ?)", record)

    def choices(self) -> list[Choice]:
        return self.load_all(Choice, "SELECT record FROM choice ORDER BY number")

    # Verdicts

    def recall(self, problem: str, files: str) -> tuple[Checked | None, bool]:
        """Return the last verdicts on the files with this digest, and whether they are firm."""
        query = "SELECT record, is_firm FROM verdict WHERE problem = ? AND files = ?"
        for text, is_firm in self.execute(query, problem, files):
            return self.load(Checked, text), bool(is_firm)
        return None, False

    def remember(self, problem: str, files: str, checked: Checked, is_firm: bool) -> None:
        values = problem, files, is_firm, self.dump(checked)
        self.execute("INSERT OR REPLACE INTO verdict VALUES (?, ?, ?, ?)", *values)

    # What was given out

    def published_grades(self, only_finished: bool = False) -> list[PublishedGrade]:
        query = "SELECT record FROM published_grade WHERE is_finished >= ? ORDER BY number"
        return self.load_all(PublishedGrade, query, only_finished)

    def published_files(self) -> list[PublishedFile]:
        """Return the last run's files. After a kill, a path can have those of two runs."""
        return self.load_all(PublishedFile, "SELECT record FROM published_file ORDER BY number")

    def announce(self, files: Iterable[PublishedFile], grades: Iterable[PublishedGrade]) -> None:
        """Add what is about to be given out to what has been."""
        for file in files:
            self.execute("INSERT INTO published_file VALUES (NULL, ?)", self.dump(file))
        for grade in grades:
            self.execute("INSERT INTO published_grade VALUES (NULL, 0, ?)", self.dump(grade))

    def finish(self, files: Iterable[PublishedFile]) -> None:
        """Note that all that was announced is in place, and forget all files but these."""
        self.execute("DELETE FROM published_file")
        self.announce(files, [])
        newest = "SELECT max(number) FROM published_grade GROUP BY record"
        self.execute(f"DELETE FROM published_grade WHERE number NOT IN ({newest})")
        self.execute("UPDATE published_grade SET is_finished = 1")

    # Settings

    def settings(self) -> Settings | None:
        return next(iter(self.load_all(Settings, "SELECT record FROM setting")), None)

    def save_settings(self, settings: Settings) -> None:
        self.execute("DELETE FROM setting")
        self.execute("INSERT INTO setting VALUES (?)", self.dump(settings))


@contextmanager
def open_store(out: Path) -> Iterator[Store]:
    """Yield the store of a folder, which is made if there is none."""
    try:
        store = Store(out / STORE)
        try:
            store.begin()
            yield store
        finally:
            store.close()
    except sqlite3.Error as error:
        if type(error) is sqlite3.DatabaseError:  # Its subclasses are for all other trouble
            raise CannotCheck(
                f"{out / STORE} is damaged ({error}). Put back a copy of it, or grade the"
                " downloads into another --out and copy decisions.csv there"
            ) from error
        is_full = getattr(error, "sqlite_errorname", "") == "SQLITE_FULL"
        cause = "its disk is full" if is_full else error
        raise CannotCheck(
            f"cannot use {out / STORE}: {cause}. Any earlier results stand"
        ) from error
