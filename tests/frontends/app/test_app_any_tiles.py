"""Games whose tiles have labels, or whose goal has open cells."""

import pytest

from fifteen_core import Puzzle, UnsupportedError, solve
from fifteen_frontends.app import parts
from fifteen_frontends.common.art.colours import DARK, LIGHT, tile_colours
from fifteen_kit import link_to, read_link
from waiting import wait_for

COLOURS = Puzzle.parse("R R G/_ G R/G R G", "R G R/G _ G/R G R")
FIRST_ROW = Puzzle.parse("4 1 3/7 2 6/0 5 8", "1 2 3/x x x/x x x")
WORDS = Puzzle.parse("C D A/G P O/U _ T", "D O G/C A T/U P _")
ALL = pytest.mark.parametrize("puzzle", [COLOURS, FIRST_ROW, WORDS], ids=repr)


def hinted(user):
    user.session.ask_hint()
    return user.session.wait()


@ALL
def test_the_hints_win_in_the_fewest_moves(start, puzzle):
    user, shortest = start(puzzle), solve(puzzle).cost
    for left in range(shortest, 0, -1):
        state = hinted(user)
        assert (state.advice.distance, state.advice.exact) == (left, True)
        assert f"Hint: slide {puzzle.label(state.hint.tile)} " in user.text
        user.keys(state.hint.direction)
    assert user.game.won
    assert user.view.scene.is_solved


def test_where_the_blank_is_free_the_coach_assumes_no_parity(start):
    user, steps = start(FIRST_ROW), set()
    before = hinted(user).advice.distance
    for way in "wwsseenw" + "wsenwnes" * 2:
        advice = hinted(user.keys(way)).advice
        assert advice.distance == solve(FIRST_ROW.at(user.game.board)).cost
        steps, before = steps | {advice.distance - before}, advice.distance
    assert 0 in steps


@ALL
def test_the_tutor_leads_to_a_win_from_any_detour(start, puzzle):
    user = start(puzzle)
    for turn in range(300):
        if user.game.won:
            break
        user.session.ask_hint(method=True)
        move = user.session.wait().hint
        user.keys((user.game.board.legal_moves()[0] if turn in (2, 5, 9) else move).direction)
    assert user.game.won
    state = user.session.wait(review=True)
    assert sum(stage.moves for stage in state.stages) == state.moves_made
    assert state.review.shortest.distance == solve(puzzle).cost


@ALL
def test_a_dealt_game_is_saved_recorded_and_shared_with_its_labels(start, puzzle):
    user = start(puzzle)
    user.session.new_game()
    dealt, id = user.game.puzzle, user.session.id
    assert (dealt.goal_text, sorted(dealt.labels)) == (puzzle.goal_text, sorted(puzzle.labels))
    user.keys(solve(dealt).moves[0].direction)
    board = user.game.board
    user.session.new_game(4, goal="standard")
    user.session.resume(id)
    assert (user.game.puzzle, user.game.board) == (dealt, board)
    moves = user.finish().game.moves
    [record] = [each for each in user.session.records() if each.won]
    assert record.settings == start(puzzle).app.state.settings
    user.session.open_record(record.id)
    assert user.session.state().puzzle == dealt
    linked = read_link(f"See https://example.org/{link_to(dealt, moves)}.")
    assert (linked.puzzle.start_text, linked.puzzle.goal_text) == (
        dealt.start_text,
        dealt.goal_text,
    )
    assert len(linked.moves) == len(moves)


@ALL
def test_a_copied_board_is_pasted_with_its_goal(start, puzzle):
    copied = start(puzzle).keys("K").part(parts.TextBox, "Scramble").text
    user = start()
    user.app.run("open_text", copied)
    assert user.view.scene.puzzle.goal_text == puzzle.goal_text
    assert user.click("Play it").game.puzzle == puzzle


def test_the_editor_takes_no_numbers_among_labels(start):
    user = start(COLOURS).keys("E", "7")
    assert user.view.scene.board == COLOURS.start


def test_the_goal_shows_no_tile_in_an_open_cell(start):
    user = start(FIRST_ROW)
    assert not user.view.scene.labels
    user.session.toggle_goal()
    assert user.view.scene.labels == dict.fromkeys(range(3, 9), "")


def test_many_goals_are_not_dealt_at_a_distance(start):
    user = start(COLOURS)
    user.session.new_game(difficulty="easy")
    wait_for(lambda: user.session.state().dealing.error)
    assert isinstance(user.session.state().dealing.error, UnsupportedError)


@pytest.mark.parametrize("palette", [LIGHT, DARK])
def test_equal_tiles_have_one_colour_and_red_is_red(palette):
    colours = tile_colours(COLOURS, palette)
    of_label = {COLOURS.label(tile): bytes.fromhex(colours[tile][1:]) for tile in range(1, 9)}
    assert len({colours[tile] for tile in range(1, 9)}) == 2
    assert [list(of_label[label]).index(max(of_label[label])) for label in "RG"] == [0, 1]


def test_a_board_that_begins_solved_can_be_drawn_at_once(start):
    assert start(FIRST_ROW.at(FIRST_ROW.goal)).app.view().scene.is_solved
