"""The board on screen.

It shows whatever it is given at once, and lets the tiles catch up. No input ever waits for an
animation, and each frame repaints only the cells that tiles are crossing.
"""

import math
import time
import tkinter as tk
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image

from fifteen_core import Board, Puzzle
from fifteen_frontends.app import Scene
from fifteen_frontends.common.art.colours import LIGHT, Palette
from fifteen_frontends.common.art.tiles import Place, TileArt, cell_for, ease, legible_cell
from fifteen_frontends.tk import images, overlays
from fifteen_frontends.tk.density import px

_JUMP_SECONDS = 0.28
_FRAME = 12
_RESIZE_DELAY = 40
_MOST_ANIMATED = 120
_LEAST_ROOM = 50
_LARGEST_CELL, _SMALLEST_RING = 260, 24
_MARK = "mark"
_BLANK = Scene(Puzzle(Board([1, 2, 3, 0])), (1, 2, 3, 0), "rows", 0)


class _Motion(NamedTuple):
    origin: Place
    target: Place
    began: float
    seconds: float

    def place(self, now: float) -> Place:
        way = ease(min(1, (now - self.began) / self.seconds))
        (row, column), (to_row, to_column) = self.origin, self.target
        return row + (to_row - row) * way, column + (to_column - column) * way


class BoardView(tk.Canvas):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, width=1, height=1, highlightthickness=0, takefocus=True)
        self.scene, self._palette = _BLANK, LIGHT
        self._picture: Image.Image | None = None
        self._zoomed = True
        """Whether a board too big to read is shown in part, round the gap or the marked cell."""
        self.crowded = False
        self.art = TileArt(_BLANK.goal, 1)
        self._rows = self._columns = range(0)
        self._corner = 0, 0
        self._motions: dict[int, _Motion] = {}
        self._frame_timer = self._resize_timer = ""
        self._painted: object = None
        self._photo_item = self.create_image(0, 0, anchor="nw")
        self.bind("<Configure>", self._on_resize)

    @property
    def moving(self) -> bool:
        return bool(self._motions or self._resize_timer)

    def show(self, scene: Scene, palette: Palette, picture: Image.Image | None) -> None:
        before, faces = self.scene, self._faces
        self.scene, self._palette, self._picture = scene, palette, picture
        if self._faces != faces or not self._rows:
            self._rebuild()
        else:
            self._paint(self._start_motions(before) if self._follow() else ())
            self._place_marks()

    def toggle_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self._rebuild()

    def cell_at(self, x: int, y: int) -> int | None:
        line, place = (y - self._corner[1]) // self.art.cell, (x - self._corner[0]) // self.art.cell
        if not (0 <= line < len(self._rows) and 0 <= place < len(self._columns)):
            return None
        return self._rows[line] * self.scene.goal.width + self._columns[place]

    def corner_of(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.scene.goal.width)
        return (
            self._corner[0] + (column - self._columns.start) * self.art.cell,
            self._corner[1] + (row - self._rows.start) * self.art.cell,
        )

    def _rebuild(self) -> None:
        """Draw the tiles anew, for another size, goal, theme or picture."""
        self._resize_timer = ""
        self.configure(background=self._palette.window)
        goal, width, height = self.scene.goal, self.winfo_width(), self.winfo_height()
        if min(width, height) < _LEAST_ROOM:
            self._rows = self._columns = range(0)
            return
        columns, rows, legible = goal.width, goal.height, px(legible_cell(self.scene.puzzle))
        self.crowded = cell_for(width, height, columns, rows) < legible * 0.8
        if self.crowded and self._zoomed:
            columns, rows = min(columns, width // legible), min(rows, height // legible)
        cell = min(px(_LARGEST_CELL), cell_for(width, height, columns, rows))
        faces = self._picture, self.scene.numbers, self.scene.scheme, self.scene.face_down
        self.art = TileArt(self.scene.puzzle, cell, self._palette, *faces)
        self._rows, self._columns = range(rows), range(columns)
        self._corner = (width - columns * cell) // 2, (height - rows * cell) // 2
        self.coords(self._photo_item, *(edge - self.art.border for edge in self._corner))
        self._follow()
        self._motions.clear()
        self._paint()
        self._place_marks()

    @property
    def _faces(self) -> tuple[object, ...]:
        """What the tiles' faces depend on."""
        scene, look = self.scene, (self._palette, self._picture)
        return scene.tile_set, scene.face_down, scene.scheme, scene.numbers, *look

    @property
    def _is_whole(self) -> bool:
        """Whether a picture is shown without its seams."""
        return bool(self._picture) and self.scene.is_solved

    def _on_resize(self, _: object) -> None:
        if not self._resize_timer:
            self._resize_timer = self.after(_RESIZE_DELAY, self._rebuild)

    def _follow(self) -> bool:
        """Keep the gap or the marked cell well inside the part in sight. Says if that stays."""
        scene, before = self.scene, (self._rows, self._columns)
        marked = [mark.cell for mark in scene.marks if mark.kind in ("cursor", "hint")]
        row, column = divmod(marked[0] if marked else scene.tiles.index(0), scene.goal.width)
        self._rows = _span_round(row, self._rows, scene.goal.height)
        self._columns = _span_round(column, self._columns, scene.goal.width)
        if before != (self._rows, self._columns):
            self._motions.clear()
        return before == (self._rows, self._columns)

    def _start_motions(self, before: Scene) -> list[Place]:
        """Returns the places that must be painted again."""
        scene, now, width = self.scene, time.monotonic(), self.scene.goal.width
        pairs = enumerate(zip(before.tiles, scene.tiles, strict=True))
        changed = [cell for cell, (old, new) in pairs if old != new]
        relabelled = [cell for cell, _ in before.labels.items() ^ scene.labels.items()]
        origins = {before.tiles[cell]: cell for cell in changed if before.tiles[cell]}
        stale = [*self._crossed(), *(divmod(cell, width) for cell in changed + relabelled)]
        if relabelled or len(changed) > _MOST_ANIMATED or not scene.slide_ms or before.cover:
            self._motions.clear()
            return stale
        for cell in changed:
            if (tile := scene.tiles[cell]) in origins:
                origin, target = divmod(origins[tile], width), divmod(cell, width)
                seconds = _JUMP_SECONDS if math.dist(origin, target) > 1 else scene.slide_ms / 1000
                start = self._motions[tile].place(now) if tile in self._motions else origin
                self._motions[tile] = _Motion(start, target, now, seconds)
        return stale

    def _crossed(self) -> list[Place]:
        return [place for motion in self._motions.values() for place in motion[:2]]

    def _paint(self, stale: Iterable[Place] = ()) -> None:
        """One frame. All is painted only if more has changed than the tiles in some cells."""
        if self._frame_timer:
            self.after_cancel(self._frame_timer)
        art, scene, rows, columns = self.art, self.scene, self._rows, self._columns
        now, crossed = time.monotonic(), [*stale, *self._crossed()]
        self._motions = {t: m for t, m in self._motions.items() if now < m.began + m.seconds}
        self._frame_timer = self.after(_FRAME, self._paint) if self._motions else ""
        is_whole = self._is_whole and not self._motions
        if not rows:
            return
        if (subject := (art, rows, columns, scene.cover, is_whole)) != self._painted:
            if scene.cover:
                size = len(columns) * art.cell, len(rows) * art.cell
                image = art.framed(overlays.cover(size, scene.cover, art.palette))
            elif is_whole and len(rows) * len(columns) == len(scene.tiles):
                image = art.finished()
            else:
                image = art.framed(self._cells(rows, columns, now))
            self._painted, self._photo = subject, images.photo(self, image)
            self.itemconfigure(self._photo_item, image=self._photo)
        elif crossed and not scene.cover:
            down = _span_over([row for row, _ in crossed], rows)
            across = _span_over([column for _, column in crossed], columns)
            if down and across:
                x = art.border + (across.start - columns.start) * art.cell
                y = art.border + (down.start - rows.start) * art.cell
                images.patch(self._photo, self._cells(down, across, now), x, y)

    def _cells(self, rows: range, columns: range, now: float) -> Image.Image:
        art, moving = self.art, {tile: motion.place(now) for tile, motion in self._motions.items()}
        image = art.region(self.scene.tiles, rows, columns, moving)
        for cell, text in self.scene.labels.items():
            row, column = divmod(cell, art.goal.width)
            if row in rows and column in columns:
                corner = (column - columns.start) * art.cell, (row - rows.start) * art.cell
                image.paste(
                    art.labelled(text, art.palette.muted if text else art.palette.faint), corner
                )
        return image

    def _place_marks(self) -> None:
        self.delete(_MARK)
        self._marks: list[tk.PhotoImage] = []
        scene, palette, side = self.scene, self.art.palette, max(self.art.cell, px(_SMALLEST_RING))
        if scene.cover:
            return
        for row in set(scene.finished_rows) & set(self._rows):
            self._mark_row(row)
        for mark in scene.marks:
            if mark.kind == "target":
                self._mark(mark.cell, overlays.target(side, scene.puzzle.label(mark.tile), palette))
            else:
                self._mark(mark.cell, overlays.marker(side, mark.direction, palette))
        # Among very small tiles, the gap is hard to find.
        if self.art.cell < px(_SMALLEST_RING) // 2 and not (scene.marks or self._is_whole):
            self._mark(scene.tiles.index(0), overlays.marker(side, "", palette))

    def _mark(self, cell: int, image: Image.Image) -> None:
        self._marks.append(photo := images.photo(self, image))
        overhang = (image.width - self.art.cell) // 2
        x, y = (edge - overhang for edge in self.corner_of(cell))
        self.create_image(x, y, image=photo, anchor="nw", tags=_MARK)

    def _mark_row(self, row: int) -> None:
        """A bar in the tray's rim, at both ends of the row."""
        cell, rim = self.art.cell, self.art.border
        top = self._corner[1] + (row - self._rows.start) * cell
        for x in (-rim * 0.3, len(self._columns) * cell + rim * 0.3):
            ends = self._corner[0] + x, top + cell * 0.2, self._corner[0] + x, top + cell * 0.8
            colour, width = self.art.palette.good, max(2, rim // 2)
            self.create_line(ends, fill=colour, width=width, capstyle="round", tags=_MARK)


def _span_round(centre: int, span: range, limit: int) -> range:
    """The same span if the centre lies well inside it, or else one of its length round it."""
    margin = min(2, len(span) // 4)
    if span.start + margin <= centre < span.stop - margin:
        return span
    start = max(0, min(centre - len(span) // 2, limit - len(span)))
    return range(start, start + len(span))


def _span_over(places: Sequence[float], within: range) -> range:
    return range(max(within.start, int(min(places))), min(within.stop, math.ceil(max(places)) + 1))
