"""Scrambles and solutions as speed-solvers pass them round."""

import re
from typing import NamedTuple

from fifteen_core import Board, FifteenError, Goal, Move, Puzzle, UnsupportedError
from fifteen_kit.formats.links import LINK, DamagedLinkError, parse_link
from fifteen_kit.formats.moves import parse_moves
from fifteen_kit.formats.reader import read_one
from fifteen_kit.formats.replay import TooManyMovesError
from fifteen_kit.play.state import State
from fifteen_kit.storage.rounds import PlayedBoard

MAX_PASTED_MOVES, MAX_PASTED_LENGTH = 100_000, 200_000
"""A paste or a link is read while the player waits, and on a server while every other tab does."""
MAX_LINK_LENGTH = 1_000_000
_SLOWEST_PACE, _LONGEST_TYPED = 0.001, 10_000

_SOLUTION_AT_END = r"([ ,/]\d++)[ \t]++(?=(?:(?i:solution):?\s*)?(?:[UDLR]\d*+)++\s*$)"


class Pasted(NamedTuple):
    board: Board
    goal: Goal | None
    solution: tuple[Move, ...] = ()


def read_link(text: str) -> PlayedBoard | None:
    """The board or the solve in a link, if the text has exactly one, with any words round it."""
    if len(text) > MAX_LINK_LENGTH:
        raise UnsupportedError(f"at most {MAX_LINK_LENGTH:,} characters can be pasted")
    found = LINK.search(text)
    if not found or LINK.search(text, found.end()):
        return None
    link = parse_link(found, MAX_PASTED_MOVES)
    puzzle = Puzzle(link.board, link.goal)
    letters = link.moves or ""
    # Only a link that was typed by hand has another notation, and those are slow to refuse.
    if len(letters) > _LONGEST_TYPED and not re.fullmatch(r"(?:[UDLR](?:[1-9]\d?)?)++", letters):
        raise DamagedLinkError
    moves = parse_moves(letters, puzzle.start, limit=MAX_PASTED_MOVES)
    if moves and not puzzle.solved_by(moves):
        raise UnsupportedError("this link's moves do not reach the goal; it may be cut short")
    if link.times and len(link.times) == len(moves):
        return PlayedBoard(puzzle, moves, link.times, link.times[-1])
    if link.moves_per_second >= _SLOWEST_PACE:
        return PlayedBoard(puzzle, moves, (), round(len(moves) / link.moves_per_second, 3))
    if link.times:
        raise DamagedLinkError
    return PlayedBoard(puzzle, moves)


def read_pasted(text: str, state: State) -> Pasted:
    """A solution of the game in sight, a board followed by its solution, or a board alone."""
    if len(text) > MAX_PASTED_LENGTH:
        raise UnsupportedError(f"at most {MAX_PASTED_LENGTH:,} characters can be pasted")
    goal = state.puzzle
    for board in dict.fromkeys((state.puzzle.start, state.board)):
        if moves := _solution_in(text, Puzzle(board, goal)):
            return Pasted(board, goal, moves)
    board, stated_goal, attempt = read_one(re.sub(_SOLUTION_AT_END, r"\1\n", text))
    puzzle = Puzzle(board, stated_goal)
    moves = _solution_in(attempt or "", puzzle)
    return Pasted(board, puzzle, moves) if moves else Pasted(board, stated_goal)


def _solution_in(text: str, puzzle: Puzzle) -> tuple[Move, ...]:
    """The text's moves if they solve the puzzle, and otherwise none."""
    try:
        moves = parse_moves(text, puzzle.start, limit=MAX_PASTED_MOVES)
    except TooManyMovesError:
        raise
    except FifteenError:
        return ()
    return moves if puzzle.solved_by(moves) else ()
