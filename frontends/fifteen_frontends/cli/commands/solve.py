"""`fifteen solve`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Literal

import typer

from fifteen_core import Control, Metric, UnsupportedError, plugins
from fifteen_frontends.cli import options, search_options, sources
from fifteen_frontends.cli.destinations import check_ending
from fifteen_frontends.cli.parameters import flag, option
from fifteen_frontends.cli.solving.formats import Format
from fifteen_frontends.cli.solving.run import RunOptions, takes_run_options
from fifteen_frontends.cli.solving.single import write_every_solution, write_solution
from fifteen_frontends.cli.solving.text import describe_puzzle
from fifteen_frontends.common import console
from fifteen_kit import Entry
from fifteen_kit.analysis.devices import check_device
from fifteen_kit.formats.results import SOLVE, recorded_options

FormatName = Literal["text", "list", "lines", "letters", "blank-letters", "slidysim", "json", "csv"]

_PIPE_WAIT = 0.5
"""The seconds that a pipe gets to show that its first board is its only one."""


@sources.takes_board
@search_options.with_flags("heuristic", "weight", "metric", "effort", "tables")
@takes_run_options
def command(
    context: typer.Context,
    boards: sources.BoardInput,
    solver: str = options.SOLVER,
    *,
    given: search_options.Given,
    every: bool = flag("--all", "Print every shortest solution, as each is found."),
    format: FormatName | None = option("--format", "By default text, or as --output's name says."),
    how: RunOptions,
    animate: bool = flag("--animate", "Show each move on the board."),
    trace: Path | None = option("--trace FILE.svg", "Draw the tree of a small search."),
    seed: int | None = options.SEED,
) -> None:
    """Solve a board, or many from a file or standard input. With none, solve a random one.

    With --heuristic, --weight or --trace, the solver is astar unless --solver names another.
    With --goal second, each board is followed by its goal.

    Exit codes: 0 solved, 1 unsolvable, 2 bad input, 3 gave up at a limit, 4 a plugin failed.
    """
    plugins().solvers[solver]
    if how.scheduler is None:
        check_device(solver)
    if every and (how.resume or animate or solver not in ("auto", "ida")):
        context.fail("--all does not go with --resume, --animate or a --solver other than ida")
    control = how.control(trace=trace is not None)
    solver = _set_options(context, control, solver, given, every)
    if trace:
        check_ending("--trace", trace, ".svg")
    entries = _or_random(boards, seed)
    layout = SOLVE.with_options(list(recorded_options(control)))
    name, printed = "solve --all" if every else "solve", Format(how.format(format, "text"), layout)
    with how.start(name, printed, solver, control, boards) as run:
        typed = list(entries) if boards.board else []
        entries = chain(typed, entries)
        if every:
            write_every_solution(entries, run)
        elif len(typed) == 1 and not how.resume:
            write_solution(replace(typed[0], line=0), run, animate, trace)
        else:
            from fifteen_frontends.cli.solving.batch import feed_for, solve_batch

            feed = feed_for(entries, boards.count_lines(), run.output)
            wait = math.inf if animate or trace else _PIPE_WAIT
            if not how.resume and (entry := feed.only_entry(wait)):
                write_solution(entry, run, animate, trace)
            elif animate or trace:
                asked = "--animate" if animate else "--trace"
                raise UnsupportedError(f"{asked} shows one board, not a batch")
            else:
                solve_batch(feed, run)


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


def _or_random(boards: sources.BoardInput, seed: int | None) -> Iterator[Entry]:
    entries = boards.entries(wait=False)
    if first := next(entries, None):
        if seed is not None:
            console.note("note: --seed is for a random board, so it has no effect here")
        yield from chain([first], entries)
        return
    from fifteen_kit import deal

    seed = options.fresh_seed() if seed is None else seed
    puzzle = deal(boards.size or None, goal=boards.goal, seed=seed)
    shown = describe_puzzle(puzzle)
    console.note(f"No board was given, so this is a random one (--seed {seed}): {shown}")
    yield Entry(0, None, puzzle)
