"""`fifteen solve --all`: a result for each shortest solution, written as it is found."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from fifteen_core import Control, FifteenError, Puzzle, Solution
from fifteen_frontends.cli.solving.output import Output
from fifteen_frontends.common import console
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_frontends.common.wording import counted
from fifteen_kit import Entry, shortest_solutions
from fifteen_kit.analysis.best_moves import SOLVER
from fifteen_kit.formats.results import result_of


def write_every_solution(
    entries: Iterable[Entry], control: Control, scheduler: str | None, output: Output
) -> None:
    boards = solutions = 0
    with ExitStack() as held:
        control.progress = display = held.enter_context(ProgressDisplay())
        if scheduler:
            from fifteen_kit.workers.cluster import Cluster

            held.enter_context(Cluster(scheduler, control))
        for entry in entries:
            boards += 1
            for answer in _answers(entry, control):
                display.hide()
                output.write(result_of(entry, answer, SOLVER, control))
                solutions += isinstance(answer, Solution)
    console.note(f"Found {counted(solutions, 'shortest solution')} of {counted(boards, 'board')}.")


def _answers(entry: Entry, control: Control) -> Iterator[Solution | FifteenError]:
    """The solutions, and then the error if one cuts the list short."""
    if not isinstance(puzzle := entry.puzzle_or_error, Puzzle):
        yield puzzle
        return
    try:
        yield from shortest_solutions(puzzle, control)
    except FifteenError as error:
        yield error
