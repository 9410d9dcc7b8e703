"""What plugins rely on and provide. These never gain members, or older plugins would break."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from fifteen_core._control import Control
    from fifteen_core._game import Game
    from fifteen_core._puzzle import Puzzle
    from fifteen_core._solution import Solution


class BoardLike(Protocol):
    """Tiles row by row, with 0 for the blank, and the length of a row."""

    @property
    def tiles(self) -> Sequence[int]: ...

    @property
    def width(self) -> int: ...


class MoveLike(Protocol):
    """A tile and the way it goes: n, s, e or w."""

    @property
    def tile(self) -> int: ...

    @property
    def direction(self) -> str: ...


class Solver(Protocol):
    """Answers a solvable puzzle, or raises `UnsupportedError` or `GaveUpError`."""

    def __call__(self, puzzle: Puzzle, control: Control, /) -> Solution: ...


class Frontend(Protocol):
    """Lets someone play the game, and returns when they leave."""

    def __call__(self, game: Game, /) -> None: ...
