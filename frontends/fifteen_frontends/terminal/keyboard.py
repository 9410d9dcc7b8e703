"""Names keys as the app does, and lets them work the controls that have no key of their own."""

from collections.abc import Iterable, Iterator

from textual import events

from fifteen_frontends.app import App, View
from fifteen_frontends.app.parts import Button, Card, Choice, Group, Number, Part, Switch, TextBox
from fifteen_frontends.common.keyboards import KEY_NAMES, letter_for_character
from fifteen_frontends.terminal.painter import Command, command_of, step_of

_NAMES = KEY_NAMES | {"escape": "Esc", "pageup": "PageUp", "pagedown": "PageDown"}


def name_key(event: events.Key) -> str:
    """Caps Lock and other layouts press the same keys."""
    if event.is_printable and (typed := event.character) and "+" not in event.key:
        return _NAMES.get(typed) or (letter_for_character(typed) or typed).upper()
    return "+".join(_NAMES.get(word, word.title()) for word in event.key.split("+"))


class Focus:
    """The control that Left, Right, Space and Enter work. Tab goes to the next.

    A screen that has no use for the arrows is a form. There one control always has the focus,
    and Up and Down move it. On any other screen, a key that is not the control's ends the focus.
    """

    def __init__(self) -> None:
        self.control: Part | None = None
        self.typed = ""
        """The digits typed into a number so far."""
        self._controls: list[Part] = []
        self._screen, self._is_form = "", False

    def follow(self, view: View) -> None:
        self._is_form = view.keys.keys().isdisjoint(("Up", "Left"))
        self._controls = list(self._find(view.panel))
        if view.screen != self._screen:
            self._screen, self.control, self.typed = view.screen, None, ""
        same = (each for each in self._controls if _identity(each) == _identity(self.control))
        first = self._controls[0] if self._is_form and self._controls else None
        self.control = None if view.question or view.awaits_key else next(same, first)
        if isinstance(number := self.control, Number) and self.typed:
            # The number may have been changed in another way since, such as by a click.
            is_stale = number.lowest <= int(self.typed) != number.value
            self.typed = "" if is_stale else self.typed

    def step(self, by: int = 1) -> None:
        if controls := self._controls:
            at = controls.index(self.control) + by if self.control else min(by, 0)
            self.control, self.typed = controls[at % len(controls)], ""

    def take(self, key: str, app: App) -> bool:
        """Says whether the key was for the focus."""
        steps = {"Shift+Tab": -1} | ({"Up": -1, "Down": 1} if self._is_form else {})
        if key in steps and (self.control or key == "Shift+Tab"):
            self.step(steps[key])
        elif (command := self._command_for(key)) is None:
            if not (self._is_form or key == "Tab"):
                self.control = None
            return False
        elif command:
            app.run(*command)
        return True

    def _command_for(self, key: str) -> Command | None:
        """Empty for a key that is the control's, but changes nothing."""
        match control := self.control:
            case Choice() | Number() if key in ("Left", "Right"):
                self.typed = ""
                return step_of(control, 1 if key == "Right" else -1)
            case Number() if key.isdecimal() or key == "Backspace":
                typed = self.typed[:-1] if key == "Backspace" else self.typed + key
                # A digit too many begins another number.
                self.typed = typed if int(typed or 0) <= control.highest else key
                number = int(self.typed or 0)
                return (control.action, number) if number >= control.lowest else ()
            case Button() | Switch() | TextBox() if key in ("Space", "Enter"):
                return command_of(control)
        return None

    def _find(self, parts: Iterable[Part]) -> Iterator[Part]:
        for part in parts:
            match part:
                case Group(look="keypad"):
                    pass
                case Group() | Card():
                    yield from self._find(part.parts)
                case Button() | Switch() if self._is_form or not part.key:
                    yield from [part] * bool(command_of(part))
                case Choice() | Number() | TextBox(action=""):
                    yield part


def _identity(control: Part | None) -> object:
    """What stays the same from view to view."""
    if isinstance(control, Button | Switch):
        return command_of(control)
    return type(control), getattr(control, "label", "")
