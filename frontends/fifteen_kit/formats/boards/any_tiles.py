"""Tiles with any labels, and goals with open cells: in rows, or on one line with their goal."""

import re
from collections.abc import Iterable
from itertools import islice

from fifteen_core import OPEN_MARKS, is_nearly_numbered
from fifteen_kit.formats.boards.grid import board_at, next_grid
from fifteen_kit.formats.reading.found import Found
from fifteen_kit.formats.reading.labels import (
    cells_of,
    count_blanks,
    is_labelled,
    split_pair,
    words_of,
)
from fifteen_kit.formats.reading.source import MAX_TEXT, Options, Source
from fifteen_kit.formats.reading.tiles import board_of
from fifteen_kit.formats.reading.words import goal_in

_LINE = r"(?:(?P<name>[^/:#]*+(?=:)|The goal is):? )?(?P<boards>[^:#]*+)(?P<comment>#.*)?"
_REPR = r"""Puzzle\.parse\(['"](.*)['"]\)"""
_RULE = r"[\s+|]*[-=\u2500-\u257f]{2}[-=+|\s\u2500-\u257f]*"
_SCRAMBLE = r"(?:([UDLR])\d*+(?! ?\1) ?)++"
_MOST_LINES, _SHORTEST_FLAT_BOARD = 201, 9


def read(source: Source) -> Iterable[Found] | None:
    text = source.peek().strip()
    if len(text) > MAX_TEXT or text.startswith(("#", "//")) or re.fullmatch(_RULE, text):
        return None
    line = re.fullmatch(_LINE, re.sub(rf"^{_REPR}$", r"\1", text))
    if not line or not (cells := cells_of(line["boards"])):
        return None
    is_flat = len(cells) >= _SHORTEST_FLAT_BOARD and {"_", "0", *OPEN_MARKS} & {*cells}
    if is_flat and is_nearly_numbered(cells) and "/" not in text:
        return None
    # To look below a line that is a whole board would keep a program waiting for its answer.
    is_whole = "/" in text or line["name"] or line["comment"] or (is_flat and not source.may_wait)
    is_listed = source.margin or re.fullmatch(_SCRAMBLE, text)
    is_awaited = is_listed and not (source.may_wait or source.options.has_goal)
    is_whole = is_whole or is_awaited or re.search(r"\d{8}", text)
    found = None if is_whole else _grid(source)
    if not found and (is_flat or {"/", "_"} & {*text}):
        found = _one_line(source, line)
    if found is None:
        return None
    return [found._replace(may_wait=not (found.goal or source.options.has_goal))]


def _one_line(source: Source, line: re.Match[str]) -> Found | None:
    texts, options = split_pair(line["boards"].strip()), source.options
    words = [words_of([text], options.size) for text in texts]
    # A repeated number is no slip if the goal beside it has one too.
    has_goal = texts[1:] or re.match(r"(?i)# ?goal:", line["comment"] or "")
    if not (all(words) and (has_goal or is_labelled(words[0]))):
        return None
    if all(board_of([text], 0, Options(options.size)).board for text in texts):
        return None
    found, *goal = (board_of([text], source.line, options) for text in texts)
    if stated := goal[0] if goal else goal_in(line["comment"] or "", source.line, options):
        found = found.with_goal(stated)
    source.take()
    return found._replace(id=line["name"] and line["name"].strip())


def _grid(source: Source) -> Found | None:
    numbered, reading = next_grid(source)
    if reading.board and not _goes_on_open(source, len(numbered)):
        return None
    rows, size = _rows(source), source.options.size
    if count_blanks(" ".join(rows.values())) > 1:
        rows = dict(islice(rows.items(), size[1] if size else len(cells_of(rows[0]))))
    texts = list(rows.values())
    if len(rows) < 2 or count_blanks(" ".join(texts)) > 1 or not is_labelled(words_of(texts, size)):
        return None
    # A title or a header may have as many words as a row. So may two grids side by side.
    cells = list(map(cells_of, texts))
    halves = [[row[: len(row) // 2] for row in cells], [row[len(row) // 2 :] for row in cells]]
    below = board_at(source, 1)
    is_expected = source.caption or source.options.has_goal
    if (below and (below.width == below.height or not is_expected)) or all(
        map(_is_numbered, halves)
    ):
        return None
    found = board_of(texts, source.line, source.options)
    source.take_through(source.line + max(rows))
    return found


def _rows(source: Source) -> dict[int, str]:
    """The lines that have as many cells as the first, each by how far down it is."""
    rows, width = {}, len(cells_of(source.peek()))
    for at, text in enumerate(islice(source.ahead(), _MOST_LINES)):
        if not re.fullmatch(_RULE, text):
            is_unlike = len(cells_of(text)) != width or re.search("[:#/]", text)
            if is_unlike or (width == 1 and len(text.strip()) != len(source.peek().strip())):
                break
            rows[at] = text
        if source.options.size and len(rows) == source.options.size[1]:
            break
    return rows


def _goes_on_open(source: Source, at: int) -> bool:
    """The top of a goal can pass for a smaller board, whose blank is the first open cell."""
    if at == 1 or source.options.size:
        return False
    return len(below := cells_of(source.peek(at))) > 1 and {*below} <= {"x", "X"}


def _is_numbered(rows: list[list[str]]) -> bool:
    return len(rows) > 1 and bool(board_of(list(map(" ".join, rows)), 0, Options()).board)
