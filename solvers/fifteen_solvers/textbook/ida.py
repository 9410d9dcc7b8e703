"""Classic IDA*. This raises the bound and reports progress; `kernels.ida` runs each iteration."""

import sys
import time
from array import array
from dataclasses import replace
from functools import partial

from fifteen_core import Board, Control, GaveUpError, Puzzle, Solution
from fifteen_solvers.geometry.paths import moves_along
from fifteen_solvers.heuristics.axes import axes
from fifteen_solvers.runtime import loader
from fifteen_solvers.runtime.limits import at_memory_limit
from fifteen_solvers.runtime.memory import address
from fifteen_solvers.textbook.estimators import our_name
from fifteen_solvers.textbook.kernel_heuristics import NAMES, kernel_heuristic
from fifteen_solvers.textbook.kernels import layout
from fifteen_solvers.textbook.plain_ida import plain_ida

# A node costs from 10 ns to a scan of a 100-cell line, so a call lasts from 1 to 30 ms.
_NODES_PER_CALL = 100_000
_REPORT_INTERVAL = 0.03


class OverBudgetError(GaveUpError):
    """Unlike a control's limits, the most nodes or moves are the calling solver's own."""


def classic_ida(puzzle: Puzzle, control: Control, default: str | None = None) -> Solution:
    """Search with the control's heuristic, weight and trace, by a kernel if one can serve them."""
    name, asked = default or our_name(control.heuristic), set(control.options.needing_support)
    if name in NAMES and asked <= {"heuristic", "weight"} and control.weight in (None, 1):
        return ida_star(puzzle, control, name)
    return plain_ida(puzzle, control, default)


ida_manhattan = partial(classic_ida, default="manhattan")
ida_linear_conflict = partial(classic_ida, default="linear-conflict")
walking_distance = partial(classic_ida, default="walking-distance")


def ida_star(
    puzzle: Puzzle,
    control: Control,
    name: str = "linear-conflict",
    max_nodes: float = sys.maxsize,
    max_moves: int = sys.maxsize,
) -> Solution:
    """Search depth first within a bound on moves made plus moves estimated, and raise the bound.

    With Manhattan distance it is Korf's algorithm of 1985, node for node.
    """
    start, heuristic = puzzle.start, kernel_heuristic(name, puzzle, control)
    if puzzle.solved:
        return Solution((), optimal=True, nodes=1)
    # A bound past the maximum is not reported, as the puzzle may be a step within a shorter one.
    control.report("Searching", 0, bound=min(heuristic.estimate, max_moves))
    [kernel] = loader.load("textbook.kernels.ida:ida_kernel", heuristic.kind, control=control)
    records, blank = _cell_records(puzzle.goal), start.tiles.index(0)
    memory = [array("q", part) for part in (start.tiles, records, heuristic.terms, heuristic.extra)]
    fixed_bytes = heuristic.table_bytes + 8 * sum(map(len, memory))
    bound, nodes, counted, iterations = heuristic.estimate, 1, 0, []
    while bound <= max_moves and nodes <= max_nodes:
        frame_bytes = 8 * layout.FRAME_WORDS * (bound + 1)
        if control.memory_limit is not None and fixed_bytes + frame_bytes > control.memory_limit:
            raise GaveUpError(at_memory_limit(control.memory_limit), bound, nodes)
        frames = array("q", [0]) * (frame_bytes // 8)
        frames[layout.BLANK], frames[layout.ESTIMATE] = blank, heuristic.estimate
        frames[layout.UNTRIED] = records[blank * layout.RECORD_WORDS + layout.LEGAL]
        state = array("q", [0, nodes, bound, layout.UNBOUNDED, start.width, start.height])
        run = partial(kernel, *map(address, (state, frames, *memory)), _NODES_PER_CALL)
        report_at = time.monotonic() + _REPORT_INTERVAL
        while (outcome := run()) == layout.PAUSED and state[layout.NODES] <= max_nodes:
            if time.monotonic() > report_at:
                control.report("Searching", state[layout.NODES], bound=bound)
                report_at = time.monotonic() + _REPORT_INTERVAL
        nodes = state[layout.NODES]
        iterations.append((bound, nodes - counted))
        counted = nodes
        if outcome == layout.FOUND:
            path = frames[layout.MOVE :: layout.FRAME_WORDS][1 : state[layout.DEPTH] + 1]
            moves = moves_along(start, path)
            return Solution(moves, optimal=True, nodes=nodes, iterations=iterations)
        bound = bound if outcome == layout.PAUSED else state[layout.NEXT_BOUND]
        control.report("Searching", nodes, bound=min(bound, max_moves))
    raise OverBudgetError("the search has used its budget", bound, nodes)


def with_best_moves(puzzle: Puzzle, shortest: Solution, control: Control) -> Solution:
    """Try each other first move, by a search with linear conflict that may be no longer."""
    best, nodes = list(shortest.moves[:1]), shortest.nodes
    for move in puzzle.start.legal_moves():
        if best and move != best[0]:
            rest = puzzle.at(puzzle.start.apply(move))
            try:
                nodes += ida_star(rest, control, max_moves=shortest.cost - 1).nodes
                best.append(move)
            except OverBudgetError as error:
                nodes += error.nodes
    return replace(shortest, best_moves=best, nodes=nodes)


def _cell_records(goal: Board) -> list[int]:
    rows, columns = axes(goal)
    last_row, last_column, size = goal.height - 1, goal.width - 1, layout.RECORD_WORDS
    records = [0] * (size * len(goal.tiles))
    for number, axis in enumerate((rows, columns)):
        records[layout.LINE + number :: size] = axis.line_of
        records[layout.HOME + number :: size] = axis.home
    records[layout.LEGAL :: size] = [
        (row > 0) << layout.UP
        | (column > 0) << layout.LEFT
        | (column < last_column) << layout.RIGHT
        | (row < last_row) << layout.DOWN
        for row, column in zip(rows.line_of, columns.line_of, strict=True)
    ]
    return records
