"""`fifteen grade`."""

from contextlib import closing

import typer

from fifteen_core import usable_cores
from fifteen_frontends.cli import options
from fifteen_frontends.cli.parameters import option
from fifteen_frontends.cli.reports.grades import columns, print_table, row_of
from fifteen_frontends.cli.reports.rows import row_printer
from fifteen_frontends.common import exits
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_kit.analysis.heuristics.grades import (
    DEFAULT_TIME_LIMIT,
    goals_for,
    grade_heuristics,
)


def command(
    files: list[str] = typer.Argument(
        metavar="FILE.py...",
        help="Each defines heuristic(puzzle). Also FILE.py:FUNCTION, or a heuristic's name.",
    ),
    format: options.RowFormat = option("--format", "A table, or a row for each file.", "text"),
    goal: str | None = options.GOAL,
    size: list[str] | None = option("--size SIZE", "Repeatable; 3 and 4 by default."),
    seed: int = option("--seed N", "Chooses the sample, and the boards for A*.", 0),
    timeout: float | None = options.timeout(DEFAULT_TIME_LIMIT),
    memory_limit: int | None = options.MEMORY_LIMIT,
    jobs: int | None = options.jobs("Files at a time; one a core by default."),
) -> None:
    """Mark heuristics: admissible, consistent, the mean estimate, and the nodes of A*.

    This runs the files, with your own rights. One that crashes or hangs costs only its own row.
    Here --timeout and --memory-limit are for all the work on one file.
    """
    sizes, grades = size or [], []
    goals = goals_for(sizes, goal)
    print_row = row_printer(columns(goals), format)
    with ProgressDisplay() as display:
        control = display.control(
            time_limit=timeout, memory_limit=memory_limit, jobs=jobs or usable_cores()
        )
        results = grade_heuristics(files, sizes=sizes, goal=goal, seed=seed, control=control)
        try:
            with closing(results):
                for grade in results:
                    grades.append(grade)
                    if format != "text":
                        display.hide()
                        print_row(row_of(grade))
        finally:
            # A run that is cut short still shows the files that were finished.
            display.hide()
            if format == "text" and grades:
                print_table(grades, goals)
    raise typer.Exit(exits.BAD_INPUT if any(g.status == "invalid" for g in grades) else 0)
