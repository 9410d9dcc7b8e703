"""Takes a puzzle of letters, colours or numbers as text, for a player who has no image."""

import re

from fifteen_core import FifteenError, Puzzle
from fifteen_frontends.app.actions import action
from fifteen_frontends.app.parts import Card, Part, Text, TextBox
from fifteen_frontends.app.screens.my_puzzle.give import Give, ImageScreen
from fifteen_frontends.common.wording import sentence

_NOW = (
    "Put / between the rows, and _ for the gap. Any letters, colours or numbers will do: "
    "RATE/YOUR/MIND/PLA_, or red red/blue _."
)
_SOLVED = (
    "Type the same tiles in their final order, with x for a cell that may hold anything. "
    "For numbers in the usual order, leave it empty."
)
_UNSOLVABLE = "These tiles cannot reach that goal. Look for a typing slip, such as two swapped."


class TypeTiles(ImageScreen):
    name, title, layout = "type-tiles", "Type the tiles", "page"
    _start = _goal = _problem = ""
    _asks_goal = False

    def enter(self) -> None:
        self._asks_goal, self._problem = False, ""

    def draft(self) -> tuple[str, str]:
        return self._start, self._goal

    def restore(self, draft: tuple[str, str]) -> None:
        self._start, self._goal = draft

    @action()
    def take_start(self, text: str) -> None:
        self._start, self._asks_goal = _tidied(text), bool(text.strip())
        self._problem = ""

    @action()
    def take_goal(self, text: str) -> None:
        self._goal = _tidied(text)
        try:
            puzzle = Puzzle.parse(self._start, self._goal or None)
        except FifteenError as error:
            self._problem = sentence(error)
            return
        self._problem = "" if puzzle.solvable else _UNSOLVABLE
        if puzzle.solvable:
            self.scanner.confirmed = puzzle
            self.open("follow")

    @action("", "Esc")
    def back(self) -> None:
        self.open(self.name if self._asks_goal else Give.name)
        self._asks_goal = False

    def panel(self) -> list[Part]:
        problem = [Card("Something is wrong", self._problem, "bad")] if self._problem else []
        if not self._asks_goal:
            box = TextBox("The tiles as they are now", "Next", self._start, self.take_start.name)
            return [Text(_NOW, "body"), box, *problem]
        box = TextBox("The tiles when solved", "Solve it", self._goal, self.take_goal.name)
        return [Text(_SOLVED, "body"), box, *problem, Text(f"Now: {self._start[:500]}")]


def _tidied(text: str) -> str:
    """On one line. If no row has a space or a comma in it, each character is a tile."""
    rows = [row.strip() for row in text.replace("/", "\n").splitlines() if row.strip()]
    is_packed = len(rows) > 1 and not re.search(r"[\s,]", "".join(rows))
    return "/".join(map(" ".join, rows) if is_packed else rows)
