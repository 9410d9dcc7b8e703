"""Fits text and layout to the screen's density.

Lengths are written for 96 dots an inch. X11 states its density in two places, and Tk's fonts follow
one that Tk does not report. So the scale comes from how large text really turns out.
"""

import tkinter as tk
from tkinter import font

SMALLEST_WINDOW = 850, 600
_DECORATIONS = 1.08
"""Room for a title bar and a panel."""
_PROBE_PIXELS = 100
_USUAL_DIGIT = 0.59
"""The width of a digit as a share of the font's size. Common fonts lie within a tenth of this."""
_STEP = 0.25

_scale = _font_scale = 1.0


def measure(root: tk.Tk, family: str) -> None:
    """Find the scale: the screen's own, or the largest at which the window fits on it."""
    global _scale, _font_scale
    digit = font.Font(root, family=family, size=-_PROBE_PIXELS).measure("0")
    enlarged = _stepped(digit / (_PROBE_PIXELS * _USUAL_DIGIT))
    wanted = max(1, _stepped(enlarged * root.winfo_fpixels("1i") / 96))
    screen = root.winfo_screenwidth(), root.winfo_screenheight() / _DECORATIONS
    room = min(have / need for have, need in zip(screen, SMALLEST_WINDOW, strict=True))
    _scale = max(1, min(wanted, room // _STEP * _STEP))
    _font_scale = _scale / enlarged


def px(length: float) -> int:
    """A length in the screen's pixels."""
    return round(length * _scale)


def font_size(pixels: int) -> int:
    """What to tell Tk, to get text that is `px(pixels)` high."""
    return -round(pixels * _font_scale)


def _stepped(ratio: float) -> float:
    return max(_STEP, round(ratio / _STEP) * _STEP)
