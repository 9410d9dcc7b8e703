"""Looks back on a won game: its replay, its stages, and its moves beside perfect play."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from fifteen_core import Control, Game, Metric, Move, Puzzle, Solution, solve
from fifteen_kit.play.background import Runner, Task, TaskStatus
from fifteen_kit.play.coach.advice import Mistake, Review
from fifteen_kit.play.coach.coach import Coach
from fifteen_kit.play.playback import Playback
from fifteen_kit.play.state import FinishedRound, PastSolve, Retry, Score, State
from fifteen_kit.play.tutor.orders import Order, order_of
from fifteen_kit.play.tutor.stages import Stage, par_of, stages_of
from fifteen_kit.storage import records
from fifteen_kit.storage.kinds import GameKind
from fifteen_kit.storage.rounds import PlayedBoard, round_of
from fifteen_kit.storage.store import StorageError, Store

_REFRESH_SECONDS, _REFRESH_SHARE = 0.25, 0.1
_SEARCH_SECONDS = 60


def summarise(boards: Sequence[PlayedBoard]) -> tuple[FinishedRound, ...]:
    return tuple(
        FinishedRound(puzzle.start.size, len(moves), round(seconds - _began(boards, at), 3))
        for at, (puzzle, moves, _, seconds) in enumerate(boards)
    )


def _began(boards: Sequence[PlayedBoard], at: int) -> float:
    """The clock when a board was dealt. In version 2 of the records, a restart set it back to 0."""
    board, dealt_at = boards[at], boards[at - 1].seconds if at else 0.0
    return dealt_at if dealt_at <= (board.times or [board.seconds])[0] else 0.0


class Solve(NamedTuple):
    """A won game, whether just played, recorded or pasted."""

    boards: Sequence[PlayedBoard]
    kind: GameKind
    assisted: bool = False
    record: str | None = None
    is_past: bool = True

    @classmethod
    def of(cls, game: Game) -> "Solve":
        round = round_of(game)
        return cls((*round.earlier, PlayedBoard.of(game)), round.kind, game.assisted, is_past=False)

    @classmethod
    def recorded(cls, store: Store, id: str, board: int) -> "Solve":
        """Raises `StorageError` unless the board of that number can be reviewed."""
        record = records.find(store, id)
        won = [each.as_played() for each in record.boards if each.won] if record else []
        if not (record and 0 < board <= len(won)):
            raise StorageError("that game was not finished, so it has no review")
        if record.source and not record.moves:
            raise StorageError(f"{record.source} keeps no moves, so that game has no review")
        return cls(won, record.settings, record.assisted, id)

    @classmethod
    def given(
        cls, puzzle: Puzzle, moves: Sequence[Move], times: Sequence[float], seconds: float
    ) -> "Solve":
        if len(times) not in (0, len(moves)):
            raise StorageError(f"there are {len(times)} times for {len(moves)} moves")
        if not puzzle.solved_by(moves):
            raise StorageError("these moves do not reach the goal")
        played = PlayedBoard(puzzle, moves, times, times[-1] if times else seconds)
        return cls([played], GameKind.of(puzzle))


class Reviewing:
    def __init__(
        self, solve: Solve, number: int, runner: Runner, solver: str, coach: Coach | None = None
    ) -> None:
        """Reviews the board of that number, from 1. A coach that has followed it saves work."""
        self.solve, self.number, self._runner, self._solver = solve, number, runner, solver
        puzzle, moves, times, seconds = solve.boards[number - 1]
        self.game = game = coach.game if coach else Game(puzzle)
        if not coach:
            slides = [[move] for move in moves]
            game.start(puzzle, assisted=solve.assisted, history=slides, elapsed=seconds)
        self._coach = coach or Coach(game, solver, runner)
        began = _began(solve.boards, number - 1)
        times = [round(time - began, 3) for time in times]
        self.played = PlayedBoard(puzzle, moves, times, round(seconds - began, 3))
        """With a clock of its own, though the board may be a later one of a series."""
        self.playback = Playback(puzzle.start, moves, times=self.played.pace)
        self.playback.seek(len(moves))
        self._review: Review | None = None
        self._staging = runner.start(self._find_stages)
        self._status = TaskStatus(running=True)
        self._costs: tuple[int | None, ...] = ()
        self._mistakes: dict[int, Mistake] = {}
        self._next_refresh = 0.0
        self._retry: Retry | None = None
        self._shows_answer = False
        self._judging: Task[Solution] | None = None
        self._in_slides: Task[Solution] | None = None

    def update(self, metric: Metric) -> None:
        self.playback.catch_up()
        status = self._coach.follow(moves=True)
        is_complete = self._review and self._review.complete
        if not is_complete and (not status.running or time.monotonic() >= self._next_refresh):
            self._refresh()
        is_complete = self._staging.done and self._review and self._review.complete
        self._status = replace(status, running=not is_complete)
        if metric is Metric.SLIDES:
            # This search begins only when it is wanted, as it has tables of its own.
            self._in_slides = self._in_slides or self._search(self.game.puzzle, Metric.SLIDES)
            if (slides := self._in_slides.status).running:
                self._status = slides
        # This comes first, or a search that ended just after `retry` was read would seem to fail.
        judging = self._judging if self._judging and self._judging.done else None
        if not (retry := self.retry):
            self.end_retry()
        elif judging and retry.accepted is None:
            cause = judging.error or "the search proved nothing"
            self._runner.warnings.append(f"that move could not be checked: {cause}")
            self.begin_retry()

    def show(self, state: State) -> State:
        """The hint is the move that was best, where a paused replay is about to make a mistake."""
        boards, retry, mistake = self.solve.boards, self.retry, self._mistake_ahead()
        board, past = self.playback.board, PastSolve(self.solve.record, self.number, len(boards))
        is_shown = not retry or (self._shows_answer and not retry.tried)
        order, stages, par = self._staging.result or (None, (), None)
        return replace(
            state,
            board=board.apply(retry.tried) if retry and retry.tried else board,
            score=self._score(state.score.metric, state.score.made),
            hint=mistake.better if mistake and is_shown else None,
            costs=self._costs,
            coach=self._status,
            playback=self.playback.state,
            review=self._review,
            order=order,
            stages=stages,
            par=par,
            retry=retry,
            past=past if self.solve.is_past else None,
            round=self.number,
            rounds=summarise(boards),
        )

    @property
    def retry(self) -> Retry | None:
        """It ends when the replay moves on."""
        retry, mistake = self._retry, self._mistake_ahead()
        if not (retry and mistake and mistake.number == retry.number):
            return None
        if self._review and self._judging and (rest := self._judging.result):
            distance = self._review.distances[retry.number - 1]
            is_nearer = len(rest.moves) < distance
            if is_nearer or rest.lower_bound >= distance:
                return replace(retry, accepted=is_nearer)
        return retry

    def visit_mistake(self, step: int) -> None:
        if places := [number - 1 for number in self._mistakes][:: 1 if step > 0 else -1]:
            onward = [place for place in places if (place - self.playback.position) * step > 0]
            self.playback.seek((onward or places)[0])

    def begin_retry(self, number: int | None = None) -> None:
        """At that mistake, or the one in sight, or else the next. One that is mended is passed."""
        if number in self._mistakes:
            self.playback.seek(number - 1)
        elif (self.retry and self.retry.accepted) or not self._mistake_ahead():
            self.visit_mistake(1)
        self.end_retry()
        if mistake := self._mistake_ahead():
            self._retry = Retry(mistake.number)

    def show_answer(self) -> None:
        """Take back any move of this retry, and show the better one."""
        self.end_retry()
        self._retry, self._shows_answer = Retry(self.playback.position + 1), True

    def try_move(self, move: Move | None) -> None:
        """After a move that was refused, any other only takes that one back."""
        if not (retry := self.retry) or retry.accepted:
            return
        if retry.tried:
            self.begin_retry()
        elif move:
            self._retry = Retry(retry.number, move)
            self._judging = self._search(self.game.puzzle.at(self.playback.board.apply(move)))

    def end_retry(self) -> None:
        if self._judging:
            self._judging.cancel()
        self._retry, self._judging, self._shows_answer = None, None, False

    def close(self) -> None:
        self.end_retry()
        if self._in_slides:
            self._in_slides.cancel()
        if self.solve.is_past or self.number < len(self.solve.boards):
            self._coach.cancel()

    def _find_stages(self, _: Control) -> tuple[Order, tuple[Stage, ...], int | None]:
        puzzle, moves, times, _seconds = self.played
        order = order_of(puzzle, moves)
        return order, stages_of(puzzle, moves, times, order), par_of(puzzle, order)

    def _refresh(self) -> None:
        """This takes a pass over the game, so the longer that is, the more seldom it is done."""
        began = time.monotonic()
        review = self._review = self._coach.review()
        self._costs = self._coach.costs()
        self._mistakes = {each.number: each for each in review.mistakes} if review else {}
        now = time.monotonic()
        self._next_refresh = now + max(_REFRESH_SECONDS, (now - began) / _REFRESH_SHARE)

    def _search(self, puzzle: Puzzle, metric: Metric = Metric.MOVES) -> Task[Solution]:
        options = {"metric": metric, "time_limit": _SEARCH_SECONDS}
        return self._runner.search(solve, puzzle, self._solver, **options)

    def _score(self, metric: Metric, made: int) -> Score:
        review, search = self._review, self._in_slides
        if metric is Metric.SLIDES and search and search.done:
            found = search.result
            fewest = min(found.slides, made) if found else made
            return Score(metric, made, fewest, bool(found and fewest == found.lower_bound))
        if metric is Metric.MOVES and review and (review.shortest.exact or review.complete):
            return Score(metric, made, review.shortest.distance, review.shortest.exact)
        return Score(metric, made)

    def _mistake_ahead(self) -> Mistake | None:
        return None if self.playback.playing else self._mistakes.get(self.playback.position + 1)
