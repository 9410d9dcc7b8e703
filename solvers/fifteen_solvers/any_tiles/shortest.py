"""Chooses between the two exact searches, and runs the one that takes each goal in turn."""

import heapq
import math
import sys
from collections.abc import Sequence
from contextlib import suppress

from fifteen_core import Control, GaveUpError, Metric, Move, Puzzle, Solution
from fifteen_solvers.any_tiles.kinds import Kinds
from fifteen_solvers.heuristics.manhattan import manhattan
from fifteen_solvers.heuristics.slide_bound import slide_bound
from fifteen_solvers.ida import SMALL_BOARD_CELLS
from fifteen_solvers.optimal.ida.anytime import AnytimeSearch
from fifteen_solvers.optimal.pdb import MAX_CELLS
from fifteen_solvers.optimal.slides.shortest import ShortestSearch
from fifteen_solvers.textbook.ida import OverBudgetError, ida_star

_TINY_BOARD_CELLS = 10
"""Up to here, breadth-first search is over before any table could be loaded."""
_FEW_GOALS, _FEW_GOALS_ON_4X4 = 2000, 20_000
"""The more boards are solved, the fewer different ones there are. Above these counts, it is quicker
to visit those than to search for each goal. In moves, the tables of 4x4 make a goal cheap."""
_QUICKLY_LISTED, _NODES_A_GOAL = 200, 100
_NODES_WITHOUT_TABLES = 3_000_000


class AnyTilesSearch:
    """Finds a shortest solution, or raises `GaveUpError` once it has spent its budget of nodes."""

    def __init__(
        self, puzzle: Puzzle, control: Control, budget: float = math.inf, by_layers: bool = False
    ) -> None:
        self._puzzle, self._control, self._budget = puzzle, control, budget
        kinds, self._cells = Kinds(puzzle), len(puzzle.start.tiles)
        self._in_slides = control.metric is Metric.SLIDES
        is_4x4 = self._cells == SMALL_BOARD_CELLS
        few = _FEW_GOALS_ON_4X4 if is_4x4 and not self._in_slides else _FEW_GOALS
        self._by_layers = (
            by_layers
            or self._cells <= _TINY_BOARD_CELLS
            or kinds.goal_count * max(1, self._cells // MAX_CELLS) > few
            or (self._in_slides and self._cells > SMALL_BOARD_CELLS)
        )
        tiles_a_step = max(puzzle.start.size) - 1 if self._in_slides else 1
        self.nodes, self.lower_bound = 0, -(-kinds.estimate(kinds.start) // tiles_a_step)

    def solution(self, known: Sequence[Move] | None = None) -> Solution:
        """`known` is a solution that is at hand, so only shorter ones need be looked for."""
        most = sys.maxsize if known is None else self._control.metric.cost(known) - 1
        try:
            self._on_progress(0, 0, 0)
            moves = self._shortest(self._puzzle, most) if self.lower_bound <= most else None
            moves = (known or ()) if moves is None else moves
            best = self._best_moves(moves) if self._control.best_moves else ()
        except GaveUpError as error:
            error.lower_bound, error.nodes = self.lower_bound, self.nodes
            raise
        return Solution(moves, optimal=True, nodes=self.nodes, best_moves=best)

    def _best_moves(self, shortest: Sequence[Move]) -> list[Move]:
        start, most = self._puzzle.start, len(shortest) - 1
        return [
            move
            for move in (start.legal_moves() if shortest else ())
            if move == shortest[0]
            or self._shortest(self._puzzle.at(start.apply(move)), most) is not None
        ]

    def _shortest(self, puzzle: Puzzle, most: int) -> Sequence[Move] | None:
        """A shortest solution, unless it would cost more than `most`."""
        kinds = Kinds(puzzle)
        if self._by_layers:
            return self._in_layers(puzzle, kinds, most, math.inf)
        if kinds.goal_count > _QUICKLY_LISTED:
            # A board that is nearly solved is done sooner than all its goals could be listed.
            with suppress(OverBudgetError):
                return self._in_layers(puzzle, kinds, most, kinds.goal_count * _NODES_A_GOAL)
        # The goal with the least bound is always next, so that none is searched deeper than the
        # answer. Each is an ordinary puzzle, which has the full strength of the pattern databases.
        goals, estimate = kinds.goals(), slide_bound if self._in_slides else manhattan
        queue = sorted((estimate(goal), place) for place, goal in enumerate(goals))
        while (bound := queue[0][0]) <= most:
            self._on_progress(0, 0, bound)
            place = queue[0][1]
            with self._control.without_bounds() as control:
                found = self._within(goals[place], bound, control)
            if not isinstance(found, int):
                return found
            heapq.heapreplace(queue, (found, place))
        return None

    def _in_layers(
        self, puzzle: Puzzle, kinds: Kinds, most: int, most_nodes: float
    ) -> Sequence[Move] | None:
        with self._control.preparing():
            from fifteen_solvers.any_tiles.layers import LayerSearch
        last_node = self.nodes + most_nodes

        def on_progress(nodes: int, cost: int, bound: int) -> None:
            self._on_progress(nodes, cost, bound)
            if self.nodes > last_node:
                raise OverBudgetError("the board is not near a goal", bound)

        return LayerSearch(puzzle.start, kinds, self._control, on_progress).moves(most)

    def _within(self, goal: Puzzle, most: int, control: Control) -> Sequence[Move] | int:
        """A solution that costs no more than `most`, or else a greater lower bound."""
        if self._in_slides:
            slides = ShortestSearch(goal, control)
            found = slides.solution(most)
            self.nodes += slides.nodes
            return found.moves if found else slides.lower_bound
        if self._cells > SMALL_BOARD_CELLS:
            has_tables = self._cells <= MAX_CELLS and self._budget == math.inf
            nodes = _NODES_WITHOUT_TABLES if has_tables else self._budget
            try:
                solution = ida_star(goal, control, max_nodes=nodes, max_moves=most)
                self.nodes += solution.nodes
                return solution.moves
            except OverBudgetError as error:
                self._on_progress(error.nodes, error.nodes, 0)
                if error.lower_bound > most:
                    return error.lower_bound
        search = AnytimeSearch(goal, control)
        search.ida_star(max_moves=most)
        self.nodes += search.nodes
        is_found = search.best is not None and len(search.best) <= most
        return (search.best or ()) if is_found else search.lower_bound

    def _on_progress(self, nodes: int, cost: int, bound: int) -> None:
        self.nodes, self.lower_bound = self.nodes + nodes, max(self.lower_bound, bound)
        self._budget -= cost
        self._control.report("Searching", self.nodes, bound=self.lower_bound)
        if self._budget < 0:
            raise GaveUpError("the search has used its budget")
