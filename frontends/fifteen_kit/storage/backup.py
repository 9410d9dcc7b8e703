"""One file with a store's records, saves and settings, and adding such a file to any store."""

import json
import re
from collections.abc import Sequence
from datetime import tzinfo
from typing import Any, NamedTuple

import msgspec

from fifteen_core import Control, UnsupportedError
from fifteen_kit.storage import records, save_format
from fifteen_kit.storage.kinds import Mode
from fifteen_kit.storage.preferences import SharedPreferences
from fifteen_kit.storage.records import Record
from fifteen_kit.storage.save_format import SavedGame
from fifteen_kit.storage.saves import DAMAGE, MOST_SAVES, Saves
from fifteen_kit.storage.store import NewerVersionError, Notify, Row, StorageError, Store

VERSION = 1
MAX_IMPORT_MEGABYTES = 200
_MOST_NOTES = 20
_SAME_SECONDS = 0.01
"""csTimer cuts the times of some exports to hundredths."""


class _Version(msgspec.Struct):
    fifteen_backup: int


class _Backup(_Version):
    records: list[dict[str, Any]]
    """The rows of the records."""
    saves: dict[str, str]
    """The text of each saved game, by its id."""
    settings: dict[str, Any]


class Archive(NamedTuple):
    """What a file has to add to a store."""

    games: list[Record]
    saves: list[SavedGame]
    settings: dict[str, Any]
    notes: list[str]


class Imported(NamedTuple):
    games: int
    saves: int
    settings: int
    """How many of them have changed."""
    known: int
    """The games and saves that the store had already."""
    notes: list[str]
    """A sentence on each thing that was left out or assumed."""


def write_backup(store: Store) -> bytes:
    """It holds no picture, as the path of one means nothing on another device."""
    boards = [board for record in records.load(store, moves=True) for board in record.boards]
    saves = {
        saved.id: save_format.write(saved._replace(picture=None)).decode()
        for saved in Saves(store).begun()
    }
    settings = SharedPreferences(store).chosen()
    return msgspec.json.encode(_Backup(VERSION, msgspec.to_builtins(boards), saves, settings))


def is_backup(content: bytes) -> bool:
    return '"fifteen_backup"' in _decoded(content[:200])


def read_archive(
    content: bytes, time_zone: tzinfo | None = None, control: Control | None = None
) -> Archive:
    """Reads a backup, a session table of slidysim or an export of csTimer. It changes nothing.

    time_zone: that of dates which name none. By default the system's.
    """
    if len(content) > MAX_IMPORT_MEGABYTES * 1_000_000:
        raise UnsupportedError(f"a file to import may have at most {MAX_IMPORT_MEGABYTES} MB")
    rows: Sequence[Row]
    notes: list[str] = []
    if is_backup(content):
        backup = _read_backup(_decoded(content))
        rows, texts, settings = backup.records, backup.saves, backup.settings
    else:
        from fifteen_kit.storage.timers import read_timer

        rows, notes = read_timer(_decoded(content), time_zone, control or Control())
        texts, settings = {}, {}
    unique = {str(row.get("id")): row for row in rows}
    games, damaged = records.from_rows(unique.values())
    saves = [saved for id, text in texts.items() if (saved := _read_save(id, text))]
    if damaged := damaged + len(texts) - len(saves):
        notes.append(f"{damaged:,} of its games cannot be read, and so stay out")
    if repeated := len(rows) - len(unique):
        notes.append(f"{repeated:,} of its games came twice, and each counts once")
    return Archive(games, saves, settings, notes)


def add_archive(store: Store, archive: Archive) -> Imported:
    """Add what the store lacks. Of two states of a game, the one that was played further stays."""
    notes, saves = list(archive.notes), Saves(store)
    own = {record.id: record for record in records.load(store)}
    games = _add_games(store, archive, own, notes.append)
    won = {id for id, record in own.items() if record.won}
    saves.discard_closed(won)
    adopted = sum(saves.adopt(each, notes.append) for each in archive.saves if each.id not in won)
    if adopted and len(saves.unfinished()) > MOST_SAVES:
        notes.append(f"only the latest {MOST_SAVES} unfinished games will be kept")
    changed = SharedPreferences(store).adopt(archive.settings, notes.append)
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"there are {len(notes) - _MOST_NOTES:,} more such notes"]
    known = len(archive.games) - games + len(archive.saves) - adopted
    return Imported(games, adopted, changed, known, notes)


def _add_games(store: Store, archive: Archive, own: dict[str, Record], note: Notify) -> int:
    """Adds them to `own` as well, and counts them."""
    new, differing = {}, 0
    for record in archive.games:
        known, first = own.get(record.id), record.boards[0]
        rows = msgspec.to_builtins(record.boards)
        if not known and record.mode is Mode.DAILY and store.has_board(first.start, first.goal):
            # Only one try at the daily board counts.
            rows[0] |= {"assisted": 1}
        if not known or _supersedes(record, known):
            own[record.id], new[record.id] = record, rows
        elif record.won or record.source:
            is_same = round(abs(record.seconds - known.seconds), 3) < _SAME_SECONDS
            differing += not (is_same and record.won == known.won)
    store.replace_rows(new)
    if differing:
        note(f"{differing:,} of its games had another result here, which is kept")
    return len(new)


def _supersedes(record: Record, known: Record) -> bool:
    """A game that was left here may have been taken up on another device."""
    is_later = record.won or record.finished_at > known.finished_at
    return is_later and not (known.won or known.source)


def _decoded(content: bytes) -> str:
    """Only comments can be in a code page, and they are not kept."""
    return content.decode(json.detect_encoding(content), "replace")


def _read_backup(text: str) -> _Backup:
    try:
        if msgspec.json.decode(text, type=_Version).fifteen_backup > VERSION:
            raise NewerVersionError("this backup")
        return msgspec.json.decode(text, type=_Backup)
    except (msgspec.DecodeError, RecursionError) as error:
        raise StorageError(f"this backup is cut short or damaged ({error})") from None


def _read_save(id: str, text: str) -> SavedGame | None:
    """Its id becomes a file's name and its picture would be opened, so neither is trusted."""
    try:
        saved = save_format.read(text.encode(), id).replay(id)
    except DAMAGE:
        return None
    return saved._replace(picture=None) if re.fullmatch(r"[0-9a-z-]{8,64}", saved.id) else None
