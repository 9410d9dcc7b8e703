"""The recorded games. Each board has a row, and the rows of a relay or marathon make one record."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, Self

import msgspec

from fifteen_core import FifteenError, Goal, Size
from fifteen_kit.storage.kinds import CSTIMER, SLIDYSIM, GameKind, Level, Mode
from fifteen_kit.storage.rounds import (
    PlayedBoard,
    read_moves,
    read_puzzle,
    write_moves,
    write_puzzle,
)
from fifteen_kit.storage.save_format import SavedGame
from fifteen_kit.storage.store import Row, Seconds, StorageError, Store

_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
_BAD_VALUE = msgspec.ValidationError, FifteenError, ValueError, OverflowError


class RecordedBoard(msgspec.Struct, kw_only=True):
    """A row of the records. Its flags are 0 or 1, as SQLite gives them."""

    id: str
    """That of an imported game begins with its source and a colon."""
    series: str | None
    round: _Count
    finished_at: Seconds
    width: int
    height: int
    mode: Mode
    difficulty: Level
    start: str
    goal: str
    seconds: Seconds
    moves: _Count
    won: _Count
    assisted: _Count
    abandoned: _Count
    shortest: _Count | None = None
    searched: _Count = 0
    """Whether the shortest solution has been looked for."""
    played: str = ""
    times: str = ""
    """In milliseconds."""

    def __post_init__(self) -> None:
        # csTimer does not see the moves.
        fewest = 0 if self.id.startswith(f"{CSTIMER}:") else self.won
        if not fewest <= (self.shortest or self.moves) <= self.moves:
            raise ValueError("an impossible count of moves")
        if _classic_kind(self.goal).size != (self.width, self.height):
            raise ValueError("an impossible size")

    @classmethod
    def of(cls, board: PlayedBoard, **others: Any) -> Self:
        start, goal = write_puzzle(board.puzzle)
        return cls(
            width=board.puzzle.start.width,
            height=board.puzzle.start.height,
            start=start,
            goal=goal,
            seconds=board.seconds,
            moves=len(board.moves),
            played=write_moves(board.moves),
            times=" ".join([str(round(1000 * time)) for time in board.times]),
            **others,
        )

    def as_played(self) -> PlayedBoard:
        """Raises `StorageError` unless the moves can be made."""
        try:
            puzzle = read_puzzle(self.start, self.goal)
            moves, times = read_moves(self.played), [int(t) / 1000 for t in self.times.split()]
            puzzle.start.after(moves)
            times = msgspec.convert(times, list[Seconds]) if len(times) == len(moves) else []
        except _BAD_VALUE as error:
            raise StorageError(f"the moves of this record are damaged ({error})") from None
        return PlayedBoard(puzzle, moves, times, round(self.seconds, 3))


@dataclass(frozen=True)
class Record:
    """A game that was won or abandoned."""

    finished_at: float
    size: Size
    seconds: float
    moves: int
    assisted: bool
    shortest: int | None
    """None until it is proven."""
    goal: Goal = "standard"
    """Its name, if it has one."""
    mode: Mode = Mode.CLASSIC
    difficulty: Level = Level.RANDOM
    won: bool = True
    abandoned: bool = False
    """Whether it began as a fair timed game, and was then left, restarted, paused or helped."""
    id: str = ""
    boards: Sequence[RecordedBoard] = field(default=(), compare=False, repr=False)

    @property
    def source(self) -> str:
        """The program that it was imported from, if any."""
        source = self.id.partition(":")[0]
        return source if source in (SLIDYSIM, CSTIMER) else ""

    @property
    def settings(self) -> GameKind:
        return GameKind(self.size, self.goal, self.difficulty, self.mode, self.source)

    @property
    def sets_bests(self) -> bool:
        return self.won and not self.assisted

    @property
    def efficiency(self) -> float | None:
        return self.shortest / self.moves if self.shortest else None


def load(store: Store, *, since: float = -math.inf, moves: bool = False) -> list[Record]:
    """The games that were won or abandoned, latest first. Their boards have moves on request."""
    loaded, skipped = from_rows(store.rows(since=since, moves=moves))
    if skipped:
        store.note(
            f"the records have impossible values in {skipped} of {skipped + len(loaded)} games; "
            "those are left out"
        )
    ended = [record for record in loaded if record.won or record.abandoned]
    return sorted(ended, key=lambda record: record.finished_at, reverse=True)


def from_rows(rows: Iterable[Row]) -> tuple[list[Record], int]:
    """The games in these rows, and how many others have impossible values."""
    rows_of: dict[str, list[Row]] = {}
    for row in rows:
        rows_of.setdefault(str(row.get("series") or row.get("id")), []).append(row)
    games = []
    for own in rows_of.values():
        with suppress(*_BAD_VALUE):
            games.append(_record_of(own))
    return games, len(rows_of) - len(games)


def find(store: Store, id: str) -> Record | None:
    try:
        return _record_of(rows) if (rows := store.rows_of(id)) else None
    except msgspec.ValidationError as error:
        raise StorageError(f"this record is damaged ({error})") from None


def add(store: Store, saved: SavedGame) -> None:
    """Record a win, or else that the game is abandoned. A win replaces that, and is final."""
    if (record := find(store, saved.id)) and record.won:
        return
    # A game that was left and then won with help still counts as abandoned.
    abandoned = not saved.won or bool(record and record.abandoned and saved.assisted)
    by_round = {board.round: board for board in record.boards} if record else {}
    by_round |= {board.round: board for board in _boards_of(saved, abandoned)}
    store.replace_rows({saved.id: msgspec.to_builtins([by_round[at] for at in sorted(by_round)])})


def _record_of(rows: Sequence[Row]) -> Record:
    boards = sorted(msgspec.convert(rows, list[RecordedBoard]), key=lambda board: board.round)
    first, last = boards[0], boards[-1]
    named = _classic_kind(first.goal)
    if first.mode is Mode.RELAY:
        is_at_end = (last.width, last.height) == (2, 2)
    else:
        is_at_end = last.round >= GameKind(named.size, named.goal, mode=first.mode).boards
    is_measured = all(board.shortest for board in boards)
    return Record(
        finished_at=last.finished_at,
        size=named.size,
        seconds=round(last.seconds, 3),
        moves=sum(board.moves for board in boards),
        # Version 2 could lose the first boards of a series, whose moves are then not counted.
        assisted=any(board.assisted for board in boards) or len(boards) < last.round,
        shortest=sum(board.shortest or 0 for board in boards) if is_measured else None,
        goal=named.goal,
        mode=first.mode,
        difficulty=first.difficulty,
        won=bool(last.won) and is_at_end,
        abandoned=any(board.abandoned for board in boards),
        id=first.series or first.id,
        boards=boards,
    )


def _boards_of(saved: SavedGame, abandoned: bool) -> Iterator[RecordedBoard]:
    kind, played = saved.round.kind, [*saved.round.earlier, saved.as_played()]
    for number, board in enumerate(played, saved.round.number - len(played) + 1):
        yield RecordedBoard.of(
            board,
            id=saved.id if number == 1 else f"{saved.id}-{number}",
            series=None if number == 1 else saved.id,
            round=number,
            finished_at=saved.saved_at,
            mode=kind.mode,
            difficulty=kind.level,
            won=int(saved.won or number < saved.round.number),
            assisted=int(saved.assisted),
            abandoned=int(abandoned),
        )


@lru_cache
def _classic_kind(goal: str) -> GameKind:
    try:
        return GameKind.of(read_puzzle(goal, goal))
    except FifteenError as error:
        raise ValueError(error) from None
