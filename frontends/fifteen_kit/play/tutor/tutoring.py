"""Keeps the tutor's plan up with a game, and decides how much the tutor says."""

from enum import IntEnum
from functools import partial

from fifteen_core import Game
from fifteen_kit.play.background import Runner, Task, TaskStatus
from fifteen_kit.play.tutor.plan import Guidance, Plan, is_quick
from fifteen_kit.play.tutor.stages import finished_rows


class Detail(IntEnum):
    """How much of the guidance the player has asked for."""

    STEP = 0
    AIM = 1
    ROUTE = 2
    MOVE = 3


class Tutoring:
    """For one puzzle. The method is asked again only when the player leaves its plan."""

    def __init__(self, game: Game, runner: Runner) -> None:
        self._game, self._runner = game, runner
        self.detail, self.status = Detail.STEP, TaskStatus()
        self.guidance: Guidance | None = None
        self.broken_row: int | None = None
        self.undos_to_mend: int | None = None
        self._plan: Plan | None = None
        self._planning: Task[Plan] | None = None
        self._last_step: Guidance | None = None
        self._most_rows: tuple[int, ...] = ()
        self._most_rows_after = game.history[:0]
        """The slides that last led to a board with that many rows finished."""

    def ask_more(self, least: Detail = Detail.STEP) -> None:
        self.update()
        self.detail = Detail(max(least, min(self.detail + 1, Detail.MOVE)))

    def board_changed(self) -> None:
        """The aim and the route stay for the whole step. The move is for one board."""
        if self._planning:
            self._planning.cancel()
        self.detail, self.status = min(self.detail, Detail.ROUTE), TaskStatus()
        self.guidance = self._planning = None

    def update(self) -> None:
        game = self._game
        if self.guidance or self.status.error or game.won:
            return
        if not (self._planning or (self._plan and self._plan.catch_up(game.board))):
            request = game.puzzle.at(game.board), self._last_step
            if is_quick(game.board):
                self._planning = self._runner.run(partial(Plan, *request))
            else:
                self._planning = self._runner.search(Plan, *request)
        if self._planning:
            self.status = self._planning.status
            self._plan = None if self.status.running else self._planning.result
        if self._plan:
            self._guide(self._plan.guidance())

    def _guide(self, guidance: Guidance) -> None:
        if self._last_step and self._last_step.title != guidance.title:
            self.detail = Detail.STEP
        self.guidance = self._last_step = guidance
        self._look_for_broken_row()
        self._game.mark_assisted()

    def _look_for_broken_row(self) -> None:
        """Undoing the moves that finished a row does not break it."""
        game = self._game
        rows, slides = finished_rows(game.board, game.puzzle), game.history[: game.cursor]
        is_undone = slides.in_common(self._most_rows_after) < len(self._most_rows_after)
        if len(rows) >= len(self._most_rows) or is_undone:
            self._most_rows, self._most_rows_after = rows, slides
        self.broken_row = next(iter(self._most_rows[len(rows) :]), None)
        self.undos_to_mend = len(slides) - len(self._most_rows_after) or None
