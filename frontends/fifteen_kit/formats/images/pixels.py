"""Scales, cuts and straightens images, which are arrays of rows of RGB bytes.

A point is (x, y), and the first pixel covers (0, 0) to (1, 1). A transform is a 3x3 homography.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

UNIT_SQUARE = np.array([(0.0, 0.0), (1, 0), (1, 1), (0, 1)])
_BAND = 64


def shrunk(image: Array, factor: int) -> Array:
    """The mean of each square of pixels with this side."""
    if factor == 1:
        return image
    height, width = (max(1, side // factor) * factor for side in image.shape[:2])
    if height > image.shape[0] or width > image.shape[1]:
        return image[::factor, ::factor]
    wide_enough = np.min_scalar_type(256 * factor**2)
    rows = image[:height, :width].reshape(-1, factor, width, 3).sum(1, dtype=wide_enough)
    total = sum(rows[:, start::factor] for start in range(factor))
    return np.asarray((total + factor**2 // 2) // factor**2, np.uint8)


class Pyramid:
    """An image with its halvings, so that any part can be sampled at any scale without aliasing."""

    def __init__(self, image: Array) -> None:
        self.height, self.width = image.shape[:2]
        halvings = max(0, min(self.height, self.width).bit_length() - 3)
        shapes = [(self.height >> level, self.width >> level) for level in range(halvings + 1)]
        self._shapes = np.array(shapes, np.int32)
        self._starts = np.cumsum([0, *self._shapes.prod(1)], dtype=np.int32)
        # With a pixel in one word, a sample takes one look-up instead of three.
        self._words = np.zeros(self._starts[-1], np.uint32)
        self.levels: list[Array] = []
        for words, shape in zip(np.split(self._words, self._starts[1:-1]), shapes, strict=True):
            level = words.view(np.uint8).reshape(*shape, 4)[..., :3]
            level[:] = shrunk(self.levels[-1], 2) if self.levels else image
            self.levels.append(level)

    @property
    def corners(self) -> Array:
        return box_corners(0, 0, self.width, self.height)

    def level_of(self, pixels: int) -> int:
        """The first level that has no more pixels than this."""
        return min(int(np.count_nonzero(self._shapes.prod(1) > pixels)), len(self.levels) - 1)

    def sample(self, x: Array, y: Array, step: ArrayLike) -> Array:
        """Red, green and blue planes at points that lie `step` apart. The edges repeat outside."""
        level = np.log2(np.maximum(np.multiply(step, 1.2), 1)).astype(int)
        level = np.minimum(level, len(self.levels) - 1)
        height, width = self._shapes[level, 0], self._shapes[level, 1]
        left, right, across = _neighbours(x / 2.0**level, width)
        top, bottom, down = _neighbours(y / 2.0**level, height)

        def along(row: Array) -> Array:
            start = self._starts[level] + row * width
            first, second = (_planes(self._words[start + column]) for column in (left, right))
            return np.asarray(first + (second - first) * across)

        upper = along(top)
        return np.asarray(upper + (along(bottom) - upper) * down)

    def windows(self, boxes: Array, width: int, height: int) -> Array:
        """Each box (left, top, right, bottom) stretched to this size: (3, box, row, column)."""
        left, top, right, bottom = boxes.T[:, :, None, None]
        across, down = (right - left) / width, (bottom - top) / height
        x = left + across * (np.arange(width) + 0.5)
        y = top + down * (np.arange(height) + 0.5)[:, None]
        return self.sample(x, y, np.sqrt(np.abs(across * down)))

    def cells(
        self, corners: Array, size: tuple[int, int], side: int, inner: float, finer: int = 1
    ) -> Array:
        """The middle of each cell of a board, as (cell, row, column, channel).

        `inner` is its share of the cell's side. Each pixel is the mean of `finer` squared samples.
        """
        offsets = 0.5 + ((np.arange(side * finer) + 0.5) / (side * finer) - 0.5) * inner
        rows, columns = np.divmod(np.arange(size[0] * size[1])[:, None, None], size[0])
        x, y = np.broadcast_arrays(columns + offsets, rows + offsets[:, None])
        points = project(fit_transform(UNIT_SQUARE * size, corners), np.stack([x, y], -1))
        step = np.sqrt(abs(area(corners)) / len(points)) * inner / (side * finer)
        planes = self.sample(points[..., 0], points[..., 1], step)
        means = np.repeat(np.eye(side, dtype=np.float32), finer, 0) / finer
        return np.moveaxis(means.T @ planes @ means, 0, -1)

    def straightened(self, corners: Array, width: int, height: int) -> Array:
        """The quadrilateral, clockwise from its top left corner, as an image of this size."""
        transform = fit_transform(UNIT_SQUARE, corners)
        step = np.sqrt(abs(area(corners)) / (width * height))
        across, down = ((np.arange(length) + 0.5) / length for length in (width, height))
        image = np.empty((height, width, 3), np.uint8)
        # A band at a time, since sampling takes over 100 bytes for each pixel.
        for top in range(0, height, _BAND):
            points = project(transform, np.stack(np.meshgrid(across, down[top : top + _BAND]), -1))
            planes = self.sample(points[..., 0], points[..., 1], step)
            image[top : top + _BAND] = np.moveaxis(planes.round(), 0, -1)
        return image


def _neighbours(position: Array, length: Array) -> tuple[Array, Array, Array]:
    position = np.clip(position - 0.5, 0, length - 1)
    before = position.astype(np.int32)
    return before, np.minimum(before + 1, length - 1), (position - before).astype(np.float32)


def _planes(words: Array) -> Array:
    channels = words.view(np.uint8).reshape(*words.shape, 4)[..., :3]
    return np.moveaxis(channels, -1, 0).astype(np.float32, order="C")


def fit_transform(source: Array, target: Array, perspective: bool = True) -> Array:
    """The transform that takes the source points nearest to the targets, by least squares."""
    count = len(source)
    known = np.column_stack([source, np.ones(count)])
    if not perspective:
        return np.vstack([np.linalg.lstsq(known, target)[0].T, (0, 0, 1)])
    equations = np.zeros((count, 2, 8))
    equations[:, 0, :3] = equations[:, 1, 3:6] = known
    equations[:, :, 6:] = -target[:, :, None] * source[:, None, :]
    solved = np.linalg.lstsq(equations.reshape(-1, 8), target.ravel())[0]
    return np.append(solved, 1).reshape(3, 3)


def project(transform: Array, points: Array) -> Array:
    moved = points @ transform[:, :2].T + transform[:, 2]
    # A point on or behind the horizon goes far away instead of dividing by zero.
    return np.asarray(moved[..., :2] / np.maximum(moved[..., 2:], 1e-9))


def area(corners: Array) -> float:
    """Positive if the corners run clockwise on the screen."""
    x, y = corners.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def sides(corners: Array) -> tuple[float, float]:
    """A quadrilateral's mean width and height."""
    top, right, bottom, left = np.hypot(*(corners - np.roll(corners, -1, 0)).T)
    return (top + bottom) / 2, (left + right) / 2


def box_corners(left: float, top: float, right: float, bottom: float) -> Array:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)
