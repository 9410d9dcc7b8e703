from collections import Counter
from itertools import permutations
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifteen_core import Board, InvalidBoardError, Puzzle, goal_boards


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize("goal", ["standard", "blank-first", "snail"])
def test_parity_agrees_with_a_complete_search(width, goal):
    reached, waiting = set(), list(goal_boards(goal, width, 6 // width))
    while waiting:
        if (board := waiting.pop()) not in reached:
            reached.add(board)
            waiting += map(board.apply, board.legal_moves())
    every = [Board(tiles, width) for tiles in permutations(range(6))]
    assert {board for board in every if Puzzle(board, goal).solvable} == reached


@pytest.mark.parametrize(
    ("text", "solvable"),
    [
        ("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12", True),
        ("1 2 3 4/5 6 7 8/9 10 11 0/13 15 14 12", False),
        ("1 2/3 0/5 4", True),
        ("1 2 3/0 5 4", False),
        ("1 3 4/8 0 2/7 6 5", False),
    ],
)
def test_parity_on_even_widths_and_rectangles(text, solvable):
    puzzle = Puzzle(Board.parse(text))
    assert puzzle.solvable is solvable
    assert ("cannot" not in puzzle.explain()) is solvable


def test_an_unsolvable_board_names_the_goals_that_it_reaches():
    assert Puzzle(Board.parse("1 3 4/8 0 2/7 6 5")).explain().endswith("does reach: snail.")


@given(st.permutations(range(16)))
def test_every_order_reaches_exactly_one_mystic_goal(tiles):
    board = Board(tiles)
    reached = [goal for goal in goal_boards("mystic", 4, 4) if Puzzle(board, goal).solvable]
    assert reached == [Puzzle(board, "mystic").goal]


def test_snails():
    assert str(goal_boards("snail", 4, 4)[0]) == "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"
    assert str(goal_boards("snail", 2, 3)[0]) == "1 2/0 3/5 4"


@pytest.mark.parametrize("goal", ["mystic", "spiral", "1 2/3 0", "", Board(range(4))])
def test_a_goal_must_fit(goal):
    with pytest.raises(InvalidBoardError):
        Puzzle(Board(range(9)), goal)


def test_anything_with_tiles_and_a_width_is_a_board():
    puzzle = Puzzle(SimpleNamespace(tiles=[1, 2, 3, 4, 0, 5], width=3), "0 1 2 3 4 5")
    assert (str(puzzle.start), puzzle.goal_name) == ("1 2 3/4 0 5", "blank-first")


def test_deals_are_solvable_unsolved_and_uniform():
    generator = Random(1)
    deals = Counter(Puzzle.random(2, seed=generator) for _ in range(11_000))
    assert len(deals) == 11
    assert all(deal.solvable and deal.start != deal.goal for deal in deals)
    assert all(900 < count < 1100 for count in deals.values())


def test_a_seed_gives_the_same_board_for_ever():
    assert str(Puzzle.random(3, 4, goal="snail", seed=1).start) == "8 11 4/0 5 6/10 3 2/7 9 1"
