"""Writes a batch's results as they come, shows its progress, and sums it up."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing

from fifteen_core import Metric, Progress
from fifteen_frontends.cli.solving.formats import as_printed
from fifteen_frontends.cli.solving.output import Output
from fifteen_frontends.cli.solving.run import Run
from fifteen_frontends.cli.solving.text import LEGEND
from fifteen_frontends.common import console
from fifteen_frontends.common.progress import ProgressDisplay
from fifteen_frontends.common.wording import counted
from fifteen_kit import Entry
from fifteen_kit.analysis.batch import Feed, solve_feed
from fifteen_kit.formats.results import Result

_STALE_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_BATCH_STAGE = "Puzzles done"
"""The stage of the reports that come from the batch itself, and say nothing of the workers."""


def feed_for(entries: Iterator[Entry], lines: int | None, output: Output) -> Feed:
    rest = output.to_solve(entries)
    return Feed(rest, lines, output.done_earlier)


def solve_batch(feed: Feed, run: Run) -> None:
    solver, control, scheduler, output = run
    report = _Report(feed, output)
    control.progress = report.on_progress if sys.stderr.isatty() else None
    try:
        with closing(solve_feed(feed, solver, control, scheduler)) as results:
            report.write(results)
    except KeyboardInterrupt:
        if output.path and output.format.can_resume:
            console.note(f"interrupted; add --resume to carry on with {output.path}")
        raise
    report.summarize(control.metric)


class _Report:
    def __init__(self, feed: Feed, output: Output) -> None:
        self._feed, self._output = feed, output
        self._statuses: Counter[str] = Counter()
        self._cost = self._shortest = 0
        self._began = self._last_result = time.monotonic()
        self._report, self._reported_at, self._drawn_at = Progress("", 0), 0.0, 0.0
        self._display, self._lock = ProgressDisplay(), threading.Lock()
        self._on_screen = output.path is None and sys.stdout.isatty()

    def write(self, results: Iterable[Result]) -> None:
        try:
            for result in results:
                with self._lock:
                    self._take(result)
        finally:
            with self._lock:
                self._display.hide()
                self._drawn_at = float("inf")

    def on_progress(self, progress: Progress) -> None:
        """Called from any thread. Of the workers' reports, the most informative is shown."""
        with self._lock:
            now, shown = time.monotonic(), self._report
            is_better = now > self._reported_at + _STALE_SECONDS or _rank(progress) >= _rank(shown)
            if is_better and progress.stage != _BATCH_STAGE:
                self._report, self._reported_at = progress, now
            self._draw()

    def summarize(self, metric: Metric) -> None:
        kept = self._output.done_earlier
        total, solved = self._statuses.total(), self._statuses["solved"]
        seconds = time.monotonic() - self._began
        parts = [f"Solved {solved:,} of {counted(total, 'board')} in {seconds:.2f} s"]
        if kept and not total:
            parts = ["No board is left to solve"]
        if solved:
            parts.append(
                f"{self._shortest:,} proven shortest, {counted(self._cost, metric.unit)}, "
                f"mean {self._cost / solved:.2f}"
            )
        parts += [f"{n:,} {status}" for status, n in self._statuses.items() if status != "solved"]
        if kept:
            parts.append(f"{kept:,} done earlier")
        if self._output.format.name == "text" and self._output.path is None:
            print(f"\n{'; '.join(parts)}.\n{LEGEND}: U is up.", flush=True)
        else:
            console.note(f"{'; '.join(parts)}.")

    def _take(self, result: Result) -> None:
        if self._on_screen:
            self._display.hide()
        self._output.write(result)
        self._statuses[as_printed(result).status] += 1
        self._cost += result.cost or 0
        self._shortest += bool(result.optimal)
        self._last_result = time.monotonic()
        self._draw()

    def _draw(self) -> None:
        if (now := time.monotonic()) < self._drawn_at + _REDRAW_SECONDS:
            return
        self._drawn_at = now
        if self._report.preparing and self._reported_at > self._last_result:
            self._display(self._report)
            return
        done, total = self._statuses.total(), self._feed.total
        stage = f"{done:,} of {total:,} boards" if total else f"{done:,} boards"
        stage += f", {done / max(now - self._began, _REDRAW_SECONDS):,.1f}/s"
        bound = (
            self._report.bound if self._reported_at > self._last_result + _STALE_SECONDS else None
        )
        # As `preparing`, the bar shows a percentage and does not take the boards for nodes.
        self._display(Progress(stage, done, total, bound, preparing=True))


def _rank(progress: Progress) -> tuple[bool, bool]:
    """A build of known size ranks highest, then other preparing, then a search with a bound."""
    return progress.preparing, bool(progress.total if progress.preparing else progress.bound)
