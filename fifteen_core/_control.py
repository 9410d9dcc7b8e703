"""What a caller hands a solver: limits, cancellation, progress and workers."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from fifteen_core._errors import CancelledError, GaveUpError

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Progress(NamedTuple):
    """One report from a solver."""

    stage: str
    done: int
    """Work done in this stage: nodes generated, unless `preparing`."""
    total: int | None = None
    """The stage's whole work, if it is known or can be estimated."""
    bound: int | None = None
    """No solution is shorter than this."""
    preparing: bool = False
    """Whether the solver is building or loading what it needs, off the clock."""


class Control:
    """The limits of a search, and its line to the caller. One control can serve many searches.

    time_limit: seconds for each search, not counting time spent `preparing`.
    memory_limit: bytes that a search and its tables may take; None leaves it to the solver.
    progress: called on the searching thread with each `Progress`.
    executor: where to send work that can be shared.
    jobs: how many workers may be kept busy.
    expected_boards: how many boards the caller means to solve, which guides the choice of tables.
    """

    def __init__(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        progress: Callable[[Progress], None] | None = None,
        executor: Executor | None = None,
        jobs: int = 1,
        expected_boards: int = 1,
    ) -> None:
        self.time_limit = time_limit
        self.memory_limit = memory_limit
        self.progress = progress
        self.executor = executor
        self.jobs = jobs
        self.expected_boards = expected_boards
        self._cancellation = Cancellation()
        self._run = Run()
        self._in_search = False

    def cancel(self) -> None:
        """Stop every search under this control, from any thread."""
        self._cancellation.set()

    @property
    def cancelled(self) -> bool:
        return self._cancellation.is_set()

    @property
    def elapsed(self) -> float:
        """Seconds on this search's clock."""
        return (self._run.stopped_at or time.perf_counter()) - self._run.started_at

    def report(
        self, stage: str, done: int = 0, total: int | None = None, bound: int | None = None
    ) -> None:
        """Tell the caller how far the work is, then `check`. Call this a few times a second."""
        preparing = self._run.stopped_at is not None
        self._run.bound = max(self._run.bound, bound or 0)
        if not preparing:
            self._run.nodes = max(self._run.nodes, done)
        if self.progress:
            self.progress(Progress(stage, done, total, bound, preparing))
        self.check()

    def check(self) -> None:
        """Raise `GaveUpError`, with the best bound reported, if cancelled or out of time."""
        bound, nodes = self._run.bound, self._run.nodes
        if self.cancelled:
            raise CancelledError("the search was cancelled", bound, nodes)
        if self.time_limit is not None and self.elapsed > self.time_limit:
            raise GaveUpError(f"gave up at the time limit of {self.time_limit:g} s", bound, nodes)

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """Stop the clock while tables are built or loaded."""
        run = self._run
        if run.stopped_at is not None:
            yield
            return
        run.stopped_at = stopped_at = time.perf_counter()
        try:
            yield
        finally:
            run.started_at += time.perf_counter() - stopped_at
            run.stopped_at = None

    def _for_search(self) -> Control:
        """A copy with a clock of its own. A solver that calls another stays on the same clock."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _in_search=True)
        if not self._in_search:
            twin._run = Run()
        return twin


class Run:
    """The part of a control that belongs to one search."""

    def __init__(self) -> None:
        self.started_at = time.perf_counter()
        self.stopped_at: float | None = None
        self.bound = 0
        self.nodes = 0


class Cancellation:
    """The part of a control that all its copies share. It can also follow another's word."""

    def __init__(self, leader_has_stopped: Callable[[], bool] | None = None) -> None:
        self._leader_has_stopped = leader_has_stopped
        self._set = False

    def set(self) -> None:
        self._set = True

    def is_set(self) -> bool:
        if not self._set and self._leader_has_stopped and self._leader_has_stopped():
            self._set = True
        return self._set
