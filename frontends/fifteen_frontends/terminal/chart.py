"""A chart in Braille characters, each of which has two dots across and four down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rich.style import Style
from rich.text import Text as Line

from fifteen_frontends.app.parts import Chart, Point
from fifteen_frontends.common.art.colours import Palette

_LINES = 3
_NO_DOTS = 0x2800
_DOT_BITS = (0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80)
_TONES = {"cursor": "muted", "dashed": "muted", "dots": "text", "line": "accent", "faults": "bad"}
"""A character has one colour: that of the last of these series that has a dot in it."""


def plot(chart: Chart, width: int, palette: Palette) -> list[Line]:
    top, start, end = chart.labels
    columns = max(2, width - len(top) - 1)
    across, up = 2 * columns - 1, 4 * _LINES - 1
    x_most, y_most = (extent or 1 for extent in chart.extent)
    bits = defaultdict[tuple[int, int], int](int)
    colours: dict[tuple[int, int], str] = {}
    for name, tone in _TONES.items():
        series = next((points for each, points in chart.series.items() if each == name), ())
        points = [(x / x_most * across, up - y / y_most * up) for x, y in series]
        for x, y in points if name in ("dots", "faults") else _joined(points, name != "line"):
            (column, right), (row, down) = divmod(round(x), 2), divmod(round(y), 4)
            bits[row, column] |= _DOT_BITS[right][down]
            colours[row, column] = palette.colour(tone)
    muted = Style(color=palette.muted)
    lines = [Line(chart.title)]
    for row in range(_LINES):
        lines.append(Line.assemble((f"{'' if row else top:{len(top)}}│", muted)))
        for column in range(columns):
            command = chart.action and (chart.action, round(column / (columns - 1) * x_most))
            style = Style(color=colours.get((row, column)), meta={"command": command})
            lines[-1].append(chr(_NO_DOTS + dots) if (dots := bits[row, column]) else " ", style)
    room = width - len(start) - len(end)
    legend = chart.legend if len(chart.legend) + 2 <= room else ""
    return [*lines, Line.assemble((f"{start}{legend.center(room)}{end}", muted))]


def _joined(points: Sequence[Point], is_dashed: bool) -> Iterator[Point]:
    for (x, y), (next_x, next_y) in pairwise(points):
        steps = max(1, round(max(abs(next_x - x), abs(next_y - y))))
        for step in range(0, steps + 1, 3 if is_dashed else 1):
            yield x + (next_x - x) * step / steps, y + (next_y - y) * step / steps
