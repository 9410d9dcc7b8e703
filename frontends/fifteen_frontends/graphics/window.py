"""The 15 puzzle in a graphics.py window. Click a tile beside the gap to slide it.

This file needs nothing but graphics.py, and runs by itself as Fifteen.py. It draws the pictures in
the folder gifs beside it, which you can replace: 1.gif to 15.gif and blank.gif of 210x210 pixels,
and win.gif of 840x840.
"""

from __future__ import annotations

import random
import sys
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

try:
    import graphics
except ImportError as error:
    sys.exit(f"Fifteen needs tkinter and graphics.py (pip install graphics.py): {error}")
except Exception as error:
    sys.exit(f"Fifteen cannot open a window: {error}")

SIDE = 4
WINDOW = 840
CELL = WINDOW // SIDE
FRAMES_PER_SECOND = 60
GOAL = [*range(1, SIDE * SIDE), 0]


class ShuffledGame:
    """The game that this file plays by itself."""

    def __init__(self) -> None:
        self.tiles = list(GOAL)
        while self.tiles == GOAL or not self._solvable():
            random.shuffle(self.tiles)

    def tiles_in_play(self) -> Sequence[int]:
        return () if self.tiles == GOAL else self.tiles

    def move(self, row: int, column: int) -> None:
        blank, cell = self.tiles.index(0), row * SIDE + column
        self.tiles[blank], self.tiles[cell] = self.tiles[cell], 0

    def _solvable(self) -> bool:
        """No move changes whether this sum is odd, and at the goal it is."""
        numbers = [tile for tile in self.tiles if tile]
        out_of_order = sum(
            tile > later for at, tile in enumerate(numbers) for later in numbers[at:]
        )
        return (out_of_order + self.tiles.index(0) // SIDE) % 2 == 1


def load_images(folder: Path) -> dict[int | str, Any]:
    """The picture of each tile, of the blank under 0, and of the win under "win"."""
    images: dict[int | str, Any] = {}
    for key in (*GOAL, "win"):
        path = folder / f"{key or 'blank'}.gif"
        try:
            images[key] = graphics.Image(graphics.Point(WINDOW / 2, WINDOW / 2), str(path))
        except graphics.tk.TclError as error:
            raise OSError(f"cannot use {path}: {error}") from None
    return images


def play(
    tiles: Callable[[], Sequence[int]],
    move: Callable[[int, int], object],
    images: dict[int | str, Any],
) -> None:
    """Show the game until its window is closed, or the win is clicked.

    `tiles` gives them row by row with 0 for the blank, and none once the game is won.
    """
    window = graphics.GraphWin("Fifteen", WINDOW, WINDOW, autoflush=False)
    # getMouse() would lose fast clicks.
    clicks: deque[Any] = deque()
    window.setMouseHandler(clicks.append)
    try:
        for tile in GOAL:
            images[tile].draw(window)
        show(tiles(), images, window)
        while window.isOpen():
            if not clicks:
                graphics.update(FRAMES_PER_SECOND)
                continue
            if not tiles():
                break
            click = clicks.popleft()
            row, column = int(click.getY() // CELL), int(click.getX() // CELL)
            if is_beside_blank(tiles(), row, column):
                move(row, column)
                show(tiles(), images, window)
    finally:
        for image in images.values():
            image.undraw()
        window.close()
        graphics.update()


def is_beside_blank(tiles: Sequence[int], row: int, column: int) -> bool:
    blank_row, blank_column = divmod(tiles.index(0), SIDE)
    on_board = 0 <= row < SIDE and 0 <= column < SIDE
    return on_board and abs(row - blank_row) + abs(column - blank_column) == 1


def show(tiles: Sequence[int], images: dict[int | str, Any], window: Any) -> None:
    if not tiles:
        for tile in GOAL:
            images[tile].undraw()
        images["win"].draw(window)
    for cell, tile in enumerate(tiles):
        row, column = divmod(cell, SIDE)
        centre = images[tile].getAnchor()
        images[tile].move((column + 0.5) * CELL - centre.getX(), (row + 0.5) * CELL - centre.getY())


if __name__ == "__main__":
    try:
        game = ShuffledGame()
        play(game.tiles_in_play, game.move, load_images(Path(__file__).resolve().parent / "gifs"))
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
