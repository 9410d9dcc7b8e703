"""Shrinks a big puzzle, by placing its outer rows and columns, until tables can finish it."""

from collections.abc import Iterator
from typing import NamedTuple

from fifteen_core import Board, Control, Puzzle
from fifteen_solvers.patterns.frame import frame_of
from fifteen_solvers.patterns.geometry import Grid
from fifteen_solvers.reduction.layout import LARGEST_GROUP
from fifteen_solvers.reduction.placer import Placer

_WORK = 1.3e9
_WIDEST, _NARROWEST = 20_000, 6
# Tiles that travel together save moves, but only a wide beam can steer many at once.
_WIDE, _SMALL_GROUP = 100, 8


class Reduction(NamedTuple):
    path: bytes
    """The blank's directions in the puzzle's frame."""
    nodes: int
    rest: Puzzle
    """The part that is left, as a puzzle of its own."""


def core_of(grid: Grid) -> Grid:
    """The size that an upright grid is shrunk to. Tables guide a beam poorly on long strips."""
    return Grid(min(grid.width, 5), min(grid.height, {2: 6, 3: 5, 4: 4}.get(grid.width, 5)))


def reduce(puzzle: Puzzle, effort: float, control: Control) -> Reduction:
    frame = frame_of(puzzle.goal)
    grid = frame.grid
    placer = Placer(grid, frame.tiles(puzzle.start.tiles), frame.home, control)
    lines = list(_outer_lines(grid, frame.home))
    width, placed, total = beam_width(grid, effort), 0, sum(map(len, lines))

    def tick() -> None:
        # Nodes are what progress counts, so the total is theirs at the rate so far.
        control.report(
            "Placing tiles", placer.nodes, placer.nodes * total // placed if placed else None
        )

    for line in lines:
        for group in _groups(line, LARGEST_GROUP if width >= _WIDE else _SMALL_GROUP):
            placer.place(group, width, tick)
            placed += len(group)
    cells = sorted(set(range(grid.cells)).difference(*lines))
    homes = [frame.home, *(cell for cell in cells if cell != frame.home)]
    start = Board([homes.index(placer.tiles[cell]) for cell in cells], core_of(grid).width)
    goal = Board(map(homes.index, cells), start.width)
    return Reduction(bytes(placer.path), placer.nodes, Puzzle(start, goal))


def beam_width(grid: Grid, effort: float) -> int:
    """As wide as a fixed amount of work allows. A node costs a scoring and a copy of the board."""
    moves = grid.cells * sum(grid)
    return max(_NARROWEST, min(int(effort * _WORK / (moves * (300 + grid.cells / 10))), _WIDEST))


def _outer_lines(grid: Grid, home: int) -> Iterator[list[int]]:
    """Peel the longer side first, and so that the blank's home ends in a corner where it can."""
    rows, columns, core = list(range(grid.height)), list(range(grid.width)), core_of(grid)
    home_row, home_column = divmod(home, grid.width)
    while len(rows) > core.height or len(columns) > core.width:
        if len(rows) > core.height and (len(rows) >= len(columns) or len(columns) == core.width):
            row = rows.pop(-1 if rows[0] == home_row else 0)
            yield [row * grid.width + column for column in reversed(columns)]
        else:
            column = columns.pop(-1 if columns[0] == home_column else 0)
            yield [row * grid.width + column for row in reversed(rows)]


def _groups(line: list[int], most: int) -> list[list[int]]:
    """Even parts. None is a single tile, for the last of a line cannot get in on its own."""
    count = -(-len(line) // most)
    return [line[n * len(line) // count : (n + 1) * len(line) // count] for n in range(count)]
