"""Breadth-first search from both ends."""

from fifteen_core import Control, Puzzle, Solution, UnsolvableError
from fifteen_solvers.graph import (
    Meter,
    Parents,
    compact,
    forgetful,
    moves_along,
    neighbours,
    path_to,
)

# A dictionary's entry, at the moment when the dictionary is copied to grow, and a layer's slot.
_BYTES_PER_ENTRY = 120


@forgetful
def bfs(puzzle: Puzzle, control: Control) -> Solution:
    """Grow a layer around the start, then one around the goal, and so on until the two touch.

    Each side goes half the depth, so it stores about the square root of what one alone would.
    """
    start, goal, width = compact(puzzle.start), compact(puzzle.goal), puzzle.start.width
    if start == goal:
        return Solution((), optimal=True, nodes=1)
    meter = Meter(puzzle, control, _BYTES_PER_ENTRY)
    forward, backward = Parents(start, None), Parents(goal, None)
    near, layer, far, far_layer = forward, [start], backward, [goal]
    length = 1
    while layer:
        next_layer = []
        for board in layer:
            parent, stored = near[board], len(near) + len(far)
            for child in neighbours(board, width):
                if child == parent:
                    continue
                meter.count(stored, bound=length)
                if child not in near:
                    near[child] = board
                    next_layer.append(child)
                if child in far:
                    path = path_to(child, forward)[:-1] + path_to(child, backward)[::-1]
                    return Solution(moves_along(path, width), optimal=True, nodes=meter.nodes)
        near, layer, far, far_layer = far, far_layer, near, next_layer
        length += 1
    raise UnsolvableError(puzzle.explain())
