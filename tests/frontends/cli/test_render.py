from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from fifteen_core import Board, Puzzle, solve
from fifteen_frontends.common.art.animation import gif
from fifteen_frontends.common.art.colours import DARK, tile_colours
from fifteen_frontends.common.art.strips import Strip
from fifteen_frontends.common.art.tiles import TileArt, cell_for
from third_party import Site

BOARD = "1 2 3/4 5 6/0 7 8"
GOAL = Board.parse("1 2 3/4 5 6/7 8 0")


@pytest.fixture
def render(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: Site(tmp_path).fifteen("render", *arguments)


def frames(path):
    with Image.open(path) as animation:
        return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(animation)]


def shows(frame, image):
    """Whether the frame's top is this image, but for the GIF's few colours."""
    difference = ImageChops.difference(frame.crop((0, 0, *image.size)), image).convert("L")
    return difference.getextrema()[1] < 40 and ImageStat.Stat(difference).mean[0] < 4


def test_a_png_has_the_art_of_the_window(render):
    done = render("1 2/3 0/5 4", "--output", "b.PNG", "--theme", "dark", "--pixels", 300)
    assert done.returncode == 0, done.stderr
    puzzle = Puzzle(Board.parse("1 2/3 0/5 4"))
    expected = TileArt(puzzle.goal, cell_for(300, 300, 2, 3), DARK).board(puzzle.start)
    with Image.open("b.PNG") as written:
        assert (written.format, written.tobytes()) == ("PNG", expected.tobytes())


def test_a_gif_shows_every_board_of_the_solution_in_order(render):
    done = render(BOARD, "--output", "s.gif", "--solver", "bfs", "--pixels", 200, "--speed", 2)
    assert (done.returncode, done.stderr.splitlines()[0]) == (0, "Moves: 2, the shortest")
    art, film = TileArt(GOAL, cell_for(200, 200, 3, 3)), frames("s.gif")
    boards = [Board.parse(BOARD), Board.parse("1 2 3/4 5 6/7 0 8"), GOAL]
    places = [[at for at, (f, _) in enumerate(film) if shows(f, art.board(b))] for b in boards]
    assert places[0] == [0] and places[2][-1] == len(film) - 1
    assert 3 < places[1][0] < places[2][0] - 3
    assert sum(duration for _, duration in film[1:-1]) == 1000


@pytest.mark.parametrize("speed", [0.1, 3, 7, 12.5, 25])
def test_no_frame_is_so_short_that_browsers_slow_it_down(tmp_path, speed):
    start = Board.parse(BOARD)
    pieces = gif(TileArt(GOAL, 30), start, solve(Puzzle(start), "bfs").moves, speed)
    (tmp_path / "s.gif").write_bytes(b"".join(pieces))
    durations = [duration for _, duration in frames(tmp_path / "s.gif")[1:-1]]
    assert min(durations) >= 20
    assert sum(durations) == pytest.approx(2000 / speed, abs=10)


def test_a_solved_board_makes_a_still_gif(render):
    assert render(GOAL, "--output", "s.gif").returncode == 0
    with Image.open("s.gif") as written:
        assert written.n_frames == 1


def test_an_unsolvable_board_can_be_drawn_from_a_picture(render):
    Image.new("RGB", (9, 9), (200, 0, 0)).save("red.png")
    done = render("2 1/3 0", "-o", "b.png", "--picture", "red.png", "--no-numbers")
    assert done.returncode == 0, done.stderr
    with Image.open("b.png") as written:
        assert written.getpixel((60, 60)) == (200, 0, 0)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["2 1/3 0", "-o", "old.gif"], 1, "cannot reach the goal"),
        (["-o", "old.gif"], 2, "give a board"),
        ([BOARD, "-o", "b.jpg"], 2, "must end in .png, .svg or .gif"),
        ([BOARD, "-o", "nowhere/b.gif"], 2, "there is no folder nowhere"),
        ([BOARD, "-o", "old.gif", "--pixels", 3000], 2, "at most 2000 pixels"),
        ([BOARD, "-o", "old.gif", "--picture", "old.gif"], 2, "cannot use the picture"),
        ([Puzzle.random(40, seed=1).start, "-o", "old.gif"], 2, "at most 10,000 moves"),
        ([Puzzle.random(40, seed=1).start, "-o", "b.png", "--pixels", 64], 2, "at least 86"),
        ([BOARD, "-o", "old.gif", "--moves", "R"], 2, "no tile can go right"),
        ([BOARD, "-o", "b.svg", "--moves", "LR" * 251], 2, "at most 500 moves"),
        ([BOARD, "-o", "b.png", "--moves", "LR", "--pixels", 5000], 2, "a strip holds at most"),
        ([BOARD, "-o", "b.svg", "--picture", "old.gif"], 2, "--picture needs a .png"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(render, tmp_path, arguments, code, message):
    (tmp_path / "old.gif").write_text("precious")
    done = render(*arguments)
    assert done.returncode == code
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.gif": "precious"}


def test_the_picture_is_never_overwritten(render, tmp_path):
    Image.linear_gradient("L").save("cat.png")
    before = (tmp_path / "cat.png").read_bytes()
    done = render(BOARD, "--picture", "cat.png", "--output", tmp_path / "cat.png")
    assert (done.returncode, (tmp_path / "cat.png").read_bytes()) == (2, before)


def test_a_gif_plays_given_moves_and_ends_where_they_do(render):
    done = render(
        BOARD, "--moves", "u", "--notation", "blank-letters", "-o", "m.gif", "--pixels", 200
    )
    assert done.returncode == 0, done.stderr
    art = TileArt(GOAL, cell_for(200, 200, 3, 3))
    assert shows(frames("m.gif")[-1][0], art.board(Board.parse("1 2 3/0 5 6/4 7 8")))


@pytest.mark.parametrize(
    ("arguments", "texts"),
    [
        ([], "1 2 3 4 5 6 7 8"),
        (["--moves", "D"], "1 2 3 4 5 6 7 8 Start 1 2 3 5 6 4 7 8 1: 4 down"),
        (
            ["--moves", "solution", "--solver", "bfs"],
            "1 2 3 4 5 6 7 8 Start 1 2 3 4 5 6 7 8 1: 7 left 1 2 3 4 5 6 7 8 2: 8 left",
        ),
    ],
)
def test_an_svg_shows_the_board_or_a_strip(render, arguments, texts):
    assert render(BOARD, "-o", "b.svg", "--theme", "dark", *arguments).returncode == 0
    picture = ElementTree.parse("b.svg")
    assert " ".join(text.text for text in picture.findall("{*}text")) == texts
    colour = tile_colours(Board.parse("1 2 3/4 5 6/7 8 0"), DARK)[7]
    assert picture.find(f"{{*}}rect[@fill='{colour}']") is not None


def test_a_png_strip_has_each_board(render):
    assert render(BOARD, "--moves", "7 8", "-o", "s.png", "--pixels", 100).returncode == 0
    start, cell = Board.parse(BOARD), cell_for(100, 100, 3, 3)
    *_, last = Strip(start, solve(Puzzle(start), "bfs").moves, cell).frames()
    with Image.open("s.png") as written:
        assert shows(written.crop((*last.corner, *written.size)), TileArt(GOAL, cell).board(GOAL))
