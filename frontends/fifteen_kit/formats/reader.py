"""Reads the puzzles in a text, each with its goal, its attempt and its notes, or its error."""

import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from io import StringIO
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import IO, Any, cast

from fifteen_core import (
    Board,
    Goal,
    InvalidBoardError,
    Puzzle,
    Size,
    is_nearly_numbered,
    parse_size,
)
from fifteen_kit.formats.boards.choice import formats_to_try
from fifteen_kit.formats.entry import Entry
from fifteen_kit.formats.reading.captions import GOAL_WORD, assembled, paired
from fifteen_kit.formats.reading.found import Found
from fifteen_kit.formats.reading.scan import scan
from fifteen_kit.formats.reading.source import Options, Source, lines_in
from fifteen_kit.formats.reading.tiles import goal_of

_MOST_NOTES = 100
_REPEATED = "the board and its goal both repeat a number, so those tiles are interchangeable"
Input = str | PathLike[str] | IO[Any]


class Entries(Iterator[Entry]):
    """The entries of one input, read as they are asked for."""

    def __init__(self, source: Input, goal: Board | str | None, options: Options) -> None:
        self.notes: list[str] = []
        """The notes so far. Those about the whole input come after its last entry."""
        self._noted, self._fresh = set[str](), list[tuple[int, str]]()
        self._entries = self._read(source, goal, options._replace(note=self._note))

    def __next__(self) -> Entry:
        return next(self._entries)

    def _note(self, line: int, text: str) -> None:
        """Notes that quote the input could be endless, and must not crowd out the others."""
        if len(self.notes) >= _MOST_NOTES and (quote := re.search(r"""['"].*['"]|\d+""", text)):
            text = text.replace(quote[0], "...")
        if text not in self._noted and len(self.notes) < 2 * _MOST_NOTES:
            self._noted.add(text)
            self.notes.append(f"line {line}: {text}")
            self._fresh = sorted([*self._fresh, (line, self.notes[-1])])

    def _notes_up_to(self, last: int) -> tuple[str, ...]:
        notes = tuple(note for line, note in self._fresh if line <= last)
        del self._fresh[: len(notes)]
        return notes

    def _read(self, source: Input, goal: Board | str | None, options: Options) -> Iterator[Entry]:
        bare: list[Board | None] = []
        path = Path(source) if isinstance(source, str | PathLike) else None
        with path.open("rb", buffering=0) if path else nullcontext(cast(Any, source)) as stream:
            for found in _with_goals(_scanned(stream, options), goal, options):
                if len(bare) < 3:
                    is_bare = found.id is found.goal is found.moves is None
                    bare.append(found.board if is_bare else None)
                try:
                    puzzle, error, moves = found.puzzle(), None, found.moves
                except InvalidBoardError as fault:
                    puzzle, error, moves = None, fault.with_traceback(None), None
                if puzzle and not puzzle.one_goal and _could_be_slip(puzzle):
                    self._note(found.line, _REPEATED)
                notes = self._notes_up_to(found.line) if self._fresh else ()
                yield Entry(found.line, found.id, puzzle, error, notes, moves, found.fields)
        if goal is None and _look_like_a_pair(bare):
            self.notes.append("if these two boards are a start and its goal, add --goal second")


def read_puzzles(
    source: Input,
    *,
    size: int | str | Size | None = None,
    goal: Board | str | None = None,
    column: str | None = None,
    goal_column: str | None = None,
    moves_column: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    wait: bool = False,
) -> Entries:
    """An entry for each board in a file, given by its path or as a stream of text or bytes.

    size: the shape of boards that are written on one line, or as a scramble.
    goal: overrides any that the input gives. With "second", each board is followed by its goal.
    column, goal_column, moves_column: a table's column, by name or number, or a key in JSON.
    format, encoding: the only one to try.
    wait: even a bare board on one line is held back, in case its goal or its attempt follows.
    """
    if not (isinstance(source, str | PathLike) or hasattr(source, "read")):
        raise InvalidBoardError(f"give a path or a stream to read, not {type(source).__name__}")
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise InvalidBoardError(f"{encoding!r} is not an encoding: try utf-8 or cp1250") from None
    shape = None if size is None else parse_size(size)
    start, end, moves = (name and str(name) for name in (column, goal_column, moves_column))
    options = Options(shape, start, end, moves, format, encoding, wait, goal is not None)
    return Entries(source, goal, options)


def read_one(text: str) -> tuple[Board, Goal | None, str | None]:
    """The one board in this text, with any goal and attempt. Or else `InvalidBoardError`."""
    found = list(islice(_with_goals(_scanned(StringIO(text), Options()), None, Options()), 2))
    if len(puzzles := [each.puzzle() for each in found]) != 1:
        raise InvalidBoardError("there is more than one board" if puzzles else "there are no tiles")
    goal = found[0].goal if puzzles[0].is_plain else puzzles[0]
    return puzzles[0].start, goal, found[0].moves


def _look_like_a_pair(boards: list[Board | None]) -> bool:
    """Whether there are two, which make more sense as a start and its goal than as two puzzles."""
    match boards:
        case [Board() as start, Board() as end] if start.size == end.size:
            pair, alone = Puzzle(start, end), (Puzzle(start), Puzzle(end))
            apart = len(pair.misplaced(start))
            is_near = all(apart < len(each.misplaced(each.start)) * 2 / 3 for each in alone)
            return bool(pair.goal_name) or is_near or not any(each.solvable for each in alone)
    return False


def _could_be_slip(puzzle: Puzzle) -> bool:
    return len({*puzzle.labels}) < len(puzzle.labels) and is_nearly_numbered(puzzle.labels)


def _scanned(stream: IO[Any], options: Options) -> Iterator[Found]:
    return scan(Source(lines_in(stream, options), options), formats_to_try(options.format))


def _with_goals(items: Iterable[Found], given: Any, options: Options) -> Iterator[Found]:
    if isinstance(given, str) and given.lower() == "second":
        uncommented = (each for each in items if each.id or not each.goal or each.has_tiles)
        yield from paired(assembled(uncommented, options.note))
        return
    for found in assembled(items, options.note, needs_goals=given is None):
        if given is not None and found.has_tiles:
            size = found.board.size if found.board else options.size
            goal = goal_of(given, size) if isinstance(given, str) else Found(0, goal=given)
            stated, found = found, found.with_goal(goal)
            found = found._replace(fields=stated.fields)
            if stated.goal and found.has_tiles and not _is_same_goal(stated, found):
                options.note(found.line, "it has a goal, but --goal overrides it")
        elif found.id and found.board and not found.goal and re.search(GOAL_WORD, found.id):
            options.note(found.line, "it is read as a start despite its caption; see --goal second")
        yield found


def _is_same_goal(one: Found, other: Found) -> bool:
    try:
        return one.goal == other.goal or one.puzzle() == other.puzzle()
    except InvalidBoardError:
        return False
