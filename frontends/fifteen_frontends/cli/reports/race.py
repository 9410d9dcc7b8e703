"""A race as a table with bars."""

import math
import sys
from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from rich.console import Console, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from fifteen_core import Metric
from fifteen_frontends.common import console
from fifteen_frontends.common.progress import rounded
from fifteen_kit.analysis.race import Results, is_refuted, metric_of
from fifteen_kit.formats.results import Result, Status

_BAR_WIDTHS = range(20, 5, -2)
_NEVER_CUT = 10_000


def print_table(results: Results) -> None:
    """A line for each solver, and under the table why any of them failed."""
    boards = max(map(len, results.values()))
    screen, room = Console(width=_NEVER_CUT, highlight=False), Console().width
    for bar_width in _BAR_WIDTHS:
        table = _table(results, boards, bar_width)
        if screen.measure(table).maximum <= room:
            break
    with screen.capture() as drawn:
        screen.print(table)
    sys.stdout.write(drawn.get())

    means = "Means over the boards solved; memory is the peak. "
    print(f"\n{means if boards > 1 else ''}Bars are on a log scale.")
    if any(0 < len(_solved(runs)) < boards for runs in results.values()):
        print("* Over fewer boards, so not to be compared with other rows.")
    for name, runs in results.items():
        for failure, count in _failures(runs).items():
            message = next(run.message for run in runs if _failure(run) == failure)
            times = f"{count} boards, such as: " if count > 1 else ""
            print(console.plain(f"{name}: {times}{message}"))


def _solved(runs: list[Result]) -> list[Result]:
    return [run for run in runs if run.moves is not None]


def _failure(run: Result) -> str:
    return "false claim" if is_refuted(run) else run.status


def _failures(runs: list[Result]) -> Counter[str]:
    return Counter(_failure(run) for run in runs if run.status != Status.SOLVED)


def _table(results: Results, boards: int, bar_width: int) -> Table:
    solved = {name: _solved(runs) for name, runs in results.items()}
    nodes = {name: _mean(run.nodes for run in runs) for name, runs in solved.items()}
    seconds = {name: _mean(run.seconds for run in runs) for name, runs in solved.items()}
    # Leaving out the hardest boards would make a solver look better, so its row gets no bars.
    complete = [name for name, runs in solved.items() if len(runs) == boards]
    refuted = {name: sum(is_refuted(run) for run in runs) for name, runs in results.items()}

    def bar(name: str, means: dict[str, float | None], colour: str) -> RenderableType:
        column = [means[other] for other in complete]
        return _bar(means[name], column, bar_width, colour) if name in complete else ""

    table = Table("Solver", box=None, pad_edge=False, padding=(0, 0, 0, 1))
    cost_title = "Slides" if metric_of(results) is Metric.SLIDES else "Length"
    for title in ("Solved", cost_title, "Excess", "Nodes", "", "Time", "", "Memory"):
        table.add_column(title, justify="right" if title else "left")
    if any(refuted.values()):
        table.add_column("False claims", justify="right", style="bold red")
    for name, runs in results.items():
        peak = max(run.peak_memory or 0 for run in runs)
        excess = _mean(run.excess for run in solved[name])
        mark = "*" if solved[name] and name not in complete else ""
        table.add_row(
            Text(name),
            Text(f"{len(solved[name])}/{boards}", "" if name in complete else "bold red"),
            _length(_mean(run.cost for run in solved[name]), boards) + mark,
            ("?" if solved[name] and excess is None else _length(excess, boards)) + mark,
            _count(nodes[name]) + mark,
            bar(name, nodes, "cyan"),
            _duration(seconds[name]) + mark,
            bar(name, seconds, "magenta"),
            f"{peak / 1e6:.0f} MB" if peak else "-",
            *([str(refuted[name])] if refuted[name] else []),
        )
    return table


def _mean(values: Iterable[float | None]) -> float | None:
    """None unless every value is known."""
    given = list(values)
    known = [value for value in given if value is not None]
    return fmean(known) if known and len(known) == len(given) else None


def _bar(
    value: float | None, column: Iterable[float | None], width: int, colour: str
) -> RenderableType:
    if not value or value < 0:
        return ""
    others = [other for other in column if other and other > 0]
    low, high = math.log(min(others)), math.log(max(others))
    share = (math.log(value) - low) / (high - low) if high > low else 1
    cells = 1 + share * (width - 1)
    # The bar is all that is drawn: a track behind it would differ from it by colour alone.
    return ProgressBar(width=round(cells), completed=100, finished_style=colour)


def _length(moves: float | None, boards: int) -> str:
    return "-" if moves is None else f"{moves:.{int(boards > 1)}f}"


def _count(nodes: float | None) -> str:
    return "-" if nodes is None else rounded(nodes)


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:.{2 if seconds < 0.01 else 0}f} ms"
