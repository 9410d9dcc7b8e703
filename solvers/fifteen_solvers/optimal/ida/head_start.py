"""Opens the searches of many small boards together, for a batch.

Besides overlapping their table reads, that speeds up Python: a search fills the processor's caches
with tables, and code that runs between two searches is slower for it.
"""

from collections.abc import Sequence

from fifteen_core import Control, Puzzle, Solution
from fifteen_solvers.geometry.canonical import canonical_form
from fifteen_solvers.optimal.ida.context import load_context
from fifteen_solvers.optimal.ida.opening import Opening, Task, open_searches
from fifteen_solvers.optimal.ida.preparation import NODES_PER_SECOND, policy_for


class HeadStart:
    """`openings` is for the first of the puzzles, which have one goal and are not yet solved."""

    def __init__(self, puzzles: Sequence[Puzzle], control: Control) -> None:
        self._canonical = form = canonical_form(puzzles[0].goal)
        with control.preparing():
            self._policy = policy_for(form.grid, form.blank_home)
            chosen = self._policy.choose(control)
        self._tables = "large" if chosen is self._policy.large else "small"
        context, longest = load_context(chosen.initial, control), form.grid.longest_path
        context.check_tables()
        roots = [context.unchecked_root(form.tiles(puzzle.start.tiles)) for puzzle in puzzles]
        tasks = [Task(root, root.estimate, longest) for root in roots]
        self.openings = open_searches(context, tasks, control.best_moves)

    def solution(self, opening: Opening, puzzle: Puzzle, control: Control) -> Solution:
        """For a puzzle whose opening has found a path."""
        _, failed, nodes, path, best_directions = opening
        assert path
        self._policy.record(nodes / NODES_PER_SECOND)
        control.report_tables(self._tables)
        control.report("Searching", nodes, bound=len(path))
        bounds = range(len(path) - 2 * len(failed), len(path) + 1, 2)
        return Solution(
            self._canonical.moves(puzzle.start, path),
            optimal=True,
            nodes=nodes,
            iterations=list(zip(bounds, [*failed, nodes - sum(failed)], strict=True)),
            best_moves=self._canonical.first_moves(puzzle.start, best_directions),
        )
