"""Every shortest solution of a puzzle, found by following the best moves from board to board."""

import time
from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache

from fifteen_core import (
    Board,
    Control,
    GaveUpError,
    Metric,
    Move,
    Puzzle,
    Solution,
    UnsolvableError,
    UnsupportedError,
    check_puzzle,
    solve,
)

SOLVER = "ida"
"""It can give every move that begins a shortest solution."""
_MAX_REMEMBERED_CELLS = 9


def asking_for_best_moves(control: Control | None) -> Control:
    """A copy of the control. An option that would change what is shortest is refused."""
    own = copy(control) if control else Control()
    own.best_moves = False
    if others := own.options.needing_support:
        raise UnsupportedError(
            "labels and lists of shortest solutions are exact, and in moves: "
            f"they do not take the option {others[0]}"
        )
    own.best_moves = True
    return own


def shortest_solutions(puzzle: Puzzle, control: Control | None = None) -> Iterator[Solution]:
    """Each shortest solution, found when it is asked for, in the order of `Direction`.

    A solution's `nodes` and `seconds` are those of all the searching so far. So is the time that
    the control limits.
    """
    graph = _Graph(puzzle, control)
    return map(graph.solution, _paths(puzzle.start, graph))


def count_shortest(puzzle: Puzzle, control: Control | None = None) -> int:
    """How many shortest solutions there are, without listing them. A solved board has one."""
    graph, goal = _Graph(puzzle, control), puzzle.goal
    is_remembered = puzzle.one_goal and len(goal.tiles) <= _MAX_REMEMBERED_CELLS
    counts = _remembered(goal) if is_remembered else {}
    pending = [puzzle.start]
    while pending:
        if (board := pending.pop()).tiles not in counts:
            following = [after for _, after in graph.edges(board)]
            if uncounted := [after for after in following if after.tiles not in counts]:
                pending += [board, *uncounted]
            else:
                counts[board.tiles] = sum(counts[after.tiles] for after in following) or 1
    return counts[puzzle.start.tiles]


@lru_cache(maxsize=2)
def _remembered(goal: Board) -> dict[tuple[int, ...], int]:
    """Counts that are kept between calls, as the solutions of small boards soon meet."""
    return {}


class _Graph:
    """The boards on a puzzle's shortest solutions. Each is searched once, when it is reached."""

    def __init__(self, puzzle: Puzzle, control: Control | None) -> None:
        self._control = asking_for_best_moves(control)
        check_puzzle(puzzle)
        if not puzzle.solvable:
            raise UnsolvableError(puzzle.explain())
        self._puzzle, self._time_limit = puzzle, self._control.time_limit
        self._edges: dict[Board, list[tuple[Move, Board]]] = {}
        self._distance, self._nodes, self._seconds = 0, 0, 0.0
        self._tables: dict[str, None] = {}

    def edges(self, board: Board) -> list[tuple[Move, Board]]:
        """Each best move, with the board that it leads to."""
        if board not in self._edges:
            self._edges[board] = [(move, board.apply(move)) for move in self._best_moves(board)]
        return self._edges[board]

    def solution(self, moves: Sequence[Move]) -> Solution:
        return Solution(
            moves,
            optimal=True,
            lower_bound=len(moves),
            metric=Metric.MOVES,
            nodes=self._nodes,
            solver=SOLVER,
            seconds=self._seconds,
            start=self._puzzle.start,
            tables=tuple(self._tables),
        )

    def _best_moves(self, board: Board) -> Sequence[Move]:
        if self._puzzle.is_goal(board):
            return ()
        limit, began = self._time_limit, time.perf_counter()
        if limit is not None:
            self._control.time_limit = max(0, limit - self._seconds)
        try:
            found = solve(self._puzzle.at(board), SOLVER, self._control)
        except GaveUpError as error:
            # The error describes the search of one board, but must describe the whole listing.
            spent = self._seconds + time.perf_counter() - began
            if limit is not None and spent > limit and not self._control.cancelled:
                error.args = (f"gave up at the time limit of {limit:g} s",)
            error.lower_bound = self._distance or error.lower_bound
            error.nodes += self._nodes
            raise
        self._distance = self._distance or len(found.moves)
        self._nodes, self._seconds = self._nodes + found.nodes, self._seconds + found.seconds
        self._tables |= dict.fromkeys(found.tables)
        return found.best_moves


def _paths(start: Board, graph: _Graph) -> Iterator[tuple[Move, ...]]:
    """Depth first, with a stack of its own, as a path may be longer than Python can recurse."""
    pending: list[tuple[tuple[Move, ...], Board]] = [((), start)]
    while pending:
        path, board = pending.pop()
        if edges := graph.edges(board):
            pending += [((*path, move), after) for move, after in reversed(edges)]
        else:
            yield path
