"""The totals of many attempts: as tables for people, and as rows for programs."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from fifteen_frontends.cli.destinations import save
from fifteen_frontends.common import console
from fifteen_kit.analysis.scores import (
    ALL,
    UNKNOWN,
    UNSOLVABLE,
    Estimate,
    Scores,
    Totals,
    group_title,
)
from fifteen_kit.formats.results import Status
from fifteen_kit.formats.writing import csv_line, json_line

_MEASURES = "correct", "solved", "optimal", "excess"
_FAILURES = Status.UNFINISHED, Status.ILLEGAL, Status.WRONG_CLAIM, Status.UNREADABLE


def tables(scores: Scores, group_by: Sequence[str]) -> str:
    distances = scores.by_distance()
    # Where every board can be solved, to be correct is to solve it.
    measures = _MEASURES if UNSOLVABLE in distances else _MEASURES[1:]
    parts = [_table("Distance", {str(key): it for key, it in distances.items()}, measures)]
    if group_by:
        groups = {group_title(group): scores.by_distance(group)[ALL] for group in scores.groups}
        parts.append(_table(console.plain(", ".join(group_by)), groups, measures))
    remarks = ["In brackets are 95% confidence intervals. The excess is over the solved boards."]
    if UNKNOWN in distances:
        remarks.append("Optimal and the excess leave out the boards of unknown distance.")
    return "\n\n".join([*parts, "\n".join(remarks)])


def _table(title: str, rows: dict[str, Totals], measures: Sequence[str]) -> str:
    headings = ["Mean excess" if name == "excess" else name.title() for name in measures]
    lines = [[title, "Attempts", *headings, "Unreadable"]]
    for label, totals in rows.items():
        cells = [_cell(getattr(totals, name), name != "excess") for name in measures]
        unreadable = totals.statuses[Status.UNREADABLE]
        lines.append([label[:60], str(totals.attempts), *cells, str(unreadable)])
    return console.columns(lines)


def _cell(estimate: Estimate | None, is_share: bool) -> str:
    if estimate is None:
        return "-"
    value, low, high = estimate
    if low is None or high is None:
        return f"{value:.1f}"
    if is_share:
        return f"{value:.1%} ({100 * low:.0f}-{100 * high:.0f})"
    return f"{value:.1f} ({low:.1f}-{high:.1f})"


def write(path: Path, scores: Scores, group_by: Sequence[str]) -> None:
    rows = list(_rows(scores, group_by))
    if path.suffix.lower() == ".csv":
        lines = [csv_line(rows[0]), *(csv_line(row.values()) for row in rows)]
    else:
        lines = list(map(json_line, rows))
    save(path, "".join(f"{line}\n" for line in lines).encode())


def _rows(scores: Scores, group_by: Sequence[str]) -> Iterator[dict[str, object]]:
    for group in scores.groups or [()]:
        for distance, totals in scores.by_distance(group).items():
            row: dict[str, object] = {"distance": distance, "attempts": totals.attempts}
            for name in _MEASURES:
                numbers = getattr(totals, name) or (None, None, None)
                for ending, number in zip(("", "_low", "_high"), numbers, strict=True):
                    row[name + ending] = None if number is None else round(number, 4)
            row |= {status.replace("-", "_"): totals.statuses[status] for status in _FAILURES}
            names = (f"input_{name}" if name in row else name for name in group_by)
            yield dict(zip(names, group, strict=True)) | row
