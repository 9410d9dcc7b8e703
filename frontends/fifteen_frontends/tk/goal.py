"""The goal in small, or the ghost."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from PIL import Image

from fifteen_core import Board
from fifteen_frontends.app import Scene
from fifteen_frontends.common.art.colours import Palette
from fifteen_frontends.common.art.tiles import TileArt, cell_for
from fifteen_frontends.tk import images
from fifteen_frontends.tk.density import px

_SIDE = 134


class GoalView(ttk.Label):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, cursor="hand2", padding=0)
        self._look: object = None
        self._ghost: object = None
        self.bind("<ButtonRelease-1>", lambda _: self._press())

    def show(
        self, press: Callable[[], None], scene: Scene, palette: Palette, picture: Image.Image | None
    ) -> None:
        self._press, goal = press, scene.goal
        if (look := (scene.tile_set, scene.scheme, palette, picture)) != self._look:
            self._look, self._ghost = look, None
            cell = cell_for(px(_SIDE), px(_SIDE), *goal.size)
            self._art = TileArt(scene.puzzle, cell, palette, picture, scheme=scene.scheme)
        if scene.ghost != self._ghost:
            self._ghost, art = scene.ghost, self._art
            image = art.board(Board(scene.ghost, goal.width)) if scene.ghost else art.finished()
            self._photo = images.photo(self, image)
            self.configure(image=self._photo)
