"""The fields for a size and a goal, which a new game and an entered board share."""

from contextlib import suppress

from fifteen_core import GOALS, Goal, InvalidBoardError, Puzzle, Size, goal_boards, parse_size
from fifteen_frontends.app.actions import action
from fifteen_frontends.app.parts import Choice, Group, Number
from fifteen_frontends.app.screen import Screen, options
from fifteen_frontends.common.art.colours import as_puzzle

_OWN_GOAL = "own goal"
_SIDES = 2, 100


class ShapeScreen(Screen):
    def load_shape(self, puzzle: Puzzle) -> None:
        self._own_goal = None if puzzle.goal_name else puzzle
        self._goal_name = puzzle.goal_name or _OWN_GOAL
        self.resize(puzzle.goal.size)

    def resize(self, size: Size) -> None:
        self.size = parse_size(size)
        self._goals: dict[str, Puzzle] = {}
        for name in GOALS:
            with suppress(InvalidBoardError):
                self._goals[name] = as_puzzle(goal_boards(name, *self.size)[0])
        if self._own_goal and self._own_goal.goal.size == self.size:
            self._goals[_OWN_GOAL] = self._own_goal
        if self._goal_name not in self._goals:
            self._goal_name = "standard"

    def reshaped(self) -> None:
        """Called when the player has changed the size or the goal."""

    @property
    def goal(self) -> Goal:
        return self.example if self._goal_name == _OWN_GOAL else self._goal_name

    @property
    def example(self) -> Puzzle:
        """A puzzle with the chosen size and goal."""
        return self._goals[self._goal_name]

    @action()
    def set_width(self, width: int) -> None:
        self.resize((width, self.size[1]))
        self.reshaped()

    @action()
    def set_height(self, height: int) -> None:
        self.resize((self.size[0], height))
        self.reshaped()

    @action()
    def choose_goal(self, name: str) -> None:
        self._goal_name = name if name in self._goals else "standard"
        self.reshaped()

    def shape_fields(self) -> Group:
        width = Number(self.set_width.name, "Width", self.size[0], *_SIDES)
        height = Number(self.set_height.name, "Height", self.size[1], *_SIDES)
        goals = Choice(self.choose_goal.name, "Goal", options(list(self._goals)), self._goal_name)
        return Group([width, height, goals])
