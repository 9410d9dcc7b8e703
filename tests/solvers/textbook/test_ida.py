import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import published
from fifteen_core import (
    CancelledError,
    Control,
    GaveUpError,
    Puzzle,
    UnsupportedError,
    goal_boards,
    solve,
)
from fifteen_solvers.heuristics import walking_distance as walking
from fifteen_solvers.heuristics.linear_conflict import linear_conflict, linear_conflict_to
from fifteen_solvers.heuristics.manhattan import manhattan_to
from fifteen_solvers.textbook import ida, kernel_heuristics
from fifteen_solvers.textbook.problem import neighbours
from strategies import puzzles, walked

KORF = published.boards("korf100")
KORF_NODES = {int(row["id"]): int(row["manhattan_nodes"]) for row in published.rows("korf100")}
SMALLEST = sorted(KORF_NODES, key=KORF_NODES.get)[:12]
HEURISTICS = {
    "ida-manhattan": manhattan_to,
    "ida-linear-conflict": linear_conflict_to,
    "walking-distance": walking.walking_distance_to,
}


def textbook_nodes(puzzle, estimate):
    """Nodes that recursive IDA* generates when it works out every estimate afresh."""
    nodes = 1

    def reaches_goal(tiles, parent, allowance):
        nonlocal nodes
        if tiles == puzzle.goal.tiles:
            return True
        for child in neighbours(tiles, puzzle.start.width):
            if child != parent:
                nodes += 1
                if estimate(child) < allowance and reaches_goal(child, tiles, allowance - 1):
                    return True
        return False

    bound = estimate(puzzle.start.tiles)
    while not reaches_goal(puzzle.start.tiles, None, bound):
        bound += 2
    return nodes


@pytest.mark.parametrize("number", SMALLEST)
def test_korfs_published_node_counts(number):
    puzzle, length = KORF[number]
    solution = solve(puzzle, "ida-manhattan")
    assert (len(solution.moves), solution.nodes) == (length, KORF_NODES[number])


@pytest.mark.parametrize("solver", ["ida-linear-conflict", "walking-distance"])
def test_stronger_heuristics_give_korfs_lengths_in_fewer_nodes(solver):
    for number in SMALLEST:
        puzzle, length = KORF[number]
        solution = solve(puzzle, solver)
        assert len(solution.moves) == length
        assert solution.nodes < KORF_NODES[number]


@pytest.mark.parametrize("solver", HEURISTICS)
@settings(max_examples=40)
@given(data=st.data())
def test_the_kernels_running_estimate_is_the_real_one(solver, data):
    side = st.integers(2, 4 if solver == "walking-distance" else 7)
    puzzle = data.draw(puzzles(st.tuples(side, side), steps=24))
    assert solve(puzzle, solver).nodes == textbook_nodes(puzzle, HEURISTICS[solver](puzzle.goal))


@pytest.mark.parametrize("solver", HEURISTICS)
def test_pausing_after_every_node_changes_nothing(solver, monkeypatch):
    puzzle = Puzzle.random(3, seed=1)
    unbroken = solve(puzzle, solver)
    monkeypatch.setattr(ida, "_NODES_PER_CALL", 1)
    paused = solve(puzzle, solver)
    assert (paused.moves, paused.nodes) == (unbroken.moves, unbroken.nodes)


@pytest.mark.parametrize("size", [(100, 100), (2, 100), (100, 2)])
def test_a_nearly_solved_big_board(size):
    (goal,) = goal_boards("standard", *size)
    puzzle = walked(goal, 16, seed=2)
    solution = solve(puzzle, "ida-linear-conflict")
    assert linear_conflict(puzzle) <= len(solution.moves) <= 16
    assert solution.nodes < 10_000


def test_a_random_big_board_gives_up_with_a_bound():
    puzzle = Puzzle.random(100, seed=1)
    with pytest.raises(GaveUpError, match="time limit") as caught:
        solve(puzzle, "ida-linear-conflict", Control(time_limit=0.2))
    assert caught.value.lower_bound >= linear_conflict(puzzle)


def test_the_path_counts_against_the_memory_limit():
    with pytest.raises(GaveUpError, match="memory limit of 5 MB"):
        solve(Puzzle.random(100, seed=1), "ida-manhattan", Control(memory_limit=5_000_000))


def test_walking_distance_refuses_long_sides():
    with pytest.raises(UnsupportedError, match="sides up to 4"):
        solve(Puzzle.random(5, 3, seed=1), "walking-distance")


@pytest.mark.parametrize("measured", [False, True], ids=["distances", "transitions"])
def test_building_the_walking_distance_table_can_be_cancelled(monkeypatch, measured):
    monkeypatch.setattr(walking, "_distances", {})
    goal = KORF[1][0].goal
    state = walking.abstract_states(goal, goal.tiles)[0]
    if measured:
        walking.distances(state)
    control = Control()
    control.cancel()
    with pytest.raises(CancelledError):
        kernel_heuristics._transition_table(state, control)
    assert (state in walking._distances) == measured
