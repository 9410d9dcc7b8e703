"""A burst of confetti over the board, for a win."""

import math
import time
import tkinter as tk
from random import uniform

from fifteen_frontends.common.art.colours import Palette
from fifteen_frontends.tk.density import px

_PIECES, _SECONDS, _FRAME = 70, 1.7, 20
_GRAVITY = 2.6
_TAG = "confetti"


def throw(canvas: tk.Canvas, palette: Palette) -> None:
    canvas.delete(_TAG)
    began = time.monotonic()
    flights = {
        canvas.create_line(0, 0, 0, 0, width=px(5), fill=palette.row(piece), tags=_TAG): (
            uniform(-0.55, 0.55),
            uniform(1.2, 2.2),
            uniform(-12, 12),
        )
        for piece in range(_PIECES)
    }

    def advance() -> None:
        age = time.monotonic() - began
        if age > _SECONDS:
            canvas.delete(*flights)
            return
        for item, (across, up, spin) in flights.items():
            x = canvas.winfo_width() * (0.5 + across * age)
            y = canvas.winfo_height() * (1.02 - up * age + _GRAVITY * age * age / 2)
            right, down = px(7) * math.cos(spin * age), px(7) * math.sin(spin * age)
            canvas.coords(item, x - right, y - down, x + right, y + down)
        canvas.after(_FRAME, advance)

    advance()
