"""A catalogue's tables and kernels, loaded and ready to search with."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from fifteen_core import Control, PluginError
from fifteen_solvers import cache, native
from fifteen_solvers.patterns import automaton, tables
from fifteen_solvers.patterns.catalogue import Catalogue
from fifteen_solvers.patterns.geometry import Cells, neighbours
from fifteen_solvers.patterns.kernels import layout as at


class Root(NamedTuple):
    """A board as a node, before a bound is chosen."""

    node: bytes
    sums: list[int]
    """Each partition's estimate."""

    @property
    def estimate(self) -> int:
        return max(self.sums)

    def under(self, bound: int) -> bytes:
        lanes = bytes(at.LANE_ZERO + (bound - total) // 2 for total in self.sums)
        return lanes.ljust(-(-len(lanes) // 8) * 8, b"\xff") + self.node


class Plan:
    """Owns every buffer whose address the kernels are given."""

    def __init__(self, catalogue: Catalogue, control: Control) -> None:
        self.catalogue, grid = catalogue, catalogue.grid
        self.node = at.NodeLayout(
            lane_words=-(-len(catalogue.partitions) // 8),
            tile_words=-(-grid.cells // 8),
            path_words=-(-catalogue.longest_path // 32),
            probes=len(catalogue.groups),
        )
        self._buffers: list[cache.Data] = []
        self._measure, self.descend, self.beam_level = native.load_all(
            "patterns.kernels.searching:searcher", *self.node, control=control
        )
        probes = [self._probe(group, control) for group in catalogue.groups]
        fields = array("q", [0] * at.PLAN_FIELDS)
        fields[at.CELLS], fields[at.DARK] = grid.cells, grid.dark
        fields[at.NEIGHBOURS] = self._keep(array("b", neighbours(grid)))
        fields[at.AUTOMATON] = self._keep(automaton.load(grid, catalogue.automaton_paths, control))
        fields[at.PROBES] = self._keep(array("q", [field for probe in probes for field in probe]))
        fields[at.STAGES], fields[at.SCHEDULE] = self._schedule(probes)
        self.address = self._keep(fields)

    def root(self, tiles: Sequence[int]) -> Root:
        node, sums = bytearray(self.node.size), array("q", bytes(64 * self.node.lane_words))
        node[self.node.tiles : self.node.tiles + len(tiles)] = bytes(tiles)
        node[self.node.blank] = tiles.index(self.catalogue.home)
        if self._measure(self.address, native.address(node), native.address(sums)) < 0:
            raise PluginError("a search table is damaged; 'fifteen tables clear' removes it")
        return Root(bytes(node[self.node.state :]), sums[: len(self.catalogue.partitions)].tolist())

    def path_of(self, node: bytes) -> list[int]:
        """The blank's directions from the root to this node."""
        depth = array("h", node[self.node.depth : self.node.depth + 2])[0]
        packed = int.from_bytes(node[self.node.path : self.node.words], "little")
        return [packed >> shift & 3 for shift in range(0, 2 * depth, 2)]

    def _keep(self, buffer: cache.Data) -> int:
        self._buffers.append(buffer)
        return native.address(buffer)

    def _probe(self, group: Cells, control: Control) -> "array[int]":
        catalogue, grid = self.catalogue, self.catalogue.grid
        pattern, way = catalogue.patterns[group]
        index = tables.Index(grid, len(group), control)
        distinct = catalogue.distinct_patterns
        stage = f"Building {grid} table {distinct.index(pattern) + 1} of {len(distinct)}"
        numbers = [pattern.cells.index(way[t]) if t in group else -1 for t in range(grid.cells)]
        moves = array("i")
        for move, origin in enumerate(neighbours(grid)):
            leaves, enters = 1 << way[origin], 1 << way[move // 4]
            moves.extend((leaves | enters, leaves - 1, enters - 1, way[origin]))
        probe = index.fields + array("q", [0] * (at.LANES - at.INDEX_FIELDS))
        probe[at.BITS] = self._keep(tables.load(pattern, index, stage, control))
        probe[at.MOVES] = self._keep(moves)
        probe[at.WORD_OFFSET] = self.node.words + 8 * catalogue.groups.index(group)
        probe[at.CELL_IMAGES] = self._keep(bytearray(way))
        probe[at.TILE_NUMBERS] = self._keep(array("b", numbers))
        probe[at.HOME_MASK], probe[at.HOME_CELL] = pattern.mask, pattern.blank
        lanes = bytes(group in partition for partition in catalogue.partitions)
        probe.frombytes(lanes.ljust(8 * at.MOST_LANE_WORDS, b"\0"))
        return probe

    def _schedule(self, probes: "list[array[int]]") -> tuple[int, int]:
        """The number of stages, and the address of the probes for each stage and tile."""
        groups, addresses = self.catalogue.groups, [self._keep(probe) for probe in probes]
        tiles = {tile for group in groups for tile in group}
        holders = {tile: [n for n, group in enumerate(groups) if tile in group] for tile in tiles}
        stages = max(map(len, holders.values()))
        schedule = array("q", [0] * at.SCHEDULE_ROW * stages)
        for tile, numbers in holders.items():
            # A tile in fewer groups repeats its last probe without lanes, which spares a branch.
            idle = probes[numbers[-1]][: at.LANES] + array("q", [0] * at.MOST_LANE_WORDS)
            column = [addresses[n] for n in numbers] + [self._keep(idle)] * (stages - len(numbers))
            schedule[tile :: at.SCHEDULE_ROW] = array("q", column)
        return stages, self._keep(schedule)


_plans: dict[Catalogue, Plan] = {}


def load(catalogue: Catalogue, control: Control) -> Plan:
    if catalogue not in _plans:
        with control.preparing():
            _plans.setdefault(catalogue, Plan(catalogue, control))
    return _plans[catalogue]
