"""The way to the other screens, for a frontend that has no room for a row of tools."""

from fifteen_frontends.app.actions import action
from fifteen_frontends.app.parts import Group, Part, Text
from fifteen_frontends.app.screen import Screen

_NOTES = {
    "open_learn": "lessons and the tutor",
    "open_new": "size, mode, level",
    "open_records": "and unfinished games",
    "open_settings": "colours, hints, keys",
    "open_share": "copy or paste",
}
"""These come first, in this order."""
_OTHERS = "copy_scramble", "copy_solution"


class Menu(Screen):
    name, title, icon, needs = "menu", "Menu", "menu", "menu"
    hides_board, shows_solution = False, True

    @action("Times beside the board")
    def toggle_times(self) -> None:
        self.session.set_preferences(show_times=not self.state.preferences.show_times)

    def panel(self) -> list[Part]:
        actions = {each.name: each for each in self.context.common_actions}
        tools = [name for name in actions if actions[name].icon and name != "open_menu"]
        rows: list[Part] = [
            Group([self.button(actions[name], look="tool"), Text(_NOTES.get(name, ""))], "spread")
            for name in dict.fromkeys([*_NOTES, *tools, *_OTHERS])
        ]
        times = self.switch(self.toggle_times, self.state.preferences.show_times)
        return [Group(rows, "list"), times]
