"""Closes in on a puzzle's shortest length: IDA* from below, beam search from above."""

import math
from collections.abc import Sequence

from fifteen_core import Control, GaveUpError, Move, Puzzle, Solution
from fifteen_solvers.patterns import plan as plans
from fifteen_solvers.patterns.beam import beam, widest
from fifteen_solvers.patterns.catalogue import Catalogue
from fifteen_solvers.patterns.choice import chooser
from fifteen_solvers.patterns.frame import frame_of
from fifteen_solvers.patterns.iteration import iterate
from fifteen_solvers.patterns.selection import ROUNDS, Selection, improve

_NODES_PER_SECOND = 20e6
"""Only for weighing a search against a table build, so the order of magnitude will do."""
_USUAL_GROWTH = 7
_SCOUT_SHARE = 0.04
_WORTH_PLANNING = 1_000_000
_TRIAL_SHARE = 0.1
_SMALLEST_TRIAL = 500


class Search:
    """What is known so far about one puzzle of up to 25 cells.

    If the puzzle is the last part of a bigger one, `part_after` is the nodes spent before it. Its
    bound is then not reported, for it proves nothing about the whole.
    """

    def __init__(self, puzzle: Puzzle, control: Control, part_after: int | None = None) -> None:
        self._start, self._control, self._is_part = puzzle.start, control, part_after is not None
        self._frame = frame_of(puzzle.goal)
        self._tiles = self._frame.tiles(puzzle.start.tiles)
        with control.preparing():
            self._chooser = chooser(self._frame.grid, self._frame.home)
            catalogue = self._chooser.choose(control)
        self._begin_with(catalogue)
        self._stage = "Searching"
        self._expected: int | None = None
        self._scouted = 0
        self._sizes: dict[int, int] = {}
        self.nodes = part_after or 0
        self.lower_bound = self._root.estimate
        self.best: Sequence[Move] | None = None if self.lower_bound else ()

    @property
    def proven(self) -> bool:
        return self.best is not None and len(self.best) == self.lower_bound

    def solution(self) -> Solution:
        assert self.best is not None
        return Solution(self.best, self.proven, self.nodes, self.lower_bound)

    def scout(self, width: int) -> None:
        """Look for a shorter solution than the best so far, with a beam of this width."""
        limit = self._control.memory_limit
        width = min(width, widest(self._plan, limit and limit - self._catalogue.size))
        if width > self._scouted and not self.proven:
            self._scouted, self._stage, self._expected = 2 * width, "Beam search", None
            length = None if self.best is None else len(self.best)
            self._adopt(beam(self._plan, self._root, width, length, self._count))

    def prove(self, most_nodes: float = math.inf) -> None:
        """Deepen until a solution is proven, or the next iteration would pass `most_nodes`."""
        last, growth, began = 0, float(_USUAL_GROWTH), self.nodes
        try:
            while not self.proven and self.nodes - began + last * growth <= most_nodes:
                expected = int(last * growth)
                changed = expected > _WORTH_PLANNING and self._plan_for(expected)
                if not self.proven:
                    generated = self._iterate(expected)
                    growth = generated / last if last > 1000 and not changed else growth
                    last = generated
        finally:
            self._chooser.record((self.nodes - began) / _NODES_PER_SECOND)

    def _plan_for(self, expected: int) -> bool:
        """Spend a little on making a long iteration shorter. Says whether its tables changed."""
        before = self._plan
        catalogue = self._chooser.choose(self._control, (self.nodes + expected) / _NODES_PER_SECOND)
        if catalogue is not self._catalogue:
            self._begin_with(catalogue)
        trial = _TRIAL_SHARE * expected / (ROUNDS * len(catalogue.partitions))
        bound = max((old for old, size in self._sizes.items() if size <= trial), default=0)
        if self._sizes.get(bound, 0) >= _SMALLEST_TRIAL:
            self._stage, self._expected = "Choosing tables", None
            self._select(
                improve(catalogue, self._selection, self._tiles, bound, self._control, self._count)
            )
        self.lower_bound = max(self.lower_bound, self._root.estimate)
        # When a beam finds a solution as short as the bound, the last iteration is spared.
        self.scout(int(_SCOUT_SHARE * expected / (2 * self.lower_bound)))
        return self._plan is not before

    def _begin_with(self, catalogue: Catalogue) -> None:
        self._catalogue, self._selection = catalogue, tuple(range(len(catalogue.usual.partitions)))
        self._plan = plans.load(catalogue.usual, self._control)
        self._root = self._plan.root(self._tiles)

    def _select(self, selection: Selection) -> None:
        self._selection = selection
        self._plan = plans.load(self._catalogue.only(selection), self._control)
        self._root = self._plan.root(self._tiles)

    def _iterate(self, expected: int) -> int:
        if self.lower_bound > self._frame.grid.longest_path:
            raise GaveUpError("the solution is longer than this solver can hold", self.lower_bound)
        before = self.nodes
        self._stage, self._expected = "Searching", before + expected
        path = iterate(self._plan, self._root, self.lower_bound, self._control, self._count)
        self._adopt(path)
        if path is None:
            self._sizes[self.lower_bound] = self.nodes - before
            # Every solution has the same parity.
            self.lower_bound += 2
        return self.nodes - before

    def _adopt(self, path: list[int] | None) -> None:
        if path is not None:
            self.best = self._frame.moves(self._start, path)

    def _count(self, nodes: int) -> None:
        self.nodes += nodes
        total = self._expected if self._expected and self._expected > self.nodes else None
        bound = None if self._is_part else self.lower_bound
        self._control.report(self._stage, self.nodes, total, bound)
