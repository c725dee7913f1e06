"""The one SQLite file of a grading folder. It has no WAL, as teachers sync folders."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ...model import CannotCheck, Verdict
from ..records import (
    Basis,
    Choice,
    GivenRoster,
    HandIn,
    PublishedFile,
    PublishedGrade,
    Settings,
    Verb,
)
from ..sheets.tables import to_csv
from .contents import digest
from .encoding import Database

STORE = "week2.sqlite"
VERSION = 1


@dataclass(frozen=True)
class Checked:
    """The verdicts on some files."""

    verdicts: list[Verdict]
    basis: Basis


class Store(Database):
    """Nothing lasts until commit is called."""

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

    # Hand-ins

    def add_download(self, source: str, hand_ins: Sequence[HandIn]) -> dict[int, HandIn]:
        """Keep the hand-ins that are new, and return all by their numbers."""
        numbers = list(map(self.add_hand_in, hand_ins))
        content = digest(repr(sorted(numbers)).encode())
        turn = self.last_turn() + 1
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
        files = self.encode_folder(hand_in.files)
        record = self.dump(self.encode(hand_in) | {"files": files})

        # The paths are left out, since a download may be wrapped in a folder of any name
        contents = [(one["names"], (one["file"] or {}).get("hash")) for one in files]
        person = hand_in.person
        who = f"{person.title}_{person.id}" if person.title else (person.name, person.id)
        facts = [who, person.site, person.email, hand_in.time, contents, hand_in.results]
        identity = digest(self.dump(facts).encode())

        # A site stops calling a hand-in late after an extension, which no older download undoes
        update = "NOTHING" if hand_in.late else "UPDATE SET record = excluded.record"
        insert = "INSERT INTO hand_in VALUES (NULL, ?, ?)"
        self.execute(f"{insert} ON CONFLICT (identity) DO {update}", identity, record)
        return int(self.execute("SELECT number FROM hand_in WHERE identity = ?", identity)[0][0])

    def last_turn(self) -> int:
        return int(self.execute("SELECT coalesce(max(turn), 0) FROM download")[0][0])

    def last_number(self) -> int:
        return int(self.execute("SELECT coalesce(max(number), 0) FROM hand_in")[0][0])

    def hand_ins(self) -> list[HandIn]:
        """Return all that ever came, in the order of arrival."""
        downloads, choices = defaultdict(list), defaultdict(list)
        for download, number in self.execute("SELECT * FROM download_hand_in ORDER BY download"):
            downloads[number].append(download)
        for turn, choice in enumerate(self.choices(), start=1):
            if choice.verb in (Verb.CHOSEN, Verb.ORDERED):
                choices[choice.hand_in].append(replace(choice, turn=turn))
        numbers = self.execute("SELECT number FROM hand_in ORDER BY number")
        records = self.load(HandIn, "SELECT record FROM hand_in ORDER BY number")
        return [
            replace(one, number=number, downloads=tuple(downloads[number]), choices=choices[number])
            for (number,), one in zip(numbers, records, strict=True)
        ]

    def withdrawn(self) -> set[int]:
        """Return the numbers of the hand-ins that the teacher has taken back."""
        last_word = {choice.hand_in: choice.verb for choice in self.choices()}
        return {number for number, verb in last_word.items() if verb == Verb.WITHDRAWN}

    def sources(self, after: int = 0) -> dict[int, str]:
        """Return where each download lay, by its number. The one that was given last is last."""
        query = "SELECT number, source FROM download WHERE turn > ? ORDER BY turn"
        return dict(self.execute(query, after))

    def add_choices(self, numbers: Iterable[int], verb: Verb, problem: str = "") -> None:
        after = self.last_number()
        for number in numbers:
            record = self.dump(Choice(number, verb, after, problem))
            self.execute("INSERT INTO choice VALUES (NULL, ?)", record)

    def choices(self) -> list[Choice]:
        return self.load(Choice, "SELECT record FROM choice ORDER BY number")

    # Verdicts

    def recall(self, problem: str, files: str) -> Checked | None:
        """Return the last verdicts on the files with this digest, if they are firm."""
        query = "SELECT record FROM verdict WHERE problem = ? AND files = ? AND is_firm"
        return next(iter(self.load(Checked, query, problem, files)), None)

    def remember(self, problem: str, files: str, checked: Checked, is_firm: bool) -> None:
        values = problem, files, is_firm, self.dump(checked)
        self.execute("INSERT OR REPLACE INTO verdict VALUES (?, ?, ?, ?)", *values)

    # What was given out

    def published_grades(self, only_finished: bool = False) -> list[PublishedGrade]:
        query = "SELECT record FROM published_grade WHERE is_finished >= ? ORDER BY number"
        return self.load(PublishedGrade, query, only_finished)

    def published_files(self) -> list[PublishedFile]:
        """Return the last run's files. After a kill, a path can have those of two runs."""
        return self.load(PublishedFile, "SELECT record FROM published_file ORDER BY number")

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
        settings = next(iter(self.load(Settings, "SELECT record FROM setting")), None)
        return settings if not settings or settings.rosters else self.with_old_rosters(settings)

    def with_old_rosters(self, settings: Settings) -> Settings:
        """Add what an older store has: one roster, and the names and ids of other sections."""
        old = json.loads(self.execute("SELECT record FROM setting")[0][0])
        if not old.get("roster"):
            return settings
        most = "".join(f"{one.most:g}" for one in self.published_grades()[-1:])
        rosters = []
        for section in old.get("sections", []):
            rows = [[one["name"], one["id"], "", most] for one in section]
            data = to_csv([["name", "id", "score", "max_score"], *rows])
            about = {"path": "section.csv", "size": len(data), "hash": self.put_blob(data)}
            rosters.append(GivenRoster(self.decode_file(about)))
        rosters.append(GivenRoster(self.decode_file(old["roster"]), settings.column))
        return replace(settings, rosters=tuple(rosters), current=len(rosters) - 1)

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
