"""One-bit pattern tables that know where the blank is (Clausecker and Reinefeld, 2019)."""

import math
import mmap
import os
from array import array
from functools import partial
from itertools import chain, count, permutations, product
from typing import NamedTuple

from fifteen_core import Control
from fifteen_solvers import cache, native
from fifteen_solvers.patterns.geometry import Cells, Grid, free_region, neighbours, placements
from fifteen_solvers.patterns.kernels import layout as at
from fifteen_solvers.patterns.machine import allocate

_FORMAT = 1
_BYTES_PER_TASK = 1 << 22


class Pattern(NamedTuple):
    """What a table is for: a group's home cells, and a cell of the blank's home region."""

    grid: Grid
    cells: Cells
    blank: int

    @classmethod
    def shared_by(cls, grid: Grid, group: Cells, home: int) -> tuple["Pattern", Cells]:
        """The pattern that all turns and mirrorings of a group share, and the way onto it."""
        region = free_region(grid, group, home)
        return min(
            (cls(grid, tuple(sorted(way[c] for c in group)), min(way[c] for c in region)), way)
            for way in placements(grid, grid)
        )

    @property
    def mask(self) -> int:
        return sum(1 << cell for cell in self.cells)

    @property
    def name(self) -> str:
        return f"pattern{_FORMAT}-{self.grid}-{len(self.cells)}-{self.mask:x}-{self.blank}"


class Index:
    """The numbering of states that all groups of one size share."""

    def __init__(self, grid: Grid, tiles: int, control: Control) -> None:
        self.grid, self.tiles = grid, tiles
        self.masks = math.comb(grid.cells, tiles)
        self.row_bits = -(-math.factorial(tiles) // 64) * 64
        self._sections = {
            at.RECORDS: at.RECORD_BYTES * self.masks,
            at.LOW_RANKS: 4 << at.LOW_BITS,
            at.HIGH_RANKS: 4 << at.HIGH_BITS,
            at.REORDERS: 2 * tiles * at.MOST_TILES * self.row_bits,
            at.MASKS: 4 * self.masks,
        }
        name = f"index{_FORMAT}-{grid}-{tiles}"
        self.data = cache.fetch(name, partial(self._build, control), control)
        self.fields = self._fields(self.data)

    @property
    def cohorts(self) -> int:
        last = self.data[at.RECORD_BYTES * (self.masks - 1) :][: at.RECORD_BYTES]
        return last[at.FIRST_COHORT_BYTE :].cast("i")[0] + last[at.REGION_COUNT_BYTE]

    def cohort_of(self, pattern: Pattern) -> int:
        rank = sum(math.comb(cell, place) for place, cell in enumerate(pattern.cells, 1))
        record = self.data[at.RECORD_BYTES * rank :][: at.RECORD_BYTES]
        return record[at.FIRST_COHORT_BYTE :].cast("i")[0] + record[pattern.blank]

    def _fields(self, data: cache.Data) -> "array[int]":
        fields, start = array("q", [0] * at.INDEX_FIELDS), native.address(data)
        for field, size in self._sections.items():
            fields[field], start = start, start + size
        fields[at.ROW_BITS], fields[at.MASK_COUNT] = self.row_bits, self.masks
        fields[at.TILES] = self.tiles
        return fields

    def _build(self, control: Control) -> bytearray:
        number_cohorts, list_reorders, _ = _builder(control)
        data = bytearray(sum(self._sections.values()))
        fields, near = self._fields(data), array("b", neighbours(self.grid))
        number_cohorts(native.address(fields), self.grid.cells, native.address(near))
        orders = bytearray(chain.from_iterable(permutations(range(self.tiles))))
        arguments = native.address(fields), native.address(orders), math.factorial(self.tiles)
        for place, new_place in product(range(self.tiles), repeat=2):
            control.check()
            # A vertical move passes the cells of one row at most.
            if abs(place - new_place) < self.grid.width:
                list_reorders(*arguments, place, new_place)
        return data


def load(pattern: Pattern, index: Index, stage: str, control: Control) -> memoryview:
    """Bit 1 of every state's distance from the goal."""
    return cache.fetch(pattern.name, partial(_build, pattern, index, stage, control), control)


def _builder(control: Control) -> tuple[native.Kernel, ...]:
    return native.load_all("patterns.kernels.building:builder", control=control)


def _build(pattern: Pattern, index: Index, stage: str, control: Control) -> mmap.mmap:
    from concurrent.futures import ThreadPoolExecutor

    *_, grow = _builder(control)
    row_bytes, near = index.row_bits // 8, array("b", neighbours(pattern.grid))
    front, seen, bits = (allocate(index.cohorts * row_bytes) for _ in range(3))
    live, goal = bytearray(index.cohorts), index.cohort_of(pattern)
    front[goal * row_bytes] = seen[goal * row_bytes] = live[goal] = 1
    shape = native.address(index.fields), native.address(near), pattern.grid.dark, pattern.mask
    grow = partial(grow, *shape, *map(native.address, (front, seen, bits, live)))
    firsts = range(0, index.masks, max(1, _BYTES_PER_TASK // (row_bytes + 256) // 2))
    ends = [*firsts[1:], index.masks]
    reached, states = 1, index.cohorts * math.factorial(index.tiles)
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for depth in count(1):
            reached_before = reached
            for new in pool.map(partial(grow, depth), firsts, ends):
                reached += new
                control.report(stage, reached, states)
            if reached == reached_before:
                break
    finally:
        pool.shutdown(cancel_futures=True)
    return bits
