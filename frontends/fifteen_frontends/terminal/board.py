"""The board, drawn in character cells at the largest size that fits."""

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from fifteen_core import Puzzle
from fifteen_frontends.app import Scene
from fifteen_frontends.common.art.colours import DARK, Palette, blend, longest_label, tile_colours
from fifteen_frontends.terminal.painter import ARROWS, large_digits

# Columns and lines for a tile with its gutter. A line is about two columns tall.
_CELL_SIZES = ((16, 7), (12, 5), (10, 5), (8, 3), (6, 3), (5, 2), (4, 2), (4, 1))
_BIG_DIGIT, _BIG_DIGIT_LINES = 3, 3
_HATCHING = "\N{BOX DRAWINGS LIGHT DIAGONAL UPPER RIGHT TO LOWER LEFT}"


class BoardView(Widget):
    """Of a board too large for the screen, it shows the part round the gap or the cursor."""

    _scene: Scene | None = None
    _palette = DARK

    def show(self, scene: Scene | None, palette: Palette) -> None:
        if (scene, palette) != (self._scene, self._palette):
            self._scene, self._palette = scene, palette
            self.on_resize()

    def on_resize(self) -> None:
        """Choose the size of a cell, and the rows and columns that are in sight."""
        if not (scene := self._scene):
            return
        goal, room, lines = scene.goal, self.size.width - 2, self.size.height
        narrowest = _narrowest_cell(scene.puzzle)
        fitting = (
            (width, height)
            for width, height in _CELL_SIZES
            if narrowest <= width <= room // goal.width and height <= lines // goal.height
        )
        self._cell = width, height = next(fitting, (narrowest, 1))
        cursors = [mark.cell for mark in scene.marks if mark.kind == "cursor"]
        row, column = divmod(cursors[0] if cursors else scene.tiles.index(0), goal.width)
        self._rows = rows = _around(row, goal.height, lines // height)
        self._columns = columns = _around(column, goal.width, room // width)
        self._corner = 1 + (room - len(columns) * width) // 2, (lines - len(rows) * height) // 2
        self._colours = tile_colours(scene.puzzle, self._palette, scene.scheme)
        self.refresh()

    def cell_at(self, x: int, y: int) -> int | None:
        """None off the board, or while it takes no input."""
        if not (self._scene and self._scene.input):
            return None
        (left, top), (width, height), rows = self._corner, self._cell, self._rows
        row, column = rows.start + (y - top) // height, self._columns.start + (x - left) // width
        is_on_board = row in rows and column in self._columns
        return row * self._scene.goal.width + column if is_on_board else None

    def render_line(self, y: int) -> Strip:
        if not (scene := self._scene):
            return Strip.blank(self.size.width)
        (left, top), (width, height) = self._corner, self._cell
        palette, rows, columns = self._palette, self._rows, self._columns
        window = Style(bgcolor=palette.window)
        at, line = divmod(y - top, height)
        segments = [Segment(" " * (left - 1), window)]
        if scene.cover and y == top + (len(rows) * height - 1) // 2:
            banner = Style(color=palette.text, bgcolor=palette.tray, bold=True)
            segments.append(Segment(scene.cover.center(len(columns) * width + 2), banner))
        elif 0 <= at < len(rows):
            is_done = rows[at] in scene.finished_rows and line == (height - 1) // 2
            edge = Segment("┃" if is_done else " ", Style(color=palette.good, bgcolor=palette.tray))
            segments.append(edge)
            for column in columns:
                segments += self._tile(scene, rows[at] * scene.goal.width + column, line)
            segments.append(edge)
        elif y in (top - 1, top + len(rows) * height):
            rim = Style(color=palette.tray, bgcolor=palette.window, reverse=y >= top)
            segments.append(Segment("▄" * (len(columns) * width + 2), rim))
        return Strip(segments).adjust_cell_length(self.size.width, window)

    def _tile(self, scene: Scene, cell: int, line: int) -> list[Segment]:
        """One line of one cell. Lower half blocks, which fonts draw with no seam, make gutters."""
        palette, (width, height) = self._palette, self._cell
        tile, marks = scene.tiles[cell], {m.kind: m for m in scene.marks if m.cell == cell}
        face, ink = self._colours[tile], palette.ink
        if is_hidden := scene.cover or (scene.face_down and tile):
            face = blend(palette.tray, palette.muted, 0.35)
        elif marks.keys() - {"target"}:
            face, ink = palette.text, palette.window
        elif marks and not tile:
            face, ink = palette.gap, palette.text
        elif cell in scene.labels:
            face, ink = palette.gap, palette.bad
        elif not tile:
            face, ink = palette.gap, blend(palette.gap, palette.muted, 0.4)
        tray = Style(bgcolor=palette.tray)
        before, inner = (1, width - 2) if height > 2 else (0, width - 1)
        if height > 1 and line == height - 1 and "target" in marks:
            target = _centred(f"◎{scene.puzzle.label(marks['target'].tile)}", inner)
            body = Segment(target, tray + Style(color=palette.text, bold=True))
        elif height > 1 and line == height - 1:
            lip = blend(face, "#000000", 0.2) if tile and height > 3 else face
            body = Segment("▄" * inner, Style(color=palette.tray, bgcolor=lip))
        elif height > 2 and line == 0:
            body = Segment("▄" * inner, tray + Style(color=face))
        else:
            from_middle = line - (height - 1) // 2
            text = " " * inner if is_hidden else _label(scene, cell, from_middle, inner, height)
            # Terminals with 16 colours show bold black as grey.
            bold = bool(tile) and self.app.console.color_system != "standard"
            style = Style(color=ink, bgcolor=face, bold=bold)
            if "target" in marks and height == 1:
                text = f"◎{text[1:]}"
            if "hint" in marks and not from_middle:
                text = set_cell_size(text, inner - 1) + ARROWS[marks["hint"].direction]
            body = Segment(text, style)
        return [Segment(" " * before, tray), body, Segment(" ", tray)]


def columns_needed(puzzle: Puzzle) -> int:
    """To show the board's whole width."""
    return puzzle.goal.width * _narrowest_cell(puzzle) + 2


def _narrowest_cell(puzzle: Puzzle) -> int:
    """There is room for a tile's label, a hint's arrow and the gutter."""
    return max([longest_label(puzzle), *map(cell_len, set(puzzle.labels))]) + 2


def _around(centre: int, count: int, room: int) -> range:
    shown = max(1, min(count, room))
    first = max(0, min(centre - shown // 2, count - shown))
    return range(first, first + shown)


def _label(scene: Scene, cell: int, from_middle: int, width: int, height: int) -> str:
    tile = scene.tiles[cell]
    if not (tile or cell in scene.labels):
        return _HATCHING * width
    text, digits = scene.labels.get(cell, scene.puzzle.label(tile)), len(str(len(scene.tiles) - 1))
    has_room = height >= _BIG_DIGIT_LINES + 2 and digits * _BIG_DIGIT + 2 <= width
    if tile and text and has_room and not scene.puzzle.labels:
        text = large_digits(text)[from_middle + 1] if abs(from_middle) <= 1 else ""
    elif from_middle:
        text = ""
    return _centred(text, width)


def _centred(text: str, width: int) -> str:
    """An emoji or a Chinese character takes two columns."""
    return set_cell_size(" " * ((width - cell_len(text)) // 2) + text, width)
