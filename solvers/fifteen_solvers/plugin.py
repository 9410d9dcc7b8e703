"""Registers the built-in solvers. Each module is imported only when its solver runs."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any

from fifteen_core import Control, GaveUpError, Puzzle, Register, Solution, Solver, hookimpl

# name: (module and function, summary)
SOLVERS = {
    "auto": ("auto:auto", "Shortest wherever a proof is quick, otherwise short"),
    "ida": ("ida:ida", "Shortest, by compiled IDA* with pattern tables"),
    "fast": ("fast:fast", "Short solutions at any size, by beam search"),
    "bfs": ("bfs:bfs", "Shortest, by breadth-first search from both ends"),
    "astar": ("astar:astar", "Shortest, by A* with the strongest heuristic on hand"),
    "walking-distance": (
        "classic:walking_distance",
        "Shortest, by compiled IDA* with Takahashi's walking distance; sides up to 4",
    ),
    "astar-manhattan": ("astar:astar_manhattan", "Shortest, by A* with Manhattan distance"),
    "astar-linear-conflict": (
        "astar:astar_linear_conflict",
        "Shortest, by A* with linear conflict",
    ),
    "ida-manhattan": ("classic:ida_manhattan", "Shortest, by Korf's 1985 IDA*, compiled"),
    "ida-linear-conflict": (
        "classic:ida_linear_conflict",
        "Shortest, by compiled IDA* with linear conflict",
    ),
}

HEURISTICS = {
    "manhattan": ("heuristics:manhattan", "Each tile's rows and columns from home, summed"),
    "linear-conflict": (
        "heuristics:linear_conflict",
        "Manhattan distance, plus 2 for each tile that must leave its line to let others pass",
    ),
    "walking-distance": (
        "heuristics:walking_distance",
        "Moves to sort the tiles into their rows, plus moves to sort them into their columns",
    ),
    "pattern-tables": ("patterns:estimate", "Exact costs of disjoint groups of tiles, summed"),
}


@cache
def _load(target: str) -> Any:
    module, _, name = target.partition(":")
    return getattr(import_module(f"fifteen_solvers.{module}"), name)


def _solve(target: str, puzzle: Puzzle, control: Control) -> Solution:
    with control.preparing():
        solver: Solver = _load(target)
    try:
        return solver(puzzle, control)
    except GaveUpError as error:
        # A limit may be met before any search, and even then this much is known.
        error.lower_bound = error.lower_bound or _estimate("heuristics:manhattan", puzzle)
        raise


def _estimate(target: str, puzzle: Puzzle) -> int:
    return int(_load(target)(puzzle))


@hookimpl
def fifteen_add_solvers(register: Register[Solver]) -> None:
    for name, (target, summary) in SOLVERS.items():
        register(name, partial(_solve, target), summary=summary)


@hookimpl
def fifteen_add_commands(register: Register[Callable[..., object]]) -> None:
    from fifteen_solvers.command import tables

    register("tables", tables, summary="List, build or clear the search tables.")


@hookimpl
def fifteen_add_heuristics(register: Register[Callable[..., int]]) -> None:
    for name, (target, summary) in HEURISTICS.items():
        register(name, partial(_estimate, target), summary=summary)
