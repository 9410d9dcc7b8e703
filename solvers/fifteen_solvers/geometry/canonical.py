"""Maps a puzzle with any goal to the canonical form that pattern databases are built for."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from fifteen_core import Board, Move
from fifteen_solvers.geometry.grid import Grid, symmetries
from fifteen_solvers.geometry.paths import TILE_DIRECTIONS, moves_along, path_between


class CanonicalForm:
    """A goal, rotated and reflected so that width <= height and the blank comes earliest.

    Tiles are named by their home cells, so goals differ only in size and in the blank's home.
    """

    def __init__(self, goal: Board) -> None:
        self.grid = Grid(*sorted((goal.width, goal.height)))
        blank = goal.tiles.index(0)
        choices = symmetries(Grid(goal.width, goal.height), self.grid)
        image = min(choices, key=lambda symmetry: symmetry[blank])
        self.blank_home = image[blank]
        self._sources = sorted(range(len(image)), key=image.__getitem__)
        self._names = dict(zip(goal.tiles, image, strict=True))
        corner, right, below = (self._sources[cell] for cell in (0, 1, self.grid.width))
        steps = (below, corner), (right, corner), (corner, right), (corner, below)
        self._real_directions = b"".join(path_between(*step, goal.width) for step in steps)

    def tiles(self, tiles: Sequence[int]) -> list[int]:
        names = self._names
        return [names[tiles[source]] for source in self._sources]

    def moves(self, start: Board, path: Iterable[int]) -> list[Move]:
        """The moves on the real board for the blank's directions in canonical form."""
        return moves_along(start, map(self._real_directions.__getitem__, path))

    def first_moves(self, start: Board, directions: Iterable[int]) -> list[Move]:
        return [self.moves(start, [direction])[0] for direction in directions]

    def direction(self, move: Move) -> int:
        """The blank's direction in canonical form, for this move on the real board."""
        return self._real_directions.index(TILE_DIRECTIONS.index(move.direction))


canonical_form = lru_cache(maxsize=64)(CanonicalForm)
