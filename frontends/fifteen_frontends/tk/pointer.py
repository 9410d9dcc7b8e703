"""Turns the pointer's events on the board into the cells that it presses and enters."""

import tkinter as tk

from fifteen_frontends.tk.board import BoardView
from fifteen_frontends.tk.controls import Input

_SAMPLES_PER_CELL = 4
_LEFT_BUTTON = 0x100


class Pointer:
    def __init__(self, board: BoardView, input: Input) -> None:
        self._board, self._input = board, input
        self._place: tuple[int, int] | None = None
        self._cell: int | None = None
        board.bind("<Button-1>", self._on_press, add=True)
        board.bind("<Motion>", self._on_motion)
        board.bind("<Leave>", self._on_leave)

    def _on_press(self, event: "tk.Event[tk.Canvas]") -> None:
        self._place, self._cell = (event.x, event.y), self._board.cell_at(event.x, event.y)
        if self._cell is not None:
            self._input.tap("press", self._cell)

    def _on_motion(self, event: "tk.Event[tk.Canvas]") -> None:
        """A fast pointer crosses several cells between two events, so the line is followed."""
        (x, y), self._place = self._place or (event.x, event.y), (event.x, event.y)
        across, down = event.x - x, event.y - y
        steps = 1 + max(abs(across), abs(down)) * _SAMPLES_PER_CELL // self._board.art.cell
        is_held = isinstance(event.state, int) and bool(event.state & _LEFT_BUTTON)
        for step in range(1, steps + 1):
            cell = self._board.cell_at(x + across * step // steps, y + down * step // steps)
            before, self._cell = self._cell, cell
            if cell is not None and cell != before and (is_held or self._board.scene.hover):
                self._input.run("drag" if is_held else "hover", cell)

    def _on_leave(self, _: object) -> None:
        self._place = self._cell = None
