"""The solver `ida`: a shortest solution, unless given a weight or a foreign heuristic."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from fifteen_core import Control, Puzzle, Solution, Solver
from fifteen_solvers.optimal.ida.anytime import AnytimeSearch
from fifteen_solvers.optimal.ida.backend import CPU, Backend
from fifteen_solvers.optimal.ida.head_start import HeadStart
from fifteen_solvers.optimal.ida.kernels.layout import TRACKS
from fifteen_solvers.optimal.ida.opening import Opening
from fifteen_solvers.optimal.pdb import MAX_CELLS
from fifteen_solvers.runtime.damage import retry_on_damage
from fifteen_solvers.runtime.limits import suppress_limit_errors

SMALL_BOARD_CELLS = 16
"""Up to this many cells, every board can be solved optimally in reasonable time."""

_NODES_WITHOUT_TABLES = 3_000_000
"""This counts nodes and not seconds, so that a run repeats exactly."""


def ida(puzzle: Puzzle, control: Control) -> Solution:
    cells = len(puzzle.start.tiles)
    if _needs_classic_ida(cells, control):
        from fifteen_solvers.textbook.ida import classic_ida

        return classic_ida(puzzle, control)
    if cells > MAX_CELLS:
        from fifteen_solvers.textbook.ida import ida_star

        return _add_best_moves(puzzle, ida_star(puzzle, control), control)
    return on_pattern_tables(puzzle, control, CPU)


def head_start(puzzles: Iterator[Puzzle], control: Control) -> list[tuple[Solver, float]]:
    first = next(puzzles, None)
    if first is None or first.solved or len(first.goal.tiles) > SMALL_BOARD_CELLS:
        return []
    alike = takewhile(lambda each: each.goal == first.goal and not each.solved, puzzles)
    start = HeadStart([first, *islice(alike, TRACKS - 1)], control)
    # The searches have run together, so each is charged for its share of the nodes.
    per_node = control.elapsed / sum(opening.nodes for opening in start.openings)
    return [(partial(_finish, start, each), per_node * each.nodes) for each in start.openings]


def _finish(start: HeadStart, opening: Opening, puzzle: Puzzle, control: Control) -> Solution:
    if opening.path:
        return start.solution(opening, puzzle, control)
    return retry_on_damage(on_pattern_tables, puzzle, control, CPU, opening)


def on_pattern_tables(
    puzzle: Puzzle, control: Control, backend: Backend, opening: Opening | None = None
) -> Solution:
    cells = len(puzzle.start.tiles)
    if cells > SMALL_BOARD_CELLS and (solution := try_without_tables(puzzle, control)):
        return _add_best_moves(puzzle, solution, control)
    search = AnytimeSearch(puzzle, control, opening)
    search.ida_star(backend=backend, best_moves=control.best_moves)
    return search.solution()


def _add_best_moves(puzzle: Puzzle, shortest: Solution, control: Control) -> Solution:
    """Add the best moves, if they are wanted, to a solution that was found without tables."""
    from fifteen_solvers.textbook.ida import with_best_moves

    return with_best_moves(puzzle, shortest, control) if control.best_moves else shortest


def _needs_classic_ida(cells: int, control: Control) -> bool:
    """Whether the options ask for more than the search on pattern tables can do."""
    uses_tables = control.heuristic is None or (
        control.heuristic == "pattern-tables" and cells <= MAX_CELLS
    )
    return not uses_tables or control.trace or control.weight not in (None, 1)


def try_without_tables(
    puzzle: Puzzle, control: Control, nodes: int = _NODES_WITHOUT_TABLES
) -> Solution | None:
    """A shortest solution, if the board looks easy and a brief search without tables finds one."""
    from fifteen_solvers.heuristics.manhattan import manhattan
    from fifteen_solvers.textbook.ida import ida_star

    board = puzzle.start
    # This is about the Manhattan distance of a random board.
    random_manhattan = len(board.tiles) * (board.width + board.height) / 3
    if manhattan(puzzle) <= random_manhattan / 2:
        with suppress_limit_errors():
            return ida_star(puzzle, control, max_nodes=nodes)
    return None
