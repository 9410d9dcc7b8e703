"""Registers the built-in solvers. Each module is imported only when its solver runs."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from typing import Any

from fifteen_core import (
    Control,
    GaveUpError,
    Metric,
    Option,
    Puzzle,
    Register,
    Solution,
    Solver,
    UnsupportedError,
    hookimpl,
)
from fifteen_solvers.human import STEP
from fifteen_solvers.runtime.damage import DamagedFileError, retry_on_damage
from fifteen_solvers.textbook.options import BATCH, WIDTH

_ASTAR, _IDA = "textbook.astar", "textbook.ida"

# Each name has its module and its summary. The module's function has that name, with `_` for `-`.
SOLVERS = {
    "auto": ("auto", "Shortest wherever a proof is quick, otherwise short"),
    "ida": ("ida", "Shortest, by compiled IDA* with pattern databases"),
    "ida-gpu": ("ida_gpu", "Shortest, by ida's search on an NVIDIA GPU; needs the extra gpu"),
    "fast": ("fast", "Short solutions at any size, by beam search"),
    "human": ("human.method", "Row by row, as people are taught, with each step explained"),
    "bfs": ("textbook.bfs", "Shortest, by breadth-first search from both ends"),
    "astar": (_ASTAR, "Shortest, by A* with the strongest heuristic on hand"),
    "walking-distance": (
        _IDA,
        "Shortest, by compiled IDA* with Takahashi's walking distance; sides up to 4",
    ),
    "astar-manhattan": (_ASTAR, "Shortest, by A* with Manhattan distance"),
    "astar-linear-conflict": (_ASTAR, "Shortest, by A* with linear conflict"),
    "ida-manhattan": (_IDA, "Shortest, by Korf's 1985 IDA*, compiled"),
    "ida-linear-conflict": (_IDA, "Shortest, by compiled IDA* with linear conflict"),
    "beam-search": (
        "textbook.beam",
        "A beam search with any heuristic, such as a network; no proof",
    ),
}
_OPTIONS: dict[str, list[str | Option[Any]]] = {
    "auto": ["metric", "effort"],
    "ida": ["heuristic", "weight", "trace", "metric", "best_moves"],
    "fast": ["metric", "effort"],
    "human": [STEP],
    "bfs": ["trace"],
    "astar": ["heuristic", "weight", "trace", BATCH],
    "walking-distance": ["trace"],
    "astar-manhattan": ["trace"],
    "astar-linear-conflict": ["trace"],
    "ida-manhattan": ["trace"],
    "ida-linear-conflict": ["trace"],
    "beam-search": ["heuristic", WIDTH],
}

HEURISTICS = {
    "manhattan": ("heuristics.manhattan", "Each tile's rows and columns from home, summed"),
    "linear-conflict": (
        "heuristics.linear_conflict",
        "Manhattan distance, plus 2 for each tile that must leave its line to let others pass",
    ),
    "walking-distance": (
        "heuristics.walking_distance",
        "Moves to sort the tiles into their rows, plus moves to sort them into their columns",
    ),
    "pattern-tables": (
        "heuristics.pattern_database",
        "Exact costs of disjoint groups of tiles, summed",
    ),
}


@cache
def _load(module: str, name: str) -> Any:
    return getattr(import_module(f"fifteen_solvers.{module}"), name.replace("-", "_"))


def _solve(name: str, puzzle: Puzzle, control: Control) -> Solution:
    with control.preparing():
        if not puzzle.one_goal:
            solver: Solver = partial(_load("any_tiles.solvers", "solve_any_tiles"), name)
        elif control.metric is Metric.SLIDES:
            solver = partial(_load("fewest_slides", "solve_in_slides"), name)
        else:
            solver = _load(SOLVERS[name][0], name)
    try:
        return retry_on_damage(solver, puzzle, control)
    except GaveUpError as error:
        # A limit may be met before any search, and even then this much is known.
        if puzzle.one_goal and control.metric is Metric.MOVES:
            error.lower_bound = error.lower_bound or _estimate("manhattan", puzzle)
        raise


def _head_start(
    name: str, puzzles: Iterator[Puzzle], control: Control
) -> list[tuple[Solver, float]]:
    # With a time limit, `auto` finds a short solution before it tries for the shortest.
    is_plain = {*control.options.needing_support} <= {"best_moves", "effort"}
    if is_plain and (name == "ida" or control.time_limit is None):
        with control.preparing():
            head_start = _load("ida", "head_start")
        with suppress(DamagedFileError):
            return list(head_start(puzzles, control))
    return []


def _estimate(name: str, puzzle: Puzzle) -> int:
    if not puzzle.one_goal:
        if name != "manhattan":
            raise UnsupportedError(f"{name} cannot judge equal tiles or open cells")
        kinds = _load("any_tiles.kinds", "Kinds")(puzzle)
        return int(kinds.estimate(kinds.start))
    return int(retry_on_damage(_load(HEURISTICS[name][0], name), puzzle))


def _check_gpu() -> None:
    _load("optimal.gpu.availability", "check_gpu")()


@hookimpl
def fifteen_add_solvers(register: Register[Solver]) -> None:
    for name, (_, summary) in SOLVERS.items():
        register(
            name,
            partial(_solve, name),
            summary=summary,
            options=_OPTIONS.get(name, ()),
            any_tiles=name in ("auto", "ida", "astar", "bfs"),
            head_start=partial(_head_start, name) if name in ("auto", "ida") else None,
            check_device=_check_gpu if name == "ida-gpu" else None,
        )


@hookimpl
def fifteen_add_commands(register: Register[Callable[..., object]]) -> None:
    from fifteen_solvers.tables_command import tables

    register("tables", tables, summary="List, build, verify or clear the search tables.")


@hookimpl
def fifteen_add_exports(register: Register[Callable[[Control], dict[str, bytes]]]) -> None:
    register(__name__, lambda control: _load("site_files", "site_files")(control))


@hookimpl
def fifteen_add_heuristics(register: Register[Callable[..., int]]) -> None:
    for name, (_, summary) in HEURISTICS.items():
        register(name, partial(_estimate, name), summary=summary)
