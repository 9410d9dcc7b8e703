"""Decides what a session asks of the coach and the tutor, and how long each answer is in sight."""

from dataclasses import replace
from typing import NamedTuple

from fifteen_core import Game, Move
from fifteen_kit.play.background import Runner, TaskStatus
from fifteen_kit.play.coach.advice import Advice
from fifteen_kit.play.coach.coach import Coach
from fifteen_kit.play.state import State
from fifteen_kit.play.tutor.plan import Guidance
from fifteen_kit.play.tutor.tutoring import Detail, Tutoring
from fifteen_kit.storage.kinds import Mode
from fifteen_kit.storage.rounds import round_of


class _Answers(NamedTuple):
    """The help that is in sight, under its names in `State`."""

    coach: TaskStatus = TaskStatus()
    advice: Advice | None = None
    hint: Move | None = None
    costs: tuple[int | None, ...] = ()
    guidance: Guidance | None = None


class Helping:
    def __init__(self, game: Game, solver: str, runner: Runner) -> None:
        self._game, self._runner = game, runner
        self.coach, self.tutor = Coach(game, solver, runner), Tutoring(game, runner)
        self._answers, self.live = _Answers(), False
        self._wants_shortest = self._wants_method = False

    def ask_hint(self, *, method: bool | None, prefers_method: bool) -> None:
        if self._is_learning and not method:
            self.tutor.ask_more()
        elif prefers_method if method is None else method:
            self._wants_method = True
            self.tutor.ask_more(Detail.MOVE)
        else:
            self._wants_shortest = True

    def puzzle_changed(self) -> None:
        """Help that was left on would make a fair game practice before its first move."""
        self.live, self._wants_shortest = self.live and self._game.assisted, False
        self.tutor.board_changed()
        self.tutor = Tutoring(self._game, self._runner)
        self.coach.follow()

    def board_changed(self) -> None:
        """A hint lasts for one board. One that has yet to come will be for the new board."""
        self._wants_shortest &= not (self._answers.hint or self._answers.coach.error)
        self._answers, self._wants_method = _Answers(), False
        self.tutor.board_changed()

    def update(self, *, prefers_method: bool) -> None:
        """The live distance is that of the way which the hints follow."""
        is_tutored = self._wants_method or self._is_learning
        by_method = self.live and (is_tutored or prefers_method) and not self._wants_shortest
        asks_coach = (self.live or self._wants_shortest) and not by_method
        answers = self._ask_coach() if asks_coach else _Answers()
        if is_tutored or by_method:
            self.tutor.update()
            if not (step := self.tutor.guidance):
                answers = answers._replace(coach=self.tutor.status)
            elif by_method:
                answers = _Answers(advice=Advice(step.moves_left, False, step.move, by_method=True))
            if step and is_tutored:
                hint = step.move if self.tutor.detail is Detail.MOVE else answers.hint
                answers = answers._replace(guidance=step, hint=hint)
        self._answers = answers

    def show(self, state: State) -> State:
        if self._answers == _Answers():
            return state
        state, tutor = replace(state, **self._answers._asdict()), self.tutor
        if state.guidance:
            return replace(state, broken_row=tutor.broken_row, undos_to_mend=tutor.undos_to_mend)
        return state

    @property
    def _is_learning(self) -> bool:
        return round_of(self._game).kind.mode is Mode.LEARN

    def _ask_coach(self) -> _Answers:
        advice, status = self.coach.advice(), self.coach.follow()
        return _Answers(
            TaskStatus() if advice else TaskStatus(not status.error, status.progress, status.error),
            advice,
            advice.move if advice and self._wants_shortest else None,
            self.coach.costs() if self.live else (),
        )
