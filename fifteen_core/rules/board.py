"""A board, and what a move does to it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

from fifteen_core.rules.errors import IllegalMoveError, InvalidBoardError
from fifteen_core.rules.move import STEPS, Direction, Move, MoveLike, tile_and_direction
from fifteen_core.rules.validation import Size, checked_tiles, parse_tiles


class BoardLike(Protocol):
    """The least that a plugin's own board must offer."""

    @property
    def tiles(self) -> Sequence[int]: ...

    @property
    def width(self) -> int: ...


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """An immutable arrangement of tiles, row by row, with 0 for the blank.

    The tiles are one flat list, or a list of rows. Without a width, a flat list is a square.
    """

    tiles: tuple[int, ...]
    width: int

    def __init__(
        self, tiles: Iterable[int] | Iterable[Iterable[int]], width: int | None = None
    ) -> None:
        cells, width = checked_tiles(tiles, width)
        self.__dict__.update(tiles=cells, width=width)

    @classmethod
    def parse(cls, text: str, width: int | None = None) -> Board:
        """Read the canonical text: rows joined by `/` or line breaks. A square needs neither.

        A comment may follow, such as the goal that `fifteen scramble` names.
        """
        return cls(*parse_tiles(re.sub(r"[ \t]#.*", "", text), width))

    @property
    def height(self) -> int:
        return len(self.tiles) // self.width

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        starts = range(0, len(self.tiles), self.width)
        return tuple(self.tiles[start : start + self.width] for start in starts)

    @property
    def blank(self) -> tuple[int, int]:
        """The row and column of the blank."""
        return self.locate(0)

    def locate(self, tile: int) -> tuple[int, int]:
        """The row and column of a tile."""
        try:
            return divmod(self.tiles.index(tile), self.width)
        except ValueError:
            raise InvalidBoardError(f"the board has no tile {tile!r}") from None

    def legal_moves(self) -> tuple[Move, ...]:
        blank = self.tiles.index(0)
        return tuple(
            Move(self.tiles[origin], direction)
            for direction, origins in _origins(*self.size).items()
            if (origin := origins[blank]) is not None
        )

    def apply(self, move: MoveLike | tuple[int, str] | str) -> Board:
        """The board after one move: a `Move`, a tile and its direction, or a direction alone."""
        return self.after((move,))

    def after(self, moves: Iterable[MoveLike | tuple[int, str] | str]) -> Board:
        """The board after all these moves, or letters. The error names the first illegal one."""
        if isinstance(moves, str):
            moves = "".join(moves.split())
        tiles, origins, blank = list(self.tiles), _origins(*self.size), self.tiles.index(0)
        move: Any
        for number, move in enumerate(moves, 1):
            try:
                tile, way = move.tile, move.direction
                origin = origins[way][blank]
            except (AttributeError, KeyError):
                tile, way = tile_and_direction(move, number)
                origin = origins[way][blank]
            if origin is None or not (tiles[origin] == tile or tile is None):
                fault = "no tile can" if tile is None else f"tile {tile} cannot"
                raise IllegalMoveError(f"move {number}: {fault} go {way}")
            tiles[blank], blank = tiles[origin], origin
        tiles[blank] = 0
        # Legal moves keep a board valid, and searches make too many boards to check each again.
        board = object.__new__(Board)
        board.__dict__.update(tiles=tuple(tiles), width=self.width)
        return board

    def slide(self, row: int, column: int) -> tuple[Move, ...]:
        """The moves that push this cell's tile toward the blank, if it is in line with it."""
        at_row, at_column = self.blank
        on_board = 0 <= row < self.height and 0 <= column < self.width
        if not on_board or (row == at_row) == (column == at_column):
            return ()
        if row == at_row:
            direction = Direction.E if column < at_column else Direction.W
        else:
            direction = Direction.S if row < at_row else Direction.N
        stride = -(direction.step[0] * self.width + direction.step[1])
        blank, chosen = at_row * self.width + at_column, row * self.width + column
        cells = range(blank + stride, chosen + stride, stride)
        return tuple(Move(self.tiles[cell], direction) for cell in cells)

    def grid(self) -> str:
        """The board in columns at least two characters wide, with the blank as spaces."""
        digits = max(2, len(str(len(self.tiles) - 1)))
        return "\n".join(" ".join(f"{tile or '':>{digits}}" for tile in row) for row in self.rows)

    def __str__(self) -> str:
        template = "/".join([" ".join(["%d"] * self.width)] * self.height)
        return template % self.tiles

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        """Notebooks call this to show the board as a picture."""
        from fifteen_core import svg

        return svg.notebook_board(self.rows)


@lru_cache(maxsize=16)
def _origins(width: int, height: int) -> dict[Direction, list[int | None]]:
    """For each direction and each cell of the blank, the cell of the tile that can go that way."""

    def origin(cell: int, down: int, right: int) -> int | None:
        row, column = cell // width - down, cell % width - right
        return row * width + column if 0 <= row < height and 0 <= column < width else None

    cells = range(width * height)
    return {Direction(way): [origin(cell, *step) for cell in cells] for way, step in STEPS.items()}
