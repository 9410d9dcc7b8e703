"""A speed-solver in the real window."""

from itertools import groupby

from fifteen_core import Board, Puzzle, solve
from fifteen_kit import read_records
from stored import read_preferences, store_preferences
from tk_driver import TkGame
from windows import xdotool

THREE_AWAY = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"


def test_no_tile_is_lost_when_the_pointer_jumps_along_a_line():
    store_preferences({"hover": True, "board_only": True})
    puzzle = Puzzle.random(10, seed=1)
    moves, board = solve(puzzle, "human").moves[:80], puzzle.start
    with TkGame(str(board)) as window:
        window.is_on("bare")
        window.settle()
        centres = window.ask("[[cell(row, column) for column in range(10)] for row in range(10)]")
        # From outside, so that the pointer crosses no tile on its way to the gap.
        for place in (1, 1), centres[board.blank[0]][board.blank[1]]:
            xdotool("mousemove", "--window", window.id, *place, "sleep", 0.1)
            window.settle()
        # A busy Tk merges the pointer's events, so each slide waits for the one before it.
        for _, slide in groupby(moves, lambda move: move.direction):
            board = board.after(slide)
            xdotool("mousemove", "--window", window.id, *centres[board.blank[0]][board.blank[1]])
            window.until(f"str(game.board) == {str(board)!r}")
        assert window.ask("len(game.moves), window.view.screen == 'bare'") == [80, True]


def test_a_drag_carries_a_tile_and_one_from_the_gap_sweeps():
    with TkGame(THREE_AWAY) as window:
        window.drag((2, 0), (3, 0))
        window.drag((2, 0), (0, 0), (0, 2))
        window.until("game.board.blank == (0, 2)")
        assert window.ask("[move.direction for move in game.moves]") == [*"sssww"]


def test_settings_take_effect_at_once_and_are_remembered():
    with TkGame(THREE_AWAY) as window:
        window.press("Settings")
        window.choose("Colours", "fringe")
        window.choose("Animation", "off")
        window.press("Keys move the gap, not the tile")
        window.click_row("Keys: choose one to change it", 3)
        window.sees("Press a key")
        window.keys("l")
        window.press("Take it")
        window.until("not window.view.question")
        window.keys("Escape", "l", "Right")
        window.until("game.board.blank == (3, 2) and board.scene.scheme == 'fringe'")
        assert window.ask("board.moving, app.state.live") == [False, False]
        window.keys("n", "3", "m", "m", "m", "Return")
        window.until("game.board.width == 3 and window.view.screen == 'play'")
        window.keys("Left", "Right")
        window.until("board.scene.face_down")
    chosen = read_preferences()
    assert (chosen.size, chosen.mode, chosen.keys["right"]) == ((3, 3), "blind", "L")


def test_the_chart_is_drawn_from_the_first_game():
    with TkGame("--size", 2) as window:
        puzzle = Puzzle(Board.parse(window.ask("game.board")))
        window.keys(
            *(
                {"n": "w", "w": "a", "e": "d"}.get(way, way)
                for _, way in solve(puzzle, "bfs").moves
            ),
            "b",
        )
        window.sees("Times on 2x2")


def test_a_solve_is_copied_pasted_reopened_and_deleted():
    with TkGame(THREE_AWAY) as window:
        window.keys("Left", "Left", "Left", "ctrl+s")
        window.sees("The solution is copied")
        assert window.ask("root.clipboard_get()") == "L3"
        window.keys("Return")
        window.until("not game.won")
        window.keys("m", "Left", "Right", "Return", "y")
        window.sees("DNF")
        waiting = Board.parse(window.ask("game.board"))
        window.put_on_clipboard(f"{THREE_AWAY}\nDUL3")
        window.keys("ctrl+v")
        window.sees("A replay of 5 moves")
        window.press("Back to my game")
        window.press("Records")
        window.sees("practice")
        window.click_row("Games", 1)
        window.until("window.view.screen == 'review' and app.state.playback.real_pace")
        window.keys("Escape", "b", "Down", "Delete")
        window.sees("Delete this game?")
        assert len(read_records()) == 1
        window.keys("y", "m", "m")
        window.until("bool(part('Unfinished'))")
        assert (read_records(), window.ask("str(game.board)")) == ([], str(waiting))
        window.click_row("Unfinished", 0)
        window.until("game.cursor")
