"""What a format finds in the input, before each board has met its goal and its attempt."""

import reprlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from fifteen_core import Board, Goal, InvalidBoardError, Puzzle
from fifteen_kit.formats.moves import scrambled
from fifteen_kit.formats.reading.labels import cells_of, is_labelled

quoted = reprlib.repr  # Someone's text, short enough for a message.
FROM_ZERO = -1


class Found(NamedTuple):
    """A board, a goal alone, an attempt alone, or the `fault` that makes the text none of these."""

    line: int
    board: Board | None = None
    goal: Goal | None = None
    id: str | None = None
    fault: str = ""
    moves: str | None = None
    scramble: str = ""
    """Moves that make the start from the goal. The board then gives only the size."""
    left_out: int = 0
    """The number that the tiles skipped as they were written, or `FROM_ZERO`."""
    may_wait: bool = False
    """Whether lines further down may still give its goal or its attempt."""
    fields: Mapping[str, Any] = {}
    """The whole row or record in which it stands."""
    words: str = ""
    """The tiles as they were written, if they are not the board's numbers. Without a board they
    are a fault, unless a goal comes that has the same tiles."""

    @property
    def has_tiles(self) -> bool:
        return bool(self.board or self.words)

    def with_goal(self, goal: "Found") -> "Found":
        if not self.has_tiles:
            return self
        if goal.words and not goal.board and (self.words or is_labelled(goal.words)):
            return self._replace(goal=goal.words)
        # A goal from a field or an option has no line of its own.
        line = goal.line or self.line
        if not (goal.board or goal.goal):
            return Found(line, id=self.id, fault=f"the goal: {goal.fault}")
        if self.board and goal.board and goal.left_out != self.left_out:
            return Found(line, id=self.id, fault="the start and the goal have different tiles")
        return self._replace(goal=goal.board or goal.goal)

    def puzzle(self) -> Puzzle:
        goal = self.goal
        if self.has_tiles and isinstance(goal, str) and "/" in goal and not self.scramble:
            return Puzzle.parse(self.words or str(self.board), goal)
        if self.board is None:
            raise InvalidBoardError(self.fault or "this goal has no board")
        if goal is None and self.left_out > 0:
            tiles = list(range(1, len(self.board.tiles)))
            tiles.insert(self.left_out - 1, 0)
            goal = Board(tiles, self.board.width)
        if self.words:
            labels = zip(self.board.tiles, cells_of(self.words), strict=True)
            return Puzzle(self.board, goal, labels={tile: word for tile, word in labels if tile})
        puzzle = Puzzle(self.board, goal)
        return puzzle.at(scrambled(puzzle.goal, self.scramble).start) if self.scramble else puzzle
