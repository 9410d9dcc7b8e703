"""In a batch, small boards are searched together. No answer may depend on that."""

from dataclasses import replace
from itertools import count

import pytest

from fifteen_core import (
    Board,
    Control,
    GaveUpError,
    InvalidBoardError,
    PluginError,
    Puzzle,
    UnsolvableError,
    plugins,
    solve,
    solve_many,
)
from fifteen_solvers.optimal.ida import head_start


@pytest.fixture
def group_sizes(monkeypatch):
    sizes, open_searches = [], head_start.open_searches

    def counting(*arguments):
        openings = open_searches(*arguments)
        sizes.append(len(openings))
        return openings

    monkeypatch.setattr(head_start, "open_searches", counting)
    return sizes


def timeless(solution):
    return replace(solution, seconds=0), solution.tables


@pytest.mark.parametrize("best_moves", [False, True])
@pytest.mark.parametrize(
    ("size", "goal"), [((4, 4), None), ((3, 3), "snail"), ((2, 2), None), ((5, 2), "blank-first")]
)
def test_each_answer_is_the_one_that_the_board_gets_alone(group_sizes, size, goal, best_moves):
    puzzles = [Puzzle.random(*size, goal=goal, seed=seed) for seed in range(40)]
    control = Control(best_moves=best_moves, tables="small")
    together = list(solve_many(puzzles, "ida", control))
    alone = [solve(puzzle, "ida", control) for puzzle in puzzles]
    assert list(map(timeless, together)) == list(map(timeless, alone))
    assert max(group_sizes) > 3
    assert all(each.seconds > 0 for each in together)


def test_other_goals_and_errors_among_the_boards_keep_their_places():
    easy, error = Puzzle.random(3, seed=1), InvalidBoardError("not a board")
    odd_ones = [
        Puzzle(easy.goal),
        Puzzle(Board.parse("2 1/3 0")),
        error,
        Puzzle.random(3, goal="snail", seed=2),
        Puzzle.parse("R R G/_ G R/G R G", "R G R/G _ G/R G R"),
    ]
    answers = list(solve_many([each for odd in odd_ones for each in (easy, easy, odd)]))
    assert [len(each.moves) for each in answers[::3] + answers[1::3]] == [solve(easy).cost] * 10
    solved, unsolvable, passed_on, snail, colours = answers[2::3]
    assert solved.moves == () and isinstance(unsolvable, UnsolvableError) and passed_on is error
    assert [snail.moves, colours.moves] == [solve(odd).moves for odd in odd_ones[3:]]


def test_the_time_limit_counts_the_head_start():
    puzzles = [Puzzle.random(4, seed=seed) for seed in range(5)]
    answers = list(solve_many(puzzles, "ida", Control(time_limit=1e-9)))
    assert all(isinstance(each, GaveUpError) and each.lower_bound > 30 for each in answers)


def test_a_generator_is_not_read_ahead_since_it_may_wait():
    seeds = count()
    next(solve_many(Puzzle.random(3, seed=seed) for seed in seeds))
    assert next(seeds) == 1


def test_a_plugins_head_start_is_verified_and_blamed(monkeypatch):
    puzzles, ida = [Puzzle.random(3, seed=seed) for seed in range(2)], plugins().solvers["ida"]
    wrong = solve(puzzles[1])
    for start, words in (
        (lambda *_: [(lambda *_: wrong, 0)], "gave a wrong answer"),
        (lambda *_: 1 / 0, "crashed"),
    ):
        monkeypatch.setitem(plugins().solvers, "ida", replace(ida, head_start=start))
        first, second = solve_many(puzzles, "ida")
        assert isinstance(first, PluginError) and words in str(first)
        assert second.moves == wrong.moves
