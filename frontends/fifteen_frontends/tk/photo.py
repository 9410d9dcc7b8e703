"""The player's own image, with what was read in it. `app/photo.py` explains the fields."""

import math
import tkinter as tk
from functools import partial

from PIL import Image

from fifteen_frontends.app.parts import Point
from fifteen_frontends.app.photo import Photo, Spot
from fifteen_frontends.common.art.colours import Palette
from fifteen_frontends.tk import images
from fifteen_frontends.tk.controls import Input
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.theme import BODY

_MARKS = {"": "#1b2a41", "doubtful": "#c2410c", "chosen": "#1d4ed8"}
_HANDLE_COLOUR, _HANDLE_RADIUS, _DRAG_PIXELS = "#facc15", 9, 6


class PhotoView(tk.Canvas):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, width=1, height=1, highlightthickness=0, cursor="hand2")
        self._painted: tuple[object, ...] = (None,)
        self._cell: int | None = None
        self._corner: int | None = None
        """The corner that is held, or else the cell."""
        self._start = self._by = 0, 0
        """Where the drag began, and how far it has come."""
        self.bind("<Configure>", lambda _: self._draw())
        self.bind("<Button-1>", self._grab)
        self.bind("<B1-Motion>", self._carry)
        self.bind("<ButtonRelease-1>", self._release)

    def show(self, input: Input, photo: Photo, palette: Palette) -> None:
        self._input, self._photo, self._palette = input, photo, palette
        if photo.image != self._painted[0]:
            self._cell = self._corner = None
        self._draw()

    def place_of(self, point: Point) -> tuple[int, int]:
        (x, y), frame = point, self._photo.frame
        across, down = x - frame.left - frame.width / 2, y - frame.top - frame.height / 2
        width, height, scale = self.winfo_width(), self.winfo_height(), self._scale
        return round(width / 2 + across * scale), round(height / 2 + down * scale)

    def _draw(self) -> None:
        photo, frame, (right, down) = self._photo, self._photo.frame, self._by
        self._scale = min(self.winfo_width() / frame.width, self.winfo_height() / frame.height)
        pieces = [spot.piece for spot in photo.spots if photo.is_cut]
        if (subject := (photo.image, frame, pieces, self._scale, self._palette)) != self._painted:
            self._painted, self._picture = subject, self._paint()
            self._image = images.photo(self, self._picture)
            self.configure(background=self._palette.window)
        self.delete("all")
        self.create_image(self.place_of(frame.corners[0]), image=self._image, anchor="nw")
        handles = [self.place_of(handle) for handle in photo.handles]
        if self._corner is not None:
            x, y = handles[self._corner]
            handles[self._corner] = x + right, y + down
        for spot in sorted(photo.spots, key=lambda spot: spot.look):
            self._mark(spot)
        if handles:
            self.create_line([*handles, handles[0]], fill=_HANDLE_COLOUR, width=px(2))
            self.tag_raise("marked")
        for x, y in handles:
            reach = px(_HANDLE_RADIUS)
            self.create_oval(x - reach, y - reach, x + reach, y + reach, fill=_HANDLE_COLOUR)
        if self._cell is not None and photo.draggable and any(self._by):
            x, y = self.place_of(photo.spots[self._cell].corners[0])
            self.create_image(x + right, y + down, image=self._lifted, anchor="nw")

    def _paint(self) -> Image.Image:
        """What lies within the frame, at the size in which it is shown."""
        photo, (left, top, width, height) = self._photo, self._photo.frame
        ground = self._palette.tray if photo.is_cut else self._palette.window
        picture = Image.new("RGB", (width, height), ground)
        pieces = [(spot.piece, spot.corners[0]) for spot in photo.spots]
        for piece, (x, y) in pieces if photo.is_cut else [(photo.image.box, (0, 0))]:
            if piece:
                pixels = Image.fromarray(photo.image.rows[piece.slices])
                picture.paste(pixels, (round(x - left), round(y - top)))
        return picture.resize((math.ceil(width * self._scale), math.ceil(height * self._scale)))

    def _mark(self, spot: Spot) -> None:
        colour, is_cut = _MARKS[spot.look], self._photo.is_cut
        points = [self.place_of(corner) for corner in spot.corners]
        outline = partial(self.create_polygon, points, fill="", tags="marked" if spot.look else "")
        # The pale edge keeps a mark in sight on tiles of its own colour.
        plain = self._palette.window if is_cut else "white"
        outline(outline=plain, width=px(9 if spot.look else 3 if is_cut else 1))
        if spot.look:
            outline(outline=colour, width=px(4))
        if spot.text:
            (x, y), side = points[0], math.dist(points[0], points[2]) / math.sqrt(2)
            size = max(1, round(side * (0.2 if is_cut else 0.16)))
            font = self.tk.call("font", "actual", BODY, "-family"), -size, "bold"
            # The first badge keeps clear of the handle in its corner.
            inset = px(_HANDLE_RADIUS) if spot is self._photo.spots[0] else side / 20
            place, words = (x + inset, y + side / 20), f" {spot.text} "
            text = self.create_text(place, text=words, font=font, fill="white", anchor="nw")
            plate = self.create_rectangle(self.bbox(text), fill=colour, outline="white")
            self.tag_lower(plate, text)

    def _cell_at(self, x: int, y: int) -> int | None:
        """A point is in a cell if it lies to the right of each side, going clockwise."""
        for cell, spot in enumerate(self._photo.spots):
            points = [self.place_of(corner) for corner in spot.corners]
            sides = zip(points, [*points[1:], points[0]], strict=True)
            if all((c - a) * (y - b) >= (d - b) * (x - a) for (a, b), (c, d) in sides):
                return cell
        return None

    def _grab(self, event: "tk.Event[tk.Canvas]") -> None:
        photo, self._start, self._by = self._photo, (event.x, event.y), (0, 0)
        for index, handle in enumerate(photo.handles):
            if math.dist(self._start, self.place_of(handle)) < 2 * px(_HANDLE_RADIUS):
                self._corner = index
        self._cell = self._cell_at(*self._start) if self._corner is None else None
        if self._cell is not None and photo.draggable:
            (left, top), _, (right, bottom), _ = photo.spots[self._cell].corners
            scale = self._scale
            piece = self._picture.crop((left * scale, top * scale, right * scale, bottom * scale))
            self._lifted = images.photo(self, piece)

    def _carry(self, event: "tk.Event[tk.Canvas]") -> None:
        by = event.x - self._start[0], event.y - self._start[1]
        if any(self._by) or math.hypot(*by) >= px(_DRAG_PIXELS):
            self._by = by
            self._draw()

    def _release(self, event: "tk.Event[tk.Canvas]") -> None:
        corner, held, cell = self._corner, self._cell, self._cell_at(event.x, event.y)
        self._corner = self._cell = None
        if corner is not None and any(self._by):
            place = zip(self._photo.handles[corner], self._by, strict=True)
            x, y = (round(start + by / self._scale) for start, by in place)
            self._input.run("move_corner", corner, x, y)
        elif held is not None and held == cell:
            self._input.tap("press", cell)
        elif held is not None and cell is not None and self._photo.draggable:
            self._input.run("drop", held, cell)
        self._draw()
