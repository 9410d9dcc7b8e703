import subprocess
import sys
import tracemalloc
from random import Random

import pytest

import published
from distances import distances_to
from fifteen_core import Board, Control, GaveUpError, Puzzle, goal_boards, solve
from fifteen_solvers.textbook.problem import Problem, compact
from strategies import walked

PLAIN = ["bfs", "astar-manhattan", "astar-linear-conflict"]
HARDEST, _ = published.boards("antipodes80")[1]


@pytest.mark.parametrize("solver", PLAIN)
def test_every_3x2_board_gets_its_distance(solver):
    goal = Board.parse("3 0 5/2 4 1")
    for board, distance in distances_to(goal).items():
        assert len(solve(Puzzle(board, goal), solver).moves) == distance


def test_an_inconsistent_estimate_still_gives_the_shortest():
    goal = Board.parse("1 2 3/4 5 0")
    distance, random = distances_to(goal), Random(1)
    patchy = {board: random.choice([0, far]) for board, far in distance.items()}
    control = Control(heuristic=lambda puzzle: patchy[puzzle.start])
    for board, far in distance.items():
        assert len(solve(Puzzle(board, goal), "astar", control).moves) == far


def test_astar_solves_a_random_4x4():
    puzzle, length = published.boards("korf100")[2]
    assert len(solve(puzzle, "astar").moves) == length


@pytest.mark.parametrize("solver", ["bfs", "astar", "astar-manhattan"])
@pytest.mark.parametrize("size", [(16, 16), (43, 6), (100, 90)])
def test_a_nearly_solved_big_board(solver, size):
    (goal,) = goal_boards("snail", *size)
    assert len(solve(walked(goal, 3, seed=1), solver).moves) == 3


@pytest.mark.parametrize("solver", PLAIN)
@pytest.mark.parametrize(
    ("puzzle", "advice"), [(HARDEST, "ida"), (Puzzle.random(24, seed=1), "fast")]
)
def test_the_memory_limit_holds_and_the_error_keeps_no_boards(solver, puzzle, advice):
    tracemalloc.start()
    try:
        with pytest.raises(GaveUpError, match=f"memory limit of 2 MB.*'{advice}'") as caught:
            solve(puzzle, solver, Control(memory_limit=2_000_000))
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert caught.value.lower_bound > 0
    assert kept < peak / 2 < 1_000_000


def test_the_default_limit_is_a_gigabyte():
    board = compact(HARDEST.start.tiles)
    problem = Problem(HARDEST, Control(), overhead=1000 - sys.getsizeof(board))
    problem.store(range(899_999))
    next(problem.children(board, None))
    problem.store([board])
    with pytest.raises(GaveUpError, match="1,000 MB"):
        next(problem.children(board, None))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("solver", ["bfs", "astar-manhattan"])
def test_the_memory_limit_bounds_the_process(solver):
    script = f"""
import pathlib, re
from fifteen_core import *
def peak():
    status = pathlib.Path("/proc/self/status").read_text()
    return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", status)[1])
solve(Puzzle.random(2), {solver!r})
before = peak()
try:
    solve(Puzzle({HARDEST.start!r}), {solver!r}, Control(memory_limit=100_000_000))
except GaveUpError:
    print(peak() - before)
"""
    grown = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert 50_000_000 < int(grown) < 100_000_000


def test_astar_does_without_tables_that_would_not_fit():
    puzzle, small = Puzzle(Board.parse("6 5 8 7/1 4 2 0/11 3 14 12/9 13 10 15")), 3_000_000
    plain = solve(puzzle, "astar-linear-conflict").nodes
    assert solve(puzzle, "astar", Control(memory_limit=small)).nodes == plain
    assert solve(puzzle, "astar").nodes < plain
