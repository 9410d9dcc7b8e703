"""Plain grids and lines of tiles, perhaps under a header that gives their size or their count.

A board goes on for as long as rows of its width bring new numbers. A line is a header only if no
board begins with it, and if it fits the board that follows.
"""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import cast

from fifteen_core import Board, Goal, InvalidBoardError
from fifteen_kit.formats.reading.found import Found, quoted
from fifteen_kit.formats.reading.labels import words_of
from fifteen_kit.formats.reading.rows import WORD, Row, next_row, rows_ahead, split_size
from fifteen_kit.formats.reading.source import Source
from fifteen_kit.formats.reading.tiles import ID, NO_MARGIN, Reading, plain_board, read_rows
from fifteen_kit.formats.reading.words import TOTALS, goal_in, is_title, note_other_rules, runs_in

_MOST_CELLS, _SHORTEST_SURE_LINE = 40_000, 9
_LOST_BLANK = "a # begins a comment, so write the blank as 0"


def read(source: Source) -> Iterable[Found] | None:
    if not (first := next_row(source)) or first.is_prose:
        return None
    rows, reading = next_grid(source)
    is_size = not split_size(first.text)[0]
    # With a tile on each line, a size and the first tiles can pass for a smaller board.
    is_too_short = len(first.tiles) == 1 and len(gather(source, 1)) > len(rows)
    if reading.board and not (is_too_short or (is_size and reading.left_out)):
        return _accept(source, rows, reading)
    if _is_header(source, first):
        source.take()
        return ()
    is_alone = len(rows) == 1 or board_at(source, 1)
    if is_size or re.match(TOTALS, first.text) or (is_alone and is_title(first, not source.count)):
        return None
    return _unreadable(source, rows)


def next_grid(source: Source) -> tuple[list[Row], Reading]:
    """The rows that begin at the next line, and their reading. Several formats ask for them."""
    if source.grid is None:
        source.grid = (rows := gather(source)), reading_of(source, rows)
    return cast(tuple[list[Row], Reading], source.grid)


def board_at(source: Source, at: int) -> Board | None:
    """The board that begins so many lines down, if one does."""
    return reading_of(source, gather(source, at)).board


def reading_of(source: Source, rows: list[Row]) -> Reading:
    """A line may have an id before it. Numbers after it count only if the first line has them."""
    margins = [source.margin or NO_MARGIN, NO_MARGIN, ID, (2, 0)]
    margins += [] if source.margin else [(0, 1), (1, 1), (0, 2), (1, 2), (1, 3)]
    size, declared = source.options.size, source.declared_size
    if declared and not size and (reading := read_rows(rows, declared, margins)).board:
        return reading
    return read_rows(rows, size, margins)


def gather(source: Source, at: int = 0) -> list[Row]:
    """The rows of the board that would begin so many lines down."""
    ahead = rows_ahead(source, at)
    if not (first := next(ahead, None)) or first.is_prose:
        return []
    rows, seen = [first], set(first.tiles)
    while not _is_whole(source, rows):
        if not ((row := next(ahead, None)) and _continues(source, rows, row, seen)):
            break
        rows.append(row)
        seen.update(row.tiles)
        if len(seen) > _MOST_CELLS:
            raise InvalidBoardError("the grid is too large: sides go from 2 to 100")
    return rows


def block(source: Source, at: int = 0, most: int = 100) -> list[Row]:
    """The rows of about one width that follow each other, whatever numbers they hold."""
    rows: list[Row] = []
    for row in islice(rows_ahead(source, at), most):
        is_unlike = rows and (row.label or abs(len(row.tiles) - len(rows[0].tiles)) > 2)
        if row.is_prose or is_unlike or _after_new_gap(rows, row):
            break
        rows.append(row)
    return rows


def _is_whole(source: Source, rows: list[Row]) -> bool:
    """Whether the board ends here whatever follows, so that a program gets its answer at once.

    Nine or more tiles with a blank among them could also be the top row of a far larger grid.
    Such a row is rare, so it is taken for one only under a caption or in aligned columns.
    """
    first, size = rows[0], source.options.size
    if first.parts or (size and sum(len(row.tiles) for row in rows) == math.prod(size)):
        return bool(first.parts or reading_of(source, rows).board)
    is_line = len(first.tiles) >= _SHORTEST_SURE_LINE and 0 in first.tiles
    if not is_line or rows[1:] or size or source.may_wait or "  " in first.text.strip():
        return False
    reading = reading_of(source, rows)
    has_repeats = len({*first.tiles}) < len(first.tiles)
    return reading.margin in (source.margin, NO_MARGIN, ID) if reading.board else has_repeats


def _after_new_gap(rows: list[Row], row: Row) -> bool:
    """Some grids have an empty line or a rule between all their rows."""
    return len(rows) > 1 and row.line - rows[-1].line > rows[-1].line - rows[-2].line


def _continues(source: Source, rows: list[Row], row: Row, seen: set[int]) -> bool:
    width, repeats = max(len(rows[0].tiles), len(rows[-1].tiles)), len(seen & {*row.tiles})
    if 2 * repeats > len(set(row.tiles)):
        return False
    if _after_new_gap(rows, row) and reading_of(source, rows).board:
        return not repeats and len(row.tiles) == width
    is_named = row.label is not None and not (rows[-1].label and len(row.tiles) == width < 8)
    if row.parts or is_named or row.is_prose or abs(len(row.tiles) - width) > 1:
        return False
    fits = len(row.tiles) == width or (len(row.tiles) < width and 0 not in seen)
    return fits or len(rows) != width or not reading_of(source, rows).board


def _accept(source: Source, rows: list[Row], reading: Reading) -> Iterator[Found]:
    first, (before, after), options = rows[0], reading.margin, source.options
    number, is_one_line = first.words[0] if before == 1 else "", len(rows) == 1
    source.take_through(rows[-1].line)
    # A numbered line that lacks one tile can pass for a board, its id standing in.
    last_id = source.previous and source.margin == ID and source.previous.id
    if is_one_line and not before and last_id == str(first.tiles[0] - 1):
        fault = "a tile is missing, or this line has no id"
        yield Found(first.line, id=first.words[0], fault=fault)
        return
    if reading.margin not in (NO_MARGIN, source.margin):
        lead, tail = " ".join(first.words[:before]), " ".join(first.words[-after:])
        ignored = [f"the leading {lead} is read as an id"] * bool(before)
        ignored += [f"the closing {tail} is ignored"] * bool(after)
        fix = "; if the last number is no tile, add a header line such as tiles,length"
        options.note(first.line, ", and ".join(ignored) + fix * (number == first.words[-1]))
    if reading.remark:
        options.note(first.line, reading.remark)
    name = " ".join(filter(None, (first.label, number))) or None
    may_wait = not (is_one_line or options.size)
    found = Found(first.line, reading.board, None, name, left_out=reading.left_out)
    found = found._replace(words=reading.words)
    for row in filter(lambda row: row.comment, rows):
        if _has_lost_blank(row) and re.search(r"\d\D+\d", row.comment):
            options.note(row.line, _LOST_BLANK)
        note_other_rules(row.comment, row.line, options)
        if goal := goal_in(row.comment, row.line, options):
            found = found.with_goal(goal)
    source.margin = reading.margin if is_one_line else None
    yield found._replace(may_wait=may_wait)
    if reading.board and source.margin in (NO_MARGIN, ID) and not first.size:
        yield from _more_like(source, reading.board, first.comment, found.goal)


def _more_like(source: Source, last: Board, comment: str, goal: Goal | None) -> Iterator[Found]:
    """A shortcut for a large batch: the lines below that are written just as the last one was."""
    size, ending = last.size, f"{comment}\n"
    is_flat_enough = len(last.tiles) >= _SHORTEST_SURE_LINE and last.width == last.height
    while (text := source.peek()).endswith(ending):
        text = text.removesuffix(ending)
        name, _, text = (
            text.strip().partition(" ") if source.margin == ID else text.rpartition(": ")
        )
        is_id = (
            name.isdecimal() if source.margin == ID else not name or re.fullmatch(r"[^\Wx]+", name)
        )
        if not (is_id and (is_flat_enough or "/" in text) and (board := plain_board(text, size))):
            return
        source.take()
        yield Found(source.line - 1, board, goal, name or None)


def _has_lost_blank(row: Row) -> bool:
    return 0 not in row.tiles and bool(re.fullmatch(r"#[\d\s,;/]*", row.comment))


def _unreadable(source: Source, rows: list[Row]) -> Iterable[Found]:
    """A smaller board that these rows begin with, or else one fault for the whole grid."""
    first, width, previous = rows[0], len(rows[0].tiles), source.previous
    gaps = [at for at in range(2, len(rows)) if rows[at].line > rows[at - 1].line + 1]
    for at in [1, *gaps[:1]] if len(rows) != width else []:
        is_sure = (at == 1 and width >= _SHORTEST_SURE_LINE) or reading_of(source, rows[at:]).board
        if is_sure and (reading := reading_of(source, rows[:at])).board:
            return _accept(source, rows[:at], reading)
    is_line = first.parts or source.margin or (width > 4 and {*first.tiles} == {*range(width)})
    others = block(source) if 1 < width < 8 and not is_line else []
    for row in others[len(rows) : None if len(others) % width else width]:
        if row.parts or board_at(source, row.line - source.line):
            break
        rows.append(row)
    fault = _LOST_BLANK if any(map(_has_lost_blank, rows)) else reading_of(source, rows).remark
    if len(rows) == width == 1:
        fault = f"{quoted(first.text.strip())} is not a board"
    elif source.margin and previous and min(first.tiles) >= width >= _SHORTEST_SURE_LINE:
        fault = f"line {previous.line} was read as a board: if it is this grid's top, give --size"
    elif len(rows) not in (1, width):
        fault += f" (in the {len(rows)} rows up to line {rows[-1].line})"
    name = first.label or (first.words[0][:20] if source.margin == ID else None)
    source.take_through(rows[-1].line)
    words = words_of([" ".join(row.words) for row in first.parts or rows], source.options.size)
    return [Found(first.line, id=name, fault=fault, may_wait=len(rows) > 1, words=words)]


def _is_header(source: Source, row: Row) -> bool:
    """Whether it gives the size of the next board, a count of boards, or both."""
    words = WORD.findall(row.text)
    # 12345608 is a mistyped board, and no count.
    if not all(word.isdecimal() and (len(word) < 7 or len({*word}) < 5) for word in words):
        return False
    if len(words) > 3 or (words[1:] and row.empties[0]):
        return False
    below = next((each for each in islice(rows_ahead(source, 1), 3) if not each.is_prose), None)
    if not (below and (rows := gather(source, below.line - source.line))):
        return row.tiles == [0] if source.count else len({*words}) == 1 and bool(source.peek(1))
    board, lines = reading_of(source, rows).board, rows[0].parts or rows
    if not board and len(below.words) < 4 and runs_in(below.text):
        return True
    width, height = board.size if board else (max(len(each.tiles) for each in lines), len(lines))
    numbers = counts = [int(word[:10]) for word in words]
    for sides, rest in ((numbers[1:], numbers[:1]), (numbers[:2], numbers[2:])):
        is_area = len(lines) == 1 and math.prod(sides) == width * height
        if len(sides) == 2 and (is_area or sorted(sides) == sorted((width, height))):
            counts = rest
    has_sides = len(numbers) - len(counts) == 2
    if not has_sides and width == height and width in numbers:
        counts = numbers[1:] if numbers[0] == width else numbers[:1]
    may_be_top_row = rows[0].line == row.line + 1 and len(words) in (len(r.tiles) for r in rows)
    is_stray = counts == numbers and source.count and len(rows) == 1
    if counts[1:] or is_stray or (may_be_top_row and not board):
        return False
    source.declared_size = (width, height) if has_sides and len(rows) > 1 else None
    if counts and not (source.count or source.promised):
        source.promised = row.line, counts[0]
    source.may_wait = source.may_wait or counts != numbers
    return True
