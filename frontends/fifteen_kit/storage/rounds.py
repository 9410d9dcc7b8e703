"""What is known of a game beyond its moves: its kind, and its place in a series or a lesson."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from uuid import uuid4

import msgspec

from fifteen_core import Board, Direction, Game, Move, Puzzle
from fifteen_kit.storage.kinds import GameKind


class PlayedBoard(NamedTuple):
    """The play of one board, without what was undone."""

    puzzle: Puzzle
    moves: Sequence[Move]
    times: Sequence[float] = ()
    """The clock at each move, or none if they are not known."""
    seconds: float = 0.0
    """The clock at the end. In a relay or marathon it has run since the first board."""

    @classmethod
    def of(cls, game: Game) -> PlayedBoard:
        return cls(game.puzzle, game.moves, move_times(game.history, game.times), game.elapsed)

    @property
    def pace(self) -> Sequence[float]:
        """The `times`, or where only the whole time is known, the moves spread evenly over it."""
        if self.times or not self.seconds:
            return self.times
        count = len(self.moves)
        return [self.seconds * made / count for made in range(1, count + 1)]


def new_id() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class Round:
    """Which game a board belongs to. A `Game` carries it as its `details`."""

    kind: GameKind
    id: str = field(default_factory=new_id)
    """Of the game, its save and its record. All boards of a relay or marathon share it."""
    number: int = 1
    earlier: tuple[PlayedBoard, ...] = ()
    upcoming: tuple[Puzzle, ...] = ()
    """The boards to come, if the series is played again and so is not dealt."""
    lesson: str | None = None
    """The id of the lesson that this is a drill of."""
    drills_before: int = 0
    """How many drills in a row of that lesson came before this one."""
    ghost: PlayedBoard | None = None
    """The solve that this game races."""

    @property
    def is_last(self) -> bool:
        return self.number >= self.kind.boards


def round_of(game: Game) -> Round:
    """A puzzle that was started without a round is made a classic game."""
    if not isinstance(game.details, Round):
        # With the id of its deal, the store can tell a second try at a board from the first.
        id = game.puzzle.deal_id if game.fair else None
        game.details = Round(GameKind.of(game.puzzle), id or new_id())
    return game.details


def move_times(slides: Iterable[Sequence[Move]], times: Iterable[float]) -> list[float]:
    """A time for each move, from a time for each slide."""
    return [time for slide, time in zip(slides, times, strict=False) for _ in slide]


def write_puzzle(puzzle: Puzzle) -> tuple[str, str]:
    """The start and the goal as they are stored.

    Stored moves name tiles by number, so both stay in numbers. Any labels and open cells follow
    the goal as a comment.
    """
    if puzzle.is_plain:
        return str(puzzle.start), str(puzzle.goal)
    extras = json.dumps([puzzle.labels[1:], sorted(puzzle.open_cells)])
    return str(puzzle.start), f"{puzzle.goal} #{extras}"


def read_puzzle(start: str, goal: str) -> Puzzle:
    """Raises a `ValueError` for damage."""
    extras = goal.partition("#")[2] or "[[], []]"
    labels, cells = msgspec.json.decode(extras, type=tuple[list[str], list[int]])
    boards = Board.parse(start), Board.parse(goal)
    return Puzzle(*boards, labels=dict(enumerate(labels, 1)), open_cells=cells)


def write_moves(moves: Iterable[Move]) -> str:
    """As they are stored: `7w 8w`."""
    return " ".join([f"{tile}{direction}" for tile, direction in moves])


def read_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(_read_move, text.split()))


@lru_cache(maxsize=4096)
def _read_move(word: str) -> Move:
    return Move(int(word[:-1]), Direction(word[-1]))
