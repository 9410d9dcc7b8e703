"""One player's time at the board."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any, Self

from fifteen_core import Board, Direction, Game, Goal, Metric, Move, Progress, Puzzle, Size
from fifteen_kit.play.background import Runner, TaskStatus, ThreadRunner
from fifteen_kit.play.dealer import Dealer, start_drill, start_following, start_round
from fifteen_kit.play.helping import Helping
from fifteen_kit.play.mending import mend
from fifteen_kit.play.playback import USUAL_SPEED, Ghost, Playback
from fifteen_kit.play.recorder import Recorder
from fifteen_kit.play.reviewing import Reviewing, Solve, summarise
from fifteen_kit.play.scoreboard import Scoreboard
from fifteen_kit.play.solving import Solving
from fifteen_kit.play.state import Phase, Score, State, as_json
from fifteen_kit.play.tutor import lessons
from fifteen_kit.play.tutor.lessons import LESSONS, Lesson, drill_of
from fifteen_kit.play.tutor.stages import finished_rows
from fifteen_kit.storage.backup import Archive, Imported, add_archive
from fifteen_kit.storage.file_store import FileStore
from fifteen_kit.storage.kinds import GameKind, Level, Mode
from fifteen_kit.storage.listing import read_records
from fifteen_kit.storage.preferences import Preferences, SharedPreferences
from fifteen_kit.storage.records import Record
from fifteen_kit.storage.rounds import PlayedBoard, Round, new_id, round_of
from fifteen_kit.storage.saves import UnfinishedGame
from fifteen_kit.storage.store import MemoryStore, Notify, StorageError, Store

MOST_KEPT = 5000
"""The most moves of a solution that are added to a game. More would swamp its list of moves."""
_WAIT_POLL, _PREFERENCES_POLL, _RETRY_POLL = 0.01, 0.25, 10.0
_JUST_WON_SECONDS = 1.0


class Session:
    """A game with its modes, hints, tutor, playback, review, new deals, saving and records.

    No command waits. A frontend sends commands, calls `update` and draws `view`, on its own timer
    and from one thread. Close the session, or use it in a `with` block.

    store: by default the user's data folder, or memory if the game's option `save` is false.
    runner: runs the background work, by default on threads. It is closed with the session.
    notify: is given each notice for the player, within a command or an `update`. A frontend
        whose screen is made later can then set `session.notify`, which holds until closing.
    time_zone: the player's, whose calendar the daily board follows. By default the system's.
    solver: the one behind hints, reviews and efficiency.
    save_unplayed: save a game before its first move, so that `resume` can find any game by its id.
    """

    def __init__(
        self,
        game: Game | None = None,
        *,
        store: Store | None = None,
        runner: Runner | None = None,
        notify: Notify | None = None,
        time_zone: tzinfo | None = None,
        solver: str = "auto",
        save_unplayed: bool = False,
    ) -> None:
        self.game = game = game or Game()
        self.runner, self.time_zone, self._solver = runner or ThreadRunner(), time_zone, solver
        self._cleanup = ExitStack()
        overrides: dict[str, Any] = {}
        if not (store or game.options.get("save", True)):
            store, overrides["welcomed"] = MemoryStore(), True
        if metric := game.options.get("metric"):
            overrides["count_slides"] = metric == Metric.SLIDES
        self._recorder = recorder = self._take_recorder(store)
        self.store, self.notify = recorder.store, notify or recorder.notify
        recorder.notify, recorder.save_unplayed = lambda text: self.notify(text), save_unplayed
        recorder.save(game)
        self._preferences = SharedPreferences(self.store, **overrides)
        self._position: object
        self._enter_round()
        self._dealer = Dealer(self._recorder, self.runner)
        self._scoreboard = Scoreboard(self.store, self.runner, solver, self._round)
        self._help = Helping(game, solver, self.runner)
        self._solving: Solving | None = None
        self._review: Reviewing | None = None
        self._goal_shown = self._computer_won = False
        self._is_away = self._stopped_clock = self._keeps_offer = False
        self._speed, self._won_at = USUAL_SPEED, -math.inf
        self._polled_at = self._retried_at = time.monotonic()
        self.refresh_offer()
        self._cleanup.callback(self.runner.close)
        self._cleanup.callback(game.subscribe(self._follow))
        # A screen that is closing could no longer show what goes wrong in saving.
        self._cleanup.callback(setattr, self, "notify", self.notify)
        self._follow(game)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop all work, and save the game for any window to resume."""
        self._cleanup.close()

    @property
    def id(self) -> str:
        return round_of(self.game).id

    @property
    def playback(self) -> Playback | None:
        """Of the solve under review, or else of a solver's solution."""
        shown = self._review or self._solving
        return shown.playback if shown else None

    @property
    def reviewed(self) -> PlayedBoard | None:
        """The board under review, with its moves and their times."""
        return self._review.played if self._review else None

    @property
    def phase(self) -> Phase:
        if self._dealer.status.running:
            return Phase.DEALING
        if self._review:
            return Phase.REVIEWING if self._is_past else Phase.WON
        if self._is_over:
            return Phase.DRILL_DONE
        if self._solving and not self._solving.status.error:
            return Phase.WATCHING if self._solving.solution else Phase.SOLVING
        if self.game.paused:
            return Phase.PAUSED
        return Phase.PLAYING if self._has_begun else Phase.READY

    # What to draw

    def update(self) -> None:
        """Take in finished work and other windows' choices, and move the playback on."""
        self.runner.step()
        self._poll_store()
        self._dealer.update()
        if self._review:
            self._review.update(self._metric)
        elif self._solving:
            self._solving.update()
        elif not self._is_finished:
            self._help.update(prefers_method=self._preferences.current.method_hints)
        if self.game.won and not (self._just_won or self._scoreboard.measuring):
            # A frontend that ends with the win, or a player who deals at once, needs no search.
            self._scoreboard.measure(since=self._scoreboard.began)
        self._scoreboard.update(self._round, self._recorder.revision)
        while self.runner.warnings:
            self.store.note(self.runner.warnings.popleft())
        self.store.deliver(self.notify)

    def view(self) -> State:
        """What to draw. This changes nothing."""
        game, review, measuring = self.game, self._review, self._scoreboard.measuring
        shown, picture = review.game if review else game, game.options.get("picture")
        is_blind = self._round.kind.mode is Mode.BLIND and shown.history and not shown.assisted
        state = State(
            phase=self.phase,
            id=self.id,
            in_progress=self._has_begun and not self._is_finished,
            puzzle=shown.puzzle,
            solvable=self._solvable or shown.won,
            board=shown.board,
            history=shown.history,
            cursor=shown.cursor,
            can_undo=not self._is_over and game.position > 0,
            can_redo=not self._is_over and game.position < len(game.entries),
            moves_made=shown.count(),
            score=Score(self._metric, shown.count(self._metric)),
            elapsed=shown.elapsed,
            won=shown.won,
            just_won=shown.won and self._just_won,
            computer_won=self._computer_won and not self._is_past,
            assisted=shown.assisted,
            paused=shown.paused,
            hidden=bool(is_blind) and not (shown.won or self._goal_shown),
            goal_shown=self._goal_shown,
            live=self._help.live,
            detail=self._help.tutor.detail,
            drill=None if self._is_past else drill_of(game),
            finished_rows=() if is_blind else finished_rows(shown.board, shown.puzzle),
            dealing=self._dealer.status,
            measuring=measuring.status if measuring else TaskStatus(),
            ghost=self._ghost(),
            settings=self._round.kind,
            round=self._round.number,
            rounds=summarise(self._round.earlier),
            statistics=self._scoreboard.statistics,
            preferences=self._preferences.current,
            offer=self._offer,
            picture=picture and str(picture),
        )
        state = (review or self._solving or self._help).show(state)
        if self._goal_shown:
            state = replace(state, guidance=None, broken_row=None, undos_to_mend=None)
            return replace(state, board=shown.puzzle.goal, hint=None)
        return state

    def state(self) -> State:
        """The `view` after an `update`."""
        self.update()
        return self.view()

    def snapshot(self) -> dict[str, Any]:
        """The state, ready for `json.dumps`."""
        return dict(as_json(self.state()))

    def wait(
        self, progress: Callable[[Progress], None] | None = None, *, review: bool = False
    ) -> State:
        """The state, once the hint, distance, solution or deal that was asked for is there."""
        while True:
            state = self.state()
            awaited = [state.dealing, state.solving] + [state.coach] * (review or not state.won)
            running = [task for task in awaited if task.running]
            if not (running or self._scoreboard.loading):
                return state
            if progress and running and running[0].progress:
                progress(running[0].progress)
            time.sleep(_WAIT_POLL)

    # Playing

    def move(self, row: int, column: int) -> None:
        """Slide that cell's tile. If the board was out of sight, this only brings it back."""
        if review := self._review:
            review.try_move(next(iter(review.playback.board.slide(row, column)), None))
        elif self._hand_back():
            self.game.move(row, column)

    def push(self, direction: str) -> None:
        """Move the tile that can go n, s, e or w."""
        if review := self._review:
            legal, way = review.playback.board.legal_moves(), Direction(direction)
            review.try_move(next((move for move in legal if move.direction is way), None))
        elif self._hand_back():
            self.game.push(direction)

    def press_arrow(self, direction: str) -> None:
        """As `push`, for a key that points this way, which the player may have inverted."""
        way = Direction(direction)
        self.push(way.opposite if self._preferences.current.inverted_arrows else way)

    def undo(self) -> None:
        if self._hand_back():
            self.game.undo()

    def redo(self) -> None:
        if self._hand_back():
            self.game.redo()

    def seek(self, cursor: int) -> None:
        """Go to the board after that many slides of the history."""
        self._hand_back()
        if not self._is_over:
            self.game.seek(cursor)

    def restart(self) -> None:
        """Begin again the board in play, or else the whole game or drill that is in sight."""
        self.cancel()
        review = self._review
        if self._round.lesson and self._is_over and not self._is_past:
            start_round(self.game, self.game.puzzle, replace(self._round, id=new_id()))
        elif not review:
            self.game.resume()
            self.game.restart()
        elif self._round.ghost and not self._is_past:
            self.race(self._round.ghost)
        elif len(review.solve.boards) == review.solve.kind.boards > 1:
            first, *others = (board.puzzle for board in review.solve.boards)
            start_round(self.game, first, Round(review.solve.kind, upcoming=tuple(others)))
        else:
            self.start(review.game.puzzle)

    def toggle_pause(self) -> None:
        """Stop or start the playback if there is one, and otherwise the clock."""
        self._goal_shown = False
        if self.playback:
            self.playback.toggle()
        elif self.game.paused:
            self.game.resume()
        elif self.phase is not Phase.SOLVING:
            self.game.pause(keep_fair=not self._round.kind.mode.timed)

    def set_away(self, away: bool) -> None:
        """Stop the clock while another screen hides the board. A pause from before stays.

        The clock of a fair timed game runs on, since stopping it would make the game practice.
        """
        self._is_away, game = away, self.game
        if away or self._is_past:
            if not (game.paused or (game.fair and self._round.kind.mode.timed)):
                self._stopped_clock = True
                game.pause(keep_fair=True)
        elif self._stopped_clock:
            self._stopped_clock = False
            game.resume()

    def toggle_goal(self) -> None:
        self._goal_shown = not self._goal_shown

    def reveal(self) -> None:
        """Show the tiles of a blind game, which then sets no bests."""
        self.game.mark_assisted()

    def cancel(self) -> None:
        """Back to the game as it stands: drop any deal, solution or retry, and hide the goal."""
        self._dealer.cancel()
        self._drop_solution()
        self._goal_shown = False
        if self._review:
            self._review.end_retry()

    # Help

    def toggle_live(self) -> None:
        self._help.live = not self._help.live

    def ask_hint(self, *, method: bool | None = None) -> None:
        """The next move. From the tutor: first the aim, then the route, then the move.

        method: whether it is the method's move or a shortest way's. By default, as preferred.
        """
        if self._review and self._review.retry:
            self._review.show_answer()
            return
        self._hand_back()
        if not self._is_over:
            prefers_method = self._preferences.current.method_hints
            self._help.ask_hint(method=method, prefers_method=prefers_method)

    def solve(self, solver: str = "auto", *, play: bool = True) -> None:
        """Solve the game's board and show the solution. The game changes only by `keep_moves`."""
        self.cancel()
        if not self._is_over:
            if not self._stopped_clock:
                self.game.resume()
            if self._solvable:
                self.game.mark_assisted()
            self.set_away(self._is_away)
            puzzle = self.game.puzzle.at(self.game.board)
            self._solving = Solving(puzzle, solver, self.runner, self._speed, play)

    def keep_moves(self) -> None:
        """Add the solution's moves so far to the game. Too many start a new game from there."""
        playback = self._solving and self._solving.playback
        self.cancel()
        if playback and playback.position > MOST_KEPT:
            self.start(self.game.puzzle.at(playback.board))
        elif playback and playback.position:
            self.game.play(*playback.moves[: playback.position])
            self._computer_won = self.game.won

    # Reviewing

    def review_round(self, number: int) -> None:
        """Review another board, counted from 1, of the relay or marathon that is under review."""
        if self._review and 0 < number <= len(self._review.solve.boards):
            self._show(self._review.solve, number)

    def visit_mistake(self, step: int = 1) -> None:
        """Take the replay to just before the next mistake, or with -1 the one before."""
        if self._review:
            self._review.visit_mistake(step)

    def retry_mistake(self, number: int | None = None) -> None:
        """Let the player move again at that mistake, or the one in sight, or else the next."""
        if self._review:
            self._review.begin_retry(number)

    def open_record(self, id: str, board: int = 1) -> None:
        """Review a recorded game, or one board of a relay or marathon. The game in play waits."""
        self._open(Solve.recorded(self.store, id, board), board)

    def open_solve(
        self,
        puzzle: Puzzle,
        moves: Iterable[Move],
        times: Sequence[float] = (),
        seconds: float = 0.0,
    ) -> None:
        """Review moves that solve a puzzle, such as pasted ones, from their start.

        times: the clock at each move. Without them, `seconds` may give the whole time.
        """
        solve = Solve.given(puzzle, tuple(moves), times, seconds)
        self._note_study_of(puzzle)
        self._open(solve, 1).playback.seek(0)

    def close_solve(self) -> None:
        if self._is_past:
            self._review_own_game()
            self.set_away(self._is_away)

    # Records

    def records(self, *, unfinished: bool = True) -> list[Record]:
        """Latest first. Raises `StorageError` if they cannot be read."""
        self._recorder.retry()
        with suppress(StorageError):
            self._recorder.saves.record_wins()
        return read_records(unfinished=unfinished, store=self.store)

    def measure_records(self) -> None:
        """Look for the shortest solutions that the records lack. A move or a deal ends this."""
        self._scoreboard.measure()

    def delete_record(self, id: str) -> None:
        self._recorder.delete_record(id)

    def add_archive(self, archive: Archive) -> Imported:
        """Import what `read_archive` has read."""
        self._recorder.revision += 1
        imported = add_archive(self.store, archive)
        self._preferences.refresh()
        self.refresh_offer()
        return imported

    # Other games

    def new_game(
        self,
        size: int | str | Size | None = None,
        *,
        goal: Goal | None = None,
        difficulty: str | int | None = None,
        mode: str | None = None,
    ) -> None:
        """Deal a game. What is not given stays as it was, and in a lesson the next drill comes.

        difficulty: easy, medium, random or hardest, or the length of the shortest solution.
        """
        is_chosen = (size, goal, difficulty, mode) != (None,) * 4
        if (drill := drill_of(self.game)) and not is_chosen:
            if drill.passed < drill.lesson.drills:
                return self._start_drill(drill.lesson, drill.passed)
            if drill.lesson is not LESSONS[-1]:
                return self._start_drill(LESSONS[LESSONS.index(drill.lesson) + 1])
        kind = self._round.kind.next(size, goal, difficulty, mode)
        self._deal(kind)
        return self.set_preferences(**Preferences.remembering(kind)) if is_chosen else None

    def new_usual_game(self) -> None:
        """Deal the kind of game that the player last chose, in place of one that has not begun."""
        self._deal(self._preferences.current.kind, keeps_offer=True)

    def levels(self, goal: Board | Puzzle) -> dict[Level, int | None] | None:
        """The distance of each level that can be dealt. None until that is known: ask again."""
        return self._dealer.levels(goal)

    def start(self, puzzle: Puzzle) -> None:
        """Play a board of the player's own choice, which sets no bests."""
        self.cancel()
        self._note_study_of(puzzle)
        start_round(self.game, puzzle, Round(self._round.kind.for_chosen(puzzle)))

    def race(self, solve: PlayedBoard) -> None:
        """Play its board against the clock, beside its ghost, such as that of `reviewed`.

        The player has seen the board, and the ghost shows a way, so a race sets no bests.
        """
        if not solve.pace:
            raise StorageError("this solve has no time to race against")
        self.cancel()
        self._note_study_of(solve.puzzle)
        start_round(self.game, solve.puzzle, Round(GameKind.of(solve.puzzle), ghost=solve))

    def mend(self) -> None:
        """Play an unsolvable board with two tiles swapped, which makes it solvable."""
        if not self._solvable:
            self.start(mend(self.game.puzzle.at(self.game.board)).puzzle)

    def start_lesson(self, id: str | None = None) -> None:
        """A drill of that lesson, or else of the first that is not finished."""
        unfinished = lessons.next_lesson(self._preferences.current.drills_passed)
        self._start_drill(lessons.lesson_named(id) if id else unfinished or LESSONS[0])

    def unfinished(self) -> list[UnfinishedGame]:
        """The saved games that no window has open, latest first."""
        return self._recorder.saves.unfinished()

    def resume(self, id: str) -> None:
        self.cancel()
        self._recorder.resume(id)

    def resume_offered(self) -> None:
        if self._offer:
            self.resume(self._offer.id)

    def refresh_offer(self) -> None:
        """Offer the latest unfinished game, if the one in play has not begun."""
        self._offer = None if self._has_begun else next(iter(self.unfinished()), None)

    def dismiss_offer(self) -> None:
        self._offer = None

    # Choices

    def set_preferences(self, **changes: Any) -> None:
        """Change fields of `State.preferences`, and remember them."""
        self._preferences.change(**changes)
        self.store.deliver(self.notify)

    def set_key(self, command: str, key: str) -> None:
        """Give a command of `Preferences.keys` this key. One that had it takes the old one."""
        self._preferences.refresh()
        self.set_preferences(keys=self._preferences.current.keys_with(command, key))

    def set_picture(self, path: str | Path | None) -> None:
        """Note the picture that the tiles are cut from, to be saved with the game."""
        self.game.options["picture"] = path and Path(path).absolute()

    def set_time_zone(self, time_zone: tzinfo | None) -> None:
        """A daily board that has not begun is dealt again, if the date is another one there."""
        day, self.time_zone = datetime.now(self.time_zone).date(), time_zone
        is_another_day = datetime.now(time_zone).date() != day
        if is_another_day and self._round.kind.mode is Mode.DAILY and not self._has_begun:
            self._deal(self._round.kind, keeps_offer=True)

    @property
    def _metric(self) -> Metric:
        return Metric.SLIDES if self._preferences.current.count_slides else Metric.MOVES

    @property
    def _is_past(self) -> bool:
        return bool(self._review and self._review.solve.is_past)

    @property
    def _has_begun(self) -> bool:
        return bool(self.game.entries) or self._round.number > 1

    @property
    def _is_finished(self) -> bool:
        return self.game.won or bool((drill := drill_of(self.game)) and drill.done)

    @property
    def _is_over(self) -> bool:
        """Whether the game in sight takes no more moves."""
        return bool(self._review) or self._is_finished

    @property
    def _just_won(self) -> bool:
        return time.monotonic() < self._won_at + _JUST_WON_SECONDS

    def _ghost(self) -> Ghost | None:
        """It starts with the player's first move, and pauses or restarts as the clock does."""
        if self._is_past or not (self._race and self._round.ghost):
            return None
        clock = self.game.elapsed if self.game.history else -math.inf
        return self._race.ghost(clock, self._round.ghost.seconds)

    def _take_recorder(self, store: Store | None) -> Recorder:
        """The launcher's, if it is already saving this game to that store, or else a new one."""
        recorder = self.game.recorder
        if not (isinstance(recorder, Recorder) and store in (None, recorder.store)):
            recorder = Recorder(self.game, store or FileStore())
            self._cleanup.callback(recorder.close)
        self._cleanup.callback(setattr, recorder, "notify", recorder.notify)
        self._cleanup.callback(recorder.put_away)
        return recorder

    def _poll_store(self) -> None:
        now = time.monotonic()
        if now >= self._polled_at + _PREFERENCES_POLL:
            self._polled_at = now
            self._preferences.refresh()
        if now >= self._retried_at + _RETRY_POLL:
            self._recorder.retry()
            self._retried_at = time.monotonic()

    def _hand_back(self) -> bool:
        """Let the player go on from the board in sight. Says whether they may move at once."""
        if self._is_past:
            return False
        was_visible = not (self._goal_shown or self.game.paused)
        self.keep_moves()
        self.game.resume()
        return was_visible and not self._is_over

    def _drop_solution(self) -> None:
        """Its speed carries over to the next."""
        if solving := self._solving:
            solving.task.cancel()
            self._speed = solving.playback.speed if solving.playback else self._speed
        self._solving = None

    def _note_study_of(self, puzzle: Puzzle) -> None:
        if puzzle.start in (self.game.board, self.game.puzzle.start):
            self.game.mark_assisted()

    def _deal(self, kind: GameKind, *, keeps_offer: bool = False) -> None:
        self.cancel()
        self._keeps_offer = keeps_offer
        self._dealer.begin(kind, datetime.now(self.time_zone).date())

    def _start_drill(self, lesson: Lesson, before: int = 0) -> None:
        self.cancel()
        self.set_preferences(welcomed=True)
        start_drill(self.game, lesson, self._preferences.current.drills_passed, before)

    def _open(self, solve: Solve, number: int) -> Reviewing:
        self.cancel()
        review = self._show(solve, number)
        self.set_away(self._is_away)
        return review

    def _show(self, solve: Solve, number: int) -> Reviewing:
        if self._review:
            self._review.close()
        is_own_board = not solve.is_past and number == len(solve.boards)
        coach = self._help.coach if is_own_board else None
        self._review = Reviewing(solve, number, self.runner, self._solver, coach)
        return self._review

    def _review_own_game(self) -> None:
        """Review the game if it is won, and otherwise nothing."""
        if self.game.won:
            solve = Solve.of(self.game)
            self._show(solve, len(solve.boards))
        elif self._review:
            self._review.close()
            self._review = None

    def _follow(self, game: Game) -> None:
        """Keep up with the game, which a frontend may also change directly."""
        if round_of(game) is not self._round:
            self._enter_round()
            self._offer, self._keeps_offer = self._offer if self._keeps_offer else None, False
            self._help.puzzle_changed()
        if (position := (game.board, game.position)) != self._position:
            self._position = position
            self._board_changed(game)

    def _enter_round(self) -> None:
        self._round, self._solvable = round_of(self.game), self.game.puzzle.solvable
        self._position, ghost = None, self._round.ghost
        self._race = Playback(ghost.puzzle.start, ghost.moves, times=ghost.pace) if ghost else None

    def _board_changed(self, game: Game) -> None:
        self._offer = None if self._has_begun else self._offer
        self._computer_won = False
        self._help.board_changed()
        self._scoreboard.stop_measuring()
        self._drop_solution()
        if (drill := drill_of(game)) and drill.done:
            passed = self._preferences.current.drills_passed
            count = max(drill.passed, passed.get(drill.lesson.id, 0))
            self.set_preferences(drills_passed={**passed, drill.lesson.id: count})
        if game.won and not self._round.is_last:
            start_following(game)
            return
        if game.won:
            self._won_at = time.monotonic()
        self._review_own_game()
