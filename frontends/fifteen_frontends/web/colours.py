"""The shared palettes and colour schemes, as CSS colours that follow the theme."""

from functools import lru_cache

from fifteen_core import Puzzle
from fifteen_frontends.common.art.colours import DARK, LIGHT, tile_colours

_ROLES = "window", "tray", "gap", "ink", "text", "muted", "accent", "good", "bad"


def stylesheet() -> str:
    pairs = {role: (getattr(LIGHT, role), getattr(DARK, role)) for role in _ROLES}
    pairs |= {f"bright-{n}": pair for n, pair in enumerate(zip(LIGHT.rows, DARK.rows, strict=True))}
    lines = (f"  --{name}: {_either(*pair)};\n" for name, pair in pairs.items())
    return f":root {{\n{''.join(lines)}}}\n"


@lru_cache(maxsize=16)
def painted_goal(puzzle: Puzzle, scheme: str) -> dict[str, object]:
    """The goal with its colours. `faces` gives each tile's place among `colours`."""
    goal = puzzle.goal
    light, dark = (tile_colours(puzzle, palette, scheme) for palette in (LIGHT, DARK))
    places: dict[str, int] = {}
    colours = (_either(light[tile], dark[tile]) for tile in range(len(goal.tiles)))
    faces = [places.setdefault(colour, len(places)) for colour in colours]
    return {
        "width": goal.width,
        "tiles": goal.tiles,
        "faces": faces,
        "colours": list(places),
        "names": puzzle.labels,
        "open": sorted(puzzle.open_cells),
        "text": "" if puzzle.is_plain else puzzle.goal_text,
    }


def _either(light: str, dark: str) -> str:
    return f"light-dark({light}, {dark})"
