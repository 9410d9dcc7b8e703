"""A chart, whose lines Pillow draws because Tk's are jagged."""

import tkinter as tk
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from PIL import Image, ImageDraw

from fifteen_frontends.app.parts import Chart, Point
from fifteen_frontends.common.art.colours import Palette, blend
from fifteen_frontends.tk import images
from fifteen_frontends.tk.controls import Input
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.theme import CAPTION

_SCALE = 3
"""Lines are drawn this much larger and then reduced, which smooths them."""
_TOP, _RIGHT, _BOTTOM = 26, 8, 21
_LEAST_HEIGHT, _DASHES = 90, 10


class ChartView(tk.Canvas):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, width=1, height=px(_LEAST_HEIGHT), highlightthickness=0)
        self._painted: object = None
        self.bind("<Configure>", lambda _: self.show(self._input, self.part, self._palette))
        self.bind("<Button-1>", self._click)
        self.bind("<B1-Motion>", self._click)

    def show(self, input: Input, chart: Chart, palette: Palette) -> None:
        """The cursor moves with every step of a replay, so it is not a part of the image."""
        self._input, self.part, self._palette = input, chart, palette
        size = width, height = self.winfo_width(), self.winfo_height()
        left, floor = px(8 + 8 * len(chart.labels[0])), height - px(_BOTTOM)
        self._origin = left, floor
        last, highest = (extent or 1 for extent in chart.extent)
        self._unit = max(1, width - left - px(_RIGHT)) / last, (floor - px(_TOP)) / highest
        subject = replace(chart, series={**chart.series, "cursor": ()}), size, palette
        if subject != self._painted:
            self._painted, self._photo = subject, images.photo(self, self._plot(size))
            self.configure(cursor="hand2" if chart.action else "")
        self.delete("all")
        self.create_image(0, 0, image=self._photo, anchor="nw")
        for x, y, text, anchor in (
            (0, px(8), chart.title, "w"),
            (width, px(8), chart.legend, "e"),
            (left - px(7), px(_TOP), chart.labels[0], "e"),
            (left - px(7), floor, "0", "e"),
            (left, floor + px(11), chart.labels[1], "w"),
            (width, floor + px(11), chart.labels[2], "e"),
        ):
            item = self.create_text(x, y, text=text, font=CAPTION)
            self.itemconfigure(item, anchor=anchor, fill=palette.muted)
        if cursor := chart.series.get("cursor"):
            self.create_line(self._pixels(cursor, 1), fill=palette.text)

    def _pixels(self, points: Sequence[Point], scale: int = _SCALE) -> list[Point]:
        (left, floor), (across, up) = self._origin, self._unit
        return [((left + across * x) * scale, (floor - up * y) * scale) for x, y in points]

    def _plot(self, size: tuple[int, int]) -> Image.Image:
        palette, (last, highest) = self._palette, self.part.extent
        image = Image.new("RGB", (size[0] * _SCALE, size[1] * _SCALE), palette.surface)
        pen = ImageDraw.Draw(image)
        for level in (0, highest):
            pen.line(self._pixels([(0, level), (last or 1, level)]), palette.faint, px(2))
        for kind, series in self.part.series.items():
            points = self._pixels(series)
            if kind == "area" and len(points) > 2:
                pen.polygon(points, blend(palette.surface, palette.accent, 0.16))
            elif kind == "line" and len(points) > 1:
                pen.line(points, palette.accent, px(2 * _SCALE), joint="curve")
            elif kind == "dashed":
                for dash in _dashes(points):
                    pen.line(dash, palette.muted, px(_SCALE + 1))
            elif kind in ("dots", "faults"):
                reach = px(_SCALE * (3 if len(points) < 25 else 1.5))
                colour = palette.muted if kind == "dots" else palette.bad
                for x, y in points:
                    pen.ellipse((x - reach, y - reach, x + reach, y + reach), colour)
        return image.reduce(_SCALE)

    def _click(self, event: "tk.Event[tk.Canvas]") -> None:
        if self.part.action:
            self._input.run(self.part.action, round((event.x - self._origin[0]) / self._unit[0]))


def _dashes(points: Sequence[Point]) -> list[list[Point]]:
    shares = [step / (2 * _DASHES - 1) for step in range(2 * _DASHES)]
    return [
        [(x + (to_x - x) * share, y + (to_y - y) * share) for share in shares[at : at + 2]]
        for (x, y), (to_x, to_y) in pairwise(points)
        for at in range(0, len(shares), 2)
    ]
