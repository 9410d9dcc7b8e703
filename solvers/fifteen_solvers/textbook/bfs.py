"""Bidirectional breadth-first search."""

from fifteen_core import Control, Puzzle, Solution
from fifteen_solvers.textbook.problem import ParentMap, Path, Problem, path_to

_OVERHEAD = 120
"""The bytes of a board's slot in a layer, and of its entry in a map while that grows."""


def bfs(puzzle: Puzzle, control: Control) -> Solution:
    return Problem(puzzle, control, _OVERHEAD).solve(breadth_first_search)


def breadth_first_search(problem: Problem) -> Path | None:
    """Expand a layer from the start, then one from the goal, and so on until the two sides meet.

    Each side goes half the depth, so it reaches about the square root of what one alone would.
    """
    if problem.is_goal(problem.start):
        return [problem.start]
    forward = problem.store(ParentMap(problem.start, None))
    backward = problem.store(ParentMap(problem.goal, None))
    this_side, layer = forward, [problem.start]
    other_side, other_layer = backward, [problem.goal]
    while layer:
        problem.lower_bound += 1
        next_layer = []
        for board in layer:
            for child in problem.children(board, parent=this_side[board]):
                if child not in this_side:
                    this_side[child] = board
                    next_layer.append(child)
                if child in other_side:
                    return path_to(child, forward)[:-1] + path_to(child, backward)[::-1]
        this_side, other_side = other_side, this_side
        layer, other_layer = other_layer, next_layer
    return None
