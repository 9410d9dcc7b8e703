"""The save of a game that this window has open, and what has yet to be written of it."""

import zlib
from contextlib import suppress

from fifteen_core import Puzzle
from fifteen_kit.storage import records
from fifteen_kit.storage.save_format import SavedGame
from fifteen_kit.storage.saves import Saves
from fifteen_kit.storage.store import StorageError, Store


class OpenSave:
    """A win goes to the game's save first and then to the records, under the same id.

    So a kill in between, or records that cannot be used, only put it off until `Saves.record_wins`.
    What cannot be written at all, as on a full disk, stays here until a later `flush` succeeds.
    """

    def __init__(self, store: Store, id: str, *, is_locked: bool = False) -> None:
        self.id, self._store, self._saves, self._is_locked = id, store, Saves(store), is_locked
        self.unsaved: SavedGame | None = None
        self.unrecorded: SavedGame | None = None
        """A win, a finished drill, or how the game stood when it was abandoned."""
        self.is_done = False
        """Whether nothing more will come, once all is written."""
        self._written: SavedGame | None = None
        self._board_lock = ""

    def claim(self, ours: SavedGame) -> bool:
        """Lock the game. False if another window has it, or has played on from this state of it."""
        with suppress(StorageError):
            self._is_locked = self._saves.lock(self.id)
            if not self._is_locked or self._has_gone_on(ours):
                self.close()
                return False
        return True

    def lock_board(self, puzzle: Puzzle) -> bool:
        """False if another open game has locked this board. That shows even on a full disk."""
        name = f"board-{zlib.crc32(f'{puzzle.start} {puzzle.goal}'.encode())}"
        with suppress(StorageError):
            if not self._saves.lock(name):
                return False
            self._board_lock = name
        return True

    def leave(self, saved: SavedGame, *, as_practice: bool = False) -> None:
        """A fair attempt is recorded as abandoned, and may be made practice for its resuming."""
        self.unsaved = saved
        if saved.is_fair_attempt:
            self.unsaved, self.unrecorded = saved._replace(assisted=as_practice), saved
        self._written, self.is_done = None, True

    def drop(self) -> None:
        """Forget a game that never began."""
        self.unsaved, self.is_done = None, True
        with suppress(StorageError):
            self._saves.discard(self.id)

    def flush(self) -> None:
        """Raises `StorageError` if anything is left unwritten."""
        try:
            self._save()
        except StorageError:
            # The records may have room where the save has none, and a recorded win needs no save.
            self._record()
            if self.unsaved:
                raise
        else:
            self._record()

    def close(self) -> None:
        if self._board_lock:
            self._saves.unlock(self._board_lock)
        if self._is_locked:
            self._is_locked = False
            self._saves.unlock(self.id)
            with suppress(StorageError):
                self._saves.drop_oldest()

    def _has_gone_on(self, ours: SavedGame) -> bool:
        if stored := self._saves.load(self.id):
            return (stored.entries, stored.assisted) != (ours.entries, ours.assisted)
        # No other window can know the id of a new game, unless it is that of the deal.
        may_be_known = ours.entries or self.id == ours.puzzle.deal_id
        return bool(may_be_known) and any(row["won"] for row in self._store.rows_of(self.id))

    def _save(self) -> None:
        if self.unsaved:
            self._is_locked = self._is_locked or self._saves.lock(self.id)
            # If this write fails midway, the next one starts afresh.
            written, self._written = self._written, None
            self._saves.write(self.unsaved, written)
            self._written, self.unsaved = self.unsaved, None

    def _record(self) -> None:
        if ended := self.unrecorded:
            if not ended.round.lesson:
                records.add(self._store, ended)
            if ended.won or ended.round.lesson:
                self._saves.discard(self.id)
                self.unsaved, self.is_done = None, True
            self.unrecorded = None
