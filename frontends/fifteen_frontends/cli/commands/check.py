"""`fifteen check`."""

import sys
from itertools import chain, islice
from pathlib import Path

import typer

from fifteen_core import STANDARD_OPTIONS, Metric, UnsupportedError
from fifteen_frontends.cli import given_moves, options, sources
from fifteen_frontends.cli.destinations import check_ending, plotter
from fifteen_frontends.cli.parameters import option
from fifteen_frontends.cli.reports import attempts, totals
from fifteen_frontends.cli.reports.verdicts import explain
from fifteen_kit.analysis.scores import ALL

_MAX_ENTRIES_SEEN = 10


@sources.takes_board
def command(
    boards: sources.BoardInput,
    moves: str | None = option(
        "--moves TEXT",
        "An attempt to grade: letters (RRU or R2U), tile numbers, a model's reply, or "
        "what 'fifteen solve' prints. - reads standard input.",
    ),
    notation: options.Notation | None = options.NOTATION,
    metric: Metric = option("--metric", STANDARD_OPTIONS["metric"].help, Metric.MOVES),
    moves_column: str | None = option(
        "--moves-column NAME", "The one with the attempts, if not 'reply' or 'moves'."
    ),
    format: options.RowFormat = option("--format", "Words, or a row for each attempt.", "text"),
    group_by: list[str] | None = option(
        "--group-by COLUMN", "Give totals for each value of it. Repeatable."
    ),
    summary: Path | None = option("--summary FILE", "Write the totals: a .csv or .jsonl."),
    plot: Path | None = option("--plot FILE", "Draw the totals: a .png, .svg or .pdf."),
    timeout: float | None = options.timeout(3),
) -> None:
    """Explain whether a board is solvable and how far it is from the goal, or grade moves.

    A table or JSON with a field 'reply' or 'moves' beside each board is graded attempt by attempt,
    and summed up.
    """
    save_plot, group_by = plotter(plot, "draw_scores") if plot else None, group_by or []
    if summary:
        check_ending("--summary", summary, ".csv", ".jsonl")
        boards.refuse_as_output("--summary", summary)
    entries = boards.entries(moves_column)
    if (text := given_moves.text_of(moves, boards)) is not None:
        entries = given_moves.with_attempts(entries, text)
    wants_rows = format != "text" or group_by or summary or plot
    first = list(islice(entries, 1 if wants_rows else _MAX_ENTRIES_SEEN))
    entries = chain(first, entries)
    has_many = first[1:] and any(entry.moves is not None for entry in first)
    if has_many or (first and wants_rows):
        scores, code = attempts.report(entries, notation, timeout, metric, format, group_by)
        if format == "text" or group_by or scores.by_distance()[ALL].attempts > 1:
            stream = sys.stdout if format == "text" else sys.stderr
            print(f"\n{totals.tables(scores, group_by)}", file=stream, flush=True)
        if summary:
            totals.write(summary, scores, group_by)
        if save_plot:
            save_plot(scores)
        raise typer.Exit(code)
    if first[1:] and not any(entry.error for entry in first):
        raise UnsupportedError(
            "this command takes one board, or many with their attempts: none is in the field "
            f"{moves_column or 'moves'!r}, and --moves-column names another"
        )
    raise typer.Exit(explain(sources.only_puzzle(first), first[0].moves, notation, timeout, metric))
