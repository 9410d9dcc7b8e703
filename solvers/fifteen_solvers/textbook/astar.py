"""A* search, a board at a time or in batches."""

import math
from functools import partial

from fifteen_core import Control, Puzzle, Solution
from fifteen_solvers.textbook.board_map import BoardMap
from fifteen_solvers.textbook.estimators import Estimate, EstimateMany, Estimator, estimator_for
from fifteen_solvers.textbook.frontier import Frontier
from fifteen_solvers.textbook.options import BATCH
from fifteen_solvers.textbook.problem import Ends, ParentMap, Path, Problem, path_to

_OVERHEAD = 180
"""The bytes of a board's slot in the frontier, and of its entries in two maps while they grow."""
_PRIORITY_OVERHEAD = 260
"""With a caller's floats, each board may have a priority of its own in the frontier."""


def astar_search(problem: Problem, heuristic: Estimate) -> Path | None:
    """Always expand the board with the least f = g + h: moves made plus moves estimated to remain.

    The path is shortest if the heuristic is admissible. It need not be consistent, because a board
    that is reached again by a shorter path goes back into the frontier.
    """
    start = problem.start
    # The stored map is freed last. That of the costs frees boards in order, which is quickest.
    parent, cost = ParentMap(start, None), problem.store(BoardMap(start, 0))
    frontier = Frontier()
    frontier.push(heuristic(start), 0, start)
    while frontier:
        f, g, board = frontier.pop()
        if problem.is_goal(board):
            return path_to(board, parent)
        if g > cost[board]:
            continue  # A shorter path to this board has been found since.
        problem.lower_bound = f
        for child in problem.children(board, parent[board]):
            if child not in cost or g + 1 < cost[child]:
                parent[child], cost[child] = board, g + 1
                frontier.push(g + 1 + heuristic(child), g + 1, child)
    return None


def batch_astar_search(problem: Problem, heuristic: EstimateMany, size: int) -> Path | None:
    """Expand the `size` best boards, then estimate all their children in one call, for a model.

    The goal ends the search only when no board is better, so an admissible heuristic still gives a
    shortest path.
    """
    parent, cost = ParentMap(problem.start, None), problem.store(BoardMap(problem.start, 0))
    frontier = Frontier()
    frontier.push(0, 0, problem.start)
    while frontier:
        reached, expanded = {}, 0
        while frontier and expanded < size:
            f, g, board = frontier.pop()
            if problem.is_goal(board):
                if not expanded:
                    return path_to(board, parent)
                frontier.push(f, g, board)
                break
            if g > cost[board]:
                continue
            expanded += 1
            for child in problem.children(board, parent[board]):
                if child not in cost or g + 1 < cost[child]:
                    parent[child], cost[child] = board, g + 1
                    reached[child] = g + 1
        for (child, g), h in zip(reached.items(), heuristic(list(reached)), strict=True):
            frontier.push(g + h, g, child)
    return None


def astar(puzzle: Puzzle, control: Control, default: str | None = None) -> Solution:
    return run_astar(puzzle, control, estimator_for(puzzle.goal, control, default))


astar_manhattan = partial(astar, default="manhattan")
astar_linear_conflict = partial(astar, default="linear-conflict")


def run_astar(
    puzzle: Puzzle, control: Control, estimator: Estimator, ends: Ends | None = None
) -> Solution:
    overhead = _OVERHEAD + (_PRIORITY_OVERHEAD if math.isinf(estimator.factor) else 0)
    problem = Problem(puzzle, control, overhead, estimator, ends)
    if size := control[BATCH] or estimator.batch_size:
        return problem.solve(batch_astar_search, estimator.for_many(control), size)
    return problem.solve(astar_search, estimator.estimate)
