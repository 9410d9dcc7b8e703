"""Draws the app's views in one window, and passes the window's input to the app."""

import tkinter as tk
import traceback
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tkinter import ttk
from typing import Literal

from PIL import Image

from fifteen_core import Board
from fifteen_frontends.app import App, Host, View
from fifteen_frontends.common.art.colours import LIGHT, PALETTES
from fifteen_frontends.common.art.gallery import GALLERY, gallery_file
from fifteen_frontends.common.art.tiles import TileArt
from fifteen_frontends.tk import confetti, images
from fifteen_frontends.tk.board import BoardView
from fifteen_frontends.tk.density import SMALLEST_WINDOW, px
from fifteen_frontends.tk.elements import Box, element
from fifteen_frontends.tk.file_dialog import ask_for_file, ask_for_picture
from fifteen_frontends.tk.given_images import from_clipboard, on_drop, pasted_image
from fifteen_frontends.tk.keys import belongs_to, key_name
from fifteen_frontends.tk.layout import FULL_WIDTH, lay_out
from fifteen_frontends.tk.painter import Painter
from fifteen_frontends.tk.photo import PhotoView
from fifteen_frontends.tk.picture import Picture
from fifteen_frontends.tk.pointer import Pointer
from fifteen_frontends.tk.scrolling import MARGIN
from fifteen_frontends.tk.theme import Theme, set_up_fonts
from fifteen_frontends.tk.tooltip import Tooltip
from fifteen_kit import (
    MAX_IMPORT_MEGABYTES,
    PICTURE_LIMITS,
    Session,
    describe_error,
    load_picture,
    write_whole,
)

_USUAL_WINDOW = 960, 740
_NOTICE_MS, _NOTICE_MS_A_LETTER = 3000, 70
_SHORTEST_TICK_MS, _CLOCK_MS = 15, 50


class Window:
    def __init__(self, root: tk.Tk, session: Session, picture: Image.Image | None) -> None:
        """The picture is the game's, if the caller has already read it."""
        self.root = root
        self.app = App(session, self._host())
        self.view = self.app.view()
        self._picture = Picture(self.app.state.picture if picture else None, picture)
        set_up_fonts(root)
        self._theme_of = cache(partial(Theme, root))
        self.theme = self._theme_of(PALETTES.get(self.view.theme, LIGHT))
        self._clock, self._content = tk.StringVar(root), Box(root)
        self._content.pack(fill="both", expand=True)
        self.board = self._content.child(Box, "body").child(BoardView)
        self._notice = ttk.Label(root, style="Notice.TLabel", padding=(px(MARGIN), px(8)))
        self._timers: dict[object, str] = {}
        self._pressed_at: tuple[int, int] | None = None
        self._takes_drops = self._interrupted = False
        self._drawn: object = None
        self._set_up_window()
        self._listen()

    def run_until_closed(self) -> None:
        try:
            self._tick()
            self._run_clock()
            self.root.deiconify()
            self.root.mainloop()
        finally:
            self._close()
        if self._interrupted:
            raise KeyboardInterrupt

    def _host(self) -> Host:
        own = {
            "zoom": lambda: self.board.toggle_zoom(),
            "paste": self._paste,
            "choose_picture": lambda: self.root.after_idle(self._choose_image),
            "choose_image": lambda: self.root.after_idle(self._choose_image),
            "choose_records": lambda: self.root.after_idle(self._choose_records),
            "quit": self._quit,
        }
        gallery = {name: partial(gallery_file, name) for name in GALLERY}
        return Host(own, self._copy, {"Q"}, gallery, PICTURE_LIMITS, save_file=self._save_file_soon)

    def _set_up_window(self) -> None:
        root, logo = self.root, Board([1, 2, 3, 0])
        self._icon = images.photo(root, TileArt(logo, 28).board(logo))
        root.iconphoto(True, self._icon)
        screen = root.winfo_screenwidth() - px(40), root.winfo_screenheight() - px(100)
        smallest, usual = [*map(px, SMALLEST_WINDOW)], map(px, _USUAL_WINDOW)
        root.minsize(*smallest)
        root.geometry("{}x{}".format(*map(max, smallest, map(min, usual, screen))))

    def _listen(self) -> None:
        root = self.root
        root.protocol("WM_DELETE_WINDOW", self._quit)
        root.report_callback_exception = self._on_error
        root.bind("<Key>", self._on_key)
        root.bind("<Button-1>", self._on_press)
        root.bind("<ButtonRelease-1>", self._on_release)
        self._notice.bind("<Button-1>", lambda _: self._notice.place_forget())
        self.board.bind("<Button-1>", self._on_press)
        Pointer(self.board, self)
        Tooltip(root)

    def _schedule(self, milliseconds: int | Literal["idle"], job: Callable[[], None]) -> None:
        """This replaces any earlier call for the same job."""
        if job in self._timers:
            self.root.after_cancel(self._timers[job])
        self._timers[job] = self.root.after(milliseconds, job)

    # Drawing

    def _tick(self) -> None:
        self._schedule("idle", self._redraw)
        self.app.tick()

    def _run_clock(self) -> None:
        """The clock needs drawing more often than anything else does."""
        self.root.after(_CLOCK_MS, self._run_clock)
        if (text := self.app.read_clock()) != self._clock.get():
            self._clock.set(text)

    def _redraw(self) -> None:
        """It runs when Tk is idle, so a burst of input is drawn once."""
        self._schedule(max(_SHORTEST_TICK_MS, round(1000 * self.app.poll_seconds)), self._tick)
        picture = self._picture.follow(self.app)
        before, view = self.view, self.app.view()
        self.view = view
        if (palette := PALETTES.get(view.theme, LIGHT)) is not self.theme.palette:
            self.theme = self._theme_of(palette)
            self.theme.use()
        if view.screen != before.screen:
            self.root.focus_set()
        zoom = view.zoom if view.scene and self.board.crowded else None
        picture = picture if view.scene and view.scene.picture else None
        subject = replace(view, clock="", zoom=zoom), picture, self.root.winfo_width()
        if subject != self._drawn:
            self._drawn = subject
            self._show(*subject)
        if notices := self.app.take_notices():
            self._show_notice("\n".join(dict.fromkeys(notices)))
        # The extension is machine code, so a game that wants no image does without it.
        if view.wants_image and not self._takes_drops:
            self._takes_drops = True
            on_drop(self.root, self._take_file)
        if view.celebrating and not before.celebrating:
            confetti.throw(self.board, palette)

    def _show(self, view: View, picture: Image.Image | None, width: int) -> None:
        stage, palette = element(Box, []), self.theme.palette
        if view.scene:
            stage = element(BoardView, view.scene, palette, picture)
        elif view.photo:
            stage = element(PhotoView, self, view.photo, palette)
        painter = Painter(self.theme, self, self._clock, view.scene, picture)
        self._content.show(lay_out(view, painter, stage, width))
        if view.title != self.root.title():
            self.root.title(view.title)

    def _show_notice(self, text: str) -> None:
        """It covers the status line for as long as it takes to read, or until it is clicked."""
        self._notice.configure(text=text, wraplength=px(FULL_WIDTH))
        self._notice.place(rely=1, relwidth=1, anchor="sw")
        self._schedule(_NOTICE_MS + _NOTICE_MS_A_LETTER * len(text), self._notice.place_forget)

    # Input

    def run(self, action: str, *values: object) -> None:
        self.app.run(action, *values)
        self._schedule("idle", self._redraw)

    def tap(self, action: str, *values: object) -> None:
        """A control may be worked by the mouse or by a key, and only the mouse has a place."""
        if self._pressed_at:
            x, y = (pixels * 100 / px(100) for pixels in self._pressed_at)
            self.app.tap(x, y, action, *values)
        else:
            self.app.run(action, *values)
        self._schedule("idle", self._redraw)

    def _on_key(self, event: "tk.Event[tk.Misc]") -> None:
        self._pressed_at, name, focus = None, key_name(event), event.widget
        if name == "Enter" and isinstance(focus, ttk.Button):
            focus.invoke()
        elif name and (self.view.awaits_key or not belongs_to(focus, name)):
            if isinstance(focus, ttk.Entry) and name != "Tab":
                self.root.focus_set()
            self.app.key(name)
            self._schedule("idle", self._redraw)

    def _on_press(self, event: "tk.Event[tk.Misc]") -> None:
        self._pressed_at = event.x_root, event.y_root

    def _on_release(self, event: "tk.Event[tk.Misc]") -> None:
        """After a click, keys go to the app again, unless it was on a field's text or a menu."""
        self._pressed_at, widget = None, event.widget
        is_text = isinstance(widget, ttk.Entry) and "arrow" not in widget.identify(event.x, event.y)
        if not (is_text or isinstance(widget, str) or self.root.tk.call("grab", "current")):
            self.root.focus_set()

    # What only a window can do

    def _copy(self, text: str) -> None:
        self.root.clipboard_clear()
        self.root.clipboard_append(text)

    def _paste(self) -> None:
        if image := pasted_image(self.root, before_text=self.view.wants_image):
            self.app.open_image(image)
        elif text := from_clipboard(self.root):
            self.app.run("open_text", text)
        else:
            self.app.notify("cannot paste a board: the clipboard holds no text or image")

    def _choose_image(self) -> None:
        if path := ask_for_picture(self.root, self.theme.palette):
            self._take_file(path)

    def _take_file(self, path: str) -> None:
        """Unless the screen has its own use for a file, it shows a puzzle to solve."""
        if self.view.screen == "picture":
            self._picture.choose(path, self.app.session)
        elif self.view.screen == "transfer":
            with self._telling_errors(), Path(path).open("rb") as file:
                content = file.read(MAX_IMPORT_MEGABYTES * 1_000_000 + 1)
                self.run("take_piece", b64encode(content).decode(), 0, len(content))
        else:
            self.app.open_image(partial(load_picture, path))

    def _choose_records(self) -> None:
        if path := ask_for_file(self.root, self.theme.palette, "Import records"):
            self._take_file(path)

    def _save_file_soon(self, name: str, content: bytes) -> None:
        self.root.after_idle(self._save_file, name, content)

    def _save_file(self, name: str, content: bytes) -> None:
        if path := ask_for_file(self.root, self.theme.palette, "Export a backup", save_as=name):
            with self._telling_errors():
                write_whole(Path(path), content)
                self.app.notify(f"saved as {path}")

    @contextmanager
    def _telling_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.app.notify(f"cannot use {describe_error(error)}")

    def _on_error(self, _: object, error: BaseException, __: object) -> None:
        if isinstance(error, KeyboardInterrupt):
            self._interrupted = True
            self._quit()
        else:
            traceback.print_exception(error)

    def _quit(self) -> None:
        # An open file dialog runs a loop of its own, which ends when the dialog does.
        for child in self.root.tk.splitlist(self.root.tk.call("winfo", "children", ".")):
            if self.root.tk.call("winfo", "toplevel", child) == child:
                self.root.tk.call("destroy", child)
        self.root.quit()

    def _close(self) -> None:
        with suppress(tk.TclError):
            self.root.withdraw()
            self.root.update_idletasks()
        self.app.close()
        self.app.session.set_preferences(welcomed=True)
        with suppress(tk.TclError):
            for timer in self.root.tk.splitlist(self.root.tk.call("after", "info")):
                self.root.tk.call("after", "cancel", timer)
            self.root.destroy()
