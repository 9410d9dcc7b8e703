import asyncio
import io
import os
import random
import select
import signal
import subprocess
import sys
import time
from itertools import product

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem
from textual import events

from fifteen_core import Board, Game, Puzzle, UnsupportedError, solve
from fifteen_frontends.common import screens
from fifteen_frontends.terminal import look, play
from fifteen_frontends.terminal.board import BoardView
from fifteen_frontends.terminal.terminal import Terminal
from fifteen_kit import Session
from stored import read_preferences, store_preferences
from waiting import PATIENCE

THREE_AWAY = Puzzle(Board.parse("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"))
FAR = Puzzle(Board.parse("0 8 7/6 5 4/3 2 1"))
KEYS = {"n": "up", "s": "down", "e": "right", "w": "left"}
GAP = "\N{BOX DRAWINGS LIGHT DIAGONAL UPPER RIGHT TO LOWER LEFT}"


class Player:
    def __init__(self, game, pilot):
        self.game, self.pilot, self.app, self.press = game, pilot, pilot.app, pilot.press

    @property
    def screen(self):
        return self.app.screens.screen.name

    def lines(self, selector="#panel"):
        widget = self.app.query_one(selector)
        return [strip.text for strip in widget.render_lines(widget.region.reset_offset)]

    def text(self, selector="#panel"):
        """As one line, without frames and scrollbars."""
        words = " ".join(self.lines(selector)).replace("│", " ").replace("┃", " ").split()
        return " ".join(words)

    def place_of(self, row, column):
        board, cell = self.app.query_one(BoardView), row * self.game.board.width + column
        places = product(range(board.size.width), range(board.size.height))
        return next(place for place in places if board.cell_at(*place) == cell)

    async def click(self, row, column):
        await self.pilot.click(BoardView, self.place_of(row, column))

    async def click_on(self, words, selector="#panel"):
        await self.sees(words, selector)
        y, line = next((y, line) for y, line in enumerate(self.lines(selector)) if words in line)
        await self.pilot.click(selector, (line.index(words), y))

    async def sees(self, words, selector="#panel"):
        deadline = time.monotonic() + PATIENCE
        while words not in self.text(selector):
            assert time.monotonic() < deadline, "\n".join(self.lines(selector))
            await self.pilot.pause(0.02)


def playing(puzzle, size=(80, 24)):
    """Turns a coroutine that takes a `Player` into a test."""

    def as_test(script):
        async def run():
            game = Game(puzzle)
            with Session(game) as session:
                async with Terminal(session).run_test(size=size) as pilot:
                    await pilot.pause()
                    await script(Player(game, pilot))

        return lambda: asyncio.run(run())

    return as_test


@playing(Puzzle.random(3, seed=4))
async def test_arrow_keys_play_from_start_to_win(player):
    moves = solve(player.game.puzzle).moves
    await player.press(*(KEYS[move.direction] for move in moves))
    await player.sees("Solved in 0:", "#top")
    await player.sees("A perfect game!")
    await player.press("down", "right", "u")
    assert (player.game.moves, player.game.assisted) == (moves, False)


@playing(THREE_AWAY)
async def test_clicks_slide_segments_and_the_list_goes_back(player):
    await player.click(0, 1)
    await player.pilot.click(BoardView, (0, 0))
    assert player.game.history == ()
    await player.click(0, 0)
    await player.sees("3 ↓ 9, 5, 1 down")
    await player.click_on("Start")
    assert player.game.cursor == 0
    for key, cursor in zip("ruyu", (1, 0, 1, 0), strict=True):
        await player.press(key)
        assert player.game.cursor == cursor
    await player.click(3, 3)
    assert player.game.won


@playing(THREE_AWAY)
async def test_a_click_works_as_a_terminal_sends_it_with_only_its_place(player):
    x, y = player.app.query_one(BoardView).region.offset + player.place_of(3, 1)
    player.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
    await player.sees("13 left")


def test_tiles_follow_the_pointer_if_the_player_wants_that():
    store_preferences({"hover": True})

    @playing(THREE_AWAY)
    async def check(player):
        for cell in (3, 1), (2, 1):
            await player.pilot.hover(BoardView, player.place_of(*cell))
        assert [move.tile for move in player.game.moves] == [13, 10]

    check()


@playing(THREE_AWAY)
async def test_the_distance_starts_off_then_follows_every_move(player):
    await player.sees("○ Live distance")
    await player.press("l", "down")
    await player.sees("4 moves from the goal")
    await player.press("up")
    await player.sees("1 ↓ 9 down leads away ▸2 ↑ 9 up best")
    await player.press("n")
    await player.sees("Leave this game?", "#top")
    await player.press("y")
    await player.sees("○ Live distance")
    assert player.game.puzzle != THREE_AWAY
    assert not player.game.assisted


@playing(THREE_AWAY)
async def test_a_hint_is_in_words_and_on_the_tile(player):
    await player.press("h")
    await player.sees("Hint: slide 13 left Then 2 moves to go.")
    assert "←" in player.text(BoardView)
    await player.press("down")
    assert "←" not in player.text(BoardView)


@playing(THREE_AWAY)
async def test_a_solution_is_listed_and_played_move_by_move(player):
    await player.press("v")
    await player.sees("2 ← 14 left")
    await player.press("plus")
    await player.sees("8/s", "#bar")
    await player.sees("Keep 3 moves in my game")
    assert not player.game.moves
    await player.press("home", "full_stop", "full_stop", "comma")
    await player.sees("Move 2 of 3", "#bar")
    await player.press("space")
    await player.sees("Solved", "#bar")
    await player.press("enter")
    await player.sees("The computer solved it", "#top")
    assert (len(player.game.history), player.game.assisted) == (3, True)


@pytest.mark.parametrize("way", ["key", "click", "escape"])
def test_a_move_keeps_the_solver_s_moves_so_far_and_esc_drops_them(way):
    @playing(FAR)
    async def check(player):
        await player.press("v")
        await player.sees("moves, the shortest")
        await player.press("space", "home", "full_stop", "full_stop")
        own = player.app.screens.state.board.legal_moves()[0]
        if way == "click":
            await player.click(*player.app.screens.state.board.locate(own.tile))
        else:
            await player.press(KEYS[own.direction] if way == "key" else way)
        assert player.screen == "play"
        assert player.game.moves[2:] == (() if way == "escape" else (own,))
        assert len(player.game.moves) == (0 if way == "escape" else 3)

    check()


@playing(Puzzle(Board.parse("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0")))
async def test_an_unsolvable_board_can_be_played_and_mended_but_gets_no_hint(player):
    await player.press("h", "v", "right")
    await player.sees("cannot reach the goal")
    assert (len(player.game.moves), player.game.assisted) == (1, False)
    await player.press("f")
    assert player.game.puzzle.solvable


@playing(Puzzle.random(5, seed=1))
async def test_pause_hides_the_tiles_and_the_goal_can_be_seen(player):
    await player.press("p")
    await player.sees("Paused", BoardView)
    assert not any(map(str.isdigit, player.text(BoardView)))
    await player.press(KEYS[player.game.board.legal_moves()[0].direction])
    assert (player.game.paused, player.game.moves) == (False, ())
    await player.press("g", "t")
    await player.sees("1 2 3 4 5", BoardView)
    assert player.app.theme == "light"
    assert read_preferences().theme == "light"


@pytest.mark.slow
@pytest.mark.parametrize("size", [(2, 2), (4, 4), (5, 5), (10, 10), (12, 2), (100, 100)])
def test_everything_fits_80x24_and_the_gap_is_in_view(size):
    @playing(Puzzle.random(*size, seed=1))
    async def check(player):
        for widget in player.app.query("Pane, BoardView"):
            assert player.app.screen.region.contains_region(widget.region)
        shown = player.text(BoardView)
        assert GAP in shown
        if 16 < size[0] * size[1] <= 100:
            numbers = [int(word) for word in shown.split() if word.isdigit()]
            assert numbers == [tile for tile in player.game.board.tiles if tile]
        move = player.game.board.legal_moves()[0]
        await player.click(*player.game.board.locate(move.tile))
        assert player.game.moves == (move,)

    check()


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (60, 18), (40, 20)])
def test_each_screen_shows_its_last_part_at_once_or_when_scrolled(size):
    last_words = {
        "m": "Times beside the board",
        "ctrl+n": "Start",
        "j": "Start lesson",
        "e": "key.",
        "k": "opens here.",
        "b": "listed here",
        "f2": "Reset the keys",
        "question_mark": "Reset the keys",
    }

    @playing(THREE_AWAY, size)
    async def check(player):
        for key, words in last_words.items():
            await player.press(key)
            for _ in range(40):
                if words not in player.text():
                    await player.press("pagedown")
            await player.sees(words)
            await player.press("escape")
        assert player.screen == "play"

    check()


@playing(FAR)
async def test_the_game_goes_on_at_any_size_of_terminal(player):
    sizes = (200, 60), (1, 1), (12, 40), (54, 5), (40, 20), (80, 24)
    for count, size in enumerate(sizes, 1):
        await player.pilot.resize_terminal(*size)
        await player.press("left" if count % 2 else "right", "f2", "escape", "b", "escape")
        assert len(player.game.moves) == count
    await player.sees("▸6 → 8 right")


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "size"), [(1, (80, 24)), (2, (56, 14)), (3, (30, 20))])
def test_any_keys_leave_a_screen_that_can_be_drawn(seed, size):
    named = "up down left right tab shift+tab enter escape f2 pagedown backspace shift+left"
    keys = [*named.split() * 2, *"mjekbvhlnxuypgfo?. 23"]

    @playing(FAR, size)
    async def check(player):
        chance, seen = random.Random(seed), set()
        for _ in range(300):
            key = chance.choice(keys)
            player.app.on_key(events.Key(key, key if len(key) == 1 else None))
            await asyncio.sleep(0)
            seen.add(player.screen)
            for pane in player.app.query("Pane"):
                drawn = map(pane.render_line, range(pane.size.height))
                assert all(line.cell_length == pane.size.width for line in drawn)
        assert len(seen) >= 6

    check()


@pytest.mark.parametrize(
    ("name", "system"), [("standard", ColorSystem.STANDARD), ("256", ColorSystem.EIGHT_BIT)]
)
def test_rows_keep_colours_of_their_own_on_a_terminal_with_few(name, system):
    for palette in look.palettes_for(name).values():
        colours = [*palette.rows, palette.ink]
        assert len({Color.parse(colour).downgrade(system).number for colour in colours}) == 7


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "iso-8859-1"])
def test_a_terminal_that_cannot_draw_the_tiles_is_refused(monkeypatch, encoding):
    class Terminal(io.TextIOWrapper):
        def isatty(self):
            return True

    def attach(encoding):
        for stream in ("stdin", "stdout", "stderr"):
            monkeypatch.setattr(f"sys.{stream}", Terminal(io.BytesIO(), encoding))

    monkeypatch.setenv("TERM", "xterm")
    attach("UTF8")
    assert screens.has_terminal()
    attach(encoding)
    assert not screens.has_terminal()
    with pytest.raises(UnsupportedError, match=f"needs UTF-8, not {encoding}"):
        play(Game())


@playing(THREE_AWAY)
async def test_the_letters_that_move_in_the_window_move_here_in_any_case_and_layout(player):
    await player.press("s", "a", "w", "d", "S", "\N{CYRILLIC SMALL LETTER TSE}")
    assert "".join(move.direction for move in player.game.moves) == "swnesn"
    assert not player.game.assisted


@playing(THREE_AWAY)
async def test_undo_takes_back_a_restart(player):
    await player.press("down", "left", "x")
    await player.sees("Undo brings your moves back")
    await player.press("u")
    assert len(player.game.moves) == 2


@playing(THREE_AWAY)
async def test_a_lesson_is_taken_from_the_menu_with_the_tutor_s_help(player):
    await player.sees("Short lessons")
    await player.press("m", "enter", "enter")
    await player.sees("Lesson 1 of 10", "#top")
    await player.sees("Bring 1 home h Why?")
    assert "◎1" in player.text(BoardView)
    await player.press("h", "h")
    await player.sees("Walk 1 to row 1, column 1")
    await player.press("h")
    await player.sees("Slide")
    while player.game.board.tiles[0] != 1:
        move = solve(Puzzle(player.game.board), "human").moves[0]
        await player.press(KEYS[move.direction])
    await player.sees("Well done")
    await player.press("enter")
    await player.sees("Drill 2 of 2")


@playing(THREE_AWAY)
async def test_a_win_shows_its_stages_and_a_mistake_can_be_tried_again(player):
    await player.press("down", "up", "left", "left", "left")
    await player.sees("Last two rows")
    await player.press("tab", "right")
    await player.sees("Moves from the goal 4")
    await player.sees("f Try that moment again")
    await player.press("f", "left")
    await player.sees("Yes, 13 left")
    await player.press("m", "up", "space", "escape", "enter")
    await player.sees("Avg of 12")
    assert not player.game.history


@playing(THREE_AWAY)
async def test_a_form_is_filled_in_with_keys_or_the_mouse(player):
    await player.press("m", "down", "enter", "down", "1", "2", "down", "left", "left", "left")
    await player.sees("Width ◂ 12 ▸ Height ◂ 2 ▸")
    await player.press("4")
    await player.click_on("5x5")
    await player.sees("Width ◂ 5 ▸ Height ◂ 5 ▸")
    await player.press("2")
    await player.click_on("classic")
    await player.click_on("learn")
    await player.click_on("Start")
    await player.sees("5x2 fewest", "#header")
    assert player.game.board.size == (5, 2)


@playing(THREE_AWAY)
async def test_the_scramble_is_copied_and_a_pasted_board_is_played(player):
    await player.press("k", "down", "enter")
    assert player.app.clipboard == str(THREE_AWAY.start)
    player.app.post_message(events.Paste("1 2 3\n4 5 6\n0 7 8"))
    await player.sees("Solvable")
    await player.press("shift+right", "shift+left", "enter")
    assert str(player.game.board) == "1 2 3/4 5 6/0 7 8"


def test_the_keys_that_the_player_chose_work_here_too():
    store_preferences({"keys": {"left": "X", "undo": "Backspace"}})

    @playing(THREE_AWAY)
    async def check(player):
        await player.press("x", "x", "backspace", "a")
        assert (player.game.cursor, len(player.game.history), player.game.assisted) == (1, 2, False)
        await player.press("f2", "k", "semicolon")
        assert read_preferences().keys["up"] == "semicolon"

    check()


@pytest.mark.parametrize("key", ["question_mark", "f1"])
def test_the_keys_are_listed_on_request(key):
    @playing(THREE_AWAY)
    async def check(player):
        await player.press("down", key)
        for line in "Restart X", "Redo R Y", "Next game N Enter", "Menu M", "Quit Q":
            await player.sees(line)
        await player.press("down", "escape")
        assert (len(player.game.moves), player.screen) == (1, "play")

    check()


@pytest.mark.parametrize(
    "arguments",
    [
        ["play", "--ui", "terminal"],
        ["solve", "--solver", "bfs", "--seed", "1"],
        ["solve", "--animate", "--seed", "1"],
    ],
)
def test_sigterm_gives_the_terminal_back(arguments):
    termios = pytest.importorskip("termios")
    screen, terminal = os.openpty()
    settings, shown = termios.tcgetattr(terminal), b""
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
    environment = os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "fifteen_frontends", *arguments]

    def read_until(condition):
        nonlocal shown
        deadline = time.monotonic() + PATIENCE
        while (ready := select.select([screen], [], [], 0.2)[0]) or not condition():
            assert time.monotonic() < deadline, shown
            shown += os.read(screen, 65536) if ready else b""
            if process.poll() is None and condition():
                return

    with subprocess.Popen(command, env=environment, **streams) as process:
        read_until(lambda: b"\x1b[?25l" in shown and len(shown) > 400)
        process.terminate()
        read_until(lambda: process.poll() is not None)
    assert process.returncode == -signal.SIGTERM
    assert shown.rfind(b"\x1b[?25h") > shown.rfind(b"\x1b[?25l") and b"Traceback" not in shown
    assert termios.tcgetattr(terminal) == settings
    os.close(screen)
    os.close(terminal)


@playing(Puzzle.parse("red 🟩/_ red", "red 🟩/red _"))
async def test_labels_are_drawn_and_wide_ones_keep_the_columns(player):
    rows = [line for line in player.lines("BoardView") if "red" in line]
    assert [row.count("🟩") for row in rows] == [1, 0]
    assert len({cell_len(line) for line in player.lines("BoardView")}) == 1
    await player.press("left")
    assert player.game.won


@playing(THREE_AWAY)
async def test_a_pasted_replay_is_raced_with_its_ghost_in_sight(player):
    player.app.post_message(events.Paste("#board=1,2,3/4,0,6/7,5,8&moves=UL&times=AjQ"))
    await player.click_on("Race this", "#top")
    await player.sees("7 5 8", "#top")
    await player.press("right")
    await player.sees("4 5 6", "#top")
