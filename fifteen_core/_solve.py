"""Runs a solver, and trusts nothing that it says until the moves have been replayed."""

import operator

from fifteen_core._board import Direction, Move
from fifteen_core._control import Control
from fifteen_core._errors import GaveUpError, PluginError, UnsolvableError, UnsupportedError
from fifteen_core._protocols import Solver
from fifteen_core._puzzle import Puzzle, check_puzzle
from fifteen_core._registry import plugins
from fifteen_core._solution import Solution

DEFAULT_SOLVER = "auto"


def solve(
    puzzle: Puzzle, solver: str | Solver = DEFAULT_SOLVER, control: Control | None = None
) -> Solution:
    """Solve with a registered solver's name, or with a solver itself."""
    if isinstance(solver, str):
        name, function, _, package = plugins().solvers[solver]
        culprit = f"the solver {name!r} from {package}"
    elif not callable(solver):
        raise UnsupportedError(f"a solver is a name or a function, not {type(solver).__name__}")
    else:
        name, function = getattr(solver, "__name__", type(solver).__name__), solver
        culprit = f"the solver {name!r}"
    check_puzzle(puzzle)
    if not puzzle.solvable:
        raise UnsolvableError(puzzle.explain())
    control = (control or Control())._for_search()
    try:
        answer = function(puzzle, control)
    except (GaveUpError, UnsupportedError, PluginError):
        raise
    except MemoryError:
        raise GaveUpError(f"{culprit} ran out of memory", control._run.bound) from None
    except (Exception, SystemExit) as error:
        raise PluginError(f"{culprit} crashed: {type(error).__name__}: {error}") from error
    seconds = control.elapsed
    try:
        return _verified(puzzle, answer, seconds, name)
    except Exception as error:
        raise PluginError(f"{culprit} gave a wrong answer: {error}") from error


def _verified(puzzle: Puzzle, answer: Solution, seconds: float, name: str) -> Solution:
    if not isinstance(answer, Solution):
        raise TypeError(f"it returned {type(answer).__name__}, not a Solution")
    moves = tuple(
        move
        if type(move) is Move and type(move[0]) is int and type(move[1]) is Direction
        else Move(operator.index(move.tile), Direction(move.direction))
        for move in answer.moves
    )
    if puzzle.start.after(moves) != puzzle.goal:
        raise ValueError("its moves do not end at the goal")
    lower_bound = len(moves) if answer.optimal else operator.index(answer.lower_bound)
    if not 0 <= lower_bound <= len(moves):
        raise ValueError(f"its lower bound is {lower_bound}, but it found {len(moves)} moves")
    optimal = lower_bound == len(moves)
    return Solution(moves, optimal, operator.index(answer.nodes), lower_bound, seconds, name)
