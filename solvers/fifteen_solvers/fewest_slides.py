"""What the solvers `auto`, `ida` and `fast` do when they are asked for the fewest slides."""

from dataclasses import replace
from typing import cast

from fifteen_core import Control, GaveUpError, Puzzle, Solution, UnsupportedError
from fifteen_solvers.fast import MIN_TIME_LIMIT, fast
from fifteen_solvers.heuristics.slide_bound import slide_bound
from fifteen_solvers.optimal.slides import MAX_CELLS
from fifteen_solvers.optimal.slides.shortest import ShortestSearch
from fifteen_solvers.runtime.limits import with_time_limit

_OPTIONS = ("metric", "effort")
_MAX_QUICK_SIDE = 6
"""On 2x7 and 2x8, a proof takes too long for `fast`."""


def solve_in_slides(solver: str, puzzle: Puzzle, control: Control) -> Solution:
    for option in control.options.needing_support:
        if option not in _OPTIONS:
            raise UnsupportedError(f"the option {option} is for the metric moves, not slides")
    is_small = len(puzzle.start.tiles) <= MAX_CELLS
    if solver == "ida" and not is_small:
        raise UnsupportedError(
            f"ida proves the fewest slides on boards of up to {MAX_CELLS} cells; "
            "auto finds a short solution of a larger one"
        )
    if not is_small or (solver == "fast" and max(puzzle.start.size) > _MAX_QUICK_SIDE):
        return fast(puzzle, control)
    search = ShortestSearch(puzzle, control, slide_bound(puzzle))
    try:
        return _shortest_or_short(solver, search, puzzle, control)
    except GaveUpError as error:
        error.lower_bound, error.nodes = search.lower_bound, search.nodes
        raise


def _shortest_or_short(
    solver: str, search: ShortestSearch, puzzle: Puzzle, control: Control
) -> Solution:
    try:
        return cast(Solution, search.solution())
    except GaveUpError:
        is_late = control.time_limit is not None and control.elapsed > control.time_limit
        if solver == "ida" or control.cancelled or (solver == "auto" and not is_late):
            raise
    limit = control.elapsed + MIN_TIME_LIMIT if is_late else control.time_limit
    try:
        short = fast(puzzle, with_time_limit(control, limit))
    except GaveUpError:
        # The message should name the caller's own limit.
        control.check()
        raise
    return replace(short, nodes=search.nodes + short.nodes, lower_bound=search.lower_bound)
