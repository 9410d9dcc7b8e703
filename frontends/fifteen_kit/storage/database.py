"""The SQLite file of records: opening it, and bringing it up to date."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from fifteen_kit.storage.store import NewerVersionError, Row

VERSION = 2
RECORD = "coalesce(series, id)"
"""The record that a row belongs to. The later boards of a relay or marathon name the first."""
COLUMNS = {
    "id": "TEXT PRIMARY KEY",
    "finished_at": "REAL NOT NULL",
    "width": "INTEGER NOT NULL",
    "height": "INTEGER NOT NULL",
    "seconds": "REAL NOT NULL",
    "moves": "INTEGER NOT NULL",
    "assisted": "INTEGER NOT NULL",
    "shortest": "INTEGER",
    "searched": "INTEGER NOT NULL DEFAULT 0",
    "start": "TEXT NOT NULL",
    "goal": "TEXT NOT NULL",
    "played": "TEXT NOT NULL",
    # Version 2 added the rest.
    "mode": "TEXT NOT NULL DEFAULT 'classic'",
    "difficulty": "TEXT NOT NULL DEFAULT 'random'",
    "won": "INTEGER NOT NULL DEFAULT 1",
    "abandoned": "INTEGER NOT NULL DEFAULT 0",
    "series": "TEXT",
    "round": "INTEGER NOT NULL DEFAULT 1",
    "times": "TEXT NOT NULL DEFAULT ''",
}
_INDEXES = {"games_by_record": RECORD, "games_by_date": "finished_at", "games_by_start": "start"}
_WAIT_FOR_OTHERS = 5.0

Values = Sequence[object] | Mapping[str, object]


class CorruptError(sqlite3.DatabaseError):
    """The file's bytes are damaged. Other errors may pass, and must cost no records."""


def select(file: Path, query: str, values: Values) -> list[Row]:
    """Reading changes nothing, and so works on a full disk or in a read-only folder."""
    if not file.is_file():
        return []
    with _connect(file) as database, _connect(":memory:") as copy:
        if is_old := _version(database, file) < VERSION:
            database.backup(copy)
            _migrate(copy)
        cursor = (copy if is_old else database).execute(query, values)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]


def change(file: Path, statements: Sequence[tuple[str, Values]]) -> None:
    """Run them in one transaction with any migration, so that an interruption changes nothing."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with _connect(file) as database:
        database.execute("BEGIN IMMEDIATE")
        _version(database, file)
        _migrate(database)
        for statement, values in statements:
            database.execute(statement, values)
        database.execute("COMMIT")


@contextmanager
def _connect(file: Path | str) -> Iterator[sqlite3.Connection]:
    try:
        database = sqlite3.connect(file, timeout=_WAIT_FOR_OTHERS, isolation_level=None)
        with closing(database):
            database.text_factory = lambda text: text.decode(errors="replace")
            yield database
    except UnicodeDecodeError as error:
        # An error that quotes a garbled schema cannot be decoded.
        raise CorruptError(error) from error
    except sqlite3.Error as error:
        # The low byte is the primary code.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise CorruptError(error) from error
        raise


def _version(database: sqlite3.Connection, file: Path) -> int:
    [(version,)] = database.execute("PRAGMA user_version")
    if version > VERSION:
        raise NewerVersionError(file)
    return int(version)


def _migrate(database: sqlite3.Connection) -> None:
    """Add whatever is missing. This goes by the columns, because a dump loses the version."""
    declared = {name: f"{name} {kind}" for name, kind in COLUMNS.items()}
    database.execute(f"CREATE TABLE IF NOT EXISTS games ({', '.join(declared.values())})")
    present = {column[1] for column in database.execute("PRAGMA table_info(games)")}
    for name in declared:
        if name not in present:
            database.execute(f"ALTER TABLE games ADD COLUMN {declared[name]}")
    for name, key in _INDEXES.items():
        database.execute(f"CREATE INDEX IF NOT EXISTS {name} ON games ({key})")
    database.execute(f"PRAGMA user_version = {VERSION}")
