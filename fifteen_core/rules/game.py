"""The one game that every frontend drives."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, groupby, takewhile
from typing import Any, NamedTuple, cast

from fifteen_core.rules.board import Board
from fifteen_core.rules.history import History
from fifteen_core.rules.move import Direction, Metric, Move, MoveLike
from fifteen_core.rules.puzzle import Puzzle, check_puzzle

Slide = tuple[Move, ...]


class Restart(NamedTuple):
    """The entry that a restart makes in the history: how the game stood, for `undo` to go back."""

    cursor: int
    elapsed: float
    times: Sequence[float] = ()


_FRESH = Restart(0, 0.0)


class Attempt(NamedTuple):
    """The play that led up to a restart."""

    history: Sequence[Slide]
    cursor: int
    elapsed: float
    times: Sequence[float] = ()


class Game:
    """A puzzle being played: a history with a cursor, a clock, and the win.

    The history has an entry for each slide, which is the moves that one click or key made, and for
    each restart. Undo and redo go an entry at a time. Methods that move return the moves made, and
    none once the game is won.
    """

    def __init__(
        self,
        puzzle: Puzzle | None = None,
        *,
        options: Mapping[str, Any] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.options = dict(options or {})
        """What the launcher asks of the frontend, such as `picture`."""
        self.clock = clock
        """Gives the time in seconds. A frontend that times the moves itself may replace it."""
        self.recorder: object = None
        """Whatever is saving this game, so that the launcher and a frontend do not both do it."""
        self._listeners: list[Callable[[Game], None]] = []
        self._times = History[float]()
        self._deals_begun: set[str | None] = set()
        self.start(puzzle or Puzzle.random())

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzle

    @property
    def board(self) -> Board:
        return self._board

    @property
    def entries(self) -> History[Slide | Restart]:
        """The whole history, with its restarts and with what was undone and can be redone."""
        return self._entries

    @property
    def position(self) -> int:
        """How many of the `entries` lie behind the board."""
        return self._first + self._cursor

    @property
    def history(self) -> History[Slide]:
        """The slides of the present attempt, those that can be redone included."""
        return cast(History[Slide], self._entries[self._first : self._end])

    @property
    def cursor(self) -> int:
        """How many slides of `history` lead to the board."""
        return self._cursor

    @property
    def earlier_attempts(self) -> tuple[Attempt, ...]:
        """What restarts have put aside, oldest first. `undo` at the start brings the last back."""
        attempts, slides = [], list[Slide]()
        for entry in self._entries[: self._first]:
            if isinstance(entry, Restart):
                attempts.append(Attempt(tuple(slides), *entry))
                slides.clear()
            else:
                slides.append(entry)
        return tuple(attempts)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that lead from the start to the board."""
        return tuple(self._moves)

    def count(self, metric: str = Metric.MOVES) -> int:
        """The number of `moves`, or of their `slides`: the runs of them in one direction."""
        return self._runs[-1] if metric == Metric.SLIDES else len(self._moves)

    @property
    def times(self) -> History[float]:
        """The clock at each slide that leads to the board, or none if some are not known."""
        return self._times if len(self._times) == self._cursor else History()

    @property
    def won(self) -> bool:
        return self._won

    @property
    def assisted(self) -> bool:
        """Whether the player had help, stopped the clock, or chose the board."""
        return self._assisted

    @property
    def fair(self) -> bool:
        """Whether this is a first try, without help, at an unseeded `Puzzle.random`."""
        return self._fair and not self._assisted

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def elapsed(self) -> float:
        """Seconds from the first move to the winning one, or to now, without pauses.

        They are rounded to milliseconds here and nowhere else, so a time reads the same everywhere.
        """
        running = 0.0 if self._running_since is None else self.clock() - self._running_since
        return round(self._banked + max(0.0, running), 3)

    def subscribe(self, listener: Callable[[Game], None]) -> Callable[[], None]:
        """Call `listener(game)` after every change. Returns the function that ends this."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def start(
        self,
        puzzle: Puzzle,
        *,
        assisted: bool = False,
        fair: bool | None = None,
        history: Iterable[Iterable[MoveLike] | Restart] = (),
        cursor: int | None = None,
        elapsed: float = 0.0,
        times: Iterable[float] = (),
        one_clock: bool = False,
        details: object = None,
    ) -> None:
        """Begin another puzzle, or take up a saved game as it was. Listeners and options stay.

        history, cursor: the game's `entries` and `position`.
        one_clock: the clock also times other boards, so a restart does not set it back.
        details: kept as `game.details`, for what the caller knows of this game, such as its mode.
        """
        check_puzzle(puzzle)
        entries = [each if isinstance(each, Restart) else _as_slide(each) for each in history]
        for is_restart, attempt in groupby(entries, lambda entry: isinstance(entry, Restart)):
            if not is_restart:
                puzzle.start.after(chain.from_iterable(cast(Iterable[Slide], attempt)))
        if fair is None:
            fair = bool(puzzle.deal_id) and puzzle.deal_id not in self._deals_begun and not entries
        self._deals_begun.add(puzzle.deal_id)
        self._puzzle, self._fair, self._assisted = puzzle, fair, assisted
        self._entries = History[Slide | Restart]().plus(entries)
        self._one_clock, self.details = one_clock, details
        self._banked, self._paused = elapsed, False
        self._running_since: float | None = None
        position = len(entries) if cursor is None else max(0, min(cursor, len(entries)))
        first = self._attempt_at(position)
        self._enter_attempt(first, Restart(position - first, elapsed, tuple(times)))

    def restart(self) -> None:
        """Begin the same puzzle again. The moves made so far were practice, and count as help."""
        if self.won:
            self.start(self._puzzle, assisted=True)
        elif self.history:
            restart = Restart(self._cursor, self.elapsed, self.times)
            self._entries, self._assisted = self._entries[: self._end].plus([restart]), True
            self._enter_attempt(self._end + 1)

    def move(self, row: int, column: int) -> Slide:
        """Slide that cell's tile, and those between it and the blank, or do nothing."""
        return self._advance([self._board.slide(row, column)])

    def push(self, direction: Direction | str) -> Slide:
        """Move the tile that can go this way, if there is one."""
        way = Direction(direction)
        return self._advance([tuple(m for m in self._board.legal_moves() if m.direction == way)])

    def play(self, *moves: MoveLike) -> Slide:
        """Make these moves, each as a slide of its own, or raise `IllegalMoveError`."""
        return self._advance([_as_slide([move]) for move in moves])

    def undo(self) -> Slide:
        """Take back the last slide or, if there is none, the last restart."""
        if self._cursor or not self._first:
            return self.seek(self._cursor - 1)
        restart = cast(Restart, self._entries[self._first - 1])
        self._enter_attempt(self._attempt_at(self._first - 1), restart)
        return self.moves

    def redo(self) -> Slide:
        """Make again the slide or the restart that was taken back."""
        if self.position < self._end or self.position == len(self._entries) or self.won:
            return self.seek(self._cursor + 1)
        self._enter_attempt(self.position + 1)
        return ()

    def seek(self, cursor: int) -> Slide:
        """Go back or forward to the board after that many slides."""
        if self.won or cursor == self._cursor or not 0 <= cursor <= len(self.history):
            return ()
        is_timed, steps = len(self._times) == self._cursor, cursor - self._cursor
        moves = self._walk(cursor)
        self._times = self._times[:cursor].plus([self.elapsed] * steps if is_timed else ())
        self._paused = False
        if self.won:
            self._banked, self._running_since = (self.times or [self.elapsed])[-1], None
        elif self._running_since is None:
            self._running_since = self.clock()
        self._notify()
        return moves

    def pause(self, *, keep_fair: bool = False) -> None:
        """Stop the clock until `resume` or the next move.

        Time to think off the clock makes a fair game practice, unless `keep_fair` says that the
        game is not timed.
        """
        if not self._paused and not self.won:
            self._assisted |= self._fair and self._has_begun and not keep_fair
            self._banked, self._running_since, self._paused = self.elapsed, None, True
            self._notify()

    def resume(self) -> None:
        if self._paused:
            self._running_since, self._paused = self.clock() if self._has_begun else None, False
            self._notify()

    def set_elapsed(self, seconds: float) -> None:
        """Let the clock run on from this reading, for play that was timed elsewhere."""
        if not self.won:
            # No move can come before the one that it follows.
            self._banked = max([seconds, *self._times[-1:]])
            self._running_since, self._paused = self.clock(), False
            self._notify()

    def mark_assisted(self) -> None:
        """Note that a hint, a distance or a solver was used. A won game's result stands."""
        if not self._assisted and not self.won:
            self._assisted = True
            self._notify()

    def __str__(self) -> str:
        return self._board.grid()

    @property
    def _has_begun(self) -> bool:
        return bool(self.history or self._banked or self._running_since is not None)

    def _attempt_at(self, position: int) -> int:
        """Where among the entries the attempt that this position lies in begins."""
        while position and not isinstance(self._entries[position - 1], Restart):
            position -= 1
        return position

    def _enter_attempt(self, first: int, standing: Restart = _FRESH) -> None:
        """The present attempt is always the entries from `_first` up to `_end`."""
        slides = takewhile(lambda entry: not isinstance(entry, Restart), self._entries[first:])
        self._first, self._end = first, first + len(list(slides))
        self._cursor, self._board = 0, self._puzzle.start
        self._moves: list[Move] = []
        self._runs = [0]
        self._walk(max(0, min(standing.cursor, len(self.history))))
        self._times = History[float]().plus(standing.times)[: self._cursor]
        if not self._one_clock:
            self._banked, self._running_since, self._paused = standing.elapsed, None, False
        self._notify()

    def _advance(self, slides: Sequence[Slide]) -> Slide:
        if self.won or not any(slides):
            return ()
        # An illegal move must raise before the history changes.
        self._board.after(chain.from_iterable(slides))
        # New slides take the place of all that could be redone from here.
        self._entries = self._entries[: self.position].plus(slides)
        self._end = len(self._entries)
        return self.seek(self._cursor + len(slides))

    def _walk(self, cursor: int) -> Slide:
        """Take the board along the history to this cursor. Returns the moves that this made."""
        first, last = sorted((cursor, self._cursor))
        moves = [move for slide in self.history[first:last] for move in slide]
        if cursor < self._cursor:
            del self._moves[len(self._moves) - len(moves) :], self._runs[len(self._moves) + 1 :]
            moves = [Move(tile, direction.opposite) for tile, direction in reversed(moves)]
        else:
            for move in moves:
                turns = not self._moves or self._moves[-1].direction != move.direction
                self._moves.append(move)
                self._runs.append(self._runs[-1] + turns)
        self._board, self._cursor = self._board.after(moves), cursor
        # Frontends ask many times for each move, and a large board is slow to compare.
        self._won = self._puzzle.is_goal(self._board)
        return tuple(moves)

    def _notify(self) -> None:
        for listener in tuple(self._listeners):
            listener(self)


def _as_slide(moves: Iterable[MoveLike]) -> Slide:
    return tuple(Move(move.tile, Direction(move.direction)) for move in moves)
