"""Asks for a file. On X11 the dialog is Tk's own, whose list of files follows no theme."""

import tkinter as tk
from contextlib import suppress
from tkinter import filedialog

from PIL import Image

from fifteen_frontends.common.art.colours import Palette
from fifteen_frontends.tk.density import px
from fifteen_kit import PICTURE_FORMATS

_DIALOG = ".__tk_filedialog"
_LIST = f"{_DIALOG}.contents.icons.cHull.canvas"


def ask_for_picture(root: tk.Tk, palette: Palette) -> str:
    endings = [
        end for end, kind in Image.registered_extensions().items() if kind in PICTURE_FORMATS
    ]
    pictures = "Pictures", [*endings, *map(str.upper, endings)]
    return ask_for_file(root, palette, "Choose a picture", pictures)


def ask_for_file(
    root: tk.Tk, palette: Palette, title: str, *kinds: tuple[str, list[str]], save_as: str = ""
) -> str:
    """The chosen path, or an empty one. save_as: the name to offer for a file to be written."""
    ask = filedialog.asksaveasfilename if save_as else filedialog.askopenfilename
    types, title = [*kinds, ("All files", ["*"])], f"Fifteen - {title}"
    # The dialog fails if the window is closed under it.
    with suppress(tk.TclError):
        if root.tk.call("tk", "windowingsystem") == "x11":
            _dress(root, palette)
        return ask(parent=root, filetypes=types, title=title, initialfile=save_as) or ""
    return ""


def _dress(root: tk.Tk, palette: Palette) -> None:
    call, ink = root.tk.call, palette.text

    def once_built() -> None:
        with suppress(tk.TclError):
            size = "-width", px(560), "-height", px(260)
            call(_LIST, "configure", "-background", palette.surface, *size)
            repaint = root.register(repaint_names)
            for event in ("<Button>", "<Key>", "<B1-Motion>"):
                call("bind", _DIALOG, event, repaint)

    def repaint_names() -> None:
        """The list paints a name black, and strips its tags, once it is no longer selected."""
        with suppress(tk.TclError):
            call(_LIST, "itemconfigure", "!(icon||rect||selection||selectionText)", "-fill", ink)

    # A dialog that is kept from last time would keep that theme's colours.
    call("destroy", _DIALOG)
    root.option_add("*TkFDialog*Canvas.foreground", ink)
    call("auto_load", "::tk::dialog::file::")
    call("set", "::tk::dialog::file::showHiddenBtn", 1)
    call("set", "::tk::dialog::file::showHiddenVar", 0)
    root.after_idle(once_built)
