"""What a caller hands a solver: options, cancellation, progress and workers."""

from __future__ import annotations

import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from fifteen_core.plugins.options import STANDARD_OPTIONS, OptionHolder, Options
from fifteen_core.rules.errors import CancelledError, GaveUpError
from fifteen_core.rules.move import Metric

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


class Control(OptionHolder):
    """A search's options, progress and cancellation. One control can serve many searches.

    time_limit: seconds for each search, not counting time spent `preparing`.
    memory_limit: bytes that a search and its tables may take; None leaves it to the solver.
    jobs: how many workers may be kept busy.
    expected_boards: how many boards the caller means to solve, which guides the choice of tables.
    executor: where to send work that can be shared.
    progress: called on the searching thread with each `Progress`.
    on_warning: called with the text of each warning. Without it, they are Python's warnings.

    Any other keyword sets an option: a standard one, such as `weight`, or a solver's own.
    """

    def __init__(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        jobs: int = 1,
        expected_boards: int = 1,
        executor: Executor | None = None,
        progress: Callable[[Progress], None] | None = None,
        on_warning: Callable[[str], None] | None = None,
        **options: Any,
    ) -> None:
        # A solver's own options can be checked only once the solver has been chosen.
        own = {name: value for name, value in options.items() if name not in STANDARD_OPTIONS}
        self.options = Options(time_limit, memory_limit, jobs, expected_boards, own)
        for name, value in options.items():
            if name in STANDARD_OPTIONS:
                self[STANDARD_OPTIONS[name]] = value
        self.executor, self.progress, self.on_warning = executor, progress, on_warning
        self.on_pause: Callable[[int], None] | None = None
        """For a task that works for a caller elsewhere. It hears of each `pause_clock`."""
        self.stop_when: Callable[[], bool] | None = None
        """For such a task too. The control is cancelled once this says so."""
        self._shared_by_copies = SimpleNamespace(cancelled=False)
        self._search = SearchState()
        self._in_search, self._bounds_hold = False, True

    def cancel(self) -> None:
        """Stop every search under this control, from any thread."""
        self._shared_by_copies.cancelled = True

    @property
    def cancelled(self) -> bool:
        if self.stop_when and self.stop_when():
            self.cancel()
        return bool(self._shared_by_copies.cancelled)

    @property
    def elapsed(self) -> float:
        """Seconds on this search's clock."""
        return (self._search.stopped_at or time.perf_counter()) - self._search.started_at

    def report(
        self, stage: str, done: int = 0, total: int | None = None, bound: int | None = None
    ) -> None:
        """Tell the caller how far the work is, then `check`. Call this a few times a second."""
        preparing = self._search.stopped_at is not None
        if not self._bounds_hold or self._search.metric not in (None, self.metric):
            # The bounds of a search for another goal, or in the other metric, mean nothing here.
            bound = None
        self._search.bound = max(self._search.bound, bound or 0)
        if not preparing:
            self._search.nodes = max(self._search.nodes, done)
        if self.progress:
            self.progress(Progress(stage, done, total, bound, preparing))
        self.check()

    def warn(self, message: str) -> None:
        """Tell the user of something that is wrong, but does not stop the search."""
        if self.on_warning:
            self.on_warning(message)
        else:
            warnings.warn(message, RuntimeWarning, stacklevel=2)

    def report_tables(self, name: str) -> None:
        """Say that the search uses these tables, so that its answer names them."""
        if name not in self._search.tables:
            self._search.tables.append(name)

    def check(self) -> None:
        """Raise `GaveUpError`, with the best bound reported, if cancelled or out of time."""
        bound, nodes = self._search.bound, self._search.nodes
        if self.cancelled:
            raise CancelledError("the search was cancelled", bound, nodes)
        if (limit := self.options.time_limit) is not None and self.elapsed > limit:
            raise GaveUpError(f"gave up at the time limit of {limit:g} s", bound, nodes)

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """Stop the clock while tables are built or loaded. A shared task stops its caller's too."""
        self.pause_clock(1)
        try:
            yield
        finally:
            self.pause_clock(-1)

    def pause_clock(self, change: int) -> None:
        """Begin so many pauses, or end them if negative. Those of shared tasks overlap."""
        self._search.pause(change)
        if self.on_pause:
            self.on_pause(change)

    @contextmanager
    def without_bounds(self) -> Iterator[Control]:
        """A copy for a search whose lower bounds do not hold for the puzzle that was asked."""
        other = copy(self)
        other._bounds_hold = False
        try:
            yield other
        except GaveUpError as error:
            error.lower_bound = self._search.bound
            raise

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__)
        return other

    def _for_search(self) -> Control:
        """A copy with a clock of its own. A solver that calls another stays on the same clock."""
        search = self.__copy__()
        if not self._in_search:
            search._search, search._in_search = SearchState(self.metric), True
        return search


class SearchState:
    """The part of a control that belongs to one search."""

    def __init__(self, metric: Metric | None = None) -> None:
        self.metric = metric
        self.started_at = time.perf_counter()
        self.stopped_at: float | None = None
        self.bound = self.nodes = 0
        self.tables: list[str] = []
        self._pauses, self._lock = 0, threading.Lock()

    def pause(self, change: int) -> None:
        with self._lock:
            self._pauses += change
            if self._pauses:
                self.stopped_at = self.stopped_at or time.perf_counter()
            elif self.stopped_at:
                self.started_at += time.perf_counter() - self.stopped_at
                self.stopped_at = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())
