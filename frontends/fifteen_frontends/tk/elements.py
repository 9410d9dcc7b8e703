"""Keeps a tree of widgets as a description says, changing only what differs from the last one."""

import tkinter as tk
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from tkinter import ttk
from typing import Any, NamedTuple, ParamSpec, Protocol, Self, TypeVar, cast

from fifteen_frontends.tk.density import px

_Shown = ParamSpec("_Shown")
_Widget = TypeVar("_Widget")

GAP = 10
_PACKING = dict(side="top", fill="both", expand=False, anchor="center", padx=0, pady=0)  # noqa: C408


class Shows(Protocol[_Shown]):
    def show(self, *args: _Shown.args, **kwargs: _Shown.kwargs) -> None: ...


class Element(NamedTuple):
    """A class of widget, the arguments of its method `show`, and its options for Tk's packer."""

    kind: Callable[[tk.Misc], Any]
    arguments: tuple[Sequence[object], Mapping[str, object]]
    packing: Mapping[str, Any] = _PACKING
    name: object = None
    """It tells the element from others of its kind, so that it gets the same widget each time."""

    def packed(self, **packing: Any) -> Self:
        return self._replace(packing={**self.packing, **packing})

    def named(self, name: object) -> Self:
        return self._replace(name=name)


def element(
    kind: Callable[[tk.Misc], Shows[_Shown]], *args: _Shown.args, **kwargs: _Shown.kwargs
) -> Element:
    return Element(kind, (args, kwargs))


class Box(ttk.Frame):
    """A widget stays from one description to the next, and with it the keyboard's focus.

    Widgets that go out of sight are kept too, so that going back to a screen is quick.
    """

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self._widgets: dict[object, Any] = {}
        self._settings: Mapping[str, Any] = {}
        self.shown: dict[tk.Widget, Element] = {}

    def child(
        self, kind: Callable[[tk.Misc], _Widget], name: object = None, count: int = 1
    ) -> _Widget:
        if (kind, name, count) not in self._widgets:
            self._widgets[kind, name, count] = kind(self)
        return cast(_Widget, self._widgets[kind, name, count])

    def show(self, elements: Sequence[Element], **options: Any) -> None:
        # Setting an option makes Tk lay the window out again, even if the value is the same.
        if options != self._settings:
            self._settings = options
            self.configure(**options)
        before, self.shown, counts = self.shown, {}, Counter[object]()
        for each in elements:
            counts[each.kind, each.name] += 1
            widget = self.child(each.kind, each.name, counts[each.kind, each.name])
            self.shown[widget], (args, kwargs) = each, each.arguments
            if each != before.get(widget):
                widget.show(*args, **kwargs)
        if _places(self.shown) != _places(before):
            self._pack()

    def _pack(self) -> None:
        for gone in set(self.pack_slaves()) - set(self.shown):
            gone.pack_forget()
            if f"{self.tk.call('focus')}.".startswith(f"{gone}."):
                self.winfo_toplevel().focus_set()
        for widget, each in self.shown.items():
            widget.pack(in_=self, **each.packing)
            # Tab goes through widgets in their stacking order.
            tk.Misc.tkraise(widget)


def _places(shown: Mapping[tk.Widget, Element]) -> object:
    return [(widget, each.packing) for widget, each in shown.items()]


def under(elements: Sequence[Element], gap: int = GAP) -> list[Element]:
    return [each.packed(pady=(px(gap) if at else 0, 0)) for at, each in enumerate(elements)]


def beside(elements: Sequence[Element], gap: int = 6) -> list[Element]:
    return [
        each.packed(side="left", padx=(px(gap) if at else 0, 0)) for at, each in enumerate(elements)
    ]
