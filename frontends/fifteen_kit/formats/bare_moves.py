"""Reads a text that holds nothing but moves, in any spelling."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from string import ascii_letters

from fifteen_core import Board, Direction, FifteenError, IllegalMoveError, Move
from fifteen_kit.formats.notations import (
    ACTIONS,
    DIRECTION_WORDS,
    LETTERS,
    NOTATIONS,
    NotationError,
    unknown_notation,
)
from fifteen_kit.formats.replay import Step, TooManyMovesError, replay

_COMPASS = {"n": "north", "s": "south", "w": "west", "e": "east"}
_DIRECTIONS = {
    name.lower(): way
    for way in Direction
    for name in (way, LETTERS[way], DIRECTION_WORDS[way], _COMPASS[way])
}

ARROWS = str.maketrans("↑↓←→⬆⬇⬅➡\uffea\uffec\uffe9\uffeb", "UDLR" * 3, "\ufe0f")

_FILLER = r"""[\s,;.>\-\u2013\[\]"'*`$]*+"""
_NUMBER_FIRST = r"(?i)(?<![a-z\d])\d++[udlr](?!p|own|eft|ight)"
_TILE_OR_COUNT = (
    "a number among directions could be a tile or a count: "
    "write a tile before every direction (7 left), or a count after it with no space (L2)"
)
_WORD = "up|down|left|right|north|south|east|west"
_STEP = rf"""(?:
    (?:\d++\s*+:\s*+)? [{{(] \s*+ (?:"tile"\s*+:\s*+)? (?P<tile>\d++) \s*+,\s*+
        (?:"direction"\s*+:\s*+)? ['"]? (?P<way>[nsew]) ['"]? \s*+ [}})]
  | (?P<name>{_WORD}|[udlrnsew]) (?P<times>\d*+)
  | (?P<number>\d++) (?: [ \t]*+ (?P<going>{_WORD}|[nsew]|(?<!\d)[udlr]) \b | (?![a-z]) )
  | (?P<junk>.{{1,12}})
  | \Z
)"""
_PLAIN = rf"""(?ix) (?! \s*+ 1 (?: [.)] \s++ (?!\d++\.) | \ -\ .*+ \s++ 2\ - ) ) (?:
    {_WORD} | [udlrnsew\d\s,;.>\-\u2013\[\]"'*`$↑↓←→⬆⬇⬅➡\uffe9-\uffec\ufe0f]
  | :? \s*+ [{{(] (?: "tile" | "direction" | [\s\d,:'"nsew] )*+ [}})]
)*+"""
_COUNT_FIRST = r"(?is)\s*(\d{1,8})[ \t\r]*\n\s*([a-z].*)"
LIKE_ACTIONS = r"[\s\[(]*+(?:[0-3](?!\d)[\s,;]*+)++[\s\])]*+"
_LONGEST_SLIDE = 99

_PAIR = (
    r"""[{(]\s*+(?:"tile"\s*+:\s*+)?(?P<label>[^\s,]{1,150}+)\s*+,\s*+"""
    r"""(?:"direction"\s*+:\s*+)?['"]?(?P<way>[nsew])['"]?\s*+[})]"""
)
_LISTED_PAIRS = r'(?ms)(?:^Moves: ++|"moves": )\[ ?(\{.*?\}) ?\]'
_BETWEEN_PAIRS = r"[\s\d:,\[\]]*"


def is_bare(text: str) -> bool:
    """Whether the text is moves in one spelling, with no list, board or remark among them."""
    if not re.fullmatch(_PLAIN, text) or text.rstrip().endswith("..."):
        return False
    if re.search(r"\b[UDLR]{2}", text) and re.search(f"(?i){_WORD}", text):
        return False
    if not re.search(r"\d\W*\n\W*\d", text[:100_000]) or re.fullmatch(LIKE_ACTIONS, text):
        return True
    from fifteen_kit.formats.replies.drawings import draws_a_board

    return not draws_a_board(text[:100_000])


def parse_bare(text: str, board: Board, notation: str, limit: int) -> tuple[Move, ...]:
    if notation in ACTIONS:
        return replay(_actions(text, board, ACTIONS[notation]), board, limit)
    if notation not in NOTATIONS:
        raise unknown_notation(notation)
    refuse_too_many(text, limit)
    names_blank, text = text.startswith("blank "), _with_letters(text.removeprefix("blank "))
    if counted := re.fullmatch(_COUNT_FIRST, text):
        moves = parse_bare(counted[2], board, notation, limit)
        if int(counted[1]) != len(moves):
            raise NotationError(f"the first line says {counted[1]} moves, but {len(moves)} follow")
        return moves
    blank = names_blank or notation == "blank-letters"
    try:
        return _read(text, board, blank, limit)
    except IllegalMoveError as error:
        with suppress(FifteenError):
            if not names_blank and _read(text, board, not blank, limit):
                error.args = (f"{error}; these letters do work {other_reading(blank)}",)
        raise


def named_steps(text: str, labels: Sequence[str]) -> list[tuple[str, Direction | None]]:
    """The moves of a text that names tiles by label, as in `{R,'w'}`, `R left` or just `R`."""
    results = re.findall(_LISTED_PAIRS, text)
    text, known = results[0] if len(results) == 1 else text, set(labels[1:])
    if re.fullmatch(_BETWEEN_PAIRS, re.sub(_PAIR, "", text)) and (pairs := re.findall(_PAIR, text)):
        return [(word if word in known else _unquoted(word), Direction(way)) for word, way in pairs]
    words = text.replace(",", " ").split()
    tiles, ways = words[::2], [word.lower() for word in words[1::2]]
    if (
        len(tiles) == len(ways)
        and known.issuperset(tiles)
        and set(ways) <= set(DIRECTION_WORDS.values())
    ):
        return list(zip(tiles, map(Direction, ways), strict=True))
    return [(word, None) for word in words] if known.issuperset(words) else []


def _unquoted(word: str) -> str:
    with suppress(ValueError):
        return str(json.loads(word))
    return word.strip("'")


def refuse_too_many(text: str, limit: int) -> None:
    """Counts what is surely a move, which is far quicker than to replay it."""
    if len(text) * _LONGEST_SLIDE <= limit:
        return
    small = text.lower()
    least = max(small.count("'}"), small.count('"direction"'))
    if re.fullmatch(r"[udlr\d\s,]*+", small):
        repeats = Counter(re.findall(r"(?<=[udlr])[1-9]\d?(?![\d])", small))
        is_count_first = re.match(r"\s*\d", small)
        further = sum((int(count) - 1) * times for count, times in repeats.items())
        letters = sum(map(small.count, "udlr"))
        least = letters + (0 if is_count_first else further) or len(small.replace(",", " ").split())
    elif re.fullmatch(rf"(?:{_WORD}|[nsew\d\s,])*+", small):
        least = len(re.findall(f"{_WORD}|[nsew]", small))
    if least > limit:
        raise TooManyMovesError(limit)


def _actions(text: str, board: Board, directions: str) -> Iterator[Step]:
    """An action that would take the blank off the board changes nothing."""
    if not re.fullmatch(r"[0-3\s,;\[\]()]*+", text):
        raise NotationError("actions are the numbers 0 to 3, such as [1, 2, 2]")
    row, column = board.blank
    for action in filter(str.isdigit, text):
        way = Direction(directions[int(action)])
        if 0 <= row - way.step[0] < board.height and 0 <= column - way.step[1] < board.width:
            row, column = row - way.step[0], column - way.step[1]
            yield None, way, 1


def other_reading(blank: bool) -> str:
    """Names the opposite sense of the letters, and the option that selects it."""
    whose, notation = ("tile", "letters") if blank else ("blank", "blank-letters")
    return f"as the {whose}'s direction (--notation {notation})"


def _with_letters(text: str) -> str:
    """An arrow to the right may only stand between moves."""
    if not re.search(r"[↑↓←]|→\W*$|^\W*→", text):
        text = text.replace("→", " ")
    return text.translate(ARROWS)


def _read(text: str, board: Board, blank: bool, limit: int) -> tuple[Move, ...]:
    """In 2L the number may be a tile or a count. The reading that can be played decides."""
    if len(board.tiles) <= 10 and not re.search(r"(?i)[a-z0]", text):
        text = " ".join(text)  # Every tile is one digit, so they need no spaces.
    if not (re.search(_NUMBER_FIRST, text)):
        return replay(_steps(text, blank), board, limit)
    as_tiles = re.sub(r"(?i)(\d++)([udlr])", r"\1 \2 ", text)
    as_counts = re.sub(r"(?i)(\d++)([udlr])", r" \2\1 ", text)
    readings, errors = set(), list[FifteenError]()
    for spelling in as_tiles, as_counts:
        try:
            readings.add(replay(_steps(spelling, blank), board, limit))
        except (IllegalMoveError, NotationError) as error:
            errors.append(error)
    if len(readings) > 1:
        raise NotationError(_TILE_OR_COUNT)
    if not readings:
        raise next((error for error in errors if isinstance(error, IllegalMoveError)), errors[0])
    return readings.pop()


def _steps(text: str, blank: bool) -> Iterator[Step]:
    names_tiles, is_compass = set(), set()
    for found in re.finditer(_FILLER + _STEP, text, re.VERBOSE | re.IGNORECASE | re.ASCII):
        if found["junk"]:
            # A word's first letters may have passed for moves.
            before = text[max(0, found.start("junk") - 12) : found.start("junk")]
            word = before[len(before.rstrip(ascii_letters)) :] + found["junk"]
            raise NotationError(
                f"{word!r} is not a move: give letters (RRU or R2U), "
                "tile numbers (8 5 2) or pairs such as 8 left or {8,'w'}"
            )
        if found["tile"] or found["number"] or found["name"]:
            names_tiles.add(not found["name"])
        if len(names_tiles) > 1:
            raise NotationError(_TILE_OR_COUNT)
        if len(letter := (found["name"] or "").lower()) == 1:
            is_compass.add(letter in _COMPASS)
        if found["tile"]:
            yield _number(found["tile"]), Direction(found["way"].lower()), 1
        elif found["number"] == "0":
            raise NotationError("0 is no tile to move: these numbers may be a board")
        elif found["number"]:
            yield _number(found["number"]), _DIRECTIONS.get((found["going"] or "").lower()), 1
        elif found["name"]:
            way = _DIRECTIONS[found["name"].lower()]
            yield None, way.opposite if blank else way, _number(found["times"] or "1")
    if len(is_compass) > 1:
        word = text.strip()[:20]
        raise NotationError(f"{word!r} is not moves: give the letters UDLR or nsew, not both")


def _number(digits: str) -> int:
    if len(digits) > 9:
        raise NotationError(f"{digits[:12]}... is too large for a tile or a count")
    return int(digits)
