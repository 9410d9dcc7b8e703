"""The widgets that take input. What each shows comes from the next view, and never from Tk."""

import tkinter as tk
from tkinter import ttk
from typing import Any, Protocol

from fifteen_frontends.app.parts import Button, Choice, Number, TextBox
from fifteen_frontends.common.art.colours import Palette
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.theme import CAPTION

_LONGEST_SHOWN = 200
"""An entry lays out all of its text, which is slow for a long solution. Copy takes it whole."""


class Input(Protocol):
    def run(self, action: str, *values: object) -> None: ...

    def tap(self, action: str, *values: object) -> None:
        """As `run`, but it may be dropped, as the second half of a double click."""


class Label(ttk.Label):
    def show(self, **options: Any) -> None:
        self.configure(**options)


class Push(ttk.Button):
    """A button, or a switch if it has that style."""

    def show(self, input: Input, part: Button, **options: Any) -> None:
        self._input, self.part = input, part
        flags = {"disabled": not part.enabled, "selected": part.pressed}
        self.state([name if is_on else f"!{name}" for name, is_on in flags.items()])
        self.configure(command=self["command"] or self._press, **options)

    def _press(self) -> None:
        self._input.tap(self.part.action, *self.part.values)


class Radio(Push):
    """One option of a choice. Up and Down lead to the others."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, class_="TRadiobutton")


class Menu(ttk.Combobox):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, state="readonly", exportselection=False, height=12, width=9)
        self.configure(postcommand=self._colour_list)
        self.bind("<<ComboboxSelected>>", self._choose)

    def show(self, input: Input, part: Choice, palette: Palette) -> None:
        self._input, self.part, self._palette = input, part, palette
        labels = {option.value: option.label for option in part.options}
        self.configure(values=list(labels.values()))
        self.set(labels.get(part.value, ""))

    def _choose(self, _: object) -> None:
        chosen = self.part.options[self.current()]
        self.show(self._input, self.part, self._palette)
        self.selection_clear()
        self.winfo_toplevel().focus_set()
        self._input.run(self.part.action, chosen.value)

    def _colour_list(self) -> None:
        """The list that drops down is a classic widget, which no style reaches."""
        palette = self._palette
        self.tk.call(
            f"{self.tk.call('ttk::combobox::PopdownWindow', self)}.f.l",
            "configure",
            *("-background", palette.surface, "-foreground", palette.text),
            *("-selectbackground", palette.accent, "-selectforeground", palette.window),
            *("-selectborderwidth", 0, "-borderwidth", px(6), "-relief", "flat"),
        )


class NumberField(ttk.Frame):
    """It passes on each number that is in range, and otherwise shows the range as its caption."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self._number: int | None = None
        self._caption, self._text = ttk.Label(self, font=CAPTION), tk.StringVar(self)
        self._caption.pack(anchor="w", pady=(0, px(3)))
        self.box = ttk.Spinbox(self, textvariable=self._text, width=3, validate="key")
        self.box.configure(validatecommand=(self.register(self._is_typable), "%P"))
        self.box.bind("<FocusOut>", lambda _: self._text.set(str(self._number)))
        self.box.bind("<Return>", lambda _: "break" if self._typed() is None else None)
        self.box.pack(fill="x")
        self._text.trace_add("write", lambda *_: self._on_edit())

    def show(self, input: Input, part: Number, palette: Palette) -> None:
        self._input, self.part, self._palette = input, part, palette
        self.box.configure(from_=part.lowest, to=part.highest)
        # The echo of a typed number must not undo what has been typed since.
        text = self._text.get() if part.value == self._number else str(part.value)
        self._number = part.value
        self._text.set(text)

    def _is_typable(self, text: str) -> bool:
        return set(text) <= set("0123456789") and len(text) <= len(str(self.part.highest))

    def _typed(self) -> int | None:
        text, part = self._text.get(), self.part
        return int(text) if text and part.lowest <= int(text) <= part.highest else None

    def _on_edit(self) -> None:
        number, part, palette = self._typed(), self.part, self._palette
        if number is None:
            self._caption.config(text=f"{part.lowest} to {part.highest:,}", foreground=palette.bad)
            return
        self._caption.config(text=part.label, foreground=palette.muted)
        if number != self._number:
            self._number = number
            self._input.run(part.action, number)


class Slider(ttk.Scale):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, takefocus=False, length=px(40))
        for event in ("<Button-1>", "<B1-Motion>"):
            self.bind(event, self._drag)

    def show(self, input: Input, part: Number) -> None:
        self._input, self.part = input, part
        self.configure(from_=part.lowest, to=max(1, part.highest), value=part.value)
        self.state(["disabled" if part.lowest == part.highest else "!disabled"])

    def _drag(self, event: "tk.Event[Any]") -> str:
        self._input.run(self.part.action, min(round(self.get(event.x, event.y)), self.part.highest))
        # Tk's own handling would creep toward the pointer a step at a time.
        return "break"


class TextField(ttk.Frame):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self._text, self.part = tk.StringVar(self), TextBox("", "")
        self.box = ttk.Entry(self, textvariable=self._text, width=1)
        self.button = ttk.Button(self, command=self._submit)
        self.button.pack(side="right", fill="y", padx=(px(6), 0))
        self.box.pack(fill="both", expand=True)
        self.box.bind("<Return>", lambda _: self._submit())
        self.box.bind("<Map>", lambda _: self.box.focus_set() if self._takes_keys else None)
        # Only a part of a long text is in the box, so copying from it copies the part's text.
        self.box.bind("<<Copy>>", lambda _: None if self.part.action else self._submit())

    def show(self, input: Input, part: TextBox, takes_keys: bool) -> None:
        if part != self.part:
            self._text.set(part.text if part.action else part.text[:_LONGEST_SHOWN])
        self._input, self.part, self._takes_keys = input, part, takes_keys
        self.box.configure(
            state="normal" if part.action else "readonly", takefocus=bool(part.action)
        )
        self.button.configure(text=part.button)

    def _submit(self) -> str:
        if self.part.action:
            self._input.run(self.part.action, self._text.get())
        else:
            self._input.run("copy_text", self.part.text)
        return "break"


class ProgressBar(ttk.Progressbar):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, maximum=1)
        self._animate()

    def show(self, share: float | None) -> None:
        self.configure(mode="indeterminate" if share is None else "determinate", value=share or 0)

    def _animate(self) -> None:
        if self.winfo_viewable() and str(self["mode"]) == "indeterminate":
            self.step(0.03)
        self.after(50, self._animate)
