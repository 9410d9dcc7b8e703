"""Checks what a caller gives as an image or as corners."""

import math
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike

from fifteen_core import InvalidBoardError, UnsupportedError
from fifteen_kit.formats.images.pixels import Array, Pyramid, area, shrunk

ImageLike = ArrayLike | str | PathLike[str] | bytes

MAX_MEGAPIXELS, MAX_SIDE = 70, 65_535
_KEPT_PIXELS, _KEPT_SIDE = 2048 * 2048, 4096


def load(image: ImageLike) -> tuple[Pyramid, Array]:
    """The image at a size to work with, and how many given pixels wide and high each pixel is."""
    if isinstance(image, str | PathLike | bytes):
        from fifteen_kit.formats.images.files import load_with_size

        picture, size = load_with_size(image)
        return Pyramid(np.asarray(picture)), np.divide(size, picture.size)
    array = _checked(np.asarray(image))
    height, width = array.shape[:2]
    factor = math.ceil(max((height * width / _KEPT_PIXELS) ** 0.5, max(height, width) / _KEPT_SIDE))
    white = 1 if array.dtype.kind in "bf" and np.nanmax(array) <= 1 else 255
    white = 65_535 if array.dtype == np.uint16 else white
    if factor == 1 and array.dtype == np.uint8 and array.shape[2] == 3:
        return Pyramid(array), np.ones(2)
    # A band at a time, since a large image would take a gigabyte as floats.
    rows = 64 * factor
    bands = [array[top : top + rows] for top in range(0, max(1, height - height % factor), rows)]
    pixels = np.concatenate([shrunk(_in_rgb(band, white), factor) for band in bands])
    return Pyramid(pixels), np.full(2, factor)


def _checked(array: Array) -> Array:
    array = array[..., None] if array.ndim == 2 else array
    if array.ndim != 3 or array.shape[2] > 4 or not array.size or array.dtype.kind not in "buif":
        raise UnsupportedError(
            "an image is a path, a file's bytes, or an array of numbers with the shape "
            "(height, width) or (height, width, channels), with at most 4 channels"
        )
    if math.prod(array.shape[:2]) > MAX_MEGAPIXELS * 1_000_000 or max(array.shape) > MAX_SIDE:
        raise UnsupportedError(
            f"an image may have {MAX_MEGAPIXELS} megapixels and sides of {MAX_SIDE:,} at most"
        )
    return array


def _in_rgb(array: Array, white: int) -> Array:
    """Grey or colour, with anything transparent shown on white."""
    shades = np.nan_to_num(array.astype(np.float32) / white).clip(0, 1)
    if array.shape[2] in (2, 4):
        shades = 1 - (1 - shades[..., :-1]) * shades[..., -1:]
    return np.broadcast_to((shades * 255).round().astype(np.uint8), (*array.shape[:2], 3))


def checked_corners(corners: ArrayLike, size: Array) -> Array:
    """Four points of an image of this size, clockwise from the first that was given."""
    try:
        points = np.asarray(corners, float).reshape(4, 2)
    except (TypeError, ValueError):
        raise InvalidBoardError("the corners are eight numbers: X,Y for each of four") from None
    # A corner of the board may be just out of the picture.
    if not (np.abs(points / size - 0.5) <= 0.75).all():
        raise InvalidBoardError(
            f"a corner lies outside the image, which is {size[0]:.0f}x{size[1]:.0f}"
        )
    x, y = (points - points.mean(0)).T
    angles = np.arctan2(y, x)
    points = points[np.argsort((angles - angles[0]) % math.tau, kind="stable")]
    if min(area(np.delete(points, corner, 0)) for corner in range(4)) < 50:
        raise InvalidBoardError("the corners are too close together, or do not go round a board")
    return points
