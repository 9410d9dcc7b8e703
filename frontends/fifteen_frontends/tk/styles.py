"""Our changes to the styles of sv-ttk. Its marks are bitmaps of one size, so ours are drawn."""

from tkinter import ttk
from typing import Any

from PIL import Image

from fifteen_frontends.common.art.colours import Palette, blend
from fifteen_frontends.common.art.shapes import rounded, stamp
from fifteen_frontends.tk import images
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.icons import icon_mask

_HEIGHT, _SWITCH_WIDTH, _MARGIN, _CARD_RADIUS = 20, 40, 6, 10


class Styles(ttk.Style):
    """Those of the theme in use. Its images last for as long as this object does."""

    def define(self, palette: Palette) -> None:
        self._photos: list[object] = []
        for ground in ("window", "surface", "notice", "faint", "tray"):
            for style in ("TFrame", "TButton", "Accent.TButton"):
                self.configure(f"{ground}.{style}", background=palette.colour(ground))
        self.configure("Tip.TLabel", background=palette.text, foreground=palette.window)
        self.configure("Notice.TLabel", background=palette.notice, foreground=palette.text)
        for button in ("TButton", "Accent.TButton"):
            self.configure(button, padding=(px(9), px(4)), width=0)
        for field in ("TCombobox", "TSpinbox", "TEntry"):
            self.configure(field, padding=(px(6), px(6) - 5, 0, px(7) - 5))
        self.configure("TRadiobutton", padding=px(4))
        self.configure("Toolbutton", padding=(px(10), px(7)), width=0)
        self.configure("Tab.Toolbutton", padding=(px(9), px(7)))
        self.configure("surface.TButton", padding=(px(11), px(7)))
        self.map("Toolbutton", foreground=[("disabled", palette.faint)])
        self._define_cards(palette)
        self._define_marks(palette)

    def _define_cards(self, palette: Palette) -> None:
        window, surface, notice = palette.window, palette.surface, palette.notice
        for name, colour in (("surface", surface), ("notice", notice)):
            self._draw_cards(f"{name}Card.TFrame", "TFrame", "Frame.border", window, {"": colour})
        # sv-ttk draws a box round a disabled tool, which makes it stand out among the rest.
        chosen = dict.fromkeys(("pressed", "focus", "selected"), notice)
        tool = {"": window, "disabled": window, **chosen, "active": surface}
        self._draw_cards("Toolbutton", "Toolbutton", "Toolbutton.button", window, tool)
        # In the dark theme, the buttons of sv-ttk have the very colour of a card.
        rest, hover = (blend(surface, palette.muted, share) for share in (0.2, 0.32))
        on_card = {"": rest, "focus": hover, "active": hover}
        self._draw_cards("surface.TButton", "TButton", "Button.button", surface, on_card)

    def _define_marks(self, palette: Palette) -> None:
        states = "", "disabled selected", "disabled", "selected"
        for style, mark, width in (
            ("Switch.TCheckbutton", "Switch.indicator", _SWITCH_WIDTH),
            ("TRadiobutton", "Radiobutton.indicator", _HEIGHT),
        ):
            looks = {state: _capsule(width, palette, state) for state in states}
            self._replace(style, style, mark, looks, sticky="")
        disc, scale = rounded((px(16), px(16)), px(16)), "Horizontal.TScale"
        looks = {"": images.tinted(disc, palette.accent)}
        looks["disabled"] = images.tinted(disc, palette.muted)
        self._replace(scale, scale, "Horizontal.Scale.slider", looks, sticky="")
        for style, mark, icon, width in (
            ("TCombobox", "Combobox.arrow", "down", 30),
            ("TSpinbox", "Spinbox.downarrow", "down", 24),
            ("TSpinbox", "Spinbox.uparrow", "up", 24),
        ):
            arrow = {"": images.tinted(icon_mask(icon, px(13)), palette.text)}
            self._replace(style, style, mark, arrow, sticky="", width=px(width), height=px(16))

    def _draw_cards(
        self, style: str, model: str, element: str, ground: str, colours: dict[str, str]
    ) -> None:
        # Tk tiles the middle of a stretched image, and a large opaque one takes it the least time.
        looks = {state: Image.new("RGB", (160, 160), ground) for state in colours}
        for state, card in looks.items():
            card.paste(colours[state], mask=rounded(card.size, px(_CARD_RADIUS)))
        edges = {"border": px(_CARD_RADIUS), "padding": 0, "width": 0, "height": 0}
        self._replace(style, model, element, looks, **edges)

    def _replace(
        self, style: str, model: str, element: str, looks: dict[str, Image.Image], **options: Any
    ) -> None:
        """Lay the style out like the model, but draw that element with an image for each state."""
        photos = {state: images.photo(self.master, look) for state, look in looks.items()}
        self._photos += photos.values()
        usual, ours = photos.pop(""), f"{style}.{element}"
        others: Any = [(*state.split(), photo) for state, photo in photos.items()]
        self.element_create(ours, "image", usual, *others, **options)
        layout = f"string map {{{element} {ours}}} [ttk::style layout {model}]"
        self.tk.eval(f"ttk::style layout {style} [{layout}]")


def _capsule(width: int, palette: Palette, state: str) -> Image.Image:
    """A switch, or a radio button if it is as wide as it is high."""
    chosen, radio = "selected" in state, width == _HEIGHT
    colour = palette.accent if chosen else palette.muted
    if "disabled" in state:
        colour = blend(palette.muted, palette.window, 0.6)
    across, down, rim = px(width), px(_HEIGHT), 2 * px(1)
    image = Image.new("RGB", (across + px(_MARGIN), down), palette.window)
    image.paste(colour, (0, 0), rounded((across, down), down))
    if not chosen:
        hollow = rounded((across - rim, down - rim), down)
        stamp(image, hollow, palette.window, across / 2, down / 2)
    if chosen or not radio:
        side = down - 2 * px(5 if radio else 4)
        x = across - down / 2 if chosen else down / 2
        stamp(image, rounded((side, side), side), palette.window if chosen else colour, x, down / 2)
    return image
