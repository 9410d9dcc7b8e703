"""The trainer of the score. It compiles with numba in this process, which takes a while."""

import numpy as np
import pytest

from fifteen_core import Control, Metric
from fifteen_solvers.beam import weights
from fifteen_solvers.beam.kernels import learned_layout as layout
from fifteen_solvers.beam.learned import Beam
from fifteen_solvers.beam.part import Part
from fifteen_solvers.beam.training import gradient, parameters, trainer
from fifteen_solvers.beam.weights import Model
from fifteen_solvers.geometry.grid import Grid

pytestmark = pytest.mark.slow

WIDTH = 20


def searched(part, metric, table, levels):
    chosen = np.zeros((levels, WIDTH, layout.CHILD_SIZE // 4), np.int32)
    beam = Beam(part, metric, WIDTH, table, Control())
    return trainer.record(beam, part, np.zeros(10**6, np.uint8), chosen)


@pytest.mark.parametrize("metric", Metric)
def test_the_kernel_keeps_the_score_that_the_trainer_trains(metric):
    rng = np.random.default_rng(1)
    table = rng.integers(-50, 50, layout.WEIGHT_COUNT, np.int16)
    rows = table[layout.TILE_ROWS : layout.BIASES].reshape(layout.REGION_COUNT**2, -1)
    rows[:: layout.REGION_COUNT + 1] = 0
    stage = trainer.Stage(0, (6, 8, 20), WIDTH, 0, thin=0.2)
    for _ in range(20):
        search = searched(trainer.random_board(stage, False, rng), metric, table, levels=12)
        offsets = set()
        for level in range(1, len(search.counts) - 1):
            slopes, last = np.zeros(layout.WEIGHT_COUNT, np.float32), search.counts[level] - 1
            gradient.add_score(slopes, table, search, level, last, 1.0)
            # The score is linear in the tables, and the layer's part in its inputs or its outputs.
            parts = np.add.reduceat(
                slopes * table, [0, layout.TILE_ROWS, layout.OUTPUTS], dtype=float
            )
            layer = parts[2] * gradient.SCALE / gradient.OUTPUT_SCALE
            assert layer == pytest.approx(parts[1] * gradient.SCALE / gradient.SUM_SCALE)
            offsets.add(parts[0] + layer // 1 - search.chosen[level, last, layout.SCORE])
        assert len(offsets) <= 1


@pytest.mark.parametrize("model", Model)
def test_the_shipped_weights_score_a_board_and_its_mirror_image_alike(model):
    table, rng = weights.load(model), np.random.default_rng(1)
    mirror = np.arange(64).reshape(8, 8).T.ravel()
    for _ in range(10):
        tiles = rng.permutation(64)
        parts = [Part(Grid(8, 8), each.tolist(), 0) for each in (tiles, mirror[tiles][mirror])]
        searches = [searched(part, Metric.MOVES, table, levels=3) for part in parts]
        one, other = (sorted(s.chosen[2, : s.counts[2], layout.SCORE]) for s in searches)
        assert one == other
        assert len(set(one)) > 1
    assert weights.file_of(model).stat().st_size < 1_000_000


@pytest.mark.parametrize("model", Model)
def test_the_shipped_tables_have_the_symmetry_that_the_trainer_gives(model):
    shipped, tied = np.frombuffer(weights.load(model), "<i2"), parameters.tied_weights()
    for used in (slice(layout.DISTANCE), slice(layout.LAST_MOVE, layout.TILE_ROWS)):
        assert (shipped[used] == np.where(tied[used] < 0, 0, shipped[tied[used]])).all()


@pytest.mark.parametrize(
    ("model", "metric"), [(Model.SMALL, Metric.MOVES), (Model.SLIDES, Metric.SLIDES)]
)
def test_a_little_training_shortens_solutions(model, metric):
    def total_levels(table):
        rng = np.random.default_rng(2)
        parts = [trainer.random_board(trainer.Stage(0, (5,), 30, 0), True, rng) for _ in range(30)]
        return sum(len(list(Beam(part, metric, 30, table, Control()).levels())) for part in parts)

    training = trainer.Trainer(model, seed=1)
    before = total_levels(training.score.weights())
    training.train(trainer.Stage(20, (4, 5), 30, 0.02))
    assert total_levels(training.score.weights()) < 0.9 * before
