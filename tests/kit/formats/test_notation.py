import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fifteen_core import Board, IllegalMoveError, Move, Puzzle
from fifteen_frontends.common.wording import describe_move
from fifteen_kit import parse_attempt
from fifteen_kit.formats.moves import parse_moves
from fifteen_kit.formats.notations import NOTATIONS, NotationError, format_moves

BOARD = Board.parse("1 2 3/0 5 6/4 7 8")
MOVES = (Move(4, "n"), Move(7, "w"), Move(8, "w"))


@pytest.mark.parametrize(
    ("name", "text", "when_solved"),
    [
        ("list", "[ {4,'n'}, {7,'w'}, {8,'w'} ]", "[ ]"),
        ("lines", "1: {4,'n'}\n2: {7,'w'}\n3: {8,'w'}", ""),
        ("letters", "ULL", ""),
        ("blank-letters", "drr", ""),
    ],
)
def test_formats(name, text, when_solved):
    assert format_moves(MOVES, name) == text
    assert format_moves((), name) == when_solved


@pytest.mark.parametrize(
    "text",
    [
        *("ULL", "u l l", "UL2", "U1, L2", "nww", "up left left", "4 7 8", "4,8"),
        *("Letters: ULL", "Up, Left, Left.", "U->L->L", "4-7-8", "4. 7. 8."),
        *("1. up\n2. left\n3. left", "Step 1: Up\nStep 2: L2", "move 1: 4 up\nmove 2: 7 w 8 w"),
        *("4 up, 7 left, 8 left", "4n 7w 8w", "4 U 7 L 8 L", "4 up\n7, 8 left"),
        "1 2 3/0 5 6/4 7 8: 3 moves, not proven shortest (lower bound 1): ULL",
        "[(4, 'n'), (7, 'w'), (8, 'w')]",
        json.dumps([move._asdict() for move in MOVES]),
        json.dumps({"board": str(BOARD), "moves": [move._asdict() for move in MOVES], "nodes": 3}),
    ],
)
def test_spellings(text):
    assert parse_moves(text, BOARD) == MOVES


@given(st.lists(st.integers(0, 3), max_size=30), st.sampled_from(NOTATIONS))
def test_every_notation_is_read_back(choices, name):
    board, moves = BOARD, []
    for choice in choices:
        legal = board.legal_moves()
        moves.append(legal[choice % len(legal)])
        board = board.apply(moves[-1])
    assert parse_moves(format_moves(moves, name), BOARD, name) == (*moves,)
    assert parse_moves(", ".join(map(describe_move, moves)), BOARD) == (*moves,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("UU", "move 2: no tile can go up"),
        ("L999999999", "move 3: no tile can go left"),
        ("{7,'n'}", "move 1: tile 7 cannot go up"),
        ("4 down", "move 1: tile 4 cannot go down"),
        ("4 3", "move 2: tile 3 is not in line"),
        ("9", "there is no tile 9"),
        ("drr", "do work as the blank's direction"),
    ],
)
def test_the_first_illegal_move_is_named(text, message):
    with pytest.raises(IllegalMoveError, match=message):
        parse_moves(text, BOARD)


@pytest.mark.parametrize("text", ["UQ", "{4,'q'}", "L" + "9" * 5000], ids=lambda t: t[:9])
def test_text_that_is_no_moves(text):
    with pytest.raises(NotationError):
        parse_moves(text, BOARD)


@pytest.mark.parametrize("text", ["U 8", "up 4, left 7, left 8", "U L 2", "U 7 L", "4 U L"])
def test_a_number_among_directions_is_not_guessed_at(text):
    with pytest.raises(NotationError, match="a tile or a count"):
        parse_moves(text, BOARD)


def test_a_word_that_begins_like_a_move_is_quoted_whole():
    with pytest.raises(NotationError, match="'undo' is not a move"):
        parse_moves("undo", Board.parse("1 0 3/4 2 6/7 5 8"))


def test_the_results_of_several_boards_are_not_taken_for_one():
    with pytest.raises(NotationError, match="several boards"):
        parse_moves('{"id": "a", "status": "solved", "moves": []}\n' * 2, BOARD)


@pytest.mark.parametrize("four", ["L2R2", "LLRR", "left left right right ", "5 6 6 5 ", "6 5 "])
def test_the_number_of_moves_is_bounded(four):
    assert len(parse_moves(four * 2, BOARD, limit=8)) == 8
    with pytest.raises(NotationError, match="at most 8"):
        parse_moves(four * 3, BOARD, limit=8)


@pytest.mark.parametrize("moves", ["RL", "R1L1", "r, l, ", "right left ", "9 9 ", "{9,'e'} " * 2])
def test_too_many_moves_are_counted_before_any_is_replayed(moves):
    with pytest.raises(NotationError, match="at most 1,000"):
        parse_moves(moves * 501, BOARD, limit=1000)


@pytest.mark.parametrize("text", ["drr", "3\nULL", "3\ndrr", "3\n4 7 8", "3\r\nU L L"])
def test_the_goal_settles_what_an_attempt_leaves_open(text):
    assert parse_attempt(text, Puzzle(BOARD)) == MOVES


def test_a_named_notation_is_kept_to():
    with pytest.raises(IllegalMoveError):
        parse_attempt("drr", Puzzle(BOARD), "letters")


def test_a_count_that_is_wrong_is_named():
    with pytest.raises(NotationError, match="says 4 moves, but 3 follow"):
        parse_attempt("4\nULL", Puzzle(BOARD))


def test_actions_are_not_taken_for_tiles():
    puzzle = Puzzle(Board.parse("1 0 2/4 5 3/7 8 6"))
    for text in "[1, 2, 2]", "1 2 2", "[0, 1, 2, 2]":
        with pytest.raises(NotationError, match="--notation jumanji"):
            parse_attempt(text, puzzle)
        assert format_moves(parse_attempt(text, puzzle, "jumanji"), "letters") == "LUU"
    assert len(parse_attempt("[3]", Puzzle(Board.parse("1 2/0 3")))) == 1


@settings(max_examples=300)
@given(st.text("UDLRnsew0123456789 ,:{}[]'\"\n²") | st.text(), st.sampled_from(NOTATIONS))
def test_any_text_gives_legal_moves_or_our_error(text, name):
    moves = ()
    with suppress(NotationError, IllegalMoveError):
        moves = parse_moves(text, BOARD, name)
    assert isinstance(BOARD.after(moves), Board)


SIX_AWAY = Board.parse("4 1 3/7 2 6/0 5 8")


@pytest.mark.parametrize(
    "text",
    [
        *("7D-4D-1L-2U-5U-8L", "7d4d1l2u5u8l", "2DL2UL", "2D 1L 2U 1L", "741258", "74 12 58"),
        *("↓↓←↑↑←", "↓2 ← ↑2 ←", "7↓ 4↓ 1← 2↑ 5↑ 8←", "7 → 4 → 1 → 2 → 5 → 8"),
        "Down → Down → Left → Up → Up → Left",
        "Move 7 down, move 4 down, then slide tile 1 to the left, 2 up, 5 up and 8 left.",
        "Move the blank up, up, right, down, down, right",
        *("Solution: DDLUUL", "The solution is 6 moves: **DDLUUL**", "Moves: DDLUUL (6 moves)"),
        *(r"\boxed{DDLUUL}", r"So it is $\boxed{\text{D D L U U L}}$.", "<answer>D2LU2L</answer>"),
        "Answer: DD\nNo, that is wrong. Final answer:\n1. down\n2. down\n3. LUUL\n\nDone!",
    ],
)
def test_moves_as_people_and_models_write_them(text):
    assert format_moves(parse_moves(text, SIX_AWAY), "letters") == "DDLUUL"


def test_an_arrow_to_the_right_may_be_a_move():
    board = Board.parse("1 2 3/4 5 6/7 8 0")
    for text in "→→", "→ →", "8→ 7→":
        assert format_moves(parse_moves(text, board), "letters") == "RR"


def test_a_number_that_works_as_a_tile_and_as_a_count_is_refused():
    with pytest.raises(NotationError, match="a tile or a count"):
        parse_moves("2L", Board.parse("0 2 3/1 5 6/4 7 8"))


def test_tiles_of_two_digits_are_not_split():
    board = Board.parse("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12")
    assert parse_moves("12", board) == (Move(12, "n"),)


def test_words_that_begin_with_an_illegal_move_are_no_moves():
    with pytest.raises(NotationError):
        parse_moves("no idea", SIX_AWAY)
