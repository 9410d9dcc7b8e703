"""The solver `fast`: a short solution at any size."""

import math
from collections.abc import Sequence

from fifteen_core import Control, GaveUpError, Metric, Puzzle, Solution
from fifteen_solvers.beam.search import BigBoardSearch
from fifteen_solvers.optimal.ida.anytime import AnytimeSearch
from fifteen_solvers.runtime.limits import suppress_limit_errors, with_time_limit

_MAX_TABLE_CELLS, _MAX_TABLE_SIDE = 16, 6
"""Above these, the learned score guides a beam better than pattern databases do."""
_TABLE_BEAM_WIDTH = 3_000
_LOW_EFFORT, _EFFORT_STEP = 0.01, 20
MIN_TIME_LIMIT = 0.25
"""The first attempt gets at least so many seconds, because without it there is no answer."""


def fast(puzzle: Puzzle, control: Control) -> Solution:
    """The best of attempts with growing efforts, so that there is an answer at any time limit."""
    steps = math.ceil(math.log(control.effort / _LOW_EFFORT, _EFFORT_STEP))
    efforts = [control.effort / _EFFORT_STEP**n for n in reversed(range(steps))]
    return _best_of(puzzle, efforts, control)


def low_effort(puzzle: Puzzle, control: Control) -> Solution:
    """A quick solution, for a caller to fall back on if time runs out."""
    return _best_of(puzzle, [], control)


def _best_of(puzzle: Puzzle, efforts: Sequence[float], control: Control) -> Solution:
    """A low-effort attempt comes first. It may slightly overrun a very short time limit."""
    if puzzle.solved:
        return Solution((), optimal=True)
    board, limit = puzzle.start, control.time_limit
    own_control = with_time_limit(control, None if limit is None else max(limit, MIN_TIME_LIMIT))
    suits_tables = control.metric is Metric.MOVES and (
        len(board.tiles) <= _MAX_TABLE_CELLS and max(board.width, board.height) <= _MAX_TABLE_SIDE
    )
    try:
        search = (_TableSearch if suits_tables else BigBoardSearch)(puzzle, own_control)
        search.attempt(_LOW_EFFORT)
    except GaveUpError:
        # The message should name the caller's own limit.
        control.check()
        raise
    own_control.time_limit = limit
    with suppress_limit_errors():
        for effort in efforts:
            if not search.proven:
                search.attempt(effort)
    return search.solution()


class _TableSearch(AnytimeSearch):
    def attempt(self, effort: float) -> None:
        self.beam_search(int(effort * _TABLE_BEAM_WIDTH))
        # A beam search can fail, though a wide one hardly ever does.
        if self.best is None:
            self.beam_search(_TABLE_BEAM_WIDTH)
        if self.best is None:
            self.ida_star()
