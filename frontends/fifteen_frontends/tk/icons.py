"""The page's line icons, as masks. No font has them on every system."""

import re
from importlib.resources import files

from PIL import Image, ImageDraw
from svg.path import Linear, Move, parse_path

from fifteen_frontends.common.art.shapes import OVERSAMPLE

_SOURCE = files("fifteen_frontends").joinpath("web/page/icons.js").read_text("utf-8")
PATHS: dict[str, str] = dict(re.findall(r'(\w+):\s+"(M[^"]+)"', _SOURCE))
_GRID, _STEPS_IN_ARC = 24, 24


def icon_mask(name: str, size: int, weight: float = 2.0) -> Image.Image:
    scale = size * OVERSAMPLE / _GRID
    mask = Image.new("L", (size * OVERSAMPLE,) * 2)
    pen, reach = ImageDraw.Draw(mask), weight * scale / 2
    for stroke in (each for each in parse_path(PATHS[name]) if not isinstance(each, Move)):
        steps = 1 if isinstance(stroke, Linear) else _STEPS_IN_ARC
        places = (stroke.point(step / steps) * scale for step in range(steps + 1))
        pen.line(points := [(place.real, place.imag) for place in places], 255, round(2 * reach))
        for x, y in points:
            pen.ellipse((x - reach, y - reach, x + reach - 1, y + reach - 1), 255)
    return mask.reduce(OVERSAMPLE)
