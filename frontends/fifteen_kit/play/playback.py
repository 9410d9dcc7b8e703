"""Plays a list of moves like a film, apart from any game."""

import time
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from fifteen_core import Board, Control, Move

SPEEDS = (1, 2, 4, 8, 16, 32, 100, 1000, 10_000)
"""In moves a second."""
USUAL_SPEED = 4
_FIRST_PAUSE, _LONGEST_STALL = 0.3, 0.2
_STRIDE = 5000


@dataclass(frozen=True)
class PlaybackState:
    position: int
    length: int
    playing: bool
    speed: int
    real_pace: bool
    """If so, a `speed` of 4 is the pace at which the moves were made."""


@dataclass(frozen=True)
class Ghost:
    """How another solve of the board in play stands at this moment of a race."""

    board: Board
    made: int
    moves: int
    seconds: float
    """Its whole time."""

    @property
    def has_finished(self) -> bool:
        return self.made == self.moves


class Playback:
    """The board after `position` of the moves. It starts paused, at the first board.

    Given each move's time, it keeps the real pace at the usual speed, and scales it at the others.
    """

    def __init__(
        self,
        start: Board,
        moves: Sequence[Move] = (),
        control: Control | None = None,
        times: Sequence[float] = (),
    ) -> None:
        # When each move is due, at a speed of 1. The time before the first move is skipped.
        self._beats = [USUAL_SPEED * (each - times[0]) for each in times] or range(len(moves))
        self.moves, self.times, self.board, self.position = moves, times, start, 0
        self.playing, self.speed = False, USUAL_SPEED
        self._due = 0.0
        # A board every so many moves makes any of a million quick to find.
        self._checkpoints = [start]
        for first in range(0, len(moves) - _STRIDE + 1, _STRIDE):
            if control:
                control.check()
            self._checkpoints.append(self._checkpoints[-1].after(moves[first : first + _STRIDE]))

    @property
    def state(self) -> PlaybackState:
        length, real_pace = len(self.moves), bool(self.times)
        return PlaybackState(self.position, length, self.playing, self.speed, real_pace)

    def seek(self, position: int) -> None:
        """Pause at this position, or at the nearest that there is."""
        self.playing = False
        self._go(position)

    def step(self, moves: int = 1) -> None:
        self.seek(self.position + moves)

    def toggle(self) -> None:
        """Pause, or play. From the end, it plays from the start again."""
        self.playing = not self.playing and bool(self.moves)
        if self.playing:
            self._go(self.position % len(self.moves))
            self._due = time.monotonic() + _FIRST_PAUSE

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + notches, len(SPEEDS) - 1))]
        self._due = min(self._due, time.monotonic() + 1 / self.speed)

    def catch_up(self) -> None:
        """Make the moves that have fallen due. A stalled machine skips no more than a moment's."""
        if self.playing and (late := time.monotonic() - self._due) >= 0:
            beat = self._beats[self.position]
            reached = beat + min(late, _LONGEST_STALL) * self.speed
            self._go(max(bisect_right(self._beats, reached), self.position + 1))
            self.playing = self.position < len(self.moves)
            if self.playing:
                wait = (self._beats[self.position] - beat) / self.speed
                self._due += max(0, late - _LONGEST_STALL) + wait

    def ghost(self, clock: float, seconds: float) -> Ghost:
        """Go to that moment of a solve that took so many seconds."""
        self.seek(bisect_right(self.times, clock))
        return Ghost(self.board, self.position, len(self.moves), seconds)

    def _go(self, position: int) -> None:
        position = max(0, min(position, len(self.moves)))
        if not 0 <= position - self.position < _STRIDE:
            checkpoint = position // _STRIDE
            self.board, self.position = self._checkpoints[checkpoint], checkpoint * _STRIDE
        self.board, self.position = self.board.after(self.moves[self.position : position]), position
