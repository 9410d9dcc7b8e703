"""Beam search, for any heuristic. It estimates a whole level in one call."""

import math

from fifteen_core import Control, GaveUpError, Puzzle, Solution
from fifteen_solvers.heuristics import Tiles
from fifteen_solvers.textbook.estimators import EstimateMany, estimator_for
from fifteen_solvers.textbook.options import WIDTH
from fifteen_solvers.textbook.problem import ParentMap, Path, Problem, path_to

_OVERHEAD = 300
"""While a level is ranked, a board has an entry in two dictionaries, and an estimate."""


def beam_search(puzzle: Puzzle, control: Control) -> Solution:
    # However good the heuristic is, the boards that a beam drops may hold a shorter way.
    estimator = estimator_for(puzzle.goal, control)._replace(factor=math.inf)
    problem = Problem(puzzle, control, _OVERHEAD, estimator)
    return problem.solve(keep_the_best, estimator.for_many(control), control[WIDTH])


def keep_the_best(problem: Problem, heuristic: EstimateMany, width: int) -> Path:
    """Search breadth first, but keep only the `width` boards of a level that look nearest.

    A board that was kept is never taken again, so the beam cannot go round in a circle. One that
    was dropped may come back later.
    """
    parent, level = problem.store(ParentMap(problem.start, None)), [problem.start]
    reached = problem.store(dict[Tiles, Tiles]())
    if problem.is_goal(problem.start):
        return level
    while level:
        reached.clear()
        for board in level:
            for child in problem.children(board, parent[board]):
                if problem.is_goal(child):
                    return [*path_to(board, parent), child]
                if child not in parent:
                    reached[child] = board
        level = list(reached)
        if len(level) > width:
            estimate = dict(zip(level, heuristic(level), strict=True))
            level = sorted(level, key=estimate.__getitem__)[:width]
        for board in level:
            parent[board] = reached[board]
    raise GaveUpError(f"a beam of width {width:,} met a dead end; a wider one may not")
