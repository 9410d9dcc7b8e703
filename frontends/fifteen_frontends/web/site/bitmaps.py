"""Keeps a player's photos out of Python's memory, which in a browser never shrinks.

Only the search worker, which can be ended, loads NumPy and looks at pixels. As it pickles an image
for the game's worker, it writes the rows to a blob, and the pickle gets a `Bitmap` in their place.
"""

import copyreg
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, cast
from weakref import WeakSet

from fifteen_frontends.app.photo import Pixels

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Bitmap:
    """Stands for an array of RGB rows, which the blob of this name holds as RGBA."""

    in_use: ClassVar[WeakSet["Bitmap"]] = WeakSet()

    def __init__(self, name: str, height: int, width: int) -> None:
        self.name, self.shape = name, (height, width, 3)
        self.in_use.add(self)

    def __array__(self, *_: object, **__: object) -> "NDArray[Any]":
        import numpy as np

        rgba = np.empty((*self.shape[:2], 4), np.uint8)
        _blobs().read(self.name, rgba)
        return rgba[..., :3]


def stored_pixels(name: str, height: int, width: int) -> Pixels:
    return Pixels(cast(Any, Bitmap(name, height, width)), name)


def _pickled(image: Pixels) -> tuple[Any, ...]:
    height, width, _ = image.rows.shape
    if not isinstance(image.rows, Bitmap):
        import numpy as np

        rgba = np.full((height, width, 4), 255, np.uint8)
        rgba[..., :3] = image.rows
        _blobs().write_image(image.id, rgba, width, height)
    return stored_pixels, (image.id, height, width)


def _blobs() -> Any:
    """`page/site/search-worker.js` provides this."""
    return import_module("fifteen_blobs")


copyreg.pickle(Pixels, _pickled)
