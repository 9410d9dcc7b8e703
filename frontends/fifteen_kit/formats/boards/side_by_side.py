"""A start and its goal as two grids that share their lines, with captions or without."""

import re
from collections.abc import Iterable

from fifteen_kit.formats.boards.grid import block, board_at, next_grid
from fifteen_kit.formats.reading.captions import TWO_CAPTIONS, role_of
from fifteen_kit.formats.reading.found import Found
from fifteen_kit.formats.reading.rows import WORD, Row, next_row
from fifteen_kit.formats.reading.source import Source
from fifteen_kit.formats.reading.tiles import board_of

_NARROWEST = 3


def read(source: Source) -> Iterable[Found] | None:
    if not (first := next_row(source)):
        return None
    if captions := re.match(TWO_CAPTIONS, first.text):
        rows = block(source, 1)
    elif _may_begin_two_grids(source, first):
        rows = block(source, 0, len(first.tiles) // 2 + 1)
    else:
        return None
    # The grids part after the middle word of a full row, or else where the second caption begins.
    ends = [[word.end() for word in WORD.finditer(row.text)] for row in rows]
    width = (max(map(len, ends), default=0) + 1) // 2
    rows = rows if captions else rows[:width]
    if len(rows) < (1 if captions else _NARROWEST):
        return None
    middles = [each[width - 1] if len(each) == 2 * width else 0 for each in ends]
    usual = max(middles) or (captions.end() if captions else 0)
    cuts = [(row.text, middle or usual) for row, middle in zip(rows, middles, strict=False)]
    left = board_of([f"{text[:at]} " for text, at in cuts], first.line, source.options)
    right = board_of([f"{' ' * at}{text[at:]} " for text, at in cuts], first.line, source.options)
    is_pair = left.board and right.board
    if not is_pair and (not captions or board_at(source, 1)):
        return None
    source.take_through(rows[-1].line)
    if not captions:
        source.options.note(first.line, "the grid on the right is read as the goal")
    elif role_of(captions[1]) == "goal":
        left, right = right, left
    return [left.with_goal(right)._replace(may_wait=True)]


def _may_begin_two_grids(source: Source, row: Row) -> bool:
    is_spread = re.search(r"\S(?:   |[\t|,;])", row.text)
    has_room = len(row.tiles) >= 2 * _NARROWEST and len(row.tiles) % 2 == 0
    if source.margin or row.is_prose or row.parts[2:] or len(row.tiles) < 2 * _NARROWEST - 2:
        return False
    return bool(has_room or is_spread) and not next_grid(source)[1].board
