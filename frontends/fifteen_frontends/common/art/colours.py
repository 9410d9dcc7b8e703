"""The light and dark palettes, and the schemes that colour the tiles. Colours are `#rrggbb`."""

import math
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from fifteen_core import Board, Puzzle

# In degrees of OKLCH: blue, green, orange, plum. Further colours lie between these.
_HUES = (262, 165, 55, -28)
_CHROMA, _PALE_CHROMA, _PALE = 0.16, 0.11, 0.8
"""A pale colour at the full chroma would glare."""
_NAMED_HUES = {
    "red": 25,
    "orange": 55,
    "yellow": 100,
    "green": 145,
    "cyan": 200,
    "blue": 262,
    "purple": 310,
}


class Palette(NamedTuple):
    name: str
    window: str
    """The colour behind the board."""
    tray: str
    """The colour between the tiles."""
    gap: str
    rows: tuple[str, ...]
    """A few bright colours, for confetti and for a terminal that can show no others."""
    face_lightness: tuple[float, ...]
    """The OKLCH lightnesses that groups of tiles take in turn. If empty, `rows` is used."""
    ink: str
    """The numbers on the tiles."""
    text: str
    muted: str
    accent: str
    good: str
    bad: str

    @property
    def surface(self) -> str:
        """The colour of cards."""
        return blend(self.window, self.tray, 0.7)

    @property
    def notice(self) -> str:
        return blend(self.window, self.accent, 0.16)

    @property
    def faint(self) -> str:
        return blend(self.window, self.muted, 0.5)

    def colour(self, role: str) -> str:
        return str(getattr(self, role))

    def row(self, goal_row: int) -> str:
        return self.rows[goal_row % len(self.rows)]


LIGHT = Palette(
    name="light",
    window="#fafafa",
    tray="#e6e9f0",
    gap="#d5dae5",
    rows=("#356ae0", "#0a8478", "#c8590a", "#d13468", "#7a4fdc", "#47831a"),
    face_lightness=(0.55, 0.41),
    ink="#ffffff",
    text="#1c1c1c",
    muted="#646b7a",
    accent="#005fb8",
    good="#0b7a43",
    bad="#c42b1c",
)
DARK = Palette(
    name="dark",
    window="#1c1c1c",
    tray="#2b2e38",
    gap="#14161c",
    rows=("#7ea7ff", "#52d1bd", "#ffb45e", "#ff8fae", "#b9a0ff", "#a5d977"),
    face_lightness=(0.70, 0.86),
    ink="#171a23",
    text="#fafafa",
    muted="#a0a6b4",
    accent="#57c8ff",
    good="#6ccb8f",
    bad="#ff99a4",
)
PALETTES = {palette.name: palette for palette in (LIGHT, DARK)}


@lru_cache(maxsize=256)
def blend(colour: str, other: str, share: float) -> str:
    """The colour with this share of the other mixed in."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (mixed - own) * share) for own, mixed in channels).hex()


def as_puzzle(goal: Board | Puzzle) -> Puzzle:
    """Whatever draws tiles takes a goal board, or a puzzle for its labels and open cells too."""
    return goal if isinstance(goal, Puzzle) else Puzzle(goal, goal)


def longest_label(puzzle: Puzzle) -> int:
    return max(map(len, puzzle.labels or [str(len(puzzle.goal.tiles) - 1)]))


def colour_named(label: str) -> str | None:
    """The colour that a label such as `R`, `red` or a red emoji stands for."""
    words = unicodedata.name(label, "") if len(label) == 1 and not label.isascii() else label
    names = words.lower().split()
    return next((name for name in _NAMED_HUES if name in names or [name[0]] == names), None)


@lru_cache(maxsize=16)
def tile_colours(goal: Board | Puzzle, palette: Palette, scheme: str = "rows") -> dict[int, str]:
    """Each tile's colour. The scheme is rows, fringe, split fringe, grids or plain.

    Equal tiles share the colour of the first of them. Those that the goal leaves out are grey.
    """
    puzzle = as_puzzle(goal)
    board, labels = puzzle.goal, puzzle.labels[1:]
    has_few_kinds = 2 * len(set(labels)) <= len(labels) > 0
    keys: dict[str, tuple[int, ...]] = {}
    for cell, tile in enumerate(board.tiles):
        if tile and cell not in puzzle.open_cells:
            group = (cell,) if has_few_kinds else _group(scheme, *divmod(cell, board.width), board)
            keys.setdefault(puzzle.label(tile), group)
    used = sorted(set(keys.values()))
    of_key = dict(zip(used, distinct_colours(len(used), palette), strict=True))
    colours = {label: of_key[key] for label, key in keys.items()} | _named(set(labels), palette)
    grey = _oklch(palette.face_lightness[0], 0, 0) if palette.face_lightness else palette.muted
    return {t: colours.get(puzzle.label(t), grey) if t else palette.gap for t in board.tiles}


def _named(labels: set[str], palette: Palette) -> dict[str, str]:
    """The colours that the labels name, if they all do."""
    hues = {label: _NAMED_HUES.get(colour_named(label) or "") for label in labels}
    if not (palette.face_lightness and all(hues.values())):
        return {}
    lightness = sum(palette.face_lightness) / len(palette.face_lightness)
    return {label: _oklch(lightness, hue or 0, _CHROMA) for label, hue in hues.items()}


def _group(scheme: str, row: int, column: int, goal: Board) -> tuple[int, ...]:
    if scheme == "rows":
        return (row,)
    # The other schemes follow the order of solving, which ends at the blank's home.
    row = goal.height - 1 - row if 2 * goal.blank[0] < goal.height - 1 else row
    column = goal.width - 1 - column if 2 * goal.blank[1] < goal.width - 1 else column
    if scheme == "fringe":
        return (min(row, column),)
    if scheme == "split fringe":
        return min(row, column), row > column
    if scheme == "grids":
        return _grid_part(row, goal.height), _grid_part(column, goal.width)
    return ()


def _grid_part(place: int, side: int) -> int:
    """A side is halved, and halved again until the parts are at most 5 cells long."""
    parts = 2
    while side > 5 * parts:
        parts *= 2
    return place * parts // side


def distinct_colours(count: int, palette: Palette) -> list[str]:
    """Colours along the hues, light and dark in turn, so the colour-blind can tell them apart."""
    if not palette.face_lightness:
        return [palette.row(number) for number in range(count)]
    colours: list[str] = []
    for number in range(count):
        step, share = divmod(number * min(1, (len(_HUES) - 1) / max(1, count - 1)), 1)
        hue, following = _HUES[int(step)], _HUES[min(int(step) + 1, len(_HUES) - 1)]
        lightness = palette.face_lightness[number % 2]
        chroma = _PALE_CHROMA if lightness > _PALE else _CHROMA
        while (colour := _oklch(lightness, hue + (following - hue) * share, chroma)) in colours:
            lightness -= 0.002
        colours.append(colour)
    return colours


def _oklch(lightness: float, hue: float, chroma: float) -> str:
    """By Björn Ottosson's matrices for Oklab. The chroma is lowered until sRGB holds the colour."""
    a, b = chroma * math.cos(math.radians(hue)), chroma * math.sin(math.radians(hue))
    long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
    medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
    short = (lightness - 0.0894841775 * a - 1.2914855480 * b) ** 3
    linear = (
        4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
        -1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
        -0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short,
    )
    if not all(0 <= level <= 1 for level in linear):
        return _oklch(lightness, hue, chroma - 0.005)
    encoded = (12.92 * v if v < 0.0031308 else 1.055 * v ** (1 / 2.4) - 0.055 for v in linear)
    return "#" + bytes(round(255 * level) for level in encoded).hex()
