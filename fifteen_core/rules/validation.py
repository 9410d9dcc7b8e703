"""Checks that what a caller gives is a board or a size, and says what is wrong if it is not."""

import math
import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, filterfalse
from typing import Any

from fifteen_core.rules.errors import InvalidBoardError

MIN_SIDE, MAX_SIDE = 2, 100
_MAX_TEXT = 1_000_000
_MAX_DIGITS = 9
_MAX_FAULTS_NAMED = 5

Size = tuple[int, int]
"""The width, then the height."""


def checked_tiles(tiles: Iterable[Any], width: int | None) -> tuple[tuple[int, ...], int]:
    """The tiles as one flat tuple, and the width. They must be 0 to N - 1, once each."""
    try:
        given: tuple[Any, ...] = tuple(tiles)
        if given and type(given[0]) is not int and _is_row(given[0]):
            rows = [tuple(row) for row in given]
            given = tuple(chain.from_iterable(rows))
            width = _row_width(rows, width) if len(rows) > 1 else width
        cells = tuple(map(operator.index, given))
        width = _square_side(len(cells)) if width is None else operator.index(width)
    except TypeError:
        raise InvalidBoardError(
            "tiles and width must be whole numbers, with the tiles in one flat list or in "
            "rows; Board.parse reads text"
        ) from None
    if width < 1 or len(cells) % width:
        raise InvalidBoardError(f"{len(cells)} tiles do not fill rows of {width}")
    check_size(width, len(cells) // width)
    if sorted(cells) != list(range(len(cells))):
        raise InvalidBoardError(_name_wrong_tiles(cells))
    return cells, width


def parse_tiles(text: str, width: int | None) -> tuple[list[int], int | None]:
    """The numbers in a board's canonical text, and the width if the text or the caller gives it."""
    words, width = parse_words(text, width)
    if word := next(filterfalse(_is_number, words), None):
        raise InvalidBoardError(f"{word[:20]!r} is not a tile number")
    return list(map(int, words)), width


def parse_words(text: str, width: int | None) -> tuple[list[str], int | None]:
    if len(text) > _MAX_TEXT:
        raise InvalidBoardError("a board's text may be at most 1 MB")
    lines = text.replace(",", " ").replace("/", "\n").splitlines()
    rows = [words for line in lines if (words := line.split())]
    if len(rows) > 1:
        width = _row_width(rows, width or None)
    return [word for row in rows for word in row], width


def parse_size(size: int | str | Size) -> Size:
    """The width and height in `4`, `"4"`, `"4x3"` or `(4, 3)`."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    sides = [side.strip() for side in text.lower().split("x")]
    if len(sides) > 2 or not all(map(_is_number, sides)):
        raise InvalidBoardError(
            f"{text[:20]!r} is not a size: give N or WIDTHxHEIGHT, "
            f"with sides from {MIN_SIDE} to {MAX_SIDE}"
        )
    width, height = int(sides[0]), int(sides[-1])
    check_size(width, height)
    return width, height


def check_size(width: int, height: int) -> None:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise InvalidBoardError(
            f"sides go from {MIN_SIDE} to {MAX_SIDE}, so a board cannot be {width}x{height}"
        )


def _is_row(item: object) -> bool:
    """A numpy array of no dimensions claims to be iterable, but is a number."""
    return isinstance(item, Iterable) and getattr(item, "ndim", 1) > 0


def _row_width(rows: Sequence[Sequence[object]], width: int | None) -> int:
    width = len(rows[0]) if width is None else width
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            tiles = "1 tile" if len(row) == 1 else f"{len(row)} tiles"
            raise InvalidBoardError(f"row {number} has {tiles}, not {width}")
    return width


def _square_side(count: int) -> int:
    side = math.isqrt(count)
    if count == 0:
        raise InvalidBoardError("the board has no tiles")
    if side * side != count:
        raise InvalidBoardError(
            f"{count} tiles do not make a square: count the blank as 0, "
            "and join the rows of a rectangle with /"
        )
    return side


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= _MAX_DIGITS


def _name_wrong_tiles(tiles: Sequence[int]) -> str:
    counts, valid = Counter(tiles), range(len(tiles))
    extra = [
        f"{tile} appears {'twice' if count == 2 else f'{count} times'}"
        if tile in valid
        else f"{tile} is not between 0 and {valid[-1]}"
        for tile, count in sorted(counts.items())
        if count > 1 or tile not in valid
    ]
    missing = [f"{tile or '0 (the blank)'} is missing" for tile in valid if tile not in counts]
    faults = extra[:_MAX_FAULTS_NAMED] + missing[:_MAX_FAULTS_NAMED]
    if unnamed := len(extra) + len(missing) - len(faults):
        faults.append(f"{unnamed} more are wrong")
    return f"{', '.join(faults[:-1])} and {faults[-1]}"
