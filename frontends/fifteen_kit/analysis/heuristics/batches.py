"""Heuristics that take many boards at once."""

import sys
from collections.abc import Callable, Sequence
from functools import partial, update_wrapper
from typing import Any, Self, overload

from fifteen_core import Board, Puzzle, UnsupportedError

BatchFunction = Callable[[Any, Board], Any]
"""From an array with a row of tiles for each board, and the goal, to an estimate for each row."""

_DEFAULT_SIZE = 100


class BatchHeuristic:
    """Can be called on a puzzle like any heuristic. A search finds the rest under `batch_form`."""

    def __init__(self, function: BatchFunction, size: int) -> None:
        update_wrapper(self, function, updated=())
        self._function, self.size = function, size

    @property
    def batch_form(self) -> Self:
        return self

    def __call__(self, puzzle: Puzzle) -> float:
        return self.estimate_many([puzzle.start.tiles], puzzle.goal)[0]

    def estimate_many(self, boards: Sequence[Sequence[int]], goal: Board) -> list[float]:
        import numpy

        if not boards:
            return []
        rows = numpy.array([list(tiles) for tiles in boards], numpy.int64)
        estimates = numpy.asarray(self._function(rows, goal))
        if estimates.shape not in ((len(rows),), (len(rows), 1)):
            raise ValueError(
                f"the estimates for {len(rows)} boards have the shape {estimates.shape}, "
                f"not ({len(rows)},)"
            )
        return list(estimates.ravel().tolist())

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A decorated function's name stands for this object, so it must be pickled by name."""
        name = getattr(self, "__qualname__", "")
        if getattr(sys.modules.get(self.__module__), name, None) is self:
            return name
        return BatchHeuristic, (self._function, self.size)


@overload
def batch_heuristic(function: BatchFunction, *, size: int = ...) -> BatchHeuristic: ...
@overload
def batch_heuristic(*, size: int = ...) -> Callable[[BatchFunction], BatchHeuristic]: ...
def batch_heuristic(
    function: BatchFunction | None = None, *, size: int = _DEFAULT_SIZE
) -> BatchHeuristic | Callable[[BatchFunction], BatchHeuristic]:
    """Make a heuristic of `function(boards, goal)`, where `boards` is an N x cells array.

    size: how many boards A* expands before each call. A call gets their new children.
    """
    if not isinstance(size, int) or size < 1:
        raise UnsupportedError(f"a batch's size is a whole number from 1 up, not {size!r}")
    if function is None:
        return partial(BatchHeuristic, size=size)
    if not callable(function):
        raise UnsupportedError(f"batch_heuristic takes a function, or size=, not {function!r:.40}")
    return BatchHeuristic(function, size)
