"""What every view has."""

from __future__ import annotations

from tkinter import ttk
from typing import TYPE_CHECKING, ClassVar

from fifteen_core import Board
from fifteen_frontends.tk.actions import Action
from fifteen_frontends.tk.board import SLIDE_SECONDS, Scene
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.widgets import GAP

if TYPE_CHECKING:
    from fifteen_frontends.tk.app import App


class View(ttk.Frame):
    """A side panel with a bar under the board, or else a page that fills the window."""

    title: ClassVar[str]
    tip: ClassVar[str] = ""
    is_page: ClassVar[bool] = False
    stops_clock: ClassVar[bool] = True

    def __init__(self, app: App) -> None:
        super().__init__(app.frame.page if self.is_page else app.frame.side)
        self.app, self.game, self.theme = app, app.game, app.theme
        self.bar = ttk.Frame(app.frame.bar)
        self.actions: list[Action] = []
        self.build()

    def build(self) -> None:
        """Make the widgets and the actions."""
        raise NotImplementedError

    def add_heading(self) -> None:
        """The view's title, with a button that leads back to the game."""
        row = ttk.Frame(self)
        row.pack(fill="x", pady=(0, px(GAP)))
        ttk.Label(row, text=self.title, style="Heading.TLabel").pack(side="left")
        self.app.back.button(row, self.theme, "Toolbutton").pack(side="right")

    def fill_bar(self, *actions: Action, accent: Action | None = None) -> list[ttk.Button]:
        row = ttk.Frame(self.bar)
        row.pack(expand=True)
        buttons = [
            action.button(row, self.theme, "Accent.TButton" if action is accent else "TButton")
            for action in actions
        ]
        for button in buttons:
            button.pack(side="left", padx=px(3))
        return buttons

    def scene(self) -> Scene:
        return Scene(self.game.puzzle.goal, self.game.board.tiles, whole=self.game.won)

    def board(self) -> Board | None:
        """The board in sight, if it is a whole one."""
        scene = self.scene()
        return None if scene.labels else Board(scene.tiles, scene.goal.width)

    def slide_seconds(self) -> float:
        return SLIDE_SECONDS

    def enter(self) -> None:
        """The view comes into sight."""

    def leave(self) -> None:
        """The view goes out of sight, or the window closes. Stop all work."""

    def refresh(self) -> None:
        """Bring the widgets up to date."""

    def tick(self) -> None:
        """Called many times a second, to look after the clock and work in the background."""

    def key(self, name: str) -> bool:
        """Take a key that is no action's. Says whether it was taken."""
        return False

    def press(self, cell: int) -> None:
        """The pointer's button goes down on this cell."""

    def drag(self, cell: int) -> None:
        """The pointer moves over this cell with its button down."""
