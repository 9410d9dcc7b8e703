"""Marks one of many attempts or replies: with no review, and no error for bad moves."""

from collections.abc import Sequence

from fifteen_core import Board, Control, Move, Puzzle, UnsupportedError, check_puzzle
from fifteen_kit.analysis.grading import Bounds, measure
from fifteen_kit.formats.entry import Entry
from fifteen_kit.formats.moves import answer_in, moves_of
from fifteen_kit.formats.notations import ACTIONS, NOTATIONS, NotationError
from fifteen_kit.formats.replay import IllegalAttemptError
from fifteen_kit.formats.replies import Form
from fifteen_kit.formats.results import Result, Status
from fifteen_kit.play.dealing.deal import PROVABLE_CELLS

_MOST_SEARCHES = 200
"""Finding how near a long attempt came is given up after so many."""
_LONGEST_SHOWN = 10_000


def grade_reply(
    puzzle: Puzzle, text: str, notation: str | None = None, control: Control | None = None
) -> Result:
    """Find the final answer in a reply, and judge it as `fifteen check` does.

    Whatever the text says, the result has a `status` and `correct`. The control's time limit holds
    for each search, and a distance that is not proven within it is None.
    """
    check_puzzle(puzzle)
    if not isinstance(text, str):
        raise UnsupportedError(f"a reply is a string, not {type(text).__name__}")
    if notation not in (None, *NOTATIONS, *ACTIONS):
        known = ", ".join([*NOTATIONS, *ACTIONS])
        raise NotationError(f"{notation!r} is not a notation: give {known}")
    entry = Entry(0, None, puzzle, moves=text if text.strip() else None)
    return mark(entry, notation, control or Control())


def mark(entry: Entry, notation: str | None, control: Control) -> Result:
    result = Result(
        Status.UNREADABLE, entry.id, entry.line, entry.puzzle, metric=control.metric, correct=False
    )
    if not (puzzle := entry.puzzle):
        return result._replace(message=str(entry.error))
    result, made = _judged(result, puzzle, entry.moves, notation)
    if not puzzle.solvable:
        return result
    bounds = _distance(puzzle, control)
    if result.status is Status.SOLVED:
        cost = control.metric.cost(made)
        bounds = bounds.given_solution(cost, control.metric, puzzle)
        if bounds.exact:
            result = result._replace(excess=cost - bounds.least, optimal=cost == bounds.least)
    elif bounds.exact:
        result = result._replace(optimal=False)
        if result.status in (Status.UNFINISHED, Status.ILLEGAL):
            remaining, nearest = _approach(puzzle, bounds.least, made, control)
            result = result._replace(remaining=remaining, nearest=nearest)
    return result._replace(lower_bound=bounds.least, shortest=bounds.most if bounds.exact else None)


def _judged(
    result: Result, puzzle: Puzzle, text: str | None, notation: str | None
) -> tuple[Result, Sequence[Move]]:
    """All that needs no search, and the moves that could be made."""
    if text is None:
        message = "there is no reply, and no moves; --moves-column names the field that has them"
        return result._replace(message=message), ()
    answer = answer_in(text, puzzle.labels)
    more = "..." * (len(answer.text) > _LONGEST_SHOWN)
    result = result._replace(graded=answer.text[:_LONGEST_SHOWN].strip() + more)
    if answer.form is Form.CLAIM and puzzle.solvable:
        return result._replace(status=Status.WRONG_CLAIM, message="this board can be solved"), ()
    if answer.form is Form.CLAIM:
        return result._replace(status=Status.UNSOLVABLE, correct=True), ()
    try:
        moves = moves_of(answer, puzzle, notation)
    except IllegalAttemptError as error:
        result = result._replace(status=Status.ILLEGAL, illegal_move=len(error.made) + 1)
        return result._replace(message=str(error)), error.made
    except NotationError as error:
        return result._replace(message=str(error)), ()
    if puzzle.solved_by(moves):
        return result._replace(status=Status.SOLVED, moves=moves, correct=True), moves
    remark = None if puzzle.solvable else "this board cannot reach its goal"
    return result._replace(status=Status.UNFINISHED, moves=moves, message=remark), moves


def _distance(puzzle: Puzzle, control: Control) -> Bounds:
    """Under a time limit `auto` would first look for a short solution, which is of no use here."""
    is_small = len(puzzle.start.tiles) <= PROVABLE_CELLS
    return measure(puzzle, control, "ida" if is_small else "auto")


def _approach(
    puzzle: Puzzle, shortest: int, moves: Sequence[Move], control: Control
) -> tuple[int | None, int | None]:
    """The distance at the end of these moves, and the least on their way, if they can be proven."""
    known: dict[Board, int | None] = {puzzle.start: shortest}

    def distance(board: Board) -> int | None:
        if board not in known and len(known) <= _MOST_SEARCHES:
            bounds = _distance(puzzle.at(board), control)
            known[board] = bounds.least if bounds.exact else None
        return known.get(board)

    if (remaining := distance(puzzle.start.after(moves))) is None:
        return None, None
    board, at, here, nearest = puzzle.start, 0, shortest, min(shortest, remaining)
    # A move changes the distance by 1 at most, so the next few boards cannot be nearer. Nor can
    # the last few.
    while nearest and (ahead := at + here - nearest + 1) < len(moves) - (remaining - nearest):
        board, at = board.after(moves[at:ahead]), ahead
        if (found := distance(board)) is None:
            return remaining, None
        here, nearest = found, min(found, nearest)
    return remaining, nearest
