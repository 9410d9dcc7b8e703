"""Reads boards as people really write them.

One principle serves every shape of input: split the text into numbers and rows (`rows`), and let
the fact that a board is a permutation choose the reading (`readings`, `grouping`). Tables and JSON
only say where the boards' text is.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO

from fifteen_core import Board, InvalidBoardError
from fifteen_frontends.reader.cells import only_board, read_goal
from fifteen_frontends.reader.entry import MAX_TEXT, TOO_LONG, Entry, Note, Size
from fifteen_frontends.reader.grouping import Grouper, Item
from fifteen_frontends.reader.headers import role_of
from fifteen_frontends.reader.source import Source, text_blocks
from fifteen_frontends.reader.tables import Table, table_under, take_record

__all__ = ["Entry", "paired", "read_board", "read_goal", "read_stream", "read_text"]

_JSON_START = r'\s*(?:\{\s*(?:["\'}]|$)|\[\s*(?:[\[{"]|$))'


def _ignore(note: str) -> None:
    """The default for callers that show the board itself."""


def read_board(text: str, size: Size | None = None) -> Board:
    """The one board in this text. Raises `InvalidBoardError` if there is none, or more."""
    return only_board(list(islice(read_text(text, size), 2)))


def read_text(text: str, size: Size | None = None, note: Note = _ignore) -> Iterator[Entry]:
    """Like `read_stream`, for text in memory."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    blocks = (text[at : at + MAX_TEXT // 10] for at in range(0, len(text), MAX_TEXT // 10))
    return _with_named_goals(_entries(Source(blocks), size, note))


def read_stream(
    stream: IO[bytes], size: Size | None = None, note: Note = _ignore
) -> Iterator[Entry]:
    """Every board, lazily. Text that is no board becomes an entry with a fault.

    note: is told what was assumed or skipped.
    """
    return _with_named_goals(_entries(Source(text_blocks(stream)), size, note))


def paired(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Each start with the board after it as its goal, unless it has one already."""
    entries = iter(entries)
    for start in entries:
        if start.goal is not None:
            yield start
        elif (goal := next(entries, None)) is not None:
            yield _with_goal(start, goal)
        else:
            fault = start.fault or "no goal follows this board, but --goal second reads pairs"
            yield start._replace(board=None, fault=fault)


def _with_goal(start: Entry, goal: Entry) -> Entry:
    if start.board and not goal.board:
        return Entry(goal.line, id=start.id, fault=f"the goal: {goal.fault}")
    return start._replace(goal=goal.board)


def _with_named_goals(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Join two boards that are captioned as the start and the goal, in either order."""
    held = None
    for entry in entries:
        role = role_of(entry.id) if entry.id and entry.goal is None else None
        if held and role and role != role_of(held.id):
            start, goal = (held, entry) if role == "goal" else (entry, held)
            yield _with_goal(start._replace(id=None), goal)
            held = None
            continue
        if held:
            yield held
        held = entry if role else None
        if not role:
            yield entry
    if held:
        yield held


def _entries(source: Source, size: Size | None, note: Note) -> Iterator[Entry]:
    try:
        yield from Grouper(_items(source, size), size, note, bare=False)
    except InvalidBoardError as error:
        yield Entry(source.line, fault=f"{error}; reading stops here")


def _items(source: Source, size: Size | None) -> Iterator[Item]:
    table: Table | None = None
    try:
        while True:
            if not source.held:
                yield from source.pauses()
            line, text = source.line, source.peek_line()
            if not text:
                return
            if text.isspace():
                source.take(len(text))
                yield None
            elif not table and not text[0].isdigit() and re.match(_JSON_START, text):
                from fifteen_frontends.reader.json_stream import json_entries

                yield from json_entries(source, size)
            elif len(text) > MAX_TEXT:
                yield Entry(line, fault=TOO_LONG)
                source.skip_past("\n")
            elif table:
                yield table.entry(take_record(source), line, size)
            else:
                text = source.take(len(text)).rstrip("\n")
                table = None if text[:1].isdigit() else table_under(text)
                yield None if table else (line, text)
    except InvalidBoardError as error:
        # As an item, it leaves the boards that were read ahead unharmed.
        yield Entry(source.line, fault=f"{error}; reading stops here")
