"""The solves in slidysim's session tables and csTimer's exports, as records.

The board reader finds the boards. This gives a meaning to the fields beside them.
"""

import re
import time
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, tzinfo
from hashlib import sha256
from io import StringIO
from typing import NamedTuple

import msgspec

from fifteen_core import (
    Control,
    FifteenError,
    InvalidBoardError,
    Puzzle,
    UnsupportedError,
    goal_boards,
)
from fifteen_kit.formats.entry import Entry
from fifteen_kit.formats.links import clock_from
from fifteen_kit.formats.moves import parse_moves, scrambled
from fifteen_kit.formats.reader import read_puzzles
from fifteen_kit.storage.kinds import CSTIMER, SLIDYSIM, Level, Mode
from fifteen_kit.storage.records import RecordedBoard
from fifteen_kit.storage.rounds import PlayedBoard, write_moves
from fifteen_kit.storage.store import Row

_HEADER = r'(?im)^(?=Time List:|"?Parent"?[;,\t]|"?No\."?[;,\t])'
_DURATION = r"(?:(?:(\d{1,3}):)?(\d{1,4}):)?(\d{1,6}(?:[.,]\d{1,9})?)"
_RESULT = rf"\(?(?P<dnf>DNF)?\(?(?:{_DURATION})?\)?(?P<penalty>\+)?(?:=[\d.:+]*)?\)?"
_DATE = r"(?:19[7-9]|2[0-4]\d)\d[-.]\d\d[-.]\d\d[ T]\d\d:\d\d(?::\d\d)?(?:\+00:00)?"
_PENALTY_MS, _MOST_MOVES, _MOST_NAMED = 2000, 100_000, 5
_QUICKLY_SOLVED_CELLS, _REPORT_EVERY = 16, 100


class _Solve(NamedTuple):
    source: str
    played: PlayedBoard
    won: bool
    identity: object
    """With the board, it tells this solve from any other, in whichever file it comes."""
    date: str
    is_practice: bool = False


def read_timer(
    text: str, time_zone: tzinfo | None, control: Control
) -> tuple[list[Row], list[str]]:
    """A row for each solve, and a note on all that is left out or assumed."""
    # Both programs print averages above the list, which are not solves.
    summary, *listed = re.split(_HEADER, text, maxsplit=1)
    entries = read_puzzles(StringIO("\n" * summary.count("\n") + listed[0] if listed else text))
    solves, remarks, faults = [], defaultdict[str, list[str]](list), []
    for count, entry in enumerate(entries, 1):
        if not count % _REPORT_EVERY:
            control.report("Reading solves", count)
        place = entry.id if entry.id and entry.id.startswith("session") else f"line {entry.line}"
        try:
            solves.append(solve := _solve_in(entry))
        except FifteenError as error:
            remarks[f"left out, as {error}"].append(place)
            faults.append(f"{place}: {error}")
            continue
        if not _moment(solve.date, time_zone):
            remarks["no date can be read, so it is that of the first import"].append(place)
        if entry.puzzle and solve.played.puzzle.goal != entry.puzzle.goal:
            remarks["read as 3x3, since the scramble stays within that"].append(place)
    skipped = [note for note in entries.notes if "skipped" in note and "Time List" not in note]
    if not solves:
        cause = "".join(f" ({each})" for each in [*faults, *skipped][:1])
        raise UnsupportedError(
            f"there is no solve to import{cause}; give a backup of Fifteen, "
            "a session table of slidysim or an export of csTimer"
        )
    now = time.time()
    rows = [
        _row(solve, _moment(solve.date, time_zone) or now + at / 1000)
        for at, solve in enumerate(solves, -len(solves))
    ]
    return rows, [f"{_named(places)}: {remark}" for remark, places in remarks.items()] + skipped


def _solve_in(entry: Entry) -> _Solve:
    fields = {name.title(): str(value) for name, value in entry.fields.items()}
    if "Skipped" in fields.values() and "Movetimes" in fields:
        raise UnsupportedError("the scramble was skipped")
    if not entry.puzzle:
        raise entry.error or InvalidBoardError("there is no board")
    if "Time" not in fields or not fields.keys() & {"Movetimes", "No."}:
        raise UnsupportedError("this board has no time")
    result = re.fullmatch(_RESULT, fields["Time"])
    if not (result and (result[4] or result["dnf"])):
        raise UnsupportedError("its time cannot be read")
    hours, minutes, seconds = (float(n.replace(",", ".")) for n in result.groups("0")[1:4])
    seconds = round(3600 * hours + 60 * minutes + seconds, 3)
    if "Movetimes" in fields:
        return _of_slidysim(fields, entry.puzzle, entry.moves or "", seconds)
    puzzle = entry.puzzle
    # Only the export of all sessions says the size. No scramble of a 4x4 keeps to a corner.
    if "Scramble" in fields and puzzle.start.rows[0] == puzzle.goal.rows[0]:
        with suppress(InvalidBoardError):
            puzzle = scrambled(goal_boards("standard", 3, 3)[0], fields["Scramble"])
    # One export cuts a time to hundredths and another does not, and a penalty may come later.
    hundredths = (round(1000 * seconds) - _PENALTY_MS * bool(result["penalty"])) // 10
    played = PlayedBoard(puzzle, (), (), seconds)
    return _Solve(CSTIMER, played, not result["dnf"], hundredths, fields.get("Date", ""))


def _of_slidysim(fields: dict[str, str], puzzle: Puzzle, solution: str, seconds: float) -> _Solve:
    moves = parse_moves(solution, puzzle.start, limit=_MOST_MOVES)
    won, parent = fields.get("Completed", "").lower() != "false", fields.get("Parent", "")
    if won and not (moves and puzzle.solved_by(moves)):
        raise UnsupportedError("its moves do not solve its board")
    # The stages must add up to the time, which may be rounded otherwise than the last move's.
    times = [*clock_from(fields["Movetimes"])[:-1], seconds]
    is_timed = len(times) == len(moves) and max(times) == seconds
    played = PlayedBoard(puzzle, moves, times if is_timed else (), seconds)
    identity = seconds, write_moves(moves), played.times
    # One board of a relay, a marathon or a blind solve is not comparable with a single.
    return _Solve(SLIDYSIM, played, won, identity, parent, is_practice="Single from" in parent)


def _moment(text: str, time_zone: tzinfo | None) -> float | None:
    if found := re.search(_DATE, text):
        with suppress(ValueError):
            date = datetime.fromisoformat(found[0].replace(".", "-"))
            return max(0.0, date.replace(tzinfo=date.tzinfo or time_zone).timestamp())
    return None


def _row(solve: _Solve, finished_at: float) -> Row:
    start, moves = solve.played.puzzle.start, solve.played.moves
    digest = sha256(f"{start} {solve.identity}".encode()).hexdigest()[:24]
    board = RecordedBoard.of(
        solve.played,
        id=f"{solve.source}:{digest}",
        series=None,
        round=1,
        finished_at=finished_at,
        mode=Mode.CLASSIC,
        difficulty=Level.RANDOM,
        won=int(solve.won),
        assisted=int(solve.is_practice),
        abandoned=int(not (solve.won or solve.is_practice)),
        # Seconds of search for each of a thousand large boards would hold up every listing.
        searched=int(not moves or len(start.tiles) > _QUICKLY_SOLVED_CELLS),
    )
    return msgspec.structs.asdict(board)


def _named(places: list[str]) -> str:
    more = len(places) - _MOST_NAMED
    return ", ".join(places[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
