"""Solves one board at a time, with every core, and in this process where that is safe."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from fifteen_core import CancelledError, Control, FifteenError, Puzzle, Solution, solve
from fifteen_frontends.cli.destinations import save
from fifteen_frontends.cli.solving.run import Run
from fifteen_frontends.common import console
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_frontends.common.wording import counted
from fifteen_kit import Entry
from fifteen_kit.analysis.batch import runs_only_our_code
from fifteen_kit.formats.results import result_of


def solve_alone(
    puzzle: Puzzle, solver: str, control: Control, scheduler: str | None = None
) -> Solution:
    """Our solvers obey their control. Anyone else's code runs in a process that can be killed."""
    run = solve
    if scheduler:
        from fifteen_kit.workers.cluster import solve_on

        run = partial(solve_on, scheduler)
    with ProgressDisplay() as control.progress:
        if runs_only_our_code(solver, control):
            return run(puzzle, solver, control)
        from fifteen_kit.workers.worker import Worker

        with Worker() as worker:
            return worker.solve(puzzle, solver, control, run)


def write_solution(entry: Entry, run: Run, animate: bool, trace: Path | None) -> None:
    solver, control, scheduler, output = run
    [answer] = _answers(entry, lambda puzzle: [solve_alone(puzzle, solver, control, scheduler)])
    if animate and entry.puzzle and isinstance(answer, Solution):
        from fifteen_frontends.cli.solving.animation import play_back

        is_data = output.format.name != "text" and not output.path
        play_back(entry.puzzle, answer.moves, beside_data=is_data)
    output.write(result_of(entry, answer, solver, control), alone=True)
    if trace and isinstance(answer, Solution):
        from fifteen_kit import draw_tree

        save(trace, draw_tree(answer).encode())


def write_every_solution(entries: Iterable[Entry], run: Run) -> None:
    """`--all`: a result for each shortest solution, written as it is found."""
    from fifteen_kit.analysis.shortest import SOLVER, shortest_solutions

    boards, solutions, control = 0, 0, run.control
    with ProgressDisplay() as display, ExitStack() as held:
        control.progress = display
        if run.scheduler:
            from fifteen_kit.workers.cluster import Cluster

            held.enter_context(Cluster(run.scheduler, control))
        for entry in entries:
            boards += 1
            for answer in _answers(entry, partial(shortest_solutions, control=control)):
                display.hide()
                run.output.write(result_of(entry, answer, SOLVER, control))
                solutions += isinstance(answer, Solution)
    console.note(f"Found {counted(solutions, 'shortest solution')} of {counted(boards, 'board')}.")


def _answers(
    entry: Entry, search: Callable[[Puzzle], Iterable[Solution]]
) -> Iterator[Solution | FifteenError]:
    """The solutions, and then the error if one cuts the search short."""
    puzzle = entry.puzzle_or_error
    try:
        yield from search(puzzle) if isinstance(puzzle, Puzzle) else [puzzle]
    except CancelledError:
        raise
    except FifteenError as error:
        yield error
