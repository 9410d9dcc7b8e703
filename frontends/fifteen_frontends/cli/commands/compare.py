"""`fifteen compare`."""

from itertools import chain
from pathlib import Path

import typer

from fifteen_core import Progress
from fifteen_frontends.cli import options, search_options, sources
from fifteen_frontends.cli.commands.scramble import dealt
from fifteen_frontends.cli.destinations import plotter
from fifteen_frontends.cli.entrants import entrants_for
from fifteen_frontends.cli.parameters import option
from fifteen_frontends.cli.reports.rows import result_printer
from fifteen_frontends.common import console, exits
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_kit import Entry
from fifteen_kit.analysis.race import Entrant, Race, Results
from fifteen_kit.formats.results import COMPARE, Result, recorded_options


@sources.takes_board
@search_options.with_flags("weight", "metric", "effort", "tables")
def command(
    context: typer.Context,
    boards: sources.BoardInput,
    solver: list[str] | None = option(
        "--solver NAME",
        "A solver to race; repeat it, or join names with commas. All by default.",
        autocompletion=options.solver_names,
    ),
    heuristic: list[str] | None = search_options.heuristic_flag(
        "A heuristic for astar, ida and beam-search; repeat it to race several."
    ),
    *,
    given: search_options.Given,
    count: int | None = option(
        "--count N", "How many random boards, at each distance if given.", min=1
    ),
    distance: range | None = options.DISTANCES,
    seed: int | None = options.SEED,
    timeout: float | None = options.timeout(5),
    memory_limit: int | None = options.MEMORY_LIMIT,
    format: options.RowFormat = option("--format", "A table, or a row for each run.", "text"),
    plot: Path | None = option("--plot FILE", "Draw nodes and time: a .png, .svg or .pdf."),
) -> None:
    """Race solvers on a board, on a file of boards, or on random ones.

    A solver that gives up, hangs or crashes is a row of the results, and the exit code stays 0.
    """
    wants_random = (count, distance, seed) != (None, None, None)
    if wants_random and boards.is_named:
        context.fail("--count, --distance and --seed are for random boards, not for given ones")
    save_plot = plotter(plot, "draw_race") if plot else None
    code = 0
    with _Display() as display:
        # The metric and the tables hold for all. Any other option goes to those that take it.
        given = dict(given)
        shared = {name: given.pop(name) for name in ("metric", "tables") if name in given}
        control = display.control(time_limit=timeout, memory_limit=memory_limit, **shared)
        entrants = entrants_for(solver or (), heuristic or (), given, control)
        results: Results = {entrant.label: [] for entrant in entrants}
        entries = iter(()) if wants_random else boards.entries()
        if (first := next(entries, None)) is None:
            if seed is None:
                seed = options.fresh_seed()
                console.note(f"The boards are random; --seed {seed} draws them again.")
            puzzles = dealt(count or 1, boards.size, boards.goal, seed, distance, display)
            entries = (Entry(0, None, puzzle) for puzzle in puzzles)
            first = next(entries)
        used = [name for entrant in entrants for name in recorded_options(entrant.control)]
        layout = COMPARE.with_options(used)
        show = _show_error if format == "text" else result_printer(layout, format)
        try:
            with Race(entrants, control) as race:
                for entry in chain([first], entries):
                    display.board += 1
                    runs = race.run(entry, display.start_entrant)
                    display.hide()
                    for label, run in zip(results, runs, strict=False):
                        show(run)
                        if run.solver is None:
                            code = max(code, exits.BY_STATUS[run.status])
                        elif plot or format == "text":
                            results[label].append(run)
        finally:
            # A race that is cut short still shows the boards that were finished.
            display.hide()
            if format == "text" and any(results.values()):
                from fifteen_frontends.cli.reports.race import print_table

                print_table(results)
            if save_plot and any(results.values()):
                save_plot(results)
    raise typer.Exit(code)


def _show_error(result: Result) -> None:
    """The table comes at the end, and has no line for a board that no solver was given."""
    if result.solver is None:
        place = f"line {result.line}: " if result.line and result.puzzle else ""
        console.note(f"error: {place}{result.message}")


class _Display(ProgressDisplay):
    """Says which solver is on which board."""

    board = 0
    _runner = ""

    def start_entrant(self, entrant: Entrant | None) -> None:
        runner = entrant.label if entrant else "finding the shortest"
        self._runner = f"Board {self.board}, {runner}: "
        self(Progress("Starting", 0))

    def __call__(self, progress: Progress) -> None:
        super().__call__(progress._replace(stage=self._runner + progress.stage))
