"""Lays the app's view out on the screen, and passes keys and clicks to the app."""

import os

from textual import events
from textual.app import App as TextualApp
from textual.app import ComposeResult
from textual.containers import Container

from fifteen_core import Board
from fifteen_frontends.app import App, Host, View
from fifteen_frontends.app.parts import Button, Group, Text
from fifteen_frontends.terminal import look
from fifteen_frontends.terminal.board import BoardView, columns_needed
from fifteen_frontends.terminal.keyboard import Focus, name_key
from fifteen_frontends.terminal.painter import Painter
from fifteen_frontends.terminal.pane import Pane
from fifteen_kit import Session, plain

_USUAL_THEME = "dark"
_FAMILIAR_KEYS = {"next_game": "N", "restart": "X", "redo": "R", "open_menu": "M"}
_PIXELS_IN_COLUMN, _PIXELS_IN_LINE = 8, 16
_SHORTEST_TICK, _LONGEST_TICK = 1 / 30, 1 / 10
_COLUMNS_FOR_TWO = 54
"""With fewer columns, the panel stands under the board."""
_BOARD_SHARE, _NARROWEST_PANEL, _WIDEST_PANEL = 0.53, 30, 48
_LINES_FOR_LARGE_CLOCK = 22
_LARGEST_GHOST = 5


class Terminal(TextualApp[None], inherit_bindings=False):
    CSS = look.CSS
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.was_interrupted = False
        self._focus = Focus()
        self._pointed_at: int | None = None
        host = Host(
            own={"quit": self.exit, "next_control": self._focus.step},
            copy=self.copy_to_clipboard,
            # A terminal cannot tell Ctrl+Shift+Z from Ctrl+Z, and keeps F11 for itself.
            reserved_keys=("Ctrl+C", "Ctrl+Shift+Z", "F11"),
            first_keys=_FAMILIAR_KEYS,
            extra_screens=("menu", "watch"),
            usual_theme=_USUAL_THEME,
        )
        self.screens = App(session, host)
        self._palettes = look.palettes_for(self.console.color_system)
        for palette in self._palettes.values():
            self.register_theme(look.theme_of(palette))
        self._board = BoardView()
        self._panes = {name: Pane(id=name) for name in ("header", "top", "panel", "bar")}
        self._body = Container(self._panes["top"], self._board, self._panes["panel"], id="body")

    def compose(self) -> ComposeResult:
        yield from (self._panes["header"], self._body, self._panes["bar"])

    def on_mount(self) -> None:
        self._tick()

    def on_key(self, event: events.Key) -> None:
        key = name_key(event)
        if key == "Ctrl+C":
            self.was_interrupted = True
            self.exit()
        elif not (self._focus.take(key, self.screens) or self._scroll(key)):
            self.screens.key(key)
        self._draw()

    def on_paste(self, event: events.Paste) -> None:
        self.screens.run("open_text", event.text)
        self._draw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        cell = self._pointed_at = self._cell_under(event)
        command = event.style.meta.get("command") if cell is None else ("press", cell)
        if command and event.button == 1:
            x, y = event.screen_offset
            self.screens.tap(x * _PIXELS_IN_COLUMN, y * _PIXELS_IN_LINE, *command)
            self._draw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        before, self._pointed_at = self._pointed_at, self._cell_under(event)
        if self._pointed_at not in (None, before):
            self.screens.run("drag" if event.button == 1 else "hover", self._pointed_at)
            self._draw()

    def _cell_under(self, event: events.MouseEvent) -> int | None:
        """A notice may lie over the board."""
        for widget, region in self.screen.get_widgets_at(*event.screen_offset):
            place = event.screen_offset - region.offset
            return self._board.cell_at(*place) if widget is self._board else None
        return None

    def _scroll(self, key: str) -> bool:
        """Keys for which the screen has no use scroll its panel."""
        panel, view = self._panes["panel"], self.screens.view()
        page = max(1, panel.size.height // 2)
        lines = {"Up": -1, "Down": 1, "PageUp": -page, "PageDown": page}.get(key)
        if not lines or key in view.keys or view.awaits_key:
            return False
        panel.scroll_by(lines)
        return True

    def _tick(self) -> None:
        # A closed terminal sends no signal under nohup, and Textual would read from it for ever.
        if not (self.is_headless or os.isatty(0)):
            self.exit()
        self.screens.tick()
        self._draw()
        wait = min(max(self.screens.poll_seconds, _SHORTEST_TICK), _LONGEST_TICK)
        self.set_timer(wait, self._tick)

    def _draw(self) -> None:
        view = self.screens.view()
        self.theme = view.theme or _USUAL_THEME
        palette = self._palettes[self.theme]
        self._focus.follow(view)
        self._arrange(view)
        self._board.show(view.scene, palette)
        is_tall = self.size.height >= _LINES_FOR_LARGE_CLOCK
        painter = Painter(palette, self._focus.control, self._focus.typed, is_tall)
        title = Text(view.title if self.size.width >= _COLUMNS_FOR_TWO else "", "lead", "accent")
        header = Group([title, Group(view.tools)], "heading")
        top = Group([*view.top, view.question] if view.question else view.top, "list")
        is_row = all(isinstance(part, Button) for part in view.bar)
        self._panes["header"].show([header], painter)
        self._panes["top"].show([top], painter._replace(clock=view.clock, ghost=_ghost(view)))
        self._panes["panel"].show(view.panel, painter, view.screen)
        self._panes["bar"].show([Group(view.bar, "row" if is_row else "list")], painter)
        for notice in self.screens.take_notices():
            self.notify(plain(notice), timeout=2 + len(notice) / 10, markup=False)

    def _arrange(self, view: View) -> None:
        """The classes are those of `look.CSS`."""
        layout: str = view.layout
        if view.scene and layout == "side" and self.size.width < _COLUMNS_FOR_TWO:
            # There is no room for a board that is only there to be looked at.
            is_needed = view.scene.input or view.scene.marks or not view.scene.is_goal
            layout = "stacked" if is_needed else "page"
        self._board.styles.width = self._board_columns(view) if layout == "side" else "100%"
        if not self._body.has_class(layout):
            self._body.set_classes(layout)

    def _board_columns(self, view: View) -> int:
        """The panel gives way to a board that needs more than its share."""
        width = self.size.width
        usual = max(round(width * _BOARD_SHARE), width - _WIDEST_PANEL)
        needed = columns_needed(view.scene.puzzle) if view.scene else 0
        return max(usual, min(needed, width - _NARROWEST_PANEL))


def _ghost(view: View) -> str:
    """A larger one would crowd out the panel, whose bar shows its progress."""
    scene = view.scene
    is_small = scene and scene.ghost and max(scene.goal.size) <= _LARGEST_GHOST
    return scene.puzzle.grid(Board(scene.ghost, scene.goal.width)) if scene and is_small else ""
