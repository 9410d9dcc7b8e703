"""Scrambles as csTimer and other timers write them: the moves that make the board of its goal."""

import re
from collections.abc import Iterable

from fifteen_core import goal_boards
from fifteen_kit.formats.bare_moves import ARROWS
from fifteen_kit.formats.reading.found import Found
from fifteen_kit.formats.reading.rows import rows_ahead
from fifteen_kit.formats.reading.source import MAX_TEXT, Options, Source
from fifteen_kit.formats.reading.tiles import NO_MARGIN

_NUMBER_OR_TIME = r"(?:\(?(?:DNF|\d)(?:\[[^]]*+]|\S)*+\s++){1,2}"
_SCRAMBLE = (
    rf"(?i)(?!.*(?:sol|moves|letters|path|answer))(?:.{{0,40}}[:=]\s*|{_NUMBER_OR_TIME})?"
    r"((?:[udlr]\d{0,2}[ ,]*+){2,}+)(?:@.*)?"
)
_IN_TIME_LIST = r"\s*(\d++)\.\s++(\(?(?:DNF|\d)[^\s[]*+)(?:\[.*]\)?)?\s++([^@[\]]++)(?:@(.*))?\s*"
_TIME_LIST_FIELDS = "No.", "Time", "Scramble", "Date"


def read(source: Source) -> Iterable[Found] | None:
    text, previous, options = source.peek(), source.previous, source.options
    if not _moves_in(text):
        return None
    # Beside a board that is written as tiles, moves are an attempt at it or a remark on it.
    if previous and previous.board and not previous.scramble and not options.format:
        return None
    below = None if previous or options.size else next(rows_ahead(source, 1), None)
    if below and not re.search(r"[^\W\d_]", below.text.translate(ARROWS)):
        return None
    source.margin, sized = NO_MARGIN, options._replace(size=options.size or source.declared_size)
    source.may_wait = source.may_wait or text[:8].lower() == "scramble"
    line = source.line
    return filter(None, [scramble_of(source.take(), line, sized)])


def scramble_of(text: str, line: int, options: Options) -> Found | None:
    if not (moves := _moves_in(text)):
        return None
    if not options.size:
        options.note(line, "moves are read as a scramble of a 4x4 board; --size gives another")
    [goal], timed = goal_boards("standard", *options.size or (4, 4)), _timed(text)
    return Found(line, goal, scramble=moves, fields=timed)


def _timed(text: str) -> dict[str, str]:
    """The fields of a line under csTimer's `Time List:`, but for its comment."""
    found = re.fullmatch(_IN_TIME_LIST, text)
    return dict(zip(_TIME_LIST_FIELDS, found.groups(""), strict=True)) if found else {}


def _moves_in(text: str) -> str | None:
    text = text.strip() if len(text) <= MAX_TEXT else ""
    if timed := _timed(text):
        text = timed["Scramble"].strip()
    found = re.fullmatch(_SCRAMBLE, text.translate(ARROWS))
    is_word = text.isalpha() and text.istitle()
    return found[1] if found and not is_word else None
