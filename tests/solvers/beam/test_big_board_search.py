"""`solve` replays every answer, so a test here that gets one has a legal solution."""

import random
import threading

import pytest

import published
from fifteen_core import Board, CancelledError, Control, Metric, Puzzle, solve
from fifteen_solvers.beam import learned, search, weights
from fifteen_solvers.runtime import limits


def fast(puzzle, **options):
    return solve(puzzle, "fast", Control(**options))


@pytest.mark.parametrize("goal", ["standard", "blank-first", "snail"])
@pytest.mark.parametrize("size", [(2, 7), (6, 3), (8, 6), (14, 14), (23, 2), (3, 25), (21, 16)])
@pytest.mark.parametrize("metric", Metric)
def test_any_shape_and_goal_is_solved(size, goal, metric):
    solution = fast(Puzzle.random(*size, goal=goal, seed=2), effort=0.01, metric=metric)
    assert 0 < solution.lower_bound < solution.cost


def test_a_blank_that_is_trapped_in_a_corner_is_led_out(monkeypatch):
    led, lead = [], search._to_the_middle

    def leading(part):
        led.append(list(part.after(lead(part)).tiles).index(part.blank_home))
        return lead(part)

    monkeypatch.setattr(search, "_to_the_middle", leading)
    monkeypatch.setattr(learned, "_STALL_LIMIT", 10)
    fast(Puzzle.random(20, seed=1), effort=0.01)
    assert set(led) == {10 * 20 + 10}


@pytest.mark.parametrize("size", [(2, 9), (3, 7), (6, 6), (9, 7)])
def test_a_beam_that_always_stalls_still_ends_at_the_goal(monkeypatch, size):
    useless = bytes(len(weights.load(weights.Model.SMALL)))
    monkeypatch.setattr(weights, "load", lambda _: useless)
    for seed in range(3):
        start, goal = (Puzzle.random(*size, seed=2 * seed + n).start for n in range(2))
        stages = set()
        fast(Puzzle(start, goal), effort=0.01, progress=lambda p, to=stages: to.add(p.stage))
        assert "Placing tiles" in stages


def test_a_tenth_of_the_usual_effort_comes_near_deepcubea():
    rows = published.rows("deepcubea48")[:4]
    ours = sum(len(fast(Puzzle(Board.parse(row["tiles"])), effort=0.1).moves) for row in rows)
    assert ours < 1.03 * sum(int(row["deepcubea_length"]) for row in rows)


def test_ten_times_the_effort_is_ten_times_the_nodes_and_a_shorter_answer():
    less, more = (fast(Puzzle.random(8, seed=1), effort=effort) for effort in (0.05, 0.5))
    assert len(more.moves) < len(less.moves)
    assert 7 < more.nodes / less.nodes < 13


@pytest.mark.parametrize("metric", Metric)
def test_narrowing_near_the_goal_saves_nodes_and_costs_no_length(monkeypatch, metric):
    puzzles = [Puzzle.random(5, seed=seed) for seed in range(5)]
    narrowed = [fast(puzzle, effort=0.1, metric=metric) for puzzle in puzzles]
    monkeypatch.setattr(search, "_HALVINGS", 0)
    wide = [fast(puzzle, effort=0.1, metric=metric) for puzzle in puzzles]
    assert [each.cost for each in narrowed] == [each.cost for each in wide]
    assert sum(each.nodes for each in narrowed) < 0.9 * sum(each.nodes for each in wide)


@pytest.mark.parametrize(("side", "moves"), [(10, 100), (25, 40), (40, 40)])
@pytest.mark.parametrize("metric", Metric)
def test_a_board_near_the_goal_takes_no_more_moves_than_mixed_it(side, moves, metric):
    choose = random.Random(1).choice
    boards = [Puzzle.random(side, seed=1).goal] * 2
    for _ in range(moves):
        near = [boards[-1].after([move]) for move in boards[-1].legal_moves()]
        boards.append(choose([board for board in near if board != boards[-2]]))
    assert fast(Puzzle(boards[-1]), effort=0.1, metric=metric).cost <= moves


def test_an_answer_as_short_as_the_bound_is_proven_and_ends_the_search():
    solution = fast(Puzzle(Board([*range(1, 33), 0, 33, 34, 35])), effort=1000)
    assert (len(solution.moves), solution.optimal) == (3, True)
    assert solution.nodes < 100


@pytest.fixture
def three_cores(monkeypatch):
    monkeypatch.setattr(search, "usable_cores", lambda: 3)
    monkeypatch.setattr(learned, "_MIN_SLICE", 200)


@pytest.mark.parametrize("metric", Metric)
def test_threads_share_the_work_and_do_not_change_the_answer(three_cores, monkeypatch, metric):
    puzzle, threads = Puzzle.random(6, seed=1), []
    alone = fast(puzzle, effort=0.05, metric=metric)
    monkeypatch.setattr(learned, "_MAX_SLICE", 300)
    before = threading.active_count()
    shared = fast(
        puzzle,
        effort=0.05,
        metric=metric,
        jobs=3,
        progress=lambda _: threads.append(threading.active_count()),
    )
    assert (shared.moves, shared.nodes) == (alone.moves, alone.nodes)
    assert max(threads) > before == threading.active_count()


def test_a_wide_beam_on_threads_can_be_cancelled(three_cores):
    control = Control(effort=1000, jobs=3)
    control.progress = lambda p: not p.preparing and p.done > 300_000 and control.cancel()
    with pytest.raises(CancelledError) as stop:
        solve(Puzzle.random(7, seed=1), "fast", control)
    assert stop.value.nodes < 400_000


def test_the_best_so_far_is_returned_at_the_time_limit():
    solution = fast(Puzzle.random(7, seed=1), effort=1000, time_limit=0.3)
    assert 0 < solution.lower_bound < len(solution.moves)


def test_the_beam_keeps_within_the_memory_limit(monkeypatch):
    sizes, path = [], learned.Beam.path

    def measuring(self):
        buffers = [*self._buffers.values(), *self._checkpoints]
        sizes.append(sum(memoryview(buffer).nbytes for buffer in buffers))
        return path(self)

    monkeypatch.setattr(learned.Beam, "path", measuring)
    fast(Puzzle.random(6, seed=1), effort=1000, memory_limit=6_000_000)
    assert 3_000_000 < max(sizes) < 6_000_000


def test_a_long_answer_can_be_cancelled_while_it_is_written_out(monkeypatch):
    control = Control()
    attempts = search.BigBoardSearch(Puzzle.random(2, 23, seed=2), control)
    attempts.attempt(0.01)
    monkeypatch.setattr(limits, "_ITEMS_PER_CHECK", 10)
    control.cancel()
    with pytest.raises(CancelledError):
        attempts.solution()
