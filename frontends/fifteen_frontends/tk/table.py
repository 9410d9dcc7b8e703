"""A table as lines of text with tab stops. Tk's own table cannot colour a single cell."""

import tkinter as tk
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest
from tkinter import font, ttk
from typing import Any

from fifteen_frontends.app.parts import Cell, Row, Table
from fifteen_frontends.common.art.colours import blend
from fifteen_frontends.tk.controls import Input
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.scrolling import add_scrollbar
from fifteen_frontends.tk.theme import BODY, CAPTION, STRONG, Theme

_MARGIN, _COLUMN_GAP, _ICON_WIDTH, _BUTTON_WIDTH = 9, 10, 20, 44


class TableView(ttk.Frame):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, style="surfaceCard.TFrame", padding=(px(6), px(8)))
        self.part = Table("", (), ())
        self._theme: Theme | None = None
        self._measure = lru_cache(4096)(font.nametofont(STRONG, self).measure)
        self._heading, self.lines = self._make_text(CAPTION), self._make_text(BODY)
        self._rule = ttk.Frame(self, style="faint.TFrame", height=1)
        self._note = ttk.Label(self, justify="center", wraplength=px(280))
        self.lines.pack(side="bottom", fill="both", expand=True)
        self.lines.bind("<Configure>", lambda _: self._set_tabs())
        self.lines.bind("<Configure>", lambda _: self._reveal(), add=True)
        self.lines.bind("<ButtonRelease-1>", self._click)
        add_scrollbar(self.lines)

    def show(self, input: Input, part: Table, theme: Theme, height: int = 2) -> None:
        """The height is in rows, and is the least that the table asks for."""
        before, rows = self.part.rows if theme is self._theme else (), part.rows
        self._input, self.part, top = input, part, self._row_at(0) + 1
        if not before or height != self.lines["height"]:
            self._dress(theme, height)
        if titles := part.headings or [part.label] * (part.look == "keys"):
            _write(self._heading, (), [Row([Cell(title, "muted") for title in titles])], theme)
            self._heading.pack(fill="x")
            self._rule.pack(fill="x", padx=px(6), pady=(0, px(2)))
        _write(self.lines, before, rows, theme)
        self.lines.configure(cursor="hand2" if any(row.action for row in rows) else "")
        self._set_tabs()
        if rows:
            self._note.place_forget()
        else:
            self._note.configure(text=part.empty)
            self._note.place(in_=self.lines, relx=0.5, rely=0.5, anchor="center")
        # A long list comes a part at a time. When that part shifts, the same rows stay in sight.
        if top < len(before) and before[top] in rows and (at := rows.index(before[top])) != top:
            self.lines.yview(max(0, at - 1))
        self._mark_current(before)

    def _make_text(self, face: str) -> tk.Text:
        text = tk.Text(self, width=1, height=1, font=face, wrap="none", takefocus=False, cursor="")
        text.configure(bd=0, highlightthickness=0, padx=0, pady=0, spacing1=px(5), spacing3=px(4))
        # Of a text's own ways with the mouse, only the wheel is wanted.
        for event in ("<Button-1>", "<B1-Motion>", "<B1-Leave>"):
            text.bind(event, lambda _: "break")
        return text

    def _dress(self, theme: Theme, height: int) -> None:
        self._theme, palette = theme, theme.palette
        self._note.configure(foreground=palette.muted, background=palette.surface)
        self.lines.configure(height=height)
        wash = blend(palette.surface, palette.accent, 0.14)
        for text in (self._heading, self.lines):
            text.configure(foreground=palette.text, background=palette.surface)
            text.tag_configure("ahead", foreground=palette.muted)
            text.tag_configure("current", font=STRONG, background=wash)
            text.tag_configure("current", lmargin1=px(3), lmargincolor=palette.accent)
            for tone in ("muted", "good", "bad", "accent"):
                text.tag_configure(tone, foreground=palette.colour(tone))

    def _mark_current(self, before: Sequence[Row]) -> None:
        for tag in ("current", "ahead"):
            self.lines.tag_remove(tag, "1.0", "end")
        for line, row in enumerate(self.part.rows, 1):
            if row.current:
                self.lines.tag_add("current", f"{line}.0", f"{line + 1}.0")
                if self.part.look == "moves":
                    self.lines.tag_add("ahead", f"{line + 1}.0", "end")
                if row not in before:
                    self._reveal()

    def _reveal(self) -> None:
        """Scroll the current row into sight, and the one after it if there is room."""
        for index in self.lines.tag_ranges("current")[::-1]:
            self.lines.see(f"{index} linestart")

    def _set_tabs(self) -> None:
        """Under headings the spare width is shared out. Otherwise it parts left from right."""
        table, margin = self.part, px(_MARGIN)
        lines = [map(Cell, table.headings), *map(_cells, table.rows)]
        widths = [max(map(self._width, each)) for each in zip_longest(*lines, fillvalue=Cell())]
        spare = max(0, self.lines.winfo_width() - 3 * margin - sum(widths))
        gap = max(1, spare // max(1, len(widths) - 1)) if table.headings else px(_COLUMN_GAP)
        shift = max(0, spare - gap * (len(widths) - 1))
        starts, tabs = accumulate((width + gap for width in widths), initial=margin), list[Any]()
        for column, (start, width) in enumerate(zip(starts, widths, strict=False)):
            tabs += (start, "left") if column < table.left else (start + width + shift, "right")
        for text in (self._heading, self.lines):
            text.configure(tabs=tuple(tabs))

    def _width(self, cell: Cell) -> int:
        return self._measure(cell.text) + (px(_ICON_WIDTH) if cell.icon else 0)

    def _row_at(self, y: int) -> int:
        return int(self.lines.index(f"@0,{y}").partition(".")[0]) - 1

    def _click(self, event: "tk.Event[tk.Text]") -> None:
        at, width = self._row_at(event.y), self.lines.winfo_width()
        _, top, _, height, _ = self.lines.dlineinfo(f"{at + 1}.0") or (0,) * 5
        if self.part.rows and top <= event.y < top + height and 0 <= event.x < width:
            row = self.part.rows[at]
            if row.button and event.x > width - px(_BUTTON_WIDTH):
                self._input.tap(row.button.action, *row.button.values)
            elif row.action:
                self._input.tap(row.action, row.value)


def _cells(row: Row) -> Sequence[Cell]:
    return [*row.cells, Cell(icon=row.button.icon)] if row.button else row.cells


def _write(text: tk.Text, before: Sequence[Row], rows: Sequence[Row], theme: Theme) -> None:
    """Only the rows that have changed are written again."""
    kept = min(len(before), len(rows))
    text.configure(state="normal")
    text.delete(f"{kept}.end" if kept else "1.0", "end")
    text.insert("end", "\n" * (len(rows) - max(1, kept)), ())
    for line, row in enumerate(rows, 1):
        if line > kept or row != before[line - 1]:
            text.delete(f"{line}.0", end := f"{line}.end")
            for cell in _cells(row):
                text.insert(end, "\t", ())
                if cell.icon:
                    text.image_create(end, image=theme.icon(cell.icon, cell.tone or "muted", True))
                text.insert(end, cell.text, cell.tone)
    text.configure(state="disabled")
