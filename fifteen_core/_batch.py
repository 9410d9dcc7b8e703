"""Solves a stream of puzzles, on as many workers as the control offers."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from operator import length_hint
from typing import TYPE_CHECKING

from fifteen_core._control import Control, Progress
from fifteen_core._errors import CancelledError, FifteenError
from fifteen_core._protocols import Solver
from fifteen_core._puzzle import Puzzle
from fifteen_core._registry import plugins
from fifteen_core._sharing import shares_in_this_process, sharing
from fifteen_core._solution import Solution
from fifteen_core._solve import DEFAULT_SOLVER, solve

if TYPE_CHECKING:
    from concurrent.futures import Future

Answer = Solution | FifteenError
_Chunk = tuple[list[Answer], float]

_CHUNK_SECONDS = 0.1
_LARGEST_CHUNK = 200
_POLL = 0.05


def solve_many(
    puzzles: Iterable[Puzzle], solver: str | Solver = DEFAULT_SOLVER, control: Control | None = None
) -> Iterator[Answer]:
    """Each puzzle's solution, or the error that it met, lazily and in order.

    Chunks of puzzles go to `control.executor`, which is kept `control.jobs` workers' worth busy,
    or else to that many threads. Limits hold for each puzzle. Solvers in other processes cannot
    report progress, so there it counts the puzzles done. Cancelling raises `CancelledError`.
    """
    control = control or Control()
    if isinstance(solver, str):
        plugins().solvers[solver]
    expected = max(control.expected_boards, length_hint(puzzles))
    if control.executor is None and control.jobs <= 1:
        return _one_by_one(puzzles, solver, control, expected)
    return _in_chunks(iter(puzzles), solver, control, expected)


def _one_by_one(
    puzzles: Iterable[Puzzle], solver: str | Solver, control: Control, expected: int
) -> Iterator[Answer]:
    own = copy(control)
    for number, puzzle in enumerate(puzzles, 1):
        _stop_if_cancelled(control)
        own.expected_boards = max(expected, number)
        try:
            yield solve(puzzle, solver, own)
        except CancelledError:
            raise
        except FifteenError as error:
            yield error


def _in_chunks(
    puzzles: Iterator[Puzzle], solver: str | Solver, control: Control, expected: int
) -> Iterator[Answer]:
    from concurrent.futures import wait

    pending: deque[Future[_Chunk]] = deque()
    size, sent, done = 1, 0, 0
    with sharing(control) as submit:
        while True:
            _stop_if_cancelled(control)
            while len(pending) < 2 * max(1, control.jobs) and (chunk := [*islice(puzzles, size)]):
                sent += len(chunk)
                pending.append(submit(_solve_chunk, chunk, solver, max(expected, sent)))
            if not pending:
                return
            if not wait([pending[0]], _POLL).done:
                continue
            answers, seconds = pending.popleft().result()
            fitting = int(len(answers) * _CHUNK_SECONDS / max(seconds, 1e-6))
            size, done = max(1, min(fitting, 2 * size, _LARGEST_CHUNK)), done + len(answers)
            if control.progress and not shares_in_this_process(control):
                control.progress(Progress("Puzzles done", done, expected if expected > 1 else None))
            for answer in answers:
                _stop_if_cancelled(control)
                yield answer


def _solve_chunk(
    puzzles: list[Puzzle], solver: str | Solver, expected: int, control: Control
) -> _Chunk:
    began = time.perf_counter()
    return list(_one_by_one(puzzles, solver, control, expected)), time.perf_counter() - began


def _stop_if_cancelled(control: Control) -> None:
    if control.cancelled:
        raise CancelledError("the batch was cancelled")
