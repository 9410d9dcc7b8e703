"""A narrow beam solves random boards, and the score learns from each search."""

import time
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from fifteen_core import Control, Metric
from fifteen_solvers.beam.kernels import learned_layout as layout
from fifteen_solvers.beam.learned import Beam, node_size, regions, walled_cell
from fifteen_solvers.beam.part import Part
from fifteen_solvers.beam.training.gradient import Search, add_loss, compiled
from fifteen_solvers.beam.training.parameters import Score
from fifteen_solvers.beam.weights import Model
from fifteen_solvers.geometry.grid import Grid, neighbours

LEVELS_PER_UPDATE, TABLE_RATE = 2_500, 0.06
MAX_LEVELS = 500
"""A longer solution is searched in pieces, since every node is kept."""


class Stage(NamedTuple):
    updates: int
    sides: tuple[int, ...]
    width: int
    """The width of the beam."""
    layer_rate: float
    """The hidden layer's learning rate. It falls to 0 over the second half of the stage."""
    discount: float = 0.97
    """What a level counts for in the targets, beside the one before it."""
    pairs: int = 2
    """The pairs of nodes that the gradient is estimated from, at each level."""
    corners: float = 0.75
    """The share of boards whose blank is sure to have its home in a corner."""
    thin: float = 0
    """The share of boards that are 2 or 3 cells wide, and up to `MAX_SIDE` long."""


_FIRST_STEPS = Stage(60, (4, 5), 64, 0)
"""The first guess solves only small boards."""
_MIXED_SIDES = 6 * (5, 6, 7, 7, 7, 8) + 2 * (9, 10, 10, 10) + (12, 14, 20)
"""Small, middling and large boards each give about a third of the levels."""
PLANS = {
    Model.SMALL: (
        _FIRST_STEPS,
        Stage(2_000, (5, 6, 7), 48, 0.03),
        Stage(15_000, (5, 6, 6, 7, 7, 7, 7, 7, 7, 8), 96, 0.025),
        # A wider beam's nodes have parted longer ago, so it teaches what pays in the long run.
        Stage(9_500, (5, 6, 6, 7, 7, 7, 7, 7, 7, 8), 400, 0.014, discount=0.985, pairs=4),
    ),
    Model.GENERAL: (
        _FIRST_STEPS,
        Stage(800, (5, 6, 7, 8, 9, 10), 64, 0.02),
        Stage(4_500, (6, 8, 9, 10, 10, 10, 10, 10, 11, 12, 12, 14, 16, 20), 96, 0.015),
        Stage(4_500, _MIXED_SIDES, 200, 0.012, discount=0.98, pairs=3, corners=0.35),
    ),
    Model.SLIDES: (
        _FIRST_STEPS,
        Stage(500, (4, 5, 6, 7, 8, 9, 10), 48, 0.02),
        Stage(1_300, (5, 5, 5, 6, 6, 6, 7, 8, 10, 12), 64, 0.02),
        Stage(300, (5, 5, 6, 6, 7, 8, 10), 48, 0.01, thin=0.5),
    ),
}
FINAL_COSTS = {Model.GENERAL: {3: 0.3, 5: 0.5, 7: 0.5}}
"""These are like `FAR_COSTS`, but are added after training, which would undo them."""


class Trainer:
    def __init__(self, model: Model, seed: int) -> None:
        self._model, self._rng = model, np.random.default_rng(seed)
        self.score = Score(self._rng)
        self._weights, self._stalls = self.score.weights(), 0

    def train(self, stage: Stage) -> None:
        began, self._stalls = time.process_time(), 0
        searches = self._searches(stage)
        for update in range(stage.updates):
            gradient, levels = np.zeros(layout.WEIGHT_COUNT, np.float32), 0
            while levels < LEVELS_PER_UPDATE:
                search = next(searches)
                draws = self._rng.random((len(search.counts), 2))
                add_loss(gradient, self._weights, search, draws, stage.discount, stage.pairs)
                levels += len(search.counts)
            share = min(1, 2 * (1 - update / stage.updates))
            self.score.step(gradient, share * TABLE_RATE, share * stage.layer_rate)
            self._weights = self.score.weights()
        print(f"{stage}: {self._stalls} stalled, {time.process_time() - began:.0f} s", flush=True)

    def _searches(self, stage: Stage) -> Iterator[Search]:
        metric = Metric.SLIDES if self._model is Model.SLIDES else Metric.MOVES
        largest = Grid(layout.MAX_SIDE, layout.MAX_SIDE)
        nodes = np.zeros(MAX_LEVELS * stage.width * node_size(largest), np.uint8)
        chosen = np.zeros((MAX_LEVELS, stage.width, layout.CHILD_SIZE // 4), np.int32)
        while True:
            part = random_board(stage, self._model is Model.SMALL, self._rng)
            while True:
                beam = Beam(part, metric, stage.width, self._weights, Control())
                if beam.solved:
                    break
                yield (search := record(beam, part, nodes, chosen))
                if len(search.counts) < MAX_LEVELS:
                    self._stalls += not beam.solved
                    break
                part = part.after(beam.path())


def record(beam: Beam, part: Part, nodes: np.ndarray, chosen: np.ndarray) -> Search:
    """Run a beam, and keep its levels. `chosen` has its shape, and `nodes` is large enough."""
    levels, width, _ = chosen.shape
    nodes = nodes[: levels * len(beam.nodes)].reshape(levels, width, -1)
    counts = []
    for count in islice(beam.levels(), levels):
        nodes[beam.depth] = np.ndarray(nodes.shape[1:], np.uint8, beam.nodes)
        chosen[beam.depth] = np.ndarray(chosen.shape[1:], np.int32, beam.chosen)
        counts.append(count)
    stride, blank_home = part.grid.width + 1, walled_cell(part.grid, part.blank_home)
    return Search(
        nodes, chosen, np.array(counts), np.array(regions(part.grid), int), stride, blank_home
    )


def random_board(stage: Stage, only_corners: bool, rng: np.random.Generator) -> Part:
    """Mostly squares with the blank's home in a corner, and mixed from slightly to thoroughly."""
    height = int(rng.choice(stage.sides))
    grid = Grid(height if rng.random() < 0.9 else int(rng.integers(2, height + 1)), height)
    if stage.thin and rng.random() < stage.thin:
        grid = Grid(int(rng.choice((2, 2, 3))), int(rng.integers(10, layout.MAX_SIDE + 1)))
    blank_home = (
        0 if only_corners or rng.random() < stage.corners else int(rng.integers(grid.cells))
    )
    steps = int(grid.cells**2 * 10 ** rng.uniform(-0.4, 0.9))
    if stage.thin:
        # A walk mixes a thin board more slowly.
        steps *= grid.height // grid.width
    tiles = _walk(np.array(neighbours(grid)), blank_home, rng.integers(4, size=steps))
    return Part(grid, tiles.tolist(), blank_home)


@compiled
def _walk(near: np.ndarray, blank_home: int, directions: np.ndarray) -> np.ndarray:
    tiles, blank = np.arange(len(near) // 4), blank_home
    for direction in directions:
        origin = near[4 * blank + direction]
        if origin >= 0:
            tiles[blank], tiles[origin], blank = tiles[origin], blank_home, origin
    return tiles
