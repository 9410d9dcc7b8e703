"""A race as a table with bars."""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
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
        failures = defaultdict(list)
        for run in runs:
            if run.status != Status.SOLVED:
                failures[run.status, is_refuted(run)].append(run.message)
        for messages in failures.values():
            times = f"{len(messages)} boards, such as: " if messages[1:] else ""
            print(console.plain(f"{name}: {times}{messages[0]}"))


def _solved(runs: list[Result]) -> list[Result]:
    return [run for run in runs if run.moves is not None]


def _table(results: Results, boards: int, bar_width: int) -> Table:
    solved = {name: _solved(runs) for name, runs in results.items()}
    # Leaving out the hardest boards would make a solver look better, so its row gets no bars.
    complete = [name for name, runs in solved.items() if len(runs) == boards]

    def cell(name: str, field: str, shown: Callable[[float], str], unknown: str = "-") -> str:
        if not solved[name]:
            return "-"
        mean = _mean(solved[name], field)
        return (unknown if mean is None else shown(mean)) + "*" * (name not in complete)

    def bar(name: str, field: str, colour: str) -> RenderableType:
        means = {other: _mean(solved[other], field) for other in complete}
        return _bar(means.get(name), means.values(), bar_width, colour)

    table = Table("Solver", box=None, pad_edge=False, padding=(0, 0, 0, 1))
    cost_title = "Slides" if metric_of(results) is Metric.SLIDES else "Length"
    for title in ("Solved", cost_title, "Excess", "Nodes", "", "Time", "", "Memory"):
        table.add_column(title, justify="right" if title else "left")
    refuted = {name: sum(map(is_refuted, runs)) for name, runs in results.items()}
    if any(refuted.values()):
        table.add_column("False claims", justify="right", style="bold red")
    length = ("{:.1f}" if boards > 1 else "{:.0f}").format
    for name, runs in results.items():
        peak = max(run.peak_memory or 0 for run in runs)
        table.add_row(
            Text(name),
            Text(f"{len(solved[name])}/{boards}", "" if name in complete else "bold red"),
            cell(name, "cost", length),
            cell(name, "excess", length, unknown="?"),
            cell(name, "nodes", rounded),
            bar(name, "nodes", "cyan"),
            cell(name, "seconds", _duration),
            bar(name, "seconds", "magenta"),
            f"{peak / 1e6:.0f} MB" if peak else "-",
            *([str(refuted[name])] if refuted[name] else []),
        )
    return table


def _mean(runs: list[Result], field: str) -> float | None:
    """None unless every value is known."""
    values = [getattr(run, field) for run in runs]
    return None if None in values else fmean(values)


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


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:.{2 if seconds < 0.01 else 0}f} ms"
