"""The rules of the sliding puzzle, the protocols that plugins follow, and the plugin registry."""

from fifteen_core.plugins.control import Control, Progress
from fifteen_core.plugins.hooks import Frontend, Register, Solver, hookimpl
from fifteen_core.plugins.options import STANDARD_OPTIONS, Option
from fifteen_core.plugins.registry import Registration, plugins
from fifteen_core.plugins.solution import SearchNode, Solution, Step
from fifteen_core.rules.board import Board, BoardLike
from fifteen_core.rules.errors import (
    CancelledError,
    FifteenError,
    GaveUpError,
    IllegalMoveError,
    InvalidBoardError,
    PluginError,
    UnsolvableError,
    UnsupportedError,
)
from fifteen_core.rules.game import Attempt, Game, Restart
from fifteen_core.rules.goals import GOALS, goal_boards
from fifteen_core.rules.history import History
from fifteen_core.rules.labels import BLANKS, OPEN_MARKS, is_nearly_numbered
from fifteen_core.rules.move import Direction, Metric, Move, MoveLike
from fifteen_core.rules.puzzle import Goal, Puzzle, check_puzzle
from fifteen_core.rules.validation import Size, parse_size
from fifteen_core.running.batch import solve_many
from fifteen_core.running.blame import blaming, crash_error, solver_culprit
from fifteen_core.running.machine import memory_headroom, usable_cores
from fifteen_core.running.sharing import sharing
from fifteen_core.running.solve import solve, solve_for_one_goal

__version__ = "1.1.0"

__all__ = [
    "BLANKS",
    "GOALS",
    "OPEN_MARKS",
    "STANDARD_OPTIONS",
    "Attempt",
    "Board",
    "BoardLike",
    "CancelledError",
    "Control",
    "Direction",
    "FifteenError",
    "Frontend",
    "Game",
    "GaveUpError",
    "Goal",
    "History",
    "IllegalMoveError",
    "InvalidBoardError",
    "Metric",
    "Move",
    "MoveLike",
    "Option",
    "PluginError",
    "Progress",
    "Puzzle",
    "Register",
    "Registration",
    "Restart",
    "SearchNode",
    "Size",
    "Solution",
    "Solver",
    "Step",
    "UnsolvableError",
    "UnsupportedError",
    "blaming",
    "check_puzzle",
    "crash_error",
    "goal_boards",
    "hookimpl",
    "is_nearly_numbered",
    "memory_headroom",
    "parse_size",
    "plugins",
    "sharing",
    "solve",
    "solve_for_one_goal",
    "solve_many",
    "solver_culprit",
    "usable_cores",
]
