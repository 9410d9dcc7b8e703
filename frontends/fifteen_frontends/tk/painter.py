"""Describes each kind of part in `app/parts.py` as widgets."""

import tkinter as tk
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PIL import Image

from fifteen_frontends.app import Scene, parts
from fifteen_frontends.app.parts import Button, Card, Choice, Group, Part, Table, Text
from fifteen_frontends.tk import controls
from fifteen_frontends.tk.chart import ChartView
from fifteen_frontends.tk.controls import Input
from fifteen_frontends.tk.density import px
from fifteen_frontends.tk.elements import GAP, Box, Element, beside, element, under
from fifteen_frontends.tk.goal import GoalView
from fifteen_frontends.tk.table import TableView
from fifteen_frontends.tk.theme import (
    BODY,
    CAPTION,
    CLOCK,
    FIGURE,
    HEADING,
    INSTRUCTION,
    STRONG,
    Theme,
)

SIDE_WIDTH = 320
_CARD_PADDING, _COLUMNS, _LONGEST_TEXT = 12, 3, 420
_FONTS = {"note": CAPTION, "body": BODY, "lead": STRONG, "heading": HEADING}
_STEADY_HEIGHTS = {"coach": 52, "tutor": 152}
"""These cards keep their height, so that what is under them does not jump."""


class Painter(NamedTuple):
    theme: Theme
    input: Input
    clock: tk.StringVar
    scene: Scene | None
    picture: Image.Image | None
    width: int = SIDE_WIDTH
    """Texts wrap at this width."""
    ground: str = "window"
    """The colour behind the parts: `window`, `surface` or `notice`."""
    centred: bool = False
    is_for_typing: bool = False
    """Whether a box of text takes the keyboard as soon as it is in sight."""

    def draw_all(self, members: Sequence[Part]) -> list[Element]:
        # Above and under the board an empty text keeps its line, so the board keeps its size.
        return [self.draw(part) for part in members if self.centred or _takes_room(part)]

    def draw(self, part: Part) -> Element:
        palette = self.theme.palette
        match part:
            case Text():
                tone = part.tone or ("muted" if part.look == "note" else "text")
                return self.label(part.text, _FONTS[part.look], tone)
            case Button():
                return self._button(part)
            case parts.Switch():
                button = Button(part.action, part.label, part.values, key=part.key, pressed=part.on)
                return self._control(button, "Switch.TCheckbutton", text=f" {part.label}")
            case Choice():
                return self._choice(part).named(part.label)
            case parts.Number(look="slider"):
                return element(controls.Slider, self.input, part).packed(fill="x", expand=True)
            case parts.Number():
                return element(controls.NumberField, self.input, part, palette).named(part.label)
            case parts.TextBox():
                box = element(controls.TextField, self.input, part, self.is_for_typing)
                return self._captioned(part.label, box).named(part.label)
            case parts.Figure():
                return self._figure(part).named(part.look)
            case parts.Thumbnail():
                assert self.scene
                press = partial(self.input.tap, part.action)
                return element(GoalView, press, self.scene, palette, self.picture)
            case parts.Progress():
                return element(controls.ProgressBar, part.share)
            case Table():
                table = element(TableView, self.input, part, self.theme)
                return table.packed(expand=True).named((part.label, part.look))
            case parts.Chart():
                chart = element(ChartView, self.input, part, palette).packed(expand=True)
                return self._card([chart]).packed(expand=True).named("chart")
            case Card():
                return self._message(part).named(("card", part.look))
            case Group():
                return self._group(part).named(part.look)

    def label(self, text: str, font: str = CAPTION, tone: str = "muted") -> Element:
        return element(
            controls.Label,
            text=text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}...",
            font=font,
            foreground=self.theme.palette.colour(tone),
            background=self.theme.palette.colour(self.ground),
            wraplength=px(self.width),
            anchor="center" if self.centred else "w",
            justify="center" if self.centred else "left",
        )

    def box(self, elements: Sequence[Element], **options: Any) -> Element:
        return Element(Box, ([elements], {"style": f"{self.ground}.TFrame", **options}))

    def at_least(self, height: int, elements: Sequence[Element]) -> list[Element]:
        """With an empty strut of this height at their side."""
        return [self.box([], height=px(height)).named("strut").packed(side="right"), *elements]

    def _card(self, elements: Sequence[Element], ground: str = "surface") -> Element:
        return self.box(elements, style=f"{ground}Card.TFrame", padding=(px(_CARD_PADDING), px(9)))

    def _captioned(self, caption: str, field: Element) -> Element:
        return self.box(under([self.label(caption), field], 3))

    def _control(self, button: Button, style: str, **options: Any) -> Element:
        kind = controls.Radio if style in ("Tab.Toolbutton", "TRadiobutton") else controls.Push
        options = {"style": style, "text": button.label, "image": "", "compound": "none", **options}
        return Element(kind, ([self.input, button], options), name=button.action)

    def _button(self, button: Button) -> Element:
        is_accented = button.look == "primary" or (button.look == "" and button.pressed)
        style = "Accent.TButton" if is_accented else "Toolbutton" if button.look else "TButton"
        style = f"{self.ground}.{style}"
        if not button.icon:
            return self._control(button, style)
        text = "" if button.look == "bare" else button.label
        roles = ("window", "muted") if is_accented else ("text", "faint")
        usual, dimmed = (self.theme.icon(button.icon, role, bool(text)) for role in roles)
        image, compound = (usual, "disabled", dimmed), "left" if text else "image"
        return self._control(button, style, text=text, image=image, compound=compound)

    def _choice(self, choice: Choice) -> Element:
        if choice.look == "menu":
            menu = element(controls.Menu, self.input, choice, self.theme.palette)
            return self._captioned(choice.label, menu)
        buttons = [self._option(choice, option) for option in choice.options]
        if choice.look != "list":
            shares = [each.packed(expand=self.width <= SIDE_WIDTH) for each in buttons]
            return self.box(beside(shares, 2 if choice.look == "tabs" else 6))
        notes = [
            self.label(o.note).packed(fill="y", expand=True, anchor="e") for o in choice.options
        ]
        columns = [self.box(buttons).packed(expand=True), self.box(notes)]
        return self._captioned(choice.label, self.box(beside(columns)))

    def _option(self, choice: Choice, option: parts.Option) -> Element:
        button = Button(choice.action, option.label, (option.value,), enabled=option.enabled)
        if choice.look == "pictures":
            picture = self.theme.picture(option.value)
            return self._control(button, "TButton", image=picture, compound="top")
        style = "Tab.Toolbutton" if choice.look == "tabs" else "TRadiobutton"
        return self._control(replace(button, pressed=option.value == choice.value), style)

    def _figure(self, figure: parts.Figure) -> Element:
        """With a caption it is a card. Without one it is the value alone, very large."""
        inner = self._replace(ground="surface") if figure.caption else self
        font = INSTRUCTION if figure.look == "instruction" else FIGURE
        value = inner.label(figure.value, font if figure.caption else CLOCK, "text")
        if figure.look == "clock":
            value = element(controls.Label, **value.arguments[1], textvariable=self.clock)
        if not figure.caption:
            return value
        padding = px(_CARD_PADDING), px(9), px(4), px(7)
        words = [inner.label(figure.caption), value]
        return self.box(words, style="surfaceCard.TFrame", padding=padding)

    def _message(self, card: Card) -> Element:
        ground = "notice" if card.look == "proposal" else "surface"
        inner = self._replace(
            ground=ground, width=self.width - 2 * _CARD_PADDING - 2, centred=False
        )
        detail = Text(card.detail, "body" if card.look in ("tutor", "proposal") else "note")
        words = [Text(card.caption), Text(card.headline, "lead", card.tone), detail]
        content = under(inner.draw_all(words), 2)
        if card.parts:
            box = inner.box(under(inner.draw_all(card.parts)))
            content.append(box.packed(side="bottom", pady=(px(8), px(2))))
        return self._card(inner.at_least(_STEADY_HEIGHTS.get(card.look, 0), content), ground)

    def _group(self, group: Group) -> Element:
        if group.look == "columns":
            return self._columns([part for part in group.parts if isinstance(part, Table)])
        members = self.draw_all(group.parts)
        match group.look:
            case "list":
                return self.box(under(members, 2))
            case "player":
                return self.box(beside(members, 2))
            case "scores":
                figures = self.box(under([each.packed(expand=True) for each in members[:-1]]))
                return self.box(beside([figures.packed(expand=True), members[-1]], GAP))
            case "spread" | "heading":
                # The width that is left over goes to the part before the last, or to a title.
                wide = max(0, len(members) - 2) if group.look == "spread" else 0
                members = [each.packed(fill="none") for each in members]
                members[wide] = members[wide].packed(expand=True, anchor="center" if wide else "w")
                return self.box(beside(members))
        # A button lines up with the field beside it, and not with that field's caption.
        shares = [
            each.packed(fill="x", anchor="s", expand=each.kind is not controls.NumberField)
            for each in members
        ]
        return self.box(beside(shares))

    def _columns(self, tables: Sequence[Table]) -> Element:
        """Each table is shown whole, in the column that is the shortest so far."""
        columns: list[list[Element]] = [[] for _ in range(_COLUMNS)]
        heights = [0] * _COLUMNS
        for table in tables:
            at = heights.index(min(heights))
            heights[at] += len(table.rows) + 2
            columns[at].append(element(TableView, self.input, table, self.theme, len(table.rows)))
        return self.box(
            beside([self.box(under(each)).packed(expand=True) for each in columns], GAP)
        )


def _takes_room(part: Part) -> bool:
    match part:
        case Text(text="") | Group(look="keypad"):
            return False
    return True
