"""The light and dark looks of the widgets: sv-ttk, with our palette, fonts and icons."""

import tkinter as tk
from functools import cache
from tkinter import font

import sv_ttk
from PIL import Image

from fifteen_frontends.common.art.colours import Palette
from fifteen_frontends.common.art.gallery import GALLERY
from fifteen_frontends.tk import density, images
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.icons import icon_mask
from fifteen_frontends.tk.styles import Styles

CAPTION, BODY, STRONG = "SunValleyCaptionFont", "SunValleyBodyFont", "SunValleyBodyStrongFont"
HEADING, FIGURE = "SunValleySubtitleFont", "SunValleyTitleFont"
CLOCK, INSTRUCTION = "SunValleyDisplayFont", "SunValleyTitleLargeFont"
_FONT_SIZES = {
    "normal": {CAPTION: 12, BODY: 13, "TkDefaultFont": 13, "TkTextFont": 13, "TkMenuFont": 13},
    "bold": {STRONG: 13, HEADING: 19, FIGURE: 21, INSTRUCTION: 32, CLOCK: 52},
}
_ICON_SIDE, _ICON_MARGIN, _PICTURE_SIDE = 16, 4, 74


def set_up_fonts(root: tk.Tk) -> None:
    """This comes before any theme or widget, as it also finds the screen's density."""
    # sv-ttk would have this pin its own colours on every widget.
    root.tk.eval("proc tk_setPalette args {}")
    root.update()
    family = font.nametofont("TkDefaultFont", root).actual("family")
    density.measure(root, family)
    sv_ttk.use_light_theme(root)
    for weight, sizes in _FONT_SIZES.items():
        for name, pixels in sizes.items():
            options = "-family", family, "-weight", weight, "-size", density.font_size(pixels)
            root.tk.call("font", "configure", name, *options)
    root.option_add("*TCombobox*Listbox.font", BODY)


class Theme:
    """There is one for each palette, which keeps the images that are drawn in its colours."""

    def __init__(self, root: tk.Tk, palette: Palette) -> None:
        self._root, self.palette, self._styles = root, palette, Styles(root)
        self.icon, self.picture = cache(self._draw_icon), cache(self._draw_picture)
        self.use()
        self._styles.define(palette)

    def use(self) -> None:
        sv_ttk.set_theme(self.palette.name, self._root)
        self._root.tk.call("configure_colors")
        self._root.configure(background=self.palette.window)

    def _draw_icon(self, name: str, role: str, has_margin: bool) -> tk.PhotoImage:
        side = px(_ICON_SIDE)
        mask = icon_mask(name, side).crop((0, 0, side + px(_ICON_MARGIN) * has_margin, side))
        return images.photo(self._root, images.tinted(mask, self.palette.colour(role)))

    def _draw_picture(self, name: str) -> tk.PhotoImage:
        size = px(_PICTURE_SIDE), px(_PICTURE_SIDE)
        picture = GALLERY[name]().resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
        return images.photo(self._root, picture)
