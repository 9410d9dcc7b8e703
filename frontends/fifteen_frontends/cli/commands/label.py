"""`fifteen label`."""

from itertools import chain
from typing import Literal

from fifteen_core import InvalidBoardError, UnsupportedError
from fifteen_frontends.cli import search_options, sources
from fifteen_frontends.cli.parameters import flag, option
from fifteen_frontends.cli.solving.batch import feed_for, solve_batch
from fifteen_frontends.cli.solving.formats import Format
from fifteen_frontends.cli.solving.run import RunOptions, takes_run_options
from fifteen_kit.analysis.shortest import SOLVER
from fifteen_kit.formats.results import LABEL

FormatName = Literal["csv", "json"]


@sources.takes_board
@search_options.with_flags("tables", pairs=False)
@takes_run_options
def command(
    boards: sources.BoardInput,
    how: RunOptions,
    given: search_options.Given,
    format: FormatName | None = option("--format", "By default csv, or as --output's name says."),
    paths: bool = flag("--paths", "Also label each board on one shortest solution."),
) -> None:
    """Give each board its exact distance in moves, and every move that begins a shortest solution.

    The letters in 'best' are the tile's direction: U is up. With --paths, 'unknown' has the moves
    that may be best too. An --output FILE.npz gets NumPy's arrays. Exit codes are those of 'solve'.
    """
    if how.suffix == ".npz" and format:
        raise UnsupportedError(f"an .npz file holds arrays, so leave out --format {format}")
    layout = LABEL._replace(others=("step", "unknown")) if paths else LABEL
    printed = Format("npz" if how.suffix == ".npz" else how.format(format, "csv"), layout, paths)
    if how.resume and not printed.can_resume:
        raise UnsupportedError("--resume goes with neither --paths nor an .npz file")
    control = how.control(tables=given.get("tables"), best_moves=True)
    with how.start("label --paths" if paths else "label", printed, SOLVER, control, boards) as run:
        lines, entries = boards.count_lines(), boards.entries(wait=False)
        if (first := next(entries, None)) is None:
            raise InvalidBoardError("give boards, or --file; 'fifteen scramble' prints random ones")
        solve_batch(feed_for(chain([first], entries), lines, run.output), run)
