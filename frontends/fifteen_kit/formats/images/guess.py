"""What each way of reading gives, before it is placed in the user's own image."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from fifteen_core import Board, Size

if TYPE_CHECKING:
    # A site's game worker shows a `Doubt`, and has no NumPy.
    from fifteen_kit.formats.images.pixels import Array

SURE = 0.95
"""A cell with less confidence than this is doubtful."""


class Method(StrEnum):
    NUMBERS = "numbers"
    REFERENCE = "reference"
    EDGES = "edges"


class Doubt(StrEnum):
    """A reason not to trust a reading."""

    NO_BOARD = "no board"
    UNCLEAR_CELLS = "unclear cells"
    SEVERAL_BOARDS = "several boards"
    """Another unsolved board is as large, so this may not be the one that was meant."""
    PART_OF_BOARD = "part of a board"
    """The rows or columns go on beyond it."""
    GUESSED = "guessed"
    """A picture was put together by its tiles' edges alone."""


class Guess(NamedTuple):
    method: Method
    board: Board
    corners: "Array"
    confidence: "Array"
    merit: float
    """Higher is better, among the guesses of one method."""
    goal: Board
    doubts: tuple[Doubt, ...] = ()
    alike: tuple[tuple[int, ...], ...] = ()

    @property
    def sure(self) -> bool:
        return not self.doubts and bool(self.confidence.min() >= SURE)


def goal_with_blank_at(cell: int, size: Size) -> Board:
    """The tiles in order round the blank, for games that take out another tile than the last."""
    tiles = list(range(1, size[0] * size[1]))
    return Board([*tiles[:cell], 0, *tiles[cell:]], size[0])
