"""`fifteen records`."""

from typing import Annotated

import typer

from fifteen_core import Control
from fifteen_frontends import console, storage
from fifteen_frontends.progress import ProgressDisplay


def command(
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many games to list.")] = 10,
) -> None:
    """Show the bests and averages for each size, and the latest games."""
    storage.results()  # A database that cannot be read at all is an error, not a warning.
    try:
        storage.catch_up()
        with ProgressDisplay() as display:
            storage.measure_shortest(Control(progress=display))
    except storage.StorageError as error:
        console.warn(error)
    if not (results := storage.results()):
        print("No finished games yet. Start one with: fifteen play")
        return
    _print("Bests", storage.bests_table(results))
    print()
    _print("Recent games", storage.recent_table(results, count))
    if any(result.assisted for result in results[:count]):
        print(f"\n{storage.MARK_NOTE}")


def _print(title: str, table: storage.Table) -> None:
    print(title)
    widths = [max(map(len, column)) for column in zip(table.headings, *table.rows, strict=True)]
    for first, *others in (table.headings, *table.rows):
        cells = [first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]
        print(f"  {'  '.join(cells)}".rstrip())
