"""Solves one board, with every core, and in this process where that is safe."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from fifteen_core import Control, FifteenError, Puzzle, Solution, solve
from fifteen_frontends.cli import console
from fifteen_frontends.cli.progress import ProgressDisplay
from fifteen_frontends.cli.solving.output import Output
from fifteen_frontends.cli.solving.records import Job
from fifteen_frontends.reader import Entry


class Run(NamedTuple):
    """What the command's options ask for."""

    job: Job
    control: Control
    output: Output
    scheduler: str | None
    animate: bool


def solve_one(entry: Entry, run: Run) -> int:
    """Returns the exit code."""
    job, control, output, scheduler, animate = run
    try:
        with ProgressDisplay() as control.progress:
            solution = _solution(entry, job, control, scheduler)
    except FifteenError as error:
        message = job._replace(in_batch=False).failed(entry, error).note
        record = job.failed(entry, error)._replace(note=message)
    else:
        puzzle = entry.puzzle()
        record = job.solved(entry, puzzle, solution)
        if animate:
            from fifteen_frontends.cli.solving.animation import play_back

            play_back(puzzle, solution.moves, beside_data=job.format != "text" and not output.path)
    if record.text or not record.code:
        output.write(record.text)
    if record.note:
        console.note(record.note)
    return record.code


def _solution(entry: Entry, job: Job, control: Control, scheduler: str | None) -> Solution:
    puzzle = entry.puzzle()
    run: Callable[[Puzzle, str, Control], Solution] = solve
    if scheduler:
        from fifteen_frontends.cli.solving.cluster import solve_on

        run = partial(solve_on, scheduler)
    if job.is_trusted:
        return run(puzzle, job.solver, control)
    from fifteen_frontends.cli.workers import Worker

    with Worker() as worker:
        return worker.solve(puzzle, job.solver, control, run)
