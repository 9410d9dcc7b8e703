"""The screens need no more than their session is given."""

import threading

from fifteen_core import Board, Game, Puzzle
from fifteen_frontends.app import Host
from fifteen_kit import InlineRunner, MemoryStore, Session
from screens import NEAR, User


def test_every_screen_works_with_no_thread_and_no_data_folder(data_dir, monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    world = {"store": MemoryStore(), "runner": InlineRunner(), "solver": "bfs"}
    with Session(Game(Puzzle(Board.parse(NEAR))), **world) as session:
        user = User(session, Host())
        user.keys("e", "H").sees("Hint: slide 4 left")
        user.keys("V").choose("Kind of solution", "Human method").sees("Move 1 of 3")
        user.keys("Esc").finish().sees("1 move led away")
        user.keys("B").sees("50%")
        user.keys("N").sees("31 moves")
        for key, screen in {"E": "enter", "K": "share", "?": "keys", "F2": "settings"}.items():
            assert user.keys("Esc", key).view.screen == screen
        user.keys("J").click("Start lesson").finish().sees("Well done")
        assert user.app.take_notices() == []
    assert not list(data_dir.iterdir())


def test_a_deal_outlasts_a_return_to_the_game_but_not_leaving_new_game():
    runner = InlineRunner()
    with Session(Game(Puzzle.random(3)), store=MemoryStore(), runner=runner) as session:
        user = User(session, Host()).keys("N")
        runner.step = lambda: None
        user.app.run("set_distance", 5)
        assert user.keys("Enter").app.state.dealing.running
        assert not user.keys("Esc").app.state.dealing.running
        user.keys("F2")
        session.new_game(difficulty=5)
        user.keys("Esc")
        del runner.step
        assert user.view.title == "Fifteen - 3x3 at 5 moves"
