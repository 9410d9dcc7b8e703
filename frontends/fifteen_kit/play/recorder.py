"""Listens to a game: saves it after every change, and records its win or that it was left."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from fifteen_core import Game, Puzzle
from fifteen_kit.play.tutor.lessons import drill_of
from fifteen_kit.storage.kinds import Mode
from fifteen_kit.storage.open_save import OpenSave
from fifteen_kit.storage.rounds import new_id, write_puzzle
from fifteen_kit.storage.save_format import SavedGame
from fifteen_kit.storage.saves import Saves
from fifteen_kit.storage.store import Notify, StorageError, Store, log_notice


class Recorder:
    """Keeps every game that is played on this `Game`, until `close`."""

    def __init__(self, game: Game, store: Store, notify: Notify = log_notice) -> None:
        self.game, self.store, self.notify = game, store, notify
        self.saves = Saves(store)
        self.save_unplayed = False
        """Whether a game is saved before its first move, for a player who may move elsewhere."""
        self.revision = 0
        """Goes up whenever this recorder changes the records."""
        self._last = SavedGame.of(game)
        """How the game in play stood at its latest change."""
        self._is_over, self._has_warned = self._last.won, False
        self._open: dict[str, OpenSave] = {}
        """By id: the game in play once it is saved, and earlier ones that are not yet written."""
        self.saves.recover()
        with suppress(StorageError):
            self.saves.record_wins()
        self._outer, game.recorder = game.recorder, self
        self._unsubscribe = game.subscribe(self.save)

    def __enter__(self) -> Self:
        self.save(self.game)
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.put_away()
        self._unsubscribe()
        self.game.recorder = self._outer

    def save(self, game: Game) -> None:
        before, saved, drill = self._last, SavedGame.of(game), drill_of(game)
        if before.id != saved.id:
            self._give_up(before)
            # A game that begins at its goal was not won here.
            before, self._is_over = saved, saved.won
        self._last, was_over = saved, self._is_over
        self._is_over = saved.won or bool(drill and drill.done)
        if (saved.has_begun or self.save_unplayed) and not (was_over and self._is_over):
            with ExitStack() as locks:
                saved = self._last = self._claim(before, saved, locks)
                save = self._open[saved.id]
                save.unsaved = saved
                if self._is_over:
                    save.unrecorded = saved
                elif saved.assisted and before.is_fair_attempt and before.id == saved.id:
                    save.unrecorded = before
                self._flush(save)
            if saved.assisted and game.fair:
                game.mark_assisted()
        self.store.deliver(self.notify)

    def retry(self) -> None:
        """Write whatever could not be written before."""
        for save in list(self._open.values()):
            self._flush(save)
        self.store.deliver(self.notify)

    def put_away(self) -> None:
        """Save the game as one line and let other windows resume it. A move here takes it back."""
        if self._last.id in self._open and not self._is_over:
            # The clock has run on since the last move.
            self._last = SavedGame.of(self.game)
            self._open[self._last.id].leave(self._last)
        self.retry()
        while self._open:
            self._open.popitem()[1].close()

    def resume(self, id: str) -> None:
        """Take up a saved game. Raises `StorageError` if it is gone, or open elsewhere."""
        saved, options = self.saves.take(id), self.game.options
        save = self._open[saved.id] = OpenSave(self.store, saved.id, is_locked=True)
        if saved.picture and not options.get("picture"):
            if Path(saved.picture).is_file():
                options["picture"] = Path(saved.picture)
            else:
                self.store.note(f"this game's picture, {saved.picture}, is gone")
        saved.restore(self.game)
        if saved.is_fair_attempt:
            # The board is in sight again, so the clock runs. The game is no longer abandoned.
            self.game.set_elapsed(saved.seconds)
            with suppress(StorageError):
                if not save.unsaved and self.store.rows_of(saved.id):
                    self.delete_record(saved.id)

    def delete_record(self, id: str) -> None:
        self.store.replace_rows({id: []})
        self.revision += 1

    def was_tried(self, puzzle: Puzzle) -> bool:
        """Whether any game, here or in another window, has begun on this puzzle."""
        with suppress(StorageError):
            # A win is recorded before its save goes, so in this order it cannot slip between.
            return bool(self.saves.tries_at(puzzle)) or self.store.has_board(*write_puzzle(puzzle))
        return False

    def _claim(self, before: SavedGame, saved: SavedGame, locks: ExitStack) -> SavedGame:
        """Open the game's save. Only the first try at a board counts, so it may become practice."""
        if saved.id not in self._open:
            save = OpenSave(self.store, saved.id)
            if not save.claim(before):
                # Another window has played this very game, so this one goes on with a copy.
                self.game.details = copy = replace(saved.round, id=new_id())
                saved = saved._replace(round=copy, assisted=True)
                save = OpenSave(self.store, copy.id)
            self._open[saved.id] = save
        if saved.round.kind.mode is Mode.DAILY and saved.has_begun and not before.has_begun:
            # This lock lasts until the save is written, so one of two windows sees the other's.
            with suppress(StorageError):
                locks.enter_context(self.store.holding("daily.lock"))
            if not self._open[saved.id].lock_board(saved.puzzle) or self.was_tried(saved.puzzle):
                saved = saved._replace(assisted=True)
        return saved

    def _give_up(self, saved: SavedGame) -> None:
        """A timed game that is left for another can be resumed, but only for practice."""
        if (save := self._open.get(saved.id)) and not self._is_over:
            if saved.has_begun:
                save.leave(saved, as_practice=True)
            else:
                save.drop()
        self.retry()

    def _flush(self, save: OpenSave) -> None:
        self.revision += bool(save.unrecorded)
        try:
            save.flush()
        except StorageError as error:
            if not self._has_warned:
                self._has_warned = True
                self.store.note(f"{error}; play goes on, but may not be recorded")
        else:
            if save.is_done:
                self._open.pop(save.id).close()
