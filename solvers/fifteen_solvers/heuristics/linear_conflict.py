"""Linear conflict: tiles cannot pass within a line, so each that must leave it adds two moves."""

from bisect import bisect_left
from collections.abc import Sequence

from fifteen_core import Board, Puzzle
from fifteen_solvers.heuristics import Heuristic, Tiles
from fifteen_solvers.heuristics.axes import Axis, axes
from fifteen_solvers.heuristics.manhattan import manhattan_to


def linear_conflict(puzzle: Puzzle) -> int:
    return linear_conflict_to(puzzle.goal)(puzzle.start.tiles)


def linear_conflict_to(goal: Board) -> Heuristic:
    distance, (rows, columns) = manhattan_to(goal), axes(goal)
    return lambda tiles: distance(tiles) + 2 * sum(conflicts(tiles, rows, columns))


def conflicts(tiles: Tiles, rows: Axis, columns: Axis) -> list[int]:
    """For each row and column, the fewest of its own tiles that must leave to let the rest pass."""
    return [
        _out_of_order([place[tile] for tile in tiles[line] if tile and home[tile] == number])
        for (lines, _, home), place in ((rows, columns.home), (columns, rows.home))
        for number, line in enumerate(lines)
    ]


def _out_of_order(places: Sequence[int]) -> int:
    """How many lie outside a longest increasing subsequence. Counting pairs would overestimate."""
    lowest_ends: list[int] = []
    for place in places:
        length = bisect_left(lowest_ends, place)
        lowest_ends[length : length + 1] = [place]
    return len(places) - len(lowest_ends)
