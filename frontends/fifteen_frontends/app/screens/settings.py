"""The player's preferences, which take effect at once."""

import re
from functools import partial

from fifteen_frontends.app.actions import action
from fifteen_frontends.app.parts import Cell, Choice, Group, Part, Row, Table, Text
from fifteen_frontends.app.screen import Question, Screen, options
from fifteen_frontends.app.screens.moving import MovingScreen
from fifteen_kit import USUAL_KEYS, Scheme

_THEMES = {"": "Automatic", "light": "Light", "dark": "Dark"}
_ANIMATION_MS = {"slow": 250, "usual": 110, "fast": 50, "off": 0}
_SWITCHES = {
    "hover": "Move tiles by hovering",
    "inverted_arrows": "Keys move the gap, not the tile",
    "method_hints": "Hints follow the tutor's method",
    "count_slides": "Count slides, not moves",
    "board_only": "Only the board and the clock",
}
_COMMANDS = {name: name.title() for name in USUAL_KEYS} | {
    "next": "Next game",
    **{way: f"Move {way}" for way in ("up", "left", "down", "right")},
}
_BINDABLE = re.compile(r".|[a-z]+|Enter|Space|Backspace|Delete|Insert|Home|End|PageUp|PageDown")
"""Keys are shared by all frontends, and browsers and terminals keep F5, Ctrl+W and their like."""


class Settings(Screen):
    name, title, icon, keys = "settings", "Settings", "settings", ("F2",)

    def enter(self) -> None:
        self._awaited = ""
        """The command whose new key is awaited."""

    @action()
    def choose_theme(self, name: str) -> None:
        self.session.set_preferences(theme=name)

    @action()
    def choose_scheme(self, name: str) -> None:
        self.session.set_preferences(scheme=name)

    @action()
    def choose_animation(self, name: str) -> None:
        self.session.set_preferences(animation_ms=_ANIMATION_MS.get(name))

    @action("The first four switches", "H", "A", "M", "S", values=list(_SWITCHES))
    def flip(self, name: str) -> None:
        if name in _SWITCHES:
            self.session.set_preferences(**{name: not getattr(self.state.preferences, name)})

    @action("Change the keys", "K", values=list(_COMMANDS))
    def await_key(self, command: str) -> None:
        self._awaited = command if command in _COMMANDS else ""

    @action("Reset the keys", "R", icon="restart")
    def reset_keys(self) -> None:
        self.session.set_preferences(keys=USUAL_KEYS)

    def awaits_key(self) -> bool:
        return bool(self._awaited)

    def take_key(self, key: str) -> None:
        command, commands = self._awaited, list(_COMMANDS)
        if step := {"Up": -1, "Down": 1}.get(key):
            self._awaited = commands[(commands.index(command) + step) % len(commands)]
        elif key in ("Esc", "Tab"):
            self._awaited = ""
        elif not _BINDABLE.fullmatch(key):
            self.notify(f"{key} cannot be given another job. Press another key, or Esc")
        else:
            self._awaited = ""
            self._offer_key(command, key)

    def bar(self) -> list[Part]:
        return [Text("Settings are remembered.")]

    def panel(self) -> list[Part]:
        chosen = self.state.preferences
        speed = min(_ANIMATION_MS, key=lambda name: abs(_ANIMATION_MS[name] - chosen.animation_ms))
        schemes = Choice(self.choose_scheme.name, "Colours", options(Scheme), chosen.scheme)
        speeds = Choice(self.choose_animation.name, "Animation", options([*_ANIMATION_MS]), speed)
        switches = [
            self.switch(self.flip, getattr(chosen, name), name, label=label)
            for name, label in _SWITCHES.items()
        ]
        stop = [each for each in self.context.common_actions if each.name == "stop_server"]
        return [
            Choice(self.choose_theme.name, "Theme", options(_THEMES), chosen.theme, "tabs"),
            Group([schemes, speeds]),
            Group(switches, "list"),
            Table(
                "Keys: choose one to change it", (), [*map(self._key_row, _COMMANDS)], look="keys"
            ),
            Group([self.button(each) for each in (self.reset_keys, *stop)]),
        ]

    def _key_row(self, command: str) -> Row:
        is_awaited = command == self._awaited
        key = Cell(self.state.preferences.keys[command])
        cells = Cell(_COMMANDS[command]), Cell("Press a key", "accent") if is_awaited else key
        return Row(cells, self.await_key.name, command, is_awaited)

    def _offer_key(self, command: str, key: str) -> None:
        """Ask before a key is taken from another command."""
        keys, wanted = self.state.preferences.keys, _COMMANDS[command]
        bind = partial(self.session.set_key, command, key)
        if key == keys[command]:
            return
        if rival := next((_COMMANDS[name] for name in keys if keys[name] == key), ""):
            detail = f"If {wanted} takes it, {rival} gets {keys[command]}."
        elif rival := self._job_of(key, but=f"{{{command}}}"):
            detail = f"If {wanted} takes it, {key} no longer does that during a game."
        else:
            bind()
            return
        self.ask(Question(f"{key} is the key for {rival}", detail, "Leave it", "Take it", bind))

    def _job_of(self, key: str, but: str) -> str:
        games = (each for each in self.context.screens.values() if isinstance(each, MovingScreen))
        bindings = (binding for screen in games for binding in screen.bindings())
        rivals = (b.action for b in bindings if b.key == key and but not in b.action.keys)
        return next((rival.label for rival in rivals), "")
