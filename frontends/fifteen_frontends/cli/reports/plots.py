"""The figures of `--plot`: panels side by side, with a series for each solver or group."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator, NullFormatter, PercentFormatter

from fifteen_frontends.common.wording import counted
from fifteen_kit.analysis.race import Results, is_refuted, metric_of
from fifteen_kit.analysis.scores import ALL, Scores, group_title
from fifteen_kit.formats.results import Result

# Eleven shapes beside ten colours: no two of 110 series look alike, and none by colour alone.
_MARKERS = "os^vDPX<>p*"
_LEGEND_ROWS = 18


def draw_race(results: Results) -> Figure:
    """Nodes and time against the length of a shortest solution."""
    labels = [_race_label(name, runs) for name, runs in results.items()]
    note = "A faint mark is one board. Lines join the median at each length."
    x_title = f"Solution length ({metric_of(results)})"
    figure = _figure((12, 5.2), ["Nodes generated", "Search time"], x_title, labels, note)
    for panel, field, unit in zip(figure.axes, ("nodes", "seconds"), ("", "s"), strict=True):
        panel.set_yscale("log")
        for number, runs in enumerate(results.values()):
            _draw_runs(panel, runs, field, _style(number))
        # Whole powers of ten at both ends give even a single point a scale to be read on.
        low, high = map(math.log10, panel.get_ylim())
        panel.set_ylim(10 ** math.floor(low), 10 ** math.ceil(high))
        panel.yaxis.set_major_formatter(EngFormatter(unit))
        panel.yaxis.set_minor_formatter(NullFormatter())
    return figure


def _race_label(name: str, runs: Sequence[Result]) -> str:
    solved, refuted = sum(run.moves is not None for run in runs), sum(map(is_refuted, runs))
    remarks = [f"solved {solved} of {len(runs)}"] if solved < len(runs) else []
    remarks += [counted(refuted, "false claim")] if refuted else []
    return f"{name} ({', '.join(remarks)})" if remarks else name


def _draw_runs(panel: Axes, runs: Sequence[Result], field: str, style: dict[str, Any]) -> None:
    by_length = defaultdict(list)
    for run in runs:
        # A log scale has no place for 0.
        if run.cost is not None and (value := getattr(run, field)) > 0:
            by_length[run.cost - (run.excess or 0)].append(value)
    lengths = sorted(by_length)
    points = [(length, value) for length in lengths for value in by_length[length]]
    panel.scatter([x for x, _ in points], [y for _, y in points], 14, alpha=0.2, lw=0, **style)
    panel.plot(lengths, [median(by_length[x]) for x in lengths], markersize=5, **style)


def draw_scores(scores: Scores) -> Figure:
    """Each measure against distance."""
    groups = scores.groups or [()]
    shares = [scores.by_distance(group)[ALL].correct for group in groups]
    labels = [
        f"{group_title(group)[:40] or 'All'}: {share.value if share else 0:.0%} correct"
        for group, share in zip(groups, shares, strict=True)
    ]
    titles = ["Solved", "Optimal", "Mean excess, where solved"]
    figure = _figure((13, 4.6), titles, "Distance", labels, "Bars are 95% confidence intervals.")
    for panel, measure in zip(figure.axes, ("solved", "optimal", "excess"), strict=True):
        highest = 0.0
        for number, group in enumerate(groups):
            # The groups stand side by side at each distance, so that their bars do not overlap.
            shift = (number - (len(groups) - 1) / 2) * 0.4 / len(groups)
            points = [
                (distance + shift, *estimate)
                for distance, totals in scores.by_distance(group).items()
                if isinstance(distance, int) and (estimate := getattr(totals, measure))
            ]
            _draw_estimates(panel, points, _style(number))
            highest = max([highest, *(value for _, value, *_ in points)])
        # The interval of two or three solved boards can be so wide that it would flatten the rest.
        top = max(1, min(panel.get_ylim()[1], 2 * highest)) if measure == "excess" else 1
        panel.set_ylim(-0.03 * top, 1.03 * top)
        if measure != "excess":
            panel.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _draw_estimates(panel: Axes, points: list[tuple[Any, ...]], style: dict[str, Any]) -> None:
    panel.plot([x for x, *_ in points], [y for _, y, *_ in points], markersize=5, **style)
    for x, _, low, high in points:
        if low is not None:
            panel.vlines(x, low, high, color=style["color"], alpha=0.35)


def _style(number: int) -> dict[str, Any]:
    return {"color": f"C{number % 10}", "marker": _MARKERS[number % len(_MARKERS)]}


def _figure(
    size: tuple[float, float], titles: list[str], x_title: str, labels: list[str], note: str
) -> Figure:
    """An empty panel for each title, and a legend of the series."""
    figure = Figure(figsize=size, dpi=150, layout=ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.12))
    for title, panel in zip(titles, figure.subplots(1, len(titles), sharex=True), strict=True):
        panel.set_title(title, loc="left", fontweight="bold")
        panel.set(xlabel=x_title, axisbelow=True)
        panel.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        panel.grid(color="0.9")
        panel.spines[["top", "right"]].set_visible(False)
    lines = [Line2D([], [], **_style(number)) for number in range(len(labels))]
    columns = math.ceil(len(labels) / _LEGEND_ROWS)
    legend = figure.legend(lines, labels, loc="outside right center", frameon=False, ncols=columns)
    for label in legend.get_texts():
        label.set_parse_math(False)
    figure.supxlabel(note, fontsize="small", color="0.35")
    return figure
