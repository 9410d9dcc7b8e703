"""The heuristic that a search in plain Python runs with: ours or the caller's, and weighted."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, NamedTuple

from fifteen_core import Board, Control, PluginError, Puzzle, UnsupportedError, blaming, plugins
from fifteen_solvers.heuristics import Tiles
from fifteen_solvers.heuristics.linear_conflict import linear_conflict_to
from fifteen_solvers.heuristics.manhattan import manhattan_to
from fifteen_solvers.heuristics.walking_distance import walking_distance_to
from fifteen_solvers.optimal.pdb import MAX_CELLS
from fifteen_solvers.runtime.limits import memory_limit, suppress_limit_errors

Estimate = Callable[[Tiles], float]
EstimateMany = Callable[[Sequence[Tiles]], Sequence[float]]

_WITHOUT_TABLES = {
    "manhattan": manhattan_to,
    "linear-conflict": linear_conflict_to,
    "walking-distance": walking_distance_to,
}


class Estimator(NamedTuple):
    estimate: Estimate
    factor: float = 1
    """No estimate is over this many times the true distance. Infinite, if that is unknown."""
    reserved: int = 0
    """The bytes of the memory limit that are set aside for its tables."""
    estimate_many: EstimateMany | None = None
    """The heuristic's own form for many boards, if it has one."""
    batch_size: int | None = None
    """How many boards that form asks A* to expand before each call."""

    def for_many(self, control: Control) -> EstimateMany:
        """Without a form for many, the limits are checked for each board, as it may be slow."""

        def checked(tiles: Tiles) -> float:
            control.check()
            return self.estimate(tiles)

        return self.estimate_many or (lambda boards: list(map(checked, boards)))


def estimator_for(goal: Board, control: Control, default: str | None = None) -> Estimator:
    """Use the control's heuristic, or else the `default`, or else the strongest that fits."""
    if others := set(control.options.needing_support) - {"heuristic", "weight", "trace"}:
        raise UnsupportedError(f"{min(others)} does not go with a heuristic, a weight or a trace")
    chosen = default if control.heuristic is None else control.heuristic
    weight = control.weight or 1
    if chosen is None:
        ours = _strongest(goal, control)
    elif (name := our_name(chosen)) is None:
        return _custom(chosen, goal, weight, control)
    elif name in _WITHOUT_TABLES:
        with control.preparing():
            ours = Estimator(_WITHOUT_TABLES[name](goal))
    else:
        ours = _pattern_tables(goal, control)
    if weight == 1:
        return ours
    return ours._replace(estimate=lambda tiles: weight * ours.estimate(tiles), factor=weight)


def our_name(heuristic: object) -> str | None:
    """The name of a built-in heuristic, given that name or its function."""
    for each in plugins().heuristics.values():
        if each.built_in and heuristic in (each.name, each.function):
            return each.name
    return None


def _strongest(goal: Board, control: Control) -> Estimator:
    if len(goal.tiles) <= MAX_CELLS:
        with suppress_limit_errors():
            return _pattern_tables(goal, control)
    return Estimator(linear_conflict_to(goal))


def _pattern_tables(goal: Board, control: Control) -> Estimator:
    from fifteen_solvers.heuristics.pattern_database import pattern_tables_to

    for_tables = copy(control)
    for_tables.memory_limit = reserved = memory_limit(control) * 9 // 20
    if control.tables and control.memory_limit is None:
        # Our own default limit must not refuse the tables that were asked for.
        for_tables.memory_limit = None
    return Estimator(pattern_tables_to(goal, for_tables), reserved=reserved)


def _custom(
    chosen: str | Callable[[Puzzle], float], goal: Board, weight: float, control: Control
) -> Estimator:
    """A function of a puzzle. Its `batch_form`, if any, is what `batch_heuristic` makes."""
    if not isinstance(chosen, str):
        function, name = chosen, getattr(chosen, "__name__", type(chosen).__name__)
    elif ".py" in chosen and chosen not in plugins().heuristics:
        raise UnsupportedError(f"for a file, give fifteen_kit.load_heuristic({chosen!r})")
    else:
        function, name = plugins().heuristics[chosen].function, chosen
    culprit = f"the heuristic {name!r}"
    # A heuristic's file is run on first use, and its imports must not be timed.
    with control.preparing():
        batch = getattr(function, "batch_form", None)

    def weighted(value: Any, tiles: Tiles) -> float:
        try:
            if math.isfinite(value) and math.isfinite(result := weight * float(value)):
                return result
        except (TypeError, ValueError, OverflowError):
            pass
        board = Board(tiles, goal.width)
        raise PluginError(f"{culprit} gave {value!r:.40} for {board}: give a finite number")

    def estimate(tiles: Tiles) -> float:
        with blaming(culprit):
            return weighted(function(Puzzle(Board(tiles, goal.width), goal)), tiles)

    if batch is None:
        return Estimator(estimate, math.inf)

    def estimate_many(boards: Sequence[Tiles]) -> list[float]:
        with blaming(culprit):
            return list(map(weighted, batch.estimate_many(boards, goal), boards))

    return Estimator(estimate, math.inf, estimate_many=estimate_many, batch_size=batch.size)
