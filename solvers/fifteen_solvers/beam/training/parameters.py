"""The few parameters that the score's many weights are made from.

A search gives few and noisy lessons, so each must reach many weights. A table's weight shares its
parameter with its turns and mirror images. A row of the hidden layer is a sum of parameters, each
of which it shares with similar rows, and half of the units are the others' mirror images.
"""

from collections.abc import Sequence
from inspect import unwrap
from itertools import chain, product

import numpy as np

from fifteen_solvers.beam.kernels import learned_layout as layout
from fifteen_solvers.beam.kernels import score
from fifteen_solvers.beam.training.gradient import OUTPUT_SCALE, SCALE, SUM_SCALE, compiled

MAX_LEARNED_DISTANCE = 5
FAR_COSTS = {5: 1.8, 7: 0.8}
"""What each step beyond these distances along an axis adds, in log-odds.

A beam's nodes share all but their last few dozen steps, so the loss cannot see what it costs to
leave a far tile behind for hundreds. These were chosen by the length of whole solutions of random
boards.
"""
_OFFSETS = list(product(range(-layout.REACH, layout.REACH + 1), repeat=2))
_DISTANCES = np.indices((layout.MAX_SIDE, layout.MAX_SIDE)).reshape(2, -1)
"""The longer and the shorter distance of each weight from `layout.DISTANCE` on."""
_HALF, _ACROSS = layout.UNITS // 2, layout.REGIONS_ACROSS


class Parameters:
    """Rows that are each a sum of shared parameters, with RMSProp to train those.

    Each term has a key for every row, and a share of the learning rate. Rows with equal keys have
    the same parameter for that term. With a decay of 1, RMSProp is AdaGrad.
    """

    def __init__(
        self, terms: Sequence[tuple[np.ndarray, float]], width: int, decay: float, damping: float
    ) -> None:
        numbers, shares = [], list[float]()
        for keys, share in terms:
            distinct, inverse = np.unique(keys, axis=-1, return_inverse=True)
            numbers.append(len(shares) + inverse.ravel())
            shares += [share] * distinct.shape[-1]
        self.numbers, self.shares = np.array(numbers), np.array(shares, np.float32)[:, None]
        self.values, self._squares = np.zeros((2, len(shares), width), np.float32)
        self._decay, self._damping = decay, damping

    def rows(self) -> np.ndarray:
        return np.asarray(sum(self.values.take(numbers, axis=0) for numbers in self.numbers))

    def step(self, gradient_of_rows: np.ndarray, rate: float) -> None:
        gradient = np.zeros_like(self.values)
        _add_at(gradient, self.numbers, gradient_of_rows.reshape(self.numbers.shape[1], -1))
        self._squares = self._decay * self._squares + gradient**2
        self.values -= rate * self.shares * gradient / np.sqrt(self._squares + self._damping)


class Score:
    def __init__(self, rng: np.random.Generator) -> None:
        self._tables = Parameters([(tied_weights(), 1)], 1, decay=1, damping=10)
        near = np.minimum(_DISTANCES, MAX_LEARNED_DISTANCE)
        distances = self._tables.numbers[0, layout.DISTANCE : layout.ZONE]
        self._tables.values[distances, 0] = np.sum(0.3 * near + 0.06 * near**2, 0)
        self._tiles = Parameters(_tile_terms(), _HALF, decay=0.999, damping=1)
        self._tiles.values += rng.normal(0, 0.03, self._tiles.values.shape) * self._tiles.shares
        self._blank = Parameters(_blank_terms(), _HALF, decay=0.999, damping=1)

    def weights(self, *extra_costs: dict[int, float]) -> np.ndarray:
        tables = self._tables.rows().ravel()
        for beyond, cost in chain(*(costs.items() for costs in (FAR_COSTS, *extra_costs))):
            tables[layout.DISTANCE : layout.ZONE] += cost * np.maximum(_DISTANCES - beyond, 0).sum(
                0
            )
        rows = np.concatenate([self._tiles.rows() * _IS_AWAY, self._blank.rows()])
        rows = np.hstack([rows, rows[_MIRRORED]]).ravel()
        inputs, outputs = np.split(rows, [layout.OUTPUTS - layout.TILE_ROWS])
        weights = np.concatenate([SCALE * tables, SUM_SCALE * inputs, OUTPUT_SCALE * outputs])
        return np.asarray(np.rint(weights), "<i2")

    def step(self, gradient: np.ndarray, table_rate: float, layer_rate: float) -> None:
        self._tables.step(gradient[: layout.TILE_ROWS], table_rate)
        rows = gradient[layout.TILE_ROWS :].reshape(-1, layout.UNITS)
        tiles, blank = np.split(rows[:, :_HALF] + rows[_MIRRORED, _HALF:], [len(_IS_AWAY)])
        self._tiles.step(tiles * _IS_AWAY, layer_rate)
        self._blank.step(blank, layer_rate)


def tied_weights() -> np.ndarray:
    """For each weight of the tables, the first of its turns and mirror images."""
    # The weights that no board has share one parameter, which stays 0.
    leaders = np.full(layout.TILE_ROWS, -1)
    images = [_features(*symmetry) for symmetry in product((1, -1), repeat=3)]
    leaders[images[0]] = np.min(images, axis=0)
    longer, shorter = np.minimum(_DISTANCES, MAX_LEARNED_DISTANCE)
    leaders[layout.DISTANCE : layout.ZONE] = layout.DISTANCE + layout.MAX_SIDE * longer + shorter
    leaders[layout.ZONE : layout.LAST_MOVE] = range(layout.ZONE, layout.LAST_MOVE)
    return leaders


def _features(rows: int, columns: int, turn: int) -> np.ndarray:
    """The weights of all windows, pairs and last moves, each after the same turn or mirroring.

    A -1 reverses the rows or the columns, or then swaps the two.
    """
    image, tile_class, pair = np.arange(256), unwrap(score.tile_class), unwrap(score.pair)
    for down, right in _OFFSETS:
        image[tile_class(down, right)] = tile_class(*(rows * down, columns * right)[::turn])
    classes = [tile_class(*offset) for offset in _OFFSETS] + [layout.BLANK_CLASS, layout.WALL_CLASS]
    pairs = image[list(product(classes, repeat=2))].T
    kinds = image[list(product(range(layout.WALL_CLASS + 1), repeat=4))].T
    square = kinds.reshape(2, 2, -1)[::rows, ::columns]
    top, bottom = square if turn == 1 else square.swapaxes(0, 1)
    across, down = (layout.ACROSS, layout.DOWN)[::turn]
    windows = layout.WINDOW + unwrap(score.window)(pair(*top), pair(*bottom))
    view = np.concatenate([windows, across + pair(*pairs[::columns]), down + pair(*pairs[::rows])])
    # Each direction, of up, left, right and down, comes from the one that is listed in its place.
    (up, down), (left, right) = ((0, 3)[::rows], (1, 2)[::columns])[::turn]
    sources = [up, left, right, down]
    moves = [unwrap(score.last_move)(sources.index(way), *kinds[sources]) for way in range(4)]
    return np.concatenate([layout.BY_CELL + view, layout.BY_HOME + view, *moves])


def _tile_terms() -> list[tuple[np.ndarray, float]]:
    home_row, home_column, row, column = np.indices([_ACROSS] * 4).reshape(4, -1)
    down, right = home_row - row, home_column - column
    classes = np.vectorize(unwrap(score.tile_class))(down, right)
    terms = [([row, home_row], 1.0), ([column, home_column], 1.0), ([down, right], 1.0)]
    terms += [([row, home_row, (column + home_column) // 2], 0.5)]
    terms += [([column, home_column, (row + home_row) // 2], 0.5)]
    for place in ([row, column], [home_row, home_column]):
        terms += [([*place, classes], 0.3), ([*place, classes & 15], 0.5)]
        terms += [([*place, abs(down) + abs(right)], 0.5)]
    return [(np.array(keys), share) for keys, share in terms]


def _blank_terms() -> list[tuple[np.ndarray, float]]:
    """These rows are the biases, and then the output weights."""
    is_output, row, column = np.indices((2, _ACROSS, _ACROSS)).reshape(3, -1)
    return [(np.array([is_output, *keys]), 1.2) for keys in ([], [row], [column], [row, column])]


def _mirrored_rows() -> np.ndarray:
    """For each row of the hidden layer, the one that it is when rows and columns are swapped."""
    tiles = np.arange(_ACROSS**4).reshape([_ACROSS] * 4).transpose(1, 0, 3, 2)
    blank = np.arange(2 * _ACROSS**2).reshape(2, _ACROSS, _ACROSS).transpose(0, 2, 1)
    return np.concatenate([tiles.ravel(), tiles.size + blank.ravel()])


@compiled
def _add_at(sums: np.ndarray, numbers: np.ndarray, rows: np.ndarray) -> None:
    """`np.add.at` for each term, which would take longer than the searches."""
    for term in numbers:
        for row, number in enumerate(term):
            for column in range(rows.shape[1]):
                sums[number, column] += rows[row, column]


_MIRRORED = _mirrored_rows()
_IS_AWAY = ~np.eye(layout.REGION_COUNT, dtype=bool).reshape(-1, 1)
"""A tile at home adds nothing, so that a board is like a larger one with its outer lines solved."""
