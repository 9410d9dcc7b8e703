"""Answers questions about a game from what it knows, and looks up the rest in the background."""

import threading
import time
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Self

from fifteen_core import (
    CancelledError,
    Control,
    FifteenError,
    Game,
    GaveUpError,
    Puzzle,
    Solver,
    solve,
)
from fifteen_kit.play.background import Runner, Task, TaskStatus, ThreadRunner
from fifteen_kit.play.coach.advice import Advice, Mistake, Review
from fifteen_kit.play.coach.positions import GameLine, Position, Route
from fifteen_kit.play.dealing.deal import PROVABLE_CELLS
from fifteen_kit.play.dealing.routes import known_solution

# A first answer, then a proof. Both are too short to set off the building of big tables.
_TIME_LIMITS = (1.0, 60.0)
_SAMPLES, _SAMPLED_CELLS = 12, 100
_MARKED_IN_PLAY = 200
"""Until the win, only so many slides round the board are marked, so a move's cost is fixed."""
_TASK_SECONDS = 0.5


class _Search(NamedTuple):
    line: GameLine
    place: int
    position: Position
    attempt: int


class Coach:
    """Knows how far the game's board is from the goal.

    No method waits. Each answers for the game as it is now, with None for what is not yet known,
    and sets the coach to work on that: so ask again. It does no work until it is asked.
    An answer given before the win marks the game as assisted.
    """

    def __init__(
        self, game: Game, solver: str | Solver = "auto", runner: Runner | None = None
    ) -> None:
        self.game, self._solver, self._runner = game, solver, runner or ThreadRunner()
        # The lock guards the line and the agenda, which the task also works on.
        self._lock = threading.Lock()
        self._line = GameLine(game.puzzle)
        self._wants_board = self._wants_moves = False
        self._agenda: Iterator[_Search] = iter(())
        self._task: Task[None] | None = None
        self._begun: tuple[_Search, Puzzle] | None = None
        """The search under way. Work that is begun again must come back to it."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._runner.close()

    def follow(self, *, board: bool = False, moves: bool = False) -> TaskStatus:
        """Catch up with the game, and work on its board or its moves as well from now on.

        The status runs while a search remains. Its error says why no answer will come.
        """
        with self._lock:
            if self.game.puzzle != self._line.puzzle:
                self._line = GameLine(self.game.puzzle)
                self._wants_board = self._wants_moves = False
                self._agenda = iter(())
            line = self._line
            wants = self._wants_board or board, self._wants_moves or moves
            if line.follow(self.game) or wants != (self._wants_board, self._wants_moves):
                self._wants_board, self._wants_moves = wants
                self._agenda = self._searches(line, self.game.won)
            status = self._task.status if self._task else TaskStatus()
            if status.error and not isinstance(status.error, CancelledError):
                line.problem, self._task = status.error, None
            pressing = None if line.problem else next(self._agenda, None)
            if status.running and self._is_obsolete(pressing, status):
                self.cancel()
        if pressing and not status.running:
            self._begun = None
            self._task = self._runner.start(partial(self._work, line))
        return TaskStatus(bool(pressing), status.progress, line.problem)

    def cancel(self) -> None:
        """Stop searching until the next question."""
        if self._task:
            self._task.cancel()

    def advice(self) -> Advice | None:
        """The distance to the goal, and a hint."""
        self.follow(board=True)
        with self._lock:
            position = self._line.positions[self._line.now]
            # Where a proof is moments away, a mere bound would flicker and might hint at a detour.
            proof_is_near = _provable(self._line) and not position.exact and not position.searches
            advice = None if proof_is_near else position.advice
        if advice:
            self.game.mark_assisted()
        return advice

    def costs(self) -> tuple[int | None, ...]:
        """The moves that each slide of the history wasted: 0 for a best one, None if unproven."""
        self.follow(moves=True)
        game, count = self.game, len(self.game.history)
        reach = count if game.won else _MARKED_IN_PLAY
        first, last = max(0, game.cursor - reach), min(count, game.cursor + reach)
        with self._lock:
            costs = self._line.slide_costs(first, last)
        if any(cost is not None for cost in costs):
            game.mark_assisted()
        return (None,) * first + tuple(costs) + (None,) * (count - last)

    def review(self) -> Review | None:
        """The won game beside perfect play. It gets sharper until it is `complete`."""
        if not self.game.won:
            return None
        is_complete, line = not self.follow(moves=True).running, self._line
        with self._lock:
            line.spread()
            known = [advice for each in line.positions[: line.now + 1] if (advice := each.advice)]
        steps = enumerate(zip(self.game.moves, pairwise(known), strict=True), 1)
        mistakes = tuple(
            Mistake(number, move, before.move)
            for number, (move, (before, after)) in steps
            if before.move and after.exact and after.distance >= before.distance
        )
        distances = tuple(advice.distance for advice in known)
        return Review(distances, known[0], mistakes, all(each.exact for each in known), is_complete)

    def _searches(self, line: GameLine, is_won: bool) -> Iterator[_Search]:
        """A first answer for every position of interest, then the proofs.

        Each search comes up again and again until it has been made, so `next` gives the most
        pressing one, and the whole agenda is one pass over the game.
        """
        for attempt in range(len(_TIME_LIMITS) if _provable(line) else 1):
            for place in self._of_interest(line, is_won):
                position = line.positions[place]
                while not position.exact and position.searches <= attempt:
                    yield _Search(line, place, position, attempt)

    def _of_interest(self, line: GameLine, is_won: bool) -> Iterator[int]:
        if self._wants_board:
            yield line.now
        if not self._wants_moves:
            return
        yield 0
        for place in range(line.now, 0, -1)[: None if is_won else _MARKED_IN_PLAY]:
            yield place
            if not _provable(line) and not line.positions[place].exact:
                break
        # Beyond the reach of proofs, a few searches are enough to give the chart its shape.
        if is_won and len(line.puzzle.start.tiles) <= _SAMPLED_CELLS:
            yield from range(0, line.now, line.now // _SAMPLES + 1)

    def _is_obsolete(self, pressing: _Search | None, status: TaskStatus) -> bool:
        """A move cancels neither a build nor a first answer, or fast play would get no hint."""
        if not (begun := self._begun):
            return False
        search, _ = begun
        if status.progress and status.progress.preparing:
            return search.line.puzzle.goal.size != self._line.puzzle.goal.size
        return search.line is not self._line or (search.attempt > 0 and search != pressing)

    def _work(self, line: GameLine, control: Control) -> None:
        deadline = time.monotonic() + _TASK_SECONDS
        while time.monotonic() < deadline and not line.problem:
            with self._lock:
                if not self._begun:
                    if line is not self._line or not (search := next(self._agenda, None)):
                        return
                    self._begun = search, line.puzzle.at(line.board_at(search.place))
            self._run(*self._begun, control)
            self._begun = control.time_limit = None
            control.report("Judging moves")

    def _run(self, search: _Search, puzzle: Puzzle, control: Control) -> None:
        line, _, position, attempt = search
        start = line.positions[0]
        # What is known of a deep deal bounds the boards near it, even if the player has moved on.
        if not start.exact and (known := known_solution(line.puzzle)):
            with self._lock:
                start.learn(Route.of(known.moves, control), known.lower_bound)
            return
        control.time_limit = _TIME_LIMITS[attempt] if _provable(line) else None
        route: Route | None = None
        try:
            call = self._runner.call
            solution = known_solution(puzzle) or call(solve, puzzle, self._solver, control)
            route = Route.of(solution.moves, control)
        except CancelledError:
            raise
        except FifteenError as error:
            may_retry = _provable(line) and attempt + 1 < len(_TIME_LIMITS)
            if not (isinstance(error, GaveUpError) and (may_retry or position.route)):
                line.problem = error
        with self._lock:
            # A solver may answer a cancellation with its best so far, which is no full attempt.
            position.searches += not control.cancelled
            if route is not None:
                position.learn(route, solution.lower_bound)


def _provable(line: GameLine) -> bool:
    return len(line.puzzle.start.tiles) <= PROVABLE_CELLS
