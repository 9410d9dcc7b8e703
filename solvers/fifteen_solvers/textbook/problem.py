"""A puzzle as a graph to search. It takes care of counting, limits and memory for the search."""

import sys
import time
from collections.abc import Callable, Iterator, Sized
from itertools import pairwise
from typing import TypeVar

from fifteen_core import Control, GaveUpError, Puzzle, Solution, UnsolvableError
from fifteen_solvers.geometry.paths import moves_along, path_through
from fifteen_solvers.heuristics import Tiles
from fifteen_solvers.runtime.limits import at_memory_limit, memory_limit
from fifteen_solvers.textbook.board_map import BoardMap
from fifteen_solvers.textbook.estimators import Estimator
from fifteen_solvers.textbook.tree import TreeRecorder

Path = list[Tiles]
ParentMap = BoardMap[Tiles | None]
"""Each board that was reached, and the board that it was reached from."""
Ends = tuple[tuple[int, ...], Callable[[Tiles], bool]]
"""A start, in which equal tiles may share a number, and the test of whether a board is solved."""

_Boards = TypeVar("_Boards", bound=Sized)
# The rest of the limit is left for the interpreter, and for what its allocator wastes.
_SHARE_FOR_BOARDS = 0.9
_REPORT_INTERVAL = 0.05


class Problem:
    """A start, a goal, and each board's children.

    `overhead` is the most bytes that the search's containers spend on each board that they hold.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        control: Control,
        overhead: int,
        estimator: Estimator | None = None,
        ends: Ends | None = None,
    ) -> None:
        self.goal = compact(puzzle.goal.tiles)
        start, self.is_goal = ends or (puzzle.start.tiles, self.goal.__eq__)
        self.start = compact(start)
        self.lower_bound: float = 0
        """No solution is shorter, if the heuristic is admissible. The search updates it."""
        self._puzzle, self._width, self._control = puzzle, puzzle.start.width, control
        self._estimate = estimator.estimate if estimator else None
        self._factor, reserved = (estimator.factor, estimator.reserved) if estimator else (1.0, 0)
        room = _SHARE_FOR_BOARDS * memory_limit(control) - reserved
        self._capacity = room // (sys.getsizeof(self.start) + overhead)
        self._tree = TreeRecorder(self.start, self._width) if control.trace else None
        self._nodes, self._next_report = 1, 0.0
        self._nodes_before_bound: dict[int, int] = {}
        self._stores: list[Sized] = []

    def store(self, boards: _Boards) -> _Boards:
        """Count the boards in this container against the memory limit, as it grows."""
        self._stores.append(boards)
        return boards

    def begin_iteration(self, bound: float) -> None:
        self.lower_bound = bound
        self._nodes_before_bound[int(bound)] = self._nodes if self._nodes_before_bound else 0

    def children(self, board: Tiles, parent: Tiles | None) -> Iterator[Tiles]:
        """The board's neighbours, except its parent. Raises `GaveUpError` at a limit."""
        stored, proven = sum(map(len, self._stores)), int(self.lower_bound / self._factor)
        node = self._tree.expand(board, parent) if self._tree else None
        for child in neighbours(board, self._width):
            if child != parent:
                self._nodes += 1
                if stored >= self._capacity:
                    raise GaveUpError(self._out_of_memory(), proven, self._nodes)
                if (now := time.monotonic()) >= self._next_report:
                    self._next_report = now + _REPORT_INTERVAL
                    self._control.report("Searching", self._nodes, bound=proven)
                if self._tree:
                    self._tree.add(child, node)
                yield child

    def solve(self, search: Callable[..., Path | None], *arguments: object) -> Solution:
        """Run `search(self, *arguments)`, and free its boards however it ends."""
        try:
            path = search(self, *arguments)
        except GaveUpError as error:
            # The traceback would keep the search's variables alive, and with them its boards.
            raise error.with_traceback(None) from None
        finally:
            self._stores.clear()
        if path is None:
            raise UnsolvableError(self._puzzle.explain())
        blanks = [board.index(0) for board in path]
        moves = moves_along(self._puzzle.start, path_through(blanks, self._width))
        totals = pairwise([*self._nodes_before_bound.values(), self._nodes])
        sizes = [after - before for before, after in totals]
        return Solution(
            moves,
            optimal=self._factor == 1,
            nodes=self._nodes,
            lower_bound=int(len(moves) / self._factor),
            iterations=list(zip(self._nodes_before_bound, sizes, strict=True)),
            tree=self._tree.nodes(self._estimate) if self._tree else (),
        )

    def _out_of_memory(self) -> str:
        advice = (
            "the solver 'ida' finds a shortest solution without storing boards"
            if len(self.start) <= 16
            else "the solver 'fast' finds a short solution at any size"
        )
        return f"{at_memory_limit(memory_limit(self._control))} ({advice})"


def compact(tiles: tuple[int, ...]) -> Tiles:
    """The tiles as bytes if they fit, which are smaller, and quicker to hash and to free."""
    return bytes(tiles) if len(tiles) <= 256 else tiles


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


def path_to(board: Tiles, parents: ParentMap) -> Path:
    """The boards from the map's root to this one."""
    path = [board]
    while (parent := parents[path[-1]]) is not None:
        path.append(parent)
    return path[::-1]
