"""Hands tasks to a control's workers, and stops them wherever they run."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from fifteen_core.plugins.control import Control, SearchState

if TYPE_CHECKING:
    from concurrent.futures import Future

_POLL, _POLLS_PER_PROBE = 0.04, 5


@contextmanager
def sharing(control: Control) -> Iterator[Callable[..., Future[Any]]]:
    """Gives `submit(task, *arguments)`, which has a worker run `task(*arguments, own_control)`.

    The workers are `control.executor`, or else `control.jobs` threads. A task's own control has the
    same options, on a clock of its own. It is cancelled with `control`, and when the block ends.
    While a task is `preparing`, so is `control`, if the executor can tell.
    """
    with TaskGroup(control, pauses_with_tasks=True) as tasks:
        yield tasks.submit


class TaskGroup:
    """The unfinished tasks of one caller. All are stopped when the `with` block ends.

    A task is stopped in one way: its own control becomes cancelled. A task on a thread sees that
    at its next `check`. An executor that runs the task elsewhere watches that control, and passes
    the news on as it can. A standard process pool does not, so its tasks look for a *stop
    file*, which exists only while tasks are being stopped. A worker on another machine never sees
    that, and so is never stopped by mistake.
    """

    def __init__(self, control: Control, *, pauses_with_tasks: bool = False) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._pauses_with_tasks = pauses_with_tasks
        self.suspended = False
        """Set by a generator that owns the group while it waits to be asked for more."""
        self._control, self._owns_executor = control, control.executor is None
        self._executor = control.executor or ThreadPoolExecutor(max(1, control.jobs))
        self.on_threads = isinstance(self._executor, ThreadPoolExecutor)
        self._stop_file = "" if self.on_threads else _temporary_name()
        self._unfinished: set[Future[Any]] = set()
        self._stopped = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        # The garbage collector can close a generator, and so end a block, on any thread.
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            for future in self._unfinished.copy():
                future.cancel()
        finally:
            self._stop()
        if self._owns_executor:
            self._executor.shutdown()
        # From Python 3.14 on, a join raises once the interpreter is exiting.
        can_join = self._watcher is not threading.current_thread() and not sys.is_finalizing()
        if can_join and self._watcher.is_alive():
            self._watcher.join(_POLL)

    def submit(self, task: Callable[..., Any], /, *arguments: Any) -> Future[Any]:
        future = self._executor.submit(_run_task, task, self._task_control(), *arguments)
        with self._lock:
            self._unfinished.add(future)
            self._update_stop_file()
            # A pool forks on its first task, which is unsafe once another thread is running.
            if self._watcher.ident is None:
                self._watcher.start()
        future.add_done_callback(self._forget)
        return future

    def _task_control(self) -> Control:
        caller = self._control
        own = _TaskControl(progress=caller.progress, on_warning=caller.on_warning)
        own.options = caller.options._replace(jobs=1)
        own.stop_when, own.stop_file = self._is_stopped, self._stop_file
        own.on_pause = caller.pause_clock if self._pauses_with_tasks else None
        return own

    def _is_stopped(self) -> bool:
        return self._stopped.is_set() or self._control.cancelled

    def _stop(self) -> None:
        self._stopped.set()
        with self._lock:
            self._update_stop_file()

    def _watch(self) -> None:
        polls = count(1)
        while not self._stopped.wait(_POLL):
            probes = next(polls) % _POLLS_PER_PROBE == 0
            if self._control.cancelled or (probes and self._is_abandoned()):
                self._stop()

    def _is_abandoned(self) -> bool:
        """Whether the executor is shutting down, as at exit, under a suspended generator.

        The standard executors then wait for their tasks, before Python would close the generator.
        The only sign that they give is to refuse new tasks.
        """
        is_standard = type(self._executor).__module__.startswith("concurrent.futures")
        if self.suspended and self._unfinished and (self.on_threads or is_standard):
            try:
                self._executor.submit(int)
            except RuntimeError:
                return True
        return False

    def _forget(self, future: Future[Any]) -> None:
        with self._lock:
            self._unfinished.discard(future)
            self._update_stop_file()

    def _update_stop_file(self) -> None:
        if self._stop_file and self._is_stopped():
            with suppress(OSError):
                file = Path(self._stop_file)
                file.touch(exist_ok=False) if self._unfinished else file.unlink()


class _TaskControl(Control):
    stop_file: str

    def __getstate__(self) -> dict[str, Any]:
        """The caller's callbacks cannot leave this process."""
        callbacks = dict.fromkeys(["progress", "on_warning", "on_pause"])
        return vars(self) | callbacks | {"stop_when": partial(os.access, self.stop_file, os.F_OK)}


def _run_task(task: Callable[..., Any], control: Control, *arguments: Any) -> Any:
    control._search = SearchState()
    return task(*arguments, control)


def _temporary_name() -> str:
    """It is text, since a path of one system cannot be unpickled on another."""
    from tempfile import gettempdir

    with suppress(OSError):
        return f"{gettempdir()}{os.sep}fifteen-stop-{os.urandom(16).hex()}"
    return ""
