"""The unfinished games: a document for each, locked by the window that has it open."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

import msgspec

from fifteen_core import FifteenError, Puzzle, Size
from fifteen_kit.storage import records, save_format
from fifteen_kit.storage.kinds import GameKind
from fifteen_kit.storage.rounds import write_puzzle
from fifteen_kit.storage.save_format import Document, SavedGame
from fifteen_kit.storage.store import Notify, StorageError, Store

MOST_SAVES = 100
_FOLDER = "saves"
DAMAGE = msgspec.ValidationError, FifteenError, ValueError, RecursionError
# Whoever lists the saves tries each lock for an instant.
_LOCK_PATIENCE = 0.1


@dataclass(frozen=True)
class UnfinishedGame:
    """A game that can be resumed."""

    id: str
    saved_at: float
    settings: GameKind
    moves: int
    """On all its boards so far."""
    seconds: float
    round: int = 1
    lesson: str | None = None

    @property
    def size(self) -> Size:
        return self.settings.size


class Saves:
    def __init__(self, store: Store) -> None:
        self._store = store

    def lock(self, id: str) -> bool:
        return self._store.lock(_name(id, "lock"), _LOCK_PATIENCE)

    def unlock(self, id: str) -> None:
        self._store.unlock(_name(id, "lock"))

    def in_play(self) -> set[str]:
        """The ids of the games that some window has open."""
        return {PurePosixPath(name).stem for name in self._store.locks(_FOLDER)}

    def write(self, saved: SavedGame, before: SavedGame | None = None) -> None:
        """Given what was last written, a move costs the same however long the game is."""
        if before and before.round is saved.round:
            with suppress(StorageError):
                return self._store.append(_name(saved.id), save_format.write_change(before, saved))
        return self._store.write(_name(saved.id), save_format.write(saved))

    def discard(self, id: str) -> None:
        self._store.remove(_name(id))

    def load(self, id: str) -> SavedGame | None:
        """None if there is no such game, or if it is damaged or too new, which is noted."""
        with self._reading(id):
            if document := self._read(id):
                return document.replay(id)
        return None

    def take(self, id: str) -> SavedGame:
        """Lock a game and load it. Raises `StorageError` if that cannot be done."""
        if id in self._ids() and self.lock(id):
            saved = self.load(id)
            if saved and saved.id == id and not saved.won:
                return saved
            try:
                # A later board of a series of version 2 moves to the file of its series.
                if saved and not saved.won:
                    self._store.rename(_name(id), _name(saved.id))
                    return self.take(saved.id)
            finally:
                self.unlock(id)
        raise StorageError("that game is open in another window, or is gone")

    def unfinished(self) -> list[UnfinishedGame]:
        """The games with moves that no window has open, latest first."""
        games = []
        for id, save in self._documents(closed=True).items():
            with self._reading(id):
                if not save.won and (save.history or save.round > 1):
                    figures = save.count_moves(), round(save.seconds, 3), save.round, save.lesson
                    games.append(UnfinishedGame(id, save.saved_at, save.kind, *figures))
        return games

    def begun(self) -> list[SavedGame]:
        """Every game with moves, the open ones included."""
        ids = [id for id, save in self._documents().items() if save.has_begun]
        return [saved for id in ids if (saved := self.load(id))]

    def adopt(self, saved: SavedGame, note: Notify) -> bool:
        """Keep a game from elsewhere, unless it has been played at least as far here."""
        own = self.load(saved.id)
        # A save that is there and cannot be loaded is from a newer version.
        if _progress(own) >= _progress(saved) if own else saved.id in self._ids():
            return False
        if not self.lock(saved.id):
            note("an unfinished game stays as it is here, because a window has it open")
            return False
        try:
            self.write(saved)
        finally:
            self.unlock(saved.id)
        return True

    def discard_closed(self, ids: set[str]) -> None:
        for id in (ids & self._ids()) - self.in_play():
            self.discard(id)

    def tries_at(self, puzzle: Puzzle) -> list[str]:
        """The ids of the games that have begun on this puzzle, the open ones included."""
        wanted = write_puzzle(puzzle)
        saves = self._documents().items()
        return [id for id, save in saves if (save.start, save.goal) == wanted and save.has_begun]

    def record_wins(self) -> None:
        """Record the wins that a kill, or records that could not be written, have put off."""
        for id, save in self._documents(closed=True).items():
            if save.won and (saved := self.load(id)):
                records.add(self._store, saved)
                self.discard(id)

    def drop_oldest(self) -> None:
        """Games that have not begun are counted apart, so that they push out none that has."""
        if len(self._ids()) > MOST_SAVES:
            saves = {id: save for id, save in self._documents(closed=True).items() if not save.won}
            for has_begun in (True, False):
                ids = [id for id, save in saves.items() if save.has_begun == has_begun]
                for id in ids[MOST_SAVES:]:
                    self.discard(id)

    def recover(self) -> None:
        """Take back sound saves that version 1, which cannot read lines of changes, set aside."""
        for aside in self._store.names(_FOLDER):
            name, is_aside, _ = aside.partition(".damaged-")
            with suppress(*DAMAGE):
                if is_aside and self._store.read(name) is None:
                    save_format.read(self._store.read(aside) or b"", name).replay("")
                    self._store.rename(aside, name)

    def _ids(self) -> set[str]:
        paths = map(PurePosixPath, self._store.names(_FOLDER))
        return {path.stem for path in paths if path.suffix == ".json"}

    def _documents(self, *, closed: bool = False) -> dict[str, Document]:
        """Latest first, and on request only those that no window has open."""
        found = {}
        for id in sorted(self._ids() - (self.in_play() if closed else set())):
            with self._reading(id):
                if document := self._read(id):
                    if document.won is None:
                        document.won = document.replay(id).won
                    found[id] = document
        return dict(sorted(found.items(), key=lambda each: each[1].saved_at, reverse=True))

    def _read(self, id: str) -> Document | None:
        if (content := self._store.read(_name(id))) is None:
            return None
        document = save_format.read(content, self._store.locate(_name(id)))
        if document.series and (found := records.find(self._store, document.series)):
            earlier = (board for board in found.boards if board.round < document.round)
            document.add_earlier(board.as_played() for board in earlier)
        return document

    @contextmanager
    def _reading(self, id: str) -> Iterator[None]:
        """Trouble with one save costs no other."""
        try:
            yield
        except StorageError as error:
            self._store.note(f"a saved game is skipped: {error}")
        except DAMAGE:
            with suppress(StorageError):
                self._store.set_aside(_name(id))


def _progress(saved: SavedGame) -> tuple[int, int]:
    return saved.round.number, len(saved.entries)


def _name(id: str, suffix: str = "json") -> str:
    return f"{_FOLDER}/{id}.{suffix}"
