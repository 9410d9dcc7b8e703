"""Takes an image from the clipboard, or a file that is dropped on the window."""

import os
import shutil
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from urllib.parse import unquote, urlsplit

from PIL import Image, ImageGrab

from fifteen_core import UnsupportedError
from fifteen_frontends.app.photo import ImageSource
from fifteen_kit import load_picture

_CANNOT_PASTE = "cannot paste that picture: save it and choose its file"


def from_clipboard(root: tk.Tk, kind: str | None = None) -> str:
    """Its text, or what it holds of another kind. Empty if it has none."""
    with suppress(tk.TclError):
        return root.clipboard_get(type=kind) if kind else root.clipboard_get()
    return ""


def pasted_image(root: tk.Tk, *, before_text: bool) -> "ImageSource | None":
    """An image or a file that was copied. A spreadsheet copies both text and an image."""
    if root.tk.call("tk", "windowingsystem") != "x11":
        grabbed = _grab() if before_text or not from_clipboard(root) else None
        return partial(_load, grabbed) if grabbed else None
    kinds = from_clipboard(root, "TARGETS").split()
    if "UTF8_STRING" in kinds and not before_text:
        return None
    if "image/png" in kinds:
        return _x11_image(root)
    if "text/uri-list" in kinds and (words := from_clipboard(root, "text/uri-list")):
        address = urlsplit(_as_bytes(words).decode(errors="replace").partition("\r")[0].strip())
        return partial(load_picture, unquote(address.path)) if address.scheme == "file" else None
    return None


def _x11_image(root: tk.Tk) -> ImageSource:
    """Pillow reads the clipboard through another program. Tk needs none, but fails over 400 KB."""
    program = "wl-paste" if os.environ.get("WAYLAND_DISPLAY") else "xclip"
    if shutil.which(program):
        return lambda: _load(_grab())
    if words := from_clipboard(root, "image/png"):
        return lambda: load_picture(_as_bytes(words))
    raise UnsupportedError(f"{_CANNOT_PASTE}, or install {program}")


def _as_bytes(words: str) -> bytes:
    """Tk gives all but plain text as "0x89 0x50 ..."."""
    return bytes(int(word, 16) for word in words.split())


def _grab() -> Image.Image | list[str] | None:
    try:
        return ImageGrab.grabclipboard()
    except (OSError, Image.DecompressionBombError):
        raise UnsupportedError(_CANNOT_PASTE) from None


def _load(grabbed: Image.Image | list[str] | None) -> Image.Image:
    if isinstance(grabbed, Image.Image):
        grabbed.save(file := BytesIO(), "PNG", compress_level=1)
        return load_picture(file.getvalue())
    if not grabbed:
        raise UnsupportedError(_CANNOT_PASTE)
    return load_picture(grabbed[0])


def on_drop(root: tk.Tk, take: Callable[[str], None]) -> None:
    """Tk has no drag and drop of its own. Where its extension was not built, drops are ignored."""
    from tkinterdnd2 import DND_FILES, TkinterDnD

    def dropped(paths: str) -> str:
        for path in root.tk.splitlist(paths)[:1]:
            take(path)
        return "copy"

    with suppress(RuntimeError):
        TkinterDnD.require(root)
        root.tk.call("tkdnd::drop_target", "register", root, DND_FILES)
        root.tk.call("bind", root, "<<Drop>>", f"{root.register(dropped)} %D")
