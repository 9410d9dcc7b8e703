"""Beam search over a whole board, guided by the learned score."""

import random
import struct
from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product

from fifteen_core import Control, Metric
from fifteen_solvers.beam.kernels import learned_layout as layout
from fifteen_solvers.beam.part import Part
from fifteen_solvers.geometry.grid import Grid
from fifteen_solvers.runtime import loader
from fifteen_solvers.runtime.memory import Buffer, address, allocate, record

_KERNELS = "beam.kernels.learned:beam_kernels"
_STALL_LIMIT = 80
"""A search gives up after so many levels without a new least score."""
_MIN_SLICE, _MAX_SLICE = 2_000, 100_000
"""The nodes that one call expands: enough to be worth a thread, and few enough to stop soon."""
_SEEN_PER_NODE, _MIN_SEEN = 4, 1 << 15
_STEP_BITS = {Metric.MOVES: 2, Metric.SLIDES: 8}

Map = Callable[..., Iterable[int]]


def bytes_per_width(grid: Grid, metric: Metric, levels: int) -> int:
    """The memory that each unit of width takes in a search of so many levels."""
    children = (_most_children(grid, metric) + 1) * layout.CHILD_SIZE
    checkpoints = levels * _STEP_BITS[metric] // layout.TRAIL_BITS + 1
    return 2 * node_size(grid) + children + 4 * 2 * _SEEN_PER_NODE + 8 * checkpoints


class Beam:
    """One search of a board whose sides are at most `MAX_SIDE`. Each level is one step deeper."""

    def __init__(
        self, part: Part, metric: Metric, width: int, weights: Buffer, control: Control
    ) -> None:
        grid, tiles, blank_home = part
        tabulate, self._choose, self._expand = loader.load(_KERNELS, control=control)
        self._control, self._node_size, span = control, node_size(grid), walled_span(grid)
        self._step_bits, children = _STEP_BITS[metric], _most_children(grid, metric)
        self._steps_per_trail = layout.TRAIL_BITS // self._step_bits
        seen_bits = max(_SEEN_PER_NODE * width, _MIN_SEEN).bit_length()
        self._buffers = buffers = {
            layout.WEIGHTS: weights,
            layout.KEYS: _keys(),
            layout.REGIONS: regions(grid),
            layout.COSTS: bytearray(2 * span * span),
            layout.CLASSES: bytearray(span * span),
            layout.PARENTS: allocate(width * self._node_size),
            layout.NODES: allocate(width * self._node_size),
            layout.CHOSEN: allocate((width + 1) * layout.CHILD_SIZE),
            # The root may go back as well, or along both axes, so it can have twice the children.
            layout.CHILDREN: allocate((width + 1) * children * layout.CHILD_SIZE),
            layout.SEEN: allocate(4 << seen_bits),
            layout.TALLIES: allocate(4 * layout.TALLY_FIELDS * (width // _MIN_SLICE + 1)),
        }
        numbers = {
            layout.STRIDE: grid.width + 1,
            layout.SPAN: span,
            layout.BLANK_HOME: walled_cell(grid, blank_home),
            layout.NODE_SIZE: self._node_size,
            layout.WIDTH: width,
            layout.SEEN_SHIFT: 64 - seen_bits,
            layout.IN_SLIDES: metric is Metric.SLIDES,
            layout.MOST_CHILDREN: children,
            layout.STEP_BITS: self._step_bits,
            layout.BEST_SCORE: layout.WORST_SCORE,
        }
        self._context = record(layout.CONTEXT_FIELDS, numbers, buffers)
        tabulate(address(self._context))
        self._write_root({walled_cell(grid, c): walled_cell(grid, t) for c, t in enumerate(tiles)})
        self._checkpoints: list[Buffer] = []
        self._best_score = layout.WORST_SCORE
        self._best_depth = self._best_trail = self.depth = 0
        self.solved = all(tile == cell for cell, tile in enumerate(tiles))

    @property
    def nodes(self) -> Buffer:
        """The nodes of the level that was last made."""
        return self._buffers[layout.NODES]

    @property
    def chosen(self) -> Buffer:
        """The children that those nodes were made from, with their scores and their links."""
        return self._buffers[layout.CHOSEN]

    def levels(self, jobs: int = 1, run_slices: Map = map) -> Iterator[int]:
        """Search until solved or stalled, and yield the size of each level.

        `run_slices` is a `map` with `jobs` threads. The result does not depend on either.
        """
        context, count = self._context, 1
        at = address(context)
        while count and not self.solved and self.depth <= self._best_depth + _STALL_LIMIT:
            slices = max(1, min(count // _MIN_SLICE, jobs * -(-count // (jobs * _MAX_SLICE))))
            if slices == 1:
                self._expand(at, 0, 0, count)
            else:
                ends = [count * n // slices for n in range(slices + 1)]
                for _ in run_slices(self._expand, [at] * slices, range(slices), ends, ends[1:]):
                    self._control.check()
            if context[layout.BEST_SCORE] < self._best_score:
                self._note_best()
            yield count
            count = self._choose(at, slices)
            self._begin_level(count)

    def narrow(self, width: int) -> None:
        """Choose at most so many nodes for each further level. A beam cannot grow wider."""
        self._context[layout.WIDTH] = min(width, self._context[layout.WIDTH])

    def steps(self) -> bytes:
        """The steps to the goal or, after a stall, to the node with the least score."""
        whole, count = divmod(self._best_depth, self._steps_per_trail)
        backwards, trail, bits = bytearray(), self._best_trail, self._step_bits
        while True:
            backwards.extend(trail >> bits * step & (1 << bits) - 1 for step in range(count))
            if not whole:
                return bytes(backwards[::-1])
            whole, count, ancestor = whole - 1, self._steps_per_trail, trail >> layout.TRAIL_BITS
            [trail] = struct.unpack_from("q", self._checkpoints[whole], 8 * ancestor)

    def path(self) -> bytes:
        """The same, a move at a time."""
        return b"".join(bytes([step & 3]) * (1 + (step >> 2)) for step in self.steps())

    def _write_root(self, tiles: dict[int, int]) -> None:
        span, classes = self._context[layout.SPAN], self._buffers[layout.CLASSES]
        views = bytearray([layout.WALL_CLASS] * 2 * span)
        for cell, tile in tiles.items():
            views[cell] = views[span + tile] = classes[tile * span + cell]
        board = array("h", [tiles.get(cell, layout.WALL_TILE) for cell in range(span)])
        blank_home = self._context[layout.BLANK_HOME]
        head = struct.pack("qh", 0, board.index(blank_home)).ljust(layout.CLASS_VIEWS, b"\0")
        root = b"".join([head, views, board])
        self.nodes[: len(root)] = root
        key = sum(
            _keys()[tile] * (cell - tile) for cell, tile in tiles.items() if tile != blank_home
        )
        struct.pack_into("Qii", self.chosen, 0, key % 2**64, 0, layout.ROOT_LINK)

    def _note_best(self) -> None:
        self._best_score, self._best_depth = self._context[layout.BEST_SCORE], self.depth
        offset = self._context[layout.BEST_NODE] * self._node_size
        [self._best_trail] = struct.unpack_from("q", self.nodes, offset)
        self.solved = self._best_score == layout.GOAL_SCORE

    def _begin_level(self, count: int) -> None:
        for fields in (self._context, self._buffers):
            spare = fields[layout.PARENTS]
            fields[layout.PARENTS], fields[layout.NODES] = fields[layout.NODES], spare
        self.depth += 1
        self._context[layout.CHECKPOINT] = 0
        if count and self.depth % self._steps_per_trail == 0:
            self._checkpoints.append(bytearray(8 * count))
            self._context[layout.CHECKPOINT] = address(self._checkpoints[-1])


def walled_cell(grid: Grid, cell: int) -> int:
    """A cell's number on the board with walls."""
    return grid.width + 2 + cell + cell // grid.width


def walled_span(grid: Grid) -> int:
    """The number of cells, walls included."""
    return (grid.width + 1) * (grid.height + 2) + 1


def regions(grid: Grid) -> bytearray:
    """The region of each cell of the board with walls."""
    across, found = layout.REGIONS_ACROSS, bytearray(walled_span(grid))
    columns, rows = ([n * across // max(side, across) for n in range(side)] for side in grid)
    for cell, (row, column) in enumerate(product(rows, columns)):
        found[walled_cell(grid, cell)] = row * across + column
    return found


def _most_children(grid: Grid, metric: Metric) -> int:
    return max(grid) - 1 if metric is Metric.SLIDES else 3


def node_size(grid: Grid) -> int:
    return -(-(layout.CLASS_VIEWS + 4 * walled_span(grid)) // 16) * 16


@cache
def _keys() -> "array[int]":
    bits = random.Random(0).getrandbits
    return array("Q", [bits(64) for _ in range(walled_span(Grid(*[layout.MAX_SIDE] * 2)))])
