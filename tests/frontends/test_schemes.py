"""Colour schemes, for any eyes."""

from itertools import combinations, pairwise

import pytest
from coloraide import Color

from fifteen_core import goal_boards
from fifteen_frontends.common.art.colours import PALETTES, distinct_colours, tile_colours
from fifteen_frontends.common.art.gallery import GALLERY, gallery_file
from fifteen_kit import load_picture

VISIONS = [None, "protan", "deutan", "tritan"]


def groups(scheme, side, goal="standard"):
    """The goal, with a letter for each colour."""
    board = goal_boards(goal, side, side)[0]
    colours, letters = tile_colours(board, PALETTES["light"], scheme), {}
    rows = (
        [letters.setdefault(colours[t], len(letters)) if t else None for t in r] for r in board.rows
    )
    return "/".join("".join("." if at is None else chr(97 + at) for at in row) for row in rows)


@pytest.mark.parametrize(
    ("scheme", "goal", "expected"),
    [
        ("rows", "standard", "aaaa/bbbb/cccc/ddd."),
        ("fringe", "standard", "aaaa/abbb/abcc/abc."),
        ("fringe", "blank-first", ".abc/aabc/bbbc/cccc"),
        ("split fringe", "standard", "aaaa/bccc/bdee/bdf."),
        ("grids", "standard", "aabb/aabb/ccdd/ccd."),
        ("plain", "standard", "aaaa/aaaa/aaaa/aaa."),
    ],
)
def test_which_tiles_share_a_colour(scheme, goal, expected):
    assert groups(scheme, 4, goal) == expected


def difference(first, second, vision):
    seen = [Color(c).filter(vision) if vision else Color(c) for c in (first, second)]
    return seen[0].delta_e(seen[1], method="2000")


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
@pytest.mark.parametrize("count", [2, 4, 5, 7, 10, 18, 198])
def test_no_colour_repeats_and_neighbours_differ_for_any_eyes(palette, count):
    colours = distinct_colours(count, palette)
    assert len(set(colours)) == count
    assert min(Color(colour).contrast(palette.ink) for colour in colours) >= 4.4
    pairs = list(combinations(colours, 2) if count <= 4 else pairwise(colours))
    assert min(difference(*pair, vision) for pair in pairs for vision in VISIONS) >= 8


@pytest.mark.parametrize("name", GALLERY)
def test_no_two_tiles_of_a_built_in_picture_are_alike(name):
    small = load_picture(gallery_file(name)).resize((24, 24))
    tiles = {
        small.crop((x, y, x + 4, y + 4)).tobytes() for x in range(0, 24, 4) for y in range(0, 24, 4)
    }
    assert len(tiles) == 36
