"""The notations in which Fifteen writes moves."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from fifteen_core import FifteenError, Move

NOTATIONS = ("list", "lines", "letters", "blank-letters", "slidysim")
ACTIONS = {"actions": "nsew", "jumanji": "swne"}
"""Notations that are only read: the tile's direction for each number from 0 to 3."""

LETTERS = {"n": "U", "s": "D", "w": "L", "e": "R"}
_BLANK_LETTERS = {"n": "d", "s": "u", "w": "r", "e": "l"}
DIRECTION_WORDS = {"n": "up", "s": "down", "w": "left", "e": "right"}


class NotationError(FifteenError, ValueError):
    """The text is not moves in any notation."""


def format_move(move: Move, labels: Sequence[str] = ()) -> str:
    return f"{{{labels[move.tile]},'{move.direction}'}}" if labels else str(move)


def format_moves(moves: Iterable[Move], notation: str = "list", labels: Sequence[str] = ()) -> str:
    """The moves in one of `NOTATIONS`, without a final line break. `labels` are the puzzle's."""
    name = partial(format_move, labels=labels) if labels else str
    match notation:
        case "list":
            listed = ", ".join(map(name, moves))
            return f"[ {listed} ]" if listed else "[ ]"
        case "lines":
            return "\n".join(f"{number}: {name(move)}" for number, move in enumerate(moves, 1))
        case "letters":
            return "".join([LETTERS[way] for _, way in moves])
        case "blank-letters":
            return "".join([_BLANK_LETTERS[way] for _, way in moves])
        case "slidysim":
            runs = ((way, len(list(run))) for way, run in groupby(way for _, way in moves))
            return "".join(f"{LETTERS[way]}{count if count > 1 else ''}" for way, count in runs)
    raise unknown_notation(notation)


def unknown_notation(notation: str) -> NotationError:
    return NotationError(f"{notation!r} is not a notation: give {', '.join(NOTATIONS)}")
