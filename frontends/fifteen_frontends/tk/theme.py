"""The light and dark looks of the widgets: sv-ttk, with our palette, fonts and icons."""

import tkinter as tk
from collections.abc import Callable
from tkinter import font, ttk
from typing import Any

import sv_ttk
from PIL import Image

from fifteen_frontends.art import Palette, blend
from fifteen_frontends.art.shapes import rounded
from fifteen_frontends.tk import images
from fifteen_frontends.tk.icons import icon_mask

CAPTION, BODY, STRONG = "SunValleyCaptionFont", "SunValleyBodyFont", "SunValleyBodyStrongFont"
HEADING, FIGURE = "SunValleySubtitleFont", "SunValleyTitleFont"
_FONTS = {
    CAPTION: (12, "normal"),
    BODY: (13, "normal"),
    STRONG: (13, "bold"),
    HEADING: (19, "bold"),
    FIGURE: (21, "bold"),
}
_ICON_SIZE = 16
_CARD_EDGES: dict[str, Any] = {"border": 10, "padding": 0, "width": 0, "height": 0}


class Theme:
    """The palette in use. What is drawn by hand asks to be told when it changes."""

    def __init__(self, root: tk.Tk, palette: Palette) -> None:
        self._root, self.palette = root, palette
        self._icons: dict[tuple[str, str, int], tk.PhotoImage] = {}
        self._listeners: list[Callable[[], None]] = []
        self._cards = {name: tk.PhotoImage(master=root) for name in ("Bare", "Surface", "Notice")}
        # sv-ttk would have this pin colours on every label, where they override our styles.
        root.tk.eval("proc tk_setPalette args {}")
        root.update()
        self.use(palette)
        family = font.nametofont("TkDefaultFont", root).actual("family")
        for name, (pixels, weight) in _FONTS.items():
            root.tk.call("font", "configure", name, "-family", family, "-size", -pixels)
            root.tk.call("font", "configure", name, "-weight", weight)
        root.option_add("*TCombobox*Listbox.font", BODY)

    @property
    def surface(self) -> str:
        """The colour of cards."""
        return blend(self.palette.window, self.palette.tray, 0.7)

    def on_change(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def use(self, palette: Palette) -> None:
        self.palette = palette
        sv_ttk.set_theme(palette.name, self._root)
        self._root.tk.call("configure_colors")
        self._root.configure(background=palette.window)
        self._define_styles()
        for key in self._icons:
            self._draw_icon(*key)
        for listener in self._listeners:
            listener()

    def icon(self, name: str, role: str = "text", margin: int = 0) -> tk.PhotoImage:
        """An icon in one of the palette's colours, with room on its right. It follows the theme."""
        if (name, role, margin) not in self._icons:
            self._icons[name, role, margin] = tk.PhotoImage(master=self._root)
            self._draw_icon(name, role, margin)
        return self._icons[name, role, margin]

    def colour(self, role: str) -> str:
        if role == "faint":
            return blend(self.palette.muted, self.palette.window, 0.5)
        return str(getattr(self.palette, role))

    def _draw_icon(self, name: str, role: str, margin: int) -> None:
        mask = icon_mask(name, _ICON_SIZE).crop((0, 0, _ICON_SIZE + margin, _ICON_SIZE))
        images.replace(self._icons[name, role, margin], images.tinted(mask, self.colour(role)))

    def _define_styles(self) -> None:
        style, palette = ttk.Style(self._root), self.palette
        notice = blend(palette.window, palette.accent, 0.16)
        self._define_card(style, "Bare", palette.window)
        self._define_card(style, "Surface", self.surface)
        self._define_card(style, "Notice", notice)
        style.configure("Notice.TLabel", background=notice)
        for button in ("Notice.TButton", "Notice.Accent.TButton"):
            style.configure(button, background=notice)
        for name, face, colour in (
            ("Heading", HEADING, palette.text),
            ("Figure", FIGURE, palette.text),
            ("Strong", STRONG, palette.text),
            ("Body", BODY, palette.text),
            ("Muted", CAPTION, palette.muted),
            ("Flash", CAPTION, palette.accent),
            ("Good", STRONG, palette.good),
            ("Bad", STRONG, palette.bad),
        ):
            for prefix, background in (("", palette.window), ("Surface", self.surface)):
                label = f"{prefix}{name}.TLabel"
                style.configure(label, font=face, foreground=colour, background=background)
        style.configure("Tip.TLabel", background=palette.text, foreground=palette.window)
        for button in ("TButton", "Accent.TButton", "Toggle.TButton"):
            style.configure(button, padding=(9, 4, 9, 4), width=0)
        self._define_tool_button(style)

    def _define_tool_button(self, style: ttk.Style) -> None:
        """sv-ttk draws a box round a disabled one, which makes it stand out among the rest."""
        if "Tool.field" not in style.element_names():
            rest, hover, chosen = (self._cards[name] for name in ("Bare", "Surface", "Notice"))
            looks = ("disabled", rest), ("pressed", chosen), ("focus", chosen), ("active", hover)
            style.element_create("Tool.field", "image", rest, *looks, **_CARD_EDGES)
        content: Any = [("Toolbutton.padding", {"children": [("Toolbutton.label", {})]})]
        style.layout("Toolbutton", [("Tool.field", {"children": content})])
        style.configure("Toolbutton", padding=(11, 7), width=0)
        style.map("Toolbutton", foreground=[("disabled", self.colour("faint"))])

    def _define_card(self, style: ttk.Style, name: str, colour: str) -> None:
        # Tk tiles the middle of a stretched image, and a large opaque one takes it the least time.
        card = Image.new("RGB", (160, 160), self.palette.window)
        card.paste(colour, mask=rounded(card.size, 10))
        photo, element = self._cards[name], f"{name}.field"
        images.replace(photo, card)
        if element not in style.element_names():
            style.element_create(element, "image", photo, **_CARD_EDGES)
        style.layout(f"{name}.TFrame", [(element, {"sticky": "nsew"})])
