"""Makes written moves on a board, which supplies the tiles or directions that they leave out."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fifteen_core import Board, Direction, IllegalMoveError, Move
from fifteen_kit.formats.notations import DIRECTION_WORDS, NotationError

MAX_MOVES = 10_000_000

Step = tuple[int | str | None, Direction | None, int]
"""A move as it was written: its tile's name, its direction or both, and how often it is made."""
_STEPS = [(way, *way.step) for way in Direction]


class TooManyMovesError(NotationError):
    def __init__(self, limit: int) -> None:
        super().__init__(f"at most {limit:,} moves can be read")


class IllegalAttemptError(IllegalMoveError):
    made: Sequence[Move] = ()
    """The moves before the one that cannot be made."""


def replay(
    steps: Iterator[Step], board: Board, limit: int, labels: Sequence[str] = ()
) -> tuple[Move, ...]:
    """The steps name tiles by these labels, or without any by their numbers."""
    moves, made = _moves(steps, board, labels or range(len(board.tiles))), list[Move]()
    try:
        made.extend(islice(moves, limit))
    except IllegalAttemptError as error:
        error.made = made
        # Words that begin like a move, as "no idea" does, are unreadable and not illegal.
        deque(islice(steps, limit), maxlen=0)
        raise
    if next(moves, None):
        raise TooManyMovesError(limit)
    return tuple(made)


def _moves(steps: Iterable[Step], board: Board, names: Sequence[object]) -> Iterator[Move]:
    # A list changed in place: a new board for each of a 100x100 solution's moves would take hours.
    tiles, width, height = list(board.tiles), board.width, board.height
    row, column = board.blank
    number = 1

    def slide_of(name: object) -> tuple[Direction, int]:
        """The way and the length of the slide of the nearest tile that has this name."""
        for cells in range(1, max(width, height)):
            ways = []
            for way, down, right in _STEPS:
                y, x = row - cells * down, column - cells * right
                if 0 <= y < height and 0 <= x < width and names[tiles[y * width + x]] == name:
                    ways.append(way)
            if len(ways) > 1:
                raise NotationError(f"more than one tile {name} can move: give its direction too")
            if ways:
                return ways[0], cells
        if name not in names:
            raise IllegalAttemptError(f"move {number}: there is no tile {name}")
        raise IllegalAttemptError(f"move {number}: tile {name} is not in line with the blank")

    for name, way, cells in steps:
        if way is None:
            name, (way, cells) = None, slide_of(name)
        down, right = way.step
        # However large a count is, the replay ends at the board's edge.
        for _ in range(cells):
            blank = row * width + column
            row, column = row - down, column - right
            origin, is_inside = row * width + column, 0 <= row < height and 0 <= column < width
            if not is_inside or (name is not None and name != names[tiles[origin]]):
                who = "no tile can" if name is None else f"tile {name} cannot"
                raise IllegalAttemptError(f"move {number}: {who} go {DIRECTION_WORDS[way]} ({way})")
            tiles[blank], tiles[origin] = tiles[origin], 0
            yield Move(tiles[blank], way)
            number += 1
