"""A solver's progress, on standard error."""

import sys
import threading
import time
from typing import Any, Self

from fifteen_core import Control, Progress
from fifteen_frontends.common import console

_DELAY = 0.5


class ProgressDisplay:
    """A progress callback. It draws only on a terminal, and only once the work has taken a while.

    Call `hide` before printing to the terminal.
    """

    def __init__(self) -> None:
        self._wanted = sys.stderr.isatty()
        self._quiet_until = time.monotonic() + _DELAY
        self._stage_began = 0.0, Progress("", 0)
        self._latest = self._stage_began
        self._drawer: threading.Thread | None = None
        self._lock, self._hidden = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def __call__(self, progress: Progress) -> None:
        _, first = self._stage_began
        if progress.stage != first.stage or progress.done < first.done:
            self._stage_began = time.monotonic(), progress
        self._latest = time.monotonic(), progress
        with self._lock:
            if self._wanted and not self._drawer:
                # A thread draws, as this may be the last report before a long silence.
                (drawer := threading.Thread(target=self._draw_until_hidden, daemon=True)).start()
                self._drawer = drawer

    def control(self, **options: Any) -> Control:
        """A control whose progress and warnings go to standard error."""
        return Control(progress=self, on_warning=console.warn_once, **options)

    def hide(self) -> None:
        with self._lock:
            if self._drawer:
                self._hidden.set()
                self._drawer.join()
                self._hidden.clear()
            self._drawer, self._quiet_until = None, time.monotonic() + _DELAY

    def _draw_until_hidden(self) -> None:
        if self._hidden.wait(self._quiet_until - time.monotonic()):
            return
        from rich.console import Console
        from rich.live import Live

        with Live(
            get_renderable=self._draw,
            console=Console(stderr=True, markup=False, emoji=False, highlight=False),
            refresh_per_second=10,
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        ):
            self._hidden.wait()

    def _draw(self) -> Any:
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        (began, first), (now, progress) = self._stage_began, self._latest
        detail = _describe(progress, (progress.done - first.done) / max(now - began, 1e-3))
        line, bar = Table.grid(padding=(0, 1)), ProgressBar(progress.total, progress.done, 14)
        line.add_row(console.plain(progress.stage), bar, detail)
        return line


def _describe(progress: Progress, rate: float) -> str:
    parts = [f"bound {progress.bound}"] if progress.bound else []
    if progress.preparing and progress.total:
        parts.append(f"{progress.done / progress.total:.0%}")
    elif not progress.preparing and rate > 0:
        parts.append(f"{rounded(progress.done)} nodes, {rounded(rate)}/s")
        if progress.total and progress.total > progress.done:
            parts.append(f"about {_duration((progress.total - progress.done) / rate)} left")
    return ", ".join(parts)


def rounded(count: float) -> str:
    for unit, size in (("T", 1e12), ("G", 1e9), ("M", 1e6), ("k", 1e3)):
        if count >= size:
            return f"{count / size:.1f}{unit}"
    return f"{count:.0f}"


def _duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.0f} {unit}"
    return f"{max(seconds, 1):.0f} s"
