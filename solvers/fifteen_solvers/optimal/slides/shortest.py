"""IDA* for the fewest slides, on boards of up to 16 cells."""

import math

from fifteen_core import Board, Control, GaveUpError, Puzzle, Solution
from fifteen_solvers.geometry.paths import moves_along
from fifteen_solvers.optimal.pdb.build_policy import SHORT_TIME_LIMIT
from fifteen_solvers.optimal.slides import tables
from fifteen_solvers.optimal.slides.colourings import MAX_TABLES
from fifteen_solvers.optimal.slides.endings import colourings_for, endings
from fifteen_solvers.optimal.slides.iteration import EndingSearch
from fifteen_solvers.runtime import cache
from fifteen_solvers.runtime.memory import free_memory

_FIRST_TABLES = 2
_HARD_BOARD_NODES = 20_000_000
"""A board gets more tables once it has taken this many, so that its answer never varies."""


class ShortestSearch:
    """Its `nodes` and `lower_bound` still hold after it has given up."""

    def __init__(self, puzzle: Puzzle, control: Control, lower_bound: int = 0) -> None:
        self._puzzle, self._control, self._table_count = puzzle, control, 0
        self._searches: list[EndingSearch] = []
        self.nodes, self.lower_bound = 0, lower_bound

    def solution(self, most: float = math.inf) -> Solution | None:
        """The fewest slides, unless they are more than `most`."""
        if self._puzzle.solved:
            return Solution((), optimal=True)
        self._use_tables(_first_tables(self._puzzle.goal, self._control))
        iterations = []
        while self.lower_bound <= most:
            bound, before = self.lower_bound, self.nodes
            self._on_nodes(0)
            paths = (search.path_of(bound, self._on_nodes) for search in self._searches)
            path = next(filter(None, paths), None)
            iterations.append((bound, self.nodes - before))
            if path:
                moves = moves_along(self._puzzle.start, path)
                return Solution(moves, optimal=True, nodes=self.nodes, iterations=iterations)
            self.lower_bound += 1
            if self.nodes > _HARD_BOARD_NODES:
                self._use_tables(_tables_for_hard_board(self._puzzle.goal, self._control))
        return None

    def _use_tables(self, count: int) -> None:
        if count > self._table_count:
            puzzle, control, self._table_count = self._puzzle, self._control, count
            loaded = tables.load(colourings_for(puzzle.goal, count), control)
            control.report_tables("slides")
            self._searches = [
                EndingSearch(
                    puzzle, ending, {c: loaded[c] for c in ending.colourings[:count]}, control
                )
                for ending in endings(puzzle.goal)
            ]
            estimate = min(search.lower_bound for search in self._searches)
            self.lower_bound = max(self.lower_bound, estimate)

    def _on_nodes(self, nodes: int) -> None:
        self.nodes += nodes
        self._control.report("Searching", self.nodes, bound=self.lower_bound)


def _tables_that_fit(goal: Board, wanted: int, memory: float) -> int:
    """How many of each ending's tables fit in this memory."""
    counts = range(wanted, 0, -1)
    return next((n for n in counts if tables.memory_needed(colourings_for(goal, n)) <= memory), 0)


def _first_tables(goal: Board, control: Control) -> int:
    if control.memory_limit is None:
        return _FIRST_TABLES
    if not (count := _tables_that_fit(goal, _FIRST_TABLES, control.memory_limit)):
        megabytes = math.ceil(tables.memory_needed(colourings_for(goal, 1)) / 1e6)
        raise GaveUpError(f"the tables for slides need a memory limit of {megabytes} MB or more")
    return count


def _tables_for_hard_board(goal: Board, control: Control) -> int:
    is_short_of_time = control.time_limit is not None and control.time_limit < SHORT_TIME_LIMIT
    if is_short_of_time and not all(cache.has(each.name) for each in colourings_for(goal)):
        return 0
    return _tables_that_fit(goal, MAX_TABLES, min(control.memory_limit or math.inf, free_memory()))
