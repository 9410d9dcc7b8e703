"""Attempts at one puzzle: reduce it to a size that the beam handles, then search it whole."""

import math
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

from fifteen_core import Control, Metric, Puzzle, Solution, usable_cores
from fifteen_solvers.beam import weights
from fifteen_solvers.beam.kernels.learned_layout import MAX_SIDE
from fifteen_solvers.beam.learned import Beam, bytes_per_width
from fifteen_solvers.beam.part import Part
from fifteen_solvers.beam.reduction import placing_width, reduce
from fifteen_solvers.geometry.canonical import canonical_form
from fifteen_solvers.geometry.paths import joined, path_between
from fifteen_solvers.heuristics.linear_conflict import linear_conflict
from fifteen_solvers.heuristics.manhattan import manhattan
from fifteen_solvers.heuristics.slide_bound import slide_bound
from fifteen_solvers.runtime.limits import interruptible, with_time_limit
from fifteen_solvers.runtime.memory import free_memory

_NODE_BUDGET = 5_400_000
"""The work at an effort of 1. It counts nodes, so that the answer is the same on any machine."""
_MIN_WIDTH, _MAX_WIDTH = 100, 8_000_000
"""With a wider beam, choosing one level would take long enough to hold up a cancellation."""
_MIN_LEVELS = 100
_ENDGAME, _HALVINGS = {Metric.MOVES: 52, Metric.SLIDES: 18}, 8
"""Near the goal the score is seldom wrong, and a narrow beam does as well as a wide one. A search
is near the goal, or else of no use, within so many levels of the best length so far. Over those
levels, its width halves so many times."""
_DEFAULT_MEMORY, _FIXED_MEMORY = 1_000_000_000, 2_000_000
_NODES_PER_REPORT = 20_000
_STALL_EFFORT = 0.01
_MIN_SIDE_FOR_TRAPS = 6
"""A thinner board stalls for other reasons, and leading its blank away only undoes progress."""
_MAX_CELLS_FOR_SLIDES = 900
"""On a larger board, placing lines in slides takes too long."""


class BigBoardSearch:
    """The best solution so far for one puzzle of any size, in the control's metric."""

    def __init__(self, puzzle: Puzzle, control: Control) -> None:
        self._start, self._control, self._metric = puzzle.start, control, control.metric
        self._canonical = form = canonical_form(puzzle.goal)
        self._whole = Part(form.grid, form.tiles(puzzle.start.tiles), form.blank_home)
        with control.preparing():
            free = free_memory()
        self._room = min(control.memory_limit or _DEFAULT_MEMORY, free // 2) - _FIXED_MEMORY
        bound = slide_bound if self._metric is Metric.SLIDES else linear_conflict
        self._lower_bound, self._nodes = bound(puzzle), 0
        self._best: bytes | None = None
        # These come from the last attempt, whose reduction took the opening and left the rest.
        self._placing_width = self._beam_width = self._levels = 0
        self._opening, self._rest = b"", self._whole
        self._endgame = _ENDGAME[self._metric]

    @property
    def proven(self) -> bool:
        return self._best is not None and self._cost(self._best) == self._lower_bound

    def attempt(self, effort: float) -> None:
        """Search with this effort. The first attempt uses a narrow beam, to learn the length."""
        self._control.report("Beam search", self._nodes, bound=self._lower_bound)
        grid = self._whole.grid
        # A board that is nearly solved takes the fewest slides if its lines are placed in moves, so
        # the first attempt does that in either metric.
        is_for_metric = self._best is not None and grid.cells <= _MAX_CELLS_FOR_SLIDES
        metric = self._metric if is_for_metric else Metric.MOVES
        width = placing_width(grid, metric, effort, self._room)
        if max(grid) > MAX_SIDE and width != self._placing_width:
            self._opening, self._rest = self._reduce(self._whole, MAX_SIDE, metric, width)
            self._placing_width, self._beam_width = width, 0
        if (width := self._width_for(effort)) > self._beam_width:
            to_beat = self._cost(self._best) - self._cost(self._opening) if self._best else math.inf
            ending = self._solve(self._rest, width, to_beat)
            self._beam_width, self._levels = width, max(self._cost(ending), _MIN_LEVELS)
            path = joined(self._opening, ending)
            self._best = min(self._best or path, path, key=self._cost)

    def solution(self) -> Solution:
        """Writing out a million moves takes a second, which the time limit must not cut short."""
        assert self._best is not None
        path = interruptible(self._best, with_time_limit(self._control, None))
        moves = self._canonical.moves(self._start, path)
        return Solution(
            moves, optimal=self.proven, nodes=self._nodes, lower_bound=self._lower_bound
        )

    def _cost(self, path: bytes) -> int:
        return sum(1 for _ in groupby(path)) if self._metric is Metric.SLIDES else len(path)

    def _width_for(self, effort: float) -> int:
        if not self._levels:
            return _MIN_WIDTH
        grid = self._rest.grid
        # A node of a larger board takes longer to copy, and a small board needs fewer nodes.
        nodes = effort * _NODE_BUDGET / (1 + grid.cells / 1500) * min(1, grid.cells / 25) ** 3
        if self._metric is Metric.SLIDES:
            # A node has a child for each other cell of the blank's line.
            nodes /= 1 + max(grid) / 4
        # The reduction has had its moves' share of the work.
        wanted = int(nodes / (self._cost(self._opening) + self._levels - self._endgame))
        fitting = self._room // bytes_per_width(grid, self._metric, self._levels)
        return max(_MIN_WIDTH, min(wanted, fitting, _MAX_WIDTH))

    def _solve(self, part: Part, width: int, to_beat: float) -> bytes:
        """Search again after each stall, until the part is solved.

        On a large board that is still well mixed, most tiles are bound inward, so the blank is
        drawn outward and can be trapped in a corner. It is then led to the middle, up to a limit.
        Any other stall is followed by a reduction. No beam stalls on 2x2, so this always ends.
        """
        paths: list[bytes] = []
        rescues = sum(part.grid) if min(part.grid) >= _MIN_SIDE_FOR_TRAPS else 0
        while True:
            path, solved = self._beam_search(part, width, to_beat - self._cost(joined(*paths)))
            paths.append(path)
            if solved:
                return joined(*paths)
            part = part.after(path)
            path = b""
            if rescues and manhattan(part.puzzle()) > part.grid.cells:
                rescues, path = rescues - 1, _to_the_middle(part)
                part = part.after(path)
            while not path and max(part.grid) > 2:
                placing = placing_width(part.grid, Metric.MOVES, _STALL_EFFORT, self._room)
                path, part = self._reduce(part, max(part.grid) - 1, Metric.MOVES, placing)
            paths.append(path)

    def _beam_search(self, part: Part, width: int, to_beat: float) -> tuple[bytes, bool]:
        control, model = self._control, weights.model_for(part, self._metric)
        with control.preparing():
            score = weights.load(model)
        beam = Beam(part, self._metric, width, score, control)
        jobs = max(1, min(control.jobs, usable_cores()))
        expected, reported = self._nodes + width * (self._levels - self._endgame), self._nodes
        with ThreadPoolExecutor(jobs) as threads:
            for count in beam.levels(jobs, threads.map if jobs > 1 else map):
                if (share := 1 - (to_beat - beam.depth) / self._endgame) > 0:
                    beam.narrow(max(_MIN_WIDTH, int(width * 0.5 ** (_HALVINGS * share))))
                self._nodes += count
                if self._nodes > reported + _NODES_PER_REPORT:
                    reported, total = self._nodes, expected if expected > self._nodes else None
                    control.report("Beam search", self._nodes, total)
        return beam.path(), beam.solved

    def _reduce(self, part: Part, max_side: int, metric: Metric, width: int) -> tuple[bytes, Part]:
        before = self._nodes

        def on_nodes(nodes: int, share: float) -> None:
            self._nodes += nodes
            expected = before + int((self._nodes - before) / share) if share else None
            self._control.report("Placing tiles", self._nodes, expected)

        return reduce(part, max_side, metric, width, self._control, on_nodes)


def _to_the_middle(part: Part) -> bytes:
    (width, height), blank = part.grid, part.tiles.index(part.blank_home)
    turn, middle = (height // 2 * width + column for column in (blank % width, width // 2))
    return path_between(blank, turn, width) + path_between(turn, middle, width)
