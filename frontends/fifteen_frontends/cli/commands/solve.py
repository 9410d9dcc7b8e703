"""`fifteen solve`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from fifteen_core import Control, Metric, UnsupportedError, plugins
from fifteen_frontends.cli import options, search_options, sources
from fifteen_frontends.cli.destinations import check_ending
from fifteen_frontends.cli.solving.batch_options import BatchOptions, takes_batch_options
from fifteen_frontends.cli.solving.formats import Format
from fifteen_frontends.cli.solving.single import solve_entry
from fifteen_frontends.cli.solving.text import describe_puzzle
from fifteen_frontends.common import console
from fifteen_kit import Entry
from fifteen_kit.analysis.devices import check_device
from fifteen_kit.formats.results import SOLVE, recorded_options

_PIPE_WAIT = 0.5
"""The seconds that a pipe gets to show that its first board is its only one."""


@sources.takes_board
@search_options.with_flags("heuristic", "weight", "metric", "effort", "tables")
@takes_batch_options
def command(
    context: typer.Context,
    boards: sources.BoardInput,
    solver: options.SolverName = "auto",
    *,
    given: search_options.Given,
    every: Annotated[
        bool, typer.Option("--all", help="Print every shortest solution, as each is found.")
    ] = False,
    format: Annotated[
        Literal["text", "list", "lines", "letters", "blank-letters", "slidysim", "json", "csv"]
        | None,
        typer.Option(help="By default text, or as the ending of --output says."),
    ] = None,
    batch: BatchOptions,
    animate: Annotated[
        bool, typer.Option("--animate", help="Show each move on the board.")
    ] = False,
    trace: Annotated[
        Path | None, typer.Option(metavar="FILE.svg", help="Draw the tree of a small search.")
    ] = None,
    seed: options.Seed = None,
) -> None:
    """Solve a board, or many from a file or standard input. With none, solve a random one.

    With --heuristic, --weight or --trace, the solver is astar unless --solver names another.
    With --goal second, each board is followed by its goal.

    Exit codes: 0 solved, 1 unsolvable, 2 bad input, 3 gave up at a limit, 4 a plugin failed.
    """
    plugins().solvers[solver]
    batch.check()
    resume, scheduler = bool(batch.resume), batch.scheduler
    if not scheduler:
        check_device(solver)
    if every and (resume or animate or solver not in ("auto", "ida")):
        context.fail("--all does not go with --resume, --animate or a --solver other than ida")
    control = batch.control(trace=trace is not None)
    solver = _set_options(context, control, solver, given, every)
    if trace:
        check_ending("--trace", trace, ".svg")
    entries = _or_random(boards.entries(wait=False), boards.goal, boards.size, seed)
    printed = Format(
        batch.format(format, "text"), SOLVE.with_options(list(recorded_options(control)))
    )
    name = "solve --all" if every else "solve"
    with batch.open_output(name, printed, solver, control, boards.file) as results:
        alone = partial(
            solve_entry,
            solver=solver,
            control=control,
            scheduler=scheduler,
            output=results,
            animate=animate,
            trace=trace,
        )
        if boards.board:
            entries = iter(in_arguments := list(entries))
        if every:
            from fifteen_frontends.cli.solving.every import write_every_solution

            write_every_solution(entries, control, scheduler, results)
        elif boards.board and len(in_arguments) == 1 and not resume:
            alone(replace(in_arguments[0], line=0))
        else:
            from fifteen_frontends.cli.solving.batch import feed_for, solve_batch

            lines = boards.count_lines()
            feed = feed_for(entries, lines, results, control, resume)
            wait = math.inf if animate or trace else _PIPE_WAIT
            if not resume and (entry := feed.only_entry(wait)):
                alone(entry)
            elif animate or trace:
                option = "--animate" if animate else "--trace"
                raise UnsupportedError(f"{option} shows one board, not a batch")
            else:
                solve_batch(feed, solver, control, scheduler, results)
    raise typer.Exit(results.exit_code)


def _set_options(
    context: typer.Context, control: Control, solver: str, given: search_options.Given, every: bool
) -> str:
    """Refuse before any search what the solver cannot honour. Returns the solver to use."""
    for name, text in given.items():
        search_options.set_option(control, solver, name, text)
    asked = control.options.needing_support
    if every and asked:
        context.fail(f"--all does not go with {search_options.as_typed(asked[0])}")
    if {"heuristic", "weight", "trace"}.intersection(asked):
        if control.metric is not Metric.MOVES:
            context.fail("--heuristic, --weight and --trace are for --metric moves")
        solver = "astar" if solver == "auto" else solver
    for name in asked:
        if name not in plugins().solvers[solver].options:
            raise search_options.not_taken(name, f"the solver {solver!r} takes no")
    return solver


def _or_random(
    entries: Iterator[Entry], goal: str | None, size: str | None, seed: int | None
) -> Iterator[Entry]:
    if (first := next(entries, None)) is None:
        yield _random(goal, size, seed)
        return
    if seed is not None:
        console.note("note: --seed is for a random board, so it has no effect here")
    yield first
    yield from entries


def _random(goal: str | None, size: str | None, seed: int | None) -> Entry:
    from fifteen_kit import deal

    seed = options.fresh_seed() if seed is None else seed
    puzzle = deal(size or None, goal=goal, seed=seed)
    shown = describe_puzzle(puzzle)
    console.note(f"No board was given, so this is a random one (--seed {seed}): {shown}")
    return Entry(0, None, puzzle)
