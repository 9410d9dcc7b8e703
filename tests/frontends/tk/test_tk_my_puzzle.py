"""Solve my puzzle in the real window."""

from drawn_boards import encoded, numbered, painting, screen, shuffled
from fifteen_core import Board, Puzzle
from tk_driver import TkGame
from windows import xdotool

BOARD = Board.parse("4 1 3/7 2 6/0 5 8")
BADGES = "' '.join(spot.text for spot in window.view.photo.spots)"


def place(window, point):
    return window.ask(f"on_photo({point})")


def cell(window, index):
    (left, top), _, (right, bottom), _ = window.ask(f"window.view.photo.spots[{index}].corners")
    return place(window, ((left + right) / 2, (top + bottom) / 2))


def drag(window, start, end):
    xdotool("mousemove", "--window", window.id, *start, "mousedown", 1)
    xdotool("mousemove", "--window", window.id, *end, "mouseup", 1)


def test_a_pasted_screenshot_is_mended_and_followed():
    image = encoded(screen((numbered([[1, 4, 3], [7, 2, 6], [0, 5, 8]]), (100, 120))))
    # With xclip at hand, the window would leave the clipboard to that.
    with TkGame(env={"PATH": ""}) as window:
        # Tk gives another program's bytes in this form, and its own just as they were put there.
        words = " ".join(map(hex, image))
        window.ask(f"root.clipboard_clear(), root.clipboard_append({words!r}, type='image/png')")
        window.keys("ctrl+v")
        window.sees("A misreading is the likely cause")
        x, y = place(window, window.ask("window.view.photo.handles[2]"))
        drag(window, (x, y), (x - 10, y - 10))
        window.until("'Undo' in controls()")
        window.click(*cell(window, 0))
        window.click(*cell(window, 1))
        window.until(f"{BADGES} == '4 1 3 7 2 6 gap 5 8'")
        assert window.ask("clipped()") == []

        window.press("Solve it")
        window.sees("4 down")
        window.click(*cell(window, 4))
        window.sees("Slide 2 of 4")
        window.keys("space", "space", "space")
        window.sees("Solved")
        assert window.ask("clipped()") == []


def test_a_chosen_picture_is_put_in_order_by_dragging(tmp_path):
    shuffled(painting(), Puzzle(BOARD)).save(path := tmp_path / "my shot.png")
    with TkGame() as window:
        window.press("Solve my puzzle")
        window.choose_file("Choose an image...", path)
        window.sees("This is a guess")
        piece = window.ask("window.view.photo.spots[1].piece")
        drag(window, cell(window, 1), cell(window, 4))
        window.until(f"list(window.view.photo.spots[4].piece or ()) == {piece}")


def test_typed_tiles_go_into_the_box_and_work_no_shortcuts():
    with TkGame() as window:
        window.keys("F4", "y")
        for label, text in ("as they are now", "RAT/E_S"), ("when solved", "RAT/EX_"):
            window.until(f"root.focus_get() is field('The tiles {label}')")
            window.type(text)
            window.keys("Return")
        window.sees("S left")
        assert window.ask("window.theme.palette.name") == "light"
