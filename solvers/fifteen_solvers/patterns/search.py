"""Closes in on a puzzle's shortest length: IDA* from below, beam search from above."""

import math
from collections.abc import Sequence

from fifteen_core import Control, GaveUpError, Move, Puzzle, Solution
from fifteen_solvers.patterns.beam import beam, widest
from fifteen_solvers.patterns.choice import chooser
from fifteen_solvers.patterns.frame import frame_of
from fifteen_solvers.patterns.iteration import iterate

_NODES_PER_SECOND = 20e6
"""Only for weighing a search against a table build, so the order of magnitude will do."""
_USUAL_GROWTH = 7
_SCOUT_SHARE = 0.08
_NARROWEST_SCOUT = 16


class Search:
    """What is known so far about one puzzle of up to 25 cells.

    If the puzzle is the last part of a bigger one, `part_after` is the nodes spent before it. Its
    bound is then not reported, for it proves nothing about the whole.
    """

    def __init__(self, puzzle: Puzzle, control: Control, part_after: int | None = None) -> None:
        self._start, self._control, self._is_part = puzzle.start, control, part_after is not None
        self._frame = frame_of(puzzle.goal)
        self._tiles = self._frame.tiles(puzzle.start.tiles)
        self._chooser = chooser(self._frame.grid, self._frame.home)
        self._plan = self._chooser.choose(control)
        self._root = self._plan.root(self._tiles)
        self._stage = "Searching"
        self._expected: int | None = None
        self._scouted = 0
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
        width = min(width, widest(self._plan, self._control.memory_limit))
        if width > self._scouted and not self.proven:
            self._scouted, self._stage, self._expected = 2 * width, "Beam search", None
            limit = None if self.best is None else len(self.best)
            self._adopt(beam(self._plan, self._root, width, limit, self._count))

    def prove(self, most_nodes: float = math.inf) -> None:
        """Deepen until the best solution is proven, or the next iteration would pass `most_nodes`."""
        last, growth, began = 0, float(_USUAL_GROWTH), self.nodes
        try:
            while not self.proven and self.nodes - began + last * growth <= most_nodes:
                expected = int(last * growth)
                if self._upgrade(expected):
                    last = 0
                    continue
                # When a beam finds a solution as short as the bound, the last iteration is spared.
                width = int(_SCOUT_SHARE * expected / (2 * self.lower_bound))
                if width >= _NARROWEST_SCOUT:
                    self.scout(width)
                if not self.proven:
                    generated = self._iterate(expected)
                    growth, last = generated / last if last > 1000 else growth, generated
        finally:
            self._chooser.record(self.nodes / _NODES_PER_SECOND)

    def _iterate(self, expected: int) -> int:
        if self.lower_bound > self._plan.node.longest_path:
            raise GaveUpError("the solution is longer than this solver can hold", self.lower_bound)
        before = self.nodes
        self._stage, self._expected = "Searching", before + expected
        path = iterate(self._plan, self._root, self.lower_bound, self._control, self._count)
        self._adopt(path)
        if path is None:
            # Every solution has the same parity.
            self.lower_bound += 2
        return self.nodes - before

    def _upgrade(self, expected: int) -> bool:
        seconds = (self.nodes + expected) / _NODES_PER_SECOND
        plan = self._chooser.choose(self._control, seconds)
        if plan is self._plan:
            return False
        self._plan, self._root, self._scouted = plan, plan.root(self._tiles), 0
        self.lower_bound = max(self.lower_bound, self._root.estimate)
        return True

    def _adopt(self, path: list[int] | None) -> None:
        if path is not None:
            self.best = self._frame.moves(self._start, path)

    def _count(self, nodes: int) -> None:
        self.nodes += nodes
        total = self._expected if self._expected and self._expected > self.nodes else None
        bound = None if self._is_part else self.lower_bound
        self._control.report(self._stage, self.nodes, total, bound)
