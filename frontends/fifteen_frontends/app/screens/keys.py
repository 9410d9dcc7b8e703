"""Every key, listed from the actions themselves."""

from collections.abc import Collection

from fifteen_frontends.app.actions import Action
from fifteen_frontends.app.parts import Cell, Group, Part, Row, Table
from fifteen_frontends.app.screen import Screen

_RUNS = {
    "Up Left Down Right": "Arrows",
    "Shift+Up Shift+Left Shift+Down Shift+Right": "Shift+Arrows",
    "0 1 2 3 4 5 6 7 8 9": "0-9",
}


class Keys(Screen):
    name, title, icon, keys, layout = "keys", "Keys", "keys", ("?", "F1"), "page"

    def enter(self) -> None:
        """An action that several screens share is listed with the first of them."""
        listed = list(self.context.common_actions)
        self._tables: list[Part] = []
        for screen in self.context.screens.values():
            own = [each for each in screen.actions.values() if each not in listed]
            listed += own
            if (table := _table(screen.title, screen, own)).rows:
                self._tables.append(table)
        self._tables.insert(1, _table("Everywhere", self, self.context.common_actions))

    def panel(self) -> list[Part]:
        return [Group(self._tables, "columns")]


def _table(title: str, screen: Screen, actions: Collection[Action]) -> Table:
    rows, bindings = [], screen.bindings()
    for action in actions:
        keys = [binding.key for binding in bindings if binding.action is action]
        count = 2 if action.name in screen.host.first_keys else 1
        text = " ".join(keys if action.values else keys[:count])
        for run, name in _RUNS.items():
            text = text.replace(run, name)
        if action.label and text:
            rows.append(Row([Cell(action.label.rstrip(".")), Cell(text)]))
    return Table(title, (), rows, look="keys")
