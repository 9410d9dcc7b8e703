"""Prints rows for other programs, as they come. The format is `csv` or `json`."""

from collections.abc import Callable, Sequence

from fifteen_kit.formats.results import Layout, Result
from fifteen_kit.formats.writing import csv_line, json_line

Row = dict[str, object]


def row_printer(columns: Sequence[str], format: str) -> Callable[[Row], None]:
    """Prints a header at once. A column that a row lacks is empty."""
    if format == "csv":
        print(csv_line(columns))
        return lambda row: print(csv_line(map(row.get, columns)), flush=True)
    return lambda row: print(json_line(dict.fromkeys(columns) | row), flush=True)


def result_printer(layout: Layout, format: str) -> Callable[[Result], None]:
    """Prints a header at once."""
    if format == "csv":
        print(layout.csv_header())
    line = layout.csv if format == "csv" else layout.json
    return lambda result: print(line(result), flush=True)
