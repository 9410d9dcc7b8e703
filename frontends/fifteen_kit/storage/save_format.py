"""A game as it is saved: a line of JSON, and then a line for each change since."""

from __future__ import annotations

import json
import time
from collections.abc import Iterable, Sized
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from fifteen_core import Game, History, Move, Puzzle, Restart, parse_size
from fifteen_kit.storage.kinds import GameKind, Level, Mode
from fifteen_kit.storage.rounds import (
    PlayedBoard,
    Round,
    move_times,
    read_moves,
    read_puzzle,
    round_of,
    write_moves,
    write_puzzle,
)
from fifteen_kit.storage.store import NewerVersionError, Seconds

VERSION = 3


class SavedGame(NamedTuple):
    """How a game stood at one moment. Taking one costs the same however long the game is."""

    round: Round
    saved_at: float
    puzzle: Puzzle
    entries: History[tuple[Move, ...] | Restart]
    position: int
    slides: History[tuple[Move, ...]]
    """Those that lead from the start to the board."""
    times: History[float]
    seconds: float
    assisted: bool
    won: bool
    """Whether all its boards are solved. A won game waits in its file until it is recorded."""
    picture: str | None

    @classmethod
    def of(cls, game: Game) -> SavedGame:
        round, picture = round_of(game), game.options.get("picture")
        return cls(
            round=round,
            saved_at=time.time(),
            puzzle=game.puzzle,
            entries=game.entries,
            position=game.position,
            slides=game.history[: game.cursor],
            times=game.times,
            seconds=game.elapsed,
            assisted=not game.fair,
            won=game.won and round.is_last,
            picture=str(picture) if picture else None,
        )

    @property
    def id(self) -> str:
        return self.round.id

    @property
    def has_begun(self) -> bool:
        return _has_begun(self.entries, self.round.number, self.round.kind.mode, self.assisted)

    @property
    def is_fair_attempt(self) -> bool:
        """Whether this is a fair timed game in progress, which is abandoned if it stops here."""
        return self.round.kind.mode.timed and self.has_begun and not (self.won or self.assisted)

    def as_played(self) -> PlayedBoard:
        moves = [move for slide in self.slides for move in slide]
        return PlayedBoard(self.puzzle, moves, move_times(self.slides, self.times), self.seconds)

    def restore(self, game: Game) -> None:
        game.start(
            self.puzzle,
            assisted=self.assisted,
            fair=not self.assisted,
            history=self.entries,
            cursor=self.position,
            elapsed=self.seconds,
            times=self.times,
            one_clock=self.round.kind.boards > 1,
            details=self.round,
        )


class _Restart(Struct):
    cursor: int
    seconds: Seconds
    times: list[Seconds] = []


class _EarlierAttempt(_Restart, kw_only=True):
    history: list[str]


class _Board(Struct):
    start: str
    goal: str
    played: str = ""
    times: list[Seconds] = []
    seconds: Seconds = 0.0

    @classmethod
    def of(cls, board: PlayedBoard) -> _Board:
        puzzle, moves, times, seconds = board
        return cls(*write_puzzle(puzzle), write_moves(moves), list(times), seconds)

    def as_played(self) -> PlayedBoard:
        board = PlayedBoard(_puzzle(self), read_moves(self.played), self.times, self.seconds)
        board.puzzle.start.after(board.moves)
        return board


class Document(Struct, kw_only=True, omit_defaults=True):
    """A save's fields, whose moves have not been checked. Version 1 has those without defaults."""

    version: int
    start: str
    goal: str
    saved_at: Seconds
    history: list[str | _Restart]
    cursor: int
    seconds: Seconds
    assisted: bool
    times: list[Seconds] = []
    won: bool | None = None
    """None before version 3."""
    picture: str | None = None
    mode: Mode = Mode.CLASSIC
    difficulty: Level | int = Level.RANDOM
    size: tuple[int, int] | None = None
    goal_name: str | None = None
    round: int = 1
    earlier_boards: list[_Board] = []
    upcoming_boards: list[_Board] = []
    lesson: str | None = None
    drills_before: int = 0
    ghost: _Board | None = None
    series: str | None = None
    """Version 2 gave each board of a series a file, and kept the earlier ones in this record."""
    earlier_attempts: list[_EarlierAttempt] = []
    """Version 2 kept these beside the history."""

    @property
    def puzzle(self) -> Puzzle:
        return _puzzle(self)

    @property
    def kind(self) -> GameKind:
        own = GameKind.of(self.puzzle)
        size = parse_size(self.size) if self.size else own.size
        return GameKind(size, self.goal_name or own.goal, self.difficulty, self.mode)

    @property
    def has_begun(self) -> bool:
        return _has_begun(self.history, self.round, self.mode, self.assisted)

    def count_moves(self) -> int:
        """On all boards so far, without what was undone or restarted."""
        made = 0
        for entry in self.history[: self.cursor]:
            made = made + len(entry.split()) if isinstance(entry, str) else 0
        return made + sum(len(board.played.split()) for board in self.earlier_boards)

    def add_earlier(self, boards: Iterable[PlayedBoard]) -> None:
        self.earlier_boards = list(map(_Board.of, boards))

    def replay(self, id: str) -> SavedGame:
        """Raises a `FifteenError` or a `ValueError` if the moves cannot be made."""
        earlier = tuple(board.as_played() for board in self.earlier_boards)
        ghost = self.ghost.as_played() if self.ghost else None
        upcoming = tuple(map(_puzzle, self.upcoming_boards))
        place = self.round, earlier, upcoming, self.lesson, self.drills_before, ghost
        game = Game(self.puzzle, options={"picture": self.picture})
        game.start(
            game.puzzle,
            fair=not self.assisted,
            history=[
                read_moves(entry)
                if isinstance(entry, str)
                else Restart(entry.cursor, entry.seconds, tuple(entry.times))
                for entry in self.history
            ],
            cursor=self.cursor,
            elapsed=self.seconds,
            times=self.times,
            details=Round(self.kind, self.series or id, *place),
        )
        # Before version 3, a won board was recorded by itself, though others might follow it.
        won = game.won if self.won is None else game.won and self.won
        return SavedGame.of(game)._replace(saved_at=self.saved_at, won=won)


def write(saved: SavedGame) -> bytes:
    round, kind = saved.round, saved.round.kind
    start, goal = write_puzzle(saved.puzzle)
    document = Document(
        version=VERSION,
        start=start,
        goal=goal,
        mode=kind.mode,
        difficulty=kind.difficulty,
        size=kind.size,
        goal_name=kind.goal if isinstance(kind.goal, str) else None,
        round=round.number,
        upcoming_boards=[_Board(*write_puzzle(puzzle)) for puzzle in round.upcoming],
        lesson=round.lesson,
        drills_before=round.drills_before,
        ghost=_Board.of(round.ghost) if round.ghost else None,
        **_standing(saved),
    )
    document.add_earlier(round.earlier)
    return _line(document)


def write_change(before: SavedGame, saved: SavedGame) -> bytes:
    """The line that turns the save of one moment of a round into that of a later one.

    Its history and times follow so many of those before it, and its other fields replace theirs.
    """
    kept, kept_times = saved.entries.in_common(before.entries), saved.times.in_common(before.times)
    rest = saved._replace(entries=saved.entries[kept:], times=saved.times[kept_times:])
    return _line({"kept": kept, "kept_times": kept_times, **_standing(rest)})


def read(content: bytes, name: str) -> Document:
    """A save of any version up to this one, with its changes folded in.

    Raises `NewerVersionError`, and for damage a `ValueError` or a `msgspec.ValidationError`.
    """
    # Unlike msgspec's parser, the standard one takes a picture's path that is not valid Unicode.
    text = content.decode("utf-8-sig").lstrip()
    fields, end = json.JSONDecoder().raw_decode(text)
    try:
        if fields["version"] > VERSION:
            raise NewerVersionError(name)
        # A last line without its end was cut short, by a kill or a full disk.
        for line in filter(str.strip, text[end:].split("\n")[:-1]):
            change = dict(json.loads(line))
            fields["history"][change["kept"] :] = change.pop("history")
            fields.setdefault("times", [])[change["kept_times"] :] = change.pop("times", [])
            fields |= change
    except (KeyError, TypeError) as error:
        raise ValueError(f"a field is missing or of the wrong type: {error}") from None
    document = msgspec.convert(fields, Document)
    while document.earlier_attempts:
        attempt = document.earlier_attempts.pop()
        restart = _Restart(attempt.cursor, attempt.seconds, attempt.times)
        document.history[:0] = [*attempt.history, restart]
        document.cursor += len(attempt.history) + 1
    return document


def _has_begun(history: Sized, round: int, mode: Mode, assisted: bool) -> bool:
    """Help with the daily board counts, since that board can be asked for again."""
    return bool(history or round > 1 or (assisted and mode is Mode.DAILY))


def _standing(saved: SavedGame) -> dict[str, Any]:
    """The fields that every line has."""
    return {
        "saved_at": saved.saved_at,
        "history": [
            _Restart(entry.cursor, entry.elapsed, list(entry.times))
            if isinstance(entry, Restart)
            else write_moves(entry)
            for entry in saved.entries
        ],
        "cursor": saved.position,
        "seconds": saved.seconds,
        "times": list(saved.times),
        "assisted": saved.assisted,
        "won": saved.won,
        "picture": saved.picture,
    }


def _line(fields: object) -> bytes:
    return f"{json.dumps(msgspec.to_builtins(fields))}\n".encode()


def _puzzle(fields: _Board | Document) -> Puzzle:
    return read_puzzle(fields.start, fields.goal)
