"""A catalogue is all the partitions that one search consults. Its estimate is their highest."""

import math
from dataclasses import dataclass
from functools import cache as memoize
from functools import cached_property

from fifteen_solvers import cache
from fifteen_solvers.patterns.geometry import Cells, Grid
from fifteen_solvers.patterns.partitions import Level, Partition, partitions
from fifteen_solvers.patterns.tables import Pattern

MOST_CELLS = 25


@dataclass(frozen=True)
class Catalogue:
    grid: Grid
    home: int
    partitions: tuple[Partition, ...]
    automaton_paths: int

    @cached_property
    def groups(self) -> list[Cells]:
        return list(dict.fromkeys(group for partition in self.partitions for group in partition))

    @cached_property
    def patterns(self) -> dict[Cells, tuple[Pattern, Cells]]:
        return {group: Pattern.shared_by(self.grid, group, self.home) for group in self.groups}

    @cached_property
    def distinct_patterns(self) -> list[Pattern]:
        return list(dict.fromkeys(pattern for pattern, _ in self.patterns.values()))

    @property
    def longest_path(self) -> int:
        """Room enough for the known longest solutions: 80 on 4x4, 140 on 2x8."""
        return self.grid.cells * (self.grid.width + 2 * self.grid.height) // 2

    @property
    def size(self) -> int:
        """About the bytes of all its tables."""
        return sum(map(table_size, self.distinct_patterns))

    def missing(self) -> list[Pattern]:
        return [pattern for pattern in self.distinct_patterns if not cache.has(pattern.name)]


def table_size(pattern: Pattern) -> int:
    """A rough guess at a table's bytes. The denser a group, the more regions it walls off."""
    grid, tiles = pattern.grid, len(pattern.cells)
    regions = 1 + 7 * (tiles / grid.cells) ** 2
    return int(math.perm(grid.cells, tiles) * regions / 8)


@memoize
def catalogue(grid: Grid, home: int, level: Level) -> Catalogue:
    paths = 20_000 if level is Level.SMALL else 100_000
    return Catalogue(grid, home, partitions(grid, home, level), paths)
