"""Names a button and its key when the pointer rests on it."""

import tkinter as tk
from tkinter import ttk

from fifteen_frontends.tk.controls import Push
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.theme import CAPTION

_DELAY_MS = 500


class Tooltip(ttk.Label):
    def __init__(self, root: tk.Tk) -> None:
        super().__init__(root, style="Tip.TLabel", font=CAPTION, padding=(px(8), px(4)))
        self._timer = ""
        root.bind("<Enter>", self._wait, add=True)
        for event in ("<Leave>", "<Button-1>", "<Key>"):
            root.bind(event, self._hide, add=True)

    def _wait(self, event: "tk.Event[tk.Misc]") -> None:
        if isinstance(event.widget, Push):
            self._hide(event)
            self._timer = self.after(_DELAY_MS, self._show, event.widget)

    def _hide(self, _: object) -> None:
        if self._timer:
            self.after_cancel(self._timer)
        self._timer = ""
        self.place_forget()

    def _show(self, button: Push) -> None:
        label, key = button.part.label, button.part.key
        if not button.winfo_viewable() or (button["text"] and not key):
            return
        self.configure(text=f"{label}  ({key})" if key else label)
        window, width, margin = self.winfo_toplevel(), self.winfo_reqwidth(), px(4)
        x = button.winfo_rootx() - window.winfo_rootx() + (button.winfo_width() - width) // 2
        y = button.winfo_rooty() - window.winfo_rooty()
        is_high = y < window.winfo_height() // 2
        y += button.winfo_height() + margin if is_high else -self.winfo_reqheight() - margin
        self.place(x=max(margin, min(x, window.winfo_width() - width - margin)), y=y)
        self.lift()
