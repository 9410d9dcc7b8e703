"""Brings groups of tiles home on a board of any size, leaving those already placed alone."""

from array import array
from collections.abc import Callable, Sequence

from fifteen_core import Control
from fifteen_solvers import native
from fifteen_solvers.patterns.geometry import Grid, neighbours
from fifteen_solvers.reduction import layout as at

WEIGHTS = {at.LONG_WEIGHT: 10, at.SHORT_WEIGHT: 4, at.BLANK_WEIGHT: 2, at.DRIFT_WEIGHT: 2}


class Placer:
    """A board whose tiles are named by their home cells, and the blank's path so far."""

    def __init__(self, grid: Grid, tiles: Sequence[int], home: int, control: Control) -> None:
        self._next_level = native.load("reduction.kernel:placer", control=control)
        self._grid, self._home = grid, home
        self._neighbours = array("h", neighbours(grid))
        self._rows = array("b", [cell // grid.width for cell in range(grid.cells)])
        self._columns = array("b", [cell % grid.width for cell in range(grid.cells)])
        self.tiles = array("h", tiles)
        self.path = bytearray()
        self.nodes = 0

    def place(self, group: Sequence[int], width: int, tick: Callable[[], None]) -> None:
        """Bring these tiles home, and wall their cells off."""
        if any(self.tiles[cell] != cell for cell in group):
            # A beam can lose its way. One as wide as the group has states cannot.
            while not self._search(group, width, tick):
                width *= 4
        for cell in group:
            for direction in range(4):
                if (other := self._neighbours[4 * cell + direction]) >= 0:
                    self._neighbours[4 * other + 3 - direction] = -1

    def _search(self, group: Sequence[int], width: int, tick: Callable[[], None]) -> bool:
        places = array("h", map(self.tiles.index, group))
        root = array("i", [self.tiles.index(self._home), -1, 0]).tobytes() + places.tobytes()
        root = root.ljust(at.TILES) + self.tiles.tobytes()
        size, slots = -(-len(root) // 8) * 8, 1 << (32 * width + 1024).bit_length()
        buffers = {
            at.ROWS: self._rows,
            at.COLUMNS: self._columns,
            at.NEIGHBOURS: self._neighbours,
            at.GROUP: array("h", group),
            at.CHILDREN: bytearray(4 * width * at.CHILD_SIZE),
            at.SEEN: bytearray(8 * slots),
            at.TALLY: bytearray(4 * at.SCORE_RANGE),
        }
        numbers = {at.GROUP_SIZE: len(group), at.WIDTH: width, at.NODE_SIZE: size}
        numbers |= {at.SEEN_MASK: slots - 1, at.GENERATED: 0, **WEIGHTS}
        numbers |= {field: native.address(buffer) for field, buffer in buffers.items()}
        job = array("q", [numbers[field] for field in range(at.JOB_FIELDS)])
        levels = bytearray(2 * width * size)
        levels[: len(root)] = root
        job_at, level = native.address(job), native.address(levels)
        following, links = level + width * size, array("i", [0] * width)
        links_at, alive = native.address(links), 1
        history: list[array[int]] = []
        patience = 8 * len(group) * sum(self._grid) + 100
        while alive > 0 and len(history) < patience:
            alive = self._next_level(job_at, level, alive, following, links_at)
            history.append(links[: abs(alive)])
            level, following = following, level
            if len(history) % 16 == 0:
                tick()
        self.nodes += job[at.GENERATED]
        if alive < 0:
            self._follow(history)
        return alive < 0

    def _follow(self, history: "list[array[int]]") -> None:
        directions, node = [], 0
        for links in reversed(history):
            node, direction = divmod(links[node], 4)
            directions.append(direction)
        tiles, blank = self.tiles, self.tiles.index(self._home)
        for direction in reversed(directions):
            origin = self._neighbours[4 * blank + direction]
            tiles[blank], blank = tiles[origin], origin
        tiles[blank] = self._home
        self.path.extend(reversed(directions))
