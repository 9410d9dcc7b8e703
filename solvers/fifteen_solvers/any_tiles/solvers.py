"""What `auto`, `ida`, `bfs` and `astar` do when many boards count as solved."""

import math
from dataclasses import replace

from fifteen_core import Control, Metric, Puzzle, Solution, UnsupportedError, solve_for_one_goal
from fifteen_solvers.any_tiles.kinds import Kinds
from fifteen_solvers.any_tiles.shortest import AnyTilesSearch
from fifteen_solvers.ida import SMALL_BOARD_CELLS
from fifteen_solvers.runtime.limits import suppress_limit_errors
from fifteen_solvers.textbook.astar import run_astar
from fifteen_solvers.textbook.estimators import Estimator, estimator_for
from fifteen_solvers.textbook.problem import compact

_PROOF_BUDGET = 30_000_000
"""In nodes, not seconds, so that the answer does not depend on the machine's load."""
_FEW_GOALS_FOR_ASTAR = 24


def solve_any_tiles(solver: str, puzzle: Puzzle, control: Control) -> Solution:
    if control.heuristic is not None or control.weight not in (None, 1) or control.trace:
        # A heuristic measures the way to one board, and a tree shows boards of numbered tiles.
        return solve_for_one_goal(puzzle, solver, control)
    if control.best_moves and control.metric is Metric.SLIDES:
        raise UnsupportedError("the option best_moves is for the metric moves, not slides")
    if solver == "auto":
        return _auto(puzzle, control)
    if solver == "astar":
        return _astar(puzzle, control)
    return AnyTilesSearch(puzzle, control, by_layers=solver == "bfs").solution()


def _auto(puzzle: Puzzle, control: Control) -> Solution:
    is_small = len(puzzle.start.tiles) <= SMALL_BOARD_CELLS
    is_timed = control.time_limit is not None
    budget = math.inf if is_small or is_timed else control.effort * _PROOF_BUDGET
    search = AnyTilesSearch(puzzle, control, budget)
    # With a time limit, an answer must be at hand before the proof begins.
    short = solve_for_one_goal(puzzle, "fast", control) if is_timed else None
    with suppress_limit_errors():
        return search.solution(short.moves if short else None)
    short = short or solve_for_one_goal(puzzle, "fast", control)
    return replace(short, lower_bound=search.lower_bound, nodes=short.nodes + search.nodes)


def _astar(puzzle: Puzzle, control: Control) -> Solution:
    kinds = Kinds(puzzle)
    if kinds.goal_count > _FEW_GOALS_FOR_ASTAR:
        return run_astar(puzzle, control, Estimator(kinds.estimate), (kinds.start, kinds.is_solved))
    goals = [each.goal for each in kinds.goals()]
    each = [estimator_for(goal, control) for goal in goals]
    nearest = each[0]._replace(estimate=lambda tiles: min(one.estimate(tiles) for one in each))
    solved = {compact(goal.tiles) for goal in goals}
    return run_astar(puzzle, control, nearest, (puzzle.start.tiles, solved.__contains__))
