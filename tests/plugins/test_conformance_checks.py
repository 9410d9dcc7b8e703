"""The checks of `fifteen_core.testing` must fail on plugins that deserve it."""

import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import pytest

from fifteen_core import (
    CancelledError,
    Control,
    Game,
    GaveUpError,
    Move,
    Puzzle,
    Solution,
    UnsupportedError,
    solve,
    testing,
)
from fifteen_core.testing import check_frontend, check_solver


@cache
def shortest(puzzle):
    """Takes no time at all when asked again, so that `patience` can be short."""
    return solve(puzzle, "astar-linear-conflict")


@pytest.fixture(scope="module", autouse=True)
def known_lengths_are_right():
    for start, goal, length in testing._KNOWN:
        assert len(shortest(Puzzle(testing.Board.parse(start), goal)).moves) == length


def on_the_hardest(behave):
    """A solver that is right on the easy puzzles."""

    def solver(puzzle, control):
        if str(puzzle.start) != testing._HARDEST[0]:
            return shortest(puzzle)
        behave(control)
        raise GaveUpError("enough")

    return solver


def crashes(puzzle, control):
    raise KeyError("oops")


def refuses(puzzle, control):
    raise UnsupportedError("no")


def stops_short(puzzle, control):
    return Solution(shortest(puzzle).moves[:-1])


def moves_the_blank(puzzle, control):
    return Solution([Move(tile, way.opposite) for tile, way in shortest(puzzle).moves])


def ignores_the_goal(puzzle, control):
    standard = Puzzle(puzzle.start)
    return shortest(standard) if standard.solvable else Solution(())


def boasts(puzzle, control):
    there = puzzle.start.legal_moves()[0]
    back = Move(there.tile, there.direction.opposite)
    return replace(shortest(puzzle), moves=(there, back, *shortest(puzzle).moves))


def overstates_its_bound(control):
    raise GaveUpError("enough", lower_bound=81)


def pretends_to_be_cancelled(control):
    raise CancelledError("or so it says")


def never_stops(control):
    while True:
        time.sleep(0.01)


def minds_only_the_clock(control):
    if control.time_limit is None:
        never_stops(control)


@pytest.mark.parametrize(
    ("solver", "complaint"),
    [
        (crashes, "crashed: KeyError"),
        (refuses, "solved none"),
        (stops_short, "do not end at the goal"),
        (moves_the_blank, "cannot go"),
        (ignores_the_goal, "wrong answer.*blank-first"),
        (boasts, "no solution is shorter than 2 moves.*but one has 0"),
        (on_the_hardest(overstates_its_bound), "shorter than 81"),
        (on_the_hardest(lambda control: control.report("Searching", bound=82)), "shorter than 82"),
        (on_the_hardest(pretends_to_be_cancelled), "was not cancelled"),
        (on_the_hardest(never_stops), "did not stop after its time limit"),
        (on_the_hardest(minds_only_the_clock), "did not stop after being cancelled"),
        (on_the_hardest(lambda control: bytearray(10**7)), "under a memory limit"),
    ],
)
def test_a_bad_solver_fails(solver, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_solver(solver, patience=1)


def test_a_solver_may_give_up_and_may_prepare_for_longer_than_its_limit():
    def prepares(control: Control):
        if control.time_limit and not control.memory_limit:
            with control.preparing():
                time.sleep(1.3)

    assert check_solver(on_the_hardest(prepares), patience=1) is None


WANTED = []


@contextmanager
def player(game, moves):
    WANTED[:] = moves
    yield


def obeys(game):
    for move in WANTED:
        game.play(move)


def plays_a_copy(game):
    obeys(Game(game.puzzle))


def deals_its_own(game):
    game.start(Puzzle.random())


def takes_only_4x4(game):
    if game.board.width != 4:
        raise UnsupportedError("4x4 only")
    obeys(game)


@pytest.mark.parametrize("frontend", [obeys, takes_only_4x4])
def test_a_good_frontend_passes(frontend):
    assert check_frontend(frontend, player) is None


@pytest.mark.parametrize(
    ("frontend", "complaint"),
    [
        (plays_a_copy, "moves are none, not {10,'w'}"),
        (deals_its_own, "changed the puzzle"),
        (lambda game: crashes(game, None), "raised KeyError"),
        (lambda game: sys.exit(), "raised SystemExit"),
        (lambda game: refuses(game, None), "played none"),
        (never_stops, "did not return"),
    ],
)
def test_a_bad_frontend_fails(frontend, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_frontend(frontend, player, patience=1)
