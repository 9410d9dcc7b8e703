"""CSV, TSV and Markdown tables: which column holds the boards, and each row as a record."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from fifteen_core import InvalidBoardError
from fifteen_kit.formats.boards import fields, grid
from fifteen_kit.formats.boards.fields import START_NAMES, board_in, field_name, key_for
from fifteen_kit.formats.boards.labelled_grid import counts_up
from fifteen_kit.formats.reading.captions import TWO_CAPTIONS
from fifteen_kit.formats.reading.found import Found
from fifteen_kit.formats.reading.rows import LETTER_A, next_row, rows_ahead
from fifteen_kit.formats.reading.source import MAX_RECORD, MAX_TEXT, TOO_LONG, Options, Source
from fifteen_kit.formats.reading.words import TOTALS, read_comment, runs_in
from fifteen_kit.formats.writing import unguarded

_SURE_NAMES, _LAST_NAMES = ("tiles", "board", "start", "initial"), ("scramble", "puzzle", "state")
_HAS_TILES = r"(?:\b\d+\W+){2}\d|(?:\d[a-fx_*.-]{0,6}+){7}|= *\|"
_COMMENT = r"\s*(?:%|//|#(?!\w*[,;\t]|[A-Z/0]+[!?]|N/A))"  # An id may begin with # too.
_LOST_BOARD = (
    r"(?i)(?:|nan|n/?a|null|none|inf(?:inity)?|[a-z/0]+[!?])([,;\t])(?:[\d. ]++\1?){1,3}+\n"
)
_MOST_LINES_IN_CELL, _LONGEST_HEADER = 100_000, 100_000
_SUMMARY_FIELDS = 6  # slidysim's session tracker writes so many for a relay or an average.
_FEWEST_TILE_COLUMNS = 8
Groups = dict[str, list[int]]


def read(source: Source) -> Iterable[Found] | None:
    options, header = source.options, source.peek().lstrip("# ")
    if len(header) > _LONGEST_HEADER:
        return None
    if _may_number_columns(source):
        if not re.search(r"[,;\t]", header):
            options.note(source.line, "it is read as a board; if it is a header, put # before it")
            return None
        cure = "if it is a board, give --input-format grid"
        options.note(source.line, f"it is skipped as column numbers; {cure}")
        source.take()
        return ()
    csv.field_size_limit(MAX_RECORD)
    # In a table with no header, a first row that has lost its board must not pass for one.
    lost = not source.count and re.fullmatch(_LOST_BOARD, header)
    below = _split(source.peek(1), lost[1]) if lost else []
    if lost and len(below) == len(_split(header, lost[1])) and board_in(below[0]):
        return _rows(source, lost[1], _names([""] * len(below)), 0, {})
    has_tiles = re.search(_HAS_TILES, header)
    is_by_number = any(name and name.isdecimal() for name in (options.column, options.goal_column))
    delimiters = "\t,;| " if is_by_number or options.format or not has_tiles else ""
    for delimiter in filter(header.strip().__contains__, delimiters):
        cells = _split(header, delimiter)
        if has_tiles and (holding := [at for at, cell in enumerate(cells) if board_in(cell)]):
            return _rows(source, delimiter, _names([""] * len(cells)), holding[0], {})
        groups = _tile_columns(cells)
        cells = _without(cells, groups) + list(groups)
        names = list(map(field_name, cells))
        if not has_tiles and (start := _start_among(names, delimiter, source)):
            source.take()
            return _rows(source, delimiter, _names(cells), names.index(start), groups)
    if (options.column or options.goal_column) and re.search(r"\d\W+\d|\d{7}", header):
        options.note(source.line, "--column and --goal-column have no effect outside a table")
    return None


def _may_number_columns(source: Source) -> bool:
    """pandas heads a table with `0,1,2,...`, which can be a board too."""
    row = None if source.count or source.caption else next_row(source)
    if not (
        row and not row.label and counts_up(row) and (below := next(rows_ahead(source, 1), None))
    ):
        return False
    is_long = len(row.tiles) > 8 and len(grid.gather(source)) == 1 and not below.is_prose
    # A few letters, such as `a,b`, are names by which the user may ask for a column.
    is_short = len(row.tiles) < 8 and " " not in row.text and row.tiles[0] != LETTER_A
    return is_long or (is_short and bool(runs_in(below.text)))


def _tile_columns(cells: list[str]) -> Groups:
    """Columns such as t0 to t8, in whatever order they stand, hold one board between them."""
    numbered = defaultdict(list)
    for at, cell in enumerate(cells):
        if name := re.fullmatch(r"\s*([A-Za-z_]+) ?(\d{1,4})\s*", cell):
            numbered[name[1].lower()].append((int(name[2]), at))
    return {
        name if field_name(name) in fields.GOAL_NAMES else "tiles": [at for _, at in sorted(group)]
        for name, group in reversed(numbered.items())
        if len(group) >= _FEWEST_TILE_COLUMNS
    }


def _without(cells: list[str], groups: Groups) -> list[str]:
    grouped = {at for group in groups.values() for at in group}
    return [cell for at, cell in enumerate(cells) if at not in grouped]


def _start_among(names: list[str], delimiter: str, source: Source) -> str | None:
    """The name of the boards' column, if these names head a table."""
    # Any sentence has words between spaces, and any comment may have commas.
    is_usual = names[0] in ("id", *START_NAMES) and {"id", "goal", "length"} & {*names}
    may_be_prose = delimiter == " " or source.peek().startswith("#")
    if (sum(map(bool, names)) < 2 and names != ["tiles"]) or (may_be_prose and not is_usual):
        return None
    at = next((at for at in (1, 2, 3) if re.search(r"\w", source.peek(at))), 1)
    row, (cells, _) = source.peek(at), _cells(source, delimiter, 0, at)
    holding = [name for name, cell in zip(names, cells, strict=False) if board_in(cell)]
    may_be_grids = delimiter in " |" or (len({*names} - {""}) == 2 and 1 < len(cells) < 18)
    if (
        may_be_grids
        and not (holding or {'"', "/"} & {*row})
        and re.match(TWO_CAPTIONS, source.peek())
    ):
        return None
    others = [name for name in holding if name not in (*fields.GOAL_NAMES, "id")]
    choices = [*_SURE_NAMES, *(name for name in START_NAMES if name in holding)]
    choices += [*(others if len(cells) == len(names) else []), *_LAST_NAMES]
    return next(
        filter(names.__contains__, [*choices, field_name(source.options.column or "board")]), None
    )


def _rows(
    source: Source, delimiter: str, columns: list[str], usual: int, groups: Groups
) -> Iterator[Found]:
    """A board for each row down to the end, from the `usual` column or the one that was asked."""
    asked = source.options
    names = asked.column, asked.goal_column, asked.moves_column
    start, goal, moves = (name and _column(name, columns) for name in names)
    options = Options(asked.size, start or columns[usual], goal, moves, note=asked.note)
    at = columns.index(start) if start else usual
    while text := source.peek():
        line = source.line
        if re.match(_COMMENT, text):
            yield from read_comment(source)
            continue
        cells, count = _cells(source, delimiter, at)
        source.take_through(line + count - 1)
        if groups:
            cells += [""] * (len(columns) + sum(map(len, groups.values())))
            boards = [",".join(cells[at] for at in group) for group in groups.values()]
            cells = _without(cells, groups)[: len(columns) - len(groups)] + boards
        is_header = columns[at] in map(str.strip, cells[at : at + 1]) and _names(cells) == columns
        if is_header or not re.search(r"[^\W_]|/", "".join(cells)):
            continue
        is_summary = "Movetimes" in columns and (
            len(cells) <= _SUMMARY_FIELDS or "Skipped" in cells
        )
        found = _record(cells, columns, at, delimiter, fields.Scope(line, options))
        if found[0].has_tiles or not (is_summary or any(re.match(TOTALS, cell) for cell in cells)):
            yield from found
        else:
            options.note(line, "a row that sums up others, and has no board, is skipped")


def _record(
    cells: list[str], columns: list[str], at: int, delimiter: str, scope: fields.Scope
) -> list[Found]:
    line = scope.line
    if any(len(cell) > MAX_TEXT for cell in cells[: at + 1]):
        return [Found(line, fault=TOO_LONG)]
    # Tiles that hold the delimiter without quotes spill over into further fields.
    while len(cells) > len(columns) > at + 1 and not cells[-1].strip():
        cells.pop()
    if (surplus := len(cells) - len(columns)) > 0:
        if columns[at + 1 :] and board_in(cells[at]):
            return [Found(line, fault="this row has too many fields: put long ones in quotes")]
        cells[at : at + surplus + 1] = [delimiter.join(cells[at : at + surplus + 1])]
    # The spaces at the edge of a board may be its blank.
    stripped = (
        cell if column == at or re.search(r"\d\s*[/\n]", cell) else cell.strip()
        for column, cell in enumerate(cells)
    )
    record = dict(zip_longest(columns, stripped, fillvalue=""))
    if surplus > 0 and re.fullmatch(r"\d{1,3}", record.get(key_for("goal", record) or "", "")):
        return [Found(line, fault="nothing shows where the goal begins: put boards in quotes")]
    if {"id", "status"} <= record.keys():
        record = {name: unguarded(cell) for name, cell in record.items()}
    found = fields.found_in(record, scope)
    not_one = Found(line, id=found[0].id, fault="this cell is not one board", fields=record)
    return [not_one] if found[1:] and "finished_at" not in record else found


def _column(name: str, columns: list[str]) -> str:
    numbered = {str(number): key for number, key in enumerate(columns, 1)}
    if key := numbered.get(name) or key_for(name, columns):
        return key
    raise InvalidBoardError(f"there is no column {name!r}, only {', '.join(columns):.200}")


def _cells(source: Source, delimiter: str, column: int, at: int = 0) -> tuple[list[str], int]:
    """The row that begins so many lines down, and how many lines it takes.

    A quoted cell may span lines, but a stray quote must not swallow the boards below it.
    """
    if source.peek(at).count('"') % 2:
        below = islice(source.ahead(at), _MOST_LINES_IN_CELL)
        reader = csv.reader(below, delimiter=delimiter, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            cells = next(reader)
            rows = (_split(source.peek(at + n), delimiter) for n in range(reader.line_num))
            if not all(row[column:] and row[1:] and board_in(row[column]) for row in rows):
                return cells, reader.line_num
    return _split(source.peek(at), delimiter), 1


def _names(cells: list[str]) -> list[str]:
    """A column whose name is empty, taken or a number goes by its place."""
    names = [cell.strip() for cell in cells]
    is_own = [re.search(r"\D", name) and name not in names[:at] for at, name in enumerate(names)]
    return [name if is_own[at] else str(at + 1) for at, name in enumerate(names)]


def _split(text: str, delimiter: str) -> list[str]:
    text = " ".join(text.split()) if delimiter == " " else text.rstrip("\n")
    text = text.strip().strip("|") if delimiter == "|" else text
    with suppress(csv.Error):
        is_padded = f'{delimiter} "' in text
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=is_padded), []) or [""]
    return [text]
