"""Looks for a solution of exactly so many slides, with one of the two endings."""

from array import array
from collections.abc import Callable
from itertools import chain

from fifteen_core import Control, Puzzle
from fifteen_solvers.geometry.paths import path_through
from fifteen_solvers.optimal.slides import tables
from fifteen_solvers.optimal.slides.colourings import Colouring
from fifteen_solvers.optimal.slides.endings import Ending
from fifteen_solvers.optimal.slides.index import pack
from fifteen_solvers.optimal.slides.kernels import layout
from fifteen_solvers.runtime.memory import address, allocate

_NODES_PER_CALL = 200_000
_MAX_SLIDES = 140
"""No board of up to 16 cells needs more moves than this, which is what the farthest 2x8 needs."""


class EndingSearch:
    """Each table gives two estimates, or views: one of the board and one of its mirror image."""

    def __init__(
        self,
        puzzle: Puzzle,
        ending: Ending,
        loaded: dict[Colouring, tables.Table],
        control: Control,
    ) -> None:
        self._puzzle, self._ending, self._kernels = puzzle, ending, tables.kernels(control)
        start, goal = (list(chain(*ending.turned(b.tiles))) for b in (puzzle.start, puzzle.goal))
        self._boards = pack(start, layout.TILE_BITS), pack(goal, layout.TILE_BITS), goal.index(0)
        row, column = divmod(start.index(0), ending.grid.width)
        self._roots = [row, column, 0, 0], [column, row, 0, 0]
        """The start as a node, for a first slide along a row and along a column."""
        self._tables: list[int] = []
        self._loaded = loaded
        for colouring, table in loaded.items():
            for mirrored in (False, True):
                self._add_view(colouring, address(table.fields), mirrored)
        self._check_tables()
        self._level_fields = layout.NODES + layout.MAX_CHILDREN * len(self._roots[0])
        self._levels = memoryview(allocate(8 * self._level_fields * _MAX_SLIDES)).cast("q")

    @property
    def lower_bound(self) -> int:
        return 1 + min(map(self._estimate, (layout.ROWS, layout.COLUMNS)))

    def path_of(self, slides: int, on_nodes: Callable[[int], None]) -> bytes | None:
        """The blank's path on the real board, if there is a solution of so many slides."""
        axis = (slides - 1) % 2
        if self._estimate(axis) >= slides:
            return None
        root, levels = self._roots[axis], self._levels
        levels[layout.WAITING], levels[layout.QUEUE] = 1, address(levels) + 8 * layout.NODES
        levels[layout.NODES : layout.NODES + len(root)] = array("q", root)
        sizes = len(self._tables), 8 * len(root), 8 * self._level_fields
        search = array("Q", [slides, 0, 0, *self._boards, *sizes, address(levels), *self._tables])
        while True:
            outcome = self._kernels.depth_first(address(search), _NODES_PER_CALL)
            self._check_tables()
            on_nodes(search[layout.GENERATED])
            search[layout.GENERATED] = 0
            if outcome == layout.EXHAUSTED:
                return None
            if outcome != layout.PAUSED:
                return self._path_to(outcome)

    def _check_tables(self) -> None:
        for table in self._loaded.values():
            table.file.check()

    def _add_view(self, colouring: Colouring, table: int, mirrored: bool) -> None:
        goal = chain(*self._ending.turned(self._puzzle.goal.tiles, mirrored))
        colours = {0: 0, **dict(zip(filter(None, goal), colouring.colours, strict=True))}
        rows = self._ending.turned(self._puzzle.start.tiles, mirrored)
        readings = list(chain(*rows)), list(chain(*zip(*rows, strict=True)))
        for axis, root in enumerate(self._roots):
            along = pack(colours[tile] for tile in readings[axis] if tile)
            across = pack(colours[tile] for tile in readings[1 - axis])
            line = readings[axis].index(0) // self._ending.grid[axis]
            root += along, across, self._kernels.distance(table, axis, line, along)
        self._tables.append(table)

    def _estimate(self, axis: int) -> int:
        return max(self._roots[axis][layout.FIRST_VIEW + layout.DISTANCE :: layout.VIEW_FIELDS])

    def _path_to(self, node: int) -> bytes:
        cells, width, levels = self._ending.cells, self._ending.grid.width, self._levels
        base, path = address(levels), [self._puzzle.goal.tiles.index(0)]
        while parent := levels[(at := (node - base) // 8) + layout.PARENT]:
            line, place = levels[at + layout.LINE], levels[at + layout.PLACE]
            row, column = (line, place) if len(path) % 2 else (place, line)
            path.append(cells[row * width + column])
            node = parent
        start = self._puzzle.start
        return path_through([start.tiles.index(0), *path[::-1]], start.width)
