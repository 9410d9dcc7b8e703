"""`fifteen records`."""

from datetime import datetime
from pathlib import Path

import typer

from fifteen_core import Puzzle, UnsupportedError
from fifteen_frontends.app.screens.records import PRACTICE_NOTE, bests_table, games_table
from fifteen_frontends.cli.destinations import OutputError, check_writable
from fifteen_frontends.cli.options import RowFormat
from fifteen_frontends.cli.parameters import option
from fifteen_frontends.cli.reports.rows import Row, row_printer
from fifteen_frontends.common import console
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_frontends.common.wording import describe_import
from fifteen_kit import (
    FileStore,
    Record,
    StorageError,
    Store,
    format_moves,
    read_records,
    write_whole,
)
from fifteen_kit.play.measuring import measure_shortest
from fifteen_kit.storage.backup import (
    MAX_IMPORT_MEGABYTES,
    add_archive,
    is_backup,
    read_archive,
    write_backup,
)
from fifteen_kit.storage.records import RecordedBoard
from fifteen_kit.storage.saves import Saves

_USUAL_COUNT = 10
_COLUMNS = (
    *("id", "finished_at", "size", "goal", "mode", "difficulty", "won", "practice", "seconds"),
    *("moves", "shortest", "scramble", "solution", "move_times_ms", "round", "rounds", "source"),
)


def command(
    count: int | None = option(
        "--count N", "How many games to list: 10, or in csv and json all.", min=1
    ),
    format: RowFormat = option("--format", "json is a line a board.", "text"),
    imports: list[Path] | None = option(
        "--import FILE", "Add a backup, a session table of slidysim or an export of csTimer."
    ),
    export: Path | None = option("--export FILE", "Back up the records, saves and settings."),
) -> None:
    """Show the bests and averages for each kind of game, and the latest games."""
    if (imports or export) and (count or format != "text"):
        raise typer.BadParameter("--count and --format list games: not with --import or --export")
    store = FileStore()
    store.count_rows(0)  # Records that cannot be read at all are an error, not a warning.
    Saves(store).recover()
    for path in imports or ():
        _import(path, store)
    if export:
        _export(export, store)
    if not (imports or export):
        _list(store, count, format)
    store.deliver(console.warn)


def _import(path: Path, store: Store) -> None:
    with path.open("rb") as file:
        content = file.read(MAX_IMPORT_MEGABYTES * 1_000_000 + 1)
    try:
        imported = add_archive(store, read_archive(content))
    except UnsupportedError as error:
        raise UnsupportedError(f"{path}: {error}") from None
    for note in imported.notes:
        console.warn(f"{path}: {note}")
    print(describe_import(imported))


def _export(path: Path, store: Store) -> None:
    check_writable(path)
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            if not is_backup(file.read(1000)):
                raise OutputError(f"{path} exists, and is not a backup: give another name")
    write_whole(path, write_backup(store))
    console.note(f"Wrote {path}. Add it elsewhere with: fifteen records --import FILE")


def _list(store: Store, count: int | None, format: str) -> None:
    try:
        Saves(store).record_wins()
        with ProgressDisplay() as display:
            measure_shortest(store, display.control())
    except StorageError as error:
        store.note(str(error))
    listed = read_records(unfinished=True, store=store, moves=format != "text")
    if format != "text":
        print_row = row_printer(_COLUMNS, format)
        for record in listed[:count]:
            for board in record.boards:
                print_row(_row(record, board, store))
    elif any(record.won for record in listed):
        _print_tables(listed, count or _USUAL_COUNT)
    else:
        print("No finished games yet. Start one with: fifteen play")


def _print_tables(records: list[Record], count: int) -> None:
    bests, recent = bests_table(records), games_table(records, count)
    print(f"Bests\n{console.columns(bests.texts())}\n")
    print(f"Recent games\n{console.columns(recent.texts())}")
    if any(record.assisted for record in records[:count]):
        print(f"\n{PRACTICE_NOTE}")


def _row(record: Record, board: RecordedBoard, store: Store) -> Row:
    """Each board of a relay or marathon has a row of its own, which `fifteen check` can grade."""
    start, goal = board.start, record.goal
    try:
        puzzle, moves, *_ = board.as_played()
        start, solution = puzzle.start_text, format_moves(moves, "slidysim")
    except StorageError as error:
        store.note(str(error))
        solution = ""
    values = (
        record.id,
        datetime.fromtimestamp(record.finished_at).astimezone().isoformat(timespec="milliseconds"),
        f"{board.width}x{board.height}",
        goal.goal_text if isinstance(goal, Puzzle) else str(goal),
        str(record.mode),
        str(record.difficulty),
        record.won,
        record.assisted,
        round(board.seconds, 3),
        board.moves if board.moves or not record.source else None,
        board.shortest,
        start,
        solution,
        board.times,
        board.round,
        record.settings.boards,
        record.source or None,
    )
    return dict(zip(_COLUMNS, values, strict=True))
