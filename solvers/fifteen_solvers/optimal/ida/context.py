"""A search's context: a few partitions' tables and the kernels, loaded and ready to use."""

import sys
from array import array
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from fifteen_core import Control
from fifteen_solvers.geometry.grid import is_own_mirror_image, neighbours
from fifteen_solvers.optimal.ida import duplicate_pruning
from fifteen_solvers.optimal.ida.kernels import layout
from fifteen_solvers.optimal.pdb.lookup import load_lookup
from fifteen_solvers.optimal.pdb.partition_set import PartitionSet
from fifteen_solvers.runtime import cache, loader
from fifteen_solvers.runtime.machine_code import Kernel
from fifteen_solvers.runtime.memory import Buffer, address

SEARCH_KERNELS = "optimal.ida.kernels.searching:search_kernels"

_MAX_CACHED = 500
_NO_SLACKS = bytes([layout.SLACK_BIAS] * layout.MAX_PARTITIONS)
_DIRECTIONS_IN = [bytes(byte >> shift & 3 for shift in (0, 2, 4, 6)) for byte in range(256)]


class Root(NamedTuple):
    """A board as a node, before a bound is chosen."""

    node: bytes
    estimates: list[int]
    """Each partition's estimate."""

    @property
    def estimate(self) -> int:
        return max(self.estimates)

    def starting_at(self, state: int) -> "Root":
        """The same board, with the automaton in one of its other start states."""
        node = bytearray(self.node)
        node[layout.NODE_STATE : layout.NODE_DEPTH] = state.to_bytes(4, sys.byteorder)
        return Root(bytes(node), self.estimates)

    def with_bound(self, bound: int) -> bytes:
        node = bytearray(self.node)
        for partition, estimate in enumerate(self.estimates):
            node[partition] += (bound - estimate) // 2
        return bytes(node)


class Kernels(NamedTuple):
    evaluate_root: Kernel
    depth_first: Kernel
    first_iterations: Kernel
    beam_level: Kernel


def kernels(control: Control) -> Kernels:
    return Kernels(*loader.load(SEARCH_KERNELS, control=control))


class SearchContext:
    """Uses every partition of a set, and owns the buffers that the kernels are given."""

    def __init__(self, partition_set: PartitionSet, control: Control) -> None:
        self.partition_set, grid = partition_set, partition_set.grid
        self.automaton = duplicate_pruning.load(grid, partition_set.automaton_paths, control)
        self.lookups = [
            load_lookup(grid, partition_set.blank_home, group, control)
            for group in partition_set.groups
        ]
        tables = (file for lookup in self.lookups for file in (lookup.index.file, lookup.table))
        self.files = list(dict.fromkeys([self.automaton, *tables]))
        self.mapped_files = [file for file in self.files if file.mapped]
        self._buffers: list[Buffer] = []
        self.words_at = layout.NODE_PATH + 8 * -(-grid.longest_path // 32)
        used = self.words_at + 8 * len(partition_set.groups)
        self.node_size = -(-used // layout.NODE_UNIT) * layout.NODE_UNIT
        fields = array("q", [0] * layout.CONTEXT_FIELDS)
        fields[layout.CELLS], fields[layout.CHECKERBOARD] = grid.cells, grid.checkerboard
        fields[layout.NEIGHBOURS] = self._keep(array("b", neighbours(grid)))
        fields[layout.AUTOMATON] = address(self.automaton.data)
        groups = [self._group(number) for number in range(len(partition_set.groups))]
        fields[layout.GROUPS] = self._keep(array("q", chain.from_iterable(groups)))
        fields[layout.NODE_SIZE], fields[layout.GROUP_COUNT] = self.node_size, len(groups)
        fields[layout.SCHEDULE] = self._keep(self._schedule(groups))
        fields[layout.STAGES] = partition_set.stages
        fields[layout.ALL_PARTITIONS] = sum(
            1 << 8 * n for n in range(len(partition_set.partitions))
        )
        self.address = self._keep(fields)
        self.kernels = kernels(control)

    def check_tables(self) -> None:
        """Raise `DamagedFileError` if a table has been damaged since it was loaded."""
        for file in self.mapped_files:
            file.check()

    def root(self, tiles: Sequence[int]) -> Root:
        self.check_tables()
        return self.unchecked_root(tiles)

    def unchecked_root(self, tiles: Sequence[int]) -> Root:
        """For a caller that has just checked the tables."""
        node, estimates = bytearray(self.node_size), array("q", bytes(8 * layout.MAX_PARTITIONS))
        node[: layout.MAX_PARTITIONS] = _NO_SLACKS
        node[layout.NODE_TILES : layout.NODE_TILES + len(tiles)] = bytes(tiles)
        node[layout.NODE_BLANK] = tiles.index(self.partition_set.blank_home)
        if self.kernels.evaluate_root(self.address, address(node), address(estimates)) < 0:
            self.check_tables()
            raise RuntimeError("a table that matches its checksum does not lead to the goal")
        root = Root(bytes(node), estimates[: len(self.partition_set.partitions)].tolist())
        if is_own_mirror_image(self.partition_set.grid, tiles, self.partition_set.blank_home):
            return root.starting_at(duplicate_pruning.START_ONE_SIDE)
        return root

    def path_of(self, nodes: Buffer, start: int) -> list[int]:
        """The blank's directions from the root to the node at this byte of the buffer."""
        node = nodes[start : start + self.node_size]
        depth = int.from_bytes(node[layout.NODE_DEPTH : layout.NODE_BLANK], sys.byteorder)
        packed = node[layout.NODE_PATH : self.words_at]
        return list(b"".join([_DIRECTIONS_IN[byte] for byte in packed])[:depth])

    def _keep(self, buffer: Buffer) -> int:
        self._buffers.append(buffer)
        return address(buffer)

    def _group(self, number: int) -> "array[int]":
        partition_set, fields = self.partition_set, array("q", [0] * layout.GROUP_FIELDS)
        fields[layout.LOOKUP] = address(self.lookups[number].fields)
        fields[layout.WORD_OFFSET] = self.words_at + 8 * number
        fields[layout.IN_PARTITIONS] = partition_set.membership(partition_set.groups[number])
        return fields

    def _schedule(self, groups: list["array[int]"]) -> "array[int]":
        stages, size = self.partition_set.stages, layout.GROUP_FIELDS
        schedule = array("q", [0] * size * layout.SCHEDULE_ROW * stages)
        for tile, numbers in self.partition_set.groups_of_tile.items():
            for stage in range(stages):
                at = size * (layout.SCHEDULE_ROW * stage + tile)
                schedule[at : at + size] = groups[numbers[stage % len(numbers)]]
                # To spare a branch, a tile in fewer groups repeats some, but changes no slack.
                if stage >= len(numbers):
                    schedule[at + layout.IN_PARTITIONS] = 0
        return schedule


_contexts: dict[PartitionSet, SearchContext] = cache.new_memo()


def load_context(partition_set: PartitionSet, control: Control) -> SearchContext:
    if (context := _contexts.get(partition_set)) is None:
        if len(_contexts) > _MAX_CACHED:
            _contexts.clear()
        with control.preparing():
            context = _contexts[partition_set] = SearchContext(partition_set, control)
    for file in context.mapped_files:
        file.check_if_due(control)
    return context
