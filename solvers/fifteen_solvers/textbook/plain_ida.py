"""IDA* in plain Python, for any heuristic. It generates the same nodes as the compiled `ida`."""

import math

from fifteen_core import Control, Puzzle, Solution
from fifteen_solvers.textbook.estimators import Estimate, estimator_for
from fifteen_solvers.textbook.problem import Path, Problem

_OVERHEAD = 1000
"""The bytes of the suspended generator of children that each board on the path has."""


def plain_ida(puzzle: Puzzle, control: Control, default: str | None = None) -> Solution:
    estimator = estimator_for(puzzle.goal, control, default)
    return Problem(puzzle, control, _OVERHEAD, estimator).solve(ida_search, estimator.estimate)


def ida_search(problem: Problem, heuristic: Estimate) -> Path:
    """Search depth first within a bound on f = g + h, then raise it to the least f that passed it.

    The path is shortest if the heuristic is admissible. Fractions of f are dropped, or each
    iteration might reach only one more board than the last.
    """
    start, path = problem.start, problem.store([problem.start])
    bound: float = math.floor(heuristic(start))
    while not problem.is_goal(start):
        problem.begin_iteration(bound)
        path[:], untried = [start], [problem.children(start, None)]
        next_bound = math.inf
        while path:
            child = next(untried[-1], None)
            if child is None:
                del path[-1], untried[-1]
            elif (f := len(path) + math.floor(heuristic(child))) > bound:
                next_bound = min(next_bound, f)
            elif problem.is_goal(child):
                return [*path, child]
            else:
                untried.append(problem.children(child, parent=path[-1]))
                path.append(child)
        bound = next_bound
    return path
