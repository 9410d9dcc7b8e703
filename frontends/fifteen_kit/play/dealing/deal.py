"""Chooses how to deal, by mode, size and distance."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from numbers import Integral
from random import Random

from fifteen_core import (
    Board,
    CancelledError,
    Control,
    GaveUpError,
    Goal,
    InvalidBoardError,
    Puzzle,
    Size,
    UnsupportedError,
    parse_size,
)
from fifteen_kit.formats.reading.tiles import goal_of
from fifteen_kit.play.dealing import routes, walks
from fifteen_kit.play.dealing.cells import pick
from fifteen_kit.storage.kinds import GameKind, Level, Mode

PROVABLE_CELLS = 16
"""Up to this size, `auto` proves its solutions shortest."""

_ONLY_AT_RANDOM = "with equal tiles or open cells, boards are dealt at random, not at a distance"

_ENUMERATED_CELLS = 9
# On 4x4, a walk from the goal meets many dead ends past 40, and few random boards lie past 60.
_WALKED_FROM_GOAL, _WALKED_FROM_RANDOM = 40, 60
# Complete searches have found these greatest distances, for goals with the blank in a corner. The
# keys are a board's sides, with the shorter first.
_FARTHEST = {(2, 5): 55, (3, 4): 53, (4, 4): 80}


def deal(
    size: int | str | Size | None = None,
    *,
    goal: Goal | None = None,
    distance: int | None = None,
    seed: int | Random | None = None,
    control: Control | None = None,
) -> Puzzle:
    """A random puzzle, or one whose shortest solution has exactly `distance` moves.

    size: `4`, `"4x3"` or `(4, 3)`. By default that of the goal, or else 4x4.
    seed: for a series, pass one `random.Random(seed)` to every call.
    control: takes the progress and cancellation of the searches that a distance may need.
    """
    seed = int(seed) if isinstance(seed, Integral) else seed
    generator = seed if isinstance(seed, Random) else Random(seed)
    shape, goal = _size_and_goal(None if size is None else parse_size(size), goal)
    drawn = Puzzle.random(*shape, goal=goal, seed=None if seed is None else generator)
    if distance is None:
        return drawn
    if not isinstance(distance, Integral) or distance < 0:
        raise UnsupportedError(
            f"a distance is a whole number that is not negative, not {distance!r}"
        )
    if not drawn.one_goal:
        raise UnsupportedError(_ONLY_AT_RANDOM)
    try:
        return drawn.at(_at(distance, drawn.goal, generator, control or Control()))
    except (CancelledError, MemoryError):
        raise
    except GaveUpError:
        raise UnsupportedError(
            f"no {_size(drawn.goal)} board could soon be proven to be {distance} moves from "
            "this goal; try a shorter distance"
        ) from None


def deal_board(
    kind: GameKind, number: int = 1, control: Control | None = None, day: date | None = None
) -> Puzzle:
    """The board of that number, from 1, in a game of this kind. The daily is that day's."""
    kind.check()
    shrunk = number - 1 if kind.mode is Mode.RELAY else 0
    width, height = (max(2, side - shrunk) for side in kind.size) if shrunk else kind.size
    seed = int(f"{day or date.today():%Y%m%d}") if kind.mode is Mode.DAILY else None
    drawn = deal((width, height), goal=kind.goal, seed=seed)
    if (distance := distance_of(kind.difficulty, drawn, control)) is None:
        return drawn
    return deal(goal=drawn, distance=distance, control=control)


def distance_of(
    difficulty: Level | int, like: Puzzle, control: Control | None = None
) -> int | None:
    """The length of the shortest solution at this difficulty. None for a random board."""
    if not isinstance(difficulty, Level):
        return difficulty
    if difficulty is Level.RANDOM:
        return None
    if not like.one_goal:
        raise UnsupportedError(_ONLY_AT_RANDOM)
    if (distance := levels_for(like, control or Control()).get(difficulty)) is None:
        raise UnsupportedError(f"the {difficulty} boards of this size are not known")
    return distance


def levels_for(goal: Board | Puzzle, control: Control) -> dict[Level, int | None]:
    """The levels that can be dealt for this goal, easiest first, each with its `distance`."""
    if isinstance(goal, Puzzle):
        return levels_for(goal.goal, control) if goal.one_goal else {Level.RANDOM: None}
    cells, shorter_side = len(goal.tiles), min(goal.width, goal.height)
    medium = min(cells * 7 // 4, 10 * shorter_side, 100) if cells > 4 else 4
    levels = {Level.EASY: medium // 2, Level.MEDIUM: medium, Level.RANDOM: None}
    if cells <= _ENUMERATED_CELLS:
        levels[Level.HARDEST] = len(walks.boards_by_distance(goal, control)) - 1
    elif goal.width == goal.height == 4:
        levels[Level.HARDEST] = routes.longest(goal)
    return levels


def listed_boards(distance: int, goal: Board, control: Control) -> Sequence[bytes]:
    """The tiles of the boards that `deal` picks from. Empty where it walks to a board instead."""
    if len(goal.tiles) <= _ENUMERATED_CELLS:
        return walks.boards_by_distance(goal, control)[distance]
    if goal.width == goal.height == 4 and distance > _WALKED_FROM_RANDOM:
        return routes.boards_at(distance, goal)
    return []


@lru_cache(maxsize=4)
def _size_and_goal(size: Size | None, goal: Goal | None) -> tuple[Size, Goal | None]:
    if isinstance(goal, str):
        if goal.lower() == "second":
            raise InvalidBoardError("--goal second needs input: a start board, then its goal")
        found = goal_of(goal, size)
        if found.words and not found.board:
            rows = found.words.split("/")
            return size or (len(rows[0].split()), len(rows)), found.words
        goal = found.with_goal(found).puzzle() if found.board else found.goal
    board = goal.goal if isinstance(goal, Puzzle) else goal
    return size or (board.size if isinstance(board, Board) else (4, 4)), goal


def _at(distance: int, goal: Board, generator: Random, control: Control) -> Board:
    cells = len(goal.tiles)
    if (farthest := _farthest(goal, control)) and distance > farthest:
        raise UnsupportedError(
            f"no {_size(goal)} board is more than {farthest} moves from this goal"
        )
    if listed := listed_boards(distance, goal, control):
        return Board(pick(listed, generator), goal.width)
    if cells > PROVABLE_CELLS:
        return walks.outward_walk(goal, distance, generator, control)
    walk = walks.GuidedWalk(goal, generator, control)
    if not goal.width == goal.height == 4 or distance <= _WALKED_FROM_GOAL:
        return walk.from_goal(distance)
    if distance <= _WALKED_FROM_RANDOM:
        return walk.from_random_board(distance)
    raise GaveUpError("no known route is that long")


def _farthest(goal: Board, control: Control) -> int | None:
    """A distance that no board exceeds, if one is known."""
    if len(goal.tiles) <= _ENUMERATED_CELLS:
        return len(walks.boards_by_distance(goal, control)) - 1
    shorter, longer = sorted((goal.width, goal.height))
    if (farthest := _FARTHEST.get((shorter, longer))) is None:
        return None
    row, column = goal.blank
    return farthest + min(row, goal.height - 1 - row) + min(column, goal.width - 1 - column)


def _size(board: Board) -> str:
    return f"{board.width}x{board.height}"
