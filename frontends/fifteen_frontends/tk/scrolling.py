"""What scrolls if the window is too low for it."""

import tkinter as tk
from collections.abc import Sequence
from tkinter import ttk

from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.elements import Box, Element

MARGIN = 18


def add_scrollbar(widget: tk.Canvas | tk.Text) -> None:
    """It lies over the widget's right margin, and only while there is more to see."""
    bar = ttk.Scrollbar(widget.master, command=widget.yview)

    def follow(first: float, last: float) -> None:
        bar.set(first, last)
        if float(last) - float(first) < 1:
            bar.place(in_=widget, relx=1, relheight=1, anchor="ne")
            bar.lift()
        else:
            bar.place_forget()

    widget.configure(yscrollcommand=follow)


class Scrolled(tk.Canvas):
    """Elements that fill its height. The wheel scrolls them wherever the pointer is."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, height=1, highlightthickness=0, yscrollincrement=1)
        self._frame = ttk.Frame(self)
        self._content = Box(self._frame)
        self._content.grid(sticky="nsew", padx=(0, px(MARGIN)))
        self._frame.columnconfigure(0, weight=1)
        self._item = self.create_window(0, 0, window=self._frame, anchor="nw")
        add_scrollbar(self)
        for widget in (self, self._frame):
            widget.bind("<Configure>", self._fit)
        # Tk 8 on X11 reports the mouse's wheel as buttons 4 and 5.
        for event in ("<Button-4>", "<Button-5>", "<MouseWheel>"):
            self.winfo_toplevel().bind(event, self._on_wheel, add=True)

    def show(self, elements: Sequence[Element], width: int) -> None:
        if self.winfo_reqwidth() != px(width + MARGIN):
            self.configure(width=px(width + MARGIN))
        self._content.show(elements)

    def _fit(self, _: object) -> None:
        self._frame.rowconfigure(0, minsize=self.winfo_height())
        self.itemconfigure(self._item, width=self.winfo_width())
        self.configure(scrollregion=self.bbox(self._item))

    def _on_wheel(self, event: "tk.Event[tk.Misc]") -> None:
        if self.winfo_viewable():
            self.yview_scroll(px(-40 if event.num == 4 or event.delta > 0 else 40), "units")
