import pickle
import sys
import time
from types import SimpleNamespace

import pytest

from fifteen_core import (
    Board,
    CancelledError,
    Control,
    Direction,
    GaveUpError,
    Move,
    PluginError,
    Progress,
    Puzzle,
    Solution,
    UnsolvableError,
    UnsupportedError,
    solve,
)

ONE_AWAY = Puzzle(Board.parse("1 2/0 3"))
RIGHT = [Move(3, Direction.W)]


def test_an_unsolvable_board_never_reaches_the_solver():
    with pytest.raises(UnsolvableError, match="cannot reach the goal"):
        solve(Puzzle(Board.parse("2 1/3 0")), lambda *_: pytest.fail("called"))


def test_an_unknown_solver_lists_the_known():
    with pytest.raises(UnsupportedError, match=r"no solver named 'idea'.*ida"):
        solve(ONE_AWAY, "idea")


def test_any_move_like_answer_is_made_plain():
    def mine(puzzle, control):
        return Solution(iter([SimpleNamespace(tile=3, direction="w")]), optimal=True)

    solution = solve(ONE_AWAY, mine)
    assert (solution.moves, solution.lower_bound, solution.solver) == (tuple(RIGHT), 1, "mine")


@pytest.mark.parametrize(
    "answer",
    [
        lambda: None,
        lambda: Solution([]),
        lambda: Solution([Move(3, Direction.N)]),
        lambda: Solution(["w"]),
        lambda: Solution(RIGHT, lower_bound=3),
        lambda: Solution(RIGHT, nodes="many"),
        lambda: 1 / 0,
        lambda: sys.exit(0),
    ],
)
def test_nonsense_is_blamed_on_the_solver(answer):
    def culprit(puzzle, control):
        return answer()

    with pytest.raises(PluginError, match="culprit"):
        solve(ONE_AWAY, culprit)


def test_giving_up_keeps_the_best_bound_reported():
    def endless(puzzle, control):
        control.report("Searching", 5, bound=7)
        while True:
            control.report("Searching", 9)

    with pytest.raises(GaveUpError, match=r"time limit of 0\.2 s") as caught:
        solve(ONE_AWAY, endless, Control(time_limit=0.2))
    assert pickle.loads(pickle.dumps(caught.value)).lower_bound == 7


def test_preparing_is_off_the_clock_but_can_be_cancelled(monkeypatch):
    now = [1.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])

    def slow_starter(puzzle, control):
        with control.preparing():
            now[0] += 100
            control.report("Building", 1, 2)
        now[0] += 2
        control.check()
        return Solution(RIGHT)

    heard = []
    control = Control(time_limit=3, progress=heard.append)
    assert [solve(ONE_AWAY, slow_starter, control).seconds for _ in range(2)] == [2, 2]
    assert heard[0] == Progress("Building", 1, 2, None, preparing=True)
    control.cancel()
    with pytest.raises(CancelledError):
        solve(ONE_AWAY, slow_starter, control)


def test_slides_count_runs_in_one_direction():
    assert Solution([Move(1, "w"), Move(2, "w"), Move(3, "n"), Move(4, "w")]).slides == 3


def test_the_replay_of_a_huge_answer_stops_only_for_a_new_cancellation():
    answer = Solution([*RIGHT, Move(3, Direction.E)] * 30_000 + RIGHT)
    assert len(solve(ONE_AWAY, lambda *_: answer, Control(time_limit=0)).moves) == 60_001
    assert solve(ONE_AWAY, lambda _, control: control.cancel() or answer).moves

    def cancelled_during_the_replay(puzzle, control):
        return Solution(control.cancel() or move for move in answer.moves)

    with pytest.raises(CancelledError):
        solve(ONE_AWAY, cancelled_during_the_replay)
