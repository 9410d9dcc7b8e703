"""A board or a solve as a link: Fifteen's own, and slidysim's.

Ours is the part of an address after `#`, so it needs no server and never holds the token. Its
`times` has a number for each move: the milliseconds since the move before, in base 26. The digits
are letters, and a capital ends each number. A move then takes about two characters, none of which
a chat program takes for markup, and there is nothing to unpack.
"""

import base64
import json
import re
import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise
from string import ascii_lowercase, digits
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote

from fifteen_core import Board, FifteenError, Goal, Move, Puzzle, goal_boards
from fifteen_kit.formats.moves import undone
from fifteen_kit.formats.notations import format_moves
from fifteen_kit.formats.replay import MAX_MOVES, TooManyMovesError

LINK = re.compile(
    r"slidysim\.(?:github\.io|online)/(?:replay|lb)\S{0,100}?[?&]r=(?P<slidysim>[\w%+/=-]*)"
    r"|(?<!\s)#(?P<ours>board=\S*)"
)
_PUNCTUATION = ">)].,;!'\"`|"
_BASE, _GAP = 26, r"[a-z]{0,6}[A-Z]"
_MOST_SECONDS = 10**9
_AS_DIGITS = str.maketrans(ascii_lowercase, (digits + ascii_lowercase)[:_BASE])
_MOST_UNPACKED, _BYTES_A_MOVE = 10_000_000, 20
_LEADERBOARD_ITEMS, _USUAL_TPS = 10, 4
_DAMAGE = ValueError, LookupError, TypeError, OverflowError, RecursionError, zlib.error


class DamagedLinkError(FifteenError):
    def __init__(self) -> None:
        super().__init__("this replay link is cut short or damaged: copy it again")


class Link(NamedTuple):
    """What a link says. Its moves have not been tried on its board."""

    board: Board
    goal: Goal
    moves: str | None
    times: Sequence[float] = ()
    """The clock at each move, if the link has it."""
    moves_per_second: float = 0.0


def link_to(puzzle: Puzzle, moves: Sequence[Move] = (), times: Sequence[float] = ()) -> str:
    link = f"#board={_escaped(puzzle.start_text)}"
    if puzzle.goal_name != "standard":
        link += f"&goal={puzzle.goal_name or _escaped(puzzle.goal_text)}"
    if moves:
        link += f"&moves={format_moves(moves, 'slidysim')}"
    if times:
        gaps = (later - earlier for earlier, later in pairwise([0, *_in_ms(times)]))
        link += f"&times={''.join(map(_in_letters, gaps))}"
    return link.replace(" ", ",")


def slidysim_link(
    puzzle: Puzzle, moves: Sequence[Move], times: Sequence[float] = (), seconds: float = 0.0
) -> str:
    """slidysim knows only the standard goal, and its clock starts with the first move."""
    tps = len(moves) / seconds if seconds else _USUAL_TPS
    clock = [0, *_in_ms(times[1:])] if times else -1
    items = [format_moves(moves, "slidysim"), round(1000 * tps), str(puzzle.start), clock]
    packed = zlib.compress(json.dumps(items, separators=(",", ":")).encode(), 9)
    return f"https://slidysim.github.io/replay?r={quote(base64.b64encode(packed), safe='')}"


def parse_link(found: re.Match[str], limit: int = MAX_MOVES) -> Link:
    """Reads a match of `LINK`. No more is unpacked than `limit` moves could need."""
    try:
        if found["ours"]:
            return _ours(found["ours"].rstrip(_PUNCTUATION), limit)
        return _slidysim(unquote(found["slidysim"]), limit)
    except FifteenError:
        raise
    except _DAMAGE:
        raise DamagedLinkError from None


def clock_from(milliseconds: object) -> list[float]:
    """slidysim's move times in seconds, or none unless they are a list that never runs back."""
    if not re.fullmatch(r"\[(?:\d{1,9}(?:\.\d++)?(?:, ?|\]\Z))++", text := str(milliseconds)):
        return []
    times = [round(float(each)) / 1000 for each in re.findall(r"[\d.]+", text)]
    return times if times == sorted(times) else []


def _escaped(text: str) -> str:
    """A full stop at the end of a link would be taken for the end of a sentence."""
    return quote(text, safe=" /").replace(".", "%2E")


def _ours(fragment: str, limit: int) -> Link:
    # An address that was copied out of a page's source has `&amp;` for each `&`.
    fields = dict(parse_qsl(fragment.replace("&amp;", "&")))
    puzzle = Puzzle.parse(fields.get("board", ""), fields.get("goal"))
    if not re.fullmatch(f"(?:{_GAP})*+", letters := fields.get("times", "")):
        raise DamagedLinkError
    if sum(map(str.isupper, letters)) > limit:
        raise TooManyMovesError(limit)
    gaps = (int(gap.lower().translate(_AS_DIGITS), _BASE) for gap in re.findall(_GAP, letters))
    times = [milliseconds / 1000 for milliseconds in accumulate(gaps)]
    if times and times[-1] > _MOST_SECONDS:
        raise DamagedLinkError
    return Link(puzzle.start, puzzle, fields.get("moves"), times)


def _slidysim(data: str, limit: int) -> Link:
    most = min(_MOST_UNPACKED, _BYTES_A_MOVE * limit)
    items = json.loads(_unpacked(data, most))
    if len(items) < _LEADERBOARD_ITEMS:
        moves, tps, board, times = [*items, -1][:4]
        pace = _positive(tps) / 1000
        return Link(Board.parse(str(board)), "standard", str(moves), clock_from(times), pace)
    # Item 0 is a player's name, which is not kept.
    moves, seconds, count, _, _, times = (_unpacked(items[1], most).split(";", 5) + [""] * 5)[:6]
    if "," in moves:
        raise FifteenError("it is of a relay, a marathon or an average: copy one solve's link")
    [solved] = goal_boards("standard", int(items[4]), int(items[5]))
    pace = _positive(seconds) and _positive(count) / _positive(seconds)
    return Link(undone(moves, solved, limit), solved, moves, clock_from(times), pace)


def _positive(number: object) -> float:
    """0 for the -1 that stands for an unknown figure, and for any other that makes no sense."""
    return float(str(number)) if re.fullmatch(r"\d{1,7}(?:\.\d{0,20})?", str(number)) else 0.0


def _unpacked(text: str, most: int) -> str:
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(base64.b64decode(f"{text}=="), most)
    if unpacker.unconsumed_tail:
        raise FifteenError(f"it unpacks to more than {most / 1e6:g} MB")
    if not unpacker.eof:
        raise DamagedLinkError
    return data.decode()


def _in_ms(times: Sequence[float]) -> list[int]:
    """The clock of an old record may step back, which no link can say."""
    return list(accumulate((round(1000 * time) for time in times), max))


def _in_letters(number: int) -> str:
    letters = ascii_lowercase[number % _BASE].upper()
    while number := number // _BASE:
        letters = ascii_lowercase[number % _BASE] + letters
    return letters
