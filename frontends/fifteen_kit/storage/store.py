"""What a place for stored data must offer, and such a place in memory."""

import logging
import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Any
from uuid import uuid4

from msgspec import Meta

from fifteen_core import FifteenError
from fifteen_kit.formats.writing import plain

Notify = Callable[[str], None]
"""Takes a sentence that the player should see, such as that a game could not be saved."""
log_notice: Notify = logging.getLogger("fifteen").warning
"""Where notices go unless a program asks for them. By default, logging prints them."""

Seconds = Annotated[float, Meta(ge=0, lt=2**34)]
"""A stored date or duration that some clock could have shown."""
Row = Mapping[str, Any]
"""One board of a record, with the fields of `records.RecordedBoard`."""


class StorageError(FifteenError):
    """Games cannot be read or stored."""


class NewerVersionError(StorageError):
    def __init__(self, file: object) -> None:
        super().__init__(f"{file} is from a newer version of Fifteen; upgrade to use it")


class Store(ABC):
    """Holds named documents, locks, and the rows of the records, and knows nothing of their sense.

    A document's name is like a path: `settings.json`, or `saves/ID.json`. Any method may raise
    `StorageError`. Background work reads and updates rows, so those methods may be called from
    another thread.
    """

    def __init__(self) -> None:
        self._notices: deque[str] = deque()
        self._noted: set[str] = set()

    def note(self, notice: str) -> None:
        """Keep a notice for `deliver`, unless the same one was given before."""
        if notice not in self._noted:
            self._noted.add(notice)
            # A notice may name a file whose name is not valid Unicode, which no screen could show.
            self._notices.append(plain(notice))

    def deliver(self, notify: Notify) -> None:
        """Pass on the notices so far. They wait for this, to arrive on the right thread."""
        while self._notices:
            notify(self._notices.popleft())

    def set_aside(self, name: str) -> None:
        """Keep a damaged document under another name, so that nothing overwrites it."""
        aside = f"{name}.damaged-{date.today():%Y%m%d}-{uuid4().hex[:6]}"
        self.rename(name, aside)
        self.note(f"{name} was damaged, and is set aside as {self.locate(aside)}")

    @contextmanager
    def holding(self, lock: str) -> Iterator[None]:
        """Hold a lock that others take only for a moment."""
        if not self.lock(lock, patience=5):
            raise StorageError(f"another program holds {self.locate(lock)}")
        try:
            yield
        finally:
            self.unlock(lock)

    def locate(self, name: str) -> str:
        """Where a person would look for this document."""
        return name

    def count_rows(self, before: float) -> int:
        return sum(row["finished_at"] < before for row in self.rows())

    def has_board(self, start: str, goal: str) -> bool:
        return any((row["start"], row["goal"]) == (start, goal) for row in self.rows())

    @abstractmethod
    def names(self, folder: str) -> list[str]:
        """The whole names of the documents in a folder."""

    @abstractmethod
    def read(self, name: str) -> bytes | None: ...

    @abstractmethod
    def write(self, name: str, content: bytes) -> None:
        """Replace the content in one step, so that a failure leaves what was there."""

    @abstractmethod
    def append(self, name: str, content: bytes) -> None:
        """Add to a document that exists."""

    @abstractmethod
    def rename(self, name: str, new_name: str) -> None: ...

    @abstractmethod
    def remove(self, name: str) -> None:
        """Remove the document if it is there."""

    @abstractmethod
    def lock(self, name: str, patience: float = 0) -> bool:
        """Take a lock, until `unlock` or the end of the program. False if anyone holds it."""

    @abstractmethod
    def unlock(self, name: str) -> None: ...

    @abstractmethod
    def locks(self, folder: str) -> set[str]:
        """The locks in a folder that anyone holds."""

    @abstractmethod
    def rows(self, *, since: float = -math.inf, moves: bool = False) -> list[Row]:
        """The rows of every record that has one finished since then.

        Without `moves`, the long fields `played` and `times` may be left out.
        """

    @abstractmethod
    def rows_of(self, record: str) -> list[Row]: ...

    @abstractmethod
    def replace_rows(self, records: Mapping[str, Sequence[Row]]) -> None:
        """Replace all rows of these records in one step. A record with none is deleted."""

    @abstractmethod
    def update_row(self, id: str, changes: Row) -> None: ...


class MemoryStore(Store):
    """Lasts as long as the object. Sessions that share one behave as two windows do."""

    def __init__(self) -> None:
        super().__init__()
        self._documents: dict[str, bytearray] = {}
        self._locks: set[str] = set()
        self._records: dict[str, list[dict[str, Any]]] = {}

    def names(self, folder: str) -> list[str]:
        return [name for name in self._documents if name.startswith(f"{folder}/")]

    def read(self, name: str) -> bytes | None:
        return bytes(self._documents[name]) if name in self._documents else None

    def write(self, name: str, content: bytes) -> None:
        self._documents[name] = bytearray(content)

    def append(self, name: str, content: bytes) -> None:
        self._documents[name] += content

    def rename(self, name: str, new_name: str) -> None:
        self._documents[new_name] = self._documents.pop(name)

    def remove(self, name: str) -> None:
        self._documents.pop(name, None)

    def lock(self, name: str, patience: float = 0) -> bool:
        was_free = name not in self._locks
        self._locks.add(name)
        return was_free

    def unlock(self, name: str) -> None:
        self._locks.discard(name)

    def locks(self, folder: str) -> set[str]:
        return {name for name in self._locks if name.startswith(f"{folder}/")}

    def rows(self, *, since: float = -math.inf, moves: bool = False) -> list[Row]:
        records = list(self._records.values())
        return [row for rows in records if rows[-1]["finished_at"] >= since for row in rows]

    def rows_of(self, record: str) -> list[Row]:
        return list(self._records.get(record, ()))

    def replace_rows(self, records: Mapping[str, Sequence[Row]]) -> None:
        for record, rows in records.items():
            self._records.pop(record, None)
            if rows:
                self._records[record] = list(map(dict, rows))

    def update_row(self, id: str, changes: Row) -> None:
        for rows in list(self._records.values()):
            for row in rows:
                if row["id"] == id:
                    row.update(changes)
