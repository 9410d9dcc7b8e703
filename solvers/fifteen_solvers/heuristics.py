"""Estimates of a puzzle's distance that are never too high.

Each comes in two forms: `name(puzzle)` judges one puzzle, and `name_to(goal)` prepares a function
that judges the tiles of any board, for a search to call many times.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from fifteen_core import Board, Puzzle, UnsupportedError
from fifteen_solvers import walking

Tiles = tuple[int, ...] | bytes
Estimator = Callable[[Tiles], int]

_GOALS_REMEMBERED = 8


class Axis(NamedTuple):
    """A board seen as rows, or as columns. Either is called a line."""

    lines: list[slice]
    """What cuts each line out of the tiles."""
    line_of: list[int]
    """The line that each cell lies in."""
    home: list[int]
    """The line where each tile belongs."""


@lru_cache(_GOALS_REMEMBERED)
def axes(goal: Board) -> tuple[Axis, Axis]:
    """The rows, then the columns."""
    width, cells = goal.width, range(len(goal.tiles))
    goal_cell = sorted(cells, key=goal.tiles.__getitem__)
    rows = Axis(
        [slice(start, start + width) for start in cells[::width]],
        [cell // width for cell in cells],
        [cell // width for cell in goal_cell],
    )
    columns = Axis(
        [slice(start, None, width) for start in range(width)],
        [cell % width for cell in cells],
        [cell % width for cell in goal_cell],
    )
    return rows, columns


def manhattan(puzzle: Puzzle) -> int:
    return manhattan_to(puzzle.goal)(puzzle.start.tiles)


def linear_conflict(puzzle: Puzzle) -> int:
    return linear_conflict_to(puzzle.goal)(puzzle.start.tiles)


def walking_distance(puzzle: Puzzle) -> int:
    return walking_distance_to(puzzle.goal)(puzzle.start.tiles)


def manhattan_to(goal: Board) -> Estimator:
    """A move takes one tile one cell, so each tile needs its rows and columns from home."""
    (_, row_of, home_row), (_, column_of, home_column) = axes(goal)

    def estimate(tiles: Tiles) -> int:
        return sum(
            abs(row - home_row[tile]) + abs(column - home_column[tile])
            for tile, row, column in zip(tiles, row_of, column_of, strict=True)
            if tile
        )

    return estimate


def linear_conflict_to(goal: Board) -> Estimator:
    """Tiles cannot pass within a line. Each that steps out and back in adds two moves."""
    distance = manhattan_to(goal)
    rows, columns = axes(goal)

    def estimate(tiles: Tiles) -> int:
        leavers = conflicts(tiles, rows, columns) + conflicts(tiles, columns, rows)
        return distance(tiles) + 2 * sum(leavers)

    return estimate


def conflicts(tiles: Tiles, axis: Axis, across: Axis) -> list[int]:
    """For each line, the fewest of its own tiles that must leave for the rest to be in order."""
    home, place = axis.home, across.home
    return [
        _out_of_order([place[tile] for tile in tiles[line] if tile and home[tile] == number])
        for number, line in enumerate(axis.lines)
    ]


def _out_of_order(places: Sequence[int]) -> int:
    """How many lie outside a longest rising subsequence. Counting pairs would overestimate."""
    lowest_ends: list[int] = []
    for place in places:
        length = bisect_left(lowest_ends, place)
        lowest_ends[length : length + 1] = [place]
    return len(places) - len(lowest_ends)


def walking_distance_to(goal: Board) -> Estimator:
    """Vertical moves must sort the tiles into their rows, horizontal ones into their columns."""
    rows, columns = map(walking.distances, walking_censuses(goal, goal.tiles))

    def estimate(tiles: Tiles) -> int:
        by_rows, by_columns = walking_censuses(goal, tiles)
        return rows[by_rows] + columns[by_columns]

    return estimate


def walking_censuses(goal: Board, tiles: Tiles) -> list[int]:
    """The tiles' census by rows, and by columns."""
    if max(goal.width, goal.height) > walking.MAX_SIDE:
        raise UnsupportedError(
            f"walking distance takes sides up to {walking.MAX_SIDE}, "
            f"and this board is {goal.width}x{goal.height}"
        )
    return [walking.census(tiles, axis.line_of, axis.home) for axis in axes(goal)]
