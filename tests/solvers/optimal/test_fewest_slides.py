"""The fewest slides: against a search that shares no code, and against published figures."""

from collections import Counter
from functools import cache
from random import Random

import pytest

import published
from fifteen_core import (
    Board,
    CancelledError,
    Control,
    GaveUpError,
    Metric,
    Puzzle,
    UnsupportedError,
    solve,
)
from fifteen_solvers.beam import search
from fifteen_solvers.beam.placer import Placer
from fifteen_solvers.heuristics.slide_bound import slide_bound
from fifteen_solvers.optimal.slides import shortest, tables
from fifteen_solvers.optimal.slides.endings import colourings_for

KORF = published.boards("korf100_slides", "slides")
FARTHEST_3X3 = Puzzle(Board.parse("8 6 7/2 5 4/3 0 1"))


def in_slides(puzzle, solver="auto", **options):
    return solve(puzzle, solver, Control(metric="slides", **options))


def goal_with_blank_at(cell, width, height):
    tiles = list(range(1, width * height))
    return Board([*tiles[:cell], 0, *tiles[cell:]], width)


@cache
def slides_to(goal):
    """{tiles: fewest slides to the goal}, by breadth-first search."""
    width, cells = goal.width, len(goal.tiles)
    distance, queue = {goal.tiles: 0}, [goal.tiles]
    for tiles in queue:
        blank = tiles.index(0)
        left = blank - blank % width
        for end, step in (left - 1, -1), (left + width, 1), (-1, -width), (cells, width):
            moved = list(tiles)
            for cell in range(blank + step, end, step):
                moved[cell - step], moved[cell] = moved[cell], 0
                if (child := tuple(moved)) not in distance:
                    distance[child] = distance[tiles] + 1
                    queue.append(child)
    return distance


@pytest.mark.parametrize("size", ["2x3", "2x4"])
def test_the_reference_search_gives_the_published_distribution(size):
    rows = published.rows("depth_distributions_slides")
    counts = {int(row["depth"]): int(row["count"]) for row in rows if row["size"] == size}
    assert Counter(slides_to(goal_with_blank_at(0, 2, int(size[-1]))).values()) == counts


@pytest.mark.parametrize(
    ("width", "height", "blank"),
    [(2, 2, 3), (2, 3, 0), (2, 3, 3), (3, 2, 4), (4, 2, 7), (2, 4, 5), (3, 3, 5)],
)
def test_answers_are_exact_for_any_goal(width, height, blank):
    goal = goal_with_blank_at(blank, width, height)
    boards = list(slides_to(goal).items())
    for tiles, fewest in [*boards[:30], *Random(1).choices(boards, k=100), *boards[-10:]]:
        puzzle = Puzzle(Board(tiles, width), goal)
        solution = in_slides(puzzle)
        assert (solution.slides, solution.lower_bound, solution.optimal) == (fewest, fewest, True)
        assert slide_bound(puzzle) <= fewest


@pytest.mark.parametrize("solver", ["auto", "ida", "fast"])
def test_korfs_boards(solver):
    for puzzle, fewest in list(KORF.values())[:8]:
        solution = in_slides(puzzle, solver)
        assert (solution.cost, solution.optimal, solution.metric) == (fewest, True, "slides")


@pytest.mark.parametrize("size", [(3, 4), (6, 2)])
def test_a_hard_board_gets_more_tables_and_the_same_length(monkeypatch, size):
    puzzles = [Puzzle.random(*size, seed=seed) for seed in range(5)]
    usual = [in_slides(puzzle) for puzzle in puzzles]
    monkeypatch.setattr(shortest, "_HARD_BOARD_NODES", 0)
    with_all = [in_slides(puzzle) for puzzle in puzzles]
    assert [each.slides for each in with_all] == [each.slides for each in usual]
    assert sum(each.nodes for each in with_all) < sum(each.nodes for each in usual)


def test_a_search_that_pauses_often_ends_alike(monkeypatch):
    usual, reports = in_slides(FARTHEST_3X3), []
    monkeypatch.setattr("fifteen_solvers.optimal.slides.iteration._NODES_PER_CALL", 1)
    paused = in_slides(FARTHEST_3X3, progress=reports.append)
    assert (paused.moves, paused.nodes) == (usual.moves, usual.nodes)
    assert len(reports) > 20
    assert max(report.bound for report in reports) == usual.iterations[-1][0] == usual.slides
    assert sum(nodes for _, nodes in usual.iterations) == usual.nodes


def test_a_cancelled_search_stops_with_a_bound_in_slides():
    puzzle, fewest = KORF[3]
    control = Control(metric="slides", progress=lambda at: at.bound == 30 and control.cancel())
    with pytest.raises(CancelledError) as raised:
        solve(puzzle, "auto", control)
    assert raised.value.lower_bound == 30 < fewest


def test_at_the_time_limit_ida_gives_up_and_auto_settles():
    puzzle, fewest = KORF[3]
    with pytest.raises(GaveUpError, match="time limit") as raised:
        in_slides(puzzle, "ida", time_limit=1e-9)
    settled = in_slides(puzzle, time_limit=1e-9)
    assert 0 < raised.value.lower_bound == settled.lower_bound < fewest <= settled.slides
    assert not settled.optimal


@pytest.mark.parametrize("solver", ["auto", "fast"])
def test_a_fallback_that_runs_out_of_time_names_the_callers_limit(monkeypatch, solver):
    monkeypatch.setattr("fifteen_solvers.fewest_slides.MIN_TIME_LIMIT", 0)
    monkeypatch.setattr("fifteen_solvers.fast.MIN_TIME_LIMIT", 0)
    puzzle, fewest = KORF[3]
    with pytest.raises(GaveUpError, match="time limit of 1e-09 s") as raised:
        in_slides(puzzle, solver, time_limit=1e-9)
    assert slide_bound(puzzle) <= raised.value.lower_bound < fewest


def test_the_memory_limit_decides_how_many_tables_are_used():
    puzzle, fewest = KORF[7]
    usual = in_slides(puzzle)
    one_table = tables.memory_needed(colourings_for(puzzle.goal, 1))
    cramped = in_slides(puzzle, memory_limit=one_table)
    assert (cramped.slides, cramped.optimal) == (fewest, True)
    assert cramped.nodes > usual.nodes
    with pytest.raises(GaveUpError, match="need a memory limit of 16 MB") as raised:
        in_slides(puzzle, memory_limit=one_table - 1)
    assert raised.value.lower_bound == slide_bound(puzzle)


@pytest.mark.parametrize(
    ("size", "goal"), [((5, 5), None), ((10, 9), None), ((2, 20), "snail"), ((4, 24), None)]
)
def test_a_big_board_takes_far_fewer_slides_than_its_solution_in_moves(size, goal):
    puzzle, reports = Puzzle.random(*size, goal=goal, seed=1), []
    solution = in_slides(puzzle, effort=0.3, progress=reports.append)
    assert solution.slides < 0.85 * solve(puzzle, "fast", Control(effort=0.3)).slides
    assert (solution.optimal, solution.lower_bound) == (False, slide_bound(puzzle))
    assert {report.bound for report in reports} - {None} == {solution.lower_bound}


@pytest.mark.parametrize("goal", ["standard", "snail"])
def test_a_long_thin_board_is_not_lost_in_stalls(goal):
    puzzles = [Puzzle.random(2, 20, goal=goal, seed=seed) for seed in range(8)]
    assert max(solve(p, "fast", Control(effort=0.1, metric="slides")).cost for p in puzzles) < 300


def test_the_beam_comes_near_the_fewest_slides():
    found = fewest = 0
    for puzzle, published_slides in list(KORF.values())[:8]:
        attempts = search.BigBoardSearch(puzzle, Control(metric="slides"))
        attempts.attempt(0.01)
        attempts.attempt(1)
        found, fewest = found + attempts.solution().slides, fewest + published_slides
    assert fewest <= found <= fewest + 4


@pytest.fixture
def placing_metrics(monkeypatch):
    """The metric of each search that places tiles. The first one in slides stalls."""
    metrics, place = [], Placer.search

    def stalling_once(self, group, metric, *rest):
        stalls = metric is Metric.SLIDES and metric not in metrics
        metrics.append(metric)
        return 1 if stalls else place(self, group, metric, *rest)

    monkeypatch.setattr(Placer, "search", stalling_once)
    return metrics


def test_a_line_on_which_the_beam_stalls_is_placed_in_moves(placing_metrics):
    in_slides(Puzzle.random(4, 24, seed=1), effort=0.1)
    first = placing_metrics.index(Metric.SLIDES)
    assert placing_metrics[first : first + 3] == [Metric.SLIDES, Metric.MOVES, Metric.SLIDES]


def test_the_lines_of_a_huge_board_are_placed_in_moves(placing_metrics, monkeypatch):
    monkeypatch.setattr(search, "_MAX_CELLS_FOR_SLIDES", 95)
    in_slides(Puzzle.random(4, 24, seed=1), effort=0.1)
    assert set(placing_metrics) == {Metric.MOVES}


def test_ida_refuses_a_board_that_it_cannot_prove():
    with pytest.raises(UnsupportedError, match="up to 16 cells"):
        in_slides(Puzzle.random(6, 3, seed=1), "ida")


def test_an_option_for_searches_in_moves_is_refused():
    with pytest.raises(UnsupportedError, match="weight is for the metric moves"):
        in_slides(FARTHEST_3X3, "ida", weight=2)
