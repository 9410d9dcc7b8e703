"""The picture that covers the board after a win."""

from random import Random

from PIL import Image

from fifteen_core import Board
from fifteen_frontends.common.art.colours import LIGHT
from fifteen_frontends.common.art.shapes import OVERSAMPLE, lettering, rounded, stamp
from fifteen_frontends.common.art.tiles import TileArt


def win_image(side: int) -> Image.Image:
    """A square that says "You Won" in tiles, amid confetti."""
    image = Image.new("RGB", (side, side), LIGHT.tray)
    _scatter_confetti(image)
    cell = side // 5
    art = TileArt(Board([1, 2, 3, 0]), cell)
    for line, word in enumerate(("YOU", "WON")):
        for at, letter in enumerate(word):
            corner = (side - 3 * cell) // 2 + at * cell, side // 2 + (line - 1) * cell - side // 30
            image.paste(art.labelled(letter, LIGHT.row(3 * line + at)), corner)
    stamp(image, lettering("Click to close", side // 28), LIGHT.muted, side / 2, side * 0.725)
    return image


def _scatter_confetti(image: Image.Image) -> None:
    side, chance = image.width, Random(15).random
    for piece in range(230):
        x, y = chance(), chance()
        length, angle = side * (0.012 + 0.022 * chance()), 180 * chance()
        if abs(x - 0.5) < 0.34 and abs(y - 0.5) < 0.28:
            continue
        size = max(2, round(length * OVERSAMPLE)), max(2, round(side * 0.012 * OVERSAMPLE))
        strip = rounded(size, size[1] / 2).rotate(angle, Image.Resampling.BICUBIC, expand=True)
        stamp(image, strip.reduce(OVERSAMPLE), LIGHT.row(piece), x * side, y * side)
