"""Hands tasks to a control's workers, and stops them wherever they run."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fifteen_core._control import Cancellation, Control, Run

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_POLL = 0.04


@contextmanager
def sharing(control: Control) -> Iterator[Callable[..., Future[Any]]]:
    """Gives `submit(task, *arguments)`, which has a worker run `task(*arguments, own_control)`.

    The workers are `control.executor`, or else `control.jobs` threads. A task's own control has the
    same limits, on a clock of its own. It is cancelled with `control`, and when the block ends.
    """
    from concurrent.futures import ThreadPoolExecutor

    with ExitStack() as cleanup:
        jobs = max(1, control.jobs)
        executor = control.executor or cleanup.enter_context(ThreadPoolExecutor(jobs))
        team = _Team(control, executor)
        cleanup.callback(team.disband)
        _watch_for_exit(type(executor).__module__)
        yield team.submit


def shares_in_this_process(control: Control) -> bool:
    from concurrent.futures import ThreadPoolExecutor

    return control.executor is None or isinstance(control.executor, ThreadPoolExecutor)


class _Team:
    """The unfinished tasks of one block."""

    def __init__(self, leader: Control, executor: Executor) -> None:
        self.owner = os.getpid(), threading.get_ident()
        self._leader, self._executor = leader, executor
        self._stop_file = None if shares_in_this_process(leader) else _StopFile()
        self._unfinished: set[Future[Any]] = set()
        self._stopped = threading.Event()
        self._watcher: threading.Thread | None = None
        # The garbage collector can close a generator, and so end a block, on any thread.
        self._lock = threading.RLock()
        _teams.add(self)

    def submit(self, task: Callable[..., Any], /, *arguments: Any) -> Future[Any]:
        future = self._executor.submit(_begin, task, self._follower(), *arguments)
        with self._lock:
            self._unfinished.add(future)
            self._tell_other_processes()
            # Not sooner: a pool forks on its first task, which is unsafe beside another thread.
            if self._stop_file and not self._watcher:
                self._watcher = threading.Thread(target=self._watch_the_leader, daemon=True)
                self._watcher.start()
        future.add_done_callback(self._finish)
        return future

    def stop(self) -> None:
        self._stopped.set()
        with self._lock:
            self._tell_other_processes()

    def disband(self) -> None:
        _teams.discard(self)
        try:
            for future in self._unfinished.copy():
                future.cancel()
        finally:
            self.stop()

    def _follower(self) -> Control:
        leader = self._leader
        own = Control(
            time_limit=leader.time_limit,
            memory_limit=leader.memory_limit,
            progress=None if self._stop_file else leader.progress,
            expected_boards=leader.expected_boards,
        )
        own._cancellation = Cancellation(
            self._stop_file.exists if self._stop_file else self._is_stopped
        )
        return own

    def _is_stopped(self) -> bool:
        return self._stopped.is_set() or self._leader.cancelled

    def _watch_the_leader(self) -> None:
        while not self._stopped.wait(_POLL):
            if self._leader.cancelled:
                self.stop()

    def _finish(self, future: Future[Any]) -> None:
        with self._lock:
            self._unfinished.discard(future)
            self._tell_other_processes()

    def _tell_other_processes(self) -> None:
        if self._stop_file and self._is_stopped():
            self._stop_file.put(bool(self._unfinished))


def _begin(task: Callable[..., Any], control: Control, *arguments: Any) -> Any:
    control._run = Run()
    return task(*arguments, control)


class _StopFile:
    """An empty file that exists only while tasks are being stopped.

    An executor has no line to a task that has begun, and a name is all that any process needs to
    find a file. A worker on another machine never sees it, and so is never stopped by mistake.
    """

    def __init__(self) -> None:
        from tempfile import gettempdir

        # As text, since a path of one system cannot be unpickled on another.
        self._name = ""
        with suppress(OSError):
            self._name = f"{gettempdir()}{os.sep}fifteen-stop-{os.urandom(16).hex()}"

    def exists(self) -> bool:
        return os.access(self._name, os.F_OK)

    def put(self, present: bool) -> None:
        with suppress(OSError):
            if present:
                Path(self._name).touch(exist_ok=False)
            else:
                Path(self._name).unlink()


_teams: set[_Team] = set()


@cache
def _watch_for_exit(executor_module: str) -> None:
    """Python waits for an executor's tasks before it closes a generator that was left unfinished.

    Only this private hook runs earlier, and only if it is set after the executor's own.
    """
    with suppress(AttributeError, RuntimeError):
        threading._register_atexit(_stop_abandoned_teams)  # type: ignore[attr-defined]


def _stop_abandoned_teams() -> None:
    for team in _teams.copy():
        # Another thread's work goes on, and so does that of the process that this was forked from.
        if team.owner == (os.getpid(), threading.get_ident()):
            team.stop()
