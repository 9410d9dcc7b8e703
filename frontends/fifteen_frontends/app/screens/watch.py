"""A solution that plays at once, until the player takes over with a move of their own."""

from dataclasses import replace

from fifteen_frontends.app.actions import action
from fifteen_frontends.app.screens.moving import MOVE_KEYS
from fifteen_frontends.app.screens.solve import Solve
from fifteen_frontends.app.view import Scene


class Watch(Solve):
    name, title, needs, plays_at_once = "watch", "Solving", "watch", True
    hides_board = False

    # The arrows move tiles here.
    step_back = replace(Solve.step_back, keys=("comma",))
    step_forward = replace(Solve.step_forward, keys=("period",))

    @action("Take over", *MOVE_KEYS, values="nwsenwse")
    def press_arrow(self, direction: str) -> None:
        self.session.press_arrow(direction)
        self.open()

    @action()
    def press(self, cell: int) -> None:
        self.session.move(*divmod(cell, self.state.board.width))
        self.open()

    def scene(self) -> Scene:
        return replace(super().scene(), input="tiles")
