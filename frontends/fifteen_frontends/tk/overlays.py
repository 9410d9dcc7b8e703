"""What is drawn over the tiles."""

from functools import lru_cache

from PIL import Image

from fifteen_core import Direction
from fifteen_frontends.common.art.colours import Palette
from fifteen_frontends.common.art.shapes import lettering, rounded, stamp
from fifteen_frontends.tk.icons import icon_mask


@lru_cache(maxsize=8)
def marker(cell: int, arrow: str, palette: Palette) -> Image.Image:
    """A ring for a cell, in the middle of a larger image, with an arrow on the side it names."""
    reach, thickness = max(10, round(cell * 0.15)), max(2, round(cell * 0.035))
    side, middle = cell + 2 * reach, cell / 2 + reach
    shape = Image.new("L", (side, side))
    shape.paste(rounded((cell + 2, cell + 2), cell * 0.17), (reach - 1, reach - 1))
    hole = cell + 2 - 2 * thickness
    shape.paste(0, (reach - 1 + thickness,) * 2, rounded((hole, hole), cell * 0.17 - thickness))
    image = Image.new("RGBA", shape.size, palette.text)
    if arrow:
        down, right = Direction(arrow).step
        x, y = middle + right * cell / 2, middle + down * cell / 2
        stamp(shape, rounded((2 * reach, 2 * reach), reach), "white", x, y)
        stamp(image, icon_mask(arrow, round(reach * 1.5), 3), palette.window, x, y)
    image.putalpha(shape)
    return image


@lru_cache(maxsize=16)
def target(cell: int, label: str, palette: Palette) -> Image.Image:
    """Corner marks for the cell that a tile is bound for, with that tile's label on a badge."""
    image = marker(cell, "", palette).copy()
    shape, side = image.getchannel("A"), image.width
    near, far = (round((side + way * cell * 0.45) / 2) for way in (-1, 1))
    shape.paste(0, (near, 0, far, side))
    shape.paste(0, (0, near, side, far))
    size = max(10, cell // 7)
    digits, x, y = lettering(label, size), side / 2, (side - cell) / 2 + size * 0.4
    stamp(shape, rounded((digits.width + size, size * 3 // 2), size), "white", x, y)
    stamp(image, digits, palette.window, x, y)
    image.putalpha(shape)
    return image


def cover(size: tuple[int, int], word: str, palette: Palette) -> Image.Image:
    """What stands in for the tiles while the clock is stopped."""
    image = Image.new("RGB", size, palette.tray)
    unit, x, y = max(8, min(size) // 14), size[0] / 2, size[1] / 2
    stamp(image, rounded((3 * unit, 3 * unit), 1.5 * unit), palette.accent, x, y - unit)
    stamp(image, icon_mask("play", unit * 3 // 2, 2.6), palette.window, x + unit / 16, y - unit)
    stamp(image, lettering(word, unit), palette.text, x, y + 1.6 * unit)
    return image
