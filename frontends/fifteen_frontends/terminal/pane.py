"""A region of the screen that shows parts, one under another."""

from collections.abc import Sequence
from itertools import pairwise

from rich.style import Style
from rich.text import Text as Line
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from fifteen_frontends.app.parts import Card, Chart, Part, Table
from fifteen_frontends.terminal.painter import Painter, fitted

_FEWEST_ROWS, _ENOUGH_ROWS = 3, 6
_LINES_FOR_CHART = 17


class Pane(Widget):
    """Its first table takes the lines that are left over. What still does not fit scrolls."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._parts: Sequence[Part] = ()
        self._painter: Painter | None = None
        self._lines: list[Line] = []
        self._laid_out: Size | None = None
        self._first_line = self._first_row = 0
        self._screen = ""
        self._focused: list[int] = []
        self._followed: object = None

    def show(self, parts: Sequence[Part], painter: Painter, screen: str = "") -> None:
        if screen != self._screen:
            self._screen, self._first_line, self._followed = screen, 0, None
        if (parts, painter) != (self._parts, self._painter):
            self._parts, self._painter, height = parts, painter, len(self._lines)
            self._lay_out(self.size)
            self.refresh(layout=len(self._lines) != height)

    def scroll_by(self, lines: int) -> None:
        """The pane scrolls as far as it can, and then its table does."""
        before = self._first_line
        self._first_line = _within(before + lines, len(self._lines), self.size.height)
        self._first_row += lines - (self._first_line - before)
        self._lay_out(self.size)
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-2)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._lay_out(Size(width, self.size.height))
        return len(self._lines)

    def render_line(self, y: int) -> Strip:
        if not self._painter:
            return Strip.blank(self.size.width)
        if self._laid_out != self.size:
            self._lay_out(self.size)
        (width, height), palette, at = self.size, self._painter.palette, self._first_line + y
        line = fitted(self._lines[at] if at < len(self._lines) else Line(), width - 1)
        line += self._painter.scrollbar(y, self._first_line, height, len(self._lines))
        plain = Style(color=palette.text, bgcolor=palette.window)
        return Strip(line.render(self.app.console)).apply_style(plain)

    def _lay_out(self, size: Size) -> None:
        if not (painter := self._painter):
            return
        # The last column is kept for the scrollbar.
        width, height = max(12, size.width - 1), size.height
        parts = [p for p in self._parts if height >= _LINES_FOR_CHART or not isinstance(p, Chart)]
        table = next((part for part in parts if isinstance(part, Table)), None)
        blocks = [(part, [] if part is table else painter.draw(part, width)) for part in parts]
        blocks = [(part, lines) for part, lines in blocks if lines or part is table]
        spare = height - sum(len(lines) for _, lines in blocks)
        spaced = [
            lines
            for (part, lines), (following, _) in pairwise(blocks)
            if not (isinstance(part, Card | Table) or isinstance(following, Card | Table))
        ]
        if spare - len(spaced) >= (_ENOUGH_ROWS if table else 0):
            spare -= len(spaced)
            for lines in spaced:
                lines.append(Line())
        self._lines = [
            line
            for part, lines in blocks
            for line in (self._table(painter, table, width, spare) if part is table else lines)
        ]
        self._follow(painter, size)
        self._laid_out = size

    def _table(self, painter: Painter, table: Table, width: int, room: int) -> list[Line]:
        heading = len(painter.table(table, width, range(0)))
        shown = max(_FEWEST_ROWS, room - heading)
        current = next((at for at, row in enumerate(table.rows) if row.current), 0)
        if (table.label, current, table.rows[:1], shown) != self._followed:
            self._followed = table.label, current, table.rows[:1], shown
            self._first_row = current - shown // 2
        self._first_row = _within(self._first_row, len(table.rows), shown)
        lines = painter.table(table, width, range(self._first_row, self._first_row + shown))
        return lines + [Line()] * (room - len(lines))

    def _follow(self, painter: Painter, size: Size) -> None:
        """Bring a control that has just got the focus into sight."""
        focused = [at for at, line in enumerate(self._lines) if painter.has_focus(line)]
        if focused and (focused != self._focused or size != self._laid_out):
            # A control may have a line or two below its label.
            lowest = focused[0] + 3 - size.height
            self._first_line = min(max(self._first_line, lowest), focused[0])
        self._focused = focused
        self._first_line = _within(self._first_line, len(self._lines), size.height)


def _within(first: int, count: int, room: int) -> int:
    return max(0, min(first, count - room))
