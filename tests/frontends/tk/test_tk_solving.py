"""Solvers in the real window, and stopping them."""

import signal

import psutil
import pytest

from third_party import Site
from tk_driver import TkGame
from waiting import is_alive, wait_for

THREE_AWAY = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"
HARD = "0 15 8 3/12 11 7 4/14 10 6 5/9 13 2 1"
PLUGIN = """
import time

def deaf(puzzle, control):
    control.report("searching", 1234, bound=2)
    time.sleep(600)

@hookimpl
def fifteen_add_solvers(register):
    register("deaf", deaf, summary="Never looks at its control")
    register("unproven", lambda puzzle, control: Solution(puzzle.start.slide(3, 3)), summary="")
    register("wrong", lambda puzzle, control: Solution([]), summary="Does not move")
"""


@pytest.fixture
def with_plugin(tmp_path):
    Site(tmp_path).install("odd-solvers", PLUGIN)
    return {"PYTHONPATH": str(tmp_path)}


def test_a_solution_is_listed_played_stepped_and_kept():
    position = "session.playback.position"
    with TkGame(THREE_AWAY) as window:
        window.press("Solve")
        window.sees("3 moves, the shortest")
        assert {"13 left", "14 left", "15 left"} <= set(window.ask("texts()"))
        window.keys("Right", "Home", "space")
        window.until(f"{position} == 3 and not session.playback.playing")
        assert window.ask("game.board") == THREE_AWAY

        window.press("Step back")
        window.until(f"{position} == 2")
        window.click(*window.ask("place(part('Move'), 1)"))
        window.until(f"{position} == 0")
        window.keys("minus", "minus")
        window.sees("1/s")
        window.keys("space", "space")
        window.click_row("Moves", 1)
        window.until(f"{position} == 1 and not session.playback.playing")
        window.keys("Right")
        window.press("Keep 2 moves in my game")
        window.is_on("play")
        window.keys("Left")
        window.sees("does not count for your bests")


@pytest.mark.slow
def test_the_review_of_a_big_board_claims_no_proof():
    with TkGame("--size", "6", "--seed", "1") as window:
        window.keys("v")
        window.sees("not proven shortest")
        window.keys("End", "Return")
        window.press("Perfect play")
        window.sees("best known")
        assert not any("perfect" in text for text in window.ask("texts()"))


def test_plugins_are_in_the_menu_and_can_be_cancelled_or_blamed(with_plugin):
    with TkGame(THREE_AWAY, env=with_plugin) as window:
        window.keys("v")
        window.press("More")
        window.choose("Solver", "deaf")
        window.sees("1,234 nodes")
        window.sees("Never looks at its control")
        window.press("Cancel")
        window.sees("No solution is shorter than 2 moves")
        wait_for(lambda: not psutil.Process(window.process.pid).children(), "the solver's end")
        window.choose("Solver", "unproven")
        window.sees("3 moves, not proven shortest")
        assert not any("shorter than 0" in text for text in window.ask("texts()"))
        window.choose("Solver", "wrong")
        window.sees("'wrong' from odd-solvers gave a wrong answer")


@pytest.mark.parametrize("ending", ["close", pytest.param("interrupt", marks=pytest.mark.slow)])
def test_leaving_stops_the_coach_and_any_solver(with_plugin, ending):
    with TkGame(HARD, env=with_plugin) as window:
        window.keys("l", "v")
        window.press("More")
        window.choose("Solver", "deaf")
        window.sees("1,234 nodes")
        children = psutil.Process(window.process.pid).children(recursive=True)
        if ending == "close":
            window.ask("root.tk.eval(root.protocol('WM_DELETE_WINDOW'))")
        else:
            window.process.send_signal(signal.SIGINT)
        assert window.threads_left() == ["MainThread"]
        assert window.wait() == (0 if ending == "close" else 130)
        assert children
        wait_for(lambda: not any(is_alive(child.pid) for child in children), "the children's end")
        assert window.errors() == ""
