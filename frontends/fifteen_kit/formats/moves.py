"""Reads the moves that someone gives for a board: bare, or within a reply or one of our results."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from fifteen_core import Board, IllegalMoveError, InvalidBoardError, Move, Puzzle
from fifteen_kit.formats.bare_moves import (
    LIKE_ACTIONS,
    is_bare,
    named_steps,
    parse_bare,
    refuse_too_many,
)
from fifteen_kit.formats.notations import ACTIONS, NotationError
from fifteen_kit.formats.replay import MAX_MOVES, replay
from fifteen_kit.formats.replies import Answer, Form

# The moves within a whole result: in JSON, on the text page, on a batch's line, or in CSV.
_IN_RESULT = (
    r"""(?m)(?:^\{"(?>.*?"status": "solved", ).*?"moves": |^Moves: ++(?=\[ ))"""
    r"""(\[ ?(?:\{(?:"tile"|\d)[^]\[]*+)?\])"""
    r"|proven shortest[^:\n]{0,40}: ([UDLR]+)|,solved,\d+,\d+,(?:true|false),\d+,([UDLR]*),"
)


def parse_moves(
    text: str, board: Board, notation: str = "letters", *, limit: int = MAX_MOVES
) -> tuple[Move, ...]:
    """The moves that the text makes from this board.

    Any notation is read, also within a reply such as `Solution: LLU`. Only `blank-letters` needs
    naming, as its letters give the blank's direction and not the tile's. A tile with a direction
    is one move. A bare one slides, with any between it and the blank. Raises `NotationError` for
    text that is not moves, and `IllegalMoveError` for the first move that cannot be made.
    """
    refuse_too_many(text, limit)
    return parse_bare(_stated(answer_in(text)), board, notation, limit)


def parse_attempt(
    text: str, puzzle: Puzzle, notation: str | None = None, *, limit: int = MAX_MOVES
) -> tuple[Move, ...]:
    """Like `parse_moves`. With no notation named, the goal settles what bare moves leave open.

    Small letters are the blank's directions, and a number on the first line is a count, if only
    that reading solves the puzzle. Numbers that fail as tiles and may be actions are refused.
    """
    refuse_too_many(text, limit)
    return moves_of(answer_in(text, puzzle.labels), puzzle, notation, limit)


def answer_in(text: str, labels: Sequence[str] = ()) -> Answer:
    """All of the text if it is bare moves, and otherwise its final answer."""
    if is_bare(text) or (labels and named_steps(text, labels)):
        return Answer(text, Form.BARE)
    # Whatever a reply thinks is no answer, even if it looks like one of our results.
    if "think>" not in text and (results := list(islice(re.finditer(_IN_RESULT, text), 2))):
        if results[1:]:
            fault = "this text holds the moves of several boards: give those of one"
            return Answer("", Form.NONE, fault)
        return Answer("".join(results[0].groups("")))
    from fifteen_kit.formats.replies.answers import final_answer

    return final_answer(text, labels)


def moves_of(
    answer: Answer, puzzle: Puzzle, notation: str | None, limit: int = MAX_MOVES
) -> tuple[Move, ...]:
    """The moves of an answer. One that is unsure is never held against its author."""

    def solving(text: str, notation: str) -> tuple[Move, ...] | None:
        with suppress(IllegalMoveError, NotationError):
            moves = parse_bare(text, puzzle.start, notation, limit)
            return moves if puzzle.solved_by(moves) else None
        return None

    text, named = _stated(answer), notation or "letters"
    if puzzle.labels and named not in ACTIONS and (moves := _by_labels(text, puzzle, limit)):
        return moves
    if answer.form is Form.UNSURE and solving(text, named) is None:
        raise NotationError(f"{text[:40]!r} does not solve it, and may not be the final answer")
    may_be_actions = not notation and re.fullmatch(LIKE_ACTIONS, text)
    others = _other_readings(text) if answer.form is Form.BARE and not notation else []
    if (others or may_be_actions) and solving(text, named) is None:
        if moves := next(filter(None, (solving(*other) for other in others)), None):
            return moves
        is_listed = "[" in text or "0" in text or answer.form is not Form.BARE
        if may_be_actions and (is_listed or any(solving(text, name) for name in ACTIONS)):
            raise NotationError(
                "these numbers may be actions, and do not solve the board as tiles: give "
                "--notation jumanji or --notation actions, or --notation letters if they are tiles"
            )
    return parse_bare(text, puzzle.start, named, limit)


def scrambled(goal: Board, text: str) -> Puzzle:
    """The puzzle that these moves make of the goal. They are the tile's, or else the blank's."""
    for notation in ("letters", "blank-letters"):
        with suppress(IllegalMoveError, NotationError):
            return Puzzle(goal.after(parse_moves(text, goal, notation)), goal)
    raise InvalidBoardError(
        f"this scramble leaves a {goal.width}x{goal.height} board: check --size and --goal"
    )


def undone(text: str, end: Board, limit: int = MAX_MOVES) -> Board:
    """The board from which these letters, with their counts, lead to this one."""
    refuse_too_many(text, limit)
    runs = re.findall(r"[UDLR]\d*", text.translate(str.maketrans("UDLR", "DURL")))
    return end.after(parse_moves("".join(reversed(runs)), end, limit=limit))


def _by_labels(text: str, puzzle: Puzzle, limit: int) -> tuple[Move, ...] | None:
    """The moves, if the text names tiles. No number in it may pass for a tile's hidden number."""
    steps, known = named_steps(text, puzzle.labels), set(puzzle.labels[1:])
    if unknown := [label for label, _ in steps if label not in known]:
        raise NotationError(f"there is no tile {unknown[0][:20]}")
    has_numbers = re.search(r"(?i)(?<![udlr\d])\d", text)
    if has_numbers and not steps:
        raise NotationError("give letters (RRU or R2U), or each label with its direction (R left)")
    once = ((label, way, 1) for label, way in steps)
    if steps and (has_numbers or steps[0][1] or not is_bare(text)):
        return replay(once, puzzle.start, limit, puzzle.labels)
    # Letters such as R and D may be tiles or directions. They are tiles only if that solves it.
    with suppress(IllegalMoveError, NotationError):
        moves = replay(once, puzzle.start, limit, puzzle.labels)
        return moves if puzzle.solved_by(moves) else None
    return None


def _stated(answer: Answer) -> str:
    if answer.form is Form.CLAIM:
        raise NotationError("this says that the board cannot be solved, and gives no moves")
    if answer.form is Form.NONE:
        raise NotationError(answer.fault)
    return answer.text


def _other_readings(text: str) -> list[tuple[str, str]]:
    count, _, rest = text.strip().partition("\n")
    if re.fullmatch(r"[udlr\s]++", text):
        return [(text, "blank-letters")]
    if count.strip() == str(len(re.findall(r"\d+|[udlr]", rest[:100_000]))):
        return [(rest, "letters"), (rest, "blank-letters")]
    return []
