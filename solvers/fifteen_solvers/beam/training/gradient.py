"""The loss of one search, and its gradient.

At each level, the softmax of the scores says how likely each node is to lead on. The levels that
follow tell better: a node's target is the share of their likelihood that its descendants hold, with
nearer levels counting more. The loss is the cross-entropy. Its gradient is estimated from a few
pairs of nodes, one likelier than its score said and one less so.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

from fifteen_solvers.beam.kernels import learned_layout as layout
from fifteen_solvers.beam.kernels import score

SCALE, SUM_SCALE = 256, 64
"""The stored weights are whole numbers: so many to one unit of log-odds, and of a hidden sum."""
OUTPUT_SCALE = (SCALE << layout.OUTPUT_SHIFT) // SUM_SCALE

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(function, error_model="numpy"))


class Search(NamedTuple):
    """All levels of a beam. `nodes` has bytes and `chosen` 32-bit fields, by level and node."""

    nodes: np.ndarray
    chosen: np.ndarray
    counts: np.ndarray
    regions: np.ndarray
    stride: int
    blank_home: int


@compiled
def add_score(
    gradient: np.ndarray, weights: np.ndarray, search: Search, level: int, number: int, times: float
) -> None:
    """Add so many times the gradient of one node's score."""
    node, stride, regions = search.nodes[level, number], search.stride, search.regions
    blank, span = node.view(np.int16)[layout.BLANK // 2], len(regions)
    views = node[layout.CLASS_VIEWS : layout.CLASS_VIEWS + 2 * span].astype(np.int64)
    _add_view(gradient[layout.BY_CELL :], views[:span], stride, times)
    _add_view(gradient[layout.BY_HOME :], views[span:], stride, times)
    near = views[blank - stride], views[blank - 1], views[blank + 1], views[blank + stride]
    gradient[score.last_move(search.chosen[level, number, layout.LINK] & 3, *near)] += times

    sums, row = node[layout.SUMS : layout.CLASS_VIEWS].view(np.int16), regions[blank] * layout.UNITS
    slopes = np.zeros(layout.UNITS, np.float32)
    for unit in range(layout.UNITS):
        active = max(sums[unit] + weights[layout.BIASES + row + unit], 0)
        slopes[unit] = (active > 0) * times * weights[layout.OUTPUTS + row + unit] / OUTPUT_SCALE
        gradient[layout.OUTPUTS + row + unit] += times * active / SUM_SCALE

    for cell, tile in enumerate(node[layout.CLASS_VIEWS + 2 * span :].view(np.int16)[:span]):
        if tile != layout.WALL_TILE:
            for feature in score.tile_features(stride, search.blank_home, tile, cell):
                gradient[feature] += times
            own_row = score.tile_row(regions[tile], regions[cell])
            target = gradient[layout.BIASES + row if cell == blank else own_row :]
            for unit in range(layout.UNITS):
                target[unit] += slopes[unit]


@compiled
def _add_view(gradient: np.ndarray, view: np.ndarray, stride: int, times: float) -> None:
    for cell in range(len(view) - stride - 1):
        top = score.pair(view[cell], view[cell + 1])
        bottom = score.pair(view[cell + stride], view[cell + stride + 1])
        gradient[layout.WINDOW + score.window(top, bottom)] += times
        gradient[layout.ACROSS + top] += times
        gradient[layout.DOWN + score.pair(view[cell], view[cell + stride])] += times


@compiled
def add_loss(
    gradient: np.ndarray,
    weights: np.ndarray,
    search: Search,
    draws: np.ndarray,
    discount: float,
    pairs: int,
) -> None:
    """Add the gradient of the loss. `draws` has two random numbers below 1 for each level."""
    targets = np.zeros(0)
    for level in range(len(search.counts) - 1, 0, -1):
        chosen = search.chosen[level, : search.counts[level]]
        scores = chosen[:, layout.SCORE]
        likelihoods = np.exp((scores.min() - scores) / SCALE)
        likelihoods /= likelihoods.sum()
        if not len(targets):
            targets = likelihoods
        for side, sign in enumerate((1, -1)):
            errors = np.cumsum(np.maximum(sign * (targets - likelihoods), 0))
            for pair in range(pairs if errors[-1] > 1e-6 else 0):
                number = np.searchsorted(errors, errors[-1] * (pair + draws[level, side]) / pairs)
                add_score(gradient, weights, search, level, number, sign * errors[-1] / pairs)
        shares = discount * targets + (1 - discount) * likelihoods
        targets = np.zeros(search.counts[level - 1])
        for number, share in enumerate(shares):
            targets[chosen[number, layout.LINK] >> layout.PARENT_SHIFT] += share
