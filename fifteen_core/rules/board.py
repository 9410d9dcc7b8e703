"""A board, and what a move does to it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True, init=False)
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
        row, column = self.blank
        return tuple(
            Move(self.tiles[(row - down) * self.width + column - right], Direction(letter))
            for letter, (down, right) in STEPS.items()
            if 0 <= row - down < self.height and 0 <= column - right < self.width
        )

    def apply(self, move: MoveLike | tuple[int, str] | str) -> Board:
        """The board after one move: a `Move`, a tile and its direction, or a direction alone."""
        return self.after((move,))

    def after(self, moves: Iterable[MoveLike | tuple[int, str] | str]) -> Board:
        """The board after all these moves, or letters. The error names the first illegal one."""
        if isinstance(moves, str):
            moves = "".join(moves.split())
        tiles, width, height = list(self.tiles), self.width, self.height
        row, column = self.blank
        move: Any
        for number, move in enumerate(moves, 1):
            try:
                tile, way = move.tile, move.direction
                down, right = STEPS[way]
            except (AttributeError, KeyError):
                tile, way = tile_and_direction(move, number)
                down, right = STEPS[way]
            blank = row * width + column
            row, column = row - down, column - right
            origin = row * width + column
            is_on_board = 0 <= row < height and 0 <= column < width
            if not (is_on_board and (tiles[origin] == tile or tile is None)):
                fault = "no tile can" if tile is None else f"tile {tile} cannot"
                raise IllegalMoveError(f"move {number}: {fault} go {way}")
            tiles[blank], tiles[origin] = tiles[origin], 0
        # Legal moves keep a board valid, and searches make too many boards to check each again.
        board = object.__new__(Board)
        board.__dict__.update(tiles=tuple(tiles), width=width)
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
