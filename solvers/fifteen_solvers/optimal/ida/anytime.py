"""An anytime search: IDA* raises the lower bound, and beam search lowers the upper bound."""

import math
from collections.abc import Sequence

from fifteen_core import Control, GaveUpError, Move, Puzzle, Solution
from fifteen_solvers.geometry.canonical import canonical_form
from fifteen_solvers.optimal.ida.backend import CPU, Backend
from fifteen_solvers.optimal.ida.beam import beam_search, max_width
from fifteen_solvers.optimal.ida.context import load_context
from fifteen_solvers.optimal.ida.duplicate_pruning import START_ONLY
from fifteen_solvers.optimal.ida.iteration import iterate
from fifteen_solvers.optimal.ida.opening import Opening, Task, open_searches
from fifteen_solvers.optimal.ida.partition_selection import MAX_ROUNDS, Selection, select_partitions
from fifteen_solvers.optimal.ida.preparation import NODES_PER_SECOND, policy_for
from fifteen_solvers.optimal.pdb.partition_set import PartitionSet

_DEFAULT_GROWTH = 7
"""An iteration is expected to be this many times the last, until there are two to compare."""
# Before a long iteration, these shares of its expected nodes go to a beam and to choosing tables.
_BEAM_SHARE, _TRIAL_SHARE = 0.04, 0.1
_LONG_ITERATION = 1_000_000
_MIN_TRIAL_NODES = 500


class AnytimeSearch:
    """The best solution and lower bound so far for one puzzle of up to 25 cells."""

    def __init__(self, puzzle: Puzzle, control: Control, opening: Opening | None = None) -> None:
        self._start, self._control, self._opening = puzzle.start, control, opening
        self._canonical = canonical_form(puzzle.goal)
        self._tiles = self._canonical.tiles(puzzle.start.tiles)
        with control.preparing():
            self._policy = policy_for(self._canonical.grid, self._canonical.blank_home)
            partition_set = self._policy.choose(control)
        self._begin_with(partition_set)
        self._stage = "Searching"
        self._expected: int | None = None
        self._width_to_exceed = 0
        self._iteration_nodes: dict[int, int] = {}
        self.nodes = 0
        self.lower_bound = self._root.estimate
        self.best: Sequence[Move] | None = None if self.lower_bound else ()
        self._best_directions: Sequence[int] = ()

    @property
    def proven(self) -> bool:
        return self.best is not None and len(self.best) == self.lower_bound

    def solution(self) -> Solution:
        assert self.best is not None
        iterations = list(self._iteration_nodes.items())
        return Solution(
            self.best,
            optimal=self.proven,
            nodes=self.nodes,
            lower_bound=self.lower_bound,
            iterations=iterations,
            best_moves=self._canonical.first_moves(self._start, self._best_directions),
        )

    def beam_search(self, width: int) -> None:
        """Look for a shorter solution than the best so far, with a beam of this width."""
        limit = self._control.memory_limit
        width = min(width, max_width(self._context, limit and limit - self._partition_set.size))
        if width > self._width_to_exceed and not self.proven:
            self._width_to_exceed, self._stage, self._expected = 2 * width, "Beam search", None
            length = None if self.best is None else len(self.best)
            self._record_solution(
                beam_search(self._context, self._root, width, length, self._on_nodes)
            )

    def ida_star(
        self,
        max_nodes: float = math.inf,
        backend: Backend = CPU,
        max_moves: float = math.inf,
        best_moves: bool = False,
    ) -> None:
        """Deepen until a solution is proven, or the next iteration would pass either maximum."""
        growth, began = float(_DEFAULT_GROWTH), self.nodes
        try:
            is_over = self.proven or self.lower_bound > max_moves
            last = 0 if is_over else self._first_iterations(max_moves, best_moves)
            while not self.proven and self.nodes - began + last * growth <= max_nodes:
                if self.lower_bound > max_moves:
                    break
                expected = int(last * growth)
                cost, spent = backend.cost(expected), backend.cost(self.nodes)
                changed = cost > _LONG_ITERATION and self._prepare_iteration(cost, spent)
                if not self.proven:
                    generated = self._iterate(expected, backend)
                    growth = generated / last if last > 1000 and not changed else growth
                    last = generated
        finally:
            self._policy.record(backend.cost(self.nodes - began) / NODES_PER_SECOND)
        if best_moves and self.best and not self._best_directions:
            known = self._canonical.direction(self.best[0])
            self._stage, self._expected = "Trying other first moves", None
            self._best_directions = [way for way in range(4) if way == known or self._is_best(way)]

    def _is_best(self, direction: int) -> bool:
        """Whether a solution as short as the one that was proven begins in this direction."""
        root, length = self._root.starting_at(START_ONLY[direction]), self.lower_bound
        return bool(iterate(self._context, root, length, self._control, self._on_nodes))

    def _prepare_iteration(self, expected: int, spent: int) -> bool:
        """Before a long iteration, choose tables and try a beam. Returns whether tables changed.

        The time that it is `expected` to take, and that `spent` so far, count nodes of one core.
        """
        before = self._context
        partition_set = self._policy.choose(self._control, (spent + expected) / NODES_PER_SECOND)
        if partition_set is not self._partition_set:
            self._begin_with(partition_set)
        trial = _TRIAL_SHARE * expected / (MAX_ROUNDS * len(partition_set.partitions))
        bound = max(
            (old for old, size in self._iteration_nodes.items() if size <= trial), default=0
        )
        if self._iteration_nodes.get(bound, 0) >= _MIN_TRIAL_NODES:
            self._stage, self._expected = "Choosing tables", None
            self._select(
                select_partitions(
                    partition_set,
                    self._selection,
                    self._tiles,
                    bound,
                    self._control,
                    self._on_nodes,
                )
            )
        self.lower_bound = max(self.lower_bound, self._root.estimate)
        # When a beam finds a solution as short as the bound, the last iteration is spared.
        self.beam_search(int(_BEAM_SHARE * expected / (2 * self.lower_bound)))
        return self._context is not before

    def _begin_with(self, partition_set: PartitionSet) -> None:
        self._partition_set, self._selection = (
            partition_set,
            tuple(range(len(partition_set.initial.partitions))),
        )
        self._context = load_context(partition_set.initial, self._control)
        self._root = self._context.root(self._tiles)

    def _select(self, selection: Selection) -> None:
        self._selection = selection
        self._context = load_context(self._partition_set.only(selection), self._control)
        self._root = self._context.root(self._tiles)

    def _first_iterations(self, max_moves: float, best_moves: bool) -> int:
        """Run the short iterations, and return the nodes of the last one that failed."""
        longest = self._canonical.grid.longest_path if self.best is None else len(self.best) - 2
        longest = int(min(longest, max_moves))
        opening, task = self._opening, Task(self._root, self.lower_bound, longest)
        if opening is None or opening.context is not self._context:
            [opening] = open_searches(self._context, [task], best_moves)
        _, sizes, nodes, path, self._best_directions = opening
        for size in sizes:
            self._iteration_nodes[self.lower_bound] = size
            self.lower_bound += 2
        if path is not None:
            self._iteration_nodes[self.lower_bound] = nodes - sum(sizes)
        self._record_solution(path)
        self._stage, self._expected = "Searching", None
        self._on_nodes(nodes)
        return sizes[-1] if sizes else 0

    def _iterate(self, expected: int, backend: Backend) -> int:
        if self.lower_bound > self._canonical.grid.longest_path:
            raise GaveUpError("the solution is longer than this solver can hold", self.lower_bound)
        before = self.nodes
        self._stage, self._expected = "Searching", before + expected
        path = backend.iterate(
            self._context, self._root, self.lower_bound, self._control, self._on_nodes
        )
        self._record_solution(path)
        self._iteration_nodes[self.lower_bound] = self.nodes - before
        if path is None:
            # The lengths of all solutions have the same parity, so the next one is skipped.
            self.lower_bound += 2
        return self.nodes - before

    def _record_solution(self, path: list[int] | None) -> None:
        if path is not None:
            self.best = self._canonical.moves(self._start, path)

    def _on_nodes(self, nodes: int) -> None:
        self.nodes += nodes
        total = self._expected if self._expected and self._expected > self.nodes else None
        self._control.report(self._stage, self.nodes, total, self.lower_bound)
