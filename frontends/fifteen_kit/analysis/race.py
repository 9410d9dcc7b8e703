"""Runs each solver on a board in a process of its own, and makes a result of whatever happens."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from copy import copy
from typing import NamedTuple

from fifteen_core import (
    Board,
    Control,
    FifteenError,
    Metric,
    Progress,
    Puzzle,
    Solution,
    UnsolvableError,
    plugins,
)
from fifteen_kit.formats.entry import Entry
from fifteen_kit.formats.results import Result, Status, recorded_options, result_of
from fifteen_kit.formats.writing import plain
from fifteen_kit.workers.worker import Worker

_REFEREE = "auto"
_WARM_UP_SECONDS = 1.0
_MEMORY_NOISE = 3_000_000


class Entrant(NamedTuple):
    """A solver, with the options and limits under which it runs."""

    solver: str
    control: Control

    @property
    def label(self) -> str:
        """Such as `astar manhattan w=2`."""
        options = recorded_options(self.control)
        words = [self.solver, str(options.pop("heuristic", ""))]
        for name, value in options.items():
            number = f"{value:g}" if isinstance(value, float) else value
            words.append(f"{'w' if name == 'weight' else name}={number}")
        return plain(" ".join(filter(None, words)))


Results = dict[str, list[Result]]
"""Each entrant's results by its label, one for each board."""


def metric_of(results: Results) -> Metric:
    return next((run.metric for runs in results.values() for run in runs), Metric.MOVES)


def is_refuted(result: Result) -> bool:
    """Whether it claimed a bound that another's solution beats. Its own solution still counts."""
    return result.status is Status.ERROR and result.moves is not None


class Race(ExitStack):
    """Runs the entrants one at a time, so that none slows another. It is a context manager.

    control: the limits and the metric for `auto`, which finds the shortest if no entrant does.
    """

    def __init__(self, entrants: Sequence[Entrant], control: Control) -> None:
        super().__init__()
        self._control = control
        self._racers = [self.enter_context(closing(_Racer(entrant))) for entrant in entrants]
        self._referee = None
        if _REFEREE in plugins().solvers and all(each.label != _REFEREE for each in entrants):
            self._referee = self.enter_context(closing(_Racer(Entrant(_REFEREE, control))))

    def run(self, entry: Entry, on_start: Callable[[Entrant | None], None]) -> list[Result]:
        """A result for each entrant, or one with no solver if the board is invalid or unsolvable.

        on_start: called with each entrant as it starts, or with None for the referee.
        """
        if not isinstance(puzzle := entry.puzzle_or_error, Puzzle):
            return [result_of(entry, puzzle, None, self._control)]
        if not puzzle.solvable:
            return [result_of(entry, UnsolvableError(puzzle.explain()), None, self._control)]
        runs = []
        for racer in self._racers:
            on_start(racer.entrant)
            runs.append(racer.run(entry, puzzle))
        evidence = runs
        # Another package's claim of a proof is checked, even if no racer contradicts it.
        trusted = [run for run in runs if plugins().solvers[run.solver or ""].built_in]
        if self._referee and _fewest(runs) is not None and not any(r.optimal for r in trusted):
            on_start(None)
            evidence = [*runs, self._referee.run(entry, puzzle)]
        return [_judged(run, evidence) for run in runs]


def _fewest(runs: Sequence[Result]) -> int | None:
    return min((run.cost for run in runs if run.cost is not None), default=None)


def _judged(run: Result, evidence: Sequence[Result]) -> Result:
    """The result with its excess, and as an error if it claims what the evidence refutes."""
    if (fewest := _fewest(evidence)) is None:
        return run
    if (run.lower_bound or 0) > fewest:
        message = (
            f"the solver {run.solver!r} claims that no solution is shorter than "
            f"{run.lower_bound} {run.metric}, but another found {fewest}"
        )
        run = run._replace(status=Status.ERROR, optimal=False, lower_bound=None, message=message)
    is_proven = any(each.lower_bound == fewest for each in evidence)
    return run._replace(excess=run.cost - fewest) if is_proven and run.cost is not None else run


class _Racer:
    """A solver's process.

    It first solves a one-move puzzle, or its imports would be timed with the first board. It is
    kept for the next board only if its memory has not grown, as the system keeps only one peak.
    """

    def __init__(self, entrant: Entrant) -> None:
        self.entrant, self._worker = entrant, Worker()
        self._kind: object = None
        """What its tables and code can depend on: the size, and the blank's home."""
        self._idle_memory: int | None = None
        """What the process held after its warm-up, or None if it must be replaced."""
        self._warms_up = True

    def run(self, entry: Entry, puzzle: Puzzle) -> Result:
        (solver, control), kind = self.entrant, (puzzle.goal.size, puzzle.goal.blank)
        if self._idle_memory is None or kind != self._kind:
            if self._restart(puzzle.goal) and kind != self._kind:
                # Building a table takes more memory than using it, and happens only once.
                self._restart(puzzle.goal)
            self._kind, self._idle_memory = kind, self._worker.peak_memory or 0
        try:
            answer: Solution | FifteenError = self._worker.solve(puzzle, solver, control)
        except FifteenError as error:
            answer = error
        peak = self._worker.peak_memory
        if isinstance(answer, FifteenError) or (peak or 0) > self._idle_memory + _MEMORY_NOISE:
            self.close()
        return result_of(entry, answer, solver, control)._replace(peak_memory=peak)

    def close(self) -> None:
        self._worker.close()
        self._idle_memory = None

    def _restart(self, goal: Board) -> bool:
        """Warms up a new process. Returns whether it had something to prepare."""
        self.close()
        self._worker, control, reports = Worker(), copy(self.entrant.control), []

        def watch(progress: Progress) -> None:
            reports.append(progress.preparing)
            if self.entrant.control.progress:
                self.entrant.control.progress(progress)

        control.progress = watch
        control.time_limit = min(_WARM_UP_SECONDS, control.time_limit or _WARM_UP_SECONDS)
        try:
            if self._warms_up:
                near = Puzzle(goal.apply(goal.legal_moves()[0]), goal)
                self._worker.solve(near, self.entrant.solver, control)
        except FifteenError:
            self._warms_up = False
        return any(reports)
