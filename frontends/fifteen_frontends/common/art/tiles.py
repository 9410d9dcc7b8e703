"""Tiles and whole boards, drawn with Pillow."""

from collections.abc import Mapping, Sequence
from itertools import count

from PIL import Image, ImageDraw, ImageOps

from fifteen_core import Board, Puzzle
from fifteen_frontends.common.art.colours import (
    LIGHT,
    Palette,
    as_puzzle,
    blend,
    longest_label,
    tile_colours,
)
from fifteen_frontends.common.art.shapes import lettering, rounded, stamp

Place = tuple[float, float]
"""A row and a column, with fractions while a tile is on its way."""

_SMALLEST_LETTERING = 7
_WHITE, _BLACK = "#ffffff", "#000000"


class TileArt:
    """The tiles of one goal, in cells of so many pixels.

    With a picture, the goal shows that picture, and `numbers` says whether they lie on top.
    """

    def __init__(
        self,
        goal: Board | Puzzle,
        cell: int,
        palette: Palette = LIGHT,
        picture: Image.Image | None = None,
        numbers: bool = True,
        scheme: str = "rows",
        face_down: bool = False,
    ) -> None:
        self._face_down = face_down
        self._colours = tile_colours(goal, palette, scheme)
        self.puzzle = as_puzzle(goal)
        goal = self.puzzle.goal
        self.goal, self.cell, self.palette = goal, cell, palette
        self.border = border_for(cell)
        self._homes = {tile: divmod(at, goal.width) for at, tile in enumerate(goal.tiles)}
        self._size = goal.width * cell, goal.height * cell
        self._picture = picture and ImageOps.fit(picture, self._size, Image.Resampling.LANCZOS)
        gutter = round(cell * (0.025 if picture else 0.07)) if cell >= 24 else int(cell >= 5)
        self._side, self._inset = cell - gutter, gutter // 2
        self._radius = cell * (0.06 if picture else 0.13)
        self._outline = rounded((self._side, self._side), self._radius)
        self._lip = 0 if picture else round(cell * 0.04)
        self._type_size = _type_size(longest_label(self.puzzle), cell)
        self.numbered = (numbers or not picture) and self._type_size >= _SMALLEST_LETTERING
        self._faces: dict[str, Image.Image] = {}
        self._tiles: dict[int, Image.Image] = {}

    def tile(self, number: int) -> Image.Image:
        """One cell of the tray, with this tile in it, or the gap for 0."""
        if number not in self._tiles:
            self._tiles[number] = self._in_cell(self._face(number) if number else self._gap())
        return self._tiles[number]

    def region(
        self,
        tiles: Sequence[int],
        rows: range,
        columns: range,
        moving: Mapping[int, Place] | None = None,
    ) -> Image.Image:
        """Some cells of a board. The tiles in `moving` are drawn at those places instead."""
        cell, moving = self.cell, moving or {}
        image = Image.new("RGB", (len(columns) * cell, len(rows) * cell))
        for y, row in enumerate(rows):
            for x, column in enumerate(columns):
                number = tiles[row * self.goal.width + column]
                image.paste(self.tile(0 if number in moving else number), (x * cell, y * cell))
        inset, end = self._inset, self._inset + self._side
        for number, (down, across) in moving.items():
            corner = round((across - columns.start) * cell), round((down - rows.start) * cell)
            face = self.tile(number).crop((inset, inset, end, end))
            image.paste(face, (corner[0] + inset, corner[1] + inset), self._outline)
        return image

    def board(self, board: Board, moving: Mapping[int, Place] | None = None) -> Image.Image:
        """A whole board in its tray."""
        rows, columns = range(board.height), range(board.width)
        return self.framed(self.region(board.tiles, rows, columns, moving))

    def finished(self, board: Board | None = None) -> Image.Image:
        """This solved board in its tray, or else the goal. A picture is shown whole."""
        if self._picture:
            whole = Image.new("RGB", self._size, self.palette.tray)
            whole.paste(self._picture, mask=rounded(self._size, self._radius))
            return self.framed(whole)
        image = self.board(board or self.goal)
        for cell in () if board else self.puzzle.open_cells:
            y, x = (self.border + place * self.cell for place in divmod(cell, self.goal.width))
            image.paste(self.palette.tray, _box(x, y, self.cell))
        return image

    def framed(self, cells: Image.Image) -> Image.Image:
        """These cells with the tray's rim round them, on the window's colour."""
        size = cells.width + 2 * self.border, cells.height + 2 * self.border
        image = Image.new("RGB", size, self.palette.window)
        image.paste(self.palette.tray, mask=rounded(size, self.border * 2.6))
        image.paste(cells, (self.border, self.border))
        return image

    def labelled(self, text: str, colour: str) -> Image.Image:
        """One cell with a tile of any colour and text, for a board that is being entered."""
        return self._in_cell(self._lettered_face(text, colour))

    def _in_cell(self, face: Image.Image) -> Image.Image:
        image = Image.new("RGB", (self.cell, self.cell), self.palette.tray)
        image.paste(face, (self._inset, self._inset), self._outline)
        return image

    def _face(self, number: int) -> Image.Image:
        if self._face_down:
            return self._plain_face(blend(self.palette.muted, self.palette.tray, 0.35))
        (row, column), label = self._homes[number], self.puzzle.label(number)
        if self._picture:
            x, y = column * self.cell + self._inset, row * self.cell + self._inset
            face = self._picture.crop(_box(x, y, self._side))
            if self.numbered:
                self._badge(face, label)
            return face
        return self._lettered_face(label, self._colours[number])

    def _plain_face(self, colour: str) -> Image.Image:
        """A face that is lit from above, on a darker lip that makes it stand out of the tray."""
        if colour not in self._faces:
            top_size = self._side, self._side - self._lip
            slope = Image.linear_gradient("L").resize(top_size)
            top = ImageOps.colorize(slope, blend(colour, _WHITE, 0.12), colour)
            face = Image.new("RGB", (self._side, self._side), blend(colour, _BLACK, 0.24))
            face.paste(top, mask=rounded(top_size, self._radius))
            self._faces[colour] = face
        return self._faces[colour]

    def _lettered_face(self, text: str, colour: str) -> Image.Image:
        face = self._plain_face(colour).copy()
        if self.numbered:
            centre = self._side / 2, (self._side - self._lip) / 2
            mask = lettering(text, self._type_size)
            # Letters can be wider than the digits for which the size was chosen.
            if mask.width > (room := self._side * 0.94) and not text.isdecimal():
                mask = lettering(text, max(1, int(self._type_size * room / mask.width)))
            stamp(face, mask, self.palette.ink, *centre)
        return face

    def _badge(self, face: Image.Image, text: str) -> None:
        """A number in a corner, on a dark plate that reads on any picture."""
        size = max(self._type_size // 2, min(self._type_size, 12))
        digits, height = lettering(text, size), round(size * 1.4)
        plate = rounded((max(height, digits.width + round(size * 0.6)), height), height / 2)
        x, y = (side / 2 + self.cell // 20 for side in plate.size)
        stamp(face, plate.point(lambda level: level * 3 // 4), _BLACK, x, y)
        stamp(face, digits, _WHITE, x, y)

    def _gap(self) -> Image.Image:
        """A hatched well, which no tile resembles, not even one cut from a plain sky."""
        side, palette = self._side, self.palette
        if side < 12:
            return Image.new("RGB", (side, side), palette.text)
        well = Image.new("RGB", (side, side), palette.gap)
        large, pitch = side * 2, max(8, side // 5)
        hatching = Image.new("L", (large, large))
        for x in range(0, 2 * large + pitch, pitch):
            line = x + pitch, -pitch, -pitch, x + pitch
            ImageDraw.Draw(hatching).line(line, 255, max(2, pitch // 7))
        well.paste(blend(palette.gap, palette.muted, 0.2), mask=hatching.reduce(2))
        if not self._picture:
            return well
        # A picture can have the well's own colours, so a bright rim sets it apart.
        rim = max(2, side // 18)
        rimmed = Image.new("RGB", well.size, palette.accent)
        inner = side - 2 * rim
        rimmed.paste(well.crop((0, 0, inner, inner)), (rim, rim), rounded((inner, inner), rim))
        return rimmed


def border_for(cell: int) -> int:
    """The width of the tray's rim."""
    return max(3, round(cell * 0.07))


def cell_for(width: int, height: int, columns: int, rows: int) -> int:
    """The largest cell with which so many columns and rows, and the rim, fit in these pixels."""
    cell = max(1, min(width // columns, height // rows))
    while cell > 1 and 2 * border_for(cell) > min(width - columns * cell, height - rows * cell):
        cell -= 1
    return cell


def legible_cell(goal: Board | Puzzle) -> int:
    """The smallest cell in which this board's numbers are easy to read."""
    length = longest_label(as_puzzle(goal))
    return next(cell for cell in count(1) if _type_size(length, cell) >= 13)


def ease(share: float) -> float:
    """How far a sliding tile has come after this share of its time."""
    return 1 - (1 - share) ** 2


def _type_size(length: int, cell: int) -> int:
    return int(cell * {1: 0.48, 2: 0.44, 3: 0.41}.get(length, 1.32 / length))


def _box(x: int, y: int, side: int) -> tuple[int, int, int, int]:
    return x, y, x + side, y + side
