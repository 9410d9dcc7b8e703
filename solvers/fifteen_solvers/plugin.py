"""Registers the built-in solvers. Each module is imported only when its solver runs."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from fifteen_core import Register, Solver, hookimpl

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


def _lazy(target: str) -> Callable[..., Any]:
    module, _, name = target.partition(":")

    def call(*arguments: object) -> Any:
        return getattr(import_module(f"fifteen_solvers.{module}"), name)(*arguments)

    return call


@hookimpl
def fifteen_add_solvers(register: Register[Solver]) -> None:
    for name, (target, summary) in SOLVERS.items():
        register(name, _lazy(target), summary=summary)


@hookimpl
def fifteen_add_commands(register: Register[Callable[..., object]]) -> None:
    from fifteen_solvers.command import tables

    register("tables", tables, summary="List, build or clear the search tables.")


@hookimpl
def fifteen_add_heuristics(register: Register[Callable[..., int]]) -> None:
    for name, (target, summary) in HEURISTICS.items():
        register(name, _lazy(target), summary=summary)
