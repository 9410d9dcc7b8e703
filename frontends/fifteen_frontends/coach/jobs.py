"""One piece of work on a thread of its own, which can be watched and cancelled."""

import threading
from collections.abc import Callable
from typing import Generic, Self, TypeVar

from fifteen_core import Control, FifteenError, Game, Progress, Puzzle, Solution
from fifteen_frontends.cli.workers import Worker
from fifteen_frontends.dealing import known_solution

STOP_WITHIN = 0.45

_Result = TypeVar("_Result")


class Job(Generic[_Result]):
    """Starts `work(control)` at once. When it is `done`, it has a `result` or an `error`."""

    def __init__(self, work: Callable[[Control], _Result]) -> None:
        self.progress: Progress | None = None
        self.result: _Result | None = None
        self.error: FifteenError | None = None
        self._control = Control(progress=self._note)
        self._thread = threading.Thread(target=self._run, args=[work], name="job", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    @property
    def status(self) -> str:
        return describe_progress(self.progress)

    def wait(self, timeout: float | None = None) -> bool:
        self._thread.join(timeout)
        return self.done

    def cancel(self) -> None:
        """Ask the work to stop, without waiting."""
        self._control.cancel()

    def close(self) -> None:
        """Stop the work and its thread."""
        self.cancel()
        self.wait(STOP_WITHIN)

    def _note(self, progress: Progress) -> None:
        self.progress = progress

    def _run(self, work: Callable[[Control], _Result]) -> None:
        try:
            self.result = work(self._control)
        except FifteenError as error:
            self.error = error
        except (OSError, MemoryError) as error:
            self.error = FifteenError(str(error) or "out of memory")


def solve_from_here(game: Game, solver: str = "auto") -> Job[Solution]:
    """Solve the game's present board with a registered solver. This counts as help."""
    puzzle = Puzzle(game.board, game.puzzle.goal)
    if puzzle.solvable:
        game.mark_assisted()
    return Job(lambda control: solve_stoppably(puzzle, solver, control))


def solve_stoppably(puzzle: Puzzle, solver: str, control: Control) -> Solution:
    """In a child process, where even a solver that never looks at its control can be stopped."""
    if solver == "auto" and (known := known_solution(puzzle)):
        return known
    with Worker() as worker:
        return worker.solve(puzzle, solver, control)


def describe_progress(progress: Progress | None) -> str:
    if progress and progress.preparing:
        share = f" {progress.done / progress.total:.0%}" if progress.total else ""
        return f"Preparing tables{share}"
    if progress and progress.bound:
        return f"Thinking: at least {progress.bound} moves"
    return "Thinking"
