"""A slip in calling the API gets an error that says what to write."""

import pytest

from fifteen_core import Board, Control, FifteenError, Game, Puzzle, solve, solve_many

TEXT = "1 2 3/4 0 6/7 5 8"
BOARD = Board.parse(TEXT)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: solve(BOARD), r"not Board: make one with Puzzle\(board\)"),
        (lambda: solve(TEXT), "expected a Puzzle, not str"),
        (lambda: Game(BOARD), "expected a Puzzle, not Board"),
        (lambda: solve(Puzzle(BOARD), Control()), "a name or a function, not Control"),
        (lambda: Game().push("up"), "n, s, e or w"),
        (lambda: Board(BOARD.rows), "one flat list"),
        (lambda: Board(TEXT), "Board.parse reads text"),
        (lambda: Puzzle(BOARD, list(range(9))), "the goal is not a Board"),
        (lambda: BOARD.locate(99), "no tile 99"),
    ],
)
def test_the_error_says_what_to_write(slip, advice):
    with pytest.raises(FifteenError, match=advice):
        slip()


def test_a_batch_carries_on_past_a_slip():
    slip, solution = solve_many([BOARD, Puzzle(BOARD)], "bfs")
    assert ("expected a Puzzle" in str(slip), len(solution.moves)) == (True, 2)
