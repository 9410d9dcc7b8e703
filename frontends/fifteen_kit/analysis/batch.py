"""Feeds a file's entries to `solve_many`, and makes a result of each answer."""

import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from queue import Queue

from fifteen_core import Control, FifteenError, Puzzle, plugins, solve_many
from fifteen_kit.formats.entry import Entry
from fifteen_kit.formats.results import Result, result_of

_MAX_AHEAD = 64
_POLL = 0.005


class Feed(Queue[Puzzle | FifteenError | None]):
    """Reads entries ahead on a thread, so that a silent pipe holds back no finished answer.

    lines: about how many the input has, or None for a pipe.
    skipped: how many entries were taken from it before.
    """

    def __init__(self, entries: Iterator[Entry], lines: int | None, skipped: int = 0) -> None:
        super().__init__()
        self._runs_low = threading.Event()
        self.unanswered: deque[Entry] = deque()
        self.error: Exception | None = None
        """What ended the reading early."""
        self._lines, self.skipped = lines, skipped
        self._seen, self._last_line, self._read_all = 0, 1, False
        threading.Thread(target=self._fill, args=(entries,), daemon=True).start()

    @property
    def total(self) -> int | None:
        """How many entries there are in all, if that can be told or estimated."""
        if self._read_all:
            return self._seen
        if self._lines is None or self._last_line < 2:
            return None
        estimate = (self._seen + self.skipped) * self._lines // self._last_line - self.skipped
        return max(self._seen, estimate)

    def __length_hint__(self) -> int:
        """How many are yet to be taken. It guides the choice of tables."""
        total = self.total
        return 0 if total is None else max(0, total - self._seen + self.qsize() - self._read_all)

    def only_entry(self, timeout: float) -> Entry | None:
        """The first entry, if no other follows. A pipe gets so many seconds to show that."""
        while not self._seen and not self._read_all:
            time.sleep(_POLL)
        deadline = time.monotonic() + timeout if self._lines is None else float("inf")
        while self._seen < 2 and not self._read_all and time.monotonic() < deadline:
            time.sleep(_POLL)
        if self.error and not self._seen:
            raise self.error
        return self.unanswered[0] if self._read_all and self._seen == 1 and not self.error else None

    def _get(self) -> Puzzle | FifteenError | None:
        # A bounded queue would wake the reader for every entry, which slows a batch of easy boards.
        if len(self.queue) <= _MAX_AHEAD // 2:
            self._runs_low.set()
        return super()._get()

    def _fill(self, entries: Iterator[Entry]) -> None:
        try:
            for entry in entries:
                self.unanswered.append(entry)
                self._seen, self._last_line = self._seen + 1, entry.line
                self.put(entry.puzzle_or_error)
                self._runs_low.clear()
                if self.qsize() >= _MAX_AHEAD:
                    self._runs_low.wait()
        except Exception as error:
            self.error = error
        self._read_all = True
        self.put(None)


def runs_only_our_code(solver: str, control: Control) -> bool:
    """Whether the search can be trusted to stop. Any other needs a process that can be killed."""
    heuristic = control.heuristic
    if isinstance(heuristic, str) and plugins().heuristics[heuristic].built_in:
        heuristic = None
    return heuristic is None and plugins().solvers[solver].built_in


def solve_feed(
    feed: Feed, solver: str, control: Control, scheduler: str | None = None
) -> Generator[Result, None, None]:
    """The result of each entry, in order: from a cluster, or from `control.jobs` processes.

    A solver on a device gets one process, which ours share among `control.jobs` threads.
    """
    is_trusted = runs_only_our_code(solver, control)
    processes = 1 if plugins().solvers[solver].check_device else control.jobs
    with ExitStack() as workers:
        if scheduler:
            from fifteen_kit.workers.cluster import Cluster

            workers.enter_context(Cluster(scheduler, control, isolate=not is_trusted))
        elif processes > 1 or not is_trusted:
            from fifteen_kit.workers.pool import ProcessPool

            control.jobs = processes
            control.executor = workers.enter_context(ProcessPool(processes))
        for answer in solve_many(feed, solver, control):
            yield result_of(feed.unanswered.popleft(), answer, solver, control)
    if feed.error:
        raise feed.error
