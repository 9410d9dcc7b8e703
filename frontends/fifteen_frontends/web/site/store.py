"""The store of an exported site."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from fifteen_kit import MemoryStore, Row, StorageError

_RECORDS = "records/"
_MOST_APPENDED = 8000


class BrowserStore(MemoryStore):
    """A copy in memory of the browser's database, since a session cannot wait for that.

    The database has an entry for each document and each record. Between the session's turns,
    `page/site/store-worker.js` brings in the other tabs' changes, and writes this one's.
    """

    def __init__(self) -> None:
        super().__init__()
        self._changed: set[str] = set()
        self._locked_elsewhere: set[str] = set()
        self._room: dict[str, int] = {}
        """How many bytes may still be appended to each document that this tab wrote last."""

    def learn(self, key: str, array: Any = None) -> None:
        """Take in an entry of the database, as a typed array, or that it is gone."""
        content = None if array is None else array.to_bytes()
        self._room.pop(key, None)
        if key.startswith(_RECORDS):
            rows = msgspec.json.decode(content) if content else []
            super().replace_rows({key.removeprefix(_RECORDS): rows})
        elif content is None:
            super().remove(key)
        else:
            super().write(key, content)

    def learn_locks(self, *names: str) -> None:
        self._locked_elsewhere = set(names)

    def take_changes(self) -> list[tuple[str, bytes | None]]:
        keys, self._changed = self._changed, set()
        return [(key, self._entry(key)) for key in keys]

    def own_locks(self) -> list[str]:
        """Those that outlast a turn, which are the locks of open games."""
        return list(super().locks("saves"))

    def write(self, name: str, content: bytes) -> None:
        super().write(name, content)
        self._changed.add(name)
        self._room[name] = _MOST_APPENDED

    def append(self, name: str, content: bytes) -> None:
        """An entry is written whole, so it must stay small. A refusal has it written afresh."""
        self._room[name] = self._room.get(name, 0) - len(content)
        if self._room[name] < 0:
            raise StorageError(f"no more can be added to {name}")
        super().append(name, content)
        self._changed.add(name)

    def rename(self, name: str, new_name: str) -> None:
        super().rename(name, new_name)
        self._changed |= {name, new_name}

    def remove(self, name: str) -> None:
        super().remove(name)
        self._changed.add(name)
        self._room.pop(name, None)

    def lock(self, name: str, patience: float = 0) -> bool:
        return name not in self._locked_elsewhere and super().lock(name)

    def locks(self, folder: str) -> set[str]:
        others = {name for name in self._locked_elsewhere if name.startswith(f"{folder}/")}
        return super().locks(folder) | others

    def replace_rows(self, records: Mapping[str, Sequence[Row]]) -> None:
        super().replace_rows(records)
        self._changed.update(_RECORDS + record for record in records)

    def update_row(self, id: str, changes: Row) -> None:
        super().update_row(id, changes)
        self._changed |= {
            _RECORDS + (row["series"] or id) for row in self.rows() if row["id"] == id
        }

    def _entry(self, key: str) -> bytes | None:
        if not key.startswith(_RECORDS):
            return self.read(key)
        rows = self.rows_of(key.removeprefix(_RECORDS))
        return msgspec.json.encode(rows) if rows else None
