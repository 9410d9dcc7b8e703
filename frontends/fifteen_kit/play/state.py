"""All that a frontend draws, as values that can be compared and sent as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import StrEnum
from typing import Any

from fifteen_core import Board, FifteenError, Metric, Move, Puzzle, Size, Solution
from fifteen_kit.play.background import TaskStatus
from fifteen_kit.play.coach.advice import Advice, Review
from fifteen_kit.play.playback import Ghost, PlaybackState
from fifteen_kit.play.scoreboard import Statistics
from fifteen_kit.play.tutor.lessons import Drill
from fifteen_kit.play.tutor.orders import Order
from fifteen_kit.play.tutor.plan import Guidance
from fifteen_kit.play.tutor.stages import Stage
from fifteen_kit.play.tutor.tutoring import Detail
from fifteen_kit.storage.kinds import GameKind
from fifteen_kit.storage.preferences import Preferences
from fifteen_kit.storage.saves import UnfinishedGame

_IDLE = TaskStatus()


class Phase(StrEnum):
    """What a session is doing. Of those that apply, it is the first in this order."""

    DEALING = "dealing"
    """Searching for the next board. The old one is in sight, and a move on it ends the search."""
    REVIEWING = "reviewing"
    """A recorded or pasted solve is in sight, while the game waits."""
    WON = "won"
    DRILL_DONE = "drill done"
    WATCHING = "watching"
    """A solver's solution is in sight, playing or paused."""
    SOLVING = "solving"
    PAUSED = "paused"
    PLAYING = "playing"
    READY = "ready"
    """No move has been made."""


@dataclass(frozen=True)
class Score:
    metric: Metric
    made: int
    shortest: int | None = None
    """The least that is known. None until the game is won and the search for it has ended."""
    exact: bool = False
    """Whether `shortest` is proven."""

    @property
    def efficiency(self) -> float | None:
        return self.shortest / self.made if self.exact and self.shortest and self.made else None


@dataclass(frozen=True)
class Retry:
    """Another try at the board on which a mistake was made."""

    number: int
    """The mistake's place among the game's moves, from 1."""
    tried: Move | None = None
    accepted: bool | None = None
    """Whether that move is as good as the best. None until it is known."""


@dataclass(frozen=True)
class FinishedRound:
    """One solved board of a game."""

    size: Size
    moves: int
    seconds: float
    """Spent on this board alone."""


@dataclass(frozen=True)
class PastSolve:
    """A recorded or pasted solve under review. The state is then that game's."""

    record: str | None
    board: int
    boards: int


@dataclass(frozen=True, kw_only=True)
class State:
    phase: Phase
    id: str
    """Of the game in play, and of its save and its record."""
    in_progress: bool
    """Whether the game in play has moves or solved boards that a new game would leave."""
    puzzle: Puzzle
    solvable: bool
    board: Board
    """The one in sight: the game's, the goal if that is shown, or that of the playback."""
    history: Sequence[tuple[Move, ...]]
    cursor: int
    can_undo: bool
    can_redo: bool
    moves_made: int
    score: Score
    elapsed: float
    won: bool
    just_won: bool
    """For a second after the win, when a move key is one too many and should do nothing."""
    computer_won: bool
    """Whether a solver made the winning move."""
    assisted: bool
    paused: bool
    hidden: bool
    """Whether the tiles' numbers must not be shown, as in a blind game."""
    goal_shown: bool
    live: bool
    advice: Advice | None = None
    """The distance to the goal, while it is live or a hint is shown."""
    hint: Move | None = None
    """The move to mark: one that was asked for, or in a replay the one that was better."""
    costs: tuple[int | None, ...] = ()
    """The moves that each slide wasted, where proven, while the distance is live or after a win."""
    guidance: Guidance | None = None
    """The tutor's present step, of which to show as much as `detail` says."""
    detail: Detail
    broken_row: int | None = None
    """A row that was finished while the tutor was guiding, and has since come apart."""
    undos_to_mend: int | None = None
    """How many undos bring that row back."""
    drill: Drill | None
    finished_rows: tuple[int, ...]
    coach: TaskStatus = _IDLE
    dealing: TaskStatus
    solving: TaskStatus = _IDLE
    measuring: TaskStatus
    """The search for the shortest solutions of recorded games."""
    solution: Solution | None = None
    playback: PlaybackState | None = None
    """Of the solution, or else of the game once it is won."""
    review: Review | None = None
    order: Order | None = None
    """In which the board under review was filled, once its `stages` are known."""
    stages: tuple[Stage, ...] = ()
    par: int | None = None
    """The method's moves for the board under review."""
    retry: Retry | None = None
    past: PastSolve | None = None
    ghost: Ghost | None
    """If the game in sight is a race."""
    settings: GameKind
    round: int
    """Which of the `settings.boards` is in sight, from 1."""
    rounds: tuple[FinishedRound, ...]
    """The boards of the game in sight that are solved."""
    statistics: Statistics
    preferences: Preferences
    offer: UnfinishedGame | None
    picture: str | None

    @property
    def total_moves(self) -> int:
        """On all boards of a relay or marathon."""
        return sum(each.moves for each in self.rounds) + (0 if self.won else self.moves_made)

    @property
    def moves_per_second(self) -> float | None:
        """Over all the boards that the clock has timed."""
        moves = sum(each.moves for each in self.rounds[: self.round - 1]) + self.moves_made
        return moves / self.elapsed if moves and self.elapsed else None

    @property
    def clean(self) -> bool:
        """Whether the review has found no wrong move, and the board took no more than par."""
        is_faultless = self.review and self.review.complete and not self.review.mistakes
        return bool(is_faultless and self.par and self.moves_made <= self.par)

    @property
    def busy(self) -> bool:
        """Whether the state will soon change by itself."""
        is_judging = self.retry and self.retry.tried and self.retry.accepted is None
        tasks = self.coach, self.dealing, self.solving, self.measuring
        is_playing = self.playback and self.playback.playing
        is_racing = self.phase is Phase.PLAYING and self.ghost and not self.ghost.has_finished
        return bool(is_judging or is_playing or is_racing or any(task.running for task in tasks))

    @property
    def shared_solve(self) -> tuple[Puzzle, Sequence[Move]]:
        """A puzzle with the moves that belong to it: the solver's if in sight, or the game's."""
        played = [move for slide in self.history[: self.cursor] for move in slide]
        if not self.solution:
            return self.puzzle, played
        return self.puzzle.at(self.puzzle.start.after(played)), self.solution.moves


def as_json(value: Any) -> Any:
    """The value as dictionaries, lists, numbers and strings."""
    if isinstance(value, FifteenError):
        return {"type": type(value).__name__, "message": str(value)}
    if is_dataclass(value):
        names = [field.name for field in fields(value) if field.compare]
        return {name: as_json(getattr(value, name)) for name in names}
    if hasattr(value, "_asdict"):
        return {name: as_json(each) for name, each in value._asdict().items()}
    if isinstance(value, Mapping):
        return {name: as_json(each) for name, each in value.items()}
    if isinstance(value, str):
        return str(value)
    return list(map(as_json, value)) if isinstance(value, Sequence | frozenset) else value
