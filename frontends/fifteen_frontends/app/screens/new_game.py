"""Deals a game of a chosen size, goal, mode and difficulty."""

from fifteen_core import parse_size
from fifteen_frontends.app.actions import action
from fifteen_frontends.app.parts import Choice, Group, Number, Option, Part, Text
from fifteen_frontends.app.screen import options, pick
from fifteen_frontends.app.screens.moving import describe_dealing
from fifteen_frontends.app.screens.shape import ShapeScreen
from fifteen_frontends.app.view import Scene
from fifteen_frontends.common.wording import count_moves, describe_size
from fifteen_kit import MARATHON_BOARDS, Level, Mode

MODES = {
    Mode.CLASSIC: "Solve one board against the clock.",
    Mode.LEARN: "The tutor names each step, and says more when you ask.",
    Mode.FEWEST: "No clock, and undo is free. How near the shortest way can you come?",
    Mode.BLIND: "Study the board. Your first move turns the tiles face down.",
    Mode.RELAY: "This size, then each smaller one down to 2x2, on one clock.",
    Mode.MARATHON: f"{MARATHON_BOARDS} boards in a row, on one clock.",
    Mode.DAILY: "Today's board, the same for everyone. Your first try counts.",
}
_SQUARES = "3x3", "4x4", "5x5", "6x6"
_EXACT = "exactly"
_LEAVING = "Start leaves your game unfinished. Records lists it, to be played on as practice."


class NewGame(ShapeScreen):
    name, title, icon, keys = "new", "New game", "plus", ("N", "Ctrl+N")
    _distance = 20

    def enter(self) -> None:
        settings = self.state.settings
        self.load_shape(self.state.puzzle)
        self.resize(settings.size)
        self._mode, self._awaits_deal = settings.mode, False
        if isinstance(settings.difficulty, Level):
            self._level: str = settings.difficulty
        else:
            self._level, self._distance = _EXACT, settings.difficulty

    def leave(self) -> None:
        self.session.cancel()

    def follow(self) -> None:
        self._levels = self.session.levels(self.example)
        if self._awaits_deal and not self.state.dealing.running:
            self._awaits_deal = False
            if not self.state.dealing.error:
                self.open()

    def reshaped(self) -> None:
        self._awaits_deal = False
        self.session.cancel()

    @action("Start", "Enter", icon="play", when=lambda state: not state.dealing.running)
    def deal(self) -> None:
        level = self._chosen_level()
        difficulty = self._distance if level == _EXACT else level
        self.session.new_game(self.size, goal=self.goal, difficulty=difficulty, mode=self._mode)
        self._awaits_deal = True

    @action("A square board", "3", "4", "5", "6", values=_SQUARES)
    def choose_size(self, size: str) -> None:
        self.resize(parse_size(size))
        self.reshaped()

    @action("Next mode", "M")
    def choose_mode(self, name: str | None = None) -> None:
        self._mode = Mode(pick(Mode, self._mode, name))
        self.reshaped()

    @action("Next difficulty", "D")
    def choose_level(self, name: str | None = None) -> None:
        self._level = pick(self._offered(), self._chosen_level(), name)
        self.reshaped()

    @action()
    def set_distance(self, moves: int) -> None:
        self._level, self._distance = _EXACT, moves
        self.reshaped()

    def scene(self) -> Scene:
        return self.goal_scene(self.example)

    def panel(self) -> list[Part]:
        size, level, offered = describe_size(self.size), self._chosen_level(), self._offered()
        levels = [Option(each, each.title(), self._note(each), each in offered) for each in Level]
        levels.append(Option(_EXACT, "Exactly", count_moves(self._distance), _EXACT in offered))
        distance = Number(self.set_distance.name, "Moves from the goal", self._distance, 1, 99_999)
        status = describe_dealing(self.state) or (_LEAVING if self.stake() else "")
        return [
            Choice(self.choose_size.name, "Size", options(_SQUARES), size, "tabs"),
            self.shape_fields(),
            Choice(self.choose_mode.name, "Mode", options(Mode), self._mode),
            Text(MODES[self._mode]),
            Choice(self.choose_level.name, "Difficulty", levels, level, "list"),
            *([distance] if level == _EXACT else []),
            Text(status, tone="bad" if self.state.dealing.error else ""),
            Group([self.button(self.deal, look="primary")], "footer"),
        ]

    def _offered(self) -> list[str]:
        if not (self._mode.has_levels and self.example.one_goal):
            return [Level.RANDOM]
        return [*(self._levels or Level), _EXACT]

    def _chosen_level(self) -> str:
        return self._level if self._level in self._offered() else Level.RANDOM

    def _note(self, level: Level) -> str:
        if not (levels := self._levels):
            return "..."
        if (distance := levels.get(level)) is not None:
            return count_moves(distance)
        unknown = f"not known for this {'size' if self.example.one_goal else 'goal'}"
        return "any solvable board" if level in levels else unknown
