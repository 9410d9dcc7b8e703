"""Exact labels for arrays of boards, on which to train or test a model."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fifteen_core import (
    Board,
    Control,
    Direction,
    FifteenError,
    Goal,
    InvalidBoardError,
    Puzzle,
    Size,
    UnsolvableError,
    parse_size,
    solve_many,
    usable_cores,
)
from fifteen_kit.analysis.shortest import SOLVER, asking_for_best_moves
from fifteen_kit.play.dealing.deal import deal
from fifteen_kit.workers.pool import ProcessPool

_COLUMNS = {direction: column for column, direction in enumerate(Direction)}
_MIN_BOARDS_FOR_PROCESSES = 1000
"""For fewer boards, threads finish before processes would have started."""


class Labels(NamedTuple):
    distances: NDArray[np.int64]
    """The length of each board's shortest solutions."""
    best: NDArray[np.bool_]
    """N x 4: whether a shortest solution begins with a tile going up, down, right or left."""


def label(
    boards: Any,
    goal: Goal | None = None,
    *,
    size: int | str | Size | None = None,
    control: Control | None = None,
) -> Labels:
    """The exact distance and all best first moves of each board.

    boards: an array of N x cells or N x height x width, or a list of `Board`s or `Puzzle`s.
    goal: as for `Puzzle`. Without it, a `Puzzle` keeps its own.
    size: `WIDTHxHEIGHT`, for flat boards that are not square.
    control: without one, all cores are used.

    A board that is invalid or unsolvable raises before any search. The error names its row.
    """
    control = asking_for_best_moves(control or Control(jobs=usable_cores()))
    boards, shape = _rows(boards), None if size is None else parse_size(size)
    if isinstance(goal, str) and "/" in goal:
        goal = deal(goal=goal, seed=0)
    # The puzzles are made twice, since keeping them would take many times the array's memory.
    count = control.expected_boards = sum(1 for _ in _puzzles(boards, goal, shape))
    labels = Labels(np.zeros(count, np.int64), np.zeros((count, len(Direction)), np.bool_))
    with ExitStack() as workers:
        if control.executor is None and control.jobs > 1 and count >= _MIN_BOARDS_FOR_PROCESSES:
            control.executor = workers.enter_context(ProcessPool(control.jobs))
        for row, answer in enumerate(solve_many(_puzzles(boards, goal, shape), SOLVER, control)):
            if isinstance(answer, FifteenError):
                raise _in_row(row, answer)
            labels.distances[row] = len(answer.moves)
            for move in answer.best_moves:
                labels.best[row, _COLUMNS[move.direction]] = True
    return labels


def _rows(boards: Any) -> Any:
    """The boards in a form that can be read twice."""
    if hasattr(boards, "__array__"):
        # Iterating a data frame would give its columns' names.
        boards = np.asarray(boards)
    elif isinstance(boards, Iterable) and not isinstance(boards, str):
        boards = list(boards)
    is_many = isinstance(boards, list) or (isinstance(boards, np.ndarray) and boards.ndim)
    if not is_many or (len(boards) and isinstance(boards[0], Number)):
        raise InvalidBoardError("label takes many boards: put a single one in a list")
    return boards


def _puzzles(boards: Any, goal: Goal | None, shape: Size | None) -> Iterator[Puzzle]:
    for row, given in enumerate(boards):
        try:
            puzzle = _puzzle(given, goal, shape)
        except FifteenError as error:
            raise _in_row(row, error) from None
        yield puzzle


def _puzzle(given: Any, goal: Goal | None, shape: Size | None) -> Puzzle:
    if isinstance(given, Puzzle):
        given, goal = given.start, goal or given
    if not isinstance(given, Board):
        width = shape[0] if shape else _width_of(goal)
        if width is None and _is_flat_rectangle(given):
            raise InvalidBoardError(f"{len(given)} tiles do not make a square: give the size")
        given = Board(given.tolist() if isinstance(given, np.ndarray) else given, width)
    if shape and shape != given.size:
        raise InvalidBoardError(
            f"the board is {given.width}x{given.height}, not {shape[0]}x{shape[1]}"
        )
    if not (puzzle := Puzzle(given, goal)).solvable:
        raise UnsolvableError(puzzle.explain())
    return puzzle


def _width_of(goal: Goal | None) -> int | None:
    board = goal.goal if isinstance(goal, Puzzle) else goal
    return board.width if isinstance(board, Board) else None


def _is_flat_rectangle(tiles: Any) -> bool:
    is_flat = isinstance(tiles, np.ndarray) and tiles.ndim == 1
    return is_flat and math.isqrt(len(tiles)) ** 2 != len(tiles)


def _in_row(row: int, error: FifteenError) -> FifteenError:
    error.args = (f"row {row}: {error}",)
    return error
