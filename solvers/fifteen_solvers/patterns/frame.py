"""Puts a puzzle with any goal into the one form that tables are built for."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from fifteen_core import Board, Direction, Move
from fifteen_solvers.patterns.geometry import Grid, neighbours, placements


class Frame:
    """A goal, turned upright and so that its blank comes first, with tiles named by their home.

    After that only the size and the blank's home tell one goal from another.
    """

    def __init__(self, goal: Board) -> None:
        self.grid = Grid(*sorted((goal.width, goal.height)))
        blank = goal.tiles.index(0)
        ways = placements(Grid(goal.width, goal.height), self.grid)
        image = min(ways, key=lambda way: way[blank])
        self.home = image[blank]
        self._width = goal.width
        self._sources = sorted(range(len(image)), key=image.__getitem__)
        self._names = dict(zip(goal.tiles, image, strict=True))

    def tiles(self, tiles: Sequence[int]) -> list[int]:
        names = self._names
        return [names[tiles[source]] for source in self._sources]

    def moves(self, start: Board, path: Iterable[int]) -> list[Move]:
        """The moves on the real board for the blank's directions in this frame."""
        tiles, sources, near = list(start.tiles), self._sources, neighbours(self.grid)
        width = self._width
        directions = {1: Direction.W, -1: Direction.E, width: Direction.N, -width: Direction.S}
        blank = tiles.index(0)
        cell, moves = sources.index(blank), []
        for direction in path:
            cell = near[4 * cell + direction]
            origin = sources[cell]
            moves.append(_move(tiles[origin], directions[origin - blank]))
            tiles[blank], blank = tiles[origin], origin
        return moves


# A solution can have millions of moves, but only four distinct ones for each tile.
_move = cache(Move)

frame_of = lru_cache(maxsize=64)(Frame)
