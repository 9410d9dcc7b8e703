"""Draws each kind of part as lines of text. What can be clicked carries its command as a style."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Any, NamedTuple, TypeAlias

from rich.segment import Segment
from rich.style import Style
from rich.text import Text as Line
from textual.renderables.digits import Digits

from fifteen_frontends.app import parts
from fifteen_frontends.app.parts import Part
from fifteen_frontends.common.art.colours import Palette
from fifteen_frontends.common.keyboards import KEY_NAMES
from fifteen_frontends.terminal.chart import plot

Command: TypeAlias = tuple[Any, ...]
"""An action's name and its values. It is empty where there is nothing to do."""

ARROWS = {"n": "↑", "s": "↓", "e": "→", "w": "←"}
_CELL_ICONS = ARROWS | {"tick": "✓", "up": "▲"}
_BUTTON_ICONS = {
    "first": "|◂",
    "back": "◂",
    "play": "►",
    "pause": "||",
    "forward": "▸",
    "last": "▸|",
    "delete": "✕",
}
_KEY_CAPS = {name: typed for typed, name in KEY_NAMES.items() if name.islower()}
_KEY_CAPS |= {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
_COACH_LINES = 3
_KEYS_COLUMNS = 36
_BAR_COLUMNS = 20


class Painter(NamedTuple):
    palette: Palette
    focus: Part | None
    typed: str
    """What has been typed into the control that has the focus."""
    is_tall: bool
    clock: str = ""
    ghost: str = ""
    """Its board, as a grid."""

    def draw(self, part: Part, width: int) -> list[Line]:
        match part:
            case parts.Text():
                tone = part.tone or ("muted" if part.look == "note" else "")
                return self._wrapped(part.text, width, tone, bold=part.look in ("lead", "heading"))
            case parts.Button():
                return [self._button(part)]
            case parts.Switch():
                mark = self._text("● " if part.on else "○ ", "accent" if part.on else "muted")
                line = mark + self._label(part) + self._text(f" {_cap(part.key)}", "accent")
                return [_running(line, command_of(part))]
            case parts.Choice():
                return self._choice(part, width)
            case parts.Number(look="slider"):
                return [self._slider(part)]
            case parts.Number():
                typed = self.typed if part == self.focus else ""
                return [self._stepper(part, typed or str(part.value))]
            case parts.TextBox():
                return self._text_box(part, width)
            case parts.Figure():
                return self._figure(part, width)
            case parts.Progress():
                done = round((part.share or 0) * _BAR_COLUMNS)
                bar = self._text("━" * done, "accent") + self._faint("─" * (_BAR_COLUMNS - done))
                return [] if part.share is None else [bar]
            case parts.Table():
                return self.table(part, width, range(len(part.rows)))
            case parts.Chart():
                return plot(part, width, self.palette)
            case parts.Card():
                return self._card(part, width)
            case parts.Thumbnail():
                return [self._text(line, "muted") for line in self.ghost.splitlines()]
            case parts.Group(look="keypad"):
                return []
            case parts.Group():
                return self._group(part, width)

    def table(self, table: parts.Table, width: int, shown: range) -> list[Line]:
        """Its heading, and those of its rows."""
        if not table.rows:
            return self._wrapped(table.empty, width, "muted")
        is_keys = table.look == "keys"
        rows = [[_cell_text(cell) for cell in row.cells] for row in table.rows]
        # The mark of the current row, a row's button and the scrollbar stand beside the cells.
        room = width - 2 - 3 * any(row.button for row in table.rows)
        widths = _column_widths([table.headings, *rows], room, table)

        def joined(cells: Sequence[Line]) -> Line:
            fit = zip(cells, widths, strict=False)
            line = Line(" ").join(fitted(*each, at >= table.left) for at, each in enumerate(fit))
            return fitted(line, room)

        lines = [self._text(table.label, bold=True)] if is_keys else []
        if table.headings:
            lines.append(Line(" ") + joined([self._text(h, "muted") for h in table.headings]))
        for y, at in enumerate(range(len(rows))[shown.start : shown.stop]):
            row = table.rows[at]
            line = Line("▸" if row.current else " ")
            line += joined([*map(self._text, rows[at], (cell.tone for cell in row.cells))])
            if row.current:
                line.stylize(self._focus_style if is_keys else Style(bgcolor=self.palette.tray))
            line = _running(line, (row.action, row.value) if row.action else ())
            line += self._button(row.button) if row.button else ""
            bar = self.scrollbar(y, shown.start, len(shown), len(rows))
            lines.append(fitted(line, width - 1) + bar)
        return lines

    def scrollbar(self, y: int, first: int, shown: int, count: int) -> Line:
        if count <= shown:
            return Line(" ")
        is_thumb = first * shown // count <= y <= (first + shown - 1) * shown // count
        return self._text("┃", "muted") if is_thumb else self._faint("│")

    def has_focus(self, line: Line) -> bool:
        return any(span.style == self._focus_style for span in line.spans)

    @property
    def _focus_style(self) -> Style:
        return Style(color=self.palette.window, bgcolor=self.palette.text, bold=False)

    def _text(self, text: str, tone: str = "", bold: bool = False) -> Line:
        return Line.assemble((text, Style(color=self.palette.colour(tone or "text"), bold=bold)))

    def _faint(self, text: str) -> Line:
        return self._text(text, "faint")

    def _wrapped(self, text: str, width: int, tone: str = "", bold: bool = False) -> list[Line]:
        lines = (line for paragraph in text.splitlines() for line in wrap(paragraph, width))
        return [self._text(line, tone, bold) for line in lines]

    def _label(self, part: parts.Switch | parts.Choice | parts.Number | parts.TextBox) -> Line:
        return self._focused(self._text(part.label), part)

    def _focused(self, line: Line, part: Part) -> Line:
        if part == self.focus:
            line.stylize(self._focus_style)
        return line

    def _button(self, button: parts.Button) -> Line:
        key, label = _cap(button.key), button.label
        if button.look == "bare":
            # These two keys say what they do.
            label = "" if key in ("+", "-") else _BUTTON_ICONS.get(button.icon, label)
        pieces = self._text(key, "accent", True), self._text(label, bold=button.look == "primary")
        words = Line(" ").join(filter(None, pieces))
        line = Line.assemble(" ", words if button.enabled else self._faint(words.plain), " ")
        if button.look in ("", "primary") or button.pressed:
            line.stylize(Style(bgcolor=self.palette.tray))
        return _running(self._focused(line, button), command_of(button))

    def _choice(self, choice: parts.Choice, width: int) -> list[Line]:
        if choice.look not in ("tabs", "list"):
            labels = {option.value: option.label for option in choice.options}
            return [self._stepper(choice, labels.get(choice.value, ""))]
        lines = []
        for option in choice.options:
            is_chosen = option.value == choice.value
            line = self._text(option.label, "accent" if is_chosen else "", bold=is_chosen)
            if choice.look == "list":
                line = Line("● " if is_chosen else "○ ") + line
                line += self._text(f"  {option.note}", "muted")
            elif is_chosen:
                line = self._focused(Line.assemble("[", line, "]"), choice)
            else:
                line = Line.assemble(" ", line, " ")
            command = choice.action, str(option.value)
            lines.append(_running(line, command) if option.enabled else self._faint(line.plain))
        if choice.look == "list":
            return [self._label(choice), *lines]
        return _flowed([[line] for line in lines], width, gap=0)

    def _stepper(self, part: parts.Choice | parts.Number, value: str) -> Line:
        before = _running(self._text(" ◂ ", "accent"), step_of(part, -1))
        after = self._text(value, bold=True) + self._text(" ▸", "accent")
        return self._label(part) + before + _running(after, step_of(part, 1))

    def _slider(self, number: parts.Number) -> Line:
        span, last, line = number.highest - number.lowest, _BAR_COLUMNS - 1, Line()
        knob = round((number.value - number.lowest) * last / (span or 1))
        for at in range(_BAR_COLUMNS):
            piece = self._text("●━"[at < knob], "accent") if at <= knob else self._faint("─")
            line += _running(piece, (number.action, number.lowest + round(at * span / last)))
        return line

    def _text_box(self, box: parts.TextBox, width: int) -> list[Line]:
        """A terminal pastes by itself, on any screen, so a box to paste into is only a label."""
        if box.action:
            return self._wrapped(box.label, width)
        button = self._button(parts.Button("copy_text", box.button, (box.text,)))
        heading = fitted(self._label(box), width - len(button)) + button
        return [heading, fitted(self._text(box.text[: width + 1], "muted"), width)]

    def _figure(self, figure: parts.Figure, width: int) -> list[Line]:
        value = self.clock if figure.look == "clock" else figure.value
        values = [value]
        if figure.look == "clock" and self.is_tall and Digits.get_width(value) <= width:
            values = large_digits(value)
        lines = [
            self._text(line, "accent" if figure.look == "clock" else "", True) for line in values
        ]
        return self._wrapped(figure.caption, width, "muted") + lines

    def _card(self, card: parts.Card, width: int) -> list[Line]:
        inner = width - 4
        lines = [
            *self._wrapped(card.caption, inner, "muted"),
            *self._wrapped(card.headline, inner, card.tone, bold=True),
            *self._wrapped(card.detail, inner),
            *(line for part in card.parts for line in self.draw(part, inner)),
        ]
        if card.look == "coach" and self.is_tall:
            lines += [Line()] * (_COACH_LINES - len(lines))
        left, right, edge = self._faint("│ "), self._faint(" │"), "─" * (width - 2)
        framed = (left + fitted(line, inner) + right for line in lines)
        return [self._faint(f"╭{edge}╮"), *framed, self._faint(f"╰{edge}╯")]

    def _group(self, group: parts.Group, width: int) -> list[Line]:
        if group.look == "columns":
            return self._columns(group.parts, width)
        blocks = [block for part in group.parts if (block := self.draw(part, width))]
        if group.look == "list":
            return [line for block in blocks for line in block]
        is_spread = group.look in ("spread", "heading", "scores", "footer")
        has_figures = any(isinstance(part, parts.Figure) for part in group.parts)
        return _flowed(blocks, width, 3 if has_figures else 1, is_spread)

    def _columns(self, members: Sequence[Part], width: int) -> list[Line]:
        """Each part goes into the column that is the shortest so far."""
        columns: list[list[Line]] = [[] for _ in range(max(1, width // _KEYS_COLUMNS))]
        for part in members:
            min(columns, key=len).extend([*self.draw(part, width // len(columns)), Line()])
        return _flowed([column for column in columns if column], width, gap=0)


def command_of(control: parts.Button | parts.Switch | parts.TextBox) -> Command:
    if isinstance(control, parts.TextBox):
        return "copy_text", control.text
    return (control.action, *control.values) if getattr(control, "enabled", True) else ()


def step_of(control: parts.Choice | parts.Number, by: int) -> Command:
    """The command that picks the next value, or the one before."""
    if isinstance(control, parts.Number):
        number = control.value + by
        return (control.action, number) if control.lowest <= number <= control.highest else ()
    values = [str(option.value) for option in control.options if option.enabled]
    at = values.index(control.value) + by if control.value in values else 0
    return (control.action, values[at % len(values)]) if values else ()


def large_digits(text: str) -> list[str]:
    pieces = Digits(text).render(Style(bold=True))
    return "".join(piece.text for piece in pieces if isinstance(piece, Segment)).splitlines()


def fitted(line: Line, width: int, to_the_right: bool = False) -> Line:
    line = line.copy()
    line.overflow = "ellipsis"
    line.align("right" if to_the_right else "left", width)
    return line


def _running(line: Line, command: Command) -> Line:
    if command:
        line.apply_meta({"command": command})
    return line


def _cap(key: str) -> str:
    return _KEY_CAPS.get(key, key.lower())


def _cell_text(cell: parts.Cell) -> str:
    return f"{_CELL_ICONS.get(cell.icon, '')} {_KEY_CAPS.get(cell.text, cell.text)}".strip()


def _column_widths(rows: Sequence[Sequence[str]], room: int, table: parts.Table) -> list[int]:
    """A wide table loses the columns that do not fit. Any other is stretched or cut to fit."""
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    if table.look == "wide":
        while sum(widths) + len(widths) - 1 > room and len(widths) > 1:
            widths.pop()
        extra = (room - sum(widths) - len(widths) + 1) // len(widths)
        return [width + min(extra, 4) for width in widths]
    last_left = min(table.left, len(widths)) - 1
    widths[last_left] = max(1, widths[last_left] + room - sum(widths) - len(widths) + 1)
    return widths


def _flowed(
    blocks: Sequence[Sequence[Line]], width: int, gap: int, is_spread: bool = False
) -> list[Line]:
    """Blocks of lines side by side, in as many rows as they need."""
    rows: list[list[tuple[Sequence[Line], int]]] = []
    used = width
    for block in blocks:
        size = max(line.cell_len for line in block)
        if used + gap + size > width:
            rows.append([])
            used = -gap
        rows[-1].append((block, size))
        used += gap + size
    lines = []
    for row in rows:
        members, sizes = zip(*row, strict=True)
        space = (width - sum(sizes)) // (len(row) - 1) if is_spread and len(row) > 1 else gap
        for pieces in zip_longest(*members, fillvalue=Line()):
            lines.append(Line(" " * space).join(map(fitted, pieces, sizes)))
    return lines
