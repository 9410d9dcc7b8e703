"""Moves, and the ways to count them. A direction is the tile's, never the blank's: n is up."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from fifteen_core.rules.errors import IllegalMoveError


class Direction(StrEnum):
    """The way a tile goes. `Direction` also takes `U`, `D`, `L` or `R`, `up` or `north`."""

    N = "n"
    S = "s"
    E = "e"
    W = "w"

    @property
    def step(self) -> tuple[int, int]:
        """How the tile's row and column change."""
        return STEPS[self]

    @property
    def opposite(self) -> Direction:
        return Direction({"n": "s", "s": "n", "e": "w", "w": "e"}[self])

    @classmethod
    def _missing_(cls, value: object) -> Direction:
        # Lower-case u, d, l and r are refused, since `blank-letters` uses them for the blank.
        if isinstance(value, str) and (letter := _LETTERS.get(value) or _NAMES.get(value.lower())):
            return cls(letter)
        raise IllegalMoveError(
            f"{value!r:.20} is not a direction: give the tile's, as n, s, e or w, or U, D, R or L"
        )


_LETTERS = dict(zip("UDRLNSEW", "nsewnsew", strict=True))
_NAMES = {"up": "n", "down": "s", "right": "e", "left": "w"} | {
    name: name[0] for name in ("north", "south", "east", "west")
}
STEPS: dict[str, tuple[int, int]] = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}


class Move(NamedTuple):
    """One tile going one cell."""

    tile: int
    direction: Direction

    def __str__(self) -> str:
        return f"{{{self.tile},'{self.direction}'}}"


class MoveLike(Protocol):
    """The least that a plugin's own move must offer: a tile, and n, s, e or w."""

    @property
    def tile(self) -> int: ...

    @property
    def direction(self) -> str: ...


class Metric(StrEnum):
    """What the length of a solution counts."""

    MOVES = "moves"
    SLIDES = "slides"
    """A slide is a run of moves in one direction, which a player makes with one push."""

    @property
    def unit(self) -> str:
        return self.value.removesuffix("s")

    def cost(self, moves: Sequence[MoveLike]) -> int:
        """The length of these moves in this metric."""
        if self is Metric.MOVES:
            return len(moves)
        return len(list(groupby(moves, operator.attrgetter("direction"))))


def tile_and_direction(move: Any, number: int) -> tuple[int | None, Direction]:
    """Read a move in any form that `Board.apply` takes. A direction alone names no tile."""
    try:
        if isinstance(move, str):
            return None, Direction(move)
        tile, way = (move.tile, move.direction) if hasattr(move, "tile") else move
        return operator.index(tile), Direction(way)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"move {number}: {error}") from None
    except (TypeError, ValueError, AttributeError):
        raise IllegalMoveError(
            f"move {number}: {move!r:.40} is not a move: give a Move, a pair such as (5, 'n'), "
            "or a direction; fifteen_kit.parse_moves reads any notation"
        ) from None
