"""The real launcher, with a way to look inside its window. `tk_driver` runs this.

Each line on standard input is an expression, whose value goes to standard output as JSON.
"""

import json
import re
import sys
import threading
import time
import tkinter as tk
from tkinter import ttk

from fifteen_frontends.app.parts import Button
from fifteen_frontends.cli import main
from fifteen_frontends.tk.photo import PhotoView
from fifteen_frontends.tk.window import Window


def descendants(widget):
    for child in widget.winfo_children():
        yield child
        yield from descendants(child)


def names_for(window):
    def in_sight():
        return [widget for widget in descendants(window.root) if widget.winfo_viewable()]

    def place(widget, x=None, y=None):
        x = widget.winfo_width() // 2 if x is None else x
        y = widget.winfo_height() // 2 if y is None else y
        left, top = window.root.winfo_rootx(), window.root.winfo_rooty()
        return widget.winfo_rootx() - left + x, widget.winfo_rooty() - top + y

    def controls():
        """The place of each control in sight, by its text, or by its label if it shows none."""
        return {
            str(widget["text"]).strip() or widget.part.label: place(widget)
            for widget in in_sight()
            if isinstance(widget, ttk.Button) and widget.instate(["!disabled"])
        }

    def part(label):
        """The widget in sight whose part has this label, and not the button that leads to it."""
        drawn = (w for w in in_sight() if hasattr(w, "part") and not isinstance(w.part, Button))
        return next((w for w in drawn if getattr(w.part, "label", "") == label), None)

    def field(label):
        """The box in which that part takes its text or its choice."""
        return getattr(part(label), "box", part(label))

    def row(label, index):
        lines = part(label).lines
        _, y, _, height, _ = lines.dlineinfo(f"{index + 1}.0")
        return place(lines, None, y + height // 2)

    def on_photo(point):
        photo = next(widget for widget in in_sight() if isinstance(widget, PhotoView))
        return place(photo, *photo.place_of(point))

    def marks():
        return {mark.kind: [mark.cell, mark.direction] for mark in window.board.scene.marks}

    def cell(row, column):
        x, y = window.board.corner_of(row * window.board.scene.goal.width + column)
        return place(window.board, x + window.board.art.cell // 2, y + window.board.art.cell // 2)

    def dropped(box, index):
        """Where on the screen an entry of the open list is."""
        call, entries = box.tk.call, f"{box}.popdown.f.l"
        if not (call("winfo", "exists", entries) and call("winfo", "viewable", entries)):
            return None
        call(entries, "see", index)
        x, y, _, height = map(int, box.tk.splitlist(call(entries, "bbox", index)))
        left, top = (call("winfo", edge, entries) for edge in ("rootx", "rooty"))
        return left + x, top + y + height // 2

    def texts():
        found = []
        for widget in in_sight():
            if isinstance(widget, ttk.Label | ttk.Button):
                found.append(str(widget["text"]))
            elif isinstance(widget, tk.Text):
                found += re.split(
                    "[\t\n]", widget.get("@0,0", f"@0,{widget.winfo_height()} lineend")
                )
            elif isinstance(widget, tk.Canvas):
                items = [item for item in widget.find_all() if widget.type(item) == "text"]
                found += [widget.itemcget(item, "text") for item in items]
        return found

    def overhangs(widget):
        """Whether some frame round the widget cuts it off."""
        frame, (x, y) = widget, place(widget, widget.winfo_width(), widget.winfo_height())
        while frame := frame.master:
            right, bottom = place(frame, frame.winfo_width(), frame.winfo_height())
            if x > right or y > bottom:
                return True
        return False

    def clipped():
        """The controls and labels that get less room than they ask for, or none."""
        kinds = ttk.Button | ttk.Label
        return [
            str(widget["text"]) or str(widget)
            for widget in descendants(window.root)
            if isinstance(widget, kinds)
            and widget.winfo_manager()
            and widget.master.winfo_viewable()
            and (
                not widget.winfo_viewable()
                or widget.winfo_width() < widget.winfo_reqwidth()
                or widget.winfo_height() < widget.winfo_reqheight()
                or overhangs(widget)
            )
        ]

    helpers = place, controls, part, field, row, on_photo, marks, cell, dropped, texts, clipped
    app, session = window.app, window.app.session
    names = {"window": window, "root": window.root, "board": window.board, "app": app}
    return (
        {each.__name__: each for each in helpers}
        | names
        | {"session": session, "game": session.game}
    )


def run_with_probe(window, run=Window.run_until_closed):
    names = names_for(window)

    def listen(*_):
        if not (line := sys.stdin.readline()):
            return window.root.quit()
        # After a round trip to the server, Tk has every key and click that was sent before the
        # question, and it is idle only when it has handled them. What they leave for idle time
        # comes first too: it may open a dialog, whose own loop must then give the answer.
        window.root.winfo_pointerxy()
        return window.root.after_idle(window.root.after_idle, answer, line)

    def answer(line):
        window.root.update_idletasks()
        # A round trip to the server, so that a click lands on what the answer describes.
        window.root.winfo_pointerxy()
        try:
            value = eval(line, names)
        except Exception as error:
            value = {"failed": repr(error)}
        print(json.dumps(value, default=str), flush=True)

    window.root.tk.createfilehandler(sys.stdin, tk.READABLE, listen)
    run(window)


if __name__ == "__main__":
    Window.run_until_closed = run_with_probe
    try:
        main()
    finally:
        deadline = time.monotonic() + 30
        while threading.active_count() > 1 and time.monotonic() < deadline:
            time.sleep(0.02)
        print(json.dumps([thread.name for thread in threading.enumerate()]), flush=True)
