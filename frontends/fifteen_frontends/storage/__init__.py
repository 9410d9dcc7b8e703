"""Saved games and records, in FIFTEEN_DATA_DIR or the user's data folder."""

from fifteen_frontends.storage.database import Result, results
from fifteen_frontends.storage.folder import StorageError
from fifteen_frontends.storage.recorder import Recorder, catch_up, measure_shortest
from fifteen_frontends.storage.saves import SavedGame, resumable
from fifteen_frontends.storage.statistics import (
    MARK_NOTE,
    Table,
    bests_table,
    describe_win,
    format_time,
    recent_table,
)

__all__ = [
    "MARK_NOTE",
    "Recorder",
    "Result",
    "SavedGame",
    "StorageError",
    "Table",
    "bests_table",
    "catch_up",
    "describe_win",
    "format_time",
    "measure_shortest",
    "recent_table",
    "results",
    "resumable",
]
