"""Plays a list of moves like a film: play, pause, step, a slider and a speed."""

import time
import tkinter as tk
from collections.abc import Callable, Sequence
from tkinter import ttk

from fifteen_core import Board, Control, Move
from fifteen_frontends.tk.actions import Action, dress
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.theme import Theme
from fifteen_frontends.tk.widgets import label, write

SPEEDS = (1, 2, 4, 8, 16, 32, 100, 1000, 10_000)
"""In moves a second."""
_USUAL_SPEED = 4
_FRAME = 15
_STRIDE = 5000


class Film:
    """The board after any number of these moves, found quickly among a million."""

    def __init__(
        self, start: Board, moves: Sequence[Move] = (), control: Control | None = None
    ) -> None:
        self.moves = moves
        self._stills = [start]
        for first in range(0, len(moves) - _STRIDE + 1, _STRIDE):
            if control:
                control.check()
            self._stills.append(self._stills[-1].after(moves[first : first + _STRIDE]))

    def board(self, position: int) -> Board:
        still = position // _STRIDE
        return self._stills[still].after(self.moves[still * _STRIDE : position])


class Playback(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, theme: Theme, start: Board, changed: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self._theme, self._changed = theme, changed
        self.film, self.board, self.position = Film(start), start, 0
        self.speed = _USUAL_SPEED
        self._timer, self._due = "", 0.0
        self.actions = self._make_actions()
        first, back, play, forward, last, slower, faster = self.actions
        self._play = play.button(self, theme, "Accent.TButton", text="")
        for action in (first, back, play, forward, last):
            button = self._play if action is play else self._tool(action)
            button.pack(side="left", fill="y", padx=(0, px(2)))
        self._tool(faster).pack(side="right", fill="y")
        self._speed = label(self, "Muted")
        self._speed.configure(width=7, anchor="center")
        self._speed.pack(side="right")
        self._tool(slower).pack(side="right", fill="y")
        self.slider = ttk.Scale(self, takefocus=False)
        self.slider.pack(side="left", fill="x", expand=True, padx=px(8))
        for event in ("<Button-1>", "<B1-Motion>"):
            self.slider.bind(event, self._drag)

    @property
    def length(self) -> int:
        return len(self.film.moves)

    @property
    def playing(self) -> bool:
        return bool(self._timer)

    @property
    def slide_seconds(self) -> float:
        """How long a tile should take, to be home before the next one starts."""
        if not self.playing:
            return 0.15
        return min(0.3, 0.8 / self.speed) if self.speed <= 32 else 0

    def load(self, film: Film, position: int = 0) -> None:
        self.film = film
        self.seek(position)

    def seek(self, position: int) -> None:
        self.stop()
        self._go(position)

    def start(self) -> None:
        self.seek(0 if self.position == self.length else self.position)
        self._due = time.monotonic() + 0.3
        self._timer = self.after(_FRAME, self._advance)

    def stop(self) -> None:
        if self._timer:
            self.after_cancel(self._timer)
        self._timer = ""
        self._changed()

    def refresh(self) -> None:
        dress(self._play, self._theme, "pause" if self.playing else "play", "")
        write(self._speed, f"{self.speed}/s")
        self.slider.configure(to=max(1, self.length), value=self.position)
        self.slider.state(["!disabled" if self.length else "disabled"])

    def _make_actions(self) -> list[Action]:
        def jump(label: str, key: str, icon: str, target: Callable[[], int]) -> Action:
            def possible() -> bool:
                return self._within(target()) != self.position

            return Action(label, (key,), lambda: self.seek(target()), icon, possible)

        def gear(label: str, key: str, icon: str, step: int) -> Action:
            def shift() -> None:
                self.speed = SPEEDS[SPEEDS.index(self.speed) + step]
                self._due = min(self._due, time.monotonic() + 1 / self.speed)

            def possible() -> bool:
                return 0 <= SPEEDS.index(self.speed) + step < len(SPEEDS)

            return Action(label, (key,), shift, icon, possible)

        def toggle() -> None:
            if self.playing:
                self.stop()
            else:
                self.start()

        return [
            jump("To the start", "Home", "first", lambda: 0),
            jump("Step back", "Left", "back", lambda: self.position - 1),
            Action("Play or pause", ("Space", "P"), toggle, "play", lambda: self.length),
            jump("Step forward", "Right", "forward", lambda: self.position + 1),
            jump("To the end", "End", "last", lambda: self.length),
            gear("Slower", "-", "minus", -1),
            gear("Faster", "+", "plus", 1),
        ]

    def _tool(self, action: Action) -> ttk.Button:
        return action.button(self, self._theme, "Toolbutton", text="")

    def _drag(self, event: "tk.Event[ttk.Scale]") -> str:
        self.seek(round(self.slider.get(event.x, event.y)))
        # Tk's own handling would creep toward the pointer a move at a time.
        return "break"

    def _within(self, position: int) -> int:
        return max(0, min(position, self.length))

    def _go(self, position: int) -> None:
        self.position = self._within(position)
        self.board = self.film.board(self.position)
        self._changed()

    def _advance(self) -> None:
        if (late := time.monotonic() - self._due) >= 0:
            # A stalled machine skips no more than a moment's moves.
            count = 1 + int(min(late, 0.2) * self.speed)
            self._due += max(0, late - 0.2) + count / self.speed
            self._go(self.position + count)
        self._timer = self.after(_FRAME, self._advance) if self.position < self.length else ""
