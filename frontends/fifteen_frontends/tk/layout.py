"""The window's layout: a toolbar, the board with a bar under it, a panel and a status line."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from tkinter.font import nametofont

from fifteen_frontends.app import View
from fifteen_frontends.app.parts import Button, Card, Group, Part, Table, Text
from fifteen_frontends.tk.density import SMALLEST_WINDOW, px
from fifteen_frontends.tk.elements import Element, beside, element, under
from fifteen_frontends.tk.painter import SIDE_WIDTH, Painter
from fifteen_frontends.tk.scrolling import MARGIN, Scrolled
from fifteen_frontends.tk.theme import BODY

FULL_WIDTH = SMALLEST_WINDOW[0] - 2 * MARGIN
_FORM_WIDTH, _BAR_HEIGHT = 520, 34
_TOOLS_ON_THE_RIGHT, _TOOLS_AS_ICONS = 4, 2
_TOOL_WIDTH = 44
"""What a tool takes besides its label."""
_HOW_TO_MOVE = "Click or drag a tile in line with the gap, or push one with the arrow keys."


def lay_out(view: View, painter: Painter, stage: Element, width: int) -> list[Element]:
    """The stage is the board or the photo. The width is the window's, in pixels."""
    margin = px(MARGIN)
    body = painter.box(_body(view, painter, stage), padding=(margin, margin, 0, 0))
    note = painter._replace(width=FULL_WIDTH).label(
        _HOW_TO_MOVE if view.scene and view.scene.movable else ""
    )
    zoom = [painter.draw(replace(view.zoom, look="tool")).packed(fill="x")] if view.zoom else []
    status = painter.at_least(_BAR_HEIGHT, beside([note.packed(expand=True), *zoom]))
    head = [
        painter.box(_tools(view.tools, painter, width), padding=(margin, px(10))),
        painter.box([], style="tray.TFrame", height=1).named("rule"),
    ]
    return [
        *(() if view.layout == "bare" else head),
        body.packed(expand=True).named("body"),
        painter.box(status, padding=(margin, 0)).named("status"),
    ]


def _body(view: View, painter: Painter, stage: Element) -> list[Element]:
    question, margin = [_with_keys(view.question)] if view.question else [], (0, px(MARGIN))
    stage = stage.packed(expand=True, padx=margin)
    if view.layout == "bare":
        banner = painter._replace(width=FULL_WIDTH, centred=True).draw_all([*view.top, *question])
        return [painter.box(under(banner)).packed(padx=margin, pady=(0, px(8))), stage]
    if view.layout == "page":
        # Across the whole window, a few buttons and sentences would be hard to take in.
        is_wide = any(_is_wide(part) for part in view.panel)
        painter = painter._replace(
            width=FULL_WIDTH if is_wide else _FORM_WIDTH,
            is_for_typing=not any(isinstance(part, Group) for part in view.panel),
        )
        page = _panel(view, question, painter)
        return [page.packed(expand=True, fill="both" if is_wide else "y")]
    bar = _bar(view.bar, painter._replace(width=FULL_WIDTH - SIDE_WIDTH - MARGIN, centred=True))
    bar = bar.packed(side="bottom", padx=margin, pady=(px(12), 0))
    return [_panel(view, question, painter).packed(side="right"), bar, stage]


def _is_wide(part: Part) -> bool:
    return isinstance(part, Table) or (isinstance(part, Group) and part.look == "columns")


def _panel(view: View, question: Sequence[Part], painter: Painter) -> Element:
    """A question stays in sight above what scrolls, and a footer under it."""
    parts = [*view.top, *view.panel]
    footer = [part for part in parts if isinstance(part, Group) and part.look == "footer"]
    content = under(painter.draw_all([part for part in parts if part not in footer]))
    scrolled = element(Scrolled, content, painter.width).named(view.screen).packed(expand=True)
    above, below = (
        [each.packed(padx=(0, px(MARGIN))) for each in painter.draw_all(fixed)]
        for fixed in (question, footer)
    )
    return painter.box(under([*above, scrolled, *below])).named("panel")


def _tools(tools: Sequence[Button], painter: Painter, width: int) -> list[Element]:
    """From the right, as many tools lose their labels as it takes for all to fit."""
    room = width - px(2 * MARGIN + _TOOL_WIDTH * len(tools))
    widths = accumulate(map(nametofont(BODY).measure, (tool.label for tool in tools)))
    labelled = min(sum(each <= room for each in widths), len(tools) - _TOOLS_AS_ICONS)
    icons = (replace(tool, look="bare") for tool in tools[max(1, labelled) :])
    buttons = painter.draw_all([replace(tools[0], look="primary"), *tools[1:labelled], *icons])
    buttons[-_TOOLS_ON_THE_RIGHT] = buttons[-_TOOLS_ON_THE_RIGHT].packed(
        expand=True, fill="y", anchor="e"
    )
    return beside(buttons, 2)


def _bar(parts: Sequence[Part], painter: Painter) -> Element:
    """Buttons stand side by side in its middle, and other parts under one another."""
    buttons = [part for part in parts if isinstance(part, Button)]
    if buttons and len(buttons) == len(parts):
        bordered = [replace(each, look="") if each.look == "tool" else each for each in buttons]
        content = [painter.box(beside(painter.draw_all(bordered))).packed(fill="none")]
    else:
        content = under(painter.draw_all(parts), 8)
    content = [each.packed(expand=True) for each in content]
    return painter.box(painter.at_least(_BAR_HEIGHT, content)).named("bar")


def _with_keys(question: Card) -> Card:
    groups = (part for part in question.parts if isinstance(part, Group))
    answers = (each for group in groups for each in group.parts if isinstance(each, Button))
    keys = Text("     ".join(f"{each.key}: {each.label}" for each in answers))
    return replace(question, look="proposal", parts=[*question.parts, keys])
