"""Dealing, entering, copying and pasting boards in the real window."""

from fifteen_core import Board, Puzzle, solve
from tk_driver import TkGame


def test_a_new_game_of_a_chosen_size_goal_and_distance():
    with TkGame() as window:
        window.press("New game")
        window.sees("80 moves")
        window.press("3x3")
        window.until("board.scene.goal.width == 3")
        assert "80 moves" not in window.ask("texts()")
        window.sees("31 moves")
        window.press("Exactly")
        window.click_field("Moves from the goal")
        window.keys("End", "BackSpace", "BackSpace", "4", "0", "Return")
        window.sees("No 3x3 board is more than 31 moves")

        window.click_field("Moves from the goal")
        window.keys("End", "BackSpace", "BackSpace", "9")
        window.click_field("Height")
        window.keys("End", "BackSpace", "1", "Return")
        window.sees("2 to 100")
        assert window.ask("app.route, app.state.dealing.running") == ["new", False]
        window.keys("BackSpace", "2")
        window.choose("Goal", "blank-first")
        window.press("Start")
        window.is_on("play")
        start, goal, assisted = window.ask("game.board, game.puzzle.goal, game.assisted")
        assert (goal, assisted) == ("0 1 2/3 4 5", True)
        assert len(solve(Puzzle(Board.parse(start), goal), "bfs").moves) == 9

        window.press("New game")
        window.press("Random")
        window.keys("5", "Return")
        window.until("game.board.height == 5 and not game.assisted and not game.paused")


def test_entering_a_board_by_typing_and_swapping():
    with TkGame() as window:
        window.press("Enter board")
        window.press("Clear")
        window.type("4 9 2 13 3 0 12 7 1 15 3 5 6 10 8 11")
        window.sees("Repeated: 3\nMissing: 14")
        assert "Play it" not in window.ask("controls()")
        assert window.ask("board.scene.labels") == {"4": "3!", "10": "3!"}
        window.click_cell(2, 2)
        window.type("14")
        window.until("board.scene.board")

        window.press("In order")
        window.sees("Already solved")
        window.drag((3, 1), (2, 1), (3, 2))
        window.sees("Not solvable")
        assert window.ask("board.scene.board") == "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"
        window.keys("shift+Up")
        window.sees("Solvable")
        window.press("Play it")
        window.until("str(game.board) == '1 2 3 4/5 6 7 8/9 10 14 12/13 15 11 0'")
        assert window.ask("game.assisted")


def test_digits_go_to_the_board_after_a_resize_by_mouse():
    with TkGame() as window:
        window.press("Enter board")
        window.until("bool(part('Height'))")
        box = "part('Height').box"
        window.click(*window.ask(f"place({box}, {box}.winfo_width() - 10)"))
        window.until("board.scene.goal.height == 3")
        window.type("7 5 ")
        window.until("list(board.scene.labels.values()).count('5!') == 2")
        assert window.ask(f"{box}.get(), board.scene.goal.height") == ["3", 3]


def test_copy_and_paste():
    with TkGame("1 2/3 0/5 4") as window:
        window.keys("ctrl+v")
        window.sees("the clipboard holds no text")
        window.press("Share")
        window.until("bool(part('Scramble'))")
        window.click(*window.ask("place(part('Scramble').button)"))
        window.sees("copied")
        assert window.ask("root.clipboard_get()") == "1 2/3 0/5 4"

        window.put_on_clipboard("1 2 3/4 5 5/7 8 0")
        window.keys("ctrl+v")
        window.sees("5 appears twice and 6 is missing")
        window.put_on_clipboard("Start:\r\n1 2 3\n4 _ 5\nGoal:\n1 0 3\n4 2 5")
        window.keys("ctrl+v")
        window.sees("Solvable")
        assert window.ask("game.board") == "1 2/3 0/5 4"
        window.keys("Return", "Down")
        window.sees("Solved in 1 move")
        assert window.ask("game.puzzle.goal") == "1 0 3/4 2 5"
