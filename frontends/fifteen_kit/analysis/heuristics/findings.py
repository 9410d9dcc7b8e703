"""Tries one heuristic on one sample of boards."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy
from numpy.typing import NDArray

from fifteen_core import Board, Control, GaveUpError, PluginError, Puzzle, blaming, solve
from fifteen_kit.analysis.heuristics.estimates import valid_estimate
from fifteen_kit.analysis.heuristics.loading import Heuristic
from fifteen_kit.analysis.heuristics.samples import Sample

_TOLERANCE = 1e-9
"""A sum of floats may pass a whole number by this much through rounding alone."""
_BOARDS_PER_BATCH = 4096
_SEARCH_MEMORY = 120_000_000
"""Enough for A* to store every 3x3 board."""


@dataclass(frozen=True)
class Overestimate:
    board: Board
    estimate: float
    distance: int


@dataclass(frozen=True)
class Inconsistency:
    """The estimate falls by more than 1 in one move. With no neighbour, it is not 0 at the goal."""

    board: Board
    estimate: float
    neighbour: Board | None = None
    neighbour_estimate: float | None = None


@dataclass(frozen=True)
class Findings:
    """For one size. Of the counterexamples, each is one that is nearest the goal."""

    goal: Board
    boards: int
    """How many had their estimate held against their distance."""
    overestimates: int
    overestimate: Overestimate | None
    inconsistency: Inconsistency | None
    mean_estimate: float
    nodes: float | None = None
    """The mean that A* generated, unless it met a limit."""


class Examination:
    """`culprit` is how errors name the heuristic."""

    def __init__(
        self, heuristic: Heuristic, culprit: str, sample: Sample, control: Control
    ) -> None:
        self._heuristic, self._culprit = heuristic, culprit
        self._sample, self._control = sample, control
        self._estimates: dict[bytes, float] = {}

    def findings(self) -> Findings:
        """Everything but the nodes, which take a search."""
        sample = self._sample
        for first in range(0, len(sample.boards), _BOARDS_PER_BATCH):
            self._estimate(sample.boards[first : first + _BOARDS_PER_BATCH])
        estimates = numpy.array(list(self._estimates.values()), float)
        [too_high] = numpy.nonzero(
            estimates[: len(sample.distances)] > sample.distances + _TOLERANCE
        )
        overestimate = None
        if len(too_high):
            nearest = too_high[0]
            overestimate = Overestimate(*self._at(nearest), int(sample.distances[nearest]))
        return Findings(
            sample.goal,
            len(sample.distances),
            len(too_high),
            overestimate,
            self._inconsistency(estimates),
            float(estimates[sample.uniform].mean()),
        )

    def nodes(self) -> float | None:
        """The mean nodes of A*. It expands one board at a time, so that all heuristics compare."""

        def estimate(puzzle: Puzzle) -> float:
            if (tiles := bytes(puzzle.start.tiles)) not in self._estimates:
                self._estimate([tiles])
            return self._estimates[tiles]

        control = Control(
            heuristic=estimate,
            memory_limit=_SEARCH_MEMORY,
            progress=lambda _: self._control.check(),
        )
        puzzles = map(self._puzzle, self._sample.searched)
        try:
            return fmean(solve(puzzle, "astar", control).nodes for puzzle in puzzles)
        except GaveUpError:
            self._control.check()
            return None

    def _inconsistency(self, estimates: NDArray[numpy.float64]) -> Inconsistency | None:
        if estimates[0] > _TOLERANCE:
            return Inconsistency(*self._at(0))
        here, there = self._sample.moves.T
        jumps = self._sample.moves[abs(estimates[here] - estimates[there]) > 1 + _TOLERANCE]
        if not len(jumps):
            return None
        lower, higher = sorted(jumps[0], key=estimates.__getitem__)
        return Inconsistency(*self._at(higher), *self._at(lower))

    def _estimate(self, boards: list[bytes]) -> None:
        batch: Any = getattr(self._heuristic, "batch_form", None)
        with blaming(self._culprit):
            values = batch and batch.estimate_many(boards, self._sample.goal)
        for number, tiles in enumerate(boards):
            self._control.check()
            try:
                with blaming(self._culprit):
                    value = values[number] if batch else self._heuristic(self._puzzle(tiles))
                self._estimates[tiles] = valid_estimate(value, self._culprit)
            except PluginError as error:
                raise PluginError(f"on {self._puzzle(tiles).start}, {error}") from error

    def _at(self, place: int) -> tuple[Board, float]:
        tiles = self._sample.boards[place]
        return self._puzzle(tiles).start, self._estimates[tiles]

    def _puzzle(self, tiles: bytes) -> Puzzle:
        return Puzzle(Board(tiles, self._sample.goal.width), self._sample.goal)
