import subprocess
import sys
from io import BytesIO
from itertools import combinations
from warnings import warn

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageColor

from fifteen_core import Board, Puzzle, UnsupportedError, goal_boards
from fifteen_frontends.common.art.colours import DARK, LIGHT, distinct_colours
from fifteen_frontends.common.art.tiles import TileArt, border_for, cell_for
from fifteen_frontends.graphics.win_image import win_image
from fifteen_kit import MAX_PICTURE_MEGABYTES, PICTURE_FORMATS, load_picture

GOAL = goal_boards("standard", 4, 4)[0]
RED, BLUE = (255, 0, 0), (0, 0, 255)
both_palettes = pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])


def contrast(*colours):
    """The ratio that WCAG 2 defines."""

    def luminance(colour):
        shares = [level / 255 for level in ImageColor.getrgb(colour)]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def halves(size=(80, 40)):
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    return picture


def test_the_palettes_load_without_pillow():
    code = "import sys, fifteen_frontends.common.art; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@both_palettes
def test_numbers_texts_and_the_gap_stand_out(palette):
    for face in palette.rows:
        assert contrast(face, palette.ink) > 4
        assert contrast(face, palette.gap) > 3
    for colour in (palette.text, palette.muted, palette.accent, palette.good, palette.bad):
        assert contrast(colour, palette.window) > 4.5


@both_palettes
def test_a_tile_has_the_colour_of_its_goal_row(palette):
    goal = goal_boards("snail", 4, 4)[0]
    art, rows = TileArt(goal, 100, palette), distinct_colours(4, palette)
    for tile in range(1, 16):
        red, green, blue = art.tile(tile).getpixel((50, 88))
        nearest = min(
            rows,
            key=lambda face: sum(
                abs(a - b) for a, b in zip(ImageColor.getrgb(face), (red, green, blue), strict=True)
            ),
        )
        assert nearest == rows[goal.locate(tile)[0]]


def test_no_two_tiles_look_alike_even_from_a_plain_picture():
    sky = Image.new("RGB", (64, 64), LIGHT.gap)
    for picture in (None, sky):
        art = TileArt(GOAL, 60, picture=picture)
        for one, other in combinations(range(16), 2):
            assert ImageChops.difference(art.tile(one), art.tile(other)).getbbox()
    bare = TileArt(GOAL, 60, picture=sky, numbers=False)
    assert bare.tile(1) == bare.tile(2) != bare.tile(0)


def test_the_goal_shows_the_picture():
    art = TileArt(Board([3, 2, 1, 0]), 50, picture=halves((80, 80)), numbers=False)
    assert [art.tile(tile).getpixel((25, 25)) for tile in (3, 2, 1)] == [RED, BLUE, RED]


@given(st.integers(2, 12), st.integers(2, 12), st.integers(40, 300), st.integers(40, 300))
def test_any_board_fits_the_room_that_it_is_given(columns, rows, width, height):
    puzzle, cell = Puzzle.random(columns, rows, seed=1), cell_for(width, height, columns, rows)
    image = TileArt(puzzle.goal, cell).board(puzzle.start)
    assert image.size == tuple(count * cell + 2 * border_for(cell) for count in (columns, rows))
    assert image.width <= width and image.height <= height


def test_a_tile_that_has_arrived_looks_like_one_at_rest():
    art, before = TileArt(GOAL, 60), Board.parse("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15")
    arrived, halfway = (art.board(before, {15: (3, column)}) for column in (2, 2.5))
    darkest = ImageChops.difference(arrived, art.board(GOAL)).convert("L").getextrema()[1]
    assert darkest < 50 < ImageChops.difference(halfway, arrived).convert("L").getextrema()[1]


def test_the_win_image_has_the_size_asked_for():
    assert win_image(840).size == (840, 840)


def test_exif_rotation_is_honoured(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    halves().save(tmp_path / "phone.jpg", exif=exif)
    picture = load_picture(tmp_path / "phone.jpg")
    assert picture.size == (40, 80)
    assert picture.getpixel((20, 10))[0] > 200 > picture.getpixel((20, 70))[0]


@pytest.mark.parametrize(
    ("name", "mode", "colour", "expected"),
    [
        ("clear.png", "RGBA", (9, 9, 9, 0), (255, 255, 255)),
        ("deep.png", "I;16", 0x8000, (128, 128, 128)),
        ("bits.bmp", "1", 1, (255, 255, 255)),
        ("print.tiff", "CMYK", (0, 255, 255, 0), RED),
        ("indexed.gif", "RGB", BLUE, BLUE),
    ],
)
def test_every_kind_of_pixel_becomes_rgb(tmp_path, name, mode, colour, expected):
    Image.new(mode, (8, 8), colour).save(tmp_path / name)
    assert load_picture(tmp_path / name).getpixel((4, 4)) == expected


@pytest.mark.parametrize("side", [8400, 14_000])
def test_a_huge_picture_is_refused_before_it_is_decoded(tmp_path, side):
    content = BytesIO()
    Image.new("1", (side, side)).save(content, "BMP")
    (tmp_path / "huge.bmp").write_bytes(content.getvalue()[:200])
    with pytest.raises(UnsupportedError, match=r"more than \d+ megapixels"):
        load_picture(tmp_path / "huge.bmp")


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.png", "1", {}),
        ("a.gif", "1", {}),
        ("a.tiff", "1", {}),
        ("progressive.jpg", "L", {"progressive": True}),
        ("print.jpg", "CMYK", {}),
    ],
)
def test_what_is_decoded_whole_has_a_lower_limit(tmp_path, name, mode, options):
    Image.new(mode, (5001, 5000)).save(tmp_path / name, **options)
    with pytest.raises(UnsupportedError, match="more than 25 megapixels"):
        load_picture(tmp_path / name)


def test_a_tiny_file_that_declares_a_huge_picture_is_refused(tmp_path):
    Image.new("RGB", (8, 8)).save(content := BytesIO(), "WEBP", lossless=True)
    webp = bytearray(content.getvalue())
    webp[21:25] = (8299 | 8299 << 14).to_bytes(4, "little")
    (tmp_path / "tiny.webp").write_bytes(webp)
    with pytest.raises(UnsupportedError, match="more than 17 megapixels, the most for a WEBP"):
        load_picture(tmp_path / "tiny.webp")
    # Pillow writes no tile sizes, so two private tags are renumbered as those.
    Image.new("RGB", (8, 8)).save(content := BytesIO(), "TIFF", tiffinfo={65000: 9999, 65001: 9999})
    tiff = content.getvalue().replace(b"\xe8\xfd", b"\x42\x01").replace(b"\xe9\xfd", b"\x43\x01")
    (tmp_path / "tiled.tiff").write_bytes(tiff)
    with pytest.raises(UnsupportedError, match="more than 25 megapixels"):
        load_picture(tmp_path / "tiled.tiff")


def test_reading_a_picture_silences_no_other_warning(tmp_path, monkeypatch):
    halves().save(tmp_path / "a.png")
    monkeypatch.setattr(
        "PIL.ImageOps.exif_transpose", lambda *_, **__: warn("not saved", stacklevel=1)
    )
    with pytest.warns(UserWarning, match="not saved"):
        load_picture(tmp_path / "a.png")


def test_what_is_no_picture_is_refused_with_the_reason(tmp_path):
    (tmp_path / "notes.png").write_text("hello")
    with (tmp_path / "heavy.png").open("wb") as file:
        file.truncate(MAX_PICTURE_MEGABYTES * 1_000_000 + 1)
    for name, reason in {
        "notes.png": "not one of JPEG",
        "heavy.png": "larger than 64 MB",
        "absent.png": "No such file",
        "": "not a file",
    }.items():
        with pytest.raises(UnsupportedError, match=f"{name}.*{reason}"):
            load_picture(tmp_path / name)


@given(st.sampled_from(PICTURE_FORMATS), st.data())
def test_a_damaged_picture_is_read_or_refused(tmp_path, kind, data):
    content = BytesIO()
    halves().save(content, kind)
    damaged = bytearray(content.getvalue())
    damaged[data.draw(st.integers(0, 60))] = data.draw(st.integers(0, 255))
    (tmp_path / "picture").write_bytes(damaged[: data.draw(st.integers(0, 2 * len(damaged)))])
    try:
        assert load_picture(tmp_path / "picture").mode == "RGB"
    except UnsupportedError as error:
        assert str(error).startswith("cannot use the picture")


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_the_gap_stands_out_from_a_picture_of_its_own_colour(palette):
    art = TileArt(Board([1, 2, 3, 0]), 90, palette, Image.new("RGB", (9, 9), palette.gap), False)
    difference = ImageChops.difference(art.tile(0), art.tile(1)).convert("L")
    assert sum(difference.histogram()[100:]) > 90 * 90 // 10


def test_a_phone_s_photo_is_taken_and_a_very_long_strip_is_not(tmp_path):
    Image.new("L", (9248, 6936)).save(tmp_path / "photo.jpg")
    assert load_picture(tmp_path / "photo.jpg").width <= 2048
    for name in ("photo.webp", "photo.png"):
        Image.new("L", (4032, 3024)).save(tmp_path / name, method=0)
        assert load_picture(tmp_path / name).size == (2048, 1536)
    Image.new("1", (1, 70_000)).save(tmp_path / "strip.png")
    with pytest.raises(UnsupportedError, match="side of more than 65,535"):
        load_picture(tmp_path / "strip.png")


@pytest.mark.parametrize("mode", ["L", "RGBA", "RGB"])
@pytest.mark.parametrize(
    ("orientation", "turn"),
    [(5, "TRANSPOSE"), (6, "ROTATE_270"), (7, "TRANSVERSE"), (8, "ROTATE_90")],
)
def test_an_uncompressed_tiff_is_turned_upright(tmp_path, mode, orientation, turn):
    stored = Image.frombytes("L", (6, 4), bytes(range(0, 240, 10))).convert(mode)
    stored.save(tmp_path / "scan.tiff", tiffinfo={274: orientation})
    upright = stored.transpose(Image.Transpose[turn]).convert("RGB")
    assert load_picture(tmp_path / "scan.tiff").tobytes() == upright.tobytes()
