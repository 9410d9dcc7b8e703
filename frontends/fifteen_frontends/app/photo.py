"""The player's own image, which a screen may show in place of the board.

All places are in the image's pixels.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, TypeAlias
from uuid import uuid4

from fifteen_frontends.app.parts import Point

if TYPE_CHECKING:
    from numpy.typing import NDArray

Look: TypeAlias = Literal["", "doubtful", "chosen"]
ImageSource: TypeAlias = "Pixels | Callable[[], Any]"
"""Upright, in RGB, and of a size for a screen. A function gives an array, in the background."""

_MARGIN = 0.06


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(cls, points: Sequence[Point]) -> Self:
        """With a margin, in which there is room to take hold of a corner."""
        xs, ys = zip(*points, strict=True)
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        margin = 1 + _MARGIN * max(width, height)
        box = min(xs) - margin, min(ys) - margin, width + 2 * margin, height + 2 * margin
        return cls(*map(round, box))

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.left <= self.width and 0 <= point[1] - self.top <= self.height

    @property
    def corners(self) -> list[Point]:
        right, bottom = self.left + self.width, self.top + self.height
        return [(self.left, self.top), (right, self.top), (right, bottom), (self.left, bottom)]

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)


@dataclass(frozen=True)
class Pixels:
    rows: "NDArray[Any]" = field(compare=False, repr=False)
    """Of RGB bytes. They never change."""
    id: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def load(cls, source: ImageSource) -> "Pixels":
        import numpy as np

        return source if isinstance(source, Pixels) else cls(np.asarray(source())[..., :3])

    @property
    def box(self) -> Box:
        height, width, _ = self.rows.shape
        return Box(0, 0, width, height)


class Spot(NamedTuple):
    """One cell of the puzzle."""

    corners: Sequence[Point]
    piece: Box | None = None
    """The part of a cut image that fills the cell."""
    text: str = ""
    """For a badge in the cell's top left corner, which leaves the tile's own number in sight."""
    look: Look = ""


@dataclass(frozen=True)
class Photo:
    """A tap on a cell runs `press(cell)`, and a drag to another runs `drop(cell, other)`."""

    image: Pixels
    frame: Box
    """What is in sight."""
    spots: Sequence[Spot]
    is_cut: bool = False
    """Whether only the spots' pieces are drawn, and not the image as it stands."""
    handles: Sequence[Point] = ()
    """The board's corners. A drag of one runs `move_corner(index, x, y)`, in whole pixels."""
    draggable: bool = False
    """Whether the cells can be dragged."""
