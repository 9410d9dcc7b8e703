"""The store in the user's data folder, which several programs can use at once."""

import math
import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from fifteen_kit.storage import database
from fifteen_kit.storage.database import COLUMNS, RECORD, Values
from fifteen_kit.storage.files import write_whole
from fifteen_kit.storage.store import Row, StorageError, Store

if TYPE_CHECKING:
    from filelock import BaseFileLock

_DATABASE = "records.sqlite3"
_ALL = ", ".join(COLUMNS)
_WITHOUT_MOVES = ", ".join(name for name in COLUMNS if name not in ("played", "times"))
_Result = TypeVar("_Result")


def data_folder() -> Path:
    from platformdirs import user_data_path

    chosen = os.environ.get("FIFTEEN_DATA_DIR")
    return Path(chosen).expanduser() if chosen else user_data_path("fifteen", appauthor=False)


class FileStore(Store):
    """A file for each document and lock, and SQLite for the rows. Reading makes no file."""

    def __init__(self, folder: str | Path | None = None) -> None:
        super().__init__()
        self.folder = Path(folder or data_folder())
        self._held: dict[str, BaseFileLock] = {}

    def locate(self, name: str) -> str:
        return str(self.folder / name)

    def names(self, folder: str) -> list[str]:
        with suppress(OSError):
            return [f"{folder}/{path.name}" for path in (self.folder / folder).iterdir()]
        return []

    def read(self, name: str) -> bytes | None:
        with self._using(name) as path, suppress(FileNotFoundError, NotADirectoryError):
            return path.read_bytes()
        return None

    def write(self, name: str, content: bytes) -> None:
        with self._using(name) as path:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)

    def append(self, name: str, content: bytes) -> None:
        with self._using(name) as path, path.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            file.write(content)

    def rename(self, name: str, new_name: str) -> None:
        with self._using(name) as path:
            path.rename(self.folder / new_name)

    def remove(self, name: str) -> None:
        with self._using(name) as path:
            path.unlink(missing_ok=True)

    def lock(self, name: str, patience: float = 0) -> bool:
        from filelock import FileLock, Timeout

        with self._using(name) as path, suppress(Timeout):
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(path, timeout=patience, thread_local=False)
            lock.acquire()
            self._held[name] = lock
            return True
        return False

    def unlock(self, name: str) -> None:
        self._held.pop(name).release()
        # Each saved game has a lock of its own, whose files would otherwise pile up.
        if "/" in name:
            with suppress(OSError):
                (self.folder / name).unlink()

    def locks(self, folder: str) -> set[str]:
        held = set()
        for name in self.names(folder):
            with suppress(StorageError):
                if name.endswith(".lock") and not self.lock(name):
                    held.add(name)
                elif name.endswith(".lock"):
                    self.unlock(name)
        return held

    def rows(self, *, since: float = -math.inf, moves: bool = False) -> list[Row]:
        query = f"SELECT {_ALL if moves else _WITHOUT_MOVES} FROM games"
        if since == -math.inf:
            return self._select(query)
        recent = f"SELECT {RECORD} FROM games WHERE finished_at >= ?"
        return self._select(f"{query} WHERE {RECORD} IN ({recent})", [since])

    def rows_of(self, record: str) -> list[Row]:
        return self._select(f"SELECT {_ALL} FROM games WHERE {RECORD} = ?", [record])

    def replace_rows(self, records: Mapping[str, Sequence[Row]]) -> None:
        insert = f"INSERT INTO games ({_ALL}) VALUES (:{', :'.join(COLUMNS)})"
        delete = f"DELETE FROM games WHERE {RECORD} = ?"
        inserts = ((insert, row) for rows in records.values() for row in rows)
        self._change(*((delete, [record]) for record in records), *inserts)

    def update_row(self, id: str, changes: Row) -> None:
        settings = ", ".join(f"{name} = :{name}" for name in COLUMNS if name in changes)
        self._change((f"UPDATE games SET {settings} WHERE id = :id", {**changes, "id": id}))

    def count_rows(self, before: float) -> int:
        query = "SELECT count(*) AS count FROM games WHERE finished_at < ?"
        return sum(row["count"] for row in self._select(query, [before]))

    def has_board(self, start: str, goal: str) -> bool:
        query = "SELECT id FROM games WHERE start = ? AND goal = ? LIMIT 1"
        return bool(self._select(query, [start, goal]))

    def _select(self, query: str, values: Values = ()) -> list[Row]:
        return self._on_database(lambda file: database.select(file, query, values))

    def _change(self, *statements: tuple[str, Values]) -> None:
        self._on_database(lambda file: database.change(file, statements))

    def _on_database(self, use: Callable[[Path], _Result]) -> _Result:
        with self._using(_DATABASE) as file:
            with suppress(database.CorruptError):
                return use(file)
            # Look again under a lock, or two windows could each set the other's new file aside.
            with self.holding("records.lock"):
                with suppress(database.CorruptError):
                    return use(file)
                self.set_aside(_DATABASE)
                return use(file)

    @contextmanager
    def _using(self, name: str) -> Iterator[Path]:
        try:
            yield self.folder / name
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            raise StorageError(f"cannot use {self.locate(name)}: {reason}") from error
