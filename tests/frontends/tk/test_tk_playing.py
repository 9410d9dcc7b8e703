"""Games in the real window, with real clicks and keys."""

from functools import partial

import pytest
from PIL import Image, ImageChops

import windows
from fifteen_core import Board, Puzzle
from fifteen_frontends.common.art.colours import DARK, LIGHT
from fifteen_frontends.common.art.tiles import TileArt
from tk_driver import TkGame
from waiting import wait_for
from windows import xdotool

THREE_AWAY = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"
ARROWS = {"n": "Up", "s": "Down", "e": "Right", "w": "Left"}


def shows(window, board, palette=LIGHT, picture=None, numbers=True):
    """Wait until the screen holds this board, pixel for pixel."""
    goal = Puzzle(board).goal
    windows.park_pointer()

    def matches():
        cell, (x, y) = window.ask("board.art.cell, place(board, *board.corner_of(0))")
        art = TileArt(goal, cell, palette, picture, numbers)
        expected = art.region(board.tiles, range(board.height), range(board.width))
        seen = window.screenshot().crop((x, y, x + expected.width, y + expected.height))
        return not ImageChops.difference(seen, expected).getbbox()

    wait_for(matches, f"{board} on the screen")


def test_a_game_from_start_to_win_and_its_review():
    with TkGame(THREE_AWAY) as window:
        assert "Fifteen" in window.title()
        window.click_cell(0, 3)
        window.click_cell(2, 0)
        shows(window, Board.parse("1 2 3 4/5 6 7 8/0 10 11 12/9 13 14 15"))
        window.keys("w")
        window.until("game.cursor == 2")
        window.click_cell(3, 3)
        window.sees("Last two rows")
        window.press("Perfect play")
        window.sees("60%")
        assert {"5", "3", "60%", "9 down", "?"} <= set(window.ask("texts()"))
        elapsed = window.ask("game.elapsed")

        window.click_row("Mistakes", 0)
        window.press("Show the answer")
        window.until("marks() == {'hint': [13, 'w']}")
        window.sees("13 left")
        window.until("not app.state.just_won")
        window.keys("Right")
        window.click_cell(0, 0)
        window.until("session.playback.position == 1")
        assert window.ask("game.won, len(game.moves), game.elapsed") == [True, 5, elapsed]

        window.press("Try that moment again")
        window.until("app.state.retry")
        window.click_cell(3, 1)
        window.sees("Yes, 13 left")

        window.press("Records")
        window.sees("Finished")
        window.sees("60%")
        assert window.ask("part('Games').part.texts()[1]")[3:] == [
            "5",
            "3",
            "60%",
            "practice",
        ]
        window.keys("Escape", "ctrl+r", "Left")
        window.until("not game.won and game.cursor == 1")
        window.keys("Left", "Left", "Left")
        window.sees("Solved in")
        assert window.ask("app.state.board == game.puzzle.goal")
        window.press("Next game")
        window.until("window.view.screen == 'play' and not game.history")


def test_fast_keys_are_all_taken_and_the_tiles_catch_up():
    with TkGame("1 2 3 4 5/6 7 8 9 10/0 11 12 13 14") as window:
        board = Board.parse(window.ask("game.board"))
        window.keys(*["Down", "a", "W", "Right"] * 25)
        for way in "swne" * 25:
            board = board.apply(next(m for m in board.legal_moves() if m.direction == way))
        window.until("game.cursor == 100")
        shows(window, board)
        window.until("'100' in texts() and '50 earlier' not in texts()")
        xdotool("mousemove", "--window", window.id, *window.ask("place(part('Moves'))"))
        xdotool("click", "--repeat", 60, "--delay", 1, 4)
        window.sees("50 earlier")
        window.resize(1300, 900)
        window.until("board.art.cell > 150")
        shows(window, board)


def test_each_control_of_play_sends_its_command_and_shows_the_result():
    with TkGame(THREE_AWAY) as window:
        assert "Undo" not in window.ask("controls()")
        window.keys("Down", "Down", "Left")
        window.press("Undo")
        window.keys("ctrl+z")
        window.until("game.cursor == 1")
        window.until("any(text.startswith('0:') and text != '0:00.0' for text in texts())")
        window.press("Redo")
        window.until("game.cursor == 2")
        window.click_row("Moves", 3)
        window.until("game.cursor == 3")
        board = Board.parse(window.ask("game.board"))

        window.press("Pause")
        window.until("board.scene.cover")
        window.keys("i")
        window.is_on("picture")
        assert window.ask("board.scene.cover")
        window.keys("e")
        window.sees("Already solved")
        window.keys("Escape", "g")
        window.until("app.state.goal_shown")
        shows(window, Puzzle(board).goal)
        window.click_cell(1, 2)
        shows(window, board)

        window.press("Live distance")
        window.sees("6 moves from the goal")
        window.sees("leads away")
        window.press("Hint")
        window.until("marks().get('hint', 'no')[1] == 'e'")
        window.press("Restart")
        shows(window, Board.parse(THREE_AWAY))
        window.press("Undo")
        shows(window, board)


def test_the_second_half_of_a_double_click_does_not_land_on_the_next_screen():
    with TkGame() as window:
        window.press("Learn")
        x, y = window.until("controls().get('Start lesson')")
        window.ask("setattr(game, 'clock', lambda: 0)")
        window.click(x, y)
        assert window.until("controls().get('Play alone')")[1] == y
        window.click(x, y)
        window.keys("h")
        window.sees("Lesson 1 of 10")
        window.until("'How?' in controls()")


def test_the_keyboard_reaches_buttons_and_keeps_its_place():
    focus = "getattr(getattr(root.focus_get(), 'part', None), 'label', '')"
    with TkGame(THREE_AWAY) as window:
        window.press("Teach me")
        window.until("'Why?' in controls()")
        while window.ask(focus) != "Why?":
            before = window.ask("str(root.focus_get())")
            window.keys("Tab")
            window.until(f"str(root.focus_get()) != {before!r}")
        window.keys("Return")
        window.until(f"{focus} == 'How?'")
        window.keys("space")
        window.until(f"{focus} == 'Which move?'")
        window.keys("j")
        window.until("window.view.screen == 'learn' and root.focus_get() is root")


def test_a_panel_that_is_too_high_scrolls_and_keeps_its_footer_in_sight():
    with TkGame(THREE_AWAY) as window:
        window.resize(*window.ask("root.minsize()"))
        window.keys("Left", "n", "d", "d")
        window.until("'Moves from the goal' in texts() and clipped()")
        assert "Start" not in window.ask("clipped()")
        xdotool("mousemove", "--window", window.id, 5, 300, "click", "--repeat", 5, 5)
        window.until("not clipped()")


def test_tools_that_do_not_fit_lose_their_labels():
    with TkGame() as window:
        window.sees("Settings")
        window.ask("root.minsize(700, 600)")
        window.resize(700, 700)
        window.until("'Settings' not in texts() and 'Learn' in texts()")
        assert window.until("controls().get('Keys')")[0] < 700


def test_a_killed_game_is_offered_again_in_the_same_theme():
    with TkGame(THREE_AWAY) as window:
        window.keys("t", "Down", "Left")
        window.until("game.cursor == 2")
        board = Board.parse(window.ask("game.board"))
    with TkGame() as window:
        window.sees("4x4 game unfinished, after 2 moves")
        window.press("Resume")
        window.until("game.cursor == 2")
        shows(window, board, DARK)


def test_the_file_dialog_is_readable_after_a_change_of_theme(tmp_path, monkeypatch):
    for name in ("a.png", "b.png", ".hidden.png"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    files = ".__tk_filedialog.contents.icons.cHull.canvas"

    def tcl(script):
        return window.ask(f"root.tk.eval({script!r})")

    with TkGame() as window:
        window.keys("i")
        for palette in (LIGHT, DARK):
            window.open_file_dialog("Choose...")
            names = wait_for(lambda: tcl(f"{files} find withtag text").split(), "the files")
            assert [tcl(f"{files} itemcget {name} -fill") for name in names] == [palette.text] * 2
            assert tcl(f"{files} cget -background") == window.ask("window.theme.palette.surface")
            for name in names:
                x, y, *_ = (int(edge) + 5 for edge in tcl(f"{files} bbox {name}").split())
                canvas = int(tcl(f"winfo id {files}"), 16)
                xdotool("mousemove", "--window", canvas, x, y, "click", 1)
            wait_for(lambda: tcl(".__tk_filedialog.contents.f2.ent get") == "b.png", "the choice")
            assert tcl(f"{files} itemcget {names[0]} -fill") == palette.text
            window.keys("Escape")
            window.until("not root.tk.call('grab', 'current')")
            window.press("Theme")
            window.until(f"window.theme.palette.name != {palette.name!r}")


def test_a_picture_from_the_command_line_and_from_the_dialog(tmp_path):
    first, second = Image.effect_mandelbrot((90, 60), (-2, -1, 1, 1), 9), Image.linear_gradient("L")
    first.save(tmp_path / "first.png")
    second.save(tmp_path / "second.png")
    (tmp_path / "broken.png").write_text("not a picture")
    board = Board.parse(THREE_AWAY)

    def choose(name):
        window.choose_file("Choose...", tmp_path / name)

    with TkGame(THREE_AWAY, "--picture", tmp_path / "first.png") as window:
        shows(window, board, picture=first.convert("RGB"))
        window.press("Picture")
        window.press("Numbers on top")
        shows(window, board, picture=first.convert("RGB"), numbers=False)
        choose("broken.png")
        window.sees("Cannot use the picture")
        choose("second.png")
        shows(window, board, picture=second.convert("RGB"), numbers=False)
        window.keys("Escape", "Down")
        window.until("game.cursor")
        board = Board.parse(window.ask("game.board"))
    with TkGame("--resume") as window:
        shows(window, board, picture=second.convert("RGB"))
        window.press("Picture")
        window.press("Remove")
        shows(window, board)


@pytest.mark.slow
def test_the_largest_board_takes_keys_and_zooms_round_the_gap():
    with TkGame("--size", "100", "--seed", "1") as window:
        row, column = window.ask("game.board.blank")
        assert window.ask("board.art.numbered")
        key, step = ("Left", 1) if column < 50 else ("Right", -1)
        window.keys(*[key] * 30)
        window.until("game.cursor == 30")
        window.settle()
        window.click_cell(row, column + 29 * step)
        window.until(f"game.board.blank == {row, column + 29 * step}")
        window.press("Zoom")
        window.until("not board.art.numbered")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dpi", "font_dpi", "scale"),
    [(96, None, 1), (192, None, 2), (96, 144, 1.5), (96, 384, 1.75)],
    ids=["usual", "dense screen", "large fonts", "fonts too large for the screen"],
)
def test_no_view_is_clipped_in_the_smallest_window(monkeypatch, tmp_path, dpi, font_dpi, scale):
    monkeypatch.setattr(windows, "display", partial(windows.display, dpi))
    # Desktops scale fonts through this resource, and leave the server at 96.
    (tmp_path / ".Xdefaults").write_text(f"Xft.dpi: {font_dpi}\n" if font_dpi else "")
    unsolvable = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"
    with TkGame(unsolvable, env={"HOME": str(tmp_path)}) as window:
        assert window.ask("root.minsize()")[1] == pytest.approx(600 * scale, rel=0.17)
        window.resize(*window.ask("root.minsize()"))
        window.until("(root.winfo_width(), root.winfo_height()) == root.minsize()")
        for keys, text in [
            ("t", "cannot reach the goal"),
            ("v", "No solution"),
            ("n", "80 moves"),
            ("b", "Finished"),
            ("F2", "Move up"),
            ("j", "A whole 4x4"),
            ("F1", "Everywhere"),
            ("i", "megapixels"),
            ("e", "Not solvable"),
            ("o Left Right Right Right Down Down Down shift+Left Return", "Row 2 is done"),
            ("Left", "Solved in"),
            ("m", "Efficiency"),
            ("b Return", "Back to my game"),
            ("j Down Return h h", "Leave 1 alone"),
        ]:
            window.keys(*keys.split())
            window.sees(text)
            window.until("not clipped()")
