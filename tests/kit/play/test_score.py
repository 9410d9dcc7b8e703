"""The count and its score, in moves and in slides."""

from fifteen_core import Board, Control, Puzzle, solve
from fifteen_kit.play.state import Score

BOARD = "3 0 4/5 8 1/2 6 7"
"""Its fewest slides, 18, are not those of a solution with the fewest moves."""


def ways(metric):
    solution = solve(Puzzle(Board.parse(BOARD)), control=Control(metric=metric))
    return [move.direction for move in solution.moves]


def test_moves_in_one_direction_are_one_slide_however_they_were_made(play):
    session = play("0 2 3/1 5 6/4 7 8", "nnw", metric="slides")
    assert session.state().score == Score("slides", 2)
    session.undo()
    assert session.state().score == Score("slides", 1)


def test_a_game_that_is_perfect_in_slides_is_not_so_in_moves(play):
    session = play(BOARD, ways("slides"), metric="slides")
    score = session.wait(review=True).score
    assert (score, score.efficiency) == (Score("slides", 18, 18, True), 1)
    session.set_preferences(count_slides=False)
    score = session.wait(review=True).score
    assert (score.metric, score.shortest, score.exact) == ("moves", len(ways("moves")), True)
    assert score.efficiency < 1


def test_a_review_can_change_to_slides_after_the_win(play):
    session = play(BOARD, ways("moves"))
    assert session.wait(review=True).score.efficiency == 1
    session.set_preferences(count_slides=True)
    score = session.wait(review=True).score
    assert score.made > score.shortest == 18


def test_the_launcher_s_metric_is_not_remembered(play):
    assert play(metric="slides").state().preferences.count_slides
    assert not play().state().preferences.count_slides
