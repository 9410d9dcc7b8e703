"""The puzzle in the player's image, as it was read and then mended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import fifteen_kit  # Its names for images load NumPy, so they are looked up only when needed.
from fifteen_core import Board, Puzzle, Size, goal_boards
from fifteen_frontends.app.parts import Point
from fifteen_frontends.app.photo import Box, Photo, Pixels, Spot

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BOARD_PIXELS = 800
"""The longer side of the straightened board."""
_ALIKE = 16
"""Pieces look alike if they differ nowhere by so many shades of 255."""


class Request(NamedTuple):
    """What to read. The corners and the size are set only if the player has set them."""

    image: Pixels
    reference: Pixels | None = None
    corners: tuple[Point, ...] | None = None
    size: Size | None = None


@dataclass(frozen=True)
class Scan:
    """Cells count from 0, row by row.

    A piece is named by the cell where the image shows it. Its home is the cell where it belongs.
    """

    request: Request
    corners: tuple[Point, ...]
    cells: Sequence[Sequence[Point]]
    """The corners of each."""
    straightened: Pixels
    board: Board
    goal: Board
    is_numbered: bool
    left_out: int
    """The number that no tile shows. Most games leave out the last, but some leave out another."""
    doubts: tuple["fifteen_kit.Doubt", ...]
    """Those that are about the whole board."""
    doubtful: frozenset[int]
    """The pieces that the player has yet to check."""
    alike: Sequence[Sequence[int]]
    """Groups of pieces that look the same."""
    is_mended: bool = False

    @classmethod
    def read(cls, request: Request) -> Self:
        image, reference, corners, size = request
        solved = reference.rows if reference else None
        reading = fifteen_kit.read_image(image.rows, reference=solved, corners=corners, size=size)
        goal = reading.goal or goal_boards("standard", *reading.size)[0]
        return cls(
            request,
            corners or reading.corners,
            [reading.cell_corners(cell) for cell in range(len(goal.tiles))],
            Pixels(reading.board_image(_side(reading.size))),
            reading.board or _unsorted(reading),
            goal,
            reading.method is fifteen_kit.Method.NUMBERS,
            goal.tiles.index(0) + 1,
            tuple(each for each in reading.doubts if each is not fifteen_kit.Doubt.UNCLEAR_CELLS),
            frozenset(reading.doubtful if reading.board else ()),
            _look_alikes(reading),
        )

    @property
    def is_found(self) -> bool:
        return fifteen_kit.Doubt.NO_BOARD not in self.doubts

    @property
    def is_guess(self) -> bool:
        return fifteen_kit.Doubt.GUESSED in self.doubts

    @property
    def is_empty(self) -> bool:
        """Whether nothing was found, and the player has not begun to put the pieces in order."""
        return not (self.is_found or self.is_mended)

    @property
    def is_sure(self) -> bool:
        return not (self.doubtful or self.doubts)

    @cached_property
    def puzzle(self) -> Puzzle:
        """Pieces that look alike share a label, and so may end in each other's places."""
        groups = (
            [*filter(None, (self.board.tiles[piece] for piece in each))] for each in self.alike
        )
        labels = {tile: str(group[0]) for group in groups for tile in group}
        return Puzzle(self.board, self.goal, labels=labels)

    @property
    def numbers(self) -> list[int]:
        """Of each piece, with 0 for the gap. A picture's pieces have the numbers of their homes."""
        if self.is_numbered:
            return [tile + (tile >= self.left_out) for tile in self.board.tiles]
        return [tile and self.goal.tiles.index(tile) + 1 for tile in self.board.tiles]

    @property
    def possible_numbers(self) -> range:
        return range(len(self.cells) + 1)

    @property
    def in_order(self) -> list[int]:
        """The piece that belongs in each cell."""
        return [self.board.tiles.index(tile) for tile in self.goal.tiles]

    def with_numbers_swapped(self, piece: int, other: int) -> Self:
        """Pieces that the player tells apart no longer count as alike."""
        alike = [[each for each in group if each not in (piece, other)] for group in self.alike]
        return replace(self, board=_swapped(self.board, piece, other), alike=alike, is_mended=True)

    def with_homes_swapped(self, home: int, other: int) -> Self:
        return replace(self, goal=_swapped(self.goal, home, other), is_mended=True)

    def with_number(self, piece: int, number: int) -> Self:
        """The piece that had this number gets the other's in return, and so becomes doubtful."""
        if number not in self.numbers and self.is_numbered:
            return self._leaving_out(self.numbers[piece], number).checked(piece)
        if number not in self.numbers:
            return self.with_homes_swapped(self.in_order.index(piece), number - 1).checked(piece)
        other = self.numbers.index(number)
        swapped = self.with_numbers_swapped(piece, other)
        return replace(swapped, doubtful=self.doubtful | {other}).checked(piece)

    def checked(self, *pieces: int) -> Self:
        return replace(self, doubtful=self.doubtful - set(pieces))

    def arranged(self, board: Board) -> Photo:
        """The player's own pieces, seen square on, as they lie on this board."""
        pieces = {tile: self._box(piece) for piece, tile in enumerate(self.board.tiles) if tile}
        spots = [
            Spot(self._box(at).corners, pieces.get(tile)) for at, tile in enumerate(board.tiles)
        ]
        return Photo(self.straightened, self.straightened.box, spots, is_cut=True)

    def solved_picture(self) -> Pixels:
        import numpy as np

        given = np.asarray(self.straightened.rows)
        solved = given.copy()
        for cell, piece in enumerate(self.in_order):
            solved[self._box(cell).slices] = given[self._box(piece).slices]
        return Pixels(solved)

    def _leaving_out(self, old: int, new: int) -> Self:
        """One tile gives up its number, whose home becomes the gap's, for the one left out."""
        if not old:
            return self
        numbers, width = [new if each == old else each for each in self.numbers], self.board.width
        board = Board([each - (each > old) for each in numbers], width)
        goal = Board([*range(1, old), 0, *range(old, len(numbers))], width)
        return replace(self, board=board, goal=goal, left_out=old)

    def _box(self, cell: int) -> Box:
        (row, column), side = divmod(cell, self.board.width), _side(self.board.size)
        return Box(column * side, row * side, side, side)


def _side(size: Size) -> int:
    return _BOARD_PIXELS // max(size)


def _unsorted(reading: "fifteen_kit.ImageReading") -> Board:
    """A board for the player to put in order. Its plainest, greyest cell is the likeliest gap."""
    liveliness = [
        middle.std((0, 1)).sum() + middle.mean((0, 1)).std() / 4
        for middle in (piece[3:-3, 3:-3] for piece in _small_pieces(reading))
    ]
    cells, gap = range(len(liveliness)), liveliness.index(min(liveliness))
    return Board([0 if at == gap else at + (at < gap) for at in cells], reading.size[0])


def _look_alikes(reading: "fifteen_kit.ImageReading") -> list[list[int]]:
    if reading.board and reading.method is not fifteen_kit.Method.EDGES:
        found = (map(reading.board.tiles.index, tiles) for tiles in reading.alike)
        return [[piece for piece in each if piece not in reading.doubtful] for each in found]
    pieces, groups = _small_pieces(reading), dict[int, list[int]]()
    for at, piece in enumerate(pieces):
        first = next((each for each in groups if abs(pieces[each] - piece).max() < _ALIKE), at)
        groups.setdefault(first, []).append(at)
    return list(groups.values())


def _small_pieces(reading: "fifteen_kit.ImageReading") -> list["NDArray[Any]"]:
    """Without their rims, which show the neighbours if the grid is a little off."""
    cells = range(len(reading.confidence))
    return [reading.cell_image(cell, 20)[2:-2, 2:-2].astype(int) for cell in cells]


def _swapped(board: Board, cell: int, other: int) -> Board:
    tiles = list(board.tiles)
    tiles[cell], tiles[other] = tiles[other], tiles[cell]
    return Board(tiles, board.width)
