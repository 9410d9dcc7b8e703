"""What `bfs` and `astar` share: boards as a graph, and the limits of a search that stores them."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from itertools import pairwise
from typing import ParamSpec

from fifteen_core import Board, Control, Direction, GaveUpError, Move, Puzzle, Solution
from fifteen_solvers.board_map import BoardMap
from fifteen_solvers.heuristics import Tiles

DEFAULT_MEMORY_LIMIT = 10**9

Parents = BoardMap[Tiles | None]
"""Each board that was reached, and the board it was reached from."""

# The rest of the limit is left for the interpreter, and for what its allocator wastes.
_SHARE_FOR_BOARDS = 0.9
_REPORT_INTERVAL = 0.05
_Arguments = ParamSpec("_Arguments")


def compact(board: Board) -> Tiles:
    """The tiles as bytes if they fit, which are smaller, and quicker to hash and to free."""
    return bytes(board.tiles) if len(board.tiles) <= 256 else board.tiles


def neighbours(tiles: Tiles, width: int) -> Iterator[Tiles]:
    """The boards one move away."""
    blank = tiles.index(0)
    for cell, on_board in (
        (blank - width, blank >= width),
        (blank - 1, blank % width > 0),
        (blank + 1, blank % width < width - 1),
        (blank + width, blank + width < len(tiles)),
    ):
        if on_board:
            moved = list(tiles)
            moved[blank], moved[cell] = moved[cell], 0
            yield type(tiles)(moved)


def path_to(tiles: Tiles, parents: Parents) -> list[Tiles]:
    """The boards from the search's root to this one."""
    path = [tiles]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]


def moves_along(path: Sequence[Tiles], width: int) -> list[Move]:
    directions = {width: Direction.N, -width: Direction.S, 1: Direction.W, -1: Direction.E}
    return [
        Move(before[after.index(0)], directions[after.index(0) - before.index(0)])
        for before, after in pairwise(path)
    ]


def forgetful(search: Callable[_Arguments, Solution]) -> Callable[_Arguments, Solution]:
    """Free a search's boards when it gives up, which the error's traceback would keep alive."""

    @wraps(search)
    def run(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> Solution:
        try:
            return search(*arguments, **keywords)
        except GaveUpError as error:
            raise error.with_traceback(None) from None

    return run


def memory_limit(control: Control) -> int:
    return DEFAULT_MEMORY_LIMIT if control.memory_limit is None else control.memory_limit


class Meter:
    """Counts a search's nodes, reports its progress, and stops it at a limit.

    `overhead` is the most bytes that the search's containers spend on each board they hold, and
    `reserved` is the bytes of the limit that are spoken for.
    """

    def __init__(self, puzzle: Puzzle, control: Control, overhead: int, reserved: int = 0) -> None:
        self.nodes = 1
        self._control = control
        self._cells = len(puzzle.start.tiles)
        self._limit = memory_limit(control)
        each = sys.getsizeof(compact(puzzle.start)) + overhead
        self._room = (_SHARE_FOR_BOARDS * self._limit - reserved) // each
        self._next_report = 0.0

    def count(self, stored: int, bound: int) -> None:
        """Note one more node, with `stored` boards in memory and no solution under `bound`."""
        self.nodes += 1
        if stored >= self._room:
            raise GaveUpError(self._out_of_memory(), bound, self.nodes)
        if (now := time.monotonic()) >= self._next_report:
            self._next_report = now + _REPORT_INTERVAL
            self._control.report("Searching", self.nodes, bound=bound)

    def _out_of_memory(self) -> str:
        advice = (
            "the solver 'ida' finds a shortest solution without storing boards"
            if self._cells <= 16
            else "the solver 'fast' finds a short solution at any size"
        )
        return f"gave up at the memory limit of {self._limit / 1e6:,g} MB ({advice})"
