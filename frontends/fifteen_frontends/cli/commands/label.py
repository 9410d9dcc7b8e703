"""`fifteen label`."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Literal

import typer

from fifteen_core import InvalidBoardError, UnsupportedError
from fifteen_frontends.cli import search_options, sources
from fifteen_frontends.cli.solving.batch import feed_for, solve_batch
from fifteen_frontends.cli.solving.batch_options import BatchOptions, takes_batch_options
from fifteen_frontends.cli.solving.formats import Format
from fifteen_kit import Entry
from fifteen_kit.analysis.best_moves import SOLVER
from fifteen_kit.formats.results import LABEL


@sources.takes_board
@search_options.with_flags("tables", pairs=False)
@takes_batch_options
def command(
    boards: sources.BoardInput,
    batch: BatchOptions,
    given: search_options.Given,
    format: Annotated[
        Literal["csv", "json"] | None,
        typer.Option(help="By default csv, or as the ending of --output says."),
    ] = None,
    paths: Annotated[
        bool,
        typer.Option("--paths", help="Also label each board on one shortest solution."),
    ] = False,
) -> None:
    """Give each board its exact distance in moves, and every move that begins a shortest solution.

    The letters in 'best' are the tile's direction: U is up. With --paths, 'unknown' has the moves
    that may be best too. An --output FILE.npz gets NumPy's arrays. Exit codes are those of 'solve'.
    """
    chosen = _format(format, paths, batch)
    batch.check()
    control = batch.control(tables=given.get("tables"), best_moves=True)
    run = "label --paths" if paths else "label"
    with batch.open_output(run, chosen, SOLVER, control, boards.file) as results:
        lines = boards.count_lines()
        entries = results.fitting(_at_least_one(boards.entries(wait=False)))
        feed = feed_for(entries, lines, results, control, bool(batch.resume))
        solve_batch(feed, SOLVER, control, batch.scheduler, results)
    raise typer.Exit(results.exit_code)


def _format(name: str | None, paths: bool, batch: BatchOptions) -> Format:
    if batch.output and batch.output.suffix.lower() == ".npz":
        if name:
            raise UnsupportedError(f"an .npz file holds arrays, so leave out --format {name}")
        name = "npz"
    layout = LABEL._replace(others=("step", "unknown")) if paths else LABEL
    format = Format(batch.format(name, "csv"), layout, paths=paths)
    if batch.resume and not format.can_resume:
        raise UnsupportedError("--resume goes with neither --paths nor an .npz file")
    return format


def _at_least_one(entries: Iterator[Entry]) -> Iterator[Entry]:
    if (first := next(entries, None)) is None:
        raise InvalidBoardError("give boards, or --file; 'fifteen scramble' prints random ones")
    return chain([first], entries)
