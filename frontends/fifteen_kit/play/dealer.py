"""Starts games: dealt ones, chosen ones, and the next board of a series."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from fifteen_core import Board, Game, Puzzle
from fifteen_kit.play.background import Runner, Task, TaskStatus
from fifteen_kit.play.dealing.deal import deal, deal_board, levels_for
from fifteen_kit.play.recorder import Recorder
from fifteen_kit.play.tutor.lessons import Lesson, drill
from fifteen_kit.storage.kinds import GameKind, Level, Mode
from fifteen_kit.storage.rounds import PlayedBoard, Round, round_of
from fifteen_kit.storage.store import StorageError


def start_round(
    game: Game, puzzle: Puzzle, round: Round, *, fair: bool = False, elapsed: float = 0.0
) -> None:
    one_clock = round.kind.boards > 1
    game.start(
        puzzle, assisted=not fair, fair=fair, elapsed=elapsed, one_clock=one_clock, details=round
    )


def start_dealt(recorder: Recorder, puzzle: Puzzle, kind: GameKind) -> None:
    """Play the first board that `deal_board` gave. A daily that was begun is taken up again."""
    fair = isinstance(kind.difficulty, Level) and kind.mode is not Mode.LEARN
    if kind.mode is Mode.DAILY:
        for id in recorder.saves.tries_at(puzzle):
            with suppress(StorageError):
                return recorder.resume(id)
        fair = not recorder.was_tried(puzzle)
    round = Round(GameKind.of(puzzle, kind.difficulty, kind.mode))
    return start_round(recorder.game, puzzle, round, fair=fair)


def start_following(game: Game) -> None:
    """Go on to the next board of a relay or marathon, with the clock running."""
    won = round_of(game)
    puzzle = won.upcoming[0] if won.upcoming else deal_board(won.kind, won.number + 1)
    earlier = *won.earlier, PlayedBoard.of(game)
    round = replace(won, number=won.number + 1, earlier=earlier, upcoming=won.upcoming[1:])
    start_round(game, puzzle, round, fair=game.fair, elapsed=game.elapsed)
    game.set_elapsed(game.elapsed)


def start_drill(game: Game, lesson: Lesson, passed: Mapping[str, int], before: int = 0) -> None:
    """The drill after so many, or after those passed. A finished lesson is practised afresh."""
    stored = passed.get(lesson.id, 0)
    before = max(before, stored if stored < lesson.drills else 0)
    kind = GameKind.of(puzzle := drill(lesson), mode=Mode.LEARN)
    start_round(game, puzzle, Round(kind, lesson=lesson.id, drills_before=before))


class Dealer:
    """Deals a session's games without holding it up."""

    def __init__(self, recorder: Recorder, runner: Runner) -> None:
        self._recorder, self._runner = recorder, runner
        self.status = TaskStatus()
        self._deal: tuple[GameKind, Task[Puzzle]] | None = None
        self._levels: tuple[Board | Puzzle, Task[dict[Level, int | None]]] | None = None

    def begin(self, kind: GameKind, day: date) -> None:
        """A random board is in play at once. One at a given distance takes a search."""
        if kind.difficulty is Level.RANDOM:
            start_dealt(self._recorder, deal_board(kind, day=day), kind)
            return
        # A size, goal or mode that makes no sense is refused now, and not by the task.
        deal(kind.size, goal=kind.goal)
        kind.check()
        self._deal = kind, self._runner.search(deal_board, kind, 1)
        self.status = TaskStatus(running=True)

    def update(self) -> None:
        if self._deal:
            kind, task = self._deal
            self.status = task.status
            if task.result and not self.status.running:
                self._deal = None
                start_dealt(self._recorder, task.result, kind)

    def cancel(self) -> None:
        if self._deal:
            self._deal[1].cancel()
        self._deal, self.status = None, TaskStatus()

    def levels(self, goal: Board | Puzzle) -> dict[Level, int | None] | None:
        if not self._levels or (self._levels[0] != goal and self._levels[1].done):
            self._levels = goal, self._runner.start(partial(levels_for, goal))
        self._runner.step()
        return self._levels[1].result if self._levels[0] == goal else None
