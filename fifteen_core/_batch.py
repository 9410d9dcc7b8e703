"""Solves a stream of puzzles."""

from collections.abc import Iterable, Iterator

from fifteen_core._control import Control
from fifteen_core._errors import CancelledError, FifteenError
from fifteen_core._protocols import Solver
from fifteen_core._puzzle import Puzzle
from fifteen_core._solution import Solution
from fifteen_core._solve import DEFAULT_SOLVER, solve


def solve_many(
    puzzles: Iterable[Puzzle], solver: str | Solver = DEFAULT_SOLVER, control: Control | None = None
) -> Iterator[Solution | FifteenError]:
    """Each puzzle's solution, or the error that it met, lazily and in order."""
    for puzzle in puzzles:
        try:
            yield solve(puzzle, solver, control)
        except CancelledError:
            raise
        except FifteenError as error:
            yield error
