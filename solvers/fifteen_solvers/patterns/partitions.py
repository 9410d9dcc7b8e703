"""The ways in which tiles are split into groups, for each size and each home of the blank."""

import math
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise

from fifteen_solvers.patterns.geometry import Cells, Grid, placements
from fifteen_solvers.patterns.kernels.layout import MOST_TILES

Partition = tuple[Cells, ...]


class Level(IntEnum):
    SMALL = 0
    """Built within seconds, on first use."""
    LARGE = 1
    """Built once the work pays for them."""


# A letter is a group, and a `.` the blank. Each picture is also used mirrored in its diagonal. A
# search begins with the first picture. The large 5x5 list came from a search among the tilings by
# connected groups of six, for those that together prune most nodes below 1,500 random boards.
_PICTURES = {
    (Grid(4, 4), Level.SMALL): [".aaa aaaa cbbb bbbb", ".aaa aaaa bbbc bbbb"],
    (Grid(4, 4), Level.LARGE): [
        "aaaa aaaa bbbb bbbb",
        "aaaa aaab abbb bbbb",
        "aaaa baaa bbba bbbb",
    ],
    (Grid(5, 5), Level.SMALL): [".aabb aaabb ccabb ccddd ccddd"],
    (Grid(5, 5), Level.LARGE): [
        ".aabb aaabb accbb ccddd ccddd",
        ".abbb aabbb aaccc adccc ddddd",
        ".aabb aabbc adbbc addcc dddcc",
        ".abcc aabcc abbcd abdcd abddd",
        ".abcc aabcc aabcc dabbb ddddd",
        ".abbb aabbb aacdd accdd cccdd",
        ".aabb aaacb addcb ddccb ddccb",
        ".abcc aabcc abbcc abddd abddd",
        ".aabb aaabb accbb cccdd cdddd",
        ".abbb aabbb aaccc daccc ddddd",
        ".aabb aaabb accbd ccdbd ccddd",
        ".abbb aabbb acddd acddd acccc",
        ".abcc aabcc aabcc adbbb ddddd",
        ".aabb aabbb acbdd accdd cccdd",
        ".abcc aabdc abbdc abddc abddc",
        ".abcc aabcc adbcc adbbb adddd",
    ],
}

# Other sizes get the largest groups that have at most this many placements.
_MOST_PLACEMENTS = {Level.SMALL: 6_000_000, Level.LARGE: 600_000_000}
_FEWEST_TILES = 6


def partitions(grid: Grid, home: int, level: Level) -> tuple[Partition, ...]:
    if pictures := _PICTURES.get((grid, level)):
        found = [p for picture in pictures for p in _from_picture(grid, home, picture)]
    else:
        found = list(_in_strips(grid, home, level))
    return tuple(dict.fromkeys(tuple(sorted(partition)) for partition in found))


def _from_picture(grid: Grid, home: int, picture: str) -> Iterator[Partition]:
    """A picture's `.` slides from its corner to the blank's home, as the blank itself would."""
    cells = picture.replace(" ", "")
    column = home % grid.width
    route = [*range(column + 1), *range(column + grid.width, home + 1, grid.width)]
    for way in (way for way in placements(grid, grid) if way[0] == 0):
        letters = [cells[image] for image in way]
        if letters[0] == ".":
            for cell, following in pairwise(route):
                letters[cell] = letters[following]
        letters[home] = "."
        yield tuple(
            tuple(cell for cell, letter in enumerate(letters) if letter == group)
            for group in set(letters) - {"."}
        )


def _in_strips(grid: Grid, home: int, level: Level) -> Iterator[Partition]:
    """Cut the tiles into groups from either end, reading by rows and then by columns."""
    size = max(
        tiles
        for tiles in range(MOST_TILES + 1)
        if tiles <= _FEWEST_TILES or math.perm(grid.cells, tiles) <= _MOST_PLACEMENTS[level]
    )
    by_rows = [cell for cell in range(grid.cells) if cell != home]
    by_columns = sorted(by_rows, key=lambda cell: cell % grid.width)
    readings = [by_rows[::-1], by_columns[::-1], by_rows]
    if grid.width == 4:
        # Up one half and down the other, which cuts blocks where rows would cut thin strips.
        left, right = ([cell for cell in by_rows if cell % 4 // 2 == half] for half in (0, 1))
        readings.insert(0, right + left[::-1])
    for reading in readings[: 2 if level is Level.SMALL else None]:
        yield tuple(tuple(sorted(reading[n : n + size])) for n in range(0, len(reading), size))
