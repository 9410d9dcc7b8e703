"""A search's answer is a path: the directions in which the blank goes, as in `BLANK_STEPS`."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from fifteen_core import Board, Direction, Move
from fifteen_solvers.geometry.grid import BLANK_STEPS

TILE_DIRECTIONS = Direction.S, Direction.E, Direction.W, Direction.N


def moves_along(start: Board, path: Iterable[int]) -> list[Move]:
    tiles, steps, moves = list(start.tiles), _steps(start.width, len(start.tiles)), []
    blank = tiles.index(0)
    for direction in path:
        offset, move_of_tile = steps[direction]
        tiles[blank] = tile = tiles[blank + offset]
        blank += offset
        moves.append(move_of_tile[tile])
    return moves


def path_between(cell: int, target: int, width: int) -> bytes:
    """The blank's path from one cell to another in the same row or column."""
    rows, columns = target // width - cell // width, target % width - cell % width
    return bytes([0] * -rows + [1] * -columns + [2] * columns + [3] * rows)


def path_through(cells: Iterable[int], width: int) -> bytes:
    return b"".join(path_between(*step, width) for step in pairwise(cells))


def joined(*paths: bytes) -> bytes:
    """One path after another. Moves that undo each other where two paths meet are dropped."""
    whole = bytearray()
    for path in paths:
        undone = 0
        while whole and undone < len(path) and whole[-1] == 3 - path[undone]:
            whole.pop()
            undone += 1
        whole += path[undone:]
    return bytes(whole)


@lru_cache(maxsize=16)
def _steps(width: int, cells: int) -> list[tuple[int, list[Move]]]:
    """For each direction, what it adds to the blank's cell, and the move that each tile makes.

    A solution can have millions of moves, so they share these few objects.
    """
    return [
        (down * width + right, [Move(tile, direction) for tile in range(cells)])
        for (down, right), direction in zip(BLANK_STEPS, TILE_DIRECTIONS, strict=True)
    ]
